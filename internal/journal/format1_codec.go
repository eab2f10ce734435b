package journal

import (
	"bytes"
	"encoding/binary"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
)

// Effects begin with these flags, so a payout in full takes one byte.
const (
	receivedInFull = 1 << iota
	hasReceived
	hasTrace
)

// outcomeDecoder reads an outcome in a table of format 1. The placement and then the effects come last,
// and are left out if there are none. To save memory, consecutive calls of one operation share one Placement.
type outcomeDecoder struct {
	rest      []byte
	malformed bool
	placement *call.Placement
}

func (d *outcomeDecoder) decode(serial uint64, data []byte) (Entry, error) {
	d.rest, d.malformed = data, false
	e := Entry{Serial: serial}
	e.Status, e.Time = call.Status(d.number()), time.Unix(0, int64(d.number())).UTC()
	e.Run, e.Request = d.number(), d.number()
	copy(e.Content[:], d.bytes(uint64(len(e.Content))))
	e.ID, e.Batch, e.Order, e.Reason = d.text(), d.text(), d.text(), d.text()
	if len(d.rest) > 0 {
		p := call.Placement{Lane: d.number(), Sequence: d.number(), Block: d.number(), OpHash: d.hash(), Tx: d.hash()}
		if d.placement == nil || *d.placement != p {
			d.placement = new(p)
		}
		e.Placement = d.placement
	}
	if len(d.rest) > 0 {
		e.Effects = d.effects()
	}
	if d.malformed || len(d.rest) > 0 || e.Status > call.Unknown {
		return Entry{}, errMalformed
	}
	return e, nil
}

func (d *outcomeDecoder) effects() *call.Effects {
	flags := d.number()
	if flags == receivedInFull {
		return call.PaidInFull
	}
	d.malformed = d.malformed || flags > receivedInFull|hasReceived|hasTrace
	effects := &call.Effects{ReceivedInFull: flags&receivedInFull != 0}
	if flags&hasReceived != 0 {
		effects.Received = new(big.Int).SetBytes(d.sized())
	}
	if flags&hasTrace != 0 {
		effects.Trace = d.trace()
	}
	return effects
}

// trace copies the bytes that it keeps, because they belong to the table.
func (d *outcomeDecoder) trace() *call.Trace {
	trace := &call.Trace{Gas: d.number(), OutputSize: d.number()}
	logs := d.number()
	trace.Output = bytes.Clone(d.sized())
	for ; logs > 0 && !d.malformed; logs-- {
		log := call.Log{Address: common.BytesToAddress(d.bytes(common.AddressLength))}
		for topics := d.number(); topics > 0 && !d.malformed; topics-- {
			log.Topics = append(log.Topics, d.hash())
		}
		log.Data = bytes.Clone(d.sized())
		trace.Logs = append(trace.Logs, log)
	}
	return trace
}

func (d *outcomeDecoder) number() uint64 {
	number, size := binary.Uvarint(d.rest)
	if size <= 0 {
		d.malformed = true
		return 0
	}
	d.rest = d.rest[size:]
	return number
}

func (d *outcomeDecoder) bytes(size uint64) (field []byte) {
	if size > uint64(len(d.rest)) {
		d.malformed = true
		return nil
	}
	field, d.rest = d.rest[:size], d.rest[size:]
	return field
}

func (d *outcomeDecoder) sized() []byte     { return d.bytes(d.number()) }
func (d *outcomeDecoder) text() string      { return string(d.sized()) }
func (d *outcomeDecoder) hash() common.Hash { return common.BytesToHash(d.bytes(common.HashLength)) }

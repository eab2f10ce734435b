package journal

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
)

// encodeOutcome writes an entry in the archive's binary form, which is part of the format on disk. JSON
// would be too slow for a million look-ups. The placement and then the effects come last, and are left
// out if there are none. Format 1 had no effects.
func encodeOutcome(data []byte, e *Entry) []byte {
	for _, number := range [...]uint64{uint64(e.Status), uint64(e.Time.UnixNano()), e.Run, e.Request} {
		data = binary.AppendUvarint(data, number)
	}
	data = append(data, e.Content[:]...)
	for _, text := range [...]string{e.ID, e.Batch, e.Order, e.Reason} {
		data = appendSized(data, text)
	}
	if p := e.Placement; p != nil {
		for _, number := range [...]uint64{p.Lane, p.Sequence, p.Block} {
			data = binary.AppendUvarint(data, number)
		}
		data = append(append(data, p.OpHash[:]...), p.Tx[:]...)
		if e.Effects != nil {
			data = appendEffects(data, e.Effects)
		}
	}
	return data
}

// Effects begin with these flags, so a payout in full takes one byte.
const (
	receivedInFull = 1 << iota
	hasReceived
	hasTrace
)

func appendEffects(data []byte, effects *call.Effects) []byte {
	flags := len(data)
	data = append(data, 0)
	if effects.ReceivedInFull {
		data[flags] |= receivedInFull
	}
	if effects.Received != nil {
		data[flags] |= hasReceived
		data = appendSized(data, effects.Received.Bytes())
	}
	if trace := effects.Trace; trace != nil {
		data[flags] |= hasTrace
		for _, number := range [...]uint64{trace.Gas, trace.OutputSize, uint64(len(trace.Logs))} {
			data = binary.AppendUvarint(data, number)
		}
		data = appendSized(data, trace.Output)
		for _, log := range trace.Logs {
			data = binary.AppendUvarint(append(data, log.Address[:]...), uint64(len(log.Topics)))
			for _, topic := range log.Topics {
				data = append(data, topic[:]...)
			}
			data = appendSized(data, log.Data)
		}
	}
	return data
}

func appendSized[T string | []byte](data []byte, field T) []byte {
	return append(binary.AppendUvarint(data, uint64(len(field))), field...)
}

var errMalformed = errors.New("an archived outcome is malformed")

// outcomeDecoder reads what encodeOutcome wrote. To save memory, consecutive calls of one operation
// share one Placement.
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

// trace copies the bytes that it keeps, because they belong to the archive.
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

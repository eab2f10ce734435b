package journal

import (
	"context"
	"encoding/binary"
	"errors"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal/archive"
)

func (f *fileStore) Archive(outcomes []IndexedOutcome) error {
	const usualBytes = 192
	stored := make([]archive.Outcome, len(outcomes))
	data := make([]byte, 0, usualBytes*len(outcomes))
	for i, o := range outcomes {
		start := len(data)
		data = encodeOutcome(data, o.Entry)
		stored[i] = archive.Outcome{
			Serial: o.Serial, ID: o.ID, Batch: o.Batch, RanOrder: o.RanOrder, Effect: o.Effect, Data: data[start:],
		}
	}
	return f.archive.Add(stored)
}

func (f *fileStore) Forget(before time.Time, keep []uint64) (Forgotten, error) {
	var decoder outcomeDecoder
	dropped, err := f.archive.Drop(func(serial uint64, data []byte) bool {
		outcome, err := decoder.decode(serial, data)
		_, kept := slices.BinarySearch(keep, serial)
		return err == nil && !kept && outcome.Time.Before(before)
	})
	return Forgotten(dropped), err
}

func (f *fileStore) Find(_ context.Context, ids []string, visit func(int, Entry)) error {
	return f.archive.Find(ids, decoding(visit))
}

func (f *fileStore) FindEffects(_ context.Context, effects []string, visit func(int, Entry)) error {
	return f.archive.FindEffects(effects, decoding(visit))
}

func decoding(visit func(int, Entry)) func(int, uint64, []byte) error {
	var decoder outcomeDecoder
	return func(index int, serial uint64, data []byte) error {
		outcome, err := decoder.decode(serial, data)
		if err == nil {
			visit(index, outcome)
		}
		return err
	}
}

func (f *fileStore) LastRan(_ context.Context, orders []string) ([]uint64, error) {
	return f.archive.LastRan(orders)
}

func (f *fileStore) Outcomes(_ context.Context, afterSerial uint64, limit int) (outcomes []Entry, err error) {
	var decoder outcomeDecoder
	err = f.archive.Scan(afterSerial, limit, func(serial uint64, data []byte) error {
		outcome, err := decoder.decode(serial, data)
		outcomes = append(outcomes, outcome)
		return err
	})
	return outcomes, err
}

// encodeOutcome writes an entry in the archive's binary form, which is part of the format on disk. JSON
// would be too slow for a million look-ups.
func encodeOutcome(data []byte, e *Entry) []byte {
	for _, number := range [...]uint64{uint64(e.Status), uint64(e.Time.UnixNano()), e.Run, e.Request} {
		data = binary.AppendUvarint(data, number)
	}
	data = append(data, e.Content[:]...)
	for _, text := range [...]string{e.ID, e.Batch, e.Order, e.Reason} {
		data = append(binary.AppendUvarint(data, uint64(len(text))), text...)
	}
	if p := e.Placement; p != nil {
		for _, number := range [...]uint64{p.Lane, p.Sequence, p.Block} {
			data = binary.AppendUvarint(data, number)
		}
		data = append(append(data, p.OpHash[:]...), p.Tx[:]...)
	}
	return data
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
	if d.malformed || len(d.rest) > 0 || e.Status > call.Unknown {
		return Entry{}, errMalformed
	}
	return e, nil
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

func (d *outcomeDecoder) text() string      { return string(d.bytes(d.number())) }
func (d *outcomeDecoder) hash() common.Hash { return common.BytesToHash(d.bytes(common.HashLength)) }

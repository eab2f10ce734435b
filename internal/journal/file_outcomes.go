package journal

import (
	"context"
	"slices"
	"time"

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
			Serial: o.Serial, ID: o.ID, Batch: o.Batch, RanOrder: o.RanOrder, ContentKey: o.ContentKey, Data: data[start:],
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

func (f *fileStore) FindByContent(_ context.Context, keys []string, visit func(int, Entry)) error {
	return f.archive.FindByContent(keys, decoding(visit))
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

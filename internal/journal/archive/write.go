package archive

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/bits-and-blooms/bitset"
	leveldb "github.com/syndtr/goleveldb/leveldb/table"
)

// A table's file name holds its last serial, and a random part so that another journal's table never
// has the same name.
const nameFormat = "%016d-%8s.ldb"

func lastSerial(name string) (last uint64, ok bool) {
	var random string
	_, err := fmt.Sscanf(name, nameFormat, &last, &random)
	return last, err == nil
}

type tableWriter struct {
	*leveldb.Writer
	part   Part
	filter filter
}

// write makes one durable table.
func (a *Archive) write(last uint64, fill func(*tableWriter) error) (part Part, err error) {
	w := &tableWriter{part: Part{Name: fmt.Sprintf(nameFormat, last, rand.Text()[:8]), Last: last}}
	file, err := a.fs.Create(filepath.Join(a.dir, w.part.Name))
	if err != nil {
		return Part{}, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	buffered := bufio.NewWriterSize(file, 64<<10)
	w.Writer = leveldb.NewWriter(buffered, tableOptions, blockBuffers, 0)
	if err := fill(w); err != nil {
		return Part{}, err
	}
	if err := errors.Join(w.Append([]byte{kindFilter}, w.filter), w.Close(), buffered.Flush(), file.Sync()); err != nil {
		return Part{}, err
	}
	w.part.Bytes = int64(w.BytesLen())
	return w.part, a.fs.SyncDir(a.dir)
}

func (w *tableWriter) add(key, value []byte) error {
	if key[0] == kindOutcome {
		w.part.Outcomes++
	} else {
		w.part.Names++
		w.filter.add(binary.BigEndian.Uint64(key[1:]))
	}
	return w.Append(key, value)
}

func (w *tableWriter) addAll(outcomes []Outcome) error {
	var key []byte
	var orders, effects []indexed
	calls := make([]indexed, len(outcomes))
	for i, outcome := range outcomes {
		key = outcomeKey(key[:0], outcome.Serial)
		if err := w.add(key, outcome.Data); err != nil {
			return err
		}
		calls[i] = indexed{hashName(outcome.ID), i}
		if outcome.RanOrder != "" {
			orders = append(orders, indexed{hashName(outcome.RanOrder), i})
		}
		if outcome.ContentKey != "" {
			effects = append(effects, indexed{hashName(outcome.ContentKey), i})
		}
	}
	w.filter = newFilter(len(calls) + len(orders) + len(effects))
	err := w.addIndex(outcomes, calls, func(key []byte, n indexed) []byte {
		return append(indexKey(key, kindCall, n.hash, outcomes[n.index].ID), outcomes[n.index].Batch...)
	})
	if err != nil {
		return err
	}
	err = w.addIndex(outcomes, orders, func(key []byte, n indexed) []byte {
		return indexKey(key, kindOrder, n.hash, outcomes[n.index].RanOrder)
	})
	if err != nil {
		return err
	}
	return w.addIndex(outcomes, effects, func(key []byte, n indexed) []byte {
		return binary.BigEndian.AppendUint64(indexKey(key, kindContent, n.hash, outcomes[n.index].ContentKey), outcomes[n.index].Serial)
	})
}

// addIndex writes the latest serial under each distinct key.
func (w *tableWriter) addIndex(outcomes []Outcome, names []indexed, keyOf func([]byte, indexed) []byte) error {
	var key, other, value []byte
	slices.SortFunc(names, func(a, b indexed) int {
		if a.hash != b.hash {
			return cmp.Compare(a.hash, b.hash)
		}
		key, other = keyOf(key[:0], a), keyOf(other[:0], b)
		return cmp.Or(bytes.Compare(key, other), cmp.Compare(b.index, a.index))
	})
	other = other[:0]
	for _, name := range names {
		if key = keyOf(key[:0], name); bytes.Equal(key, other) {
			continue
		}
		value = binary.BigEndian.AppendUint64(value[:0], outcomes[name.index].Serial)
		if err := w.add(key, value); err != nil {
			return err
		}
		key, other = other, key
	}
	return nil
}

// merge copies tables, leaving out the unwanted outcomes and the index keys that lead to them.
func (w *tableWriter) merge(tables []*table, unwanted func(uint64, []byte) bool) (dropped Dropped, err error) {
	names := 0
	for _, t := range tables {
		names += t.Names
	}
	w.filter = newFilter(names)
	var gone bitset.BitSet
	err = readAll(tables, nil, func(cursors []*cursor) error {
		return interleave(cursors, func(key, value []byte) error {
			switch kind := key[0]; {
			case kind == kindFilter:
			case kind == kindOutcome && unwanted != nil && unwanted(serialOf(key[1:]), value):
				gone.Set(uint(serialOf(key[1:])))
				dropped.Outcomes++
			case kind == kindOutcome || !gone.Test(uint(serialOf(value))):
				return w.add(key, value)
			case kind == kindCall:
				dropped.Calls++
			}
			return nil
		})
	})
	return dropped, err
}

// readAll calls use with a cursor on each table.
func readAll(tables []*table, cursors []*cursor, use func([]*cursor) error) error {
	if len(tables) == 0 {
		return use(cursors)
	}
	return tables[0].read(func(c *cursor) error { return readAll(tables[1:], append(cursors, c), use) })
}

// interleave visits the keys of all cursors in order. Of equal keys, the last cursor's is taken.
func interleave(cursors []*cursor, visit func(key, value []byte) error) error {
	heads := make([][]byte, len(cursors))
	step := func(i int) {
		cursors[i].Next()
		heads[i] = cursors[i].Key() // nil at the end
	}
	for i := range cursors {
		step(i)
	}
	var previous []byte
	for {
		least := -1
		for i, head := range heads {
			if head != nil && (least < 0 || bytes.Compare(head, heads[least]) <= 0) {
				least = i
			}
		}
		if least < 0 {
			return nil
		}
		if !bytes.Equal(heads[least], previous) {
			if err := visit(heads[least], cursors[least].Value()); err != nil {
				return err
			}
			previous = append(previous[:0], heads[least]...)
		}
		step(least)
	}
}

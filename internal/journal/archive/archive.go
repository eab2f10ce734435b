// Package archive stores finished calls on disk, by serial, id, order key and content.
//
// It is a set of immutable LevelDB tables. The journal's log lists them, so that one rename commits
// both log and tables, and another process can read without taking a lock.
package archive

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/sei-lanes/lanes/internal/journal/disk"
)

const (
	// This many tables of similar size are merged into one, so an outcome is rewritten only a few
	// times.
	mergeWidth = 8
	// A table of fullTable outcomes is merged no further, which bounds the time of a merge.
	fullTable = 1 << 19
)

// Outcome is what the archive stores.
type Outcome struct {
	Serial     uint64
	ID, Batch  string
	RanOrder   string // the order key of a call that ran
	ContentKey string // the content by which to find it, if any
	Data       []byte
}

// Archive is safe for concurrent use by many readers and one writer.
type Archive struct {
	fs  disk.FS
	dir string

	closed atomic.Bool

	mu     sync.Mutex
	tables []*table // oldest first; replaced, never changed
}

// New returns an empty archive that keeps its files in dir.
func New(fsys disk.FS, dir string) *Archive { return &Archive{fs: fsys, dir: dir} }

// Load makes the archive consist of the given parts. It reads none of them until it must.
func (a *Archive) Load(parts []Part) error {
	current := a.acquire()
	defer release(current)
	var tables []*table
	for _, part := range parts {
		if i := slices.IndexFunc(current, func(t *table) bool { return t.Part == part }); i >= 0 {
			current[i].users.Add(1)
			tables = append(tables, current[i])
			continue
		}
		opened, err := openTable(a.fs, a.dir, part)
		if err != nil {
			release(tables)
			return err
		}
		tables = append(tables, opened)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	release(a.tables)
	a.tables = tables
	return nil
}

// Parts lists the archive's files, which are durable, for a later Load.
func (a *Archive) Parts() []Part {
	a.mu.Lock()
	defer a.mu.Unlock()
	parts := make([]Part, len(a.tables))
	for i, t := range a.tables {
		parts[i] = t.Part
	}
	return parts
}

// Close closes the files once no read is using them. Later reads fail, rather than find nothing.
func (a *Archive) Close() error {
	a.closed.Store(true)
	return a.Load(nil)
}

func (a *Archive) acquire() []*table {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, t := range a.tables {
		t.users.Add(1)
	}
	return a.tables
}

// Add stores outcomes, whose serials must rise from above those that it holds.
func (a *Archive) Add(outcomes []Outcome) error {
	if len(outcomes) == 0 {
		return nil
	}
	part, err := a.write(outcomes[len(outcomes)-1].Serial, func(w *tableWriter) error { return w.addAll(outcomes) })
	if err != nil {
		return err
	}
	if err := a.Load(append(a.Parts(), part)); err != nil {
		return err
	}
	for from := mergeFrom(a.Parts()); from >= 0; from = mergeFrom(a.Parts()) {
		if _, err := a.merge(from, nil); err != nil {
			return err
		}
	}
	return nil
}

// mergeFrom returns the index from which parts should be merged, or -1. It looks for mergeWidth or more
// of the newest parts, of which the oldest is not much larger than the rest together.
func mergeFrom(parts []Part) int {
	newer := 0
	for i, part := range slices.Backward(parts) {
		if part.Outcomes >= fullTable {
			break
		}
		if len(parts)-i >= mergeWidth && part.Outcomes*mergeWidth/2 <= newer {
			return i
		}
		newer += part.Outcomes
	}
	return -1
}

// Dropped counts what Drop removed. A call that was tried again has several outcomes.
type Dropped struct{ Outcomes, Calls int }

// Drop rewrites the archive without the outcomes that unwanted picks.
func (a *Archive) Drop(unwanted func(serial uint64, data []byte) bool) (Dropped, error) {
	if len(a.Parts()) == 0 {
		return Dropped{}, nil
	}
	return a.merge(0, unwanted)
}

// merge replaces the tables from an index on with one.
func (a *Archive) merge(from int, unwanted func(uint64, []byte) bool) (dropped Dropped, err error) {
	tables := a.acquire()
	defer release(tables)
	part, err := a.write(tables[len(tables)-1].Last, func(w *tableWriter) (err error) {
		dropped, err = w.merge(tables[from:], unwanted)
		return err
	})
	if err != nil {
		return dropped, err
	}
	parts := a.Parts()[:from]
	if part.Outcomes > 0 { // an empty table's name would still count for LastSerialOnDisk
		parts = append(parts, part)
	}
	return dropped, a.Load(parts)
}

// LastSerialOnDisk returns the highest serial in the name of any table in the directory, loaded or not.
func (a *Archive) LastSerialOnDisk() (uint64, error) {
	names, err := a.fs.List(a.dir)
	var highest uint64
	for _, name := range names {
		if last, ok := lastSerial(name); ok {
			highest = max(highest, last)
		}
	}
	return highest, err
}

// Sweep deletes the tables that are not loaded. Call it only once Parts is durably recorded.
func (a *Archive) Sweep() error {
	parts := a.Parts()
	names, err := a.fs.List(a.dir)
	for _, name := range names {
		_, ours := lastSerial(name)
		if ours && !slices.ContainsFunc(parts, func(p Part) bool { return p.Name == name }) {
			err = errors.Join(err, a.fs.Remove(filepath.Join(a.dir, name)))
		}
	}
	return err
}

// Scan passes visit up to limit outcomes with serials above after, in order.
// Here and in Find, data is valid only during the call.
func (a *Archive) Scan(after uint64, limit int, visit func(serial uint64, data []byte) error) error {
	tables := a.acquire()
	defer release(tables)
	if a.closed.Load() {
		return fs.ErrClosed
	}
	for _, t := range tables {
		if t.Last <= after || limit <= 0 {
			continue
		}
		err := t.read(func(c *cursor) error {
			for ok := c.Seek(outcomeKey(nil, after+1)); ok && limit > 0 && c.Key()[0] == kindOutcome; ok = c.Next() {
				limit--
				if err := visit(serialOf(c.Key()[1:]), c.Value()); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// Find passes visit outcomes of the given ids, by rising serial. They include the latest of each id
// in each batch, and perhaps earlier ones.
func (a *Archive) Find(ids []string, visit func(index int, serial uint64, data []byte) error) error {
	return a.find(kindCall, ids, visit)
}

// FindByContent is Find for every outcome that was stored with one of the given contents.
func (a *Archive) FindByContent(contents []string, visit func(index int, serial uint64, data []byte) error) error {
	return a.find(kindContent, contents, visit)
}

func (a *Archive) find(kind byte, names []string, visit func(int, uint64, []byte) error) error {
	return a.search(kind, names, func(t *table, hits []hit) error {
		slices.SortFunc(hits, func(a, b hit) int { return cmp.Compare(a.serial, b.serial) })
		return t.read(func(c *cursor) error {
			var key []byte
			for _, h := range hits {
				if key = outcomeKey(key[:0], h.serial); !c.advance(key) || serialOf(c.Key()[1:]) != h.serial {
					return fmt.Errorf("outcome %d is indexed but absent", h.serial)
				}
				if err := visit(h.index, h.serial, c.Value()); err != nil {
					return err
				}
			}
			return nil
		})
	})
}

// LastRan returns, for each order key, the highest serial that was stored with it, or zero.
func (a *Archive) LastRan(orders []string) ([]uint64, error) {
	serials := make([]uint64, len(orders))
	return serials, a.search(kindOrder, orders, func(_ *table, hits []hit) error {
		for _, h := range hits {
			serials[h.index] = h.serial
		}
		return nil
	})
}

// search looks names up in each table's index, oldest table first.
func (a *Archive) search(kind byte, names []string, found func(*table, []hit) error) error {
	tables := a.acquire()
	defer release(tables)
	if a.closed.Load() {
		return fs.ErrClosed
	}
	hashes := make([]uint64, len(names))
	for i, name := range names {
		hashes[i] = hashName(name)
	}
	for _, t := range tables {
		hits, err := t.search(kind, names, hashes)
		if err == nil && len(hits) > 0 {
			err = found(t, hits)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

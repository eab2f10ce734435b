package archive

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/syndtr/goleveldb/leveldb/iterator"
	"github.com/syndtr/goleveldb/leveldb/opt"
	"github.com/syndtr/goleveldb/leveldb/storage"
	leveldb "github.com/syndtr/goleveldb/leveldb/table"
	"github.com/syndtr/goleveldb/leveldb/util"

	"github.com/sei-lanes/lanes/internal/journal/disk"
)

// ErrUnreadable means that a table is missing, has the wrong size or fails a checksum.
var ErrUnreadable = errors.New("the store of finished calls cannot be read")

var (
	tableOptions = &opt.Options{Strict: opt.StrictAll, Compression: opt.SnappyCompression}
	blockBuffers = util.NewBufferPool(tableOptions.GetBlockSize())
)

// Part describes one table.
type Part struct {
	Name     string `json:"name"`
	Bytes    int64  `json:"bytes"`
	Last     uint64 `json:"last"` // no serial in it is higher
	Outcomes int    `json:"outcomes"`
	Names    int    `json:"names"` // ids, order keys and contents
}

type table struct {
	Part
	path  string
	file  disk.File
	users atomic.Int32
	load  func() error // sets reader and filter, once

	reader *leveldb.Reader
	filter filter
}

func openTable(fsys disk.FS, dir string, part Part) (*table, error) {
	t := &table{Part: part, path: filepath.Join(dir, part.Name)}
	var err error
	if t.file, err = fsys.Open(t.path); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnreadable, err)
	}
	size, err := t.file.Size()
	if err == nil && size != part.Bytes {
		err = fmt.Errorf("it has %d bytes, not %d", size, part.Bytes)
	}
	if err != nil {
		return nil, errors.Join(t.unreadable(err), t.file.Close())
	}
	t.users.Store(1)
	t.load = sync.OnceValue(func() (err error) {
		if t.reader, err = leveldb.NewReader(t.file, size, storage.FileDesc{}, nil, blockBuffers, tableOptions); err == nil {
			t.filter, err = t.reader.Get([]byte{kindFilter}, nil)
		}
		return t.unreadable(err)
	})
	return t, nil
}

func (t *table) unreadable(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w: %s: %w", ErrUnreadable, t.path, err)
}

func release(tables []*table) {
	for _, t := range tables {
		if t.users.Add(-1) == 0 {
			_ = t.file.Close() // it was only read
		}
	}
}

// read calls use with a cursor. A damaged block ends the cursor early and fails the read.
func (t *table) read(use func(*cursor) error) error {
	if err := t.load(); err != nil {
		return err
	}
	c := &cursor{t.reader.NewIterator(nil, nil)}
	defer c.Release()
	err := use(c)
	return cmp.Or(t.unreadable(c.Error()), err)
}

// hit is the serial that was found for one of the names asked, with the index of that name.
type hit struct {
	index  int
	serial uint64
}

// search reads the index in key order, so that many names cost one pass.
func (t *table) search(kind byte, names []string, hashes []uint64) (hits []hit, err error) {
	if err := t.load(); err != nil {
		return nil, err
	}
	var likely []indexed
	for i, hash := range hashes {
		if t.filter.mayHold(hash) {
			likely = append(likely, indexed{hash, i})
		}
	}
	if len(likely) == 0 {
		return nil, nil
	}
	slices.SortFunc(likely, func(a, b indexed) int { return cmp.Compare(a.hash, b.hash) })
	err = t.read(func(c *cursor) error {
		var key []byte
		for i, name := range likely {
			key = indexKey(key[:0], kind, name.hash, names[name.index])
			if i > 0 && likely[i-1].hash == name.hash {
				c.Seek(key) // the cursor may have passed it
			}
			for ok := c.advance(key); ok && bytes.HasPrefix(c.Key(), key); ok = c.Next() {
				hits = append(hits, hit{name.index, serialOf(c.Value())})
			}
		}
		return nil
	})
	return hits, err
}

// indexed is the hash of the name at an index of some list.
type indexed struct {
	hash  uint64
	index int
}

type cursor struct{ iterator.Iterator }

// advance moves forward to the first key that is not below key. It tries stepping first, since a
// seek reads its block afresh.
func (c *cursor) advance(key []byte) bool {
	const stepsPerSeek = 32
	for step := 0; step < stepsPerSeek && c.Valid(); step++ {
		if bytes.Compare(c.Key(), key) >= 0 {
			return true
		}
		c.Next()
	}
	return c.Seek(key)
}

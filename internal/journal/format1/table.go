// Package format1 reads the LevelDB tables in which format 1 of a file journal kept its finished calls.
package format1

import (
	"encoding/binary"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/syndtr/goleveldb/leveldb/opt"
	"github.com/syndtr/goleveldb/leveldb/storage"
	leveldb "github.com/syndtr/goleveldb/leveldb/table"
	"github.com/syndtr/goleveldb/leveldb/util"

	"github.com/sei-lanes/lanes/internal/journal/disk"
)

// An outcome's key is this byte and then its serial. The other keys are indexes.
const kindOutcome = 1

// Table is a table as the log's header lists it.
type Table struct {
	Name  string `json:"name"`
	Bytes int64  `json:"bytes"`
}

// Dir is the directory of one journal's tables.
type Dir struct {
	FS   disk.FS
	Path string
}

// Beside returns the directory that belongs to a log.
func Beside(fsys disk.FS, log string) Dir { return Dir{fsys, log + ".finished"} }

// Check fails unless the tables are there and have their sizes.
func (d Dir) Check(tables []Table) error {
	return d.each(tables, func(disk.File, int64) error { return nil })
}

// Read passes visit every outcome by rising serial. The data is valid only during the call.
func (d Dir) Read(tables []Table, visit func(serial uint64, data []byte) error) error {
	return d.each(tables, func(file disk.File, size int64) error {
		reader, err := leveldb.NewReader(file, size, storage.FileDesc{}, nil, nil, &opt.Options{Strict: opt.StrictAll})
		if err != nil {
			return err
		}
		outcomes := reader.NewIterator(util.BytesPrefix([]byte{kindOutcome}), nil)
		defer outcomes.Release()
		for outcomes.Next() {
			if err := visit(binary.BigEndian.Uint64(outcomes.Key()[1:]), outcomes.Value()); err != nil {
				return err
			}
		}
		return outcomes.Error()
	})
}

func (d Dir) each(tables []Table, use func(file disk.File, size int64) error) error {
	for _, table := range tables {
		path := filepath.Join(d.Path, table.Name)
		file, err := d.FS.Open(path)
		if err != nil {
			return err
		}
		size, err := file.Size()
		if err == nil && size != table.Bytes {
			err = fmt.Errorf("it has %d bytes, not %d", size, table.Bytes)
		}
		if err == nil {
			err = use(file, size)
		}
		if err := errors.Join(err, file.Close()); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil
}

// Tables returns the paths of the tables in the directory, whether or not a header lists them.
func (d Dir) Tables() ([]string, error) {
	names, err := d.FS.List(d.Path)
	var paths []string
	for _, name := range names {
		if filepath.Ext(name) == ".ldb" {
			paths = append(paths, filepath.Join(d.Path, name))
		}
	}
	return paths, err
}

// Remove deletes the tables, and the directory if it holds nothing else.
func (d Dir) Remove() error {
	paths, err := d.Tables()
	for _, path := range paths {
		err = errors.Join(err, d.FS.Remove(path))
	}
	if len(paths) > 0 {
		_ = d.FS.Remove(d.Path) // it may hold files that are not ours
	}
	return err
}

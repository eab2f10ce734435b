package wal

import (
	"encoding/json"
	"iter"
	"path/filepath"

	"github.com/sei-lanes/lanes/internal/journal/disk"
)

// draft is the next version of a log, under a temporary name.
type draft struct {
	fs   disk.FS
	path string
	file disk.File
	end  Mark
}

func newDraft(fsys disk.FS, path string) (*draft, error) {
	next := &draft{fs: fsys, path: path}
	var err error
	next.file, err = fsys.Create(next.temporary())
	return next, err
}

func (d *draft) temporary() string { return d.path + ".tmp" }

func (d *draft) write(payload []byte) error {
	var line []byte
	line, d.end = d.end.frame(payload)
	_, err := d.file.Write(line)
	return err
}

func (d *draft) encode(records any) error {
	payload, err := json.Marshal(records)
	if err != nil {
		return err
	}
	return d.write(payload)
}

// fill writes a snapshot, a record a line, and syncs it. An empty line follows, so that damage to
// the snapshot can never pass for a torn tail.
func fill[R any](d *draft, snapshot iter.Seq[R]) error {
	for record := range snapshot {
		if err := d.encode([]R{record}); err != nil {
			return err
		}
	}
	if err := d.encode([]R{}); err != nil {
		return err
	}
	return d.file.Sync()
}

// install puts the draft in the log's place.
func (d *draft) install() error {
	if err := d.file.Sync(); err != nil {
		return err
	}
	if err := d.fs.Rename(d.temporary(), d.path); err != nil {
		return err
	}
	return d.fs.SyncDir(filepath.Dir(d.path))
}

package wal

import (
	"encoding/json"
	"iter"
	"path/filepath"

	"github.com/sei-lanes/lanes/internal/journal/disk"
)

// replacement is the next version of a log, written under a temporary name.
type replacement struct {
	fs   disk.FS
	path string
	file disk.File
	end  Mark
}

func newReplacement(fsys disk.FS, path string) (*replacement, error) {
	next := &replacement{fs: fsys, path: path}
	var err error
	next.file, err = fsys.Create(next.temporary())
	return next, err
}

func (r *replacement) temporary() string { return r.path + ".tmp" }

func (r *replacement) write(payload []byte) error {
	var line []byte
	line, r.end = r.end.frame(payload)
	_, err := r.file.Write(line)
	return err
}

func (r *replacement) encode(records any) error {
	payload, err := json.Marshal(records)
	if err != nil {
		return err
	}
	return r.write(payload)
}

// fill writes a snapshot, one record a line, and syncs it. A line with no records comes last, so that
// damage to the snapshot is never mistaken for a torn last line.
func fill[R any](r *replacement, snapshot iter.Seq[R]) error {
	for record := range snapshot {
		if err := r.encode([]R{record}); err != nil {
			return err
		}
	}
	if err := r.encode([]R{}); err != nil {
		return err
	}
	return r.file.Sync()
}

// install durably renames the replacement over the log.
func (r *replacement) install() error {
	if err := r.file.Sync(); err != nil {
		return err
	}
	if err := r.fs.Rename(r.temporary(), r.path); err != nil {
		return err
	}
	return r.fs.SyncDir(filepath.Dir(r.path))
}

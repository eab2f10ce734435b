package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

const (
	fileMode = 0o600
	dirMode  = 0o700
)

// OS is the real filesystem. On macOS, Go's Sync is F_FULLFSYNC, which reaches the medium.
type OS struct{}

// Open implements FS.
func (OS) Open(path string) (File, error) { return open(path, os.O_RDONLY) }

// Append implements FS.
func (OS) Append(path string) (File, error) { return open(path, os.O_RDWR|os.O_APPEND) }

// Create implements FS.
func (o OS) Create(path string) (File, error) {
	if err := o.makeDir(filepath.Dir(path)); err != nil {
		return nil, err
	}
	return open(path, os.O_RDWR|os.O_APPEND|os.O_CREATE|os.O_TRUNC)
}

// Exists implements FS.
func (OS) Exists(path string) (bool, error) {
	_, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil, err
}

// Rename implements FS.
func (OS) Rename(from, to string) error { return os.Rename(from, to) }

// Remove implements FS.
func (OS) Remove(path string) error { return os.Remove(path) }

// List implements FS.
func (OS) List(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names, err
}

// SyncDir implements FS.
func (OS) SyncDir(dir string) error {
	handle, err := open(dir, os.O_RDONLY)
	if err != nil {
		return err
	}
	return errors.Join(handle.Sync(), handle.Close())
}

// makeDir is os.MkdirAll with each new directory synced into its parent.
func (o OS) makeDir(dir string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	parent := filepath.Dir(dir)
	if err := o.makeDir(parent); err != nil {
		return err
	}
	if err := os.Mkdir(dir, dirMode); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return o.SyncDir(parent)
}

// Lock implements FS.
func (o OS) Lock(path, holder string) (Lock, error) {
	if err := o.makeDir(filepath.Dir(path)); err != nil {
		return nil, err
	}
	lock := flock.New(path, flock.SetPermissions(fileMode))
	taken, err := lock.TryLock()
	if err != nil {
		return nil, err
	}
	if !taken {
		other, _ := os.ReadFile(path) // the holder is only for the message, so it may be missing
		return nil, &LockedError{Path: path, Holder: string(other)}
	}
	locked, err := lock.Stat()
	if err == nil {
		err = os.WriteFile(path, []byte(holder), fileMode)
	}
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return osLock{lock, locked}, nil
}

type osLock struct {
	*flock.Flock
	locked fs.FileInfo
}

func (l osLock) Held() error { return isAt(l.locked, l.Path()) }

type osFile struct{ *os.File }

func open(path string, flag int) (File, error) {
	file, err := os.OpenFile(path, flag, fileMode)
	if err != nil {
		return nil, err
	}
	return osFile{file}, nil
}

func (f osFile) Size() (int64, error) {
	info, err := f.Stat()
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}

func (f osFile) IsAt(path string) error {
	info, err := f.Stat()
	if err != nil {
		return err
	}
	return isAt(info, path)
}

func isAt(file fs.FileInfo, path string) error {
	named, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !os.SameFile(file, named) {
		return fmt.Errorf("%s was %w", path, ErrReplaced)
	}
	return err
}

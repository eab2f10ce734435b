// Package journaltest has a disk that fails on demand and a PostgreSQL server, for tests.
package journaltest

import (
	"bytes"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"sync"
	"syscall"

	"github.com/sei-lanes/lanes/internal/journal/disk"
)

// Op is a change to the disk that can be made to fail.
type Op string

// The changes.
const (
	Create   Op = "create"
	Write    Op = "write" // a failed one stores half of its bytes
	Truncate Op = "truncate"
	Sync     Op = "sync"
	Rename   Op = "rename"
	Remove   Op = "remove"
	SyncDir  Op = "sync directory"
)

// Errors for a fault to return.
var (
	ErrFull error = syscall.ENOSPC
	ErrIO   error = syscall.EIO
)

// Disk is an in-memory filesystem that knows which of its contents are durable. It works inside
// testing/synctest. To compact often, set journal.Options.CompactAfter to a few thousand.
type Disk struct {
	mu      sync.Mutex
	names   map[string]*inode
	durable map[string]*inode // the names as of each directory's last sync
	process int               // rises with each Kill or Crash, which makes earlier mounts fail
	fault   func(Op, string) error
}

type inode struct {
	data   []byte
	synced []byte
	holder *string // of the lock on it
}

// NewDisk returns an empty disk.
func NewDisk() *Disk { return &Disk{names: map[string]*inode{}, durable: map[string]*inode{}} }

// Mount returns the disk as a new process sees it, for journal.Options.FS.
func (d *Disk) Mount() disk.FS {
	d.mu.Lock()
	defer d.mu.Unlock()
	return mount{d, d.process}
}

// Clone copies the disk as a snapshot of the filesystem would: at one instant, with whatever is half written.
func (d *Disk) Clone() *Disk {
	d.mu.Lock()
	defer d.mu.Unlock()
	clone := NewDisk()
	for path, node := range d.names {
		clone.names[path] = &inode{data: slices.Clip(node.data), synced: slices.Clip(node.data)}
	}
	clone.durable = maps.Clone(clone.names)
	return clone
}

// Inject sets a function that is called before each change. If it returns an error, the change fails
// with it. It may sleep, or call Crash. Nil ends the faults.
func (d *Disk) Inject(fault func(op Op, path string) error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.fault = fault
}

// Kill ends every process: their mounts fail from now on and their locks are free. No data is lost.
func (d *Disk) Kill() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.kill()
}

func (d *Disk) kill() {
	d.process++
	for _, node := range d.names {
		node.holder = nil
	}
}

// Crash cuts the power. It does what Kill does, and keeps only part of what was not synced: some of the
// changed names, and a prefix of each file's new bytes. choose(n) picks from 0 to n-1, as rand.IntN
// does. If it is nil, nothing unsynced survives.
func (d *Disk) Crash(choose func(n int) int) {
	if choose == nil {
		choose = func(int) int { return 0 }
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.kill()
	all := maps.Clone(d.durable)
	maps.Copy(all, d.names)
	survivors := map[string]*inode{}
	for _, path := range slices.Sorted(maps.Keys(all)) {
		node := d.durable[path]
		if node != d.names[path] && choose(2) == 1 {
			node = d.names[path]
		}
		if node == nil {
			continue
		}
		kept := node.synced
		if unsynced := len(node.data) - len(kept); unsynced > 0 && slices.Equal(node.data[:len(kept)], kept) {
			kept = node.data[:len(kept)+choose(unsynced+1)]
		}
		survivors[path] = &inode{data: slices.Clip(kept), synced: kept}
	}
	d.names, d.durable = survivors, maps.Clone(survivors)
}

// mount is one process's view of the disk.
type mount struct {
	*Disk
	mountedBy int
}

// do runs an action under the disk's lock, unless the process is dead or a fault strikes.
func (m mount) do(op Op, path string, action func(fault error) error) error {
	m.mu.Lock()
	inject, alive := m.fault, m.mountedBy == m.process
	m.mu.Unlock()
	var fault error
	if op != "" && inject != nil && alive {
		fault = inject(op, path)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	var err error
	switch {
	case m.mountedBy != m.process:
		err = fs.ErrClosed
	case fault != nil && op != Write:
		err = fault
	default:
		err = action(fault)
	}
	if err != nil {
		return &fs.PathError{Op: string(op), Path: path, Err: err}
	}
	return nil
}

func (m mount) Open(path string) (disk.File, error) {
	f := &file{mount: m, path: path}
	return f, m.do("", path, func(error) error {
		if f.node = m.names[path]; f.node == nil {
			return fs.ErrNotExist
		}
		return nil
	})
}

func (m mount) Append(path string) (disk.File, error) { return m.Open(path) }

func (m mount) Create(path string) (disk.File, error) {
	f := &file{mount: m, path: path, node: &inode{}}
	return f, m.do(Create, path, func(error) error {
		m.names[path] = f.node
		return nil
	})
}

func (m mount) Exists(path string) (found bool, err error) {
	err = m.do("", path, func(error) error {
		found = m.names[path] != nil
		return nil
	})
	return found, err
}

func (m mount) Rename(from, to string) error {
	return m.do(Rename, to, func(error) error {
		if m.names[from] == nil {
			return fs.ErrNotExist
		}
		m.names[to] = m.names[from]
		delete(m.names, from)
		return nil
	})
}

func (m mount) Remove(path string) error {
	return m.do(Remove, path, func(error) error {
		delete(m.names, path)
		return nil
	})
}

func (m mount) List(dir string) (names []string, err error) {
	err = m.do("", dir, func(error) error {
		for path := range m.names {
			if filepath.Dir(path) == dir {
				names = append(names, filepath.Base(path))
			}
		}
		return nil
	})
	slices.Sort(names)
	return names, err
}

func (m mount) SyncDir(dir string) error {
	return m.do(SyncDir, dir, func(error) error {
		maps.DeleteFunc(m.durable, func(path string, _ *inode) bool { return filepath.Dir(path) == dir })
		for path, node := range m.names {
			if filepath.Dir(path) == dir {
				m.durable[path] = node
			}
		}
		return nil
	})
}

func (m mount) Lock(path, holder string) (disk.Lock, error) {
	f := &file{mount: m, path: path}
	return lock{f}, m.do("", path, func(error) error {
		if m.names[path] == nil {
			m.names[path] = &inode{}
		}
		if f.node = m.names[path]; f.node.holder != nil {
			return &disk.LockedError{Path: path, Holder: *f.node.holder}
		}
		f.node.holder = &holder
		return nil
	})
}

type lock struct{ *file }

func (l lock) Held() error { return l.IsAt(l.path) }

func (l lock) Close() error {
	return l.do("", l.path, func(error) error {
		l.node.holder = nil
		return nil
	})
}

type file struct {
	mount
	path string
	node *inode
}

func (f *file) contents() (data []byte, err error) {
	err = f.do("", f.path, func(error) error {
		data = f.node.data
		return nil
	})
	return data, err
}

func (f *file) ReadAt(buffer []byte, offset int64) (int, error) {
	data, err := f.contents()
	if err != nil {
		return 0, err
	}
	return bytes.NewReader(data).ReadAt(buffer, offset)
}

func (f *file) Size() (int64, error) {
	data, err := f.contents()
	return int64(len(data)), err
}

func (f *file) Write(data []byte) (written int, err error) {
	err = f.do(Write, f.path, func(fault error) error {
		if written = len(data); fault != nil {
			written /= 2
		}
		f.node.data = append(f.node.data, data[:written]...)
		return fault
	})
	return written, err
}

func (f *file) Truncate(size int64) error {
	return f.do(Truncate, f.path, func(error) error {
		f.node.data = f.node.data[:size:size]
		return nil
	})
}

func (f *file) Sync() error {
	return f.do(Sync, f.path, func(error) error {
		f.node.synced = f.node.data
		return nil
	})
}

func (f *file) IsAt(path string) error {
	return f.do("", path, func(error) error {
		if f.names[path] != f.node {
			return disk.ErrReplaced
		}
		return nil
	})
}

func (f *file) Close() error { return nil }

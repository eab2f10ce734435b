package journal

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal/disk"
	"github.com/sei-lanes/lanes/internal/journal/wal"
)

func contents(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	ok(t, err)
	return data
}

func TestUntrustworthyFilesAreRefusedUnchanged(t *testing.T) {
	t.Parallel()
	write := func(path string, data []byte) error { return os.WriteFile(path, data, 0o600) }
	for phrase, damage := range map[string]func(*testing.T, *Options) error{
		"damaged at line 1": func(t *testing.T, s *Options) error {
			return write(s.Path, bytes.Replace(contents(t, s.Path), []byte("march"), []byte("April"), 1))
		},
		"cut short": func(t *testing.T, s *Options) error {
			return os.Truncate(s.Path, int64(bytes.IndexByte(contents(t, s.Path), '\n')+20))
		},
		"not a lanes journal": func(_ *testing.T, s *Options) error { return write(s.Path, []byte(`{"version":2,"ops":[]}`)) },
		"the file is missing": func(_ *testing.T, s *Options) error { return os.Remove(s.Path) },
		"no such file":        func(_ *testing.T, s *Options) error { return os.Remove(databasePath(s.Path)) },
		"malformed":           func(_ *testing.T, s *Options) error { return os.Truncate(databasePath(s.Path), 5000) },
		"not a database":      func(t *testing.T, s *Options) error { return write(databasePath(s.Path), contents(t, s.Path)) },
		"belongs to account":  func(_ *testing.T, s *Options) error { s.ChainID++; return nil },
		"upgrade lanes": func(_ *testing.T, s *Options) error {
			return wal.Create(disk.OS{}, s.Path, Item{Header: &header{Version: formatVersion + 1}})
		},
	} {
		t.Run(phrase, func(t *testing.T) {
			options := onFile(t)
			options.Path = filepath.Join(options.StateDir, "journal")
			j := mustOpen(t, options)
			populate(t, j)
			mustCommit(t, j, finished(call.Rejected, ref("newer")))
			compact(t, j)
			ok(t, j.Close())
			ok(t, damage(t, &options))
			before, _ := os.ReadFile(options.Path)
			for _, options := range []Options{options, readOnly(options)} {
				_, err := Open(background, options)
				fails(t, err, ErrUnusable, phrase)
			}
			after, _ := os.ReadFile(options.Path)
			equal(t, "the file", string(after), string(before))
		})
	}
}

func TestFilesArePrivateAndReadersMakeNone(t *testing.T) {
	t.Parallel()
	options := onFile(t)
	options.StateDir = filepath.Join(options.StateDir, "state", "lanes")
	mustOpen(t, readOnly(options))
	_, err := os.Stat(filepath.Dir(options.StateDir))
	fails(t, err, fs.ErrNotExist, "")
	populate(t, mustOpen(t, options))
	database := databasePath(options.path())
	for _, path := range []string{options.path(), options.stem() + ".lock", database, database + "-wal", database + "-shm"} {
		info, err := os.Stat(path)
		ok(t, err)
		equal(t, path, info.Mode(), 0o600)
	}
}

func TestReplacedLockOrJournalStopsWrites(t *testing.T) {
	t.Parallel()
	for _, extension := range []string{".lock", ".jsonl"} {
		options := onFile(t)
		j, path := mustOpen(t, options), options.stem()+extension
		ok(t, os.Remove(path))
		ok(t, os.WriteFile(path, []byte("another's"), 0o600))
		_, err := j.Commit(background, accepted(ref("a")))
		fails(t, err, ErrStopped, "replaced")
		fails(t, j.Held(), disk.ErrReplaced, path)
		ok(t, j.Close())
		equal(t, "the new file", string(contents(t, path)), "another's")
	}
}

func TestOnePathIsLockedFromAnyStateDirectory(t *testing.T) {
	t.Parallel()
	options := onFile(t)
	options.Path = filepath.Join(t.TempDir(), "journal")
	mustOpen(t, options)
	options.StateDir = t.TempDir()
	_, err := Open(background, options)
	fails(t, err, ErrLocked, options.Path)
}

func TestReadersFollowACompactingWriter(t *testing.T) {
	onEachStore(t, func(t *testing.T, options Options) {
		options.CompactAfter = 1
		j, reader := mustOpen(t, options), mustOpen(t, readOnly(options))
		const calls = 80
		var writing sync.WaitGroup
		defer writing.Wait()
		writing.Go(func() {
			for i := range calls {
				if _, err := j.Commit(background, finished(call.Succeeded, ref(strconv.Itoa(i+1)))); err != nil {
					t.Error(err)
				}
			}
		})
		for serial := uint64(0); serial < calls && !t.Failed(); {
			ok(t, reader.Refresh(background))
			serial = reader.Serial()
			outcomes, err := reader.Outcomes(background, 0, calls)
			ok(t, err)
			equal(t, "outcomes", uint64(len(outcomes)), serial)
			// A reader can be ahead of the writer's own view, so each is checked against its own
			// serial.
			for _, view := range []*Journal{reader, j} {
				if latest := view.Serial(); latest > 0 {
					equal(t, "entries of the latest call", len(lookup(t, view, strconv.FormatUint(latest, 10))[0]), 1)
				}
			}
		}
	})
}

func TestTwoStateDirectoriesCannotWriteOneFile(t *testing.T) {
	t.Parallel()
	first := onFile(t)
	second := first
	second.StateDir, second.Path = t.TempDir(), mustOpen(t, first).Location()
	_, err := Open(background, second)
	fails(t, err, ErrLocked, "")
}

func TestALinkedJournalStaysWhereTheLinkPoints(t *testing.T) {
	t.Parallel()
	direct := onFile(t)
	direct.Path = filepath.Join(t.TempDir(), "journal.jsonl")
	ok(t, mustOpen(t, direct).Close())
	linked := direct
	linked.StateDir, linked.Path = t.TempDir(), filepath.Join(t.TempDir(), "link.jsonl")
	ok(t, os.Symlink(direct.Path, linked.Path))

	j := mustOpen(t, linked)
	mustCommit(t, j, finished(call.Succeeded, ref("a")))
	compact(t, j)
	mustCommit(t, j, finished(call.Succeeded, ref("b")))
	equal(t, "outcomes", mustOpen(t, readOnly(direct)).Counts().Outcomes, 2)
	_, err := Open(background, direct)
	fails(t, err, ErrLocked, "")
}

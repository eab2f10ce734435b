package journal

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal/archive"
	"github.com/sei-lanes/lanes/internal/journal/disk"
	"github.com/sei-lanes/lanes/internal/journal/wal"
)

func contents(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	ok(t, err)
	return data
}

func firstTable(t *testing.T, options Options) string {
	t.Helper()
	tables, err := filepath.Glob(filepath.Join(archiveDir(options.path()), "*"))
	ok(t, err)
	return tables[0]
}

// The fixture was written by the first release, from populate. Never write it again.
func TestFormat1Opens(t *testing.T) {
	t.Parallel()
	options := Options{Identity: Identity{ChainID: 1328, Account: common.Address{1}}, StateDir: t.TempDir()}
	ok(t, os.CopyFS(options.StateDir, os.DirFS("testdata/format1")))
	j, want := mustOpen(t, options), string(contents(t, "testdata/format1.json"))
	equal(t, "as written", describe(t, j), want)
	compact(t, j)
	equal(t, "compacted", describe(t, j), want)
}

func TestUntrustworthyFilesAreRefusedUnchanged(t *testing.T) {
	t.Parallel()
	type fixture struct {
		*Options
		older []byte // the journal before its last compaction
	}
	write := func(path string, data []byte) error { return os.WriteFile(path, data, 0o600) }
	for phrase, damage := range map[string]func(*testing.T, fixture) error{
		"damaged at line 1": func(t *testing.T, s fixture) error {
			return write(s.Path, bytes.Replace(contents(t, s.Path), []byte("march"), []byte("April"), 1))
		},
		"cut short": func(t *testing.T, s fixture) error {
			return os.Truncate(s.Path, int64(bytes.IndexByte(contents(t, s.Path), '\n')+20))
		},
		"not a lanes journal": func(_ *testing.T, s fixture) error { return write(s.Path, []byte(`{"version":2,"ops":[]}`)) },
		"the file is missing": func(_ *testing.T, s fixture) error { return os.Remove(s.Path) },
		"an old copy":         func(_ *testing.T, s fixture) error { return write(s.Path, s.older) },
		"no such file":        func(_ *testing.T, s fixture) error { return os.RemoveAll(archiveDir(s.Path)) },
		"has 9 bytes":         func(t *testing.T, s fixture) error { return os.Truncate(firstTable(t, *s.Options), 9) },
		"belongs to account":  func(_ *testing.T, s fixture) error { s.ChainID++; return nil },
		"upgrade lanes": func(_ *testing.T, s fixture) error {
			return wal.Create(disk.OS{}, s.Path, Item{Header: &header{Version: formatVersion + 1}})
		},
	} {
		t.Run(phrase, func(t *testing.T) {
			options := onFile(t)
			options.Path = filepath.Join(options.StateDir, "journal")
			j := mustOpen(t, options)
			populate(t, j)
			older := contents(t, options.Path)
			mustCommit(t, j, finished(call.Rejected, ref("newer")))
			compact(t, j)
			ok(t, j.Close())
			ok(t, damage(t, fixture{&options, older}))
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

func TestDamagedTableNeverReadsAsAbsence(t *testing.T) {
	t.Parallel()
	options := onFile(t)
	j := mustOpen(t, options)
	mustCommit(t, j, finished(call.Succeeded, ref("paid")))
	compact(t, j)
	ok(t, j.Close())
	table := firstTable(t, options)
	intact := contents(t, table)
	for i := range intact {
		damaged := bytes.Clone(intact)
		damaged[i] ^= 1
		ok(t, os.WriteFile(table, damaged, 0o600))
		reader := mustOpen(t, readOnly(options))
		if found, err := reader.Lookup(background, []string{"paid"}); err != nil {
			fails(t, err, archive.ErrUnreadable, table)
		} else if len(found[0]) != 1 || found[0][0].Status != call.Succeeded { // the footer has padding
			t.Fatalf("with byte %d changed, found %v", i, found)
		}
		ok(t, reader.Close())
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
	for _, path := range []string{options.path(), options.stem() + ".lock", firstTable(t, options)} {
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

func FuzzOutcomeDecoder(f *testing.F) {
	f.Add(encodeOutcome(nil, &Entry{Ref: ref("a"), Time: noon, Result: call.Result{Status: call.Reverted, Placement: &call.Placement{Lane: 1}}}))
	f.Fuzz(func(t *testing.T, data []byte) {
		var decoder outcomeDecoder
		if first, err := decoder.decode(1, data); err == nil {
			second, err := decoder.decode(1, encodeOutcome(nil, &first))
			ok(t, err)
			equal(t, "decoded again", second, first)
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

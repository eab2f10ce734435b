package journal

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal/disk"
	"github.com/sei-lanes/lanes/internal/journal/format1"
	"github.com/sei-lanes/lanes/internal/journal/journaltest"
)

// inFormat1 copies the fixture, which the first release wrote from populate. Never write it again.
func inFormat1(t *testing.T) (options Options, description string) {
	t.Helper()
	options = Options{Identity: Identity{ChainID: 1328, Account: common.Address{1}}, StateDir: "testdata/format1"}
	return copyOf(t, options), string(contents(t, "testdata/format1.json"))
}

func oldTable(t testing.TB, log string) string {
	t.Helper()
	tables, err := filepath.Glob(log + ".finished/*")
	ok(t, err)
	return tables[0]
}

// The first release ignores keys that it does not know. It must refuse a journal that may have some.
func TestFormat1IsRaisedByTheFirstCommit(t *testing.T) {
	t.Parallel()
	options, want := inFormat1(t)
	before, reader := contents(t, options.path()), mustOpen(t, readOnly(options))
	equal(t, "to a reader", describe(t, reader), want)
	_, err := os.Stat(databasePath(options.path()))
	fails(t, err, fs.ErrNotExist, "")

	options.CompactAfter = 8
	j := mustOpen(t, options)
	equal(t, "to a writer", describe(t, j), want)
	ok(t, j.Close())
	equal(t, "unchanged by opening", bytes.Equal(contents(t, options.path()), before), true)

	options.CompactAfter = 0
	mustCommit(t, mustOpen(t, options), Record{})
	equal(t, "raised", bytes.Contains(contents(t, options.path()), []byte(`"version":2`)), true)
	_, err = os.Stat(options.path() + ".finished")
	fails(t, err, fs.ErrNotExist, "")
	ok(t, reader.Refresh(background))
	equal(t, "to the same reader", describe(t, reader), want)
}

func TestMigrationSurvivesACrashAtEachStep(t *testing.T) {
	t.Parallel()
	source, want := inFormat1(t)
	for n, failed := 1, true; failed; n++ {
		d := journaltest.NewDisk()
		options := source
		options.FS = d.Mount()
		for _, path := range []string{source.path(), oldTable(t, source.path())} {
			file, err := options.FS.Create(path)
			ok(t, err)
			_, err = file.Write(contents(t, path))
			ok(t, err)
			ok(t, file.Sync())
			ok(t, options.FS.SyncDir(filepath.Dir(path)))
		}
		end := failNthChange(d, n, func() error { d.Crash(func(choices int) int { return n % choices }); return nil })
		if j, err := Open(background, options); err == nil {
			_, _ = j.Commit(background, Record{})
		}
		failed = end()
		d.Kill()
		options.FS = d.Mount()
		equal(t, "to a reader", describe(t, mustOpen(t, readOnly(options))), want)
		j := mustOpen(t, options)
		mustCommit(t, j, Record{})
		equal(t, "migrated", describe(t, j), want)
	}
}

func TestDamagedFormat1IsNeverMigratedInPart(t *testing.T) {
	t.Parallel()
	options, want := inFormat1(t)
	table := oldTable(t, options.path())
	intact := contents(t, table)
	for i := 0; i < len(intact); i += 7 {
		damaged := bytes.Clone(intact)
		damaged[i] ^= 1
		overwrite(t, table, damaged)
		if j, err := Open(background, options); err != nil {
			fails(t, err, ErrUnusable, table)
		} else { // the damage is in an index, which is not read
			equal(t, "what it holds", describe(t, j), want)
			ok(t, j.Close())
		}
	}
	ok(t, os.Remove(table))
	_, err := Open(background, readOnly(options))
	fails(t, err, ErrUnusable, "no such file")
}

func FuzzFormat1Outcome(f *testing.F) {
	logs, err := filepath.Glob("testdata/format1/*.jsonl")
	ok(f, err)
	table := oldTable(f, logs[0])
	info, err := os.Stat(table)
	ok(f, err)
	ok(f, format1.Beside(disk.OS{}, logs[0]).Read([]format1.Table{{Name: info.Name(), Bytes: info.Size()}}, func(_ uint64, data []byte) error {
		f.Add(bytes.Clone(data))
		return nil
	}))
	f.Fuzz(func(t *testing.T, data []byte) {
		if outcome, err := new(outcomeDecoder).decode(1, data); err == nil && (outcome.Status > call.Unknown || len(outcome.ID) >= len(data)) {
			t.Fatalf("decoded %+v", outcome)
		}
	})
}

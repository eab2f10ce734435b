package journal

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/sei-lanes/lanes/internal/call"
)

// copyOf copies a state directory, as cp -r does.
func copyOf(t *testing.T, options Options) Options {
	t.Helper()
	from := options.StateDir
	options.StateDir = t.TempDir()
	ok(t, os.CopyFS(options.StateDir, os.DirFS(from)))
	return options
}

func overwrite(t *testing.T, path string, data []byte) {
	t.Helper()
	ok(t, os.WriteFile(path, data, 0o600))
}

// archiveRows archives some successes and closes the journal.
func archiveRows(t *testing.T, options Options, first, count int) (ids []string) {
	t.Helper()
	j, refs := mustOpen(t, options), make([]Ref, count)
	for i := range refs {
		refs[i] = row(first + i)
		ids = append(ids, refs[i].ID)
	}
	mustCommit(t, j, finished(call.Succeeded, refs...))
	compact(t, j)
	ok(t, j.Close())
	return ids
}

func TestACopyMadeInMidRunOpens(t *testing.T) {
	t.Parallel()
	options := onFile(t)
	j := mustOpen(t, options)
	populate(t, j)
	copied := copyOf(t, options)
	equal(t, "to a reader", describe(t, mustOpen(t, readOnly(copied))), describe(t, j))
	equal(t, "to a writer", describe(t, mustOpen(t, copied)), describe(t, j))
}

func TestALogOlderThanItsDatabaseOpens(t *testing.T) {
	t.Parallel()
	options := onFile(t)
	j := mustOpen(t, options)
	populate(t, j)
	want, older := describe(t, j), contents(t, options.path())
	ok(t, j.Close())
	later := archiveRows(t, options, 0, 3)
	newer := contents(t, options.path())

	overwrite(t, options.path(), older)
	j = mustOpen(t, options)
	equal(t, "as it was", describe(t, j), want)
	equal(t, "a later call", len(lookup(t, j, later[0])[0]), 0)
	ok(t, j.Close())
	overwrite(t, options.path(), newer)
	equal(t, "opening lost nothing", len(lookup(t, mustOpen(t, readOnly(options)), later[0])[0]), 1)

	overwrite(t, options.path(), older)
	instead := archiveRows(t, options, 10, 3)
	found := lookup(t, mustOpen(t, readOnly(options)), later[0], instead[0])
	equal(t, "the calls of each life", [2]int{len(found[0]), len(found[1])}, [2]int{0, 1})
	overwrite(t, options.path(), newer)
	_, err := Open(background, options)
	fails(t, err, ErrUnusable, "not the one that this log wrote")
}

func TestADatabaseThatLacksOutcomesIsRefused(t *testing.T) {
	t.Parallel()
	options := onFile(t)
	archiveRows(t, options, 0, 3)
	older := copyOf(t, options)
	archiveRows(t, options, 3, 2)
	unpruned := contents(t, options.path())
	j := mustOpen(t, options)
	_, err := j.Prune(background, endOfTime)
	ok(t, err)
	ok(t, j.Close())
	for phrase, options := range map[string]Options{"holds 3 of the 5": older, "holds 0 of the 5": options} {
		overwrite(t, options.path(), unpruned)
		for _, options := range []Options{options, readOnly(options)} {
			_, err := Open(background, options)
			fails(t, err, ErrUnusable, phrase)
		}
	}
}

// A copy that overlaps a checkpoint has the database's first pages from one moment and the rest from another.
func TestATornCopyNeverLacksOutcomes(t *testing.T) {
	t.Parallel()
	const pageBytes = 4096
	options := onFile(t)
	ids := archiveRows(t, options, 0, 900)
	log, before := contents(t, options.path()), contents(t, databasePath(options.path()))
	archiveRows(t, options, 900, 600)
	after := contents(t, databasePath(options.path()))
	refused := 0
	for cut := pageBytes; cut < len(before); cut += pageBytes {
		for _, torn := range [][]byte{slices.Concat(before[:cut], after[cut:]), slices.Concat(after[:cut], before[cut:], after[len(before):])} {
			options.StateDir = t.TempDir()
			overwrite(t, options.path(), log)
			overwrite(t, databasePath(options.path()), torn)
			overwrite(t, databasePath(options.path())+"-wal", []byte("in use"))
			j, err := Open(background, options)
			if err != nil {
				fails(t, err, ErrUnusable, "")
				refused++
				continue
			}
			equal(t, "calls", len(find(t, j, Filter{})), len(ids))
			equal(t, "a missing call", slices.IndexFunc(lookup(t, j, ids...), func(e []Entry) bool { return len(e) == 0 }), -1)
			ok(t, j.Close())
		}
	}
	equal(t, "some were refused", refused > 0, true)
}

func TestReadersCreateNothingBesideADatabase(t *testing.T) {
	t.Parallel()
	options := onFile(t)
	ids := archiveRows(t, options, 0, 1)
	files := func() string {
		names, err := filepath.Glob(filepath.Join(options.StateDir, "*"))
		ok(t, err)
		return asJSON(t, names)
	}
	for _, unwanted := range [][]string{nil, {"-wal", "-shm"}} {
		for _, suffix := range unwanted {
			ok(t, os.Remove(databasePath(options.path())+suffix))
		}
		before, reader := files(), mustOpen(t, readOnly(options))
		equal(t, "entries", len(lookup(t, reader, ids...)[0]), 1)
		equal(t, "files while it reads", files(), before)
		ok(t, reader.Close())
		equal(t, "files", files(), before)
	}
}

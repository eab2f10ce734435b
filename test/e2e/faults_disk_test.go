package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/sei-lanes/lanes/internal/rig"
)

func newDiskFixture(t *testing.T) *faultFixture {
	t.Parallel()
	return newFaultFixture(t, rig.Anvil(t, "--gas-limit", "6000000"), 1500)
}

// stateFile is the one file of the state directory that matches, relative to the user's directory.
func (f *faultFixture) stateFile(pattern string) string {
	f.t.Helper()
	paths, _ := filepath.Glob(filepath.Join(f.StateDir, pattern))
	if len(paths) != 1 {
		f.t.Fatalf("%s matches %q", pattern, paths)
	}
	return filepath.Join(filepath.Base(f.StateDir), filepath.Base(paths[0]))
}

// A limit on the size of files fails a write part way through, as a full disk does.
func TestFullDiskStopsTheRunBeforeItSends(t *testing.T) {
	f := newDiskFixture(t)
	limited := f.StartProgram("sh", "-c", `ulimit -f 150 && exec "$0" submit hits.jsonl`, rig.Binary(t))
	limited.Wait().Want(3, "file too large")
	if landed := f.hits(); landed == 0 || landed == f.calls {
		t.Fatalf("%d calls landed, so the disk did not fill in mid-run", landed)
	}
	f.wantEachOnce(f.submit())
}

func TestTornJournalTailIsDropped(t *testing.T) {
	f := newDiskFixture(t)
	f.pauseAfter(6, f.submit).Kill()
	f.resume()
	path := f.stateFile("*.jsonl")
	whole := f.Read(path)
	f.Write(path, whole+whole[:40])
	f.wantEachOnce(f.submit())
}

func TestDamagedJournalStopsTheRunAndIsLeftAlone(t *testing.T) {
	f := newDiskFixture(t)
	f.pauseAfter(6, f.submit).Kill()
	path := f.stateFile("*.jsonl")
	whole := f.Read(path)
	damaged := []byte(whole)
	damaged[len(damaged)/3] ^= 1
	f.Write(path, string(damaged))

	f.submit().Wait().Want(2, "damaged", "nothing was changed")
	if !slices.Equal([]byte(f.Read(path)), damaged) {
		t.Error("the damaged journal was changed")
	}
	f.Write(path, whole)
	f.resume()
	f.wantEachOnce(f.submit())
}

func TestSecondProcessIsRefusedAndAReplacedLockStopsTheFirst(t *testing.T) {
	f := newDiskFixture(t)
	first := f.pauseAfter(2, f.submit)
	elsewhere := f.With()
	elsewhere.Dir = t.TempDir()
	elsewhere.Run("submit").Want(2, "another lanes process")

	lock := f.stateFile("*.jsonl.lock")
	if err := os.Remove(filepath.Join(f.Dir, lock)); err != nil {
		t.Fatal(err)
	}
	f.Write(lock, "")
	f.resume()
	first.Wait().Want(3, "lock")
	if f.hits() == f.calls {
		t.Fatal("the run went on without its lock")
	}
	f.wantEachOnce(f.submit())
}

func TestSecondInterruptExitsAtOnce(t *testing.T) {
	f := newDiskFixture(t)
	run := f.pauseAfter(2, f.submit)
	run.Signal(os.Interrupt)
	run.Await("interrupt again")
	run.Signal(os.Interrupt)
	if result := run.Wait().Want(3); result.Stdout != "" {
		t.Errorf("it stayed to report: %s", result)
	}
	f.resume()
	f.wantEachOnce(f.submit())
}

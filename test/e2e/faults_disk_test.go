package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/sei-lanes/lanes/internal/rig"
)

func newDiskOrdeal(t *testing.T) *ordeal {
	t.Parallel()
	return newOrdeal(t, rig.Anvil(t, "--gas-limit", "6000000"), 1500)
}

// stateFile is the one file of the state directory that matches, relative to the user's directory.
func (o *ordeal) stateFile(pattern string) string {
	o.t.Helper()
	paths, _ := filepath.Glob(filepath.Join(o.StateDir, pattern))
	if len(paths) != 1 {
		o.t.Fatalf("%s matches %q", pattern, paths)
	}
	return filepath.Join(filepath.Base(o.StateDir), filepath.Base(paths[0]))
}

// A limit on the size of files fails a write part way through, as a full disk does.
func TestFullDiskStopsTheRunBeforeItSends(t *testing.T) {
	o := newDiskOrdeal(t)
	limited := o.StartProgram("sh", "-c", `ulimit -f 400 && exec "$0" submit hits.jsonl`, rig.Binary(t))
	limited.Wait().Want(3, "file too large")
	if landed := o.hits(); landed == 0 || landed == o.calls {
		t.Fatalf("%d calls landed, so the disk did not fill in mid-run", landed)
	}
	o.wantEachOnce(o.submit())
}

func TestTornJournalTailIsDropped(t *testing.T) {
	o := newDiskOrdeal(t)
	o.pauseAfter(6, o.submit).Kill()
	o.resume()
	path := o.stateFile("*.jsonl")
	whole := o.Read(path)
	o.Write(path, whole+whole[:40])
	o.wantEachOnce(o.submit())
}

func TestDamagedJournalStopsTheRunAndIsLeftAlone(t *testing.T) {
	o := newDiskOrdeal(t)
	o.pauseAfter(6, o.submit).Kill()
	path := o.stateFile("*.jsonl")
	whole := o.Read(path)
	damaged := []byte(whole)
	damaged[len(damaged)/3] ^= 1
	o.Write(path, string(damaged))

	o.submit().Wait().Want(2, "damaged", "nothing was changed")
	if !slices.Equal([]byte(o.Read(path)), damaged) {
		t.Error("the damaged journal was changed")
	}
	o.Write(path, whole)
	o.resume()
	o.wantEachOnce(o.submit())
}

func TestSecondProcessIsRefusedAndAReplacedLockStopsTheFirst(t *testing.T) {
	o := newDiskOrdeal(t)
	first := o.pauseAfter(2, o.submit)
	elsewhere := o.With()
	elsewhere.Dir = t.TempDir()
	elsewhere.Run("submit").Want(2, "another lanes process")

	lock := o.stateFile("*.jsonl.lock")
	if err := os.Remove(filepath.Join(o.Dir, lock)); err != nil {
		t.Fatal(err)
	}
	o.Write(lock, "")
	o.resume()
	first.Wait().Want(3, "lock")
	if o.hits() == o.calls {
		t.Fatal("the run went on without its lock")
	}
	o.wantEachOnce(o.submit())
}

func TestSecondInterruptExitsAtOnce(t *testing.T) {
	o := newDiskOrdeal(t)
	run := o.pauseAfter(2, o.submit)
	run.Signal(os.Interrupt)
	run.Await("interrupt again")
	run.Signal(os.Interrupt)
	if result := run.Wait().Want(3); result.Stdout != "" {
		t.Errorf("it stayed to report: %s", result)
	}
	o.resume()
	o.wantEachOnce(o.submit())
}

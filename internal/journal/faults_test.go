package journal

import (
	"context"
	"errors"
	"math/rand/v2"
	"strconv"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal/journaltest"
	"github.com/sei-lanes/lanes/internal/lane"
)

// failNthChange runs fault at the nth change to a disk. The function that it returns ends the
// injection, and reports whether there were n changes.
func failNthChange(d *journaltest.Disk, n int, fault func() error) (failed func() bool) {
	var changes atomic.Int64
	d.Inject(func(journaltest.Op, string) error {
		if changes.Add(1) == int64(n) {
			return fault()
		}
		return nil
	})
	return func() bool { d.Inject(nil); return changes.Load() >= int64(n) }
}

// Every change to the disk, during appends and compactions, is made to fail once in each way.
func TestNoFaultLosesACommit(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]func(*journaltest.Disk, *rand.Rand) error{
		"power cut": func(d *journaltest.Disk, r *rand.Rand) error { d.Crash(r.IntN); return nil },
		"kill":      func(d *journaltest.Disk, _ *rand.Rand) error { d.Kill(); return nil },
		"full disk": func(*journaltest.Disk, *rand.Rand) error { return journaltest.ErrFull },
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				for n, failed := 1, true; failed; n++ {
					d, random := journaltest.NewDisk(), rand.New(rand.NewPCG(uint64(n), 0))
					end := failNthChange(d, n, func() error { return fault(d, random) })
					acknowledged := commitUntilFailure(t, Options{FS: d.Mount(), CompactAfter: 1200})
					failed = end()
					d.Kill()
					seen := checkPrefix(t, d, acknowledged)
					d.Crash(random.IntN)
					checkPrefix(t, d, seen) // what a restart has read must survive, since it may have been acted on
				}
			})
		})
	}
}

// spooledAhead is how many commits before its own a call is spooled.
const spooledAhead = 6

func numbered(number uint64) Ref { return ref(strconv.FormatUint(number, 10)) }

func commitUntilFailure(t *testing.T, options Options) (acknowledged uint64) {
	j, err := Open(background, options)
	if err != nil {
		return 0
	}
	defer j.Close()
	for ; acknowledged < 18; acknowledged++ {
		slot := lane.Slot{Lane: 1, Sequence: acknowledged}
		ahead := spooled(numbered(acknowledged + spooledAhead))
		if _, err := j.Commit(background, ahead, signed(slot, numbered(acknowledged)), settled(slot)); err != nil {
			fails(t, err, ErrStopped, "")
			fails(t, j.Held(), ErrStopped, "")
			equal(t, "visible outcomes", j.Serial(), acknowledged)
			break
		}
		time.Sleep(sweepAfter) // this waits for any compaction, and lets the next one sweep
	}
	return acknowledged
}

func checkPrefix(t *testing.T, d *journaltest.Disk, acknowledged uint64) uint64 {
	j, err := Open(background, Options{FS: d.Mount()})
	ok(t, err)
	defer j.Close()
	serial := j.Serial()
	if serial != acknowledged && serial != acknowledged+1 {
		t.Fatalf("%d commits were acknowledged and %d kept", acknowledged, serial)
	}
	equal(t, "counts", j.Counts(), Counts{Outcomes: serial, Waiting: int(min(serial, spooledAhead))})
	equal(t, "held", j.Used("", call.Native, endOfTime).Uint64(), min(serial, spooledAhead))
	for i := max(serial, spooledAhead); i < serial+spooledAhead; i++ {
		equal(t, "spooled", lookup(t, j, numbered(i).ID)[0][0].Spooled, true)
	}
	for i := range serial {
		equal(t, "serial", lookup(t, j, strconv.FormatUint(i, 10))[0][0].Serial, i+1)
	}
	return serial
}

func TestCommitsShareAnFsyncAndShowOnlyAfterIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d, release := journaltest.NewDisk(), make(chan struct{})
		j := mustOpen(t, Options{FS: d.Mount()})
		var syncs atomic.Int32
		d.Inject(func(op journaltest.Op, _ string) error {
			if op == journaltest.Sync {
				syncs.Add(1)
				<-release
			}
			return nil
		})
		ctx, cancel := context.WithCancel(background)
		for i := range 200 {
			go func() {
				if _, err := j.Commit(ctx, finished(call.Rejected, ref(strconv.Itoa(i)))); err != nil {
					t.Error(err)
				}
			}()
			synctest.Wait()
		}
		cancel()
		equal(t, "outcomes before the fsync", j.Serial(), 0)
		close(release)
		synctest.Wait()
		equal(t, "outcomes", j.Serial(), 200)
		equal(t, "fsyncs", syncs.Load(), 2)
	})
}

func TestInterruptedMoveLeavesOneJournal(t *testing.T) {
	t.Parallel()
	for n, failed := 1, true; failed; n++ {
		d := journaltest.NewDisk()
		at := func(dir string) Options { return Options{StateDir: dir, FS: d.Mount()} }
		j := mustOpen(t, at("from"))
		populate(t, j)
		want := describe(t, j)
		ok(t, j.Close())
		end := failNthChange(d, n, func() error { d.Crash(nil); return nil })
		_, _ = Move(background, at("from"), at("to"))
		failed = end()
		source, sourceErr := Open(background, readOnly(at("from")))
		target, targetErr := Open(background, readOnly(at("to")))
		if sourceErr == nil && targetErr == nil && (!target.state.unused() || describe(t, source) != want) {
			t.Fatalf("after change %d, both ends open", n)
		}
		if sourceErr == nil || errors.Is(targetErr, ErrUnusable) {
			_, err := Move(background, at("from"), at("to"))
			ok(t, err)
		}
		equal(t, "moved", describe(t, mustOpen(t, at("to"))), want)
	}
}

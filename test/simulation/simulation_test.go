package simulation

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/journal/journaltest"
)

var (
	seeds   = flag.Int("seeds", 500, "run seeds 1 to `N`")
	oneSeed = flag.Uint64("seed", 0, "run only this seed, and log its trace")
)

const (
	faultsLast = 40 * time.Second
	// The slowest seeds have one relayer, three lanes and a confirmation of six seconds.
	settlesWithin = 30 * time.Minute
)

// simulate runs one seed, with as many lives of the tool as it takes.
func simulate(t *testing.T, seed uint64, traced bool) (w *simulation) {
	synctest.Test(t, func(t *testing.T) {
		w = newSimulation(seed)
		if traced {
			t.Logf("%+v\n%+v\n%d relayers, %d calls", w.rules, w.faults, len(w.relayers), len(w.calls))
			w.log, w.logger = func(line string) { t.Log(line) }, slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelDebug}))
		}
		ctx, stop := context.WithTimeout(t.Context(), faultsLast+settlesWithin)
		calmAt := time.Now().Add(faultsLast)
		w.background.Go(func() { w.makeBlocks(ctx, calmAt) })
		defer w.background.Wait()
		defer stop()

		chance := rand.New(rand.NewPCG(seed, 1))
		for calmLives := 0; len(w.violations) == 0; {
			calm := time.Now().After(calmAt.Add(10 * time.Second))
			err := w.live(ctx, chance, calmAt)
			w.step(func() {
				// The error may name a file, and some file names are random, so its text stays out of the trace.
				w.note("the process ends, finished: %v", err == nil)
				w.logger.Info("the process ends", "error", err)
				if calm && err != nil {
					calmLives++
				}
				switch {
				case errors.As(err, new(*bundler.ForeignError)):
					w.violate("a false alarm: %v", err)
				case errors.As(err, new(*bundler.StalledError)), calmLives > 0, ctx.Err() != nil:
					w.violate("it did not settle once faults had stopped: %v", err)
				case err == nil && len(w.reported) < len(w.calls):
					w.violate("the engine went idle with %d of %d outcomes", len(w.reported), len(w.calls))
				}
			})
			if err == nil {
				// Whatever is still on the wire or in a pool must change nothing.
				time.Sleep(30 * time.Second)
				w.step(w.checkOutcomesStand)
				return
			}
			time.Sleep(time.Duration(chance.Int64N(int64(4 * time.Second))))
		}
	})
	return w
}

// live runs one process, which may be killed, lose its power or meet a failing disk.
func (w *simulation) live(ctx context.Context, chance *rand.Rand, calmAt time.Time) error {
	ctx, kill := context.WithCancel(ctx)
	defer kill()
	const powerCut, killed, interrupted, diskFails = 0, 1, 2, 3
	ending, endsAt := chance.IntN(4), time.Now().Add(time.Duration(chance.Int64N(int64(12*time.Second))))
	doomed := w.rules.crashes && endsAt.Before(calmAt)
	tearing, failure := rand.New(rand.NewPCG(chance.Uint64(), 0)), oneOf(chance, journaltest.ErrFull, journaltest.ErrIO)
	var once sync.Once
	end := func() {
		once.Do(func() {
			switch ending {
			case powerCut:
				w.disk.Crash(tearing.IntN)
			case killed, diskFails:
				w.disk.Kill()
			case interrupted:
			}
			kill()
		})
	}

	// Most endings wait for the disk to be busy, since that is when they matter.
	w.disk.Inject(func(op journaltest.Op, path string) error {
		dice := w.dice(op, filepath.Ext(path)) // some names are random
		time.Sleep(time.Duration(dice.Int64N(int64(3 * time.Millisecond))))
		if !doomed || time.Now().Before(endsAt) || dice.IntN(3) > 0 {
			return nil
		}
		w.step(func() { w.met("a process that ends in mid-write") })
		if ending == diskFails {
			return failure
		}
		end()
		return nil
	})
	if doomed {
		defer time.AfterFunc(time.Until(endsAt)+2*time.Second, end).Stop()
	}
	return (&process{simulation: w, chance: rand.New(rand.NewPCG(chance.Uint64(), 0))}).run(ctx)
}

func TestEveryCallRunsAtMostOnceAndSettles(t *testing.T) {
	if *oneSeed != 0 {
		scheduleInOrder(t)
		if w := simulate(t, *oneSeed, true); len(w.violations) > 0 {
			t.Fatal(w.violations[0])
		}
		return
	}
	defer debug.SetGCPercent(debug.SetGCPercent(1600)) // a seed's heap is tiny, and collecting it often is slow
	var (
		next     atomic.Uint64
		workers  sync.WaitGroup
		mu       sync.Mutex
		coverage = map[string]int{}
	)
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for seed := next.Add(1); seed <= uint64(*seeds); seed = next.Add(1) {
				w := simulate(t, seed, false)
				if len(w.violations) > 0 {
					t.Errorf("seed %d: %s", seed, w.violations[0])
				}
				mu.Lock()
				for situation := range w.coverage {
					coverage[situation]++
				}
				mu.Unlock()
			}
		})
	}
	workers.Wait()

	for _, situation := range []string{
		"a reverted bundle", "a stranger landing our operations", "a reorganisation that drops a bundle", "withheld logs",
		"a call's own logs", "a replacement", "a void", "a call that moves to a new slot", "a process that ends in mid-write",
		"the outcome succeeded", "the outcome reverted", "the outcome rejected", "the outcome cancelled", "the outcome unknown",
	} {
		t.Logf("%5d seeds had %s", coverage[situation], situation)
		if coverage[situation] < *seeds/50 {
			t.Errorf("only %d of %d seeds had %s", coverage[situation], *seeds, situation)
		}
	}
}

// scheduleInOrder makes goroutines that wake at the same virtual instant run in the same order each time.
// A second processor or the garbage collector would let them race.
func scheduleInOrder(t *testing.T) {
	processors, percent := runtime.GOMAXPROCS(1), debug.SetGCPercent(-1)
	t.Cleanup(func() {
		runtime.GOMAXPROCS(processors)
		debug.SetGCPercent(percent)
	})
}

// In these seeds a call that ran out of gas gets a larger allowance, and the node then shows a cap below it.
func TestAnAllowanceIsMadeAgainUnderALowerCap(t *testing.T) {
	for _, seed := range []uint64{804, 1979, 39007} {
		if w := simulate(t, seed, false); len(w.violations) > 0 {
			t.Errorf("seed %d: %s", seed, w.violations[0])
		}
	}
}

func TestSeedsReplay(t *testing.T) {
	scheduleInOrder(t)
	for seed := uint64(1); seed <= 25; seed++ {
		runtime.GC()
		if first, second := simulate(t, seed, false), simulate(t, seed, false); !bytes.Equal(first.trace.Sum(nil), second.trace.Sum(nil)) {
			t.Errorf("seed %d gave two different traces", seed)
		}
	}
}

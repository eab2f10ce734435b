package simulation

import (
	"bytes"
	"context"
	"flag"
	"log/slog"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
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

		first := w.newMachine(1)
		if w.rules.journals == twoJournals {
			w.background.Go(func() { w.newMachine(2).compete(ctx, first, calmAt) })
		}
		first.finish(ctx, calmAt)
	})
	return w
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
		"an outcome that is taken back", "a lost journal", "a restored journal", "a copied journal", "a pack that is shut out",
		"a writer that loses", "a takeover that is read back", "a former writer's operation that is replayed at the end",
		"calls after a long idle", "a superseded call", "a reorganisation that drops a bundle during a long idle",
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
	wantSound(t, 804, 1979, 39007)
}

// In the first seed a node loses the event before a failed operation's. In the second, a lost journal's
// transaction holds the nonce that a takeover needs. In the third, only the tally keeps two writers apart.
func TestRareMeetingsOfWritersAndFaults(t *testing.T) {
	wantSound(t, 15206, 20410, 1737)
}

func wantSound(t *testing.T, seeds ...uint64) {
	t.Helper()
	for _, seed := range seeds {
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

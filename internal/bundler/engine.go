package bundler

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/userop"
)

const retryPause = 500 * time.Millisecond

// Engine sends the calls of one account. Its methods are safe for concurrent use.
type Engine struct {
	cfg       Config
	info      chain.Info
	domain    userop.Domain
	simulator packing.Simulator
	relayers  relayerPool
	adopting  bool // Open accepted that lanes were used without this journal

	// ledger is held from deciding on records until their effects are applied, so that the journal's
	// order is the engine's.
	ledger chan struct{}
	// unjournaled, guarded by ledger, is why a decision was not recorded. Nothing may build on it.
	unjournaled         error
	pollSoon, auditSoon bell

	mu sync.Mutex
	// spawn is set while Run runs.
	spawn    func(task func(context.Context) error)
	stopped  error
	changed  chan struct{} // closed at the next change, if anyone waits
	draining bool

	calls   callQueue
	leaving []*pendingCall // whose outcomes are being journaled

	packer packing.Packer
	ops    operationTable

	view               chainView
	progressAt         time.Time
	lastTrouble        string
	troubleAt          time.Time
	obstacle, reported Obstacle
	totals             Totals
	receipts           int
}

// Run works until ctx ends, which is not an error, or until going on would be unsafe.
// It is called once.
func (e *Engine) Run(parent context.Context) error {
	ctx, stop := context.WithCancelCause(parent)
	defer stop(nil)
	var tasks sync.WaitGroup
	e.update(func() {
		e.spawn = func(task func(context.Context) error) {
			tasks.Go(func() {
				if err := task(ctx); err != nil {
					stop(err)
				}
			})
		}
		e.progressAt = time.Now()
		e.spawn(e.follow)
		e.spawn(e.audit)
		for _, r := range e.relayers {
			e.spawn(func(ctx context.Context) error { return e.relay(ctx, r) })
		}
	})
	<-ctx.Done()
	e.update(func() { e.spawn = nil })
	tasks.Wait()

	err := context.Cause(ctx)
	if errors.Is(err, context.Cause(parent)) {
		e.update(func() { e.stopped = ErrStopped })
		return nil
	}
	e.update(func() { e.stopped = err })
	return err
}

// Add queues calls. Groups take turns, and within one, calls go roughly in the order added.
// A key that the engine already holds is ignored.
func (e *Engine) Add(group uint64, items []Item) {
	e.update(func() {
		if !e.calls.busy() {
			e.progressAt = time.Now()
			e.pollSoon.ring()
			if time.Since(e.view.fundsAt) > auditWhenBusy {
				e.auditSoon.ring()
			}
		}
		for _, item := range items {
			e.calls.add(group, item)
		}
	})
}

// Drain stops the signing of new calls. What is already signed goes on to settle.
func (e *Engine) Drain() { e.update(func() { e.draining = true }) }

// update changes the state, then starts whatever has become possible.
func (e *Engine) update(change func()) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.view.limits = e.cfg.Chain.Limits()
	change()
	if e.spawn != nil {
		e.advance()
	}
	if e.changed != nil {
		close(e.changed)
		e.changed = nil
	}
}

// transact journals the records that decide returns, then applies their effects. Both functions
// run under the mutex, and no other transaction comes between them.
func (e *Engine) transact(ctx context.Context, decide func() []journal.Record, apply func()) error {
	select {
	case e.ledger <- struct{}{}:
		defer func() { <-e.ledger }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if e.unjournaled != nil {
		return e.unjournaled
	}
	e.mu.Lock()
	records := decide()
	e.mu.Unlock()

	var finished []journal.Entry
	if len(records) > 0 {
		var err error
		// The decision has changed the state already, so it is too late for the caller to leave.
		if finished, err = e.cfg.Journal.Commit(context.WithoutCancel(ctx), records...); err != nil {
			e.unjournaled = err
			return err
		}
	}
	// Keys are forgotten first, because whoever hears of an outcome may add its key again.
	e.mu.Lock()
	e.calls.finish(e.leaving)
	e.leaving = nil
	e.mu.Unlock()
	if len(finished) > 0 && e.cfg.OnFinished != nil {
		e.cfg.OnFinished(finished)
	}
	e.update(func() {
		e.calls.reported()
		if len(finished) > 0 {
			e.progressAt = time.Now()
		}
		apply()
	})
	return nil
}

// trouble notes a failure that will be tried again. It is logged once for as long as it repeats.
func (e *Engine) trouble(ctx context.Context, doing string, err error) {
	if ctx.Err() != nil {
		return
	}
	e.update(func() {
		text := "cannot " + doing + ": " + err.Error()
		if time.Since(e.troubleAt) > troubleLasts {
			e.cfg.Logger.WarnContext(ctx, "trying again", "cause", text)
		}
		e.lastTrouble, e.troubleAt = text, time.Now()
	})
}

// bell wakes a sleeper, now or when it next sleeps.
type bell chan struct{}

func newBell() bell { return make(bell, 1) }

func (b bell) ring() {
	select {
	case b <- struct{}{}:
	default:
	}
}

// sleep reports whether it was ended by wake.
func sleep(ctx context.Context, d time.Duration, wake <-chan struct{}) bool {
	select {
	case <-wake:
		return true
	default:
	}
	timer := time.NewTimer(d)
	defer timer.Stop()
	select {
	case <-wake:
		return true
	case <-timer.C:
	case <-ctx.Done():
	}
	return false
}

func atHeight(number uint64) chain.At { return chain.At(number) }

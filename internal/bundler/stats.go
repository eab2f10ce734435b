package bundler

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain"
)

// troubleLasts is how long a failure is still given as the reason for waiting.
const troubleLasts = 20 * time.Second

// Totals counts what an engine has done since it was opened.
type Totals struct {
	Sent            bool // a transaction has left the process
	Operations      int
	Bundles         int
	RevertedBundles int
	GasUsed         uint64   // by its bundles, from their receipts
	Fees            *big.Int // paid by the relayers
	Paid            *big.Int // by the account, to whoever carried its operations
	// Blocks counts those that held its operations.
	Blocks                int
	FirstBlock, LastBlock uint64
}

func (t *Totals) settled(operations int, paid *big.Int, block uint64) {
	if t.Blocks == 0 {
		t.FirstBlock = block
	}
	t.Operations += operations
	t.Paid = new(big.Int).Add(t.Paid, paid)
	t.Blocks++
	t.FirstBlock, t.LastBlock = min(t.FirstBlock, block), max(t.LastBlock, block)
}

func (t *Totals) mined(receipt chain.Receipt) {
	t.GasUsed += receipt.GasUsed
	t.Fees = new(big.Int).Add(t.Fees, receipt.Fee)
	if !receipt.Succeeded {
		t.RevertedBundles++
	}
}

// Stats is an engine at one moment. Its amounts are shared and must not be changed.
type Stats struct {
	Queued     int // calls in no operation
	InFlight   int // calls in operations
	Operations int // that are not settled
	Receipts   int // still being read, for Totals
	Totals     Totals

	Obstacle Obstacle
	// Waiting is what holds things up, or nil. Its text may quote a node.
	Waiting error

	Head             uint64
	Price            *big.Int // of gas now
	Balance, Deposit *big.Int
	Relayers         []RelayerStats
}

// RelayerStats is one relayer at one moment.
type RelayerStats struct {
	Address common.Address
	Balance *big.Int
	Bundles int
}

// Settled reports that nothing signed is open, and that Totals is complete.
func (s Stats) Settled() bool { return s.Operations == 0 && s.Receipts == 0 }

// Idle reports that every call has its outcome.
func (s Stats) Idle() bool { return s.Queued == 0 && s.Settled() }

// Stats returns the engine's present state.
func (e *Engine) Stats() Stats {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.stats()
}

func (e *Engine) stats() Stats {
	s := Stats{
		Queued: e.calls.unpacked(), InFlight: e.calls.packed, Operations: e.ops.count(), Receipts: e.receipts, Totals: e.totals,
		Obstacle: e.obstacle, Waiting: e.waiting(),
		Head: e.view.head.Number, Price: e.view.market().Rate(), Balance: e.view.funds.balance, Deposit: e.view.funds.deposit,
	}
	for _, r := range e.relayers {
		s.Relayers = append(s.Relayers, RelayerStats{r.Address(), r.balance, r.bundles})
	}
	return s
}

func (e *Engine) waiting() error {
	switch {
	case e.obstacle != NoObstacle:
		return &ObstacleError{Obstacle: e.obstacle, Price: e.view.market().Rate(), Ceiling: e.cfg.Ceiling, Delegate: e.cfg.Delegate}
	case time.Since(e.troubleAt) < troubleLasts && e.troubleAt.After(e.progressAt):
		return errors.New(e.lastTrouble)
	case len(e.calls.unaffordable) > 0 && e.ops.count() == 0:
		return &UnaffordableError{Calls: len(e.calls.unaffordable)}
	case len(e.calls.awaitingSafe) > 0 && e.ops.count() == 0:
		return fmt.Errorf("%d calls go out again once block %d is safe; the safe block is %d", len(e.calls.awaitingSafe), e.calls.awaitingSafe[0].after, e.view.safe)
	default:
		return nil
	}
}

func (e *Engine) reportObstacle() {
	if e.obstacle != e.reported && e.obstacle != NoObstacle && e.calls.busy() {
		e.cfg.Logger.Warn("waiting", "cause", e.waiting())
		e.reported = e.obstacle
	}
	if e.obstacle == NoObstacle && time.Since(e.progressAt) < time.Second {
		e.reported = NoObstacle
	}
}

// Wait returns once the condition holds. It fails when Run has ended, when ctx ends, and with a
// StalledError when calls have made no progress for the timeout. The condition must not call the engine.
func (e *Engine) Wait(ctx context.Context, holds func(Stats) bool) error {
	for {
		e.mu.Lock()
		stats, stopped, deadline := e.stats(), e.stopped, e.stallsAt()
		if e.changed == nil {
			e.changed = make(chan struct{})
		}
		changed := e.changed
		e.mu.Unlock()

		switch {
		case holds(stats):
			return nil
		case stopped != nil:
			return stopped
		case ctx.Err() != nil:
			return ctx.Err()
		case !time.Now().Before(deadline):
			return &StalledError{After: e.cfg.Tuning.Timeout, Waiting: stats.Waiting}
		}
		sleep(ctx, time.Until(deadline), changed)
	}
}

// stallsAt is when a Wait gives up. It outlasts a search for a proof, so that a run ends with those
// calls unknown rather than pending for ever.
func (e *Engine) stallsAt() time.Time {
	since := e.progressAt
	if since.IsZero() || !e.calls.busy() {
		since = time.Now()
	}
	if searched := e.ops.latestSearch().Add(3 * auditWhenBusy); searched.After(since) {
		since = searched
	}
	return since.Add(e.cfg.Tuning.Timeout)
}

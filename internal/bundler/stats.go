package bundler

import (
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/journal"
)

// Totals counts what an engine has done since it was opened.
type Totals struct {
	Sent            bool // a transaction has left the process
	Operations      int
	Bundles         int
	RevertedBundles int
	GasUsed         uint64   // by its bundles, from their receipts
	Fees            *big.Int // paid by the relayers
	Paid            *big.Int // by the account, to whoever carried its operations
	// Blocks counts the blocks that held its operations.
	Blocks                int
	FirstBlock, LastBlock uint64
}

// Stats is an engine at one moment. Its amounts are shared and must not be changed.
type Stats struct {
	Queued     int // calls in no operation
	InFlight   int // calls in operations
	Operations int // that are not settled
	Rows       int // of the calls in operations or not, those of runs
	Totals     Totals

	Obstacle Obstacle
	// Waiting is what holds things up, or nil. Its text may quote a node.
	Waiting error

	Head             uint64
	Price, Ceiling   *big.Int // of gas now
	Paused           bool
	Balance, Deposit *big.Int
	Relayers         []RelayerStats
}

// RelayerStats is one relayer at one moment.
type RelayerStats struct {
	Address common.Address
	Balance *big.Int
	Bundles int
}

// Settled reports that nothing signed is open.
func (s Stats) Settled() bool { return s.Operations == 0 }

// Idle reports that every call has its outcome.
func (s Stats) Idle() bool { return s.Queued == 0 && s.Settled() }

func (s *state) stats(now time.Time) Stats {
	stats := Stats{
		Queued: s.calls.unpacked(), InFlight: s.calls.packed, Operations: s.ops.count(), Rows: s.calls.rows + s.calls.reportingRows,
		Totals:   s.progress.totals,
		Obstacle: s.progress.obstacle, Waiting: s.waitingFor(now),
		Head: s.view.head.Number, Price: s.view.market().Rate(), Ceiling: s.ceiling, Paused: s.paused,
		Balance: s.view.funds.balance, Deposit: s.view.funds.deposit,
	}
	for _, r := range s.relayers {
		stats.Relayers = append(stats.Relayers, RelayerStats{r.Address(), r.balance, r.bundles})
	}
	return stats
}

// waitingFor is what holds things up, or nil.
func (s *state) waitingFor(now time.Time) error {
	switch unaffordable, unsafe := s.calls.unaffordable, s.calls.awaitingSafe; {
	case s.paused && s.ops.count() == 0:
		return errors.New("the service is paused")
	case s.progress.obstacle != NoObstacle:
		return &ObstacleError{Obstacle: s.progress.obstacle, Price: s.view.market().Rate(), Ceiling: s.ceiling, Delegate: s.domain.Delegate}
	case s.progress.inTrouble(now):
		return s.progress.trouble
	case len(unaffordable) > 0 && s.ops.count() == 0 && unaffordable[0].Need.Undecided:
		return errors.New("the node will not simulate the calls that are left, so they are being tried again")
	case len(unaffordable) > 0 && s.ops.count() == 0:
		return &UnaffordableError{Calls: len(unaffordable)}
	case len(unsafe) > 0 && s.ops.count() == 0:
		return fmt.Errorf("%d calls go out again once block %d is safe; the safe block is %d", len(unsafe), unsafe[0].after, s.view.safe)
	default:
		return nil
	}
}

// Holdup is what one call waits for. Clients see its text.
type Holdup string

// The holdups, beside the obstacles.
const (
	ForTurn       Holdup = "turn"
	ForOrder      Holdup = "order"
	ForBlock      Holdup = "block"
	ForSafeBlock  Holdup = "safe_block"
	ForFunds      Holdup = "funds"
	ForSimulation Holdup = "simulation"
)

// Holdups says what each of some pending calls waits for, if there is no obstacle.
func (e *Engine) Holdups(keys []journal.Key) []Holdup {
	holdups := make([]Holdup, len(keys))
	e.store.locked(func(s *state, _ time.Time) {
		for i, key := range keys {
			holdups[i] = s.calls.holdupOf(s.calls.byKey[key])
		}
	})
	return holdups
}

func (q *callQueue) holdupOf(c *pendingCall) Holdup {
	switch {
	case c == nil:
		return ForTurn
	case c.stage == callPacked:
		return ForBlock
	case c.stage == callAwaitingSafe:
		return ForSafeBlock
	case c.stage == callUnaffordable && c.Need.Undecided:
		return ForSimulation
	case c.stage == callUnaffordable:
		return ForFunds
	case c.stage == callQueued && q.backlog.successors(c) > 0 && q.backlog.orders[c.Order].waiting[0].arrival <= c.arrival:
		return ForOrder
	}
	return ForTurn
}

// stallsAt is when Wait gives up. That is after any search for a missing proof has timed out, so that
// a run ends with those calls unknown, and does not leave them pending for ever.
func (s *state) stallsAt(now time.Time) time.Time {
	since := s.progress.madeAt
	if since.IsZero() || !s.busy() {
		since = now
	}
	if searched := s.ops.latestSearch().Add(3 * auditEvery); searched.After(since) {
		since = searched
	}
	return since.Add(s.tuning.Timeout)
}

package service

import (
	"cmp"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
)

// Obstacle names what keeps a leader from sending anything. It goes on by itself once that is gone.
type Obstacle = bundler.Obstacle

// The engine's obstacles, and these.
const (
	paused     Obstacle = "paused"
	nodeIsDown Obstacle = "node_unreachable"
)

// Obstacles lists every obstacle.
func Obstacles() []Obstacle {
	return []Obstacle{paused, nodeIsDown, bundler.AboveCeiling, bundler.DelegateChanged, bundler.RelayersDry, bundler.AccountDry}
}

func (s *Service) obstacle(stats bundler.Stats) Obstacle {
	switch {
	case stats.Paused:
		return paused
	case s.cfg.Chain.OutOfReach():
		return nodeIsDown
	}
	return stats.Obstacle
}

// WaitingFor says what each of some calls waits for: an obstacle, or else a bundler.Holdup. It is empty for a call
// that has its outcome. A standby knows only whether a call is signed.
func (s *Service) WaitingFor(results []Result) []string {
	var (
		pending []int
		keys    []journal.Key
	)
	for i, result := range results {
		if result.Status == call.Pending {
			pending, keys = append(pending, i), append(keys, keyOf(result.Scope, result.ID))
		}
	}
	holdups, obstacle, signedObstacle := slices.Repeat([]bundler.Holdup{bundler.ForTurn}, len(keys)), bundler.NoObstacle, bundler.NoObstacle
	if l := s.leader(); l != nil && len(keys) > 0 {
		stats := l.engine.Stats()
		holdups, obstacle = l.engine.Holdups(keys), s.obstacle(stats)
		stats.Paused = false // a pause does not hold back what is signed
		signedObstacle = s.obstacle(stats)
	}
	waits := make([]string, len(results))
	for n, i := range pending {
		if at := results[i].Placement; at != nil && !at.Landed() {
			waits[i] = cmp.Or(string(signedObstacle), string(bundler.ForBlock))
		} else {
			waits[i] = cmp.Or(string(obstacle), string(holdups[n]))
		}
	}
	return waits
}

// Status is a leader at one moment. Amounts are in wei, are shared, and must not be changed.
type Status struct {
	// Queue measures the accepted calls that have no outcome, and LongestWait is the oldest one's age.
	Queue, Capacity admission.Load
	LongestWait     time.Duration
	Signed          int // calls in operations that have not settled
	Unknown         int // calls that an operator has yet to resolve
	Obstacle        Obstacle
	Paused          bool

	Head              uint64
	GasPrice, Ceiling *big.Int
	Balance, Deposit  *big.Int
	Relayers          []RelayerStatus

	// These count from when the Service took the lead.
	Bundles, RevertedBundles int
	GasUsed                  uint64
	RelayerFees, AccountFees *big.Int
}

// RelayerStatus is one relayer at one moment.
type RelayerStatus struct {
	Address common.Address
	Balance *big.Int
}

// Status describes the leader. It reports false if the Service is not leading.
func (s *Service) Status() (Status, bool) {
	l := s.leader()
	if l == nil {
		return Status{}, false
	}
	stats := l.engine.Stats()
	status := Status{
		Queue: l.queue.load(), Capacity: s.serving.Capacity, LongestWait: l.queue.longestWait(),
		Signed: stats.InFlight, Unknown: l.journal.Counts().Unknown, Obstacle: s.obstacle(stats), Paused: stats.Paused,
		Head: stats.Head, GasPrice: stats.Price, Ceiling: stats.Ceiling, Balance: stats.Balance, Deposit: stats.Deposit,
		Bundles: stats.Totals.Bundles, RevertedBundles: stats.Totals.RevertedBundles, GasUsed: stats.Totals.GasUsed,
		RelayerFees: stats.Totals.Fees, AccountFees: stats.Totals.Paid,
	}
	for _, relayer := range stats.Relayers {
		status.Relayers = append(status.Relayers, RelayerStatus{relayer.Address, relayer.Balance})
	}
	return status, true
}

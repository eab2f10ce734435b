package service

import (
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/bundler"
)

// Obstacle names something outside the process that keeps a leader from sending.
type Obstacle string

// The obstacles. A leader goes on by itself once one is gone.
const (
	NoObstacle      Obstacle = ""
	AboveCeiling    Obstacle = "above_ceiling"
	DelegateChanged Obstacle = "delegate_changed"
	RelayersDry     Obstacle = "relayers_dry"
	AccountDry      Obstacle = "account_dry"
)

// Obstacles lists every obstacle.
func Obstacles() []Obstacle {
	return []Obstacle{AboveCeiling, DelegateChanged, RelayersDry, AccountDry}
}

func obstacleOf(obstacle bundler.Obstacle) Obstacle {
	switch obstacle {
	case bundler.AboveCeiling:
		return AboveCeiling
	case bundler.DelegateChanged:
		return DelegateChanged
	case bundler.RelayersDry:
		return RelayersDry
	case bundler.AccountDry:
		return AccountDry
	case bundler.NoObstacle:
	}
	return NoObstacle
}

// Status is a leader at one moment. Amounts are in wei, are shared, and must not be changed.
type Status struct {
	// Queue measures the accepted calls that have no outcome, and LongestWait is the oldest one's age.
	Queue, Capacity admission.Load
	LongestWait     time.Duration
	Signed          int // calls in operations that have not settled
	Unknown         int // calls that an operator has yet to resolve
	Obstacle        Obstacle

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
		Signed: stats.InFlight, Unknown: l.journal.Counts().Unknown, Obstacle: obstacleOf(stats.Obstacle),
		Head: stats.Head, GasPrice: stats.Price, Ceiling: l.ceiling, Balance: stats.Balance, Deposit: stats.Deposit,
		Bundles: stats.Totals.Bundles, RevertedBundles: stats.Totals.RevertedBundles, GasUsed: stats.Totals.GasUsed,
		RelayerFees: stats.Totals.Fees, AccountFees: stats.Totals.Paid,
	}
	for _, relayer := range stats.Relayers {
		status.Relayers = append(status.Relayers, RelayerStatus{relayer.Address, relayer.Balance})
	}
	return status, true
}

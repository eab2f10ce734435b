package bundler

import (
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/units"
)

var (
	// ErrStopped is what Wait returns after Run was ended by its context.
	ErrStopped = errors.New("the engine has stopped")
	// ErrContested means that Adopt could not keep the account.
	ErrContested = errors.New("another sender is taking the account over too")
	// ErrCeilingTooHigh means that Config.Ceiling does not fit an operation's fee field.
	ErrCeilingTooHigh = errors.New("the fee ceiling is higher than the EntryPoint accepts")
)

// CallGasError means that no transaction has room for Tuning.MinCallGas.
type CallGasError struct{ Set, Most uint64 }

func (e *CallGasError) Error() string {
	return fmt.Sprintf("a call gas limit of %d is more than the %d that a transaction on this chain has room for", e.Set, e.Most)
}

// VerificationGasError means that Tuning.VerificationGas is too low.
type VerificationGasError struct{ Set uint64 }

func (e *VerificationGasError) Error() string {
	return fmt.Sprintf("a verification gas limit of %d is too low to validate an operation on this chain", e.Set)
}

// StalledError means that Wait saw no progress for the timeout.
type StalledError struct {
	After   time.Duration
	Waiting error // as in Stats
}

func (e *StalledError) Error() string {
	if e.Waiting == nil {
		return fmt.Sprintf("no progress for %s", e.After)
	}
	return fmt.Sprintf("no progress for %s: %s", e.After, e.Waiting)
}

func (e *StalledError) Unwrap() error { return e.Waiting }

// Obstacle is something outside the engine that keeps it from sending. Clients and metrics see its text.
type Obstacle string

// The obstacles. The engine goes on by itself once one is gone.
const (
	NoObstacle      Obstacle = ""
	AboveCeiling    Obstacle = "above_ceiling"
	DelegateChanged Obstacle = "delegate_changed"
	RelayersDry     Obstacle = "relayers_dry"
	AccountDry      Obstacle = "account_dry"
)

// ObstacleError says that the engine is waiting for an obstacle to go.
type ObstacleError struct {
	Obstacle       Obstacle
	Price, Ceiling *big.Int
	Delegate       common.Address // that the account should have
}

func (e *ObstacleError) Error() string {
	const gwei = 9
	switch e.Obstacle {
	case AboveCeiling:
		return fmt.Sprintf("gas costs %s gwei, above the ceiling of %s gwei", units.Format(e.Price, gwei), units.Format(e.Ceiling, gwei))
	case DelegateChanged:
		return fmt.Sprintf("the account is no longer delegated to %s", e.Delegate)
	case RelayersDry:
		return "no relayer can pay for a bundle"
	default:
		return "the account's deposit and balance cannot cover an operation's fee"
	}
}

// UnaffordableError says that the only calls left are too expensive to send for now.
type UnaffordableError struct{ Calls int }

func (e *UnaffordableError) Error() string {
	return fmt.Sprintf("%d calls need more gas than the relayers, the account or the node's fee cap allow at this price", e.Calls)
}

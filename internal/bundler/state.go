package bundler

import (
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/userop"
)

// state is all that changes while an engine runs. Each part looks after its own fields, and the methods
// of state make the decisions that involve several parts. It holds no node, journal, logger or clock.
type state struct {
	settings

	calls    callQueue
	ops      operationTable
	relayers relayerPool
	view     chainView
	writer   writer
	progress progress
	packer   packing.Packer
	sizer    packSizer
	// gasPrices are those that the state was made under. When they change, it is made afresh.
	gasPrices chain.GasPrices

	// No new call is signed while either is set. Draining is for good.
	draining, paused bool
	// auditWanted asks the scheduler to wake the auditor.
	auditWanted bool
}

// settings is what decisions need of the configuration.
type settings struct {
	tuning       Tuning
	ceiling      *big.Int
	domain       userop.Domain
	packsByLimit bool
}

// busy reports whether any call or operation has yet to settle.
func (s *state) busy() bool { return s.calls.busy() || s.ops.count() > 0 }

// keepUnsafe notes an operation that has settled on a lane, in a block that is not safe yet.
func (s *state) keepUnsafe(block journal.Anchor, lane uint64, orders []string) {
	s.view.keepUnsafe(block)
	for _, key := range orders {
		s.calls.pins[key] = pin{lane, block.Number}
	}
}

// sawSafe passes on how far the chain is safe.
func (s *state) sawSafe() {
	s.calls.sawSafe(s.view.safeBlock())
	s.writer.sawSafe(s.view.safeBlock())
}

// requestCancel has the operations of the signed calls among keys voided. It returns the unsigned calls.
func (s *state) requestCancel(keys []journal.Key, now time.Time) (withdrawn []*pendingCall) {
	withdrawn = s.calls.requestCancel(keys)
	s.ops.voidCancelled(now)
	s.relayers.recallCancelled()
	return withdrawn
}

// emptyOp is the unsigned void of an operation.
func (s *state) emptyOp(op *operation) userop.Op {
	return s.packer.EmptyOp(op.slot(), s.view.limits.Schedule, s.view.market(), s.ceiling)
}

// checkInvariants has each part check itself.
func (s *state) checkInvariants() error {
	return errors.Join(
		s.calls.checkInvariants(s.ops.packedCalls()),
		s.ops.checkInvariants(s.relayers.carriedOps()),
		s.relayers.checkInvariants(s.ceiling),
		s.view.checkInvariants(),
	)
}

// violations collects the invariants that a check found broken.
type violations []error

func (v *violations) add(format string, args ...any) { *v = append(*v, fmt.Errorf(format, args...)) }

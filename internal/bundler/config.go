// Package bundler is the engine. It simulates calls, packs them into operations, journals those, has
// relayers carry them to the chain, and settles them from logs.
//
// The state (state.go) has four main parts: a queue of calls, a table of operations, a pool of relayers
// and a view of the chain. It makes every decision, and does no I/O. The store (store.go) guards it, and
// journals a change before applying it. After each change, schedule.go decides what starts next.
//
// Goroutines do the I/O: a sender for each relayer, a follower of blocks, an auditor, and short-lived
// ones that simulate calls. When the chain surprises one of them, the state is made afresh
// (reload.go). docs/architecture.md has the whole picture.
package bundler

import (
	"cmp"
	"context"
	"io"
	"log/slog"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/recovery"
	"github.com/sei-lanes/lanes/internal/signer"
	"github.com/sei-lanes/lanes/internal/userop"
)

// Chain is what the engine needs of a node. The methods are those of chain.Client.
type Chain interface {
	packing.Node
	recovery.Node
	Headers(ctx context.Context, from uint64, count int) (head chain.Header, run []chain.Header, err error)
	PeekLogs(ctx context.Context, number uint64, filter chain.Filter) []chain.Log
	Nonces(ctx context.Context, addresses []common.Address, at chain.At) ([]uint64, error)
	Balances(ctx context.Context, addresses []common.Address, at chain.At) ([]*big.Int, error)
	Code(ctx context.Context, addresses []common.Address, at chain.At) ([][]byte, error)
	Fees(ctx context.Context) (chain.Fees, error)
	MeasureGas(ctx context.Context, maxAge time.Duration) error
	LearnCharging(byLimit bool)
	Send(ctx context.Context, raw []byte) error
}

// Journal is what the engine needs of durable state. The methods are those of journal.Journal.
type Journal interface {
	recovery.Journal
	State() journal.State
	Transactions() map[common.Address][]journal.Transaction
	ChargesLimit() bool
	Hold(ctx context.Context) error
}

// Config is all that an engine is given.
type Config struct {
	Chain    Chain
	Journal  Journal
	Account  signer.Signer
	Relayers []signer.Signer
	// Delegate is where LaneAccount is deployed. The caller has checked the code there.
	Delegate common.Address
	// Ceiling bounds the price per gas of every transaction and operation.
	Ceiling *big.Int
	Tuning  Tuning
	// Secret encrypts the labels that packs carry.
	Secret userop.Secret
	// Resume sends the calls that the journal holds as accepted.
	Resume bool
	// OnFinished is given outcomes once they are durable, in the journal's order, and those that a
	// reorganisation takes back. No other commit is made while it runs, so it must be quick and must not call Cancel.
	OnFinished func([]journal.Entry)
	// OnViolation is for tests. If it is set, the engine checks its invariants after every update,
	// which takes time in proportion to its calls, and reports those that are broken.
	OnViolation func(error)
	// Entropy is for tests, which need the salts of claims to repeat. Nil is crypto/rand.
	Entropy io.Reader
	Logger  *slog.Logger
}

// Tuning overrides what the engine would choose. A zero field leaves the choice to it.
type Tuning struct {
	CallsPerOp         int
	OpsPerBundle       int
	Lanes              int
	VerificationGas    uint64
	PreVerificationGas uint64
	MinCallGas         uint64
	Confirmations      uint64
	// ReceiptTimeout is how long a node may hold a bundle unmined before it counts as underpriced.
	ReceiptTimeout time.Duration
	PollInterval   time.Duration
	// Timeout is how long Wait goes on without progress, and how long the logs of a used slot are searched for.
	Timeout     time.Duration
	MaxAttempts int // how many prices to try for one nonce
	BumpPercent int
	Pace        fees.Pace
}

// Packing is the part of the tuning that shapes operations and bundles.
func (t Tuning) Packing() packing.Options {
	return packing.Options{
		CallsPerOp: t.CallsPerOp, OpsPerBundle: t.OpsPerBundle, Lanes: t.Lanes,
		VerificationGas: t.VerificationGas, PreVerificationGas: t.PreVerificationGas, MinCallGas: t.MinCallGas,
	}
}

// withDefaults fills the fields whose default does not depend on the chain.
func (t Tuning) withDefaults() Tuning {
	t.Lanes = cmp.Or(t.Lanes, lane.Max)
	t.Timeout = cmp.Or(t.Timeout, 2*time.Minute)
	t.MaxAttempts = cmp.Or(t.MaxAttempts, 3)
	t.BumpPercent = cmp.Or(t.BumpPercent, fees.DefaultBumpPercent)
	return t
}

// Item is a call to send. The caller has made sure that its key is not in flight or done.
type Item struct {
	journal.Ref
	Call *call.Call
	// SendReverting sends the call even if it fails in simulation.
	SendReverting bool
	// After is the block in which an earlier try of the call had no effect. On a chain that can
	// reorganise, the call waits until that block is safe.
	After uint64
}

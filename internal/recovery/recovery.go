// Package recovery brings a journal into line with the chain, which outranks it. It signs nothing.
//
//   - reconcile.go compares the two, before an engine starts and whenever it is surprised.
//   - reorganisation.go takes back the outcomes whose blocks are gone.
//   - unknown.go looks again for the proof of unknown calls.
//   - recover.go enters the calls that other journals sent, once their writers are shut out.
package recovery

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/scan"
	"github.com/sei-lanes/lanes/internal/userop"
)

// Node is what recovery needs of a chain.Client.
type Node interface {
	scan.Node
	userop.Caller
	userop.StorageReader
	Info() chain.Info
	Header(ctx context.Context, at chain.At) (chain.Header, error)
}

// Journal is what recovery needs of a journal.Journal.
type Journal interface {
	Waiting(ctx context.Context) iter.Seq2[[]journal.Entry, error]
	OnChain() journal.OnChain
	Commit(ctx context.Context, records ...journal.Record) ([]journal.Entry, error)
	Reopen(ctx context.Context, kept journal.UnsafeOperation) (journal.Operation, error)
	Lookup(ctx context.Context, ids []string) ([][]journal.Entry, error)
	Outcomes(ctx context.Context, afterSerial uint64, limit int) ([]journal.Entry, error)
	Find(ctx context.Context, filter journal.Filter) iter.Seq2[journal.Entry, error]
	UnknownCalls(ctx context.Context) ([]journal.Entry, error)
}

// Reconciler mends one account's journal. Nothing else may journal operations or their outcomes while it works.
type Reconciler struct {
	Node    Node
	Journal Journal
	Account common.Address
	// Delegate is where LaneAccount is deployed.
	Delegate      common.Address
	Confirmations uint64
	// OnFinished, if set, is given outcomes once they are durable.
	OnFinished func([]journal.Entry)
}

// Scanner reads the account's operations from the chain.
func (r Reconciler) Scanner() scan.Reader {
	return scan.Reader{Node: r.Node, Account: r.Account, Delegates: []common.Address{r.Delegate}}
}

func (r Reconciler) commit(ctx context.Context, records ...journal.Record) error {
	finished, err := r.Journal.Commit(ctx, records...)
	if len(finished) > 0 && r.OnFinished != nil {
		r.OnFinished(finished)
	}
	return err
}

// ForeignError means that the account has run calls which this journal does not know.
type ForeignError struct{ Evidence string }

func (e *ForeignError) Error() string {
	return "the account has been used without this journal, so a call could be sent twice: " + e.Evidence
}

// RewindError means that the chain has lost blocks which the journal took to be safe.
type RewindError struct {
	How   string
	Calls int // whose outcomes came from those blocks
	// Forgotten is set on a development node. On a real chain, those calls are now unknown.
	Forgotten bool
}

func (e *RewindError) Error() string {
	if e.Forgotten {
		return fmt.Sprintf("the development node was rewound, so %d calls are forgotten: %s", e.Calls, e.How)
	}
	return fmt.Sprintf("the chain was reorganised below its safe block, so %d calls are now unknown: %s", e.Calls, e.How)
}

// BehindError means that the endpoint's chain is shorter than the one that the journal has followed.
type BehindError struct{ Head, Tip uint64 }

func (e *BehindError) Error() string {
	return fmt.Sprintf("an outcome was read from block %d, and the endpoint's chain ends at block %d", e.Tip, e.Head)
}

// AdoptsItself reports whether an error is one that a development node mends by adopting, unasked.
func AdoptsItself(info chain.Info, err error) bool {
	return info.Development() && (errors.As(err, new(*ForeignError)) || errors.As(err, new(*RewindError)))
}

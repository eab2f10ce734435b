// Package scan reads an account's operations back from the chain, from whatever an endpoint will serve:
// logs by range, receipts, and the lanes' sequences at old blocks. It knows from the sequences how many
// operations there are, so it never takes part of a history for all of it.
package scan

import (
	"context"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/userop"
)

// Node is the part of chain.Client that a Reader uses.
type Node interface {
	Info() chain.Info
	Header(ctx context.Context, at chain.At) (chain.Header, error)
	LogsIn(ctx context.Context, block chain.Header, filter chain.Filter) ([]chain.Log, error)
	Logs(ctx context.Context, from, to uint64, filter chain.Filter) ([]chain.Log, error)
	Receipt(ctx context.Context, tx common.Hash) (chain.Receipt, error)
	BlockLogs(ctx context.Context, block chain.Header) ([]chain.Log, error)
	Transaction(ctx context.Context, tx, block common.Hash) (chain.Transaction, error)
	userop.Caller
	userop.StorageReader
}

// Reader reads the operations of one account. It keeps nothing between calls.
type Reader struct {
	Node    Node
	Account common.Address
	// Delegates are the addresses of LaneAccounts that the account may have used. They are needed to check an
	// operation that a contract carried, and they make many lanes' sequences quick to read.
	Delegates []common.Address
}

// Operation is one that has landed. Its logs are Whole unless the endpoint has no receipt for it.
type Operation struct {
	userop.Landing
	Slot     lane.Slot
	Block    chain.Header
	CallData []byte
}

// Span is the sequences From to To-1 of a lane.
type Span struct{ Lane, From, To uint64 }

// SpanOf is the span of one slot.
func SpanOf(slot lane.Slot) Span { return Span{slot.Lane, slot.Sequence, slot.Sequence + 1} }

// Search says which operations to find.
type Search struct {
	Spans []Span
	// Every slot of Spans is used at block Last. None is looked for before block First.
	First, Last uint64
	// Near, unless it is zero, is a block soon after which they probably landed.
	Near         uint64
	SkipCallData bool
	// OlderAllowed says that a slot which was used before block First is not missing.
	OlderAllowed bool
}

// MissingError means that the endpoint cannot supply some of the operations.
type MissingError struct {
	Missing, Of int
	// Oldest is the oldest block that the endpoint served, if it has pruned some that were wanted.
	Oldest uint64
}

func (e *MissingError) Error() string {
	text := fmt.Sprintf("the endpoint cannot supply %d of the account's %d operations", e.Missing, e.Of)
	if e.Oldest > 0 {
		text += fmt.Sprintf(": its history starts at block %d", e.Oldest)
	}
	return text
}

// Find visits the operation of each wanted slot once, in any order, on the caller's goroutine. It stops
// when it has found them all, or when visit fails. If the endpoint lacks some, it visits the others
// and returns a *MissingError. Any other error may pass.
func (r Reader) Find(ctx context.Context, search Search, visit func(Operation) error) error {
	return newFinder(r, search, search.Last, visit).run(ctx)
}

// Between is Find for every operation in the blocks from first to last, on the lanes up to lane.Max.
func (r Reader) Between(ctx context.Context, first, last uint64, visit func(Operation) error) error {
	head, err := r.Node.Header(ctx, chain.Latest)
	if err != nil {
		return err
	}
	search := Search{First: first, Last: max(head.Number, last), OlderAllowed: true}
	for l := range uint64(lane.Max) {
		search.Spans = append(search.Spans, Span{Lane: l + 1, To: lastSequence})
	}
	if search.Spans, _, err = r.splitAt(ctx, search.Spans, search.Last); err != nil {
		return err
	}
	// Without the state at the last block, the later operations have to be counted as well.
	if last < search.Last {
		if used, _, err := r.splitAt(ctx, search.Spans, last); err == nil {
			search.Spans, search.Last = used, last
		} else if !isLacking(err) {
			return err
		}
	}
	return newFinder(r, search, last, visit).run(ctx)
}

// isLacking reports whether an error says that the endpoint does not have something, or will not give it.
// Asking again would not help.
func isLacking(err error) bool {
	if errors.As(err, new(*chain.UnreachableError)) {
		return false
	}
	return errors.Is(err, chain.ErrPruned) || errors.As(err, new(*chain.NodeError)) && !errors.Is(err, chain.ErrNotFound)
}

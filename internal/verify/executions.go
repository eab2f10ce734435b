package verify

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"sort"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/scan"
	"github.com/sei-lanes/lanes/internal/userop"
)

// A finding lists no more transactions than this. Thousands of equal rows would each list them all.
const mostTxsListed = 20

// place is where an operation landed. Its calls share one.
type place struct {
	slot  lane.Slot
	tx    common.Hash
	block uint64
}

// execution is one time that the chain ran a call. There may be millions, so it is small.
type execution struct {
	content call.Digest
	*place
	flaw *flaw // nil if it did all that was asked
}

type flaw struct {
	verdict  Verdict
	reason   string
	received *big.Int
}

func (e execution) failed() bool { return e.flaw != nil && e.flaw.verdict == Missing }

// finding is the verdict on a call that ran only this once.
func (e execution) finding() Finding {
	if e.flaw == nil {
		return Finding{}
	}
	return Finding{Verdict: e.flaw.verdict, Reason: e.flaw.reason, Received: e.flaw.received, Txs: []common.Hash{e.tx}}
}

func txsOf(lists ...[]execution) (txs []common.Hash) {
	for _, list := range lists {
		for _, e := range list {
			if txs = append(txs, e.tx); len(txs) == mostTxsListed {
				return slices.Compact(txs)
			}
		}
	}
	return slices.Compact(txs)
}

// executions is the calls of interest that ran in some blocks.
type executions struct {
	// Both are in order of content, and then of block. An effective call had an effect, or may have had.
	effective, failed []execution
	operations        int
}

func (e *executions) of(content call.Digest) (effective, failed []execution) {
	return withContent(e.effective, content), withContent(e.failed, content)
}

func withContent(sorted []execution, content call.Digest) []execution {
	start := sort.Search(len(sorted), func(i int) bool { return bytes.Compare(sorted[i].content[:], content[:]) >= 0 })
	rest := sorted[start:]
	return rest[:sort.Search(len(rest), func(i int) bool { return rest[i].content != content })]
}

// read lists the wanted calls that ran in the blocks from first to last. Describe gives each its content and its flaw.
func (c *Checker) read(ctx context.Context, first, last uint64, describe func(*call.Call, call.Result) (call.Digest, *flaw), wanted func(call.Digest) bool) (*executions, error) {
	var (
		ran        executions
		tokens     userop.LoggingTokens
		unreadable int
	)
	if first > last {
		return &ran, nil
	}
	err := c.reader.Between(ctx, first, last, func(op scan.Operation) error {
		ran.operations++
		// Any other error is for another tool's operation, of a kind that lanes never sends.
		calls, results, err := op.ReadCallData(c.reader.Account, op.CallData, &tokens)
		if errors.Is(err, userop.ErrIncompleteLogs) {
			unreadable++
		}
		at := &place{op.Slot, op.Tx, op.Block.Number}
		for i, result := range results {
			content, flaw := describe(calls[i], result)
			switch e := (execution{content, at, flaw}); {
			case result.Status == call.Pending || !wanted(e.content):
			case e.failed():
				ran.failed = append(ran.failed, e)
			default:
				ran.effective = append(ran.effective, e)
			}
		}
		return nil
	})
	if lacking, ok := errors.AsType[*scan.MissingError](err); ok {
		lacking.Missing += unreadable
	} else if err == nil && unreadable > 0 {
		err = &scan.MissingError{Missing: unreadable, Of: ran.operations}
	}
	if err != nil {
		return nil, err
	}
	for _, list := range [][]execution{ran.effective, ran.failed} {
		slices.SortFunc(list, func(a, b execution) int {
			if a.content != b.content {
				return bytes.Compare(a.content[:], b.content[:])
			}
			return cmp.Or(cmp.Compare(a.block, b.block), a.tx.Cmp(b.tx), cmp.Compare(a.slot.Lane, b.slot.Lane))
		})
	}
	return &ran, nil
}

// exactly describes a call as it ran.
func exactly(c *call.Call, result call.Result) (call.Digest, *flaw) {
	return c.Content(), flawOf(c, result)
}

func flawOf(c *call.Call, result call.Result) *flaw {
	if effects := result.Effects; effects != nil && effects.Received != nil {
		if transfer, ok := c.Steps[0].Transfer(); ok && transfer.IsShort(effects.Received) {
			return &flaw{Short, fmt.Sprintf("the recipient got %s of %s base units", effects.Received, transfer.Amount), effects.Received}
		}
	}
	switch {
	case result.Status == call.Unknown:
		return &flaw{verdict: Unknown, reason: result.Reason}
	case result.Status.NoEffect():
		return &flaw{verdict: Missing, reason: result.Reason}
	}
	return nil
}

package recovery

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"sort"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/clock"
	"github.com/sei-lanes/lanes/internal/journal"
)

// A node that lacks a block this far below its head has pruned it, and is not merely lagging.
const surelyPruned = 256

// AnchorAt names a block for the journal.
func AnchorAt(header chain.Header) journal.Anchor {
	return journal.Anchor{Number: header.Number, Hash: header.Hash}
}

// KnownHeader reads a block that is known to exist. A node behind a load balancer may not have it yet.
func KnownHeader(ctx context.Context, node Node, number uint64) (chain.Header, error) {
	for try := 1; ; try++ {
		header, err := node.Header(ctx, chain.At(number))
		if try == lagTries || !errors.Is(err, chain.ErrNotFound) || clock.Sleep(ctx, lagPause) != nil {
			return header, err
		}
	}
}

// Stands reports whether a block is in the chain that ends at a head. The zero anchor always is.
func Stands(ctx context.Context, node Node, block journal.Anchor, head uint64) (bool, error) {
	if block == (journal.Anchor{}) {
		return true, nil
	}
	return blockIs(ctx, node, block.Number, head, func(header chain.Header) bool { return header.Hash == block.Hash })
}

func blockIs(ctx context.Context, node Node, number, head uint64, expected func(chain.Header) bool) (bool, error) {
	if number > head {
		return false, nil
	}
	header, err := KnownHeader(ctx, node, number)
	if errors.Is(err, chain.ErrPruned) || errors.Is(err, chain.ErrNotFound) && head-number > surelyPruned {
		return true, nil // a block that is too old for the node to keep is far too old to be reorganised
	}
	return err == nil && expected(header), err
}

// firstGone finds the first of some rising blocks that is gone, or their count. Every later one is gone too.
func firstGone(count int, stands func(int) (bool, error)) (first int, failure error) {
	first = sort.Search(count, func(i int) bool {
		found, err := stands(i)
		failure = cmp.Or(failure, err)
		return !found
	})
	return first, failure
}

// followReorganisation is for when the journal's latest block is gone. It reopens the operations of the
// blocks that are gone, and then fails with errMoved, so that the rest is compared again.
func (r Reconciler) followReorganisation(ctx context.Context, known journal.OnChain, head chain.Header) error {
	blocks := []journal.Anchor{known.Anchor}
	for _, kept := range known.Unsafe {
		blocks = append(blocks, kept.Anchor)
	}
	blocks = slices.Compact(blocks)
	gone, err := firstGone(len(blocks), func(i int) (bool, error) { return Stands(ctx, r.Node, blocks[i], head.Number) })
	switch {
	case err != nil:
		return err
	case gone == len(blocks):
		return errMoved
	case blocks[gone].Number > head.Number && !r.Node.Info().Development():
		return &BehindError{Head: head.Number, Tip: known.Tip().Number}
	}
	how := fmt.Sprintf("block %d with hash %s is no longer in the chain", blocks[gone].Number, blocks[gone].Hash)
	if gone == 0 {
		return r.rewind(ctx, head, how)
	}

	var records []journal.Record
	for _, kept := range known.Unsafe {
		if kept.Anchor.Number < blocks[gone].Number {
			continue
		}
		operation, err := r.Journal.Reopen(ctx, kept)
		if errors.Is(err, journal.ErrCannotReopen) {
			return r.rewind(ctx, head, how+", and "+err.Error())
		} else if err != nil {
			return err
		}
		// It may land again anywhere after the last block that stands.
		operation.After = min(operation.After, cmp.Or(blocks[gone-1].Number, operation.After))
		records = append(records, journal.Record{Undone: &operation})
	}
	if err := r.checkUnmoved(ctx, head); err != nil {
		return err
	}
	return cmp.Or(r.commit(ctx, records...), errMoved)
}

// rewind is for when blocks are gone whose operations the journal no longer has. It takes back the outcomes
// that came from them, and returns a *RewindError. The account must then be adopted.
func (r Reconciler) rewind(ctx context.Context, head chain.Header, how string) error {
	firstLost, err := r.firstLostBlock(ctx, head)
	if err != nil {
		return err
	}
	finding := &RewindError{How: how, Forgotten: r.Node.Info().Development()}
	outcome := call.Result{Status: call.Unknown, Reason: "a reorganisation below the safe block undid its operation"}
	if finding.Forgotten {
		outcome = call.Result{Status: call.Rejected, Reason: "the development node was rewound"}
	}
	var records []journal.Record
	revised := map[call.Placement]*journal.Revised{}
	for entry, err := range r.Journal.Find(ctx, journal.Filter{Overhead: true}) {
		if err != nil {
			return err
		}
		at := entry.Placement
		if !at.Landed() || at.Block < firstLost {
			continue
		}
		if revised[*at] == nil {
			revised[*at] = &journal.Revised{Placement: call.Placement{Lane: at.Lane, Sequence: at.Sequence, OpHash: at.OpHash}}
			records = append(records, journal.Record{Revised: revised[*at]})
		}
		taken := journal.Entry{Ref: entry.Ref, Result: outcome, Payment: entry.Payment, Recovered: entry.Recovered, Forgotten: finding.Forgotten}
		if taken.Overhead = entry.Overhead; !taken.Overhead {
			finding.Calls++
		}
		revised[*at].Entries = append(revised[*at].Entries, taken)
	}
	if err := r.checkUnmoved(ctx, head); err != nil {
		return err
	}
	if err := r.commit(ctx, append(records, journal.Record{Rewound: "its chain was rewound: " + how})...); err != nil {
		return err
	}
	return finding
}

// firstLostBlock is the lowest block that gave an outcome and is gone, or else one above them all.
func (r Reconciler) firstLostBlock(ctx context.Context, head chain.Header) (uint64, error) {
	placements := map[uint64]*call.Placement{}
	for entry, err := range r.Journal.Find(ctx, journal.Filter{Overhead: true}) {
		if err != nil {
			return 0, err
		}
		if entry.Placement.Landed() {
			placements[entry.Placement.Block] = entry.Placement
		}
	}
	blocks := slices.Sorted(maps.Keys(placements))
	gone, err := firstGone(len(blocks), func(i int) (bool, error) {
		at := placements[blocks[i]]
		return blockIs(ctx, r.Node, at.Block, head.Number, func(header chain.Header) bool { return cameFrom(at, header) })
	})
	if gone == len(blocks) {
		return math.MaxUint64, err
	}
	return blocks[gone], err
}

// cameFrom reports whether an outcome was read from a block. Format 1 of the journal did not keep the block's hash.
func cameFrom(at *call.Placement, block chain.Header) bool {
	return block.Hash == at.BlockHash || at.BlockHash == common.Hash{} && slices.Contains(block.Transactions, at.Tx)
}

package scan

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/clock"
	"github.com/sei-lanes/lanes/internal/userop"
)

const (
	// A node behind a load balancer may be this many blocks behind the others.
	mostLag  = 32
	lagTries = 4
	lagPause = 50 * time.Millisecond
	// This many empty blocks in a row are taken to be served, though they have no receipt to show it.
	mostEmptyBlocks = 64
)

// header reads a block that is known to exist. A node gives the same answer for a block that it has yet to
// see and for one that it has dropped, so the block's age tells which: an old one is chain.ErrPruned.
func (r Reader) header(ctx context.Context, number uint64) (chain.Header, error) {
	for try := 1; ; try++ {
		header, err := r.Node.Header(ctx, chain.At(number))
		if !errors.Is(err, chain.ErrNotFound) {
			return header, err
		}
		head, err := r.Node.Header(ctx, chain.Latest)
		switch {
		case err != nil:
			return chain.Header{}, err
		case head.Number > number+mostLag:
			return chain.Header{}, fmt.Errorf("block %d: %w", number, chain.ErrPruned)
		case try == lagTries:
			return chain.Header{}, fmt.Errorf("block %d: %w", number, chain.ErrNotFound)
		}
		if err := clock.Sleep(ctx, lagPause); err != nil {
			return chain.Header{}, err
		}
	}
}

// BlockAt returns the first block up to last that is no older than a time, or else last+1. It is a
// *PrunedError if the endpoint's history starts too late to tell.
func (r Reader) BlockAt(ctx context.Context, at time.Time, last uint64) (uint64, error) {
	var servedFrom uint64
	block, err := firstWhere(1, last, func(number uint64) (bool, error) {
		header, err := r.header(ctx, number)
		if isLacking(err) {
			servedFrom = number + 1
			return false, nil
		}
		return int64(header.Time) >= at.Unix(), err
	})
	if err == nil && block == servedFrom {
		return 0, &PrunedError{Oldest: block}
	}
	return block, err
}

// PrunedError means that a time is before the endpoint's history starts.
type PrunedError struct{ Oldest uint64 }

func (e *PrunedError) Error() string {
	return fmt.Sprintf("the endpoint's history starts later, at block %d", e.Oldest)
}

// oldestServed returns the first block from first to last whose history the endpoint has, or last+1.
func (r Reader) oldestServed(ctx context.Context, first, last uint64) (uint64, error) {
	return firstWhere(first, last, func(number uint64) (bool, error) { return r.serves(ctx, number, last) })
}

// firstWhere returns the first block from first to last of which something holds, or last+1. It must hold
// of every later block too. The first block is tried first, since it is often the answer.
func firstWhere(first, last uint64, holds func(block uint64) (bool, error)) (uint64, error) {
	low, high := first, last+1
	for probe := first; low < high; probe = low + (high-low)/2 {
		switch yes, err := holds(probe); {
		case err != nil:
			return 0, err
		case yes:
			high = probe
		default:
			low = probe + 1
		}
	}
	return low, nil
}

// serves reports whether the endpoint has a block's history. Some answer for a pruned block with no logs
// and no error. So the proof is the receipts, of this block or else of the next that has a transaction.
func (r Reader) serves(ctx context.Context, number, last uint64) (bool, error) {
	_, err := r.Node.Logs(ctx, number, number, userop.EventFilter(r.Account))
	if errors.Is(err, chain.ErrPruned) {
		return false, nil
	} else if err != nil && !isLacking(err) {
		return false, err
	}
	block, err := r.nextWithTransactions(ctx, number, min(last, number+mostEmptyBlocks-1))
	if isLacking(err) {
		return false, nil
	} else if err != nil || len(block.Transactions) == 0 {
		return err == nil, err
	}
	logs, err := r.Node.BlockLogs(ctx, block)
	if err != nil || len(logs) == 0 {
		return err == nil, unlessAbsent(err)
	}
	// A node may keep receipts for longer than its index of logs.
	indexed, err := r.Node.Logs(ctx, block.Number, block.Number, chain.Filter{Addresses: []common.Address{logs[0].Address}})
	return len(indexed) > 0, unlessAbsent(err)
}

// nextWithTransactions returns the first block from first to last that has any, or else the last.
func (r Reader) nextWithTransactions(ctx context.Context, first, last uint64) (found chain.Header, err error) {
	for count := uint64(1); first <= last && err == nil && len(found.Transactions) == 0; count = sideBySide {
		var numbers []uint64
		for ; first <= last && uint64(len(numbers)) < count; first++ {
			numbers = append(numbers, first)
		}
		err = readEach(ctx, numbers, r.header, func(_ uint64, header chain.Header) error {
			if len(found.Transactions) == 0 {
				found = header
			}
			return nil
		})
	}
	return found, err
}

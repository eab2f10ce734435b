package chain

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"
)

const (
	// usualLogRange is Sei's cap, and within that of most providers.
	usualLogRange = 2000
	// Until a node refuses a range, each may be this many times wider than the widest that it has served.
	logRangeGrowth = 8
	// A range wider than the usual one is an experiment, which is not worth a longer wait.
	wideRangeTimeout = 5 * time.Second
	// Some public nodes take no more than ten calls in a batch.
	rangesPerBatch = 8
)

// logPiece is the answer for one range of blocks.
type logPiece struct {
	from, to uint64
	logs     []Log
	err      error
}

// Logs reads the matching logs of a range of blocks, both ends included, in pieces that the node
// accepts. A lagging node may leave some logs out, so a missing log proves nothing.
func (c *Client) Logs(ctx context.Context, from, to uint64, filter Filter) ([]Log, error) {
	var all []Log
	for widest := to - from + 1; from <= to; {
		candidates, err := c.candidates()
		if err != nil {
			return nil, err
		}
		e := candidates[0]
		width, count := e.nextLogRanges(widest)
		for _, piece := range c.readLogPieces(ctx, from, min(to, from+width*count-1), width, filter) {
			asked := piece.to - piece.from + 1
			if piece.err == nil {
				e.logRangeServed(asked)
				all, from = append(all, piece.logs...), piece.to+1
				continue
			}
			if ctx.Err() != nil || !mayBeTooWide(piece.err, asked) {
				return nil, fmt.Errorf("logs of blocks %d to %d: %w", piece.from, piece.to, piece.err)
			}
			widest = e.narrowLogRange(piece.err, asked)
			break
		}
	}
	return all, nil
}

// nextLogRanges says how many ranges to ask for at once, and how wide. A width that the node has yet to
// serve is tried alone.
func (e *endpoint) nextLogRanges(widest uint64) (width, count uint64) {
	limit := e.limits.logRange.at(time.Now())
	e.mu.Lock()
	defer e.mu.Unlock()
	if !limit.inForce && widest > e.widestLogs {
		return min(widest, e.widestLogs*logRangeGrowth), 1
	}
	return limit.bound(widest), rangesPerBatch * parallelBatches
}

func (e *endpoint) logRangeServed(width uint64) {
	e.limits.logRange.passed(width)
	e.mu.Lock()
	defer e.mu.Unlock()
	e.widestLogs = max(e.widestLogs, width)
}

func (c *Client) readLogPieces(ctx context.Context, from, to, width uint64, filter Filter) []logPiece {
	// Under a rate limit, the wait for a turn would be taken for the node's slowness.
	if width > usualLogRange && c.Rate() == 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, wideRangeTimeout)
		defer cancel()
	}
	var pieces []logPiece
	for ; from <= to; from += width {
		pieces = append(pieces, logPiece{from: from, to: min(from+width-1, to)})
	}
	var group sync.WaitGroup
	for batch := range slices.Chunk(pieces, rangesPerBatch) {
		group.Go(func() {
			reqs := make([]request, len(batch))
			for i, piece := range batch {
				reqs[i] = filter.between(piece.from, piece.to)
				reqs[i].expects = func(refusal *NodeError) bool { return mayBeTooWide(refusal, width) }
			}
			replies, err := c.read(ctx, reqs...)
			for i := range batch {
				if batch[i].err = err; err == nil {
					batch[i].logs, batch[i].err = readLogs(replies[i])
				}
			}
		})
	}
	group.Wait()
	return pieces
}

// mayBeTooWide reports whether a narrower range may succeed. Nodes turn away a very wide one in many ways,
// silence among them.
func mayBeTooWide(err error, width uint64) bool {
	if width > usualLogRange {
		return !errors.Is(err, ErrPruned) && !errors.Is(err, ErrChainChanged)
	}
	f := faultOf(err)
	return width > 1 && (f == logCap || f == batchCap || f == bodyCap)
}

// narrowLogRange returns a shorter range to try. It remembers one below the usual range only if the node
// named it as a cap, because a range that merely held too many logs says nothing about the next.
func (e *endpoint) narrowLogRange(refusal error, refused uint64) uint64 {
	width := capBelow(refusal.Error(), refused)
	named := faultOf(refusal) != unrecognised && slices.Contains(numbersIn(refusal.Error()), width)
	if !named && refused <= usualLogRange {
		return width
	}
	if !named {
		width = max(refused/logRangeGrowth, usualLogRange)
	}
	e.limits.logRange.refused(refused, width, time.Now())
	e.mu.Lock()
	defer e.mu.Unlock()
	e.widestLogs = min(e.widestLogs, width)
	return e.limits.logRange.at(time.Now()).bound(width)
}

package scan

import (
	"context"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/userop"
)

var (
	laneAccount        = contracts.NewLaneAccount()
	writerChangedTopic = laneAccount.GetABI().Events[contracts.LaneAccountWriterChangedEventName].ID
)

// searchAfterWriters reads on from each block in which a writer took the lock, the latest first. That
// crosses the long gaps between runs in one step each. The blocks are only hints: on Arbitrum they are the
// parent chain's, and the first LaneAccount has no lock.
func (f *finder) searchAfterWriters(ctx context.Context) error {
	if f.Last < f.First+usualWidth {
		return nil // one range covers it all
	}
	latest, err := f.latestSince(ctx)
	if err != nil {
		return err
	}
	// The latest writer is often the only one wanted, so they are taken one at first, and then more at a time.
	for since, count := latest, 1; since > 0 && !f.done(); count = min(2*count, sideBySide) {
		var starts []uint64
		for since > 0 && len(starts) < count {
			starts = append(starts, max(since, f.First))
			if since <= f.First {
				since = 0
			} else if since, err = f.formerSince(ctx, since); err != nil {
				return err
			}
		}
		if err := f.searchOnFrom(ctx, starts...); err != nil {
			return err
		}
	}
	return nil
}

// spotCheckLogs reads the receipts of the latest writer's first block, where the logs alone would have to show
// that the missing slots are older than the search. That exposes an endpoint which answers with no logs at all.
func (f *finder) spotCheckLogs(ctx context.Context) error {
	if f.recentFrom == nil {
		return nil
	}
	since, err := f.latestSince(ctx)
	if err != nil || since < f.First || since > f.Last {
		return err
	}
	return f.rereadBlocks(ctx, []uint64{since})
}

// latestSince returns the block in which the lock last changed hands, or zero.
func (r Reader) latestSince(ctx context.Context) (uint64, error) {
	lock, err := userop.ReadLock(ctx, r.Node, r.Account, chain.Latest)
	if isLacking(err) {
		return 0, nil
	}
	return lock.Since, err
}

// formerSince returns the last block before this one in which the lock changed hands, or zero if this
// block does not say.
func (r Reader) formerSince(ctx context.Context, block uint64) (uint64, error) {
	if block > r.Node.Info().Head.Number {
		// A node would be asked again and again for a block of the parent chain that is beyond its own head.
		if head, err := r.Node.Header(ctx, chain.Latest); err != nil || block > head.Number {
			return 0, err
		}
	}
	logs, err := r.Node.Logs(ctx, block, block, chain.Filter{Addresses: []common.Address{r.Account}, Topics: [][]common.Hash{{writerChangedTopic}}})
	if err != nil && !isLacking(err) {
		return 0, err
	}
	for _, log := range logs {
		changed, err := laneAccount.UnpackWriterChangedEvent(&types.Log{Topics: log.Topics, Data: log.Data})
		if err == nil && changed.FormerSince < block {
			return changed.FormerSince, nil
		}
	}
	return 0, nil
}

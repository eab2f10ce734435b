package doctor

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain"
)

var nobodysLogs = chain.Filter{Addresses: []common.Address{nobody}}

// logs reads a recent block both ways that the engine does: by eth_getLogs and from its receipts.
func (x *examination) logs(ctx context.Context) (string, error) {
	const blocksSearched = 8
	if err := x.Chain.CheckLogs(ctx); err != nil {
		return "", err
	}
	head := x.Chain.Info().Head.Number
	for back := range min(head, blocksSearched) {
		header, err := x.Chain.Header(ctx, chain.At(head-back))
		if err != nil {
			return "", fmt.Errorf("block %d: %w", head-back, err)
		}
		inReceipts, err := x.Chain.BlockLogs(ctx, header)
		if err != nil {
			return "", err
		}
		if len(inReceipts) == 0 {
			continue
		}
		sample := inReceipts[0]
		served, err := x.Chain.Logs(ctx, header.Number, header.Number, chain.Filter{Addresses: []common.Address{sample.Address}})
		if err != nil {
			return "", err
		}
		if !slices.ContainsFunc(served, func(l chain.Log) bool { return l.Tx == sample.Tx }) {
			return "", fmt.Errorf("eth_getLogs leaves out a log that a receipt of block %d holds", header.Number)
		}
		return fmt.Sprintf("eth_getLogs agrees with the receipts of block %s", number(header.Number)), nil
	}
	return "eth_getLogs answers; no recent block has logs to compare with its receipts", nil
}

// history looks further back each time, until the node lacks a block. A short history is no fault, since only
// adopting an account and verifying an old run need more.
func (x *examination) history(ctx context.Context) (string, error) {
	const firstDepth, depthGrowth = 64, 8
	head, reached := x.Chain.Info().Head.Number, uint64(0)
	if head == 0 {
		return "the chain has no blocks yet", nil
	}
	for depth := uint64(firstDepth); ; depth *= depthGrowth {
		block := head - min(depth, head-1)
		_, err := x.Chain.Header(ctx, chain.At(block))
		if err == nil {
			_, err = x.Chain.Logs(ctx, block, block, nobodysLogs)
		}
		switch pruned := errors.Is(err, chain.ErrPruned) || errors.Is(err, chain.ErrNotFound); {
		case err == nil && block == 1:
			return "served back to block 1", nil
		case err == nil:
			reached = depth
		case reached == 0 && !pruned:
			return "", err
		default:
			return fmt.Sprintf("served %s blocks back, but not %s; an older run can be adopted or verified only at an archive endpoint",
				number(reached), number(head-block)), nil
		}
	}
}

package bench

import (
	"context"
	"time"

	"github.com/sei-lanes/lanes/internal/chain"
)

// Span is a run of consecutive blocks.
type Span struct {
	First  uint64 `json:"first_block"`
	Last   uint64 `json:"last_block"`
	Blocks int    `json:"blocks"`
	// Seconds includes the time that the first block took to make.
	Seconds float64 `json:"span_seconds"`
	// Fill is the share of the blocks' gas that was used, by anyone.
	Fill float64 `json:"block_fill"`
}

// ReadSpan measures the blocks from first to last.
func ReadSpan(ctx context.Context, node Reader, first, last uint64) (Span, error) {
	headers, err := readHeaders(ctx, node, first, last)
	if err != nil {
		return Span{}, err
	}
	return spanOf(headers, node.Info().BlockTime, node.Limits().BlockGas), nil
}

func readHeaders(ctx context.Context, node Reader, first, last uint64) ([]chain.Header, error) {
	var heights []chain.At
	for height := first; height <= last; height++ {
		heights = append(heights, chain.At(height))
	}
	return readAll(ctx, heights, node.Header)
}

// spanOf measures consecutive blocks. N blocks have only n - 1 intervals between them, so it adds a
// mean interval for the first. Timestamps are whole seconds, so it uses the chain's block time to
// refine the span by up to a second. No span is shorter than a second.
func spanOf(headers []chain.Header, blockTime time.Duration, blockGas uint64) Span {
	first, last := headers[0], headers[len(headers)-1]
	seconds := float64(len(headers)) * blockTime.Seconds()
	if count := len(headers); count > 1 {
		stamped, whole := float64(last.Time-first.Time), ratio(count, count-1)
		seconds = min(max(seconds, stamped*whole), (stamped+1)*whole)
	}
	var used, limit uint64
	for _, header := range headers {
		used, limit = used+header.GasUsed, limit+gasLimit(header, blockGas)
	}
	return Span{First: first.Number, Last: last.Number, Blocks: len(headers), Seconds: max(seconds, 1), Fill: ratio(used, limit)}
}

// gasLimit is the header's gas limit, unless that is far above the real limit, as it is on Nitro.
func gasLimit(header chain.Header, blockGas uint64) uint64 {
	if header.GasLimit/2 > blockGas {
		return blockGas
	}
	return header.GasLimit
}

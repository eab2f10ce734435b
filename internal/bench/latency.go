package bench

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/sei-lanes/lanes/internal/chain"
)

// Latency is the round trip of one method on one endpoint, in milliseconds.
type Latency struct {
	RPC    string  `json:"rpc"`
	Method string  `json:"method"`
	Median float64 `json:"median_ms"`
	P90    float64 `json:"p90_ms"`
	Min    float64 `json:"min_ms"`
}

// MeasureLatency times three reads, one at a time. Each method's first sample is dropped, since it
// may pay for a connection, so rounds must be at least two.
func MeasureLatency(ctx context.Context, node *chain.Client, rounds int) ([]Latency, error) {
	var found []Latency
	for _, read := range []struct {
		method string
		params []any
	}{{"eth_blockNumber", nil}, {"eth_gasPrice", nil}, {"eth_getBlockByNumber", []any{chain.Latest, false}}} {
		samples := make([]time.Duration, rounds)
		for i := range samples {
			start := time.Now()
			if err := node.Ping(ctx, read.method, read.params...); err != nil {
				return nil, fmt.Errorf("%s on %s: %w", read.method, node.Hosts(), err)
			}
			samples[i] = time.Since(start)
		}
		warm := slices.Sorted(slices.Values(samples[1:]))
		found = append(found, Latency{node.Hosts(), read.method, percentile(warm, 0.5), percentile(warm, 0.9), percentile(warm, 0)})
	}
	return found, nil
}

// percentile returns the nearest-rank percentile of sorted samples, in milliseconds.
func percentile(sorted []time.Duration, share float64) float64 {
	rank := int(math.Ceil(share * float64(len(sorted))))
	return float64(sorted[max(rank, 1)-1].Microseconds()) / 1000
}

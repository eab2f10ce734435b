package bench

import (
	"fmt"
	"testing"
	"time"
)

// BenchmarkLimits measures payouts where something other than a block's gas could set the pace.
func BenchmarkLimits(b *testing.B) {
	table := newTable(b, "Limited endpoints and capped transactions",
		"case", "calls", "seconds", "calls/s", "fill", "RPC calls", "refused", "by method", "target at full scale")
	for _, c := range []struct {
		name string
		work workload
		conditions
		target string
	}{
		{"none", payouts(16_384, false), conditions{}, "500 RPC calls"},
		{"10-calls-a-second", payouts(16_384, false), conditions{rateLimit: 10}, "400/s"},
		{"large-blocks", payouts(100_000, false), conditions{blockGas: 150_000_000, blockTime: 2 * time.Second, capsGas: true}, "85% full"},
	} {
		if r, ok := median(b, c.name, withFixture(c.conditions, c.work)); ok {
			table.Row(c.name, r.calls, fmt.Sprintf("%.2f", r.seconds), whole(r.rate()), percent(r.fill), r.rpc, r.requests.Limited, r.requests.ByMethod, c.target)
		}
	}
}

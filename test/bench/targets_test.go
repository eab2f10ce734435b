package bench

import (
	"fmt"
	"testing"
)

// BenchmarkTargets measures the headline figures, over the whole process, with default settings and
// a new journal.
func BenchmarkTargets(b *testing.B) {
	table := newTable(b, "Targets on the standard rig", "case", "calls", "seconds", "calls/s", "gas/call", "fill", "RPC calls", "target at full scale")
	command := func(args ...string) workload { return func(s *fixture) result { return s.timed(args...) } }
	for _, c := range []struct {
		name     string
		work     workload
		settings []string
		target   string
	}{
		{"new-holders", payouts(16_384, false), nil, "850/s, 93% full, at most 500 RPC calls"},
		{"existing-holders", payouts(16_384, true), nil, "2,200/s"},
		{"short-payout", payouts(2_048, false), nil, "4.5 s, 26,400 gas"},
		{"short-payout-existing", payouts(2_048, true), nil, "9,100 gas"},
		{"postgres", onPostgres(payouts(16_384, false)), nil, "90% of new-holders"},
		{"one-order-key", fromFile(2_200, oneKeyAmongOthers), nil, "200 ordered calls within 10 s"},
		{"venue-file", fromFile(4_096, venueOrders), nil, "235/s"},
		{"unpacked-demo", demoOrders(2_048, "submit"), []string{"MAX_CALLS_PER_OP=1", "MAX_OPS_PER_BUNDLE=auto"}, "165/s"},
		{"swaps", packedSwaps(3_000), nil, "-"},
		{"tutorial", func(s *fixture) result { return s.send(24, "submit") }, nil, "2.5 s"},
		{"status", command("status"), nil, "0.6 s"},
		{"dev", command("submit", "--dev"), nil, "1.5 s"},
	} {
		if r, ok := median(b, c.name, withFixture(conditions{settings: c.settings}, c.work)); ok {
			table.Row(c.name, r.calls, fmt.Sprintf("%.2f", r.seconds), whole(r.rate()), whole(r.gas), percent(r.fill), r.rpc, c.target)
		}
	}
}

package bench

import (
	"fmt"
	"testing"
	"time"
)

// BenchmarkWide varies the work and the chain. A share is of the lesser of two limits: the gas in a
// block, and the bytes in one transaction from each relayer. Bytes can limit only very cheap calls, such
// as the ordered ones here.
func BenchmarkWide(b *testing.B) {
	table := newTable(b, "Other work and other chains",
		"case", "calls", "seconds", "calls/s", "gas/call", "gas allows/s", "bytes/call", "bytes allow/s", "share", "share while sending", "RPC calls")
	standard := payouts(16_384, false)
	for _, c := range []struct {
		name string
		work workload
		conditions
	}{
		{"mixed", fromFile(16_384, mixedCalls), conditions{}},
		{"10kb-calldata", fromFile(1_024, tenKilobytes), conditions{}},
		{"reverts", someRevert(16_384), conditions{}},
		{"many-order-keys", fromFile(32_768, inOrder(4_096)), conditions{}},
		{"few-order-keys", fromFile(32_768, inOrder(16)), conditions{}},
		{"few-order-keys-long", fromFile(196_608, inOrder(16)), conditions{}},
		{"1-relayer", standard, conditions{relayers: 1}},
		{"32-relayers", standard, conditions{relayers: 32}},
		{"400ms-round-trip", standard, conditions{roundTrip: 400 * time.Millisecond}},
		{"700ms-round-trip", standard, conditions{roundTrip: 700 * time.Millisecond}},
		{"websocket", standard, conditions{webSocket: true}},
		{"30m-gas-blocks", payouts(32_768, false), conditions{blockGas: 30_000_000}},
		{"2s-blocks", payouts(8_192, false), conditions{blockTime: 2 * time.Second}},
		{"half-full", payouts(8_192, false), conditions{crowded: true}},
	} {
		r, ok := median(b, c.name, withFixture(c.conditions, c.work))
		if !ok {
			continue
		}
		gasAllows, bytesAllow := c.gasPerSecond()/r.gas, c.bytesPerSecond(r.txBytes)/r.bytes
		allowed := min(gasAllows, bytesAllow)
		sending := float64(r.calls) / (float64(r.blocks) * c.withDefaults().blockTime.Seconds())
		table.Row(c.name, r.calls, fmt.Sprintf("%.2f", r.seconds), whole(r.rate()), whole(r.gas), whole(gasAllows),
			fmt.Sprintf("%.1f", r.bytes), whole(bytesAllow), percent(r.rate()/allowed), percent(sending/allowed), r.rpc)
	}
}

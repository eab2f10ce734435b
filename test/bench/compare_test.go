package bench

import (
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/sei-lanes/lanes/internal/bench"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/signer"
)

const fleetSize = 8

// referenceShape sends one call in each operation, with the best settings that the TypeScript
// implementation published.
var referenceShape = []string{"RELAYER_COUNT=16", "MAX_OPS_PER_BUNDLE=16", "MAX_CALLS_PER_OP=1"}

type contender struct {
	name, label string
	work        workload
	settings    []string
}

func contenders(sequential func(mode bench.Mode, txs int) workload, lanes func(calls int) workload, callsInTenSeconds int) []contender {
	return []contender{
		{"serial", "Serial", sequential(bench.Serial, 16), nil},
		{"pipelined", "Pipelined", sequential(bench.Pipelined, 80), nil},
		{"fleet", fmt.Sprintf("Fleet of %d wallets", fleetSize), sequential(bench.Fleet, 80), nil},
		{"batch", "One JSON-RPC batch", sequential(bench.Batch, callsInTenSeconds), nil},
		{"unpacked", "Lanes, unpacked", lanes(2 * callsInTenSeconds), referenceShape},
		{"packed", "Lanes, packed (default)", lanes(4 * callsInTenSeconds), nil},
	}
}

// BenchmarkCompare sends the same calls by each method. A sequential sender is timed from its first
// send, with everything already signed. lanes is timed over its whole process.
func BenchmarkCompare(b *testing.B) {
	table := newTable(b, "Comparison on the standard rig", "work", "sender", "calls", "calls/s", "gas/call", "fill", "packed is faster by")
	var groups []group
	complete := true
	for _, work := range []struct {
		name, title string
		contenders  []contender
	}{
		{"payouts", "ERC-20 transfers to new holders", contenders(directPayouts, func(calls int) workload { return payouts(calls, false) }, 4_096)},
		{"orders", "Venue orders, four new storage slots each", contenders(directOrders, func(calls int) workload { return demoOrders(calls, "bench", "lanes") }, 1_024)},
	} {
		measured := group{title: work.title}
		for _, c := range work.contenders {
			r, ok := median(b, work.name+"-"+c.name, withFixture(conditions{settings: c.settings}, c.work))
			if complete = complete && ok; ok {
				measured.bars = append(measured.bars, bar{c.label, r, c.name == "packed"})
			}
		}
		for _, bar := range measured.bars {
			lead := ""
			if last := measured.bars[len(measured.bars)-1]; last.ours && !bar.ours {
				lead = fmt.Sprintf("%.1fx", last.rate()/bar.rate())
			}
			table.Row(work.name, bar.label, bar.calls, fmt.Sprintf("%.1f", bar.rate()), whole(bar.gas), percent(bar.fill), lead)
		}
		groups = append(groups, measured)
	}
	if complete && *chartPath != "" {
		if err := os.WriteFile(*chartPath, drawChart(groups), 0o644); err != nil {
			b.Fatal(err)
		}
	}
}

func directOrders(mode bench.Mode, txs int) workload {
	return func(s *fixture) result {
		var output struct{ Records []bench.BaselineRecord }
		s.With("BENCH_MODE="+string(mode), fmt.Sprint("BENCH_TXS=", scaled(txs)), fmt.Sprint("BENCH_FLEET_SIZE=", fleetSize)).
			Run("bench", "baseline", "--json").Want(0).JSON(&output)
		return resultOf(output.Records[0])
	}
}

// directPayouts runs the code of `bench baseline` in this process, since that command only places orders.
func directPayouts(mode bench.Mode, txs int) workload {
	return func(s *fixture) result {
		token, wallets := s.token(), []signer.Signer{s.Account}
		for mode == bench.Fleet && len(wallets) < fleetSize {
			wallet := signer.GenerateKey()
			s.Node.RPC(s.b, nil, "anvil_setBalance", wallet.Address(), "0x"+rig.Coins(100).Text(16))
			s.Node.Mint(s.b, token, wallet.Address(), rig.Coins(1e6))
			wallets = append(wallets, wallet)
		}
		client, paid := s.dial(s.delayProxy.URL), 0
		defer client.Close()
		baseline := bench.Baseline{Chain: client, To: token, Txs: scaled(txs), Deadline: 2 * time.Minute, Data: func() []byte {
			paid++
			return contracts.NewTestToken().PackTransfer(holder(paid), rig.Coins(1))
		}}
		record := must(baseline.Run(s.b.Context(), mode, wallets))
		if err := record.Err(); err != nil {
			s.b.Fatal(err)
		}
		return resultOf(record)
	}
}

func resultOf(record bench.BaselineRecord) result {
	return result{calls: record.Landed, seconds: float64(record.LandingMs) / 1000, gas: float64(record.GasUsed) / float64(record.Landed), fill: record.Fill}
}

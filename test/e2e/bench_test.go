package e2e

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/ethereum/go-ethereum/core/types"

	"github.com/sei-lanes/lanes/internal/bench"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
)

func TestOneLostSendStrandsAQueueAndNoLane(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t, rig.StandardFlags...)
	u := rig.Ready(t, node)
	u.With("BENCH_MODE=pipelined-gap", "BENCH_TXS=100").Run("bench", "baseline").Want(0, "49 stranded")

	// The first bundle's relayer stays cut off until every other order has landed.
	var lost atomic.Pointer[string]
	var repaired atomic.Bool
	wire := node.Proxy(t, proxy.Options{Intercept: func(call proxy.Call) *proxy.Reply {
		if raw := call.Transaction(); raw != nil && !repaired.Load() {
			if sender := senderOf(raw); lost.CompareAndSwap(nil, &sender) || *lost.Load() == sender {
				return proxy.Swallow(call)
			}
		}
		return nil
	}})
	run := u.Via(wire.URL).With("ORDERS=100", "REVERT_ORDER_INDEX=-1", "MAX_OPS_PER_BUNDLE=4").Start("bench", "lanes", "--json")
	rig.Eventually(t, "all but the lost bundle's orders to land", func() bool {
		return node.ViewInt(t, u.Venue, contracts.NewMockPerpVenue().PackLandedCount()).Int64() >= 100+96
	})
	repaired.Store(true)
	var record bench.LanesRecord
	if run.Wait().Want(0).JSON(&record); record.Succeeded != 100 || record.Packed || record.Operations != 100 {
		t.Errorf("got %+v", record)
	}
}

func senderOf(raw []byte) string {
	tx := new(types.Transaction)
	if err := tx.UnmarshalBinary(raw); err != nil {
		return err.Error()
	}
	sender, err := types.Sender(types.LatestSignerForChainID(tx.ChainId()), tx)
	return fmt.Sprint(sender, err)
}

func TestReportAgreesWithTheSweepsRecords(t *testing.T) {
	t.Parallel()
	u := rig.Ready(t, rig.Anvil(t)).With("SWEEP_PAUSE_SECONDS=0", "SWEEP_REVERT_INDEX=1")
	u.Run("bench", "sweep", "wide", "2").Want(2, "RELAYERS WIDTH")
	var sweep struct{ Records []bench.LanesRecord }
	u.Run("bench", "sweep", "wide", "2 4 16", "1 auto 40", "--json").Want(0).JSON(&sweep)
	unpacked, packed := sweep.Records[0], sweep.Records[1]
	if unpacked.Label != "wide r2 w4 o16" || unpacked.Packed || unpacked.Operations != 16 || unpacked.Reverted != 1 ||
		!packed.Packed || packed.Landed != 40 || packed.RelayersUsed != 1 || packed.GasPerCall >= unpacked.GasPerCall {
		t.Errorf("got %+v", sweep)
	}
	if lines := strings.Count(u.Read("state/bench/lanes-results.jsonl"), "\n"); lines != 2 {
		t.Errorf("%d records were saved", lines)
	}

	reader := u.With("TRADER_PRIVATE_KEY", "RELAYER_MNEMONIC")
	var report bench.Report
	reader.With(fmt.Sprint("REPORT_FROM_BLOCK=", unpacked.First), fmt.Sprint("REPORT_TO_BLOCK=", packed.Last), "REPORT_JSON=1").
		Run("bench", "report").Want(0).JSON(&report)
	if got := report.Totals; got.Calls != 56 || got.PlacedLanes != 54 || got.Operations() != 16+packed.Operations ||
		got.Bundles != unpacked.Bundles+packed.Bundles || got.Relayers != 2 {
		t.Errorf("got %+v", got)
	}
	reader.With("REPORT_TX_HASHES_FILE="+u.Write("hashes", packed.FirstTx.Hex())).Run("bench", "report").Want(0, fmt.Sprintf("%d to %[1]d", packed.First))
	reader.Run("bench", "report").Want(2, "REPORT_FROM_BLOCK")
}

func TestEveryBenchmarkRunsOnTheEmbeddedChain(t *testing.T) {
	t.Parallel()
	u := rig.Bare(t).With("BENCH_MODE=fleet", "BENCH_TXS=3", "BENCH_LATENCY_ROUNDS=2")
	u.Run("bench", "lanes", "--dev").Want(0, "23 succeeded, 1 reverted")
	u.Run("bench", "sweep", "tiny", "6 2 12", "--dev").Want(0, "tiny r6 w2 o12", "█")
	u.Run("bench", "baseline", "--dev").Want(0, "sending 12 transactions", "█")
	u.Run("bench", "report", "--dev").Want(0, "23 by lanes")
	u.Run("bench", "latency", "--dev").Want(0, "eth_gasPrice")
}

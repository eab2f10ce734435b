package bench_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/bench"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/devnet"
	"github.com/sei-lanes/lanes/internal/signer"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newBaseline(t *testing.T, gap devnet.Gap, txs int) (*bench.Baseline, []signer.Signer) {
	wallets := []signer.Signer{signer.GenerateKey(), signer.GenerateKey()}
	network := must(devnet.Start(devnet.Options{
		Profile: devnet.Sei, Gap: gap, BlockTime: 200 * time.Millisecond,
		Fund: []common.Address{wallets[0].Address(), wallets[1].Address()},
	}))
	t.Cleanup(func() { _ = network.Close() })
	client := must(chain.Dial(t.Context(), chain.Options{URLs: []string{network.URL}, ChainID: network.ChainID}))
	t.Cleanup(client.Close)
	venue := contracts.VenueDeployment().Address()
	return &bench.Baseline{
		Chain: client, To: venue, Data: must(bench.DirectOrders(t.Context(), client, venue)),
		Txs: txs, GapIndex: txs / 2, Deadline: 30 * time.Second, Poll: 20 * time.Millisecond,
	}, wallets
}

func TestEveryModeLandsItsOrdersAndTheReportFindsThem(t *testing.T) {
	t.Parallel()
	for _, mode := range bench.Modes {
		t.Run(string(mode), func(t *testing.T) {
			t.Parallel()
			baseline, wallets := newBaseline(t, devnet.GapHold, 4)
			if mode != bench.Fleet {
				wallets = wallets[:1]
			}
			record, want := must(baseline.Run(t.Context(), mode, wallets)), 4*len(wallets)
			if record.Tally != (bench.Tally{Requested: want, Accepted: want, Landed: want}) || record.Err() != nil || record.Wallets[0].NonceAfter.Latest != 4 {
				t.Fatalf("got %+v", record)
			}
			if mode == bench.Serial && record.Blocks < 4 {
				t.Errorf("serial took %d blocks", record.Blocks)
			}
			report := must(bench.ReadReport(t.Context(), baseline.Chain, bench.Query{
				Range: &[2]uint64{record.First, record.Last}, MaxBlocks: 1000, LogChunk: 1,
				EntryPoint: contracts.EntryPointAddress, Venue: baseline.To, Sender: wallets[0].Address(),
			}))
			if report.Totals.Activity != (bench.Activity{PlacedDirect: 4}) || report.Everyone.PlacedDirect != want {
				t.Errorf("the report has %+v, and %+v for everyone", report.Totals, report.Everyone)
			}
		})
	}
}

func TestOneLostNonceStrandsAllBehindIt(t *testing.T) {
	t.Parallel()
	for gap, refused := range map[devnet.Gap]int{devnet.GapHold: 0, devnet.GapDrop: 0, devnet.GapReject: 49} {
		t.Run(string(gap), func(t *testing.T) {
			t.Parallel()
			baseline, wallets := newBaseline(t, gap, 100)
			record := must(baseline.Run(t.Context(), bench.PipelinedGap, wallets[:1]))
			if record.Gap.Stranded != 49 || record.Gap.Refused != refused || record.Landed != 100 {
				t.Errorf("got %+v and %+v", record.Tally, record.Gap)
			}
		})
	}
}

// lossyNode reports success for its third send, but drops it.
type lossyNode struct {
	bench.Chain
	sends int
}

func (s *lossyNode) Send(ctx context.Context, raw []byte) error {
	if s.sends++; s.sends == 3 {
		return nil
	}
	return s.Chain.Send(ctx, raw)
}

func TestAcceptedAndUnminedIsAFailure(t *testing.T) {
	t.Parallel()
	baseline, wallets := newBaseline(t, devnet.GapHold, 4)
	baseline.Chain, baseline.Deadline = &lossyNode{Chain: baseline.Chain}, 3*time.Second
	record := must(baseline.Run(t.Context(), bench.Pipelined, wallets[:1]))
	if !errors.Is(record.Err(), account.ErrFailed) || record.Unmined() != 2 || !slices.Equal(record.Wallets[0].MissingNonces, []uint64{2, 3}) {
		t.Errorf("got %+v", record)
	}
}

func TestReportRefusesARangeItCannotRead(t *testing.T) {
	t.Parallel()
	baseline, wallets := newBaseline(t, devnet.GapHold, 1)
	must(baseline.Run(t.Context(), bench.Serial, wallets[:1]))
	for name, query := range map[string]bench.Query{
		"none":          {MaxBlocks: 10},
		"past the head": {Range: &[2]uint64{0, 1 << 40}, MaxBlocks: 1 << 50},
		"too long":      {Range: &[2]uint64{1, 1}, Pad: 1, MaxBlocks: 1},
		"unknown hash":  {Hashes: []common.Hash{{1}}, MaxBlocks: 10},
	} {
		if _, err := bench.ReadReport(t.Context(), baseline.Chain, query); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

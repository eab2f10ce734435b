package bench

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/bench"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/signer"
	"github.com/sei-lanes/lanes/internal/userop"
)

// conditions say how a case differs from the standard rig and the default settings.
type conditions struct {
	blockTime time.Duration
	blockGas  uint64
	roundTrip time.Duration
	rateLimit int  // calls a second, with batch items counted
	capsGas   bool // EIP-7825 caps a transaction
	webSocket bool
	crowded   bool // someone else takes half of every block
	relayers  int
	settings  []string
}

// defaultRelayers is what lanes uses when RELAYER_COUNT is not set.
const defaultRelayers = 4

func (c conditions) withDefaults() conditions {
	c.blockTime, c.blockGas = cmp.Or(c.blockTime, 500*time.Millisecond), cmp.Or(c.blockGas, 12_500_000)
	c.roundTrip = cmp.Or(c.roundTrip, rig.StandardRoundTrip)
	return c
}

// gasPerSecond is the chain's capacity, less what other senders use.
func (c conditions) gasPerSecond() float64 {
	c = c.withDefaults()
	if c.crowded {
		c.blockGas /= 2
	}
	return float64(c.blockGas) / c.blockTime.Seconds()
}

// bytesPerSecond is what the relayers can send, if each lands a transaction of txBytes in every block.
func (c conditions) bytesPerSecond(txBytes uint64) float64 {
	return float64(cmp.Or(c.relayers, defaultRelayers)) * float64(txBytes) / c.withDefaults().blockTime.Seconds()
}

// fixture is an account that is ready to send, on a chain of its own behind the delay proxy.
type fixture struct {
	*rig.User
	conditions
	b          *testing.B
	delayProxy *proxy.Proxy
	exit       int // the exit code that the timed command should have
}

// withFixture runs measure on a new fixture, and stops its chain as soon as measure returns.
func withFixture(c conditions, measure func(*fixture) result) func(*testing.B) result {
	return func(b *testing.B) result {
		c = c.withDefaults()
		flags := slices.Clone(rig.StandardFlags)
		flags[slices.Index(flags, "--block-time")+1] = fmt.Sprint(c.blockTime.Seconds())
		flags[slices.Index(flags, "--gas-limit")+1] = fmt.Sprint(c.blockGas)
		if c.capsGas {
			flags = append(flags, "--enable-tx-gas-limit", "--hardfork", "osaka")
		}
		node := rig.Anvil(b, flags...)
		defer node.Stop()
		s := &fixture{conditions: c, b: b, delayProxy: node.Proxy(b, proxy.Options{RoundTrip: c.roundTrip})}
		url := s.delayProxy.URL
		if c.webSocket {
			url = s.delayProxy.WebSocketURL
		}
		settings := slices.Clone(c.settings)
		if c.relayers > 0 {
			settings = append(settings, fmt.Sprint("RELAYER_COUNT=", c.relayers))
		}
		s.User = rig.Ready(b, node, settings...).Via(url)
		return measure(s)
	}
}

// result is one run.
type result struct {
	calls    int
	seconds  float64
	gas      float64 // for each call, all overhead counted
	bytes    float64 // of signed transactions, for each call
	txBytes  uint64  // the most that the chain takes in one transaction
	fill     float64 // of the blocks from its first to its last, by anyone
	blocks   int
	rpc      int
	requests proxy.Counts
}

func (r result) rate() float64 { return float64(r.calls) / r.seconds }

// timed runs the binary once, and times the whole process.
func (s *fixture) timed(args ...string) result {
	s.delayProxy.Set(proxy.Options{RoundTrip: s.roundTrip, RateLimit: s.rateLimit})
	s.delayProxy.ResetCounts()
	start := time.Now()
	s.Run(args...).Want(s.exit)
	counts := s.delayProxy.Counts()
	return result{seconds: time.Since(start).Seconds(), rpc: counts.Calls, requests: counts}
}

// send times a command that sends calls through lanes, and fails unless the chain shows each once.
func (s *fixture) send(calls int, args ...string) result {
	ctx, stop := context.WithCancel(s.b.Context())
	defer stop()
	if s.crowded {
		s.crowd(ctx)
	}
	// Anvil suggests the last block's tips, so the set-up transactions have raised the price for a
	// moment.
	rig.Eventually(s.b, "the flat price", func() bool { return must(s.Node.Eth.SuggestGasPrice(ctx)).Int64() <= params.GWei })
	first := must(s.Node.Eth.BlockNumber(ctx))
	measured := s.timed(args...)

	client := s.dial(s.Node.URL)
	defer client.Close()
	report := must(bench.ReadReport(ctx, client, bench.Query{
		Range: &[2]uint64{first, client.Info().Head.Number}, MaxBlocks: 10_000, LogChunk: 10, EntryPoint: contracts.EntryPointAddress,
	}))
	if finished := report.Totals.Calls - s.outOfGasSince(first); finished != calls {
		s.b.Fatalf("the chain shows %d calls, want %d", finished, calls)
	}
	ours := slices.DeleteFunc(report.Rows, func(row bench.BlockRow) bool { return row.Calls == 0 })
	span := must(bench.ReadSpan(ctx, client, ours[0].Number, ours[len(ours)-1].Number))
	measured.calls, measured.fill, measured.blocks = calls, span.Fill, span.Blocks
	measured.gas = report.Totals.GasPerCall * float64(report.Totals.Calls) / float64(calls)
	measured.bytes, measured.txBytes = float64(s.bundleBytes(ours))/float64(calls), client.Limits().TxBytes
	return measured
}

// outOfGasSince counts the attempts that ran out of gas, which lanes makes again. A swap can, when it is
// the first in its block and so updates the pair's price record.
func (s *fixture) outOfGasSince(block uint64) (attempts int) {
	account := contracts.NewLaneAccount()
	for _, log := range must(s.Node.Eth.FilterLogs(s.b.Context(), ethereum.FilterQuery{
		FromBlock: new(big.Int).SetUint64(block), Addresses: []common.Address{s.Account.Address()},
		Topics: [][]common.Hash{{account.GetABI().Events[contracts.LaneAccountCallFailedEventName].ID}},
	})) {
		if userop.Outcome(must(account.UnpackCallFailedEvent(&log)).Outcome) == userop.OutOfGas {
			attempts++
		}
	}
	return attempts
}

// bundleBytes adds up the sizes of the bundles in some blocks.
func (s *fixture) bundleBytes(blocks []bench.BlockRow) (size uint64) {
	for _, block := range blocks {
		for _, tx := range must(s.Node.Eth.BlockByNumber(s.b.Context(), new(big.Int).SetUint64(block.Number))).Transactions() {
			if to := tx.To(); to != nil && *to == contracts.EntryPointAddress {
				size += tx.Size()
			}
		}
	}
	return size
}

func (s *fixture) dial(url string) *chain.Client {
	return must(chain.Dial(s.b.Context(), chain.Options{URLs: []string{url}, ChainID: s.Node.ChainID}))
}

// crowd burns half of each block, ahead of everyone else, until ctx ends. An invalid opcode uses
// up a transaction's gas at no cost in processor time.
func (s *fixture) crowd(ctx context.Context) {
	stranger, burner, eth := signer.GenerateKey(), common.Address{0xfe}, s.Node.Eth
	s.Node.RPC(s.b, nil, "anvil_setCode", burner, "0xfe")
	s.Node.Fund(s.b, stranger.Address(), rig.Coins(1000))
	go func() {
		for next := uint64(0); ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
			if mined, err := eth.NonceAt(ctx, stranger.Address(), nil); err != nil || mined < next {
				continue
			}
			tx := must(signer.SignTx(ctx, stranger, s.Node.ChainID, &types.DynamicFeeTx{
				ChainID: new(big.Int).SetUint64(s.Node.ChainID), Nonce: next, To: &burner, Gas: s.blockGas / 2,
				GasFeeCap: big.NewInt(1000 * params.GWei), GasTipCap: big.NewInt(params.GWei),
			}))
			if eth.SendTransaction(ctx, tx) == nil {
				next++
			}
		}
	}()
	time.Sleep(6 * s.blockTime) // the chain must already be busy when the run starts
}

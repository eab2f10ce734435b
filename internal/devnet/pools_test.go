package devnet

import (
	"math/big"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"
)

// Both pooled profiles seal an empty block 1 as they start, so the first sends land in block 2.

func TestSeiMakesTwoFinalBlocksASecond(t *testing.T) {
	onBench(t, Options{Profile: Sei}, func(b *bench) {
		b.at(10 * time.Second)
		head := b.ledger.CurrentBlock()
		equal(b.t, "height", head.Number.Uint64(), 21)
		equal(b.t, "timestamp", int64(head.Time), b.began.Unix()+10)
		equal(b.t, "finalized", b.ledger.CurrentFinalBlock().Hash(), head.Hash())
		equal(b.t, "idle base fee", head.BaseFee.Int64(), 50*params.GWei)
	})
}

func TestSeiPacksByTipAndStopsAtTheFirstThatDoesNotFit(t *testing.T) {
	onBench(t, Options{Profile: Sei}, func(b *bench) {
		small, second, best := b.tx(0, 0), b.tx(1, 0, burning(7e6), tipping(2)), b.tx(2, 0, burning(7e6), tipping(3))
		for _, tx := range []*types.Transaction{small, second, best} {
			b.send(tx).succeeds().after(0)
		}
		b.at(time.Second)
		b.wantBlock(2, best)
		b.wantBlock(3, second, small)
	})
}

func TestSeiBaseFee(t *testing.T) {
	for _, c := range []struct{ parent, used, want int64 }{
		{100e9, 12_500_000, 100.75e9},
		{100e9, 6_675_000, 100.375e9},
		{100e9, 850_000, 100e9},
		{100e9, 0, 99.61e9},
		{50.1e9, 0, 50e9},
	} {
		parent := &types.Header{BaseFee: big.NewInt(c.parent), GasUsed: uint64(c.used), GasLimit: 12_500_000}
		equal(t, "next base fee", seiBaseFee(parent).Int64(), c.want)
	}
}

func TestSeiRefusals(t *testing.T) {
	onBench(t, Options{Profile: Sei, Gap: GapHold}, func(b *bench) {
		mined, waiting := b.tx(0, 0), b.tx(0, 1)
		b.send(mined)
		b.at(600 * ms)
		b.send(waiting)
		for _, c := range []struct {
			tx    *types.Transaction
			words string
		}{
			{mined, "tx already exists in cache"},
			{waiting, "tx already exists in cache"},
			{b.tx(0, 0, tipping(9)), ": incorrect account sequence"},
			{b.tx(0, 1, capped(500)), "tx with this nonce already in mempool"},
			{b.tx(1, 0, capped(49)), ": insufficient fee"},
			{b.tx(1, 0, capped(1e9), burning(1e7)), ": insufficient funds"},
			{b.tx(1, 0, burning(20_000)), ": unknown"},
			{b.tx(1, 0, burning(12_500_001)), ": out of gas"},
			{b.tx(1, 0, carrying(1<<20)), "tx too large"},
			{transfer(b.keys[1], 1329, 0), ": invalid chain-id"},
		} {
			equal(b.t, "refusal", b.send(c.tx).gets(c.words).err.Error(), c.words)
		}
		dearer := b.tx(0, 1, func(tx *types.DynamicFeeTx) { tx.GasTipCap = big.NewInt(params.GWei + 1) })
		b.send(dearer).succeeds()
		b.at(time.Second)
		b.wantBlock(3, dearer)
	})
}

func TestSeiRejectsAGapAResendAndAReplacement(t *testing.T) {
	onBench(t, Options{Profile: Sei, Gap: GapReject}, func(b *bench) {
		zero, one := b.tx(0, 0), b.tx(0, 1)
		b.send(one).gets("bad nonce: got 1, want 0")
		b.send(zero).succeeds()
		b.send(zero).gets("bad nonce: got 0, want 1")
		b.send(b.tx(0, 0, tipping(9))).gets("bad nonce: got 0, want 1")
		b.send(one).succeeds()
		b.at(500 * ms)
		b.wantBlock(2, zero, one)
	})
}

func TestSeiHoldsAGapForTenBlocks(t *testing.T) {
	onBench(t, Options{Profile: Sei, Gap: GapHold}, func(b *bench) {
		zero, rescued, forgotten := b.tx(0, 0), b.tx(0, 1), b.tx(1, 1)
		b.send(rescued).succeeds()
		b.send(forgotten).succeeds()
		b.at(4900 * ms)
		equal(b.t, "pending nonce before the gap", must(b.intake.nextNonce(b.keys[0].Address())), 0)
		b.send(zero).succeeds()
		equal(b.t, "pending nonce once it is closed", must(b.intake.nextNonce(b.keys[0].Address())), 2)
		b.at(5 * time.Second)
		b.wantBlock(11, zero, rescued)
		equal(b.t, "the expired transaction", b.intake.pooled(forgotten.Hash()), nil)
		b.send(forgotten).succeeds()
	})
}

func TestSeiForgetsAfterFiveSecondsOfSlowBlocks(t *testing.T) {
	onBench(t, Options{Profile: Sei, Gap: GapHold, BlockTime: 2 * time.Second}, func(b *bench) {
		gapped := b.tx(0, 1)
		b.send(gapped).succeeds()
		b.at(4 * time.Second)
		equal(b.t, "held", b.intake.pooled(gapped.Hash()), gapped)
		b.at(6 * time.Second)
		equal(b.t, "held", b.intake.pooled(gapped.Hash()), nil)
	})
}

func TestSeiAdmitsAndDropsAGap(t *testing.T) {
	onBench(t, Options{Profile: Sei, Gap: GapDrop}, func(b *bench) {
		zero := b.tx(0, 0)
		b.send(b.tx(0, 1)).succeeds()
		b.send(zero).succeeds()
		b.at(time.Second)
		b.wantBlock(2, zero)
		b.wantBlock(3)
	})
}

func TestSeiPoolIsBounded(t *testing.T) {
	onBench(t, Options{Profile: Sei}, func(b *bench) {
		b.intake.(*seiPool).size = 2
		b.send(b.tx(0, 0)).succeeds()
		b.send(b.tx(1, 0)).succeeds()
		b.send(b.tx(2, 0)).gets("mempool full")
		b.at(500 * ms)
		b.send(b.tx(2, 0)).succeeds()
	})
}

func TestGethQueuesGapsReplacesAndPacksByTip(t *testing.T) {
	onBench(t, Options{Profile: Geth}, func(b *bench) {
		zero, one, best := b.tx(0, 0, tipping(2), capped(200)), b.tx(0, 1), b.tx(1, 0, tipping(3))
		b.send(one).succeeds()
		b.send(one).gets("already known")
		b.send(b.tx(2, 0, burning(params.MaxTxGas+1))).gets("transaction gas limit too high")
		b.at(30 * time.Second)
		b.send(b.tx(0, 0)).succeeds()
		b.send(b.tx(0, 0, tipping(2))).gets("replacement transaction underpriced")
		b.send(zero).succeeds()
		b.send(best).succeeds()
		b.send(b.tx(3, 0, tipping(0))).gets("transaction gas price below minimum")
		cheapest := b.tx(3, 0, func(tx *types.DynamicFeeTx) { tx.GasTipCap = big.NewInt(1) })
		b.send(cheapest).succeeds()
		b.at(31 * time.Second)
		b.wantBlock(32, best, zero, one, cheapest)
		b.send(zero).gets("nonce too low: next nonce 2, tx nonce 0")
		equal(b.t, "finalized", b.ledger.CurrentFinalBlock().Number.Uint64(), 30)
	})
}

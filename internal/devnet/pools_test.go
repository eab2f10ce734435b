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
	withFixture(t, Options{Profile: Sei}, func(f *fixture) {
		f.at(10 * time.Second)
		head := f.store.CurrentBlock()
		equal(f.t, "height", head.Number.Uint64(), 21)
		equal(f.t, "timestamp", int64(head.Time), f.began.Unix()+10)
		equal(f.t, "finalized", f.store.CurrentFinalBlock().Hash(), head.Hash())
		equal(f.t, "idle base fee", head.BaseFee.Int64(), 50*params.GWei)
	})
}

func TestSeiPacksByTipAndStopsAtTheFirstThatDoesNotFit(t *testing.T) {
	withFixture(t, Options{Profile: Sei}, func(f *fixture) {
		small, second, best := f.tx(0, 0), f.tx(1, 0, burning(7e6), tipping(2)), f.tx(2, 0, burning(7e6), tipping(3))
		for _, tx := range []*types.Transaction{small, second, best} {
			f.send(tx).succeeds().after(0)
		}
		f.at(time.Second)
		f.wantBlock(2, best)
		f.wantBlock(3, second, small)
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
	withFixture(t, Options{Profile: Sei, Gap: GapHold}, func(f *fixture) {
		mined, waiting := f.tx(0, 0), f.tx(0, 1)
		f.send(mined)
		f.at(600 * ms)
		f.send(waiting)
		for _, c := range []struct {
			tx    *types.Transaction
			words string
		}{
			{mined, "tx already exists in cache"},
			{waiting, "tx already exists in cache"},
			{f.tx(0, 0, tipping(9)), ": incorrect account sequence"},
			{f.tx(0, 1, capped(500)), "tx with this nonce already in mempool"},
			{f.tx(1, 0, capped(49)), ": insufficient fee"},
			{f.tx(1, 0, capped(1e9), burning(1e7)), ": insufficient funds"},
			{f.tx(1, 0, burning(20_000)), ": unknown"},
			{f.tx(1, 0, burning(12_500_001)), ": out of gas"},
			{f.tx(1, 0, carrying(1<<20)), "tx too large"},
			{transfer(f.keys[1], 1329, 0), ": invalid chain-id"},
		} {
			equal(f.t, "refusal", f.send(c.tx).gets(c.words).err.Error(), c.words)
		}
		dearer := f.tx(0, 1, func(tx *types.DynamicFeeTx) { tx.GasTipCap = big.NewInt(params.GWei + 1) })
		f.send(dearer).succeeds()
		f.at(time.Second)
		f.wantBlock(3, dearer)
	})
}

func TestSeiRejectsAGapAResendAndAReplacement(t *testing.T) {
	withFixture(t, Options{Profile: Sei, Gap: GapReject}, func(f *fixture) {
		zero, one := f.tx(0, 0), f.tx(0, 1)
		f.send(one).gets("bad nonce: got 1, want 0")
		f.send(zero).succeeds()
		f.send(zero).gets("bad nonce: got 0, want 1")
		f.send(f.tx(0, 0, tipping(9))).gets("bad nonce: got 0, want 1")
		f.send(one).succeeds()
		f.at(500 * ms)
		f.wantBlock(2, zero, one)
	})
}

func TestSeiHoldsAGapForTenBlocks(t *testing.T) {
	withFixture(t, Options{Profile: Sei, Gap: GapHold}, func(f *fixture) {
		zero, rescued, forgotten := f.tx(0, 0), f.tx(0, 1), f.tx(1, 1)
		f.send(rescued).succeeds()
		f.send(forgotten).succeeds()
		f.at(4900 * ms)
		equal(f.t, "pending nonce before the gap", must(f.txSource.nextNonce(f.keys[0].Address())), 0)
		f.send(zero).succeeds()
		equal(f.t, "pending nonce once it is closed", must(f.txSource.nextNonce(f.keys[0].Address())), 2)
		f.at(5 * time.Second)
		f.wantBlock(11, zero, rescued)
		equal(f.t, "the expired transaction", f.txSource.pooled(forgotten.Hash()), nil)
		f.send(forgotten).succeeds()
	})
}

func TestSeiForgetsAfterFiveSecondsOfSlowBlocks(t *testing.T) {
	withFixture(t, Options{Profile: Sei, Gap: GapHold, BlockTime: 2 * time.Second}, func(f *fixture) {
		gapped := f.tx(0, 1)
		f.send(gapped).succeeds()
		f.at(4 * time.Second)
		equal(f.t, "held", f.txSource.pooled(gapped.Hash()), gapped)
		f.at(6 * time.Second)
		equal(f.t, "held", f.txSource.pooled(gapped.Hash()), nil)
	})
}

func TestSeiAdmitsAndDropsAGap(t *testing.T) {
	withFixture(t, Options{Profile: Sei, Gap: GapDrop}, func(f *fixture) {
		zero := f.tx(0, 0)
		f.send(f.tx(0, 1)).succeeds()
		f.send(zero).succeeds()
		f.at(time.Second)
		f.wantBlock(2, zero)
		f.wantBlock(3)
	})
}

func TestSeiPoolIsBounded(t *testing.T) {
	withFixture(t, Options{Profile: Sei}, func(f *fixture) {
		f.txSource.(*seiPool).size = 2
		f.send(f.tx(0, 0)).succeeds()
		f.send(f.tx(1, 0)).succeeds()
		f.send(f.tx(2, 0)).gets("mempool full")
		f.at(500 * ms)
		f.send(f.tx(2, 0)).succeeds()
	})
}

func TestGethQueuesGapsReplacesAndPacksByTip(t *testing.T) {
	withFixture(t, Options{Profile: Geth}, func(f *fixture) {
		zero, one, best := f.tx(0, 0, tipping(2), capped(200)), f.tx(0, 1), f.tx(1, 0, tipping(3))
		f.send(one).succeeds()
		f.send(one).gets("already known")
		f.send(f.tx(2, 0, burning(params.MaxTxGas+1))).gets("transaction gas limit too high")
		f.at(30 * time.Second)
		f.send(f.tx(0, 0)).succeeds()
		f.send(f.tx(0, 0, tipping(2))).gets("replacement transaction underpriced")
		f.send(zero).succeeds()
		f.send(best).succeeds()
		f.send(f.tx(3, 0, tipping(0))).gets("transaction gas price below minimum")
		cheapest := f.tx(3, 0, func(tx *types.DynamicFeeTx) { tx.GasTipCap = big.NewInt(1) })
		f.send(cheapest).succeeds()
		f.at(31 * time.Second)
		f.wantBlock(32, best, zero, one, cheapest)
		f.send(zero).gets("nonce too low: next nonce 2, tx nonce 0")
		equal(f.t, "finalized", f.store.CurrentFinalBlock().Number.Uint64(), 30)
	})
}

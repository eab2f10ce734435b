package devnet

import (
	"context"
	"math/big"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"
)

func nitroWith(change func(*NitroOptions)) Options {
	options := Options{Profile: Nitro, Nitro: DefaultNitro()}
	change(&options.Nitro)
	return options
}

func TestNitroAnswersOnceSequencedAndMakesNoEmptyBlocks(t *testing.T) {
	withFixture(t, Options{Profile: Nitro}, func(f *fixture) {
		f.at(time.Minute)
		equal(f.t, "idle height", f.store.height(), 0)
		reverting := f.tx(0, 0, burning(50_000))
		f.send(reverting).succeeds().after(time.Minute + 10*ms)
		f.wantBlock(1, reverting)
		f.send(reverting).gets("nonce too low: address " + f.keys[0].Address().Hex() + ", tx: 0 state: 1")
		f.at(time.Hour)
		equal(f.t, "height after a refusal", f.store.height(), 1)
	})
}

func TestNitroOrdersByArrivalWithinTheFillWindow(t *testing.T) {
	withFixture(t, Options{Profile: Nitro}, func(f *fixture) {
		first, dearer, late := f.tx(0, 0), f.tx(1, 0, tipping(50)), f.tx(2, 0)
		f.send(first)
		f.at(9 * ms)
		f.send(dearer)
		f.at(11 * ms)
		f.send(late).succeeds().after(260 * ms)
		f.wantBlock(1, first, dearer)
		f.wantBlock(2, late)
	})
}

func TestNitroCountsMaxBlockSpeedFromTheStartOfTheAttempt(t *testing.T) {
	withFixture(t, Options{Profile: Nitro}, func(f *fixture) {
		f.at(time.Second) // the first attempt has been waiting for longer than the interval
		f.send(f.tx(0, 0)).succeeds().after(1010 * ms)
		f.send(f.tx(0, 1)).succeeds().after(1020 * ms)
		f.send(f.tx(0, 2)).succeeds().after(1270 * ms)
		// An attempt that makes no block is followed by the next at once.
		f.send(f.tx(0, 2)).gets("nonce too low").after(1520 * ms)
		f.send(f.tx(0, 3)).succeeds().after(1530 * ms)
	})
}

func TestNitroHoldsSubmittersAtTheEdgeOfAFullQueue(t *testing.T) {
	withFixture(t, nitroWith(func(n *NitroOptions) { n.QueueSize = 2 }), func(f *fixture) {
		f.send(f.tx(0, 0)).succeeds()
		var sends []*send
		for sender := 1; sender <= 5; sender++ {
			sends = append(sends, f.send(f.tx(sender, 0)))
		}
		equal(f.t, "queued", len(f.txSource.(*nitroQueue).arrivals), 2)
		for _, s := range sends {
			s.succeeds().after(260 * ms)
		}
	})
}

func TestNitroChecksTheDeadlineOnEntryAndOnDequeue(t *testing.T) {
	options := nitroWith(func(n *NitroOptions) { n.QueueSize, n.MaxBlockSpeed = 1, 15*time.Second })
	withFixture(t, options, func(f *fixture) {
		f.send(f.tx(0, 0)).succeeds()
		f.at(time.Second)
		inside, outside := f.tx(1, 0), f.tx(2, 0)
		queued, atEdge := f.send(inside), f.send(outside)
		atEdge.gets("context deadline exceeded").after(13 * time.Second)
		queued.gets("context deadline exceeded").after(15 * time.Second)
		equal(f.t, "height", f.store.height(), 1)

		f.send(inside)
		f.send(outside).succeeds()
		f.wantBlock(2, inside, outside)
	})
}

func TestNitroDropsAQueuedTransactionWhoseSenderHungUp(t *testing.T) {
	withFixture(t, Options{Profile: Nitro}, func(f *fixture) {
		f.send(f.tx(0, 0)).succeeds()
		impatient, cancel := context.WithTimeout(f.t.Context(), 100*ms)
		defer cancel()
		wantRefusal(f.t, f.txSource.admit(impatient, f.tx(1, 0)), "context deadline exceeded")
		f.at(time.Second)
		equal(f.t, "height", f.store.height(), 1)
	})
}

func TestNitroRetriesFirstWhatExceededTheBlockGas(t *testing.T) {
	withFixture(t, Options{Profile: Nitro}, func(f *fixture) {
		fits, spills, behind, later := f.tx(0, 0, burning(20e6)), f.tx(1, 0, burning(20e6)), f.tx(2, 0), f.tx(3, 0)
		f.send(fits)
		f.send(spills)
		f.send(behind)
		f.at(100 * ms)
		f.send(later).succeeds()
		f.wantBlock(1, fits)
		f.wantBlock(2, spills, behind, later)
	})
}

func TestNitroCapsTheBytesOfATransactionAndOfABlock(t *testing.T) {
	withFixture(t, Options{Profile: Nitro}, func(f *fixture) {
		f.send(f.tx(0, 0, carrying(95_000))).gets("oversized data")
		large, spills, small := f.tx(0, 0, carrying(60_000)), f.tx(1, 0, carrying(35_000)), f.tx(2, 0)
		f.send(large)
		f.send(spills)
		f.send(small).succeeds()
		f.wantBlock(1, large)
		f.wantBlock(2, spills, small)
	})
}

func TestNitroWithholdsGasAboveTheBlockLimit(t *testing.T) {
	withFixture(t, Options{Profile: Nitro}, func(f *fixture) {
		f.send(f.tx(0, 0, burning(1e9))).succeeds()
		equal(f.t, "gas used", f.store.CurrentBlock().GasUsed, 32_000_000)
	})
}

func TestNitroParksAGappedNonceForASecond(t *testing.T) {
	withFixture(t, Options{Profile: Nitro}, func(f *fixture) {
		f.send(f.tx(0, 1)).gets("nonce too high: address " + f.keys[0].Address().Hex() + ", tx: 1 state: 0").after(time.Second)
		equal(f.t, "height", f.store.height(), 0)

		zero, one, two := f.tx(0, 0), f.tx(0, 1), f.tx(0, 2)
		parked := f.send(two)
		f.send(one)
		f.at(1900 * ms)
		f.send(zero)
		parked.succeeds().after(1910 * ms)
		f.wantBlock(1, zero, one, two)
	})
}

func TestNitroRefusesAGapAtOnceWhenParkingIsFull(t *testing.T) {
	withFixture(t, nitroWith(func(n *NitroOptions) { n.NonceFailureCacheSize = 1 }), func(f *fixture) {
		parked := f.send(f.tx(0, 1))
		f.send(f.tx(1, 1)).gets("nonce too high").after(10 * ms)
		parked.gets("nonce too high").after(time.Second)
	})
}

func TestNitroCountsTheParkedSecondFromArrival(t *testing.T) {
	withFixture(t, nitroWith(func(n *NitroOptions) { n.MaxBlockSpeed = 2 * time.Second }), func(f *fixture) {
		f.send(f.tx(0, 0)).succeeds()
		early := f.send(f.tx(1, 1))
		f.send(f.tx(1, 0)).succeeds()
		early.gets("nonce too high")
	})
}

func TestNitroRefusals(t *testing.T) {
	withFixture(t, Options{Profile: Nitro}, func(f *fixture) {
		for words, tx := range map[string]*types.Transaction{
			"max fee per gas less than block base fee":   f.tx(0, 0, tipping(0), capped(0)),
			"insufficient funds for gas * price + value": f.tx(0, 0, func(tx *types.DynamicFeeTx) { tx.Value = whole(fundedCoins).ToBig() }),
			"intrinsic gas too low":                      f.tx(0, 0, burning(20_000)),
			"invalid chain id for signer":                transfer(f.keys[0], 5, 0),
		} {
			f.send(tx).gets(words)
		}
		equal(f.t, "height", f.store.height(), 0)
	})
}

func TestTimeboostLetsTheExpressLaneOvertake(t *testing.T) {
	withFixture(t, nitroWith(func(n *NitroOptions) { n.ExpressLane, n.MaxBlockSpeed = testKeys(t)[1].Address(), 0 }), func(f *fixture) {
		ordinary, express := f.tx(0, 0), f.tx(1, 0)
		waiting := f.send(ordinary)
		f.at(150 * ms)
		f.send(express).succeeds().after(160 * ms)
		waiting.succeeds().after(210 * ms)
		f.wantBlock(1, express)
		f.wantBlock(2, ordinary)
	})
}

// Whatever a surge sheds must be exactly what was not executed.
func TestNitroShedsASurgeHonestly(t *testing.T) {
	withFixture(t, nitroWith(func(n *NitroOptions) { n.QueueSize, n.MaxTxDataSize = 16, 250 }), func(f *fixture) {
		f.at(5 * ms) // so that no block falls exactly on the deadline
		sends := map[*types.Transaction]*send{}
		for i := range 160 {
			tx := f.tx(i%len(f.keys), uint64(i/len(f.keys)))
			sends[tx] = f.send(tx)
		}
		f.at(time.Minute)
		var landed int
		for tx, s := range sends {
			if f.store.executed(tx.Hash()) {
				s.succeeds()
				landed++
			} else {
				s.gets("context deadline exceeded")
			}
		}
		equal(f.t, "landed in 12 s at two for each block", landed, 2*49)
	})
}

func TestOnDemandKeepsToTheClockAndToItsPrice(t *testing.T) {
	withFixture(t, Options{}, func(f *fixture) {
		for nonce := range uint64(30) {
			f.send(f.tx(0, nonce, burning(30e6), capped(1))).succeeds().after(0)
		}
		head := f.store.CurrentBlock()
		equal(f.t, "height", head.Number.Uint64(), 30)
		equal(f.t, "timestamp", int64(head.Time), f.began.Unix())
		equal(f.t, "base fee", head.BaseFee.Cmp(big.NewInt(params.GWei)), 0)

		f.at(90 * time.Second)
		f.send(f.tx(1, 0)).succeeds()
		equal(f.t, "timestamp", int64(f.store.CurrentBlock().Time), f.began.Unix()+90)
	})
}

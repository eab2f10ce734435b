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
	onBench(t, Options{Profile: Nitro}, func(b *bench) {
		b.at(time.Minute)
		equal(b.t, "idle height", b.ledger.height(), 0)
		reverting := b.tx(0, 0, burning(50_000))
		b.send(reverting).succeeds().after(time.Minute + 10*ms)
		b.wantBlock(1, reverting)
		b.send(reverting).gets("nonce too low: address " + b.keys[0].Address().Hex() + ", tx: 0 state: 1")
		b.at(time.Hour)
		equal(b.t, "height after a refusal", b.ledger.height(), 1)
	})
}

func TestNitroOrdersByArrivalWithinTheFillWindow(t *testing.T) {
	onBench(t, Options{Profile: Nitro}, func(b *bench) {
		first, dearer, late := b.tx(0, 0), b.tx(1, 0, tipping(50)), b.tx(2, 0)
		b.send(first)
		b.at(9 * ms)
		b.send(dearer)
		b.at(11 * ms)
		b.send(late).succeeds().after(260 * ms)
		b.wantBlock(1, first, dearer)
		b.wantBlock(2, late)
	})
}

func TestNitroCountsMaxBlockSpeedFromTheStartOfTheAttempt(t *testing.T) {
	onBench(t, Options{Profile: Nitro}, func(b *bench) {
		b.at(time.Second) // the first attempt has been waiting for longer than the interval
		b.send(b.tx(0, 0)).succeeds().after(1010 * ms)
		b.send(b.tx(0, 1)).succeeds().after(1020 * ms)
		b.send(b.tx(0, 2)).succeeds().after(1270 * ms)
		// An attempt that makes no block is followed by the next at once.
		b.send(b.tx(0, 2)).gets("nonce too low").after(1520 * ms)
		b.send(b.tx(0, 3)).succeeds().after(1530 * ms)
	})
}

func TestNitroHoldsSubmittersAtTheEdgeOfAFullQueue(t *testing.T) {
	onBench(t, nitroWith(func(n *NitroOptions) { n.QueueSize = 2 }), func(b *bench) {
		b.send(b.tx(0, 0)).succeeds()
		var sends []*send
		for sender := 1; sender <= 5; sender++ {
			sends = append(sends, b.send(b.tx(sender, 0)))
		}
		equal(b.t, "queued", len(b.intake.(*queue).arrivals), 2)
		for _, s := range sends {
			s.succeeds().after(260 * ms)
		}
	})
}

func TestNitroChecksTheDeadlineOnEntryAndOnDequeue(t *testing.T) {
	options := nitroWith(func(n *NitroOptions) { n.QueueSize, n.MaxBlockSpeed = 1, 15*time.Second })
	onBench(t, options, func(b *bench) {
		b.send(b.tx(0, 0)).succeeds()
		b.at(time.Second)
		inside, outside := b.tx(1, 0), b.tx(2, 0)
		queued, atEdge := b.send(inside), b.send(outside)
		atEdge.gets("context deadline exceeded").after(13 * time.Second)
		queued.gets("context deadline exceeded").after(15 * time.Second)
		equal(b.t, "height", b.ledger.height(), 1)

		b.send(inside)
		b.send(outside).succeeds()
		b.wantBlock(2, inside, outside)
	})
}

func TestNitroDropsAQueuedTransactionWhoseSenderHungUp(t *testing.T) {
	onBench(t, Options{Profile: Nitro}, func(b *bench) {
		b.send(b.tx(0, 0)).succeeds()
		impatient, cancel := context.WithTimeout(b.t.Context(), 100*ms)
		defer cancel()
		wantRefusal(b.t, b.intake.admit(impatient, b.tx(1, 0)), "context deadline exceeded")
		b.at(time.Second)
		equal(b.t, "height", b.ledger.height(), 1)
	})
}

func TestNitroRetriesFirstWhatExceededTheBlockGas(t *testing.T) {
	onBench(t, Options{Profile: Nitro}, func(b *bench) {
		fits, spills, behind, later := b.tx(0, 0, burning(20e6)), b.tx(1, 0, burning(20e6)), b.tx(2, 0), b.tx(3, 0)
		b.send(fits)
		b.send(spills)
		b.send(behind)
		b.at(100 * ms)
		b.send(later).succeeds()
		b.wantBlock(1, fits)
		b.wantBlock(2, spills, behind, later)
	})
}

func TestNitroCapsTheBytesOfATransactionAndOfABlock(t *testing.T) {
	onBench(t, Options{Profile: Nitro}, func(b *bench) {
		b.send(b.tx(0, 0, carrying(95_000))).gets("oversized data")
		large, spills, small := b.tx(0, 0, carrying(60_000)), b.tx(1, 0, carrying(35_000)), b.tx(2, 0)
		b.send(large)
		b.send(spills)
		b.send(small).succeeds()
		b.wantBlock(1, large)
		b.wantBlock(2, spills, small)
	})
}

func TestNitroWithholdsGasAboveTheBlockLimit(t *testing.T) {
	onBench(t, Options{Profile: Nitro}, func(b *bench) {
		b.send(b.tx(0, 0, burning(1e9))).succeeds()
		equal(b.t, "gas used", b.ledger.CurrentBlock().GasUsed, 32_000_000)
	})
}

func TestNitroParksAGappedNonceForASecond(t *testing.T) {
	onBench(t, Options{Profile: Nitro}, func(b *bench) {
		b.send(b.tx(0, 1)).gets("nonce too high: address " + b.keys[0].Address().Hex() + ", tx: 1 state: 0").after(time.Second)
		equal(b.t, "height", b.ledger.height(), 0)

		zero, one, two := b.tx(0, 0), b.tx(0, 1), b.tx(0, 2)
		parked := b.send(two)
		b.send(one)
		b.at(1900 * ms)
		b.send(zero)
		parked.succeeds().after(1910 * ms)
		b.wantBlock(1, zero, one, two)
	})
}

func TestNitroRefusesAGapAtOnceWhenParkingIsFull(t *testing.T) {
	onBench(t, nitroWith(func(n *NitroOptions) { n.NonceFailureCacheSize = 1 }), func(b *bench) {
		parked := b.send(b.tx(0, 1))
		b.send(b.tx(1, 1)).gets("nonce too high").after(10 * ms)
		parked.gets("nonce too high").after(time.Second)
	})
}

func TestNitroCountsTheParkedSecondFromArrival(t *testing.T) {
	onBench(t, nitroWith(func(n *NitroOptions) { n.MaxBlockSpeed = 2 * time.Second }), func(b *bench) {
		b.send(b.tx(0, 0)).succeeds()
		early := b.send(b.tx(1, 1))
		b.send(b.tx(1, 0)).succeeds()
		early.gets("nonce too high")
	})
}

func TestNitroRefusals(t *testing.T) {
	onBench(t, Options{Profile: Nitro}, func(b *bench) {
		for words, tx := range map[string]*types.Transaction{
			"max fee per gas less than block base fee":   b.tx(0, 0, tipping(0), capped(0)),
			"insufficient funds for gas * price + value": b.tx(0, 0, func(tx *types.DynamicFeeTx) { tx.Value = whole(fundedCoins).ToBig() }),
			"intrinsic gas too low":                      b.tx(0, 0, burning(20_000)),
			"invalid chain id for signer":                transfer(b.keys[0], 5, 0),
		} {
			b.send(tx).gets(words)
		}
		equal(b.t, "height", b.ledger.height(), 0)
	})
}

func TestTimeboostLetsTheExpressLaneOvertake(t *testing.T) {
	onBench(t, nitroWith(func(n *NitroOptions) { n.ExpressLane, n.MaxBlockSpeed = testKeys(t)[1].Address(), 0 }), func(b *bench) {
		ordinary, express := b.tx(0, 0), b.tx(1, 0)
		waiting := b.send(ordinary)
		b.at(150 * ms)
		b.send(express).succeeds().after(160 * ms)
		waiting.succeeds().after(210 * ms)
		b.wantBlock(1, express)
		b.wantBlock(2, ordinary)
	})
}

// Whatever a surge sheds must be exactly what was not executed.
func TestNitroShedsASurgeHonestly(t *testing.T) {
	onBench(t, nitroWith(func(n *NitroOptions) { n.QueueSize, n.MaxTxDataSize = 16, 250 }), func(b *bench) {
		b.at(5 * ms) // so that no block falls exactly on the deadline
		sends := map[*types.Transaction]*send{}
		for i := range 160 {
			tx := b.tx(i%len(b.keys), uint64(i/len(b.keys)))
			sends[tx] = b.send(tx)
		}
		b.at(time.Minute)
		var landed int
		for tx, s := range sends {
			if b.ledger.executed(tx.Hash()) {
				s.succeeds()
				landed++
			} else {
				s.gets("context deadline exceeded")
			}
		}
		equal(b.t, "landed in 12 s at two for each block", landed, 2*49)
	})
}

func TestOnDemandKeepsToTheClockAndToItsPrice(t *testing.T) {
	onBench(t, Options{}, func(b *bench) {
		for nonce := range uint64(30) {
			b.send(b.tx(0, nonce, burning(30e6), capped(1))).succeeds().after(0)
		}
		head := b.ledger.CurrentBlock()
		equal(b.t, "height", head.Number.Uint64(), 30)
		equal(b.t, "timestamp", int64(head.Time), b.began.Unix())
		equal(b.t, "base fee", head.BaseFee.Cmp(big.NewInt(params.GWei)), 0)

		b.at(90 * time.Second)
		b.send(b.tx(1, 0)).succeeds()
		equal(b.t, "timestamp", int64(b.ledger.CurrentBlock().Time), b.began.Unix()+90)
	})
}

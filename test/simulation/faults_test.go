package simulation

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
)

// faults are chances, in percent: of each request, of each bundle or operation, and of each second.
type faults struct {
	readFails, lagging, logsWithheld, nullReceipts          int
	sendsSwallowed, sendsRefused, sendsDelayed, repliesLost int

	bundleReverts, operationFails int

	evictions, reorgs, strangers, spikes, tipFloors, outages, dryRelayers, lowFunds, redelegations, invalidations, crowds int
}

// drawFaults turns on a few kinds, hard. Every kind at once would mostly keep anything from happening.
func drawFaults(chance *rand.Rand) faults {
	often := func() int { return oneOf(chance, 0, 0, 10, 30) }
	rarely := func() int { return oneOf(chance, 0, 0, 0, 8) }
	if chance.IntN(20) == 0 {
		return faults{}
	}
	return faults{
		readFails: rarely(), lagging: often(), logsWithheld: often(), nullReceipts: often(),
		sendsSwallowed: often(), sendsRefused: often(), sendsDelayed: often(), repliesLost: often(),
		bundleReverts: often(), operationFails: rarely(),
		evictions: often(), reorgs: often(), strangers: often(), spikes: rarely(), tipFloors: rarely(), outages: rarely(),
		dryRelayers: rarely(), lowFunds: rarely(), redelegations: rarely(), invalidations: rarely() / 2, crowds: rarely(),
	}
}

// makeBlocks runs the chain. Faults stop at calmAt, and what they broke is then put right.
func (w *simulation) makeBlocks(ctx context.Context, calmAt time.Time) {
	for pause(ctx, w.rules.blockTime) == nil {
		w.step(func() {
			if w.reorganisationDue {
				w.reorganisationDue, w.calm = false, false // it may undo what was put right
				w.reorganise()
			}
			switch {
			case time.Now().Before(calmAt):
				w.mine(w.injectFaults()...)
			case !w.calm:
				w.note("faults stop")
				w.calm, w.faults, w.base, w.leastTip, w.down = true, faults{}, usualBase, 0, false
				w.mine(w.restore)
			default:
				w.mine()
			}
		})
	}
}

// injectFaults injects the faults of one block, and returns those that are changes of state.
func (w *simulation) injectFaults() (changes []func(*state)) {
	strikes := func(percentEachSecond int, what string) bool {
		struck := w.chance.Int64N(int64(100*time.Second)) < int64(percentEachSecond)*int64(w.rules.blockTime)
		if struck {
			w.note("fault: %s", what)
		}
		return struck
	}
	f := w.faults
	if strikes(f.evictions, "the pool is emptied") {
		w.pool = nil
	}
	if strikes(f.reorgs, "reorganisation") {
		w.reorganise()
	}
	if strikes(f.strangers, "a stranger replays a bundle") && len(w.public) > 0 {
		// Any that was ever sent, but most often a recent one, with its operations in part or in whole.
		sent := w.public[len(w.public)-1-w.chance.IntN(min(len(w.public), oneOf(w.chance, 6, 6, len(w.public))))]
		w.pool = slices.Insert(w.pool, 0, w.replay(sent.ops[w.chance.IntN(len(sent.ops)):]))
	}
	if strikes(f.spikes, "the base fee moves") {
		w.base = oneOf[uint64](w.chance, usualBase, usualBase, 3*usualBase, 2*ceiling)
	}
	if strikes(f.tipFloors, "the least tip moves") {
		w.leastTip = oneOf[uint64](w.chance, 0, usualTip+2)
	}
	if strikes(f.crowds, "others start to fill blocks, for good") {
		w.crowd = blockGas * 6 / 10
	}
	if strikes(f.outages, "the endpoint goes down") {
		w.down = true
	} else if w.down && strikes(30, "the endpoint comes back") {
		w.down = false
	}
	if strikes(f.dryRelayers, "a relayer runs dry") {
		relayer, left := oneOf(w.chance, w.relayers...).Address(), oneOf[uint64](w.chance, 0, 700_000*usualBase)
		changes = append(changes, func(s *state) { s.balances[relayer] = left })
	}
	if strikes(f.lowFunds, "the account runs low") {
		left := oneOf[uint64](w.chance, 0, 500_000*ceiling)
		changes = append(changes, func(s *state) { s.deposit, s.balances[w.account.Address()] = left, 0 })
	}
	if strikes(f.redelegations, "the delegate changes") {
		delegate := oneOf(w.chance, append([]common.Address{otherDelegate}, laneAccounts...)...)
		if delegate != otherDelegate {
			w.delegate = delegate
		}
		changes = append(changes, func(s *state) { s.delegate = delegate })
	}
	if strikes(f.invalidations, "validation gets dearer") {
		changes = append(changes, func(s *state) { s.leastVerification = 150_000 })
	}
	if len(changes) == 0 && f != (faults{}) && strikes(10, "the operator steps in") {
		changes = append(changes, w.restore)
	}
	return changes
}

package journal

import (
	"cmp"
	"crypto/sha256"
	"maps"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/userop"
)

// This file keeps the two sums that daily caps limit, for every asset and under any policy:
//
//   - A pending call is held while it is signed or stored whole, since it may then run without being admitted again.
//     So is one that failed in a block which is not safe yet.
//   - An outcome that had an effect, or may have, is charged for a day. Replacing the outcome refunds that.

const (
	// Day is how long a charge counts, at least.
	Day = 24 * time.Hour
	// Charges are summed into buckets of this length. A bucket counts until all of it is a day old.
	bucketLength = 15 * time.Minute
	// A bucket keeps this many tokens apart, which bounds the snapshot. Any more are summed under otherTokens,
	// and that sum counts for each token which the bucket does not name.
	tokensPerBucket = 4096
)

var otherTokens = common.MaxAddress

// Used is how much of an asset counts against a daily cap: what is held, and the charges of the day before now.
// It counts only the calls of an API key, unless that is empty.
func (j *Journal) Used(key string, asset common.Address, now time.Time) *big.Int {
	if key != "" {
		asset = assetOfKey(key, asset)
	}
	j.mu.RLock()
	defer j.mu.RUnlock()
	used := new(big.Int).Set(cmp.Or(j.state.held.durable[asset], common.Big0))
	used.Add(used, cmp.Or(j.state.heldInSpool.durable[asset], common.Big0))
	for _, b := range j.state.charges.durable {
		if b.countsAt(now) {
			used.Add(used, cmp.Or(b.sums[b.keyFor(asset)], common.Big0))
		}
	}
	return used
}

// assetOfKey is the made-up asset under which an API key's share of a real one is summed. Journals store it.
func assetOfKey(key string, asset common.Address) common.Address {
	sum := sha256.Sum256(append(asset[:], key...))
	return common.BytesToAddress(sum[:])
}

// counted is what a call adds to the sums: its spends, and the same again as its API key's share.
func (k Key) counted(spends []call.Spend) []call.Spend {
	owner := call.ScopeOf(k.Batch).Key
	if owner == "" {
		return spends
	}
	both := slices.Clone(spends)
	for _, spend := range spends {
		both = append(both, call.Spend{Asset: assetOfKey(owner, spend.Asset), Amount: spend.Amount})
	}
	return both
}

// isTopUp reports whether a call only moves coins to pay for gas, which caps do not count.
func (e *Entry) isTopUp() bool {
	return (e.Origin() == OriginService || e.Recovered) && call.SameName(e.Batch, TopUpBatch)
}

// hold adds what a pending call would spend to the held sums, or with a sign of -1 takes it out.
func (s *state) hold(ref Ref, c *call.Call, sign int) {
	if !(&Entry{Ref: ref}).isTopUp() {
		s.holdSpends(ref.counted(c.Spends()), sign)
	}
}

func (s *state) holdSpends(spends []call.Spend, sign int) { addSpends(&s.held, spends, sign) }

func addSpends(sums *staged[common.Address, *big.Int], spends []call.Spend, sign int) {
	for _, spend := range spends {
		sum := new(big.Int).Add(cmp.Or(sums.get(spend.Asset), common.Big0), withSign(spend.Amount, sign))
		if sum.Sign() == 0 {
			sum = nil
		}
		sums.set(spend.Asset, sum)
	}
}

// holdOperation is hold for the calls of an operation, which it returns. There are none if it is no pack.
func (s *state) holdOperation(operation *Operation, sign int) []*call.Call {
	calls, _ := userop.Calls(s.account, operation.Op.CallData)
	for i, c := range calls[:min(len(calls), len(operation.Calls))] {
		s.hold(operation.Calls[i].Ref, c, sign)
	}
	return calls
}

func withSign(amount *big.Int, sign int) *big.Int {
	if sign < 0 {
		return new(big.Int).Neg(amount)
	}
	return amount
}

// SetAmounts gives an outcome the Payment, the Spends and the Targets of its call.
func (e *Entry) SetAmounts(c *call.Call) {
	e.Payment, e.Spends = c.Payment(), c.Spends()
	if slices.EqualFunc(e.Spends, e.Payment.Spends(), call.Spend.Equal) {
		e.Spends = nil
	}
	if e.Payment == nil {
		e.Targets = c.Targets()
	}
}

// bill collects what one commit charges and refunds, by the start of each bucket.
type bill map[time.Time]call.Totals

// add charges an outcome, or with a sign of -1 refunds it. It does nothing unless the call may have had an effect.
func (b bill) add(outcome *Entry, sign int) {
	if outcome.Status != call.Succeeded && outcome.Status != call.Unknown || outcome.isTopUp() {
		return
	}
	// The journal's own clock is used where it can be. It is never before the block, and no node can set it.
	at, spends := outcome.Time, outcome.Spends
	if outcome.Recovered && outcome.When().Before(at) {
		at = outcome.When()
	}
	if spends == nil {
		spends = outcome.Payment.Spends()
	}
	start := bucketStart(at)
	for _, spend := range outcome.counted(spends) {
		if b[start] == nil {
			b[start] = call.Totals{}
		}
		b[start].Add(spend.Asset, withSign(spend.Amount, sign))
	}
}

// charges lists the part of a bill that still counts.
func (b bill) charges(now time.Time) (charges []Charged) {
	for start, sums := range b {
		if changes := (&bucket{start, sums}); changes.countsAt(now) {
			charges = append(charges, changes.list()...)
		}
	}
	return charges
}

// refund takes back the charge for an outcome that a record is about to replace, and returns that outcome. It
// returns nil if the call has none. One with other content belongs to another call, so its charge stays.
func (s *state) refund(ref Ref, archived archivedOutcomes) *Entry {
	replaced := archived[ref.Key]
	if m := s.find(ref.Key); m != nil {
		replaced = &m.Entry
	}
	if replaced == nil || replaced.Status == call.Pending || replaced.Content != ref.Content {
		return nil
	}
	s.bill.add(replaced, -1)
	return replaced
}

// bucket holds the sums of the charges of one stretch of time. Readers share it, so it is copied to be changed.
type bucket struct {
	start time.Time
	sums  call.Totals
}

func bucketStart(at time.Time) time.Time { return at.UTC().Truncate(bucketLength) }

func (b *bucket) countsAt(now time.Time) bool { return b.start.Add(bucketLength + Day).After(now) }

// keyFor is where an asset is summed. No key is ever deleted, so a refund finds the sum that was charged.
func (b *bucket) keyFor(asset common.Address) common.Address {
	if b.sums[asset] != nil || asset == call.Native || len(b.sums) < tokensPerBucket {
		return asset
	}
	return otherTokens
}

func (b *bucket) list() (charges []Charged) {
	for _, asset := range b.sums.Assets() {
		charges = append(charges, Charged{asset, b.sums[asset], b.start})
	}
	return charges
}

// charge adds charges and refunds to their buckets, and drops the buckets that have stopped counting by then.
func (s *state) charge(charges ...Charged) error {
	changed := map[time.Time]*bucket{}
	for _, charged := range charges {
		if charged.Amount == nil || charged.At.IsZero() {
			return invalid("a charge of %v needs a time and an amount", charged.Asset)
		}
		start := bucketStart(charged.At)
		b := changed[start]
		if b == nil {
			b = &bucket{start, call.Totals{}}
			if earlier := s.charges.get(start); earlier != nil {
				maps.Copy(b.sums, earlier.sums)
			}
			changed[start] = b
		}
		key := b.keyFor(charged.Asset)
		b.sums[key] = new(big.Int).Add(cmp.Or(b.sums[key], common.Big0), charged.Amount)
		if b.sums[key].Sign() < 0 { // format 1 charged the call at another time, or not at all
			b.sums[key] = common.Big0
		}
	}
	for start, b := range changed {
		for _, other := range slices.Collect(s.charges.values()) {
			if !other.countsAt(start) {
				s.charges.set(other.start, nil)
			}
		}
		s.charges.set(start, b)
	}
	return nil
}

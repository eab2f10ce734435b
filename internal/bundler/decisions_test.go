package bundler

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/journal"
)

func TestDeliveryMoves(t *testing.T) {
	usual := prospects{canReprice: true, patience: 12 * time.Second}
	atCeiling, spent, outbid, crowded := usual, usual, usual, usual
	crowded.crowdedOut = true
	atCeiling.aboveCeiling, spent.canReprice, outbid.belowBaseFee = true, false, true
	for name, c := range map[string]struct {
		class     chain.Class
		answers   int
		after     time.Duration
		prospects prospects
		want      move
	}{
		"held a while":               {chain.AlreadyKnown, 2, 11 * time.Second, usual, resend},
		"held with no room for it":   {chain.AlreadyKnown, 2, 3 * time.Second, crowded, split},
		"held too long":              {chain.AlreadyKnown, 2, 12 * time.Second, usual, reprice},
		"held with no prices left":   {chain.AlreadyKnown, 2, time.Hour, spent, resend},
		"held under the base fee":    {chain.AlreadyKnown, 1, 0, outbid, reprice},
		"an outage is not a price":   {chain.Transient, 50, time.Hour, usual, resend},
		"probably mined":             {chain.NonceUsed, 9, 11 * time.Second, outbid, resend},
		"a nonce that stays taken":   {chain.NonceUsed, 9, 12 * time.Second, usual, giveUp},
		"underpriced":                {chain.Underpriced, 1, 0, usual, reprice},
		"underpriced at the ceiling": {chain.Underpriced, 9, 0, atCeiling, resend},
		"outbid with no prices left": {chain.ReplacementUnderpriced, 4, 0, spent, giveUp},
		"dry":                        {chain.InsufficientFunds, 1, 0, usual, giveUp},
		"an odd answer once":         {chain.Unrecognised, 1, 0, usual, resend},
		"an odd answer every time":   {chain.Unrecognised, 4, 0, usual, giveUp},
	} {
		var d delivery
		start := time.Unix(1, 0)
		for range c.answers {
			d.answered(&chain.SendError{Class: c.class}, start, time.Second)
		}
		if got := d.next(start.Add(c.after), c.prospects); got != c.want {
			t.Errorf("%s: move %d, want %d", name, got, c.want)
		}
	}
}

func TestUsageFollowsTheFullestOfRecentBundles(t *testing.T) {
	var p pace
	for i, want := range []uint64{1028, 1028, 1028, 773} {
		if p.sawUsage(750-uint64(i), 1000); p.usage() != want {
			t.Errorf("after %d bundles: %d, want %d", i+1, p.usage(), want)
		}
	}
	if least := p.leastUsed(1000); least != 746 {
		t.Errorf("least used is %d, want just under the emptiest bundle's 747", least)
	}
}

func TestNewGroupDoesNotWaitBehindABacklog(t *testing.T) {
	b := newBacklog()
	for i := range uint64(100) {
		b.add(&pendingCall{group: 1, arrival: i})
	}
	lone := &pendingCall{group: 2, arrival: 100}
	b.add(lone)
	first := b.next(false)
	if b.next(false) != lone {
		t.Error("the lone call was not second")
	}
	if first.onlyInGroup || !lone.onlyInGroup {
		t.Error("only the lone call may pass those that are already simulated")
	}
}

// Whatever is taken, settled or put back, each order key finishes in input order and loses nothing.
func TestBacklogKeepsOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := newBacklog()
		var (
			added, finished uint64
			taken           [][]*pendingCall
			last            = map[string]uint64{}
		)
		take := func(length int) bool {
			first := b.next(false)
			var segment []*pendingCall
			for next := first; next != nil; next = b.successor(first, func(*pendingCall) bool { return len(segment) < length }) {
				segment = append(segment, next)
			}
			if first != nil {
				taken = append(taken, segment)
			}
			return first != nil
		}
		settle := func(index, ran int) {
			for i, next := range taken[index] {
				if i >= ran {
					b.putBack(next)
					continue
				}
				if next.Order != "" && next.arrival < last[next.Order] {
					t.Fatalf("call %d of key %s ran after call %d", next.arrival, next.Order, last[next.Order])
				}
				last[next.Order] = next.arrival
				finished++
				b.release(next)
			}
			taken = slices.Delete(taken, index, index+1)
		}
		t.Repeat(map[string]func(*rapid.T){
			"add": func(t *rapid.T) {
				added++
				order := rapid.SampledFrom([]string{"", "a", "b"}).Draw(t, "order")
				b.add(&pendingCall{Ref: journal.Ref{Order: order}, group: rapid.Uint64Range(0, 2).Draw(t, "group"), arrival: added})
			},
			"take": func(t *rapid.T) { take(rapid.IntRange(1, 4).Draw(t, "length")) },
			"settle": func(t *rapid.T) {
				if len(taken) > 0 {
					settle(rapid.IntRange(0, len(taken)-1).Draw(t, "segment"), rapid.IntRange(0, 4).Draw(t, "ran"))
				}
			},
		})
		for take(1) || len(taken) > 0 {
			settle(len(taken)-1, 4)
		}
		if finished != added || len(b.orders)+len(b.groups) > 0 {
			t.Fatalf("%d of %d finished, leaving %d keys and %d groups", finished, added, len(b.orders), len(b.groups))
		}
	})
}

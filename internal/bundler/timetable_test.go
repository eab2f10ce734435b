package bundler

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/journal"
)

// followed is how the polling of a made-up chain went.
type followed struct {
	pollsPerBlock float64
	meanDelay     time.Duration // from a block being there to be found, to the poll that finds it
}

// followChain polls a chain for 400 blocks, and sends a transaction after each. The next function says when the
// block after one comes, given when that transaction was taken.
func followChain(guessedBlockTime, roundTrip time.Duration, next func(block, sent time.Time) time.Time) followed {
	const blocks = 400
	now := time.Unix(1e9, 0)
	v := newChainView(chain.Info{BlockTime: guessedBlockTime}, finality{confirmations: 1}, nil, snapshot{roundTrip: roundTrip}, now)
	var (
		polls  int
		delays time.Duration
		head   uint64
	)
	for comes := next(now, now); head < blocks; polls++ {
		asked := later(now, v.pace.timetable.nextPoll(v.pace.blockTime, v.pace.roundTrip))
		now = asked.Add(roundTrip)
		sent, before := now.Add(roundTrip), head
		for ; !comes.After(asked); comes = next(comes, sent) {
			head, delays = head+1, delays+asked.Sub(comes)
		}
		if v.sawHead(headPoll{head: chain.Header{Number: head}, asked: asked}, now); head > before {
			v.pace.timetable.sent(sent)
		}
	}
	return followed{float64(polls) / float64(head), delays / time.Duration(head)}
}

func TestPollsComeSoonAfterBlocksAndFewMiss(t *testing.T) {
	const ms = time.Millisecond
	random := rand.New(rand.NewPCG(1, 2))
	every := func(interval, jitter time.Duration) func(block, _ time.Time) time.Time {
		return func(block, _ time.Time) time.Time {
			return block.Add(interval - jitter + time.Duration(random.Int64N(int64(2*jitter)+1)))
		}
	}
	onDemand := func(_, sent time.Time) time.Time { return sent.Add(10 * ms) }
	for name, c := range map[string]struct {
		guess, roundTrip time.Duration
		next             func(block, sent time.Time) time.Time
		worst            followed
	}{
		"steady blocks":          {500 * ms, 120 * ms, every(500*ms, 0), followed{1.6, 80 * ms}},
		"a node next door":       {500 * ms, ms, every(500*ms, 0), followed{2, 60 * ms}},
		"uneven blocks":          {400 * ms, 60 * ms, every(400*ms, 100*ms), followed{2.5, 90 * ms}},
		"slow blocks":            {12 * time.Second, 120 * ms, every(12*time.Second, 500*ms), followed{2.5, 1200 * ms}},
		"slower than was known":  {500 * ms, 120 * ms, every(2*time.Second, 0), followed{2, 250 * ms}},
		"quicker than was known": {3 * time.Second, 120 * ms, every(450*ms, 0), followed{1.6, 100 * ms}},
		"blocks on demand":       {500 * ms, 120 * ms, onDemand, followed{2, 90 * ms}},
		"on demand, next door":   {500 * ms, ms, onDemand, followed{2.5, 8 * ms}},
	} {
		if got := followChain(c.guess, c.roundTrip, c.next); got.pollsPerBlock > c.worst.pollsPerBlock || got.meanDelay > c.worst.meanDelay {
			t.Errorf("%s: %+v, want at most %+v", name, got, c.worst)
		} else {
			t.Logf("%s: %+v", name, got)
		}
	}
}

func TestAnIdleEngineLooksSeldom(t *testing.T) {
	// A development node's identity is asked with each look, and its blocks are safe at once.
	for name, c := range map[string]struct {
		unsafe []journal.Anchor
		most   int
	}{"all is safe": {nil, 6}, "a block may yet be replaced": {[]journal.Anchor{{Number: 1}}, 10}} {
		began := time.Unix(1e9, 0)
		s := &state{view: chainView{polledAt: began, unsafe: c.unsafe}}
		var (
			watch idleWatch
			looks []time.Time
		)
		for now := began; now.Sub(began) < time.Hour; now = now.Add(auditEvery) {
			for range watch.next(auditor{}, s, now) {
				looks = append(looks, now)
			}
		}
		if len(looks) < 4*60 {
			t.Errorf("%s: only %d looks in an hour", name, len(looks))
		}
		for i, at := range looks[c.most:] {
			if at.Sub(looks[i]) < time.Minute {
				t.Errorf("%s: more than %d looks in the minute after %s", name, c.most, looks[i].Sub(began))
			}
		}
	}
}

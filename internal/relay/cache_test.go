package relay

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"pgregory.net/rapid"

	"github.com/sei-lanes/lanes/internal/chain"
)

// world drives a cache on a virtual clock.
type world struct {
	*cache
	now    time.Time
	nonces map[common.Address]uint64 // the chain's
	made   int
}

var roomy = Capacity{Transactions: 1e6, PerSender: 1e6, Bytes: 1e9}

func newWorld(capacity Capacity, sendWaits bool) *world {
	return &world{cache: newCache(capacity, sendWaits, 0), now: time.Unix(1e9, 0), nonces: map[common.Address]uint64{}}
}

func (w *world) tx(sender byte, nonce uint64) *held {
	w.made++
	return newHeld(record{From: common.Address{sender}, Nonce: nonce, Raw: fmt.Appendf(nil, "%010d", w.made), Accepted: w.now.Unix()})
}

func (w *world) offer(txs ...*held) []error {
	fresh, verdicts := w.vet(txs)
	for _, tx := range fresh {
		w.add(tx, w.now)
	}
	return verdicts
}

func (w *world) hold(sender byte, nonces ...uint64) (last *held) {
	for _, nonce := range nonces {
		last = w.tx(sender, nonce)
		w.offer(last)
	}
	return last
}

// after lets time pass, reads the nonces that are due, and returns what the cache then sends.
func (w *world) after(d time.Duration) []flight {
	w.now = w.now.Add(d)
	for _, address := range w.sweep(w.now) {
		w.observed(address, w.nonces[address], w.nonces[address], w.now)
	}
	return w.take(w.now)
}

// answer gives the same answer to everything in flights, and names what they carried, as in "1:0 1:1".
func (w *world) answer(flights []flight, answer error) string {
	var names []string
	for _, f := range flights {
		w.answered(f, slices.Repeat([]error{answer}, len(f.txs)), w.now)
		for _, tx := range f.txs {
			names = append(names, fmt.Sprintf("%d:%d", tx.From[0], tx.Nonce))
		}
	}
	return strings.Join(names, " ")
}

func (w *world) want(t *testing.T, d time.Duration, answer error, sent string) {
	t.Helper()
	if got := w.answer(w.after(d), answer); got != sent {
		t.Fatalf("sent %q, want %q", got, sent)
	}
}

func (w *world) wantStatus(t *testing.T, tx *held, state State, reason string) {
	t.Helper()
	if got, _ := w.status(tx.hash); got.State != state || !strings.Contains(got.Reason, reason) {
		t.Fatalf("the status is %+v, want %s for %q", got, state, reason)
	}
}

func objection(class chain.Class) error {
	return &chain.SendError{Class: class, Message: class.String()}
}

func TestAGapHoldsBackWhatFollowsIt(t *testing.T) {
	w := newWorld(roomy, false)
	last := w.hold(1, 1, 0, 3)
	w.want(t, 0, nil, "1:0 1:1")
	w.wantStatus(t, last, Held, "nonce 2")
	w.hold(1, 2)
	w.want(t, 0, nil, "1:2 1:3")
}

func TestALoneSenderDoesNotWaitBehindABusyOne(t *testing.T) {
	w := newWorld(roomy, true)
	for nonce := range uint64(10_000) {
		w.hold(1, nonce)
	}
	w.hold(2, 0)
	flights := w.after(0)
	if at := slices.IndexFunc(flights, func(f flight) bool { return f.txs[0].From[0] == 2 }); at < 0 || at > 1 || len(flights) != maxAhead+1 {
		t.Errorf("it went at place %d of %d", at, len(flights))
	}
}

func TestOnlyTheChainsNonceLetsATransactionGo(t *testing.T) {
	w := newWorld(roomy, false)
	tx := w.hold(1, 0)
	w.want(t, 0, nil, "1:0")
	w.want(t, time.Second, nil, "")
	w.want(t, 3*time.Second, nil, "") // taken for lost
	w.want(t, time.Second, objection(chain.NonceUsed), "1:0")
	w.observed(tx.From, 1, 0, w.now)
	w.wantStatus(t, tx, Forwarded, "")

	// The block is reorganised away before it has its confirmations.
	w.want(t, 4*time.Second, nil, "1:0")
	w.nonces[tx.From] = 1
	w.want(t, time.Second, nil, "")
	if len(w.byHash) > 0 || len(w.senders) > 0 || w.bytes > 0 {
		t.Errorf("%d transactions are still held", len(w.byHash))
	}
}

func TestRetriesBackOff(t *testing.T) {
	w := newWorld(roomy, true)
	w.hold(1, 0)
	tries := 0
	for range 6000 {
		if w.answer(w.after(10*time.Millisecond), objection(chain.Transient)) != "" {
			tries++
		}
	}
	if tries != 10 {
		t.Errorf("%d tries in a minute, want 10 as the pause doubles from 100 ms", tries)
	}
}

func TestARefusalHoldsUpOnlyItsSenderUntilItIsReplaced(t *testing.T) {
	w := newWorld(roomy, false)
	bad := w.hold(1, 0)
	w.want(t, 0, objection(chain.GasTooLow), "1:0")
	behind := w.hold(1, 1)
	w.hold(2, 0)
	w.want(t, 0, nil, "2:0")
	w.wantStatus(t, bad, Refused, "gas too low")
	w.wantStatus(t, behind, Held, bad.hash.Hex())

	good := w.hold(1, 0)
	if flights := w.after(0); len(flights) != 1 || !slices.Equal(flights[0].txs, []*held{good, behind}) {
		t.Fatalf("sent %v", flights)
	}
	w.wantStatus(t, bad, Replaced, "")
	if err := w.offer(bad)[0]; err == nil {
		t.Error("a replay undid the replacement")
	}
}

func TestTheWindowFollowsTheDrain(t *testing.T) {
	for _, drain := range []int{50, 400} { // in each block of 250 ms
		w := newWorld(roomy, true)
		for nonce := range uint64(400) {
			for sender := range byte(100) {
				w.hold(sender, nonce)
			}
		}
		var queue []flight
		for block := range 80 {
			queue = append(queue, w.after(0)...)
			if wait := len(queue) / drain; block > 2 && wait < 1 || block > 20 && wait > 8 {
				t.Fatalf("draining %d, block %d finds %d waiting", drain, block, len(queue))
			}
			w.now = w.now.Add(250 * time.Millisecond)
			taken := min(drain, len(queue))
			w.answer(queue[:taken], nil)
			queue = queue[taken:]
		}
		before := w.pace.window()
		if w.answer(queue, objection(chain.Transient)); w.pace.window() > before/2 || w.pace.window() < before/2-2 {
			t.Errorf("one burst of refusals took the window from %d to %d", before, w.pace.window())
		}
	}
}

func TestAFullCacheRefusesAllButWhatUnblocks(t *testing.T) {
	for _, capacity := range []Capacity{{2, 9, 900}, {9, 2, 900}, {9, 9, 29}} {
		w := newWorld(capacity, false)
		first := w.tx(1, 1)
		if v := w.offer(first, w.tx(1, 2), w.tx(1, 3)); v[0] != nil || v[1] != nil || !errors.Is(v[2], ErrFull) {
			t.Errorf("%+v: the verdicts are %v", capacity, v)
		}
		w.after(0)
		if err := errors.Join(w.offer(first, w.tx(1, 2))...); err != nil {
			t.Errorf("%+v: a repeat and a replacement met %v", capacity, err)
		}
		if err := w.offer(w.tx(1, 0))[0]; (err == nil) != (capacity.Bytes >= 30) {
			t.Errorf("%+v: filling the gap met %v", capacity, err)
		}
	}
}

func TestExpiryDropsASenderWhole(t *testing.T) {
	w := newWorld(roomy, false)
	w.hold(1, 5)
	w.after(time.Hour)
	behind, young := w.hold(1, 6), w.hold(2, 5)
	w.expire(w.now.Add(-time.Minute))
	w.wantStatus(t, behind, Expired, "")
	w.wantStatus(t, young, Held, "")
}

func TestWhatAwaitsConfirmationsExpiresNothing(t *testing.T) {
	w := newWorld(roomy, false)
	old := w.hold(1, 0)
	w.want(t, time.Hour, nil, "1:0")
	young := w.hold(1, 1)
	w.observed(old.From, 1, 0, w.now)
	w.expire(w.now.Add(-time.Minute))
	w.wantStatus(t, young, Held, "")
}

// Whatever the upstream answers, and in whatever order, nothing leaves the cache before the chain
// has its nonce, and everything does once the upstream behaves.
func TestNothingIsLostOrStuck(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := newWorld(roomy, rapid.Bool().Draw(t, "sendWaits"))
		var flying []flight
		offered := map[common.Address]uint64{}
		land := func(f flight) {
			for _, tx := range f.txs {
				if w.nonces[tx.From] == tx.Nonce {
					w.nonces[tx.From]++
				}
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"offer": func(t *rapid.T) {
				sender := rapid.ByteMax(2).Draw(t, "sender")
				next := offered[common.Address{sender}]
				nonce := next - min(next, rapid.Uint64Max(2).Draw(t, "back"))
				if w.offer(w.tx(sender, nonce))[0] == nil && nonce == next {
					offered[common.Address{sender}]++
				}
			},
			"wait": func(t *rapid.T) {
				flying = append(flying, w.after(time.Duration(rapid.IntRange(0, 4000).Draw(t, "ms"))*time.Millisecond)...)
			},
			"answer": func(t *rapid.T) {
				if len(flying) == 0 {
					return
				}
				i := rapid.IntRange(0, len(flying)-1).Draw(t, "flight")
				if rapid.Bool().Draw(t, "lands") {
					land(flying[i])
				}
				var answer error
				if rapid.Bool().Draw(t, "fails") {
					answer = objection(chain.Class(rapid.Uint8Max(uint8(chain.Unrecognised)).Draw(t, "class")))
				}
				w.answer(flying[i:i+1], answer)
				flying = slices.Delete(flying, i, i+1)
			},
			"": func(t *rapid.T) {
				ahead := 0
				for address, end := range offered {
					s := cmp.Or(w.senders[address], new(sender))
					if next := w.nonces[address]; uint64(len(s.between(next, end))) != end-next {
						t.Fatalf("nonces %d to %d are owed, and %v are held", next, end, w.cache.nonces(address))
					}
					ahead += s.ahead()
				}
				if ahead != w.ahead {
					t.Fatalf("%d are ahead, and the cache counts %d", ahead, w.ahead)
				}
			},
		})
		for range 120 {
			for _, f := range flying {
				land(f)
			}
			w.answer(flying, nil)
			flying = w.after(time.Second)
		}
		if len(w.byHash) > 0 {
			t.Fatalf("%d are still held", len(w.byHash))
		}
	})
}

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

// cacheFixture drives a cache on a virtual clock.
type cacheFixture struct {
	*cache
	now    time.Time
	nonces map[common.Address]uint64 // the chain's
	made   int
}

var roomy = Capacity{Transactions: 1e6, PerSender: 1e6, Bytes: 1e9}

func newCacheFixture(capacity Capacity, sendWaits bool) *cacheFixture {
	return &cacheFixture{cache: newCache(capacity, sendWaits, 0), now: time.Unix(1e9, 0), nonces: map[common.Address]uint64{}}
}

func (f *cacheFixture) tx(sender byte, nonce uint64) *heldTx {
	f.made++
	return newHeld(record{From: common.Address{sender}, Nonce: nonce, Raw: fmt.Appendf(nil, "%010d", f.made), Accepted: f.now.Unix()})
}

func (f *cacheFixture) offer(txs ...*heldTx) []error {
	fresh, errs := f.admit(txs)
	for _, tx := range fresh {
		f.add(tx, f.now)
	}
	return errs
}

func (f *cacheFixture) hold(sender byte, nonces ...uint64) (last *heldTx) {
	for _, nonce := range nonces {
		last = f.tx(sender, nonce)
		f.offer(last)
	}
	return last
}

// after lets time pass, reads the nonces that are due, and returns what the cache then sends.
func (f *cacheFixture) after(d time.Duration) []batch {
	f.now = f.now.Add(d)
	for _, address := range f.sweep(f.now) {
		f.handleNonces(address, f.nonces[address], f.nonces[address], f.now)
	}
	return f.take(f.now)
}

// answer gives the same answer to every transaction in batches, and lists them as sender:nonce, as
// in "1:0 1:1".
func (f *cacheFixture) answer(batches []batch, answer error) string {
	var names []string
	for _, b := range batches {
		f.handleAnswers(b, slices.Repeat([]error{answer}, len(b.txs)), f.now)
		for _, tx := range b.txs {
			names = append(names, fmt.Sprintf("%d:%d", tx.From[0], tx.Nonce))
		}
	}
	return strings.Join(names, " ")
}

func (f *cacheFixture) want(t *testing.T, d time.Duration, answer error, sent string) {
	t.Helper()
	if got := f.answer(f.after(d), answer); got != sent {
		t.Fatalf("sent %q, want %q", got, sent)
	}
}

func (f *cacheFixture) wantStatus(t *testing.T, tx *heldTx, state State, reason string) {
	t.Helper()
	if got, _ := f.status(tx.hash); got.State != state || !strings.Contains(got.Reason, reason) {
		t.Fatalf("the status is %+v, want %s for %q", got, state, reason)
	}
}

func refusal(class chain.Class) error {
	return &chain.SendError{Class: class, Message: class.String()}
}

func TestAGapHoldsBackWhatFollowsIt(t *testing.T) {
	f := newCacheFixture(roomy, false)
	last := f.hold(1, 1, 0, 3)
	f.want(t, 0, nil, "1:0 1:1")
	f.wantStatus(t, last, Held, "nonce 2")
	f.hold(1, 2)
	f.want(t, 0, nil, "1:2 1:3")
}

func TestALoneSenderDoesNotWaitBehindABusyOne(t *testing.T) {
	f := newCacheFixture(roomy, true)
	for nonce := range uint64(10_000) {
		f.hold(1, nonce)
	}
	f.hold(2, 0)
	batches := f.after(0)
	if at := slices.IndexFunc(batches, func(b batch) bool { return b.txs[0].From[0] == 2 }); at < 0 || at > 1 || len(batches) != maxAhead+1 {
		t.Errorf("it went at place %d of %d", at, len(batches))
	}
}

func TestOnlyTheChainsNonceLetsATransactionGo(t *testing.T) {
	f := newCacheFixture(roomy, false)
	tx := f.hold(1, 0)
	f.want(t, 0, nil, "1:0")
	f.want(t, time.Second, nil, "")
	f.want(t, 3*time.Second, nil, "") // taken for lost
	f.want(t, time.Second, refusal(chain.NonceUsed), "1:0")
	f.handleNonces(tx.From, 1, 0, f.now)
	f.wantStatus(t, tx, Forwarded, "")

	// The block is reorganised away before it has its confirmations.
	f.want(t, 4*time.Second, nil, "1:0")
	f.nonces[tx.From] = 1
	f.want(t, time.Second, nil, "")
	if len(f.byHash) > 0 || len(f.senders) > 0 || f.bytes > 0 {
		t.Errorf("%d transactions are still held", len(f.byHash))
	}
}

func TestRetriesBackOff(t *testing.T) {
	f := newCacheFixture(roomy, true)
	f.hold(1, 0)
	tries := 0
	for range 6000 {
		if f.answer(f.after(10*time.Millisecond), refusal(chain.Transient)) != "" {
			tries++
		}
	}
	if tries != 10 {
		t.Errorf("%d tries in a minute, want 10 as the pause doubles from 100 ms", tries)
	}
}

func TestARefusalHoldsUpOnlyItsSenderUntilItIsReplaced(t *testing.T) {
	f := newCacheFixture(roomy, false)
	bad := f.hold(1, 0)
	f.want(t, 0, refusal(chain.GasTooLow), "1:0")
	behind := f.hold(1, 1)
	f.hold(2, 0)
	f.want(t, 0, nil, "2:0")
	f.wantStatus(t, bad, Refused, "gas too low")
	f.wantStatus(t, behind, Held, bad.hash.Hex())

	good := f.hold(1, 0)
	if batches := f.after(0); len(batches) != 1 || !slices.Equal(batches[0].txs, []*heldTx{good, behind}) {
		t.Fatalf("sent %v", batches)
	}
	f.wantStatus(t, bad, Replaced, "")
	if err := f.offer(bad)[0]; err == nil {
		t.Error("a replay undid the replacement")
	}
}

func TestTheWindowFollowsTheDrain(t *testing.T) {
	for _, drain := range []int{50, 400} { // in each block of 250 ms
		f := newCacheFixture(roomy, true)
		for nonce := range uint64(400) {
			for sender := range byte(100) {
				f.hold(sender, nonce)
			}
		}
		var queue []batch
		for block := range 80 {
			queue = append(queue, f.after(0)...)
			if wait := len(queue) / drain; block > 2 && wait < 1 || block > 20 && wait > 8 {
				t.Fatalf("draining %d, block %d finds %d waiting", drain, block, len(queue))
			}
			f.now = f.now.Add(250 * time.Millisecond)
			taken := min(drain, len(queue))
			f.answer(queue[:taken], nil)
			queue = queue[taken:]
		}
		before := f.pacer.window()
		if f.answer(queue, refusal(chain.Transient)); f.pacer.window() > before/2 || f.pacer.window() < before/2-2 {
			t.Errorf("one burst of refusals took the window from %d to %d", before, f.pacer.window())
		}
	}
}

func TestAFullCacheRefusesAllButWhatUnblocks(t *testing.T) {
	for _, capacity := range []Capacity{{2, 9, 900}, {9, 2, 900}, {9, 9, 29}} {
		f := newCacheFixture(capacity, false)
		first := f.tx(1, 1)
		if v := f.offer(first, f.tx(1, 2), f.tx(1, 3)); v[0] != nil || v[1] != nil || !errors.Is(v[2], ErrFull) {
			t.Errorf("%+v: the verdicts are %v", capacity, v)
		}
		f.after(0)
		if err := errors.Join(f.offer(first, f.tx(1, 2))...); err != nil {
			t.Errorf("%+v: a repeat and a replacement met %v", capacity, err)
		}
		if err := f.offer(f.tx(1, 0))[0]; (err == nil) != (capacity.Bytes >= 30) {
			t.Errorf("%+v: filling the gap met %v", capacity, err)
		}
	}
}

func TestExpiryDropsASenderWhole(t *testing.T) {
	f := newCacheFixture(roomy, false)
	f.hold(1, 5)
	f.after(time.Hour)
	behind, young := f.hold(1, 6), f.hold(2, 5)
	f.expire(f.now.Add(-time.Minute))
	f.wantStatus(t, behind, Expired, "")
	f.wantStatus(t, young, Held, "")
}

func TestWhatAwaitsConfirmationsExpiresNothing(t *testing.T) {
	f := newCacheFixture(roomy, false)
	old := f.hold(1, 0)
	f.want(t, time.Hour, nil, "1:0")
	young := f.hold(1, 1)
	f.handleNonces(old.From, 1, 0, f.now)
	f.expire(f.now.Add(-time.Minute))
	f.wantStatus(t, young, Held, "")
}

// Whatever the upstream answers, and in whatever order, no transaction leaves the cache before its
// nonce is used on chain. Once the upstream behaves, all of them do.
func TestNothingIsLostOrStuck(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := newCacheFixture(roomy, rapid.Bool().Draw(t, "sendWaits"))
		var unanswered []batch
		offered := map[common.Address]uint64{}
		land := func(b batch) {
			for _, tx := range b.txs {
				if f.nonces[tx.From] == tx.Nonce {
					f.nonces[tx.From]++
				}
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"offer": func(t *rapid.T) {
				sender := rapid.ByteMax(2).Draw(t, "sender")
				next := offered[common.Address{sender}]
				nonce := next - min(next, rapid.Uint64Max(2).Draw(t, "back"))
				if f.offer(f.tx(sender, nonce))[0] == nil && nonce == next {
					offered[common.Address{sender}]++
				}
			},
			"wait": func(t *rapid.T) {
				unanswered = append(unanswered, f.after(time.Duration(rapid.IntRange(0, 4000).Draw(t, "ms"))*time.Millisecond)...)
			},
			"answer": func(t *rapid.T) {
				if len(unanswered) == 0 {
					return
				}
				i := rapid.IntRange(0, len(unanswered)-1).Draw(t, "batch")
				if rapid.Bool().Draw(t, "lands") {
					land(unanswered[i])
				}
				var answer error
				if rapid.Bool().Draw(t, "fails") {
					answer = refusal(chain.Class(rapid.Uint8Max(uint8(chain.Unrecognised)).Draw(t, "class")))
				}
				f.answer(unanswered[i:i+1], answer)
				unanswered = slices.Delete(unanswered, i, i+1)
			},
			"": func(t *rapid.T) {
				ahead := 0
				for address, end := range offered {
					s := cmp.Or(f.senders[address], new(sender))
					if next := f.nonces[address]; uint64(len(s.between(next, end))) != end-next {
						t.Fatalf("nonces %d to %d are owed, and %v are held", next, end, f.cache.nonces(address))
					}
					ahead += s.ahead()
				}
				if ahead != f.ahead {
					t.Fatalf("%d are ahead, and the cache counts %d", ahead, f.ahead)
				}
			},
		})
		for range 120 {
			for _, b := range unanswered {
				land(b)
			}
			f.answer(unanswered, nil)
			unanswered = f.after(time.Second)
		}
		if len(f.byHash) > 0 {
			t.Fatalf("%d are still held", len(f.byHash))
		}
	})
}

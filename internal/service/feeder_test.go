package service

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/journal/journaltest"
)

const testWindow = 4

func newWindowFixture(t *testing.T) *intakeFixture {
	f := newIntakeFixture(t, nil, 1000)
	f.intake.window, f.intake.onFinished = admission.Load{Calls: testWindow, Bytes: 1 << 20}, f.finished
	return f
}

func payments(prefix, order string, count int) (calls []*call.Call) {
	for i := range count {
		calls = append(calls, payment(fmt.Sprint(prefix, i), order, 1))
	}
	return calls
}

func (f *intakeFixture) feedAll() {
	f.t.Helper()
	for more := true; more; {
		var err error
		if more, err = f.intake.feedOnce(f.t.Context()); err != nil {
			f.t.Fatal(err)
		}
	}
}

func (f *intakeFixture) accept(group Group, calls ...*call.Call) *Receipt {
	f.t.Helper()
	receipt, err := f.intake.Accept(f.t.Context(), Request{Calls: calls, Group: group})
	if err != nil {
		f.t.Fatal(err)
	}
	return receipt
}

func TestAShortQueueIsNotSpooled(t *testing.T) {
	f := newWindowFixture(t)
	f.accept(1, payments("a", "key", testWindow)...)
	f.wantAdded("a0", "a1", "a2", "a3")
	if last := f.journal.Spool().Last; last != 0 {
		t.Fatalf("%d calls were spooled", last)
	}
}

func TestRequestsTakeTurnsOutOfTheSpool(t *testing.T) {
	f := newWindowFixture(t)
	f.accept(1, payments("a", "", journal.SmallRequest)...)
	f.accept(2, payments("b", "", journal.SmallRequest)...)
	f.accept(3, payments("c", "key", journal.SmallRequest)...)
	f.wantAdded()
	f.feedAll()
	f.wantAdded("a0", "c0", "b0", "c1", "a1", "c2", "b1", "c3")
	if load := f.queue.load(); load.Calls != 3*journal.SmallRequest {
		t.Fatalf("the queue counts %+v", load)
	}

	f.accept(4, payments("pair", "", 2)...)
	f.accept(5, payments("flood", "", 2)...)
	f.accept(6, payment("lone", "", 1))
	f.accept(7, payment("behind its key", "key", 1))
	f.wantAdded("pair0", "pair1", "lone")
}

func TestAnUrgentCallPassesTheSpoolButNotItsKey(t *testing.T) {
	f := newWindowFixture(t)
	urgent := func(id, order string) *call.Call {
		c := payment(id, order, 1)
		c.Urgent = true
		return c
	}
	f.accept(1, slices.Concat(payments("short", "short", 2), payments("long", "long", 2*testWindow))...)
	f.accept(2, append(payments("new", "new", 1), append(payments("plain", "", testWindow), urgent("first", "new"), urgent("second", ""))...)...)
	f.wantAdded("new0", "first", "second")
	f.accept(3, urgent("third", "short"), urgent("fourth", "long"))
	f.wantAdded("short0", "short1", "third")
}

func TestSupersedingCancelsSpooledCalls(t *testing.T) {
	f := newWindowFixture(t)
	stale := f.accept(1, append(payments("price", "key", 2*testWindow), payment("other", "other", 1))...)
	fresh := payments("fresh", "key", 3)
	fresh[0].Supersede, fresh[1].Supersede = true, true
	f.accept(2, fresh...)
	f.wantAdded("fresh1", "fresh2")

	ended, end := context.WithCancel(t.Context())
	end()
	stale.Wait(ended)
	for _, result := range stale.Results {
		if (result.Reason == bundler.Superseded) != (result.ID != "other") {
			t.Errorf("%s is %s", result.ID, result.Status)
		}
	}
	if load := f.queue.load(); load.Calls != 3 {
		t.Fatalf("the queue counts %+v", load)
	}
}

func TestASpooledCallCanBeWaitedForAndCancelled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newWindowFixture(t)
		var followed []string
		_, err := f.intake.Accept(t.Context(), Request{
			Calls: payments("a", "", 2*testWindow), OnFinished: func(r Result, _ time.Time) { followed = append(followed, r.ID) },
		})
		if err != nil {
			t.Fatal(err)
		}
		time.Sleep(time.Minute)
		if waited := f.queue.longestWait(); waited != time.Minute {
			t.Fatalf("the longest wait is %v", waited)
		}
		repeat, complete := f.accept(1, payments("a", "", 2*testWindow)...), false
		go func() { complete = repeat.Wait(t.Context()) }()
		synctest.Wait()
		if result, final, err := f.intake.Cancel(t.Context(), call.Scope{}, "a7"); err != nil || !final || result.Status != call.Cancelled {
			t.Fatalf("cancelling gave %+v, %t, %v", result, final, err)
		}
		for range 2 {
			f.feedAll()
			f.finishAll(call.Succeeded)
		}
		synctest.Wait()
		f.wantAdded("a0", "a1", "a2", "a3", "a4", "a5", "a6")
		if !complete || repeat.Results[6].Status != call.Succeeded || repeat.Results[7].Status != call.Cancelled || len(followed) != testWindow {
			t.Fatalf("the wait ended with %+v, and %q were followed", repeat.Results, followed)
		}
		if f.queue.load() != (admission.Load{}) || len(f.queue.watched) > 0 {
			t.Fatalf("the queue still holds %+v", f.queue.load())
		}
	})
}

// TestEveryCallReachesTheEngineOnceAndInItsKeysOrder posts, repeats, cancels and finishes calls at random.
func TestEveryCallReachesTheEngineOnceAndInItsKeysOrder(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		f := newWindowFixture(t)
		store, err := journal.Open(t.Context(), journal.Options{FS: journaltest.NewDisk().Mount(), CompactAfter: 2000})
		if err != nil {
			t.Fatal(err)
		}
		defer store.Close()
		f.journal, f.intake.journal = store, store
		var accepted []*call.Call
		cancelled := map[string]bool{}
		rt.Repeat(map[string]func(*rapid.T){
			"post": func(rt *rapid.T) {
				batch := make([][]*call.Call, rapid.IntRange(1, 3).Draw(rt, "requests"))
				for i := range batch {
					if len(accepted) > 0 {
						batch[i] = append(batch[i], pick(rt, accepted))
					}
					for _, order := range rapid.SliceOfN(rapid.SampledFrom([]string{"", "", "x", "y"}), 1, 6).Draw(rt, "orders") {
						c := payment(fmt.Sprint(len(accepted)), order, 1)
						c.Urgent = rapid.IntRange(0, 9).Draw(rt, "urgent") == 7
						batch[i], accepted = append(batch[i], c), append(accepted, c)
					}
				}
				f.batch(batch...)
			},
			"cancel": func(rt *rapid.T) {
				id := pick(rt, accepted).ID
				_, final, err := f.intake.Cancel(t.Context(), call.Scope{}, id)
				if cancelled[id] = final; err != nil {
					rt.Fatal(err)
				}
			},
			"feed":   func(*rapid.T) { f.feedAll() },
			"finish": func(*rapid.T) { f.finishAll(call.Succeeded) },
			"": func(rt *rapid.T) {
				if got, want := f.queue.load().Calls, store.Counts().Waiting; got != want {
					rt.Fatalf("the queue counts %d calls, and the journal %d", got, want)
				}
			},
		})
		for range accepted {
			f.feedAll()
			f.finishAll(call.Succeeded)
		}
		accepted = slices.DeleteFunc(accepted, func(c *call.Call) bool { return cancelled[c.ID] })
		if len(f.added) != len(accepted) {
			rt.Fatalf("the engine was given %d of %d calls", len(f.added), len(accepted))
		}
		last := map[string]int{}
		for _, c := range accepted {
			at := slices.Index(f.added, c.ID)
			if at < 0 || c.Order != "" && at < last[c.Order] {
				rt.Fatalf("call %s of order key %q is at %d in %q", c.ID, c.Order, at, f.added)
			}
			last[c.Order] = at
		}
	})
}

func TestNotesCountAgainstTheQueuesBytes(t *testing.T) {
	f := newWindowFixture(t)
	f.intake.capacity.Bytes, f.intake.window.Bytes = 25_000, 5000
	notes := call.NotesOf([]string{"data"}, strings.Repeat("0", 10_000))
	for i, c := range payments("a", "", 3) {
		_, err := f.intake.Accept(t.Context(), Request{Calls: []*call.Call{c}, Notes: notes})
		if full := errors.As(err, new(*admission.QueueFullError)); full != (i == 2) {
			t.Fatalf("call %d: %v", i, err)
		}
	}
	for _, id := range []string{"a0", "a1"} {
		f.feedAll()
		f.wantAdded(id)
		f.finishAll(call.Succeeded)
	}
	if load := f.queue.load(); load != (admission.Load{}) {
		t.Fatalf("the queue still holds %+v", load)
	}
}

func TestSupersedingThatWasCutShortIsFinished(t *testing.T) {
	f := newWindowFixture(t)
	f.accept(1, payments("stale", "key", 2*testWindow)...)
	fresh := payment("fresh", "key", 1)
	fresh.Supersede = true
	// This is all that a leader leaves if it is killed just after accepting the call.
	ref := journal.Ref{Key: journal.Key{ID: fresh.ID}, Content: fresh.Content(), Order: fresh.Order}
	if _, err := f.journal.Commit(t.Context(), journal.Record{Accepted: []journal.Entry{{Ref: ref, Call: fresh, Spooled: true}}}); err != nil {
		t.Fatal(err)
	}
	f.feedAll()
	f.wantAdded("fresh")
}

type rows []*call.Call

func (r rows) Len() int                  { return len(r) }
func (r rows) Call(index int) *call.Call { return r[index] }

func TestAFileAndPostedCallsNeverWaitUnderOneOrderKey(t *testing.T) {
	f := newWindowFixture(t)
	reserve := func(order string) error {
		return f.intake.reserveRows(t.Context(), rows(payments("row", order, 1)), "")
	}
	f.accept(1, payment("first", "queued", 1))
	f.accept(1, payments("many", "spooled", 50)...)
	for _, order := range []string{"queued", "spooled"} {
		if reserve(order) == nil {
			t.Errorf("a file may share the key of %s calls", order)
		}
	}
	if err := reserve("free"); err != nil {
		t.Fatal(err)
	}
	late := []*call.Call{payment("late", "free", 1)}
	if err := f.batch(late)[0]; !errors.Is(err, admission.ErrOrderReserved) {
		t.Errorf("a call with the file's key got %v", err)
	}
	f.intake.endReservation()
	f.accept(1, late...)
}

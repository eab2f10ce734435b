package service

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"pgregory.net/rapid"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/journal/journaltest"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/policy"
	"github.com/sei-lanes/lanes/internal/userop"
)

const (
	dailyCap = 100
	// longestCount is how long an outcome may count.
	longestCount = journal.Day + 15*time.Minute
)

func cappedCoin(t *testing.T) *policy.Policy {
	rules, err := policy.Parse(fmt.Sprintf(`{"caps":[{"asset":"native","per_day":"%d"}]}`, dailyCap))
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func TestCallsCountHoweverLongTheyWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newIntakeFixture(t, cappedCoin(t), 10)
		wantAccepted := func(id string, wei int64, want bool) {
			t.Helper()
			if refusal := f.batch([]*call.Call{payment(id, "", wei)})[0]; (refusal == nil) != want {
				t.Fatalf("%s: the refusal is %v", id, refusal)
			}
		}
		wantAccepted("monday", dailyCap, true)
		time.Sleep(2 * journal.Day)
		wantAccepted("wednesday", 1, false)
		f.finishAll(call.Succeeded)
		time.Sleep(journal.Day - time.Second)
		wantAccepted("thursday", 1, false)
		time.Sleep(longestCount - journal.Day + time.Second)
		wantAccepted("thursday", dailyCap, true)
	})
}

// spender plays clients, the engine and the chain around a real intake and journal.
type spender struct {
	rules   *policy.Policy
	disk    *journaltest.Disk
	journal *journal.Journal
	calls   map[string]*spentCall
	lanes   uint64
}

// spentCall is the truth about a call.
type spentCall struct {
	*call.Call
	status   call.Status
	recorded time.Time // when it got that status
	left     time.Time // zero unless its coins have left
	reverts  bool
	unsafe   bool // it reverted in a block that may yet be undone
}

var spenderAccount = common.Address{2}

func (s *spender) restart(t *rapid.T) {
	if s.journal != nil {
		_ = s.journal.Close() // with CompactAfter so low, this archives the outcomes
	}
	var err error
	s.journal, err = journal.Open(t.Context(), journal.Options{
		Identity: journal.Identity{ChainID: 1, Account: spenderAccount}, StateDir: "/state", FS: s.disk.Mount(),
		CompactAfter: rapid.SampledFrom([]int{8, 1 << 20}).Draw(t, "compact after"),
	})
	if err != nil {
		t.Fatal(err)
	}
}

func (s *spender) commit(t *rapid.T, record journal.Record) {
	if _, err := s.journal.Commit(t.Context(), record); err != nil {
		t.Fatal(err)
	}
}

func (s *spender) note(id string, status call.Status) {
	s.calls[id].status, s.calls[id].recorded = status, time.Now()
}

func pick[T any](t *rapid.T, from []T) T {
	if len(from) == 0 {
		t.Skip()
	}
	return from[rapid.IntRange(0, len(from)-1).Draw(t, "which")]
}

// counted sums the calls that are pending, and those that may have moved within some time.
func (s *spender) counted(within time.Duration) (wei int64) {
	for _, c := range s.calls {
		if c.status == call.Pending || c.unsafe || !c.status.NoEffect() && time.Since(c.recorded) < within {
			wei += c.Value().Int64()
		}
	}
	return wei
}

func (s *spender) post(t *rapid.T) {
	c := payment(fmt.Sprint(len(s.calls)), "", rapid.Int64Range(15, 45).Draw(t, "wei"))
	if rapid.Bool().Draw(t, "is a list") {
		c.Steps = append(c.Steps, call.Step{To: common.Address{3}, Value: big.NewInt(5), Data: []byte{1}})
	}
	request := &pendingRequest{Request: Request{Calls: []*call.Call{c}}}
	intake := newIntake(s.journal, new(addedIDs), newQueue(), Config{Policy: s.rules}, admission.Load{Calls: 1, Bytes: 1 << 20})
	switch err := intake.flush([]*pendingRequest{request}); {
	case err == nil && request.refusal == nil:
		s.calls[c.ID] = &spentCall{Call: c, reverts: rapid.Bool().Draw(t, "reverts")}
	case !errors.As(request.refusal, new(*policy.ViolationError)) || s.counted(longestCount)+c.Value().Int64() <= dailyCap:
		t.Fatalf("a call that fits got: %v", cmp.Or(err, request.refusal))
	}
}

func (s *spender) expire(t *rapid.T) {
	ref := pick(t, s.journal.State().Waiting).Ref
	s.commit(t, journal.Record{Finished: []journal.Entry{{Ref: ref, Result: call.Result{Status: call.Expired}}}})
	s.note(ref.ID, call.Expired)
}

func (s *spender) sign(t *rapid.T) {
	waiting := s.journal.State().Waiting
	if len(waiting) == 0 {
		t.Skip()
	}
	s.lanes++
	var pack userop.Pack
	operation := &journal.Operation{Op: userop.Op{Slot: lane.Slot{Lane: s.lanes}, FeeCap: common.Big1}}
	for _, entry := range waiting {
		pack = pack.With(userop.EntryFor(spenderAccount, entry.Call, 50_000))
		operation.Calls = append(operation.Calls, journal.SignedCall{Ref: entry.Ref})
	}
	operation.Op.CallData = pack.CallData(userop.Reserves{}, &userop.Writer{}, operation.Op.Slot)
	s.commit(t, journal.Record{Signed: operation})
}

func (s *spender) abandon(t *rapid.T) {
	s.commit(t, journal.Record{Abandoned: new(pick(t, s.journal.State().Operations).Op.Slot)})
}

func (s *spender) settle(t *rapid.T) {
	operation := pick(t, s.journal.State().Operations)
	settled := &journal.Settled{Slot: operation.Op.Slot, Placement: call.Placement{Lane: operation.Op.Slot.Lane, Block: 1}, Unsafe: true}
	for position, signed := range operation.Calls {
		c, ran := s.calls[signed.ID], call.Succeeded
		if c.reverts {
			ran = call.Reverted
		}
		status := rapid.SampledFrom([]call.Status{ran, call.Unknown, call.Pending}).Draw(t, "status")
		if s.note(c.ID, status); status != call.Pending && !c.reverts {
			c.left = time.Now()
		}
		if c.unsafe = status == call.Reverted; status != call.Succeeded {
			settled.Exceptions = append(settled.Exceptions, journal.Exception{Position: position, Status: status})
		}
	}
	s.commit(t, journal.Record{Settled: settled})
}

func (s *spender) reorganise(t *rapid.T) {
	operation, err := s.journal.Reopen(t.Context(), pick(t, s.journal.OnChain().Unsafe))
	sentAgain := func(signed journal.SignedCall) bool {
		found, _ := s.journal.Lookup(t.Context(), []string{signed.ID})
		return found[0][0].Phase() == journal.PhaseSigned || s.calls[signed.ID].unsafe && found[0][0].Placement.Lane != operation.Op.Slot.Lane
	}
	if errors.Is(err, journal.ErrCannotReopen) || slices.ContainsFunc(operation.Calls, sentAgain) {
		t.Skip()
	}
	s.commit(t, journal.Record{Undone: &operation})
	for _, signed := range operation.Calls {
		c := s.calls[signed.ID]
		c.reverts = c.reverts || c.status == call.Expired
		if c.unsafe {
			c.reverts = rapid.Bool().Draw(t, "reverts again")
		}
		c.status, c.left, c.unsafe = call.Pending, time.Time{}, false
	}
}

func (s *spender) resolve(t *rapid.T) {
	unknown, err := s.journal.UnknownCalls(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	entry, status := pick(t, unknown), call.Succeeded
	if s.calls[entry.ID].reverts {
		status = call.Reverted
	}
	if _, err := Resolve(t.Context(), s.journal, []journal.Entry{entry}, status); err != nil {
		t.Fatal(err)
	}
	s.note(entry.ID, status)
}

// wait lets time pass, which makes every block safe.
func (s *spender) wait(t *rapid.T) {
	s.commit(t, journal.Record{Safe: &journal.Anchor{Number: 1}})
	for _, c := range s.calls {
		c.unsafe = false
	}
	time.Sleep(rapid.SampledFrom([]time.Duration{7 * time.Minute, 9 * time.Hour, journal.Day - time.Second, longestCount}).Draw(t, "wait"))
}

func (s *spender) check(t *rapid.T) {
	used := s.journal.Used("", call.Native, time.Now()).Int64()
	if least, most := s.counted(journal.Day), s.counted(longestCount); used < least || used > most {
		t.Fatalf("%d is used, want from %d to %d", used, least, most)
	}
	var left int64
	for _, c := range s.calls {
		if time.Since(c.left) <= journal.Day {
			left += c.Value().Int64()
		}
	}
	if left > dailyCap {
		t.Fatalf("%d has left in 24 hours", left)
	}
}

func TestNoDayExceedsTheCapAndOnlyWhatMayMoveCounts(t *testing.T) {
	rules := cappedCoin(t)
	rapid.Check(t, func(t *rapid.T) {
		rapid.SyncTest(t, func(t *rapid.T) {
			s := &spender{rules: rules, disk: journaltest.NewDisk(), calls: map[string]*spentCall{}}
			s.restart(t)
			defer func() { _ = s.journal.Close() }()
			t.Repeat(map[string]func(*rapid.T){
				"": s.check, "post": s.post, "expire": s.expire, "sign": s.sign, "abandon": s.abandon, "settle": s.settle,
				"reorganise": s.reorganise, "resolve": s.resolve, "wait": s.wait, "restart": s.restart,
			})
		})
	})
}

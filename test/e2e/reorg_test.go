package e2e

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"math/big"
	"net/http"
	"os"
	"slices"
	"sync"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/server/servertest"
)

// neverSafe is a depth of the safe block that no test's chain reaches.
const neverSafe = 100_000

// undoAfter replaces the blocks after a height with empty ones, and adds one more, as a winning fork does.
func (f *faultFixture) undoAfter(height uint64) {
	f.t.Helper()
	f.Node.RPC(f.t, nil, "anvil_reorg", f.height()-height, []struct{}{})
	f.Node.RPC(f.t, nil, "evm_mine")
}

// delayByOneBlock replaces the blocks from a call's on, and mines its transaction again in the second of them.
func (f *faultFixture) delayByOneBlock(landed servertest.Result) {
	f.t.Helper()
	var raw hexutil.Bytes
	f.Node.RPC(f.t, &raw, "eth_getRawTransactionByHash", landed.Tx)
	f.Node.RPC(f.t, nil, "anvil_mine", 2)
	f.Node.RPC(f.t, nil, "anvil_reorg", f.height()-landed.Block+1, [][]any{{raw, 1}})
	f.Node.RPC(f.t, nil, "evm_mine")
}

func TestReorgWithinConfirmationsIsSurvived(t *testing.T) {
	t.Parallel()
	f := newRealLookingFixture(t, 600)
	f.Node.RPC(t, nil, "evm_setAutomine", false)
	run := f.submit()
	f.mineUntil("the first calls", func() bool { return f.hits() > 0 })
	f.Node.RPC(t, nil, "evm_mine")
	f.awaitPolls(run)
	f.Node.RPC(t, nil, "anvil_reorg", 2, []struct{}{})
	f.wantHits(0)
	f.mineUntil("the run to end", run.Exited)
	f.wantEachOnce(run)
}

func TestReorgBeyondConfirmationsIsSurvived(t *testing.T) {
	t.Parallel()
	f := newRealLookingFixture(t, 2000, "CONFIRMATIONS=1", "RELAYER_COUNT=1")
	start := f.height()
	f.swallowFrom(2)
	run := f.submit()
	f.awaitNonce(run, 2)
	f.swallowFrom(0)
	f.undoAfter(start)
	f.wantHits(0)
	f.resume()
	f.wantEachOnce(run)
}

func TestReorgAfterARunIsMendedByTheNext(t *testing.T) {
	t.Parallel()
	for name, flags := range map[string][]string{"resumed": {"--resume"}, "adopted": {"--adopt", "--retry-failed"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newSepoliaPayroll(t, neverSafe, 4*rowsPerBundle, "RELAYER_COUNT=1")
			pay := func(flags ...string) {
				run := p.pay(p.User, flags...)
				p.mineUntil("the run to end", run.Exited)
				p.wantPaid(run, 1)
			}
			pay()
			first := slices.MinFunc(readRowResults(t, p.User), func(a, b rowResult) int { return int(a.Block) - int(b.Block) })
			p.undoAfter(first.Block)
			if paid := p.paid(); paid == 0 || paid == p.rows {
				t.Fatalf("%d rows are still paid, want only some", paid)
			}
			pay(flags...)
		})
	}
}

func TestServeFollowsATransactionToItsNewBlock(t *testing.T) {
	t.Parallel()
	p := newSepoliaPayroll(t, neverSafe, 2, "CONFIRMATIONS=1")
	s := p.serve(p.User)
	landed := s.statuses(http.StatusOK, postAndWait, p.transfer("moved", 0), "succeeded")[0]
	awaitMove := func() {
		landed.Block++
		rig.Eventually(t, "the result to name the new block", func() bool {
			results, err := s.Want(t, http.StatusOK, "GET /v1/calls/moved", "").Results()
			return err == nil && results[0] == landed
		})
	}
	p.delayByOneBlock(landed)
	awaitMove()

	s.stop()
	p.delayByOneBlock(landed)
	s = p.serve(p.User)
	awaitMove()
	s.statuses(http.StatusOK, postAndWait, p.transfer("next", 1), "succeeded")
	p.wantEachHolds(1)
}

// followEvents reads a service's events from its first, and returns a function that lists those of one id so far.
func followEvents(t *testing.T, s *serveFixture) func(id string) []servertest.Result {
	var (
		mu     sync.Mutex
		heard  = map[string][]servertest.Result{}
		reader sync.WaitGroup
	)
	ctx, stop := context.WithCancel(t.Context())
	t.Cleanup(func() { stop(); reader.Wait() })
	reader.Go(func() {
		_, _ = s.Follow(ctx, "0", func(event servertest.Result) bool { // a broken stream shows as missing events
			mu.Lock()
			defer mu.Unlock()
			heard[event.ID] = append(heard[event.ID], event)
			return true
		})
	})
	return func(id string) []servertest.Result {
		mu.Lock()
		defer mu.Unlock()
		return slices.Clone(heard[id])
	}
}

func TestServeKeepsOrderThroughAReorgAndTellsItsReaders(t *testing.T) {
	t.Parallel()
	const undone = 5
	p := newSepoliaPayroll(t, neverSafe, 0, "CONFIRMATIONS=1")
	binding, sequenced := fixtures.NewSequenced(), p.Node.Deploy(t, fixtures.SequencedMetaData.Bin)
	// A step reverts unless it follows the one before, so it also reverts if it runs twice.
	step := func(i int) string {
		return servertest.Call(fmt.Sprint("step-", i), sequenced, binding.PackStep(common.Big1, big.NewInt(int64(i))), `,"order":"key"`)
	}
	stepsRun := func() int { return int(p.Node.ViewInt(t, sequenced, binding.PackNext(common.Big1)).Int64()) }
	receiver := servertest.NewReceiver(t)
	s, start := p.serve(p.With(receiver.Settings()...)), p.height()
	eventsOf := followEvents(t, s)
	for i := range undone {
		s.statuses(http.StatusOK, postAndWait, step(i), "succeeded")
	}
	p.await(s.Process, "the reader to catch up", func() bool { return len(eventsOf(fmt.Sprint("step-", undone-1))) == 1 })

	p.swallowFrom(0)
	p.undoAfter(start)
	wantEqual(t, "steps that stand", stepsRun(), 0)
	p.await(s.Process, "the notice", func() bool { return len(eventsOf("step-0")) == 2 })
	s.statuses(http.StatusOK, "GET /v1/calls/step-0", "", "pending")
	s.Want(t, http.StatusAccepted, postCalls, step(undone))
	p.resume()
	s.statuses(http.StatusOK, postAndWait, step(undone), "succeeded")
	wantEqual(t, "steps that ran", stepsRun(), undone+1)

	for i := range undone {
		id := fmt.Sprint("step-", i)
		p.await(s.Process, "the new outcome of "+id, func() bool { return len(eventsOf(id)) >= 3 })
		events := eventsOf(id)
		before, notice, after := events[0], events[1], events[2]
		if len(events) != 3 || notice.Event != "undone" || notice.Status != "pending" || after.Event != "" || after.Status != "succeeded" ||
			after.Block == before.Block || after.Block != p.receipt(common.HexToHash(after.Tx)).BlockNumber.Uint64() {
			t.Errorf("the reader heard %+v", events)
		}
	}
	var types []string
	for _, result := range receiver.Await(3*undone + 1) {
		if result.ID == "step-0" {
			types = append(types, result.Event)
		}
	}
	wantEqual(t, "the webhook's messages", fmt.Sprint(types), "[calls.finished calls.undone calls.finished]")
}

// journalHas reports whether any file of a state directory holds some text.
func journalHas(stateDir, text string) (found bool) {
	files := os.DirFS(stateDir)
	_ = fs.WalkDir(files, ".", func(path string, _ fs.DirEntry, _ error) error {
		content, _ := fs.ReadFile(files, path) // a directory has none
		found = found || bytes.Contains(content, []byte(text))
		return nil
	})
	return found
}

func TestReorgBelowTheSafeBlockStopsTheRunUntilAdopted(t *testing.T) {
	t.Parallel()
	p := newSepoliaPayroll(t, 1, 4*rowsPerBundle, "CONFIRMATIONS=1", "RELAYER_COUNT=1")
	start := p.height()
	p.swallowFrom(1)
	run := p.pay(p.User)
	p.awaitNonce(run, 1)
	undone := p.paid()
	p.Node.RPC(t, nil, "anvil_mine", 2)
	p.await(run, "the journal to mark the block as safe", func() bool { return journalHas(p.StateDir, `"safe":`) })
	p.swallowFrom(0)
	p.undoAfter(start)
	run.Wait().Want(3, fmt.Sprintf("reorganised below its safe block, so %d calls are now unknown", undone), "--adopt")
	wantEqual(t, "unknown rows", p.countStatus("unknown"), undone)
	wantEqual(t, "rows that succeeded", p.countStatus("succeeded"), 0)

	p.resume()
	p.pay(p.User, "--retry-failed").Wait().Want(2, "--adopt")
	p.wantEachHolds(0)

	run = p.pay(p.User, "--adopt", "--retry-failed")
	p.mineUntil("the run to end", run.Exited)
	p.wantPaid(run, 1)
}

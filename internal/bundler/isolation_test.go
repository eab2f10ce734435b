package bundler

import (
	"bytes"
	"math/big"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/core/types"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/devnet"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/units"
)

// cappedFees is a node that takes transactions up to a fee which the test may change.
type cappedFees struct {
	*fixture
	most atomic.Pointer[big.Int]
}

func (c *cappedFees) Limits() chain.Limits {
	limits := c.fixture.Limits()
	limits.TxFee = c.most.Load()
	return limits
}

func TestCallsTooCostlyToSendHoldUpNothing(t *testing.T) {
	f := newFixture(t)
	node := &cappedFees{fixture: f}
	e := f.open(Tuning{Timeout: 10 * time.Second}, onChain(node))
	node.most.Store(units.Times(stateOf(e).view.market().Rate(), 3_000_000))
	costly := hits(1000, 2*lookAhead)
	for _, item := range costly {
		item.Call.Gas = 5_000_000
	}
	e.Add(0, slices.Concat(costly, hits(0, 50)))
	var waiting string
	err := f.runUntil(e, func(s Stats) bool {
		if s.Queued == len(costly) && s.Settled() && s.Waiting != nil && waiting == "" {
			waiting = s.Waiting.Error()
			node.most.Store(nil)
		}
		return s.Idle()
	})
	if err != nil || !strings.Contains(waiting, "64 calls") {
		t.Fatalf("the run ended with %v, having waited for %q", err, waiting)
	}
	f.wantHits(int64(len(costly) + 50))
}

func TestCallsThatCrashTheSimulatorFailAlone(t *testing.T) {
	f := newFixture(t)
	fatal := holder(7)
	f.onCall = func(m chain.Message) error {
		if bytes.Contains(m.Data, fatal[:]) {
			return &chain.NodeError{Code: -32603, Message: "method handler crashed"}
		}
		return nil
	}
	bad := items("bad", 2*packing.MostSimulationsAtOnce, func(int) call.Step { return call.Step{To: fatal} })
	f.send(Tuning{}, slices.Concat(hits(0, 5), bad, hits(5, 5))...)
	f.wantHits(10)
	f.want("bad0", call.Rejected, "the node cannot simulate it: method handler crashed")
}

func TestFailingNodeRejectsNoCall(t *testing.T) {
	f := newFixture(t)
	e := f.open(Tuning{})
	var failures atomic.Int32
	f.onCall = func(m chain.Message) error {
		if m.To == f.net.Account.Address() && failures.Add(1) <= 6 {
			return &chain.NodeError{Code: -32603, Message: "internal error"}
		}
		return nil
	}
	e.Add(0, hits(0, 1))
	check(f.runUntil(e, Stats.Idle))
	f.wantHits(1)
}

func TestAllowanceCoversARecipientWhoHasSpentEverything(t *testing.T) {
	f := newFixture(t)
	held := must(f.Call(t.Context(), chain.Message{To: devnet.Token, Data: token.PackBalanceOf(f.stranger.Address())}, chain.Latest))
	f.beforeFirstSend(func(*types.Transaction) {
		f.transact(f.stranger, devnet.Token, token.PackTransfer(holder(1), new(big.Int).SetBytes(held)))
	})
	totals := f.send(Tuning{}, item("pay", devnet.Token, token.PackTransfer(f.stranger.Address(), big.NewInt(7))))
	if left := f.read(devnet.Token, token.PackBalanceOf(f.stranger.Address())); left != 7 || totals.Operations != 1 {
		t.Errorf("the recipient has %d after %d operations, want 7 after one", left, totals.Operations)
	}
}

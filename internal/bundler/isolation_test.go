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
	*world
	most atomic.Pointer[big.Int]
}

func (c *cappedFees) Limits() chain.Limits {
	limits := c.world.Limits()
	limits.TxFee = c.most.Load()
	return limits
}

func TestCallsTooDearToSendHoldUpNothing(t *testing.T) {
	w := newWorld(t)
	e := w.open(Tuning{Timeout: 10 * time.Second})
	node := &cappedFees{world: w}
	node.most.Store(units.Times(e.view.market().Rate(), 3_000_000))
	e.cfg.Chain = node
	dear := hits(1000, 2*lookAhead)
	for _, item := range dear {
		item.Call.Gas = 5_000_000
	}
	e.Add(0, slices.Concat(dear, hits(0, 50)))
	var waiting string
	err := w.runUntil(e, func(s Stats) bool {
		if s.Queued == len(dear) && s.Settled() && s.Waiting != nil && waiting == "" {
			waiting = s.Waiting.Error()
			node.most.Store(nil)
		}
		return s.Idle()
	})
	if err != nil || !strings.Contains(waiting, "64 calls") {
		t.Fatalf("the run ended with %v, having waited for %q", err, waiting)
	}
	w.wantHits(int64(len(dear) + 50))
}

func TestCallsThatCrashTheSimulatorFailAlone(t *testing.T) {
	w := newWorld(t)
	fatal := holder(7)
	w.onCall = func(m chain.Message) error {
		if bytes.Contains(m.Data, fatal[:]) {
			return &chain.NodeError{Code: -32603, Message: "method handler crashed"}
		}
		return nil
	}
	bad := items("bad", 2*packing.MostSimulationsAtOnce, func(int) call.Step { return call.Step{To: fatal} })
	w.send(Tuning{Timeout: 10 * time.Second}, slices.Concat(hits(0, 5), bad, hits(5, 5))...)
	w.wantHits(10)
	w.want("bad0", call.Rejected, "the node cannot simulate it: method handler crashed")
}

func TestFailingNodeRejectsNoCall(t *testing.T) {
	w := newWorld(t)
	e := w.open(Tuning{})
	var failures atomic.Int32
	w.onCall = func(m chain.Message) error {
		if m.To == w.net.Account.Address() && failures.Add(1) <= 6 {
			return &chain.NodeError{Code: -32603, Message: "internal error"}
		}
		return nil
	}
	e.Add(0, hits(0, 1))
	check(w.runUntil(e, Stats.Idle))
	w.wantHits(1)
}

func TestAllowanceCoversARecipientWhoHasSpentEverything(t *testing.T) {
	w := newWorld(t)
	held := must(w.Call(t.Context(), chain.Message{To: devnet.Token, Data: token.PackBalanceOf(w.stranger.Address())}, chain.Latest))
	w.beforeFirstSend(func(*types.Transaction) {
		w.transact(w.stranger, devnet.Token, token.PackTransfer(holder(1), new(big.Int).SetBytes(held)))
	})
	totals := w.send(Tuning{}, item("pay", devnet.Token, token.PackTransfer(w.stranger.Address(), big.NewInt(7))))
	if left := w.read(devnet.Token, token.PackBalanceOf(w.stranger.Address())); left != 7 || totals.Operations != 1 {
		t.Errorf("the recipient has %d after %d operations, want 7 after one", left, totals.Operations)
	}
}

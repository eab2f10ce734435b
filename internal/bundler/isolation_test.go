package bundler

import (
	"math/big"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sei-lanes/lanes/internal/chain"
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
	node.most.Store(times(e.market().rate(), 3_000_000))
	e.cfg.Chain = node
	dear := hits(1000, 2*lookAhead)
	for _, item := range dear {
		item.Call.Gas = 5_000_000
	}
	e.Add(0, slices.Concat(dear, hits(0, 50)))
	var waiting string
	err := w.runUntil(e, func(s Stats) bool {
		if s.Queued == len(dear) && s.Settled() && s.Waiting != "" && waiting == "" {
			waiting = s.Waiting
			node.most.Store(nil)
		}
		return s.Idle()
	})
	if err != nil || !strings.Contains(waiting, "64 calls") {
		t.Fatalf("the run ended with %v, having waited for %q", err, waiting)
	}
	w.wantHits(int64(len(dear) + 50))
}

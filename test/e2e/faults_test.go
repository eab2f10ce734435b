package e2e

import (
	"testing"
	"time"

	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
)

var badEndpoint = proxy.Options{
	Seed: 1, SwallowSends: 0.10, LoseReplies: 0.15, Throttle: 0.10, NullReceipts: 0.30, BatchCap: 10, Reorder: true,
}

func TestKilledTwelveTimesBehindABadEndpoint(t *testing.T) {
	t.Parallel()
	// Blocks are small so that there is work left for each of the thirteen runs.
	onBothNodes(t, "--block-time 0.5 --gas-limit 6000000", "--dev.period 1", func(t *testing.T, node *rig.Node) {
		o := newOrdeal(t, node, 6000)
		o.inflict(badEndpoint)
		for kill := range 12 {
			began, sends := time.Now(), len(o.sent())+1+kill%3
			run := o.submit()
			o.await(run, "the run to send", func() bool { return len(o.sent()) >= sends })
			time.Sleep(time.Duration(kill%4) * 100 * time.Millisecond)
			run.Kill().Want(-1)
			t.Logf("killed after %s, with %d calls on the chain", time.Since(began).Round(time.Millisecond), o.hits())
		}
		landed := o.hits()
		if landed == 0 || landed == o.calls {
			t.Fatalf("%d calls landed, so the kills did not fall in mid-run", landed)
		}
		began := time.Now()
		o.wantEachOnce(o.submit())
		t.Logf("the last run took %s, after %d faults in all", time.Since(began).Round(time.Millisecond), o.proxy.Counts().Faults)
	})
}

func TestLaggingNodeBehindABalancer(t *testing.T) {
	t.Parallel()
	onBothNodes(t, "--block-time 0.25 --gas-limit 6000000", "", func(t *testing.T, node *rig.Node) {
		o := newOrdeal(t, node, 1500)
		for range proxy.LagBlocks {
			node.Fund(t, o.Account.Address(), rig.Coins(1)) // so that the laggard has seen the set-up
		}
		o.inflict(proxy.Options{Seed: 1, Lag: 0.4, NullReceipts: 0.5})
		o.pauseAfter(6, o.submit).Kill()
		o.resume()
		o.wantEachOnce(o.submit())
	})
}

func TestFailsOverInMidRunAndComesBack(t *testing.T) {
	t.Parallel()
	o := newOrdeal(t, rig.Anvil(t, "--gas-limit", "6000000"), 2500)
	spare := &ordeal{t: t, proxy: o.Node.Proxy(t, proxy.Options{})}
	spare.inflict(proxy.Options{})
	o.User = o.Via(o.proxy.URL, spare.proxy.URL)
	o.swallowFrom(1)
	spare.swallowFrom(1)
	run := o.submit()
	o.awaitNonce(run, 1)

	o.inflict(proxy.Options{LoseReplies: 1})
	spare.swallowFrom(3)
	spare.awaitNonce(run, 3)

	spare.proxy.Close()
	o.inflict(proxy.Options{})
	o.resume()
	o.wantEachOnce(run)
}

func TestWebSocketThatDropsAndFallsSilent(t *testing.T) {
	t.Parallel()
	o := newOrdeal(t, rig.Anvil(t, "--block-time", "0.25", "--gas-limit", "6000000"), 1000)
	o.User = o.Via(o.proxy.WebSocketURL)
	o.inflict(badEndpoint)
	o.wantEachOnce(o.submit())
}

func TestPoolsMayShrinkUnderWhatIsSigned(t *testing.T) {
	t.Parallel()
	o := newOrdeal(t, rig.Anvil(t, "--gas-limit", "6000000"), 1000)
	o.pauseAfter(3, o.submit).Kill()
	o.resume()
	o.User = o.With("LANE_POOL_SIZE=1", "RELAYER_COUNT=1", "RELAYER_START_INDEX=3")
	o.wantEachOnce(o.submit())
}

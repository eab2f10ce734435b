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
	// Blocks are small, and few sends of a run get through, so that there is work left for each of the thirteen runs.
	onBothNodes(t, "--block-time 0.5 --gas-limit 6000000", "--dev.period 1", func(t *testing.T, node *rig.Node) {
		f := newFaultFixture(t, node, 6000)
		f.setFaults(badEndpoint)
		for kill := range 12 {
			began := time.Now()
			run := f.pauseAfter(1+kill%3, f.submit)
			time.Sleep(time.Duration(kill%4) * 100 * time.Millisecond)
			run.Kill().Want(-1)
			t.Logf("killed after %s, with %d calls on the chain", time.Since(began).Round(time.Millisecond), f.hits())
		}
		landed := f.hits()
		if landed == 0 || landed == f.calls {
			t.Fatalf("%d calls landed, so the kills did not fall in mid-run", landed)
		}
		f.resume()
		began := time.Now()
		f.wantEachOnce(f.submit())
		t.Logf("the last run took %s, after %d faults in all", time.Since(began).Round(time.Millisecond), f.proxy.Counts().Faults)
	})
}

func TestLaggingNodeBehindABalancer(t *testing.T) {
	t.Parallel()
	onBothNodes(t, "--block-time 0.25 --gas-limit 6000000", "", func(t *testing.T, node *rig.Node) {
		f := newFaultFixture(t, node, 1500)
		for range proxy.LagBlocks {
			node.Fund(t, f.Account.Address(), rig.Coins(1)) // so that a lagging node has seen the set-up
		}
		f.setFaults(proxy.Options{Seed: 1, Lag: 0.4, NullReceipts: 0.5})
		f.pauseAfter(6, f.submit).Kill()
		f.resume()
		f.wantEachOnce(f.submit())
	})
}

func TestFailsOverInMidRunAndComesBack(t *testing.T) {
	t.Parallel()
	f := newFaultFixture(t, rig.Anvil(t, "--gas-limit", "6000000"), 2500)
	spare := &faultFixture{t: t, proxy: f.Node.Proxy(t, proxy.Options{})}
	spare.setFaults(proxy.Options{})
	f.User = f.Via(f.proxy.URL, spare.proxy.URL)
	f.swallowFrom(1)
	spare.swallowFrom(1)
	run := f.submit()
	f.awaitNonce(run, 1)

	f.setFaults(proxy.Options{LoseReplies: 1})
	spare.swallowFrom(3)
	spare.awaitNonce(run, 3)

	spare.proxy.Close()
	f.setFaults(proxy.Options{})
	f.resume()
	f.wantEachOnce(run)
}

func TestWebSocketThatDropsAndFallsSilent(t *testing.T) {
	t.Parallel()
	f := newFaultFixture(t, rig.Anvil(t, "--block-time", "0.25", "--gas-limit", "6000000"), 1000)
	f.User = f.Via(f.proxy.WebSocketURL)
	f.setFaults(badEndpoint)
	f.wantEachOnce(f.submit())
}

func TestPoolsMayShrinkUnderWhatIsSigned(t *testing.T) {
	t.Parallel()
	f := newFaultFixture(t, rig.Anvil(t, "--gas-limit", "6000000"), 1000)
	f.pauseAfter(3, f.submit).Kill()
	f.resume()
	f.User = f.With("LANE_POOL_SIZE=1", "RELAYER_COUNT=1", "RELAYER_START_INDEX=3")
	f.wantEachOnce(f.submit())
}

package e2e

import (
	"encoding/json"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
)

// faultFixture is a user who sends a file through the fault proxy. Each call in the file increments
// its own counter.
type faultFixture struct {
	*rig.User
	t       *testing.T
	proxy   *proxy.Proxy
	counter common.Address
	calls   int64

	mu     sync.Mutex
	sends  []*types.Transaction // every send that reached the proxy, repeats included
	onSend func(tx *types.Transaction) *proxy.Reply
}

func newFaultFixture(t *testing.T, node *rig.Node, calls int64, settings ...string) *faultFixture {
	t.Helper()
	f := &faultFixture{t: t, proxy: node.Proxy(t, proxy.Options{}), counter: node.Deploy(t, fixtures.CounterMetaData.Bin), calls: calls}
	f.User = rig.Ready(t, node, settings...).Via(f.proxy.URL)
	f.setFaults(proxy.Options{})
	f.writeHits(0, calls)
	return f
}

func (f *faultFixture) writeHits(from, count int64, more ...string) {
	for i := from; i < from+count; i++ {
		more = append(more, fmt.Sprintf(`{"id":"%d","to":"%s","function":"hit(uint256)","args":["%d"]}`, i, f.counter, i))
	}
	f.Write("hits.jsonl", strings.Join(more, "\n"))
}

func (f *faultFixture) setFaults(faults proxy.Options) {
	onRead := faults.Intercept
	faults.Intercept = func(c proxy.Call) *proxy.Reply {
		tx := new(types.Transaction)
		if tx.UnmarshalBinary(c.Transaction()) != nil {
			if onRead == nil {
				return nil
			}
			return onRead(c)
		}
		f.mu.Lock()
		f.sends = append(f.sends, tx)
		onSend := f.onSend
		f.mu.Unlock()
		if onSend == nil {
			return nil
		}
		return onSend(tx)
	}
	f.proxy.Set(faults)
}

// intercept passes each send to onSend first. If onSend returns a reply, the node never sees that
// send.
func (f *faultFixture) intercept(onSend func(tx *types.Transaction) *proxy.Reply) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.onSend = onSend
}

// pauseAfter starts a run, lets that many sends through and drops the rest. It returns once a send
// has been dropped.
func (f *faultFixture) pauseAfter(sends int, start func() *rig.Process) *rig.Process {
	f.t.Helper()
	last := len(f.sent()) + sends
	f.intercept(func(tx *types.Transaction) *proxy.Reply {
		if slices.Index(f.sent(), tx) < last {
			return nil
		}
		return proxy.Answer(tx.Hash())
	})
	run := start()
	f.await(run, "a send to swallow", func() bool { return len(f.sent()) > last })
	return run
}

// swallowFrom drops each relayer's transactions from that nonce on.
func (f *faultFixture) swallowFrom(nonce uint64) {
	f.intercept(func(tx *types.Transaction) *proxy.Reply {
		if tx.Nonce() < nonce {
			return nil
		}
		return proxy.Answer(tx.Hash())
	})
}

// awaitNonce returns once a relayer sends at a nonce, which shows that it has settled those before.
func (f *faultFixture) awaitNonce(run *rig.Process, nonce uint64) {
	f.t.Helper()
	f.await(run, fmt.Sprint("a send at nonce ", nonce), func() bool {
		return slices.ContainsFunc(f.sent(), func(tx *types.Transaction) bool { return tx.Nonce() == nonce })
	})
}

func (f *faultFixture) resume() { f.intercept(nil) }

func (f *faultFixture) sent() []*types.Transaction {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Clone(f.sends)
}

// await waits until done returns true, and fails the test if the run ends first.
func (f *faultFixture) await(run *rig.Process, what string, done func() bool) {
	f.t.Helper()
	rig.Eventually(f.t, what, func() bool {
		exited := run.Exited()
		if done() {
			return true
		}
		if exited {
			f.t.Fatalf("waited for %s, but %s", what, run.Wait())
		}
		return false
	})
}

func (f *faultFixture) submit() *rig.Process { return f.submitWith() }

func (f *faultFixture) submitWith(flags ...string) *rig.Process {
	return f.Start(append([]string{"submit", "hits.jsonl", "--results", "results.jsonl"}, flags...)...)
}

func (f *faultFixture) hits() int64 {
	return f.Node.ViewInt(f.t, f.counter, fixtures.NewCounter().PackTotal()).Int64()
}

// wantHits checks that the chain has want hits, each on a different id. Call it only when nothing
// more is being sent.
func (f *faultFixture) wantHits(want int64) {
	f.t.Helper()
	distinct := f.Node.ViewInt(f.t, f.counter, fixtures.NewCounter().PackDistinct()).Int64()
	if total := f.hits(); total != want || distinct != want {
		f.t.Fatalf("the chain has %d hits on %d ids, want %d of each", total, distinct, want)
	}
}

func (f *faultFixture) height() uint64 {
	var height hexutil.Uint64
	f.Node.RPC(f.t, &height, "eth_blockNumber")
	return uint64(height)
}

func (f *faultFixture) relayers() (addresses []common.Address) {
	var status struct {
		Relayers []struct{ Address common.Address }
	}
	f.Via(f.Node.URL).Run("status", "--json").JSON(&status)
	for _, relayer := range status.Relayers {
		addresses = append(addresses, relayer.Address)
	}
	return addresses
}

// wantEachOnce checks that the run succeeded, that every call ran exactly once, and that the
// results file agrees with the chain.
func (f *faultFixture) wantEachOnce(run *rig.Process) rig.Result {
	f.t.Helper()
	result := run.Wait().Want(0)
	f.wantHits(f.calls)
	landedIn, checked := map[common.Hash]map[string]uint64{}, int64(0)
	for line := range strings.Lines(f.Read("results.jsonl")) {
		var row struct {
			ID, Status string
			Tx         common.Hash
			Block      uint64
		}
		if err := json.Unmarshal([]byte(line), &row); err != nil || row.Status != "succeeded" {
			f.t.Fatalf("the results have %s (%v)", line, err)
		}
		if landedIn[row.Tx] == nil {
			landedIn[row.Tx] = f.hitsIn(row.Tx)
		}
		if block := landedIn[row.Tx][row.ID]; block != row.Block {
			f.t.Fatalf("the results have %s, and that transaction made the call in block %d", line, block)
		}
		checked++
	}
	if checked != f.calls {
		f.t.Errorf("the results have %d rows, want %d", checked, f.calls)
	}
	if pending := f.proxy.Counts().Pending; pending > 0 {
		f.t.Errorf("%d requests used the pending tag", pending)
	}
	return result
}

// hitsIn maps each id that a transaction hit to the transaction's block number.
func (f *faultFixture) hitsIn(tx common.Hash) map[string]uint64 {
	blocks := map[string]uint64{}
	for _, log := range f.receipt(tx).Logs {
		if log.Address == f.counter {
			blocks[log.Topics[1].Big().String()] = log.BlockNumber
		}
	}
	return blocks
}

func (f *faultFixture) receipt(tx common.Hash) *types.Receipt {
	f.t.Helper()
	var receipt *types.Receipt
	if f.Node.RPC(f.t, &receipt, "eth_getTransactionReceipt", tx); receipt == nil {
		f.t.Fatalf("the chain has no transaction %s", tx)
	}
	return receipt
}

func (f *faultFixture) wantFeeCapsUpTo(ceiling *big.Int) {
	f.t.Helper()
	for _, tx := range f.sent() {
		if tx.GasFeeCap().Cmp(ceiling) > 0 {
			f.t.Fatalf("%s offered %d for its gas, above %d", tx.Hash(), tx.GasFeeCap(), ceiling)
		}
	}
}

// onBothNodes runs a test on Anvil and on geth, each with its flags.
func onBothNodes(t *testing.T, anvilFlags, gethFlags string, test func(*testing.T, *rig.Node)) {
	t.Run("anvil", func(t *testing.T) {
		t.Parallel()
		test(t, rig.Anvil(t, strings.Fields(anvilFlags)...))
	})
	t.Run("geth", func(t *testing.T) {
		t.Parallel()
		test(t, rig.Geth(t, strings.Fields(gethFlags)...))
	})
}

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

// ordeal is a file of calls that each add one to a counter of their own, and a user who sends it
// through the fault proxy.
type ordeal struct {
	*rig.User
	t       *testing.T
	proxy   *proxy.Proxy
	counter common.Address
	calls   int64

	mu     sync.Mutex
	sends  []*types.Transaction // that reached the proxy, repeats included
	onSend func(tx *types.Transaction) *proxy.Reply
}

func newOrdeal(t *testing.T, node *rig.Node, calls int64, settings ...string) *ordeal {
	t.Helper()
	o := &ordeal{t: t, proxy: node.Proxy(t, proxy.Options{}), counter: node.Deploy(t, fixtures.CounterMetaData.Bin), calls: calls}
	o.User = rig.Ready(t, node, settings...).Via(o.proxy.URL)
	o.inflict(proxy.Options{})
	o.writeHits(0, calls)
	return o
}

func (o *ordeal) writeHits(from, count int64, more ...string) {
	for i := from; i < from+count; i++ {
		more = append(more, fmt.Sprintf(`{"id":"%d","to":"%s","function":"hit(uint256)","args":["%d"]}`, i, o.counter, i))
	}
	o.Write("hits.jsonl", strings.Join(more, "\n"))
}

func (o *ordeal) inflict(faults proxy.Options) {
	onRead := faults.Intercept
	faults.Intercept = func(c proxy.Call) *proxy.Reply {
		tx := new(types.Transaction)
		if tx.UnmarshalBinary(c.Transaction()) != nil {
			if onRead == nil {
				return nil
			}
			return onRead(c)
		}
		o.mu.Lock()
		o.sends = append(o.sends, tx)
		onSend := o.onSend
		o.mu.Unlock()
		if onSend == nil {
			return nil
		}
		return onSend(tx)
	}
	o.proxy.Set(faults)
}

// intercept has each send shown to onSend first. A reply from it keeps the send from the node.
func (o *ordeal) intercept(onSend func(tx *types.Transaction) *proxy.Reply) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.onSend = onSend
}

// pauseAfter lets so many sends through and swallows the rest. It returns once that has happened.
func (o *ordeal) pauseAfter(sends int, start func() *rig.Process) *rig.Process {
	o.t.Helper()
	last := len(o.sent()) + sends
	o.intercept(func(tx *types.Transaction) *proxy.Reply {
		if slices.Index(o.sent(), tx) < last {
			return nil
		}
		return proxy.Answer(tx.Hash())
	})
	run := start()
	o.await(run, "a send to swallow", func() bool { return len(o.sent()) > last })
	return run
}

// swallowFrom loses each relayer's transactions from a nonce on.
func (o *ordeal) swallowFrom(nonce uint64) {
	o.intercept(func(tx *types.Transaction) *proxy.Reply {
		if tx.Nonce() < nonce {
			return nil
		}
		return proxy.Answer(tx.Hash())
	})
}

// awaitNonce returns once a relayer sends at a nonce, which shows that it has settled those before.
func (o *ordeal) awaitNonce(run *rig.Process, nonce uint64) {
	o.t.Helper()
	o.await(run, fmt.Sprint("a send at nonce ", nonce), func() bool {
		return slices.ContainsFunc(o.sent(), func(tx *types.Transaction) bool { return tx.Nonce() == nonce })
	})
}

func (o *ordeal) resume() { o.intercept(nil) }

func (o *ordeal) sent() []*types.Transaction {
	o.mu.Lock()
	defer o.mu.Unlock()
	return slices.Clone(o.sends)
}

// await fails the test if the run ends first.
func (o *ordeal) await(run *rig.Process, what string, done func() bool) {
	o.t.Helper()
	rig.Eventually(o.t, what, func() bool {
		exited := run.Exited()
		if done() {
			return true
		}
		if exited {
			o.t.Fatalf("waited for %s, but %s", what, run.Wait())
		}
		return false
	})
}

func (o *ordeal) submit() *rig.Process { return o.submitWith() }

func (o *ordeal) submitWith(flags ...string) *rig.Process {
	return o.Start(append([]string{"submit", "hits.jsonl", "--results", "results.jsonl"}, flags...)...)
}

func (o *ordeal) hits() int64 {
	return o.Node.ViewInt(o.t, o.counter, fixtures.NewCounter().PackTotal()).Int64()
}

// wantHits is for when nothing more is being sent.
func (o *ordeal) wantHits(want int64) {
	o.t.Helper()
	distinct := o.Node.ViewInt(o.t, o.counter, fixtures.NewCounter().PackDistinct()).Int64()
	if total := o.hits(); total != want || distinct != want {
		o.t.Fatalf("the chain has %d hits on %d ids, want %d of each", total, distinct, want)
	}
}

func (o *ordeal) height() uint64 {
	var height hexutil.Uint64
	o.Node.RPC(o.t, &height, "eth_blockNumber")
	return uint64(height)
}

func (o *ordeal) relayers() (addresses []common.Address) {
	var status struct {
		Relayers []struct{ Address common.Address }
	}
	o.Via(o.Node.URL).Run("status", "--json").JSON(&status)
	for _, relayer := range status.Relayers {
		addresses = append(addresses, relayer.Address)
	}
	return addresses
}

// wantEachOnce holds the run's exit and its results to the chain.
func (o *ordeal) wantEachOnce(run *rig.Process) rig.Result {
	o.t.Helper()
	result := run.Wait().Want(0)
	o.wantHits(o.calls)
	landedIn, checked := map[common.Hash]map[string]uint64{}, int64(0)
	for line := range strings.Lines(o.Read("results.jsonl")) {
		var row struct {
			ID, Status string
			Tx         common.Hash
			Block      uint64
		}
		if err := json.Unmarshal([]byte(line), &row); err != nil || row.Status != "succeeded" {
			o.t.Fatalf("the results have %s (%v)", line, err)
		}
		if landedIn[row.Tx] == nil {
			landedIn[row.Tx] = o.hitsIn(row.Tx)
		}
		if block := landedIn[row.Tx][row.ID]; block != row.Block {
			o.t.Fatalf("the results have %s, and that transaction made the call in block %d", line, block)
		}
		checked++
	}
	if checked != o.calls {
		o.t.Errorf("the results have %d rows, want %d", checked, o.calls)
	}
	if pending := o.proxy.Counts().Pending; pending > 0 {
		o.t.Errorf("%d requests used the pending tag", pending)
	}
	return result
}

// hitsIn maps the ids that a transaction hit to its block.
func (o *ordeal) hitsIn(tx common.Hash) map[string]uint64 {
	blocks := map[string]uint64{}
	for _, log := range o.receipt(tx).Logs {
		if log.Address == o.counter {
			blocks[log.Topics[1].Big().String()] = log.BlockNumber
		}
	}
	return blocks
}

func (o *ordeal) receipt(tx common.Hash) *types.Receipt {
	o.t.Helper()
	var receipt *types.Receipt
	if o.Node.RPC(o.t, &receipt, "eth_getTransactionReceipt", tx); receipt == nil {
		o.t.Fatalf("the chain has no transaction %s", tx)
	}
	return receipt
}

func (o *ordeal) wantFeeCapsUpTo(ceiling *big.Int) {
	o.t.Helper()
	for _, tx := range o.sent() {
		if tx.GasFeeCap().Cmp(ceiling) > 0 {
			o.t.Fatalf("%s offered %d for its gas, above %d", tx.Hash(), tx.GasFeeCap(), ceiling)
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

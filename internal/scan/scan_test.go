package scan_test

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/scan"
	"github.com/sei-lanes/lanes/internal/userop"
)

func TestMain(m *testing.M) { rig.Main(m) }

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// fixture is an account on a real EVM, and a contract for it to call.
type fixture struct {
	*rig.User
	counter common.Address
	sent    int
}

func newFixture(t *testing.T, u *rig.User) *fixture {
	return &fixture{User: u.With("MAX_CALLS_PER_OP=5", "MAX_OPS_PER_BUNDLE=2"), counter: u.Node.Deploy(t, fixtures.CounterMetaData.Bin)}
}

func (f *fixture) hit(n int) call.Step {
	return call.Step{To: f.counter, Data: fixtures.NewCounter().PackHit(big.NewInt(int64(n)))}
}

// send submits the next count hits.
func (f *fixture) send(count int) {
	var file strings.Builder
	for range count {
		fmt.Fprintf(&file, `{"to":%q,"data":"0x%x"}`+"\n", f.counter, f.hit(f.sent).Data)
		f.sent++
	}
	f.Run("submit", f.Write("hits.jsonl", file.String()), "--yes").Want(0)
}

func (f *fixture) head(t *testing.T) uint64 { return must(f.Node.Eth.BlockNumber(t.Context()))(t) }

func (f *fixture) reader(t *testing.T, url string) scan.Reader {
	client := must(chain.Dial(t.Context(), chain.Options{URLs: []string{url}, RetryFor: time.Second}))(t)
	t.Cleanup(client.Close)
	return scan.Reader{Node: client, Account: f.Account.Address(), Delegates: []common.Address{f.LaneAccount}}
}

// hitsFrom lists, in order, the hits that succeeded from a block on.
func (f *fixture) hitsFrom(t *testing.T, r scan.Reader, first uint64) (hits []int, err error) {
	err = r.Between(t.Context(), first, f.head(t), func(op scan.Operation) error {
		calls := must(userop.Calls(r.Account, op.CallData))(t)
		reading, complete := op.Read(r.Account, calls, new(userop.LoggingTokens))
		if !complete || !slices.Contains(op.Block.Transactions, op.Tx) {
			t.Errorf("the operation on %s has too few logs, or the wrong block", op.Slot)
		}
		for i, result := range reading.Results {
			if result.Status == call.Succeeded {
				hits = append(hits, int(new(big.Int).SetBytes(calls[i].Steps[0].Data[4:]).Int64()))
			}
		}
		return nil
	})
	slices.Sort(hits)
	return hits, err
}

func (f *fixture) wantHits(t *testing.T, r scan.Reader, first uint64, from int) {
	t.Helper()
	hits := must(f.hitsFrom(t, r, first))(t)
	if len(hits) != f.sent-from || len(slices.Compact(hits)) != f.sent-from || hits[0] != from {
		t.Errorf("found the hits %v, want %d to %d", hits, from, f.sent-1)
	}
}

func refusing(reply *proxy.Reply, methods ...string) func(proxy.Call) *proxy.Reply {
	return func(c proxy.Call) *proxy.Reply {
		if slices.Contains(methods, c.Method) {
			return reply
		}
		return nil
	}
}

func TestOperationsAreReadFromAnySource(t *testing.T) {
	t.Parallel()
	f := newFixture(t, rig.Ready(t, rig.Anvil(t)))
	f.send(40)
	f.Node.RPC(t, nil, "anvil_mine", 100)
	second := f.head(t)
	f.send(20)
	f.Node.RPC(t, nil, "anvil_mine", 40)
	via := func(t *testing.T, options proxy.Options) scan.Reader {
		return f.reader(t, f.Node.Proxy(t, options).URL)
	}
	null, noMethod, always := proxy.Answer(nil), proxy.Refuse(-32601, "method not found"), func(uint64) bool { return true }

	for name, options := range map[string]proxy.Options{
		"a sound endpoint":           {},
		"a cap on ranges":            {LogRangeCap: 10, BatchCap: 5},
		"no logs of one block":       {HideLogs: func(block uint64) bool { return block == second+1 }},
		"no logs at all":             {HideLogs: always},
		"eth_getLogs turned off":     {Intercept: refusing(noMethod, "eth_getLogs")},
		"no logs or block receipts":  {HideLogs: always, Intercept: refusing(noMethod, "eth_getBlockReceipts")},
		"no receipts":                {NullReceipts: 1},
		"no index of transactions":   {Intercept: refusing(null, "eth_getTransactionReceipt", "eth_getTransactionByHash")},
		"logIndex restarts":          {RestartLogIndex: true, NullReceipts: 1},
		"only the latest state kept": {StateFrom: f.head(t)},
	} {
		t.Run(name, func(t *testing.T) {
			f.wantHits(t, via(t, options), 0, 0)
			f.wantHits(t, via(t, options), second, 40)
		})
	}

	for name, silently := range map[string]bool{"pruned with errors": false, "pruned silently": true} {
		t.Run(name, func(t *testing.T) {
			r := via(t, proxy.Options{PrunedBefore: second - 10, PruneSilently: silently})
			f.wantHits(t, r, second-10, 40)
			// Without the state before it, nothing shows that a block before the endpoint's oldest was empty.
			for _, first := range []uint64{0, second - 11} {
				hits, err := f.hitsFrom(t, r, first)
				if missing, ok := errors.AsType[*scan.MissingError](err); !ok || *missing != (scan.MissingError{Missing: 8, Of: 12, Oldest: second - 10}) || len(hits) != 20 {
					t.Errorf("from block %d: %d hits and the error %v", first, len(hits), err)
				}
			}
		})
	}

	t.Run("a hole in the logs, and no old state", func(t *testing.T) {
		_, err := f.hitsFrom(t, via(t, proxy.Options{StateFrom: f.head(t), HideLogs: func(block uint64) bool { return block == second+1 }}), 0)
		if !errors.As(err, new(*scan.MissingError)) {
			t.Errorf("got %v", err)
		}
	})
	t.Run("an outage is not a missing history", func(t *testing.T) {
		_, err := f.hitsFrom(t, via(t, proxy.Options{Intercept: refusing(proxy.Refuse(429, "rate limit exceeded"), "eth_getTransactionReceipt")}), 0)
		if !errors.As(err, new(*chain.UnreachableError)) {
			t.Errorf("got %v", err)
		}
	})
}

func TestPacksOfTheFirstLaneAccountAreRead(t *testing.T) {
	t.Parallel()
	old := rig.NewUser(t, rig.Anvil(t)).OnFirstRelease()
	var deployed struct {
		Impl common.Address `json:"lane_account_impl"`
	}
	old.Run("deploy", "--json").Want(0).JSON(&deployed)
	old.Run("delegate").Want(0)
	old.Run("fund").Want(0)
	old.LaneAccount = deployed.Impl
	f := newFixture(t, old)
	f.send(30)
	f.wantHits(t, f.reader(t, f.Node.URL), 0, 0)
	if !slices.Contains(scan.ReleasedDelegates, deployed.Impl) {
		t.Errorf("the first LaneAccount is at %s, which is not among %s", deployed.Impl, scan.ReleasedDelegates)
	}
}

// execute signs an operation of another tool, which makes one hit.
func (f *fixture) execute(t *testing.T, slot lane.Slot, hit int) *userop.Op {
	op := &userop.Op{
		Slot: slot, CallData: contracts.NewLaneAccount().PackExecute(f.counter, new(big.Int), f.hit(hit).Data),
		VerificationGas: 200_000, CallGas: 200_000, FeeCap: new(big.Int), Tip: new(big.Int),
	}
	hash := userop.Domain{ChainID: f.Node.ChainID, Account: f.Account.Address(), Delegate: f.LaneAccount}.Hash(op)
	op.Signature = must(userop.Sign(t.Context(), f.Account, hash))(t)
	return op
}

func TestCallDataIsFoundWhoeverCarriesTheBundle(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	f, other := newFixture(t, rig.Ready(t, node)), newFixture(t, rig.Ready(t, node))
	bundle := func(ops ...contracts.PackedUserOperation) []byte {
		return contracts.NewEntryPoint().PackHandleOps(ops, common.Address{0xbe})
	}
	ours, theirs := f.Account.Address(), other.Account.Address()
	direct, carried := f.execute(t, lane.Slot{Lane: 7}, 1), f.execute(t, lane.Slot{Lane: 7, Sequence: 1}, 2)
	node.Transact(t, &contracts.EntryPointAddress, nil, bundle(other.execute(t, direct.Slot, 3).Packed(theirs), direct.Packed(ours)))

	// The other account is the contract that carries a bundle. Its input first holds a decoy for the same slot.
	decoy := bundle(f.execute(t, carried.Slot, 4).Packed(ours))
	node.RPC(t, nil, "anvil_impersonateAccount", theirs)
	node.RPC(t, nil, "eth_sendTransaction", map[string]any{"from": theirs, "to": theirs, "gas": "0x200000", "data": fmt.Sprintf("0x%x",
		contracts.NewLaneAccount().PackExecuteBatch([]contracts.BaseAccountCall{
			{Target: common.Address{1}, Value: new(big.Int), Data: decoy},
			{Target: contracts.EntryPointAddress, Value: new(big.Int), Data: bundle(carried.Packed(ours))},
		}))})
	r := f.reader(t, node.URL)
	rig.Eventually(t, "the carried bundle", func() bool {
		return must(userop.Sequences(t.Context(), r.Node, f.LaneAccount, ours, 7, 1, chain.Latest))(t)[0] == 2
	})

	search := scan.Search{Spans: []scan.Span{{Lane: 7, To: 2}}, Last: f.head(t)}
	err := r.Find(t.Context(), search, func(op scan.Operation) error {
		want := []*userop.Op{direct, carried}[op.Slot.Sequence].CallData
		if alone := must(r.CallData(t.Context(), op.Landing))(t); !slices.Equal(op.CallData, want) || !slices.Equal(alone, want) {
			t.Errorf("%s has the call data %x, want %x", op.Slot, op.CallData, want)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

package e2e

import (
	"encoding/json"
	"fmt"
	"math/big"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
)

// fileSummary is the --json document of submit.
type fileSummary struct {
	Calls, Succeeded, Reverted, Rejected, Expired, Cancelled, Pending, Unknown, Blocks int

	AlreadyDone int    `json:"already_done"`
	GasUsed     uint64 `json:"gas_used"`
	NonceBefore uint64 `json:"account_nonce_before"`
	NonceAfter  uint64 `json:"account_nonce_after"`
}

type rowResult struct {
	ID, Status, Reason string
	Line               int
	Tx                 string
	Block              uint64
	OpHash             string `json:"user_op_hash"`
}

// submitFile runs submit, which must exit with code, and reads its summary and its results.
func submitFile(t *testing.T, u *rig.User, code int, args ...string) (summary fileSummary, rows []rowResult) {
	t.Helper()
	u.Run(append([]string{"submit", "--json", "--results", "results.jsonl"}, args...)...).Want(code).JSON(&summary)
	return summary, readRowResults(t, u)
}

func readRowResults(t *testing.T, u *rig.User) (rows []rowResult) {
	t.Helper()
	for line := range strings.Lines(u.Read("results.jsonl")) {
		var row rowResult
		if err := json.Unmarshal([]byte(line), &row); err != nil {
			t.Fatal(err)
		}
		rows = append(rows, row)
	}
	return rows
}

func wantEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %+v, want %+v", what, got, want)
	}
}

// jsonCall is one line of a call file. Extra holds any further keys, each after a comma.
func jsonCall(id string, to common.Address, data []byte, extra string) string {
	return fmt.Sprintf(`{"id":%q,"to":%q,"data":"0x%x"%s}`+"\n", id, to, data, extra)
}

// hitCounter is a contract that counts how often each id is called, which reveals repeats.
type hitCounter struct {
	node    *rig.Node
	address common.Address
}

func newHitCounter(t *testing.T, node *rig.Node) hitCounter {
	return hitCounter{node, node.Deploy(t, fixtures.CounterMetaData.Bin)}
}

// hits are the lines of count calls, numbered from first.
func (c hitCounter) hits(first, count int) string {
	var file strings.Builder
	for i := first; i < first+count; i++ {
		file.WriteString(jsonCall(fmt.Sprint("hit-", i), c.address, fixtures.NewCounter().PackHit(big.NewInt(int64(i))), ""))
	}
	return file.String()
}

func (c hitCounter) total(t *testing.T) int {
	return int(c.node.ViewInt(t, c.address, fixtures.NewCounter().PackTotal()).Int64())
}

func (c hitCounter) wantOnceEach(t *testing.T, calls int) {
	t.Helper()
	wantEqual(t, "calls that ran", c.total(t), calls)
	wantEqual(t, "distinct calls", int(c.node.ViewInt(t, c.address, fixtures.NewCounter().PackDistinct()).Int64()), calls)
}

func payee(i int) common.Address {
	return common.BytesToAddress(crypto.Keccak256(fmt.Append(nil, "payee ", i)))
}

// payoutList pays each of some payees the same amount.
func payoutList(amount string, payees ...int) string {
	file := "recipient,amount\n"
	for _, i := range payees {
		file += fmt.Sprintf("%s,%s\n", payee(i), amount)
	}
	return file
}

// sendTrap is an endpoint that passes on some sends and swallows the rest, so that a run stays
// unfinished with operations signed.
type sendTrap struct {
	*proxy.Proxy
	sends  atomic.Int32
	passes int32
}

func newSendTrap(t *testing.T, node *rig.Node, passes int32) *sendTrap {
	trap := &sendTrap{passes: passes}
	trap.Proxy = node.Proxy(t, proxy.Options{Intercept: func(c proxy.Call) *proxy.Reply {
		if c.Transaction() != nil && trap.sends.Add(1) > passes {
			return proxy.Swallow(c)
		}
		return nil
	}})
	return trap
}

// submit returns once the run has lost a bundle to the trap.
func (trap *sendTrap) submit(t *testing.T, u *rig.User, args ...string) *rig.Process {
	t.Helper()
	process := u.Via(trap.URL).Start(append([]string{"submit"}, args...)...)
	rig.Eventually(t, "a swallowed send", func() bool { return trap.sends.Load() > trap.passes || process.Exited() })
	if process.Exited() {
		t.Fatal(process.Wait())
	}
	return process
}

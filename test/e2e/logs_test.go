package e2e

import (
	"encoding/json"
	"fmt"
	"math/big"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/server/servertest"
)

// tracedResult is the result of a call that may have asked for its logs.
type tracedResult struct {
	ID, Status string
	OpHash     string `json:"user_op_hash"`
	Gas        uint64
	Output     hexutil.Bytes
	Logs       []tracedLog
	Truncated  bool `json:"output_truncated"`
	Size       int  `json:"output_size"`
}

type tracedLog struct {
	Address common.Address
	Topics  []common.Hash
	Data    hexutil.Bytes
}

// decodeTraced reads an array of results, or one on each line.
func decodeTraced(t *testing.T, text string) (results []tracedResult) {
	t.Helper()
	if !strings.HasPrefix(text, "[") {
		text = "[" + strings.ReplaceAll(strings.TrimSpace(text), "\n", ",") + "]"
	}
	if err := json.Unmarshal([]byte(text), &results); err != nil {
		t.Fatal(err)
	}
	return results
}

// mints is how many calls a test sends to a minter.
const mints = 300

// minter is a contract whose calls each return an id that nobody knows beforehand, and log it twice.
type minter struct {
	node              *rig.Node
	address, registry common.Address
}

func newMinter(t *testing.T, node *rig.Node) minter {
	address := node.Deploy(t, fixtures.MinterMetaData.Bin)
	return minter{node, address, common.BytesToAddress(node.View(t, address, fixtures.NewMinter().PackRegistry()))}
}

// calls is an array of mints. Every seventh has the keys in rest, and the others those in most.
func (m minter) calls(most, rest string) string {
	return servertest.Array(0, mints, func(i int) string {
		extra := most
		if i%7 == 0 {
			extra = rest
		}
		return servertest.Call(fmt.Sprint("mint-", i), m.address, fixtures.NewMinter().PackMint(payee(i)), extra)
	})
}

// wantOwnLogs checks against the chain that each mint but every seventh learned its own id and events.
func (m minter) wantOwnLogs(t *testing.T, results []tracedResult) {
	t.Helper()
	wantEqual(t, "results", len(results), mints)
	wantEqual(t, "mints", m.node.ViewInt(t, m.address, fixtures.NewMinter().PackLastId()).Int64(), mints)
	minted, registered := crypto.Keccak256Hash([]byte("Minted(address,uint256)")), crypto.Keccak256Hash([]byte("Registered(address,uint256)"))
	inPack, largestPack := map[string]int{}, 0
	for i, result := range results {
		wantEqual(t, result.ID, result.Status, "succeeded")
		inPack[result.OpHash]++
		largestPack = max(largestPack, inPack[result.OpHash])
		if i%7 == 0 {
			wantEqual(t, result.ID+" has no trace", result.Output == nil && result.Logs == nil, true)
			continue
		}
		id := common.BytesToHash(result.Output)
		wantEqual(t, result.ID+"'s owner", common.BytesToAddress(m.node.View(t, m.address, fixtures.NewMinter().PackOwnerOf(id.Big()))), payee(i))
		wantEqual(t, result.ID+"'s logs", fmt.Sprint(result.Logs), fmt.Sprint([]tracedLog{
			{m.address, []common.Hash{minted, common.BytesToHash(payee(i).Bytes())}, id[:]},
			{m.registry, []common.Hash{registered, common.BytesToHash(m.address[:]), id}, nil},
		}))
		// A mint fills one storage slot, and the first of all fills two.
		if result.Gas < 22_100 || result.Gas > 60_000 || result.Truncated {
			t.Fatalf("%+v", result)
		}
	}
	if largestPack < 100 {
		t.Fatalf("the largest pack had only %d calls", largestPack)
	}
}

func TestEachCallOfAFileLearnsItsOwnLogs(t *testing.T) {
	t.Parallel()
	for _, killed := range []bool{false, true} {
		t.Run(fmt.Sprint("killed=", killed), func(t *testing.T) {
			t.Parallel()
			u := rig.Ready(t, rig.Anvil(t))
			m := newMinter(t, u.Node)
			file := u.Write("mints.json", m.calls(`,"logs":true`, ""))
			if killed {
				newSendTrap(t, u.Node, 0).submit(t, u, file).Kill()
			}
			u.Run("submit", file, "--results", "out.jsonl").Want(0)
			results := decodeTraced(t, u.Read("out.jsonl"))
			m.wantOwnLogs(t, results)

			var shown struct{ Calls []tracedResult }
			u.Run("journal", "show", "mint-5", "--json").Want(0).JSON(&shown)
			wantEqual(t, "in the journal", fmt.Sprint(shown.Calls), fmt.Sprint(results[5:6]))
			u.Run("journal", "show", "mint-5").Want(0, "returned "+results[5].Output.String(), "log of "+m.registry.Hex())
			u.Run("submit", file, "--resume", "--results", "out.csv").Want(0)
			if cells := fmt.Sprintf(`,%d,\d+,,%s,`, results[5].Gas, results[5].Output); !regexp.MustCompile(cells).MatchString(u.Read("out.csv")) {
				t.Fatalf("the CSV lacks %s", cells)
			}
		})
	}
}

func TestEachPostedCallLearnsItsOwnLogsThroughARestart(t *testing.T) {
	t.Parallel()
	u := rig.Ready(t, rig.Anvil(t))
	m, s := newMinter(t, u.Node), serve(t, u)
	calls := m.calls("", `,"logs":false`)
	s.holdSigned(calls)
	s.Kill()
	s.mineAgain()
	s = serve(t, u)
	results := decodeTraced(t, s.Want(t, http.StatusOK, postAndWait, calls).Body)
	m.wantOwnLogs(t, results)

	s.stop()
	s = serve(t, u)
	wantEqual(t, "after another restart", fmt.Sprint(decodeTraced(t, s.Want(t, http.StatusOK, "GET /v1/calls/mint-5", "").Body)), fmt.Sprint(results[5:6]))
	var event servertest.Result
	if _, err := s.Follow(t.Context(), "0", func(next servertest.Result) bool { event = next; return event.ID != "mint-5" }); err != nil {
		t.Fatal(err)
	}
	wantEqual(t, "the event's output", event.Output, results[5].Output.String())
}

func TestLongOutputIsCutAndAFailureHasNoLogs(t *testing.T) {
	t.Parallel()
	u := rig.Ready(t, rig.Anvil(t))
	m, mint := newMinter(t, u.Node), fixtures.NewMinter()
	file := u.Write("calls.jsonl", jsonCall("fails", m.address, mint.PackMintUpTo(payee(0), common.Big0), `,"logs":true`)+
		jsonCall("long", m.address, mint.PackMintWithArt(payee(1), big.NewInt(2048)), `,"logs":true`))
	u.Run("submit", file, "--send-reverting", "--results", "out.jsonl").Want(1)
	results := decodeTraced(t, u.Read("out.jsonl"))
	if failed := results[0]; failed.Status != "reverted" || failed.Gas == 0 || len(failed.Logs) > 0 || len(failed.Output) > 0 {
		t.Errorf("%+v", failed)
	}
	// The art follows three words: the id, the art's offset and its length.
	if long := results[1]; !long.Truncated || long.Size != 96+2048 || len(long.Output) != 1024 || long.Output[96+255] != 255 || len(long.Logs) != 2 {
		t.Errorf("%+v", long)
	}
	u.Run("journal", "show", "long").Want(0, "the first 1024 of 2144 bytes")
}

// undeployedCounter returns a counter that does not exist yet, and the call data that deploys it.
func undeployedCounter(node *rig.Node, salt byte) (hitCounter, []byte) {
	deployment := contracts.Deployment{Salt: common.Hash{salt}, Creation: common.FromHex(fixtures.CounterMetaData.Bin)}
	return hitCounter{node, deployment.Address()}, deployment.CallData()
}

// Sei caps a simulation at about one transaction's gas, of which a deployment uses a noticeable part.
func TestADryRunChecksTheCallsAfterDeploymentsOnSei(t *testing.T) {
	t.Parallel()
	u := userOnSei(t)
	var file strings.Builder
	for i := range byte(4) {
		counter, deploy := undeployedCounter(u.Node, i)
		order := fmt.Sprintf(`,"order":"k%d"`, i)
		file.WriteString(jsonCall(fmt.Sprint("deploy", i), contracts.Create2Deployer, deploy, order))
		file.WriteString(jsonCall(fmt.Sprint("wrong", i), counter.address, []byte{1, 2, 3, 4}, order))
	}
	u.Run("submit", "--dry-run", u.Write("calls.jsonl", file.String())).Want(1, "4 of 8")
}

func TestAFileDeploysAContractAndCallsIt(t *testing.T) {
	t.Parallel()
	u := rig.Ready(t, rig.Anvil(t))
	hit := fixtures.NewCounter().PackHit(common.Big1)
	ordered, deploy := undeployedCounter(u.Node, 1)
	pair := func(extra string) string {
		return jsonCall("deploy", contracts.Create2Deployer, deploy, extra) + jsonCall("hit", ordered.address, hit, extra)
	}
	u.Run("submit", u.Write("unordered.jsonl", pair(""))).Want(2, "line 2", "has no code", `the same "order" key`)

	listed, deployListed := undeployedCounter(u.Node, 2)
	file := u.Write("calls.jsonl", pair(`,"order":"k"`)+
		fmt.Sprintf(`{"calls":[{"to":%q,"data":"%#x"},{"to":%q,"data":"%#x"}]}`, contracts.Create2Deployer, deployListed, listed.address, hit))
	u.Run("submit", file, "--dry-run").Want(0)
	submitFile(t, u, 0, file)
	ordered.wantOnceEach(t, 1)
	listed.wantOnceEach(t, 1)

	// Here the first call deploys nothing.
	file = u.Write("typo.jsonl", jsonCall("first", listed.address, hit, `,"order":"typo"`)+jsonCall("second", payee(0), hit, `,"order":"typo"`))
	for status, flags := range map[string][]string{"rejected": {"--batch", "a"}, "reverted": {"--batch", "b", "--send-reverting"}} {
		if _, rows := submitFile(t, u, 1, append(flags, file)...); rows[1].Status != status || rows[1].Reason != "no contract is deployed at "+payee(0).Hex() {
			t.Errorf("got %+v, want it %s for lack of code", rows[1], status)
		}
	}
}

func TestAPostedCallFollowsAPendingDeploymentThroughARestart(t *testing.T) {
	t.Parallel()
	u := rig.Ready(t, rig.Anvil(t))
	s := serve(t, u)
	counter, deploy := undeployedCounter(u.Node, 1)
	hit := func(id string, to common.Address) string {
		return servertest.Call(id, to, fixtures.NewCounter().PackHit(common.Big1), `,"order":"k"`)
	}
	s.refuses(http.StatusBadRequest, postCalls, hit("hit", counter.address), "has no code")
	s.holdSigned(servertest.Call("deploy", contracts.Create2Deployer, deploy, `,"order":"k"`))
	s.Want(t, http.StatusAccepted, postCalls, hit("hit", counter.address))
	s.Want(t, http.StatusAccepted, postCalls, hit("typo", payee(0)))
	s.Kill()
	s.mineAgain()
	s = serve(t, u)
	s.statuses(http.StatusOK, postAndWait, "["+hit("hit", counter.address)+","+hit("typo", payee(0))+"]", "succeeded rejected")
	counter.wantOnceEach(t, 1)
}

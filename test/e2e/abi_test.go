package e2e

import (
	"encoding/json"
	"fmt"
	"math/big"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/abis"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/server/servertest"
)

func TestStandardErrorsAreNamed(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	u := rig.Ready(t, node)
	account, nft, counter := u.Account.Address(), node.Deploy(t, fixtures.TestERC721MetaData.Bin), newHitCounter(t, node)
	node.Mint(t, nft, account, common.Big1)
	unsafeTransfer := fmt.Sprintf(`"to":%q,"function":"safeTransferFrom(address,address,uint256)","args":[%q,%q,"1"]`, nft, account, counter.address)
	invalidReceiver := "ERC721InvalidReceiver(" + counter.address.Hex() + ")"
	u.Write("calls.jsonl", fmt.Sprintf("{%s}\n"+`{"calls":[{"to":%q,"value":"1"},{%[1]s}]}`, unsafeTransfer, payee(0)))

	for status, flags := range map[string][]string{"rejected": {"--batch=a"}, "reverted": {"--batch=b", "--send-reverting"}} {
		_, rows := submitFile(t, u, 1, append(flags, "calls.jsonl")...)
		wantEqual(t, "the transfer", rows[0].Status+": "+rows[0].Reason, status+": "+invalidReceiver)
		wantEqual(t, "the list", rows[1].Status+": "+rows[1].Reason, status+": step 2: "+invalidReceiver)
	}

	// A file that needs more coins than the account has is refused as a whole, so this goes over HTTP.
	reply := servertest.Start(u).Want(t, http.StatusOK, postAndWait, fmt.Sprintf(`{"id":"rich","to":%q,"value":"5000 ether"}`, payee(0)))
	for _, phrase := range []string{`"rejected"`, ", 5000000000000000000000): the balance is 4", "short of what is needed"} {
		if !strings.Contains(reply.Body, phrase) {
			t.Errorf("want %q in %s", phrase, reply.Body)
		}
	}
}

// abiFixture is a user with a call that raises a contract's own error, and one that emits its own event.
type abiFixture struct {
	*rig.User
	counter  hitCounter
	bad, hit string
}

const (
	outOfOrder = "OutOfOrder(0, 5)"
	hitEvent   = `Hit {"id":"7","times":"1"}`
)

func newABIFixture(t *testing.T) abiFixture {
	t.Helper()
	node := rig.Anvil(t)
	f := abiFixture{User: rig.Ready(t, node), counter: newHitCounter(t, node)}
	f.bad = jsonCall("bad", node.Deploy(t, fixtures.SequencedMetaData.Bin), fixtures.NewSequenced().PackStep(common.Big1, big.NewInt(5)), "")
	f.hit = jsonCall("hit", f.counter.address, fixtures.NewCounter().PackHit(big.NewInt(7)), `,"logs":true`)
	f.Write("calls.jsonl", f.bad+f.hit)
	f.Write("Sequenced.json", `{"_format": "hh-sol-artifact-1", "abi": `+fixtures.SequencedMetaData.ABI+`, "bytecode": "0x"}`)
	f.Write("my counter.abi", "\ufeff"+fixtures.CounterMetaData.ABI+"\r\n")
	return f
}

// eventsOf lists the event and the arguments of each log in a result.
func eventsOf(t *testing.T, result string) string {
	t.Helper()
	var decoded struct {
		Logs []struct {
			Event string
			Args  json.RawMessage
		}
	}
	if err := json.Unmarshal([]byte(result), &decoded); err != nil {
		t.Fatalf("%v: %s", err, result)
	}
	var events []string
	for _, log := range decoded.Logs {
		events = append(events, log.Event+" "+string(log.Args))
	}
	return strings.Join(events, "; ")
}

func TestABIFilesDecodeAFileAndItsHistory(t *testing.T) {
	t.Parallel()
	f := newABIFixture(t)
	both := []string{"--abi", "Sequenced.json", "--abi", "my counter.abi"}
	f.Run("submit", "calls.jsonl", "--dry-run").Want(1, "reverted with 0x")
	f.Run(append([]string{"submit", "calls.jsonl", "--dry-run"}, both...)...).Want(1, outOfOrder)

	f.Run(append([]string{"submit", "calls.jsonl", "--send-reverting", "--results", "results.jsonl"}, both...)...).Want(1, outOfOrder)
	wantEqual(t, "the reason", readRowResults(t, f.User)[0].Reason, outOfOrder)
	wantEqual(t, "the events", eventsOf(t, strings.Split(f.Read("results.jsonl"), "\n")[1]), hitEvent)

	f.Run("journal", "show", "bad").Want(0, "reverted with 0x")
	f.With("LANES_ABI_FILES=my counter.abi").Run("journal", "show", "bad", "hit", "--abi", "Sequenced.json").Want(0, outOfOrder, "event Hit(7, 1)")
}

func TestABIFilesDecodeTheServicesResults(t *testing.T) {
	t.Parallel()
	f := newABIFixture(t)
	token := f.Node.DeployToken(t, 6, f.Account.Address(), big.NewInt(9))
	service := servertest.Start(f.With("LANES_ABI_FILES=Sequenced.json, my counter.abi"))

	results, err := service.Want(t, http.StatusOK, postAndWait, f.bad).Results()
	if err != nil || results[0].Reason != outOfOrder {
		t.Errorf("got %+v (%v)", results, err)
	}
	service.Await(`call finished.*OutOfOrder\(0, 5\)`)
	wantEqual(t, "the events", eventsOf(t, service.Want(t, http.StatusOK, postAndWait, f.hit).Body), hitEvent)
	wantEqual(t, "the events later", eventsOf(t, service.Want(t, http.StatusOK, "GET /v1/calls/hit", "").Body), hitEvent)

	payment := jsonCall("pay", token, contracts.NewTestToken().PackTransfer(payee(0), common.Big2), "")
	wantEqual(t, "a standard event", eventsOf(t, service.Want(t, http.StatusOK, postAndWait, payment).Body),
		fmt.Sprintf(`Transfer {"from":%q,"to":%q,"value":"2"}`, f.Account.Address(), payee(0)))
}

func TestABadABIFileStopsEverything(t *testing.T) {
	t.Parallel()
	f := newABIFixture(t)
	f.Write("Counter.sol", "// SPDX-License-Identifier: MIT\n")
	f.Write("package.json", `{"name": "mine"}`)
	if err := os.Truncate(f.Write("huge.json", ""), abis.MaxFileBytes+1); err != nil {
		t.Fatal(err)
	}
	for file, cause := range map[string]string{
		"absent.json": "no such file", ".": "it is a directory", "huge.json": "larger than 32 MiB",
		"Counter.sol": "line 1 is not JSON", "package.json": `under "abi"`,
	} {
		f.Run("submit", "calls.jsonl", "--abi", "Sequenced.json", "--abi", file).Want(2, fmt.Sprintf("--abi: cannot use %q", file), cause)
	}
	misled := f.With("LANES_ABI_FILES=absent.json", "LANES_API_TOKEN="+servertest.Token)
	misled.Run("serve", "--listen", "127.0.0.1:0").Want(2, "LANES_ABI_FILES (in the environment)", "absent.json")
	misled.Run("journal", "show").Want(2, "absent.json")
	f.counter.wantOnceEach(t, 0)
}

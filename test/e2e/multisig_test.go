package e2e

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/signer"
)

type missingApproval struct {
	To        common.Address
	Function  string
	Arguments []string
	Data      hexutil.Bytes
}

// missingApprovals runs a dry run, which must be refused for want of them.
func missingApprovals(u *rig.User, args ...string) []missingApproval {
	var dryRun struct {
		Approvals []missingApproval `json:"missing_approvals"`
	}
	u.Run(append([]string{"submit", "--dry-run", "--json"}, args...)...).Want(2, "has not approved enough").JSON(&dryRun)
	return dryRun.Approvals
}

func TestASafePaysOnceItHasMadeTheApprovalsThatThePreviewGives(t *testing.T) {
	t.Parallel()
	u := rig.Ready(t, rig.Anvil(t))
	node, account, safe := u.Node, u.Account.Address(), u.Node.DeploySafe(t)
	token := node.DeployToken(t, 6, safe.Address, big.NewInt(100e6))
	tether, art, items := node.Deploy(t, fixtures.ZeroFirstTokenMetaData.Bin), node.Deploy(t, fixtures.TestERC721MetaData.Bin), node.Deploy(t, fixtures.TestERC1155MetaData.Bin)
	node.Mint(t, tether, safe.Address, big.NewInt(100e6))
	node.Mint(t, art, safe.Address, big.NewInt(7))
	node.Mint(t, art, safe.Address, big.NewInt(8))
	node.Transact(t, &items, nil, fixtures.NewTestERC1155().PackMint(safe.Address, big.NewInt(9), big.NewInt(5)))
	safe.Approve(t, token, account, big.NewInt(1e6))
	safe.Approve(t, tether, account, big.NewInt(1e6))

	const header = "token_type,token_address,receiver,amount,id\n"
	row := func(kind string, asset common.Address, to int, amount, id string) string {
		return fmt.Sprintf("%s,%s,%s,%s,%s\n", kind, asset, payee(to), amount, id)
	}
	from := "--from=" + safe.Address.Hex()
	u.Run("submit", from, u.Write("coin.csv", header+"native,,"+payee(0).Hex()+",1,\n")).Want(2, "line 2", "has no allowance", "without --from")
	u.Run("submit", from, u.Write("much.csv", header+row("erc20", token, 0, "101", ""))).
		Want(2, "the holder has 100", "send what is missing to "+safe.Address.Hex(), "the allowance is 1", fmt.Sprintf("approve(%s, 101000000)", account))

	// One NFT may be approved by itself.
	safe.Execute(t, art, fixtures.NewTestERC721().PackApprove(account, big.NewInt(7)))
	u.Run("submit", from, "--dry-run", u.Write("one.csv", header+row("nft", art, 0, "", "7"))).Want(0, "approved")

	file := u.Write("all.csv", header+row("erc20", token, 0, "12.5", "")+row("erc20", token, 1, "7.5", "")+row("erc20", tether, 2, "3", "")+
		row("nft", art, 3, "", "7")+row("nft", art, 3, "", "8")+row("nft", items, 4, "2", "9"))
	u.Run("submit", from, "--dry-run", file).Want(2, "balance 100.00, allowance 1.00,", fmt.Sprintf("approve(%s, 20000000)", account))
	var steps []string
	for _, approval := range missingApprovals(u, from, file) {
		steps = append(steps, approval.Function+" "+approval.Arguments[1])
		safe.Execute(t, approval.To, approval.Data)
	}
	wantEqual(t, "the approvals", strings.Join(steps, "; "), "approve(address,uint256) 20000000; approve(address,uint256) 0; "+
		"approve(address,uint256) 3000000; setApprovalForAll(address,bool) true; setApprovalForAll(address,bool) true")

	since := nextBlock(t, node)
	submitFile(t, u, 0, from, file)
	for _, received := range []string{"12.5", "7.5", "1", "2"} {
		if !strings.Contains(u.Read("results.jsonl"), `"received":"`+received+`"`) {
			t.Errorf("no row received %s:\n%s", received, u.Read("results.jsonl"))
		}
	}
	wantEqual(t, "the Safe's tokens", node.TokenBalance(t, token, safe.Address).Int64(), 80e6)
	wantEqual(t, "the tokens of payee 2", node.TokenBalance(t, tether, payee(2)).Int64(), 3e6)
	wantEqual(t, "the NFTs of payee 3", node.TokenBalance(t, art, payee(3)).Int64(), 2)
	wantVerdicts(t, u, verdictCounts{Matched: 6})
	wantVerdicts(t, u, verdictCounts{Matched: 6}, file, "--since", since)
	wantVerdicts(t, u, verdictCounts{Matched: 6}, file, "--since", since, from)
	wantVerdicts(t, u, verdictCounts{Misrecorded: 6}, file, "--since", since, "--from", payee(9).Hex())
	u.Run("submit", file).Want(2, "6 of 6 rows were sent before")

	// A new journal learns from the chain whose funds paid.
	u = u.With("LANES_STATE_DIR=" + t.TempDir())
	submitFile(t, u, 0, file, "--adopt", "--resume")
	var history struct {
		Calls []struct{ From common.Address }
	}
	u.Run("history", "--json", "--asset", token.Hex()).Want(0).JSON(&history)
	wantEqual(t, "the calls in the history", len(history.Calls), 2)
	for _, paid := range history.Calls {
		wantEqual(t, "the holder in the history", paid.From, safe.Address)
	}
}

// funds is an account and two Safes that could each pay a file many times over.
type funds struct {
	*rig.User
	t       *testing.T
	token   common.Address
	holders map[string]common.Address
}

func newFunds(t *testing.T) funds {
	u := rig.Ready(t, rig.Anvil(t))
	plenty := big.NewInt(payrollSupply)
	f := funds{u, t, u.Node.DeployToken(t, 0, u.Account.Address(), plenty), map[string]common.Address{}}
	for _, name := range []string{"safe", "other safe"} {
		safe := u.Node.DeploySafe(t)
		u.Node.Mint(t, f.token, safe.Address, plenty)
		safe.Approve(t, f.token, u.Account.Address(), plenty)
		f.holders[name] = safe.Address
	}
	return f
}

func (f funds) pay(source, text string, flags ...string) rig.Result {
	if holder, found := f.holders[source]; found {
		flags = append(flags, "--from", holder.Hex())
	}
	return f.Run(append([]string{"submit", f.Write(payrollFile, text), "--token", f.token.Hex()}, flags...)...)
}

func (f funds) wantHolds(tokens int64, payees ...int) {
	f.t.Helper()
	for _, i := range payees {
		wantEqual(f.t, fmt.Sprint("the tokens of payee ", i), f.Node.TokenBalance(f.t, f.token, payee(i)).Int64(), tokens)
	}
}

func TestAChangeOfHolderPaysNobodyTwice(t *testing.T) {
	t.Parallel()
	for _, sources := range [][2]string{{"account", "safe"}, {"safe", "account"}, {"safe", "other safe"}} {
		first, second := sources[0], sources[1]
		t.Run(first+" then "+second, func(t *testing.T) {
			t.Parallel()
			f := newFunds(t)
			since := nextBlock(t, f.Node)
			withID := func(id string) string { return fmt.Sprintf("id,recipient,amount\n%s,%s,5\n", id, payee(9)) }
			f.pay(first, payoutList("5", 0, 1, 1), "--batch=march").Want(0)
			f.pay(first, withID("007"), "--batch=invoices").Want(0)

			f.pay(second, payoutList("5", 0, 1, 1), "--batch=march").Want(2, "3 of 3 rows were sent before")
			f.pay(second, payoutList("5", 0, 1, 1)).Want(2, "pass --batch march")
			f.pay(second, payoutList("6", 0), "--batch=march", "--resume").Want(2, "look like corrections")
			f.pay(second, withID("007"), "--batch=invoices", "--resume").Want(0)
			f.pay(second, withID("7"), "--batch=invoices", "--resume").Want(2, "under another id")
			f.pay(second, payoutList("5", 0, 1, 1, 2), "--batch=march", "--resume").Want(0)

			// The journal is lost, and then the relayers' mnemonic too, without which no id can be read from the chain.
			f.User = f.With("LANES_STATE_DIR=" + t.TempDir())
			f.pay(second, payoutList("5", 0, 1, 1, 2, 3), "--batch=march", "--resume", "--adopt").Want(0)
			f.User = f.With("LANES_STATE_DIR="+t.TempDir(), "RELAYER_MNEMONIC="+signer.GenerateMnemonic().Reveal())
			f.Run("fund").Want(0)
			f.pay(second, payoutList("5", 0, 1, 1), "--batch=march", "--resume", "--adopt").Want(2, "3 of 3 rows", "cannot be read")
			f.pay(second, payoutList("5", 0, 1, 1), "--batch=march", "--assume-done").Want(0)
			f.pay(first, payoutList("5", 0, 1, 1), "--batch=march", "--resume").Want(0)
			f.wantHolds(5, 0, 2, 3, 9)
			f.wantHolds(10, 1)

			f.pay(second, payoutList("5", 0), "--batch=april").Want(0)
			f.wantHolds(10, 0)
			wantVerdicts(t, f.User, verdictCounts{Repeated: 1}, payrollFile, "--token", f.token.Hex(), "--since", since)
		})
	}
}

func TestAnInterruptedRunPaysNobodyTwiceFromOtherFunds(t *testing.T) {
	t.Parallel()
	p := newPayroll(t, 3*rowsPerBundle)
	safe := p.Node.DeploySafe(t)
	p.Node.Mint(t, p.token, safe.Address, big.NewInt(payrollSupply))
	safe.Approve(t, p.token, p.Account.Address(), big.NewInt(payrollSupply))
	from := "--from=" + safe.Address.Hex()

	p.payPartly(p.User, 1, from, "--batch=march")
	p.pay(p.User, "--batch=march").Wait().Want(2, "with the same --from")
	p.pay(p.User, from, "--batch=march").Wait().Want(0)
	p.payPartly(p.User, 1, "--batch=april")
	p.pay(p.User, from, "--batch=april").Wait().Want(0)
	for i := range p.rows {
		wantEqual(t, fmt.Sprint("the tokens of payee ", i), p.Node.TokenBalance(t, p.token, payee(i)).Int64(), 2)
	}
}

func TestPoliciesAndShortDeliveryHoldForASafesFunds(t *testing.T) {
	t.Parallel()
	f := newFunds(t)
	f.User = f.With("LANES_POLICY_FILE=" + f.Write("policy.json", fmt.Sprintf(`{"caps":[{"asset":%q,"per_call":"6","per_day":"12"}]}`, f.token)))
	f.pay("safe", payoutList("7", 0)).Want(2, "caps a call at 6")
	f.pay("safe", payoutList("5", 0, 1)).Want(0)
	f.pay("account", payoutList("5", 2)).Want(2, "caps a day at 12")
	f.pay("other safe", payoutList("5", 2)).Want(2, "caps a day at 12")

	safe := f.Node.DeploySafe(t)
	f.token, f.holders["safe"] = f.Node.Deploy(t, fixtures.HiddenFeeTokenMetaData.Bin), safe.Address
	f.Node.Mint(t, f.token, safe.Address, rig.Coins(100))
	safe.Approve(t, f.token, f.Account.Address(), rig.Coins(100))
	f.pay("safe", payoutList("100", 0)).Want(2, "its recipient would get 95")
	f.pay("safe", payoutList("100", 0), "--accept-short-delivery", "--results=results.jsonl").Want(0)
	if results := f.Read("results.jsonl"); !strings.Contains(results, `"received":"95"`) {
		t.Errorf("the results are %s, want 95 received", results)
	}
	wantVerdicts(t, f.User, verdictCounts{Short: 1}, payrollFile, "--token", f.token.Hex(), "--since=1")
}

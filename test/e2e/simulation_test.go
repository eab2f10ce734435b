package e2e

import (
	"fmt"
	"math/big"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/server/servertest"
	"github.com/sei-lanes/lanes/internal/signer"
)

var sensitive = fixtures.NewSensitive()

// sensitiveTarget is a ready user and a contract whose calls depend on their gas, their price or
// the rest of their transaction. It numbers the calls that it makes, and the contract records
// which of those numbers did their real work.
type sensitiveTarget struct {
	t       *testing.T
	user    *rig.User
	address common.Address
	calls   int
}

func newSensitiveTarget(t *testing.T, user *rig.User) *sensitiveTarget {
	return &sensitiveTarget{t: t, user: user, address: user.Node.Deploy(t, fixtures.SensitiveMetaData.Bin)}
}

func sensitiveOnAnvil(t *testing.T, settings ...string) *sensitiveTarget {
	return newSensitiveTarget(t, rig.Ready(t, rig.Anvil(t), settings...))
}

// userOnSei uses the Sei devnet, which stops a simulation at 10M gas.
func userOnSei(t *testing.T) *rig.User {
	deployer := signer.GenerateKey()
	d := startDevnet(t, rig.Bare(t), "--profile sei --fund "+deployer.Address().Hex())
	d.Node = rig.Attach(t, d.report.URL, deployer)
	return d.User
}

func sensitiveOnSei(t *testing.T) *sensitiveTarget { return newSensitiveTarget(t, userOnSei(t)) }

// A sensitiveCall makes the call data for a call's number.
type sensitiveCall func(id *big.Int) []byte

// withGasFigure fixes the second argument, a threshold or an amount of work.
func withGasFigure(pack func(id, gas *big.Int) []byte, gas int64) sensitiveCall {
	return func(id *big.Int) []byte { return pack(id, big.NewInt(gas)) }
}

var cheapWork = withGasFigure(sensitive.PackWork, 0)

// lines are count more calls in JSON. Extra holds any further keys, each after a comma.
func (s *sensitiveTarget) lines(count int, call sensitiveCall, extra string) string {
	var file strings.Builder
	for range count {
		file.WriteString(jsonCall(fmt.Sprint("call-", s.calls), s.address, call(big.NewInt(int64(s.calls))), extra))
		s.calls++
	}
	return file.String()
}

func (s *sensitiveTarget) timesDone(id int) int {
	return int(s.user.Node.ViewInt(s.t, s.address, sensitive.PackDone(big.NewInt(int64(id)))).Int64())
}

func (s *sensitiveTarget) wantEachDone(times int) {
	s.t.Helper()
	for id := range s.calls {
		wantEqual(s.t, fmt.Sprint("times that call ", id, " did its work"), s.timesDone(id), times)
	}
}

// submitAll expects a dry run to pass and do nothing, and the real run to do each call's work once.
func (s *sensitiveTarget) submitAll(file string) {
	s.t.Helper()
	path := s.user.Write("calls.jsonl", file)
	wantEqual(s.t, "rows that would fail", dryRunFailures(s.user, 0, path).WouldFail, 0)
	s.wantEachDone(0)
	s.user.Run("submit", path).Want(0)
	s.wantEachDone(1)
}

type dryRunVerdict struct {
	WouldFail int `json:"would_fail"`
	Failures  []struct{ Reason string }
}

func dryRunFailures(u *rig.User, code int, args ...string) (verdict dryRunVerdict) {
	u.Run(append([]string{"submit", "--dry-run", "--json"}, args...)...).Want(code).JSON(&verdict)
	return verdict
}

func wantRejectedFor(t *testing.T, row rowResult, pattern string) {
	t.Helper()
	if row.Status != "rejected" || row.Tx != "" || !regexp.MustCompile(pattern).MatchString(row.Reason) {
		t.Fatalf("got %+v, want it rejected with a reason that matches %s", row, pattern)
	}
}

func TestCallsThatDependOnTheirGasDoTheirWork(t *testing.T) {
	t.Parallel()
	shelving := withGasFigure(sensitive.PackShelveUnder, 300_000)
	for name, file := range map[string]func(*sensitiveTarget) string{
		"shelved under a threshold": func(s *sensitiveTarget) string { return s.lines(20, shelving, "") },
		"shelved, as the only call": func(s *sensitiveTarget) string { return s.lines(1, shelving, "") },
		"shelved, in order":         func(s *sensitiveTarget) string { return s.lines(20, shelving, `,"order":"one"`) },
		"shelved, in a list of steps": func(s *sensitiveTarget) string {
			s.calls = 2
			return fmt.Sprintf(`{"calls":[{"to":%[1]q,"data":"0x%[2]x"},{"to":%[1]q,"data":"0x%[3]x"}]}`,
				s.address, cheapWork(common.Big0), shelving(common.Big1))
		},
		"reverted under a threshold": func(s *sensitiveTarget) string {
			return s.lines(20, withGasFigure(sensitive.PackRequireGas, 400_000), "")
		},
		"thresholds that differ by call": func(s *sensitiveTarget) (file string) {
			for _, threshold := range []int64{0, 0, 0, 40_000, 2_000_000, 0, 90_000, 300_000, 5_000_000, 0, 700_000} {
				file += s.lines(1, withGasFigure(sensitive.PackShelveUnder, threshold), "")
			}
			for _, threshold := range []int64{0, 0, 3_000_000, 0, 150_000, 400_000} {
				file += s.lines(1, withGasFigure(sensitive.PackRequireGas, threshold), "")
			}
			return file
		},
		"one high threshold among hundreds of none": func(s *sensitiveTarget) string {
			careless := withGasFigure(sensitive.PackShelveUnder, 0)
			return s.lines(300, careless, "") + s.lines(1, shelving, "") + s.lines(50, careless, "")
		},
		"returning the gas that is left": func(s *sensitiveTarget) string {
			return s.lines(3, sensitive.PackReturnGasLeft, "") + s.lines(3, sensitive.PackReturnGasLeft, `,"gas":100000`)
		},
		"work that is given half of the gas": func(s *sensitiveTarget) string {
			return s.lines(10, withGasFigure(sensitive.PackCallWorkWithHalf, 200_000), "")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := sensitiveOnAnvil(t)
			s.submitAll(file(s))
		})
	}
}

// The first call is shelved whatever its gas. On a small allowance, the others would look just like it.
func TestAShelvedCallDoesNotExcuseShelvingTheNext(t *testing.T) {
	t.Parallel()
	s := sensitiveOnAnvil(t)
	file := s.lines(1, withGasFigure(sensitive.PackShelveUnder, 1e12), "") + s.lines(3, withGasFigure(sensitive.PackShelveUnder, 300_000), "")
	s.user.Run("submit", s.user.Write("calls.jsonl", file)).Want(0)
	wantEqual(t, "work done", [4]int{s.timesDone(0), s.timesDone(1), s.timesDone(2), s.timesDone(3)}, [4]int{0, 1, 1, 1})
}

func TestTheSimulationsGasCapCutsNoCallShort(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		count int
		pack  func(id, gas *big.Int) []byte
		gas   int64
	}{
		"try and catch":     {10, sensitive.PackTryWork, 2_300_000},
		"a low-level call":  {10, sensitive.PackCallWork, 2_300_000},
		"half of the gas":   {4, sensitive.PackCallWorkWithHalf, 3_500_000},
		"a threshold of 7M": {3, sensitive.PackShelveUnder, 7_000_000},
		"a demand for 7M":   {3, sensitive.PackRequireGas, 7_000_000},
	} {
		for cheapName, cheap := range map[string]sensitiveCall{"another function": cheapWork, "the same function": withGasFigure(c.pack, 0)} {
			t.Run(name+", after cheap calls to "+cheapName, func(t *testing.T) {
				t.Parallel()
				s := sensitiveOnSei(t)
				s.submitAll(s.lines(100, cheap, "") + s.lines(c.count, withGasFigure(c.pack, c.gas), ""))
			})
		}
	}
}

// Cheap calls use up the simulation's gas, so their number decides how much the dear call is first tried with.
func TestAHighThresholdIsMetWhereverTheSimulationReachesIt(t *testing.T) {
	t.Parallel()
	for _, cheapCalls := range []int{20, 40, 60, 80} {
		t.Run(fmt.Sprint("after ", cheapCalls), func(t *testing.T) {
			t.Parallel()
			s := sensitiveOnSei(t)
			cheap, dear := withGasFigure(sensitive.PackShelveUnder, 0), withGasFigure(sensitive.PackShelveUnder, 7_000_000)
			s.submitAll(s.lines(cheapCalls, cheap, "") + s.lines(1, dear, ""))
		})
	}
}

const adviceToSetGas = `(?i)\bset\b.*\bgas\b`

func TestACallThatUsesAllItsGasNeedsItsGasSet(t *testing.T) {
	t.Parallel()
	s := sensitiveOnAnvil(t)
	path := s.user.Write("calls.jsonl", s.lines(1, cheapWork, "")+s.lines(1, sensitive.PackWorkUntilGasIsLow, "")+s.lines(1, cheapWork, ""))
	wantEqual(t, "rows that would fail", dryRunFailures(s.user, 1, path).WouldFail, 1)
	_, rows := submitFile(t, s.user, 1, path)
	wantRejectedFor(t, rows[1], adviceToSetGas)
	wantEqual(t, "work done", [3]int{s.timesDone(0), s.timesDone(1), s.timesDone(2)}, [3]int{1, 0, 1})

	withGas := jsonCall(rows[1].ID, s.address, sensitive.PackWorkUntilGasIsLow(common.Big1), `,"gas":500000`)
	summary, _ := submitFile(t, s.user, 0, s.user.Write("with-gas.jsonl", withGas))
	s.wantEachDone(1)
	if summary.GasUsed < 450_000 || summary.GasUsed > 650_000 {
		t.Errorf("the run used %d gas, so the call did not get the 500,000 that it named", summary.GasUsed)
	}
}

func TestCallsAreSimulatedAtARealPrice(t *testing.T) {
	t.Parallel()
	for name, target := range map[string]func(*testing.T) *sensitiveTarget{
		"anvil": func(t *testing.T) *sensitiveTarget { return sensitiveOnAnvil(t) },
		"sei":   sensitiveOnSei,
		"geth": func(t *testing.T) *sensitiveTarget {
			return newSensitiveTarget(t, rig.Ready(t, rig.Geth(t, "--dev.period", "1"), "CONFIRMATIONS=1"))
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := target(t)
			s.submitAll(s.lines(3, sensitive.PackRequirePrice, "") + s.lines(3, sensitive.PackRequireBaseFee, ""))
		})
	}
}

func TestACallThatWorksOnlyAloneTravelsAlone(t *testing.T) {
	t.Parallel()
	once := sensitive.PackOncePerTransaction
	three := func(s *sensitiveTarget) string { return s.lines(3, once, "") }
	for name, c := range map[string]struct {
		file     func(*sensitiveTarget) string
		settings []string
	}{
		"packed":                   {three, nil},
		"one call to an operation": {three, []string{"MAX_CALLS_PER_OP=1"}},
		"one call to a bundle":     {three, []string{"MAX_CALLS_PER_OP=1", "MAX_OPS_PER_BUNDLE=1"}},
		"one relayer":              {three, []string{"RELAYER_COUNT=1"}},
		"in order":                 {func(s *sensitiveTarget) string { return s.lines(3, once, `,"order":"one"`) }, nil},
		"among other calls": {func(s *sensitiveTarget) (file string) {
			for range 6 {
				file += s.lines(40, cheapWork, "") + s.lines(1, once, "")
			}
			return file
		}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := sensitiveOnAnvil(t, c.settings...)
			s.submitAll(c.file(s))
		})
	}
}

// The calls arrive one after another within a block's time, so none is simulated with the others.
func TestServeSendsAloneWhatWorksOnlyAlone(t *testing.T) {
	t.Parallel()
	for name, extra := range map[string]string{"independent": "", "in order": `,"order":"one"`} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSensitiveTarget(t, rig.Ready(t, rig.Anvil(t, "--block-time", "0.5"), "RELAYER_COUNT=2"))
			service := &serveFixture{Service: servertest.Start(s.user), t: t}
			var calls []string
			for i := range 8 {
				calls = append(calls, s.lines(1, sensitive.PackOncePerTransaction, extra))
				service.Want(t, http.StatusAccepted, postCalls, calls[i])
			}
			for _, call := range calls {
				service.statuses(http.StatusOK, postAndWait, call, "succeeded")
			}
			s.wantEachDone(1)
		})
	}
}

// Each of these would work alone, which must not earn it a transaction of its own.
func TestTransfersBeyondTheBalanceAreRejectedAndNotSent(t *testing.T) {
	t.Parallel()
	u := rig.Ready(t, rig.Anvil(t))
	token := u.Node.DeployToken(t, 18, u.Account.Address(), rig.Coins(100))
	var file string
	for i := range 8 {
		file += jsonCall(fmt.Sprint("pay-", i), token, contracts.NewTestToken().PackTransfer(payee(i), rig.Coins(30)), "")
	}
	path := u.Write("calls.jsonl", file)
	wantEqual(t, "rows that would fail", dryRunFailures(u, 1, path).WouldFail, 5)

	summary, rows := submitFile(t, u, 1, path)
	wantEqual(t, "succeeded, rejected and reverted", [3]int{summary.Succeeded, summary.Rejected, summary.Reverted}, [3]int{3, 5, 0})
	for i, row := range rows {
		paid := rig.Coins(30)
		if row.Status != "succeeded" {
			wantRejectedFor(t, row, "ERC20InsufficientBalance")
			paid = common.Big0
		}
		wantEqual(t, row.ID+" paid", u.Node.TokenBalance(t, token, payee(i)).String(), paid.String())
	}
}

func TestAnNFTThatCannotBeReceivedGetsTheStandardErrorsName(t *testing.T) {
	t.Parallel()
	u := rig.Ready(t, rig.Anvil(t))
	nft, multi := u.Node.Deploy(t, fixtures.TestERC721MetaData.Bin), u.Node.Deploy(t, fixtures.TestERC1155MetaData.Bin)
	u.Node.Mint(t, nft, u.Account.Address(), common.Big1)
	u.Node.Transact(t, &multi, nil, fixtures.NewTestERC1155().PackMint(u.Account.Address(), common.Big1, common.Big2))
	refuser := newHitCounter(t, u.Node).address
	path := u.Write("nfts.csv", fmt.Sprintf("token_type,token_address,receiver,amount,id\nnft,%s,%s,,1\nnft,%s,%[2]s,2,1\n", nft, refuser, multi))

	u.Run("submit", "--dry-run", path).Want(1, "ERC721InvalidReceiver", "ERC1155InvalidReceiver")
	_, rows := submitFile(t, u, 1, path)
	wantRejectedFor(t, rows[0], "ERC721InvalidReceiver.*"+refuser.Hex())
	wantRejectedFor(t, rows[1], "ERC1155InvalidReceiver.*"+refuser.Hex())
	wantEqual(t, "NFTs still held", u.Node.TokenBalance(t, nft, u.Account.Address()).Int64(), 1)
}

// A file is refused whole for this, so only a dry run and the service give the call a reason of its own.
func TestMoreCoinsThanTheAccountHoldsGetsTheShortfall(t *testing.T) {
	t.Parallel()
	s := serve(t, rig.Ready(t, rig.Anvil(t)))
	payment := fmt.Sprintf(`{"id":"too-much","to":%q,"value":"5000 ether"}`, payee(0))
	if dry := s.user.Stdin(payment).Run("submit", "--dry-run", "-").Want(2, "is missing"); strings.Contains(dry.Stdout, "without a reason") {
		t.Errorf("the row has no reason: %s", dry)
	}

	reason := s.statuses(http.StatusOK, postAndWait, payment, "rejected")[0].Reason
	shortfall := new(big.Int).Sub(rig.Coins(5000), s.node.Balance(t, s.user.Account.Address()))
	if !strings.Contains(reason, shortfall.String()) {
		t.Errorf("the reason %q does not give the shortfall, %s", reason, shortfall)
	}
	wantEqual(t, "wei paid", s.node.Balance(t, payee(0)).Sign(), 0)
}

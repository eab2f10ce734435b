package userop

import (
	"math/big"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/abis"
	"github.com/sei-lanes/lanes/internal/call"
)

// revertData encodes an error whose arguments are numbers.
func revertData(signature string, numbers ...int64) []byte {
	id := call.Selector(signature)
	data := id[:]
	for _, n := range numbers {
		data = append(data, common.BigToHash(big.NewInt(n)).Bytes()...)
	}
	return data
}

func padded(content []byte) []byte { return common.RightPadBytes(content, (len(content)+31)/32*32) }

func errorString(text string) []byte {
	return append(revertData("Error(string)", 32, int64(len(text))), padded([]byte(text))...)
}

func failedStep(position int64, outcome Outcome, output []byte) []byte {
	id := laneAccount.GetABI().Errors["StepFailed"].ID
	return slices.Concat(id[:4], revertData("", position, int64(outcome), 96, int64(len(output)))[4:], padded(output))
}

func TestReasons(t *testing.T) {
	const address = "0x0000000000000000000000000000000000000007"
	long := errorString(strings.Repeat("x", 300))[:keptOutput]
	for _, c := range []struct {
		data []byte
		want string
	}{
		{nil, "reverted without a reason"},
		{errorString(""), "reverted without a reason"},
		{errorString("too late"), "too late"},
		{long, strings.Repeat("x", 188) + "..."},
		{revertData("Panic(uint256)", 0x12), "Panic(0x12): division or modulo by zero"},
		{revertData("Panic(uint256)", 1), "Panic(0x01): assert(false)"},
		{revertData("Slippage(uint256,uint256)", 1, 2), "Slippage(1, 2)"},
		{revertData("ERC721InvalidReceiver(address)", 7), "ERC721InvalidReceiver(" + address + ")"},
		{revertData("DeliveredShort(uint256)", 95), "the recipient would get only 95 base units"},
		{revertData("NoCode(address)", 7), "no contract is deployed at " + address},
		{
			revertData("InsufficientBalance(uint256,uint256)", 1e18, 25e17),
			"InsufficientBalance(1000000000000000000, 2500000000000000000): the balance is 1500000000000000000 short of what is needed (1.5 in coins, if that is wei)",
		},
		{revertData("InsufficientBalance(uint256,uint256)", 2, 1), "InsufficientBalance(2, 1)"},
		{common.FromHex("deadbeef01"), "reverted with 0xdeadbeef01"},
		{common.FromHex("08c379"), "reverted with 0x08c379"},
		{failedStep(0, Succeeded, nil), "StepFailed(0, 0, 0x)"}, // only a contract that imitates the account says this
		{failedStep(0, OutOfGas, nil), "step 1: out of gas"},
		{failedStep(1, Reverted, failedStep(2, Reverted, failedStep(3, Reverted, revertData("EnforcedPause()")))), "step 2: step 3: step 4: EnforcedPause()"},
		{failedStep(0, Reverted, failedStep(1, Reverted, long)[:keptOutput]), "step 1: step 2: " + strings.Repeat("x", 56) + "..."},
	} {
		if got := Reason(c.data); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func ownErrors(t testing.TB) *abis.Set {
	t.Helper()
	known := new(abis.Set)
	if err := known.Add([]byte(`[{"type":"error","name":"Late","inputs":[{"type":"uint256"}]}, {"type":"error","name":"Said","inputs":[{"type":"string"}]}]`)); err != nil {
		t.Fatal(err)
	}
	return known
}

func TestRewordDecodesWhatWasKeptInHex(t *testing.T) {
	late := revertData("Late(uint256)", 3)
	said := append(revertData("Said(string)", 32, 300), strings.Repeat("x", 188)...)
	for reason, want := range map[string]string{
		Reason(late): "Late(3)",
		Reason(failedStep(1, Reverted, late)) + " (not tried again)": "step 2: Late(3) (not tried again)",
		Reason(said):               `Said("` + strings.Repeat("x", 188) + `...")`,
		"reverted with 0xdeadbeef": "reverted with 0xdeadbeef",
		"reverted with 0xd93c0665": "EnforcedPause()", // as an older release journaled it
		"out of gas":               "out of gas",
	} {
		if got := Reword(reason, ownErrors(t)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func FuzzRevertData(f *testing.F) {
	const code = "AA25 invalid account nonce"
	f.Add(errorString("\xff"))
	f.Add(failedStep(1, Reverted, failedStep(0, OutOfGas, errorString("no"))))
	f.Add(append(revertData("FailedOp(uint256,string)", 1, 64, int64(len(code))), padded([]byte(code))...))
	f.Add(revertData("InsufficientBalance(uint256,uint256)", 1, 2))
	f.Add(revertData("Panic(uint256)", 0x11))
	f.Add(revertData("Said(string)", 32, 1, 0))
	known := ownErrors(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		reason := Reason(data)
		for _, text := range []string{reason, Reword(reason, known)} {
			if text == "" || !utf8.ValidString(text) || len(text) > 200+8*min(len(data), longestRevert) {
				t.Errorf("the reason is %q", text)
			}
		}
		if refusal := ParseRefusal(data); refusal.Index < -1 {
			t.Errorf("index %d", refusal.Index)
		}
	})
}

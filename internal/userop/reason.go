package userop

import (
	"bytes"
	"cmp"
	"fmt"
	"math/big"
	"regexp"
	"strings"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/sei-lanes/lanes/internal/abis"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/units"
)

// Outcome is how the account says that a call ended. It mirrors LaneAccount.Outcome.
type Outcome uint8

// The outcomes. Only Succeeded, NotTrue and Starved may have had an effect.
const (
	Succeeded Outcome = iota
	Reverted
	OutOfGas
	Expired
	NotTrue
	Starved
)

// Ending is an outcome with the start of what the call returned.
type Ending struct {
	Outcome Outcome
	Output  []byte
}

// Reason says why the call failed. It is empty for one that succeeded.
func (e Ending) Reason() string { return e.reason(nil, false) }

// RevertData is what a call's failing step reverted with. It may be cut, since the account keeps only the start.
func (e Ending) RevertData(c *call.Call) (data []byte, mayBeCut bool) {
	if e.Outcome != Reverted {
		return nil, false
	}
	data = e.Output
	if args, inStep := bytes.CutPrefix(data, stepFailedSelector[:]); inStep && len(c.Steps) > 1 {
		data, _, _ = lastBytes(args, 2)
	}
	return data, len(data) >= keptOutput
}

func (e Ending) reason(known *abis.Set, cut bool) string {
	switch {
	case e.Outcome == Succeeded:
		return ""
	case e.Outcome == Expired:
		return "its deadline passed"
	case e.Outcome == Starved:
		return "it returned with almost no gas left, so it may have skipped work that ran out"
	case e.Outcome == NotTrue:
		return "the token returned false, or has no code"
	case e.Outcome == OutOfGas && len(e.Output) == 0:
		return "out of gas"
	default:
		return describeRevert(e.Output, known, cut)
	}
}

const (
	// keptOutput is how many bytes of a call's revert data the account keeps.
	keptOutput = 256
	// longestRevert is the most revert data that is read. Only a node's own answer can be longer.
	longestRevert = 4 << 10

	noReason  = "reverted without a reason"
	undecoded = "reverted with "
)

var (
	messageSelector    = call.Selector("Error(string)")
	panicSelector      = call.Selector("Panic(uint256)")
	shortfallSelector  = call.Selector("InsufficientBalance(uint256,uint256)")
	noCodeSelector     = call.Selector("NoCode(address)")
	shortSelector      = call.Selector("DeliveredShort(uint256)")
	stepFailedSelector = call.Selector("StepFailed(uint256,uint8,bytes)")

	undecodedRevert = regexp.MustCompile(undecoded + `0x(?:[0-9a-f]{2})+\b`)
)

// Reason puts revert data into words. An error that is not a standard one stays in hex, for Reword.
// The result may hold a contract's own text, control characters included.
func Reason(data []byte) string { return describeRevert(data, nil, false) }

// Reword decodes the revert data that a reason holds in hex, if known has its error. Every reason that
// a user sees goes through it. The journal keeps the hex, so an ABI also explains failures from before
// it was given.
func Reword(reason string, known *abis.Set) string {
	if !strings.Contains(reason, undecoded) {
		return reason
	}
	return undecodedRevert.ReplaceAllStringFunc(reason, func(match string) string {
		return describeRevert(common.FromHex(match[len(undecoded):]), known, false)
	})
}

// describeRevert is told by cut that the data is known to be only the start of the original.
func describeRevert(data []byte, known *abis.Set, cut bool) string {
	if len(data) == 0 {
		return noReason
	}
	data, cut = data[:min(len(data), longestRevert)], cut || len(data) >= keptOutput
	if words := plainWords(data, known); words != "" {
		return words
	}
	if decoded, ok := known.Error(data, cut); ok {
		return decoded.String() + shortfall(data)
	}
	return undecoded + hexutil.Encode(data)
}

// plainWords describes the errors of Solidity and of the account. It is empty for any other.
func plainWords(data []byte, known *abis.Set) string {
	if len(data) < 4 {
		return ""
	}
	switch args := data[4:]; [4]byte(data) {
	case messageSelector:
		if raw, cut, ok := lastBytes(args, 0); ok {
			message := strings.ToValidUTF8(string(raw), "\uFFFD")
			if cut {
				message += "..."
			}
			return cmp.Or(message, noReason)
		}
	case panicSelector:
		if meaning, err := abi.UnpackRevert(data); err == nil {
			return fmt.Sprintf("Panic(0x%02x): %s", argument(args, 0), meaning)
		}
	case noCodeSelector:
		if len(args) == common.HashLength {
			return "no contract is deployed at " + common.BytesToAddress(args).Hex()
		}
	case shortSelector:
		if len(args) == common.HashLength {
			return fmt.Sprintf("the recipient would get only %s base units", argument(args, 0))
		}
	case stepFailedSelector:
		// Each level of nesting drops four words, so the recursion is bounded by the data's length.
		output, cut, ok := lastBytes(args, 2)
		if !ok {
			break
		}
		position, outcome := argument(args, 0), argument(args, 1)
		if position.BitLen() < 32 && outcome.Sign() > 0 && outcome.Cmp(big.NewInt(int64(NotTrue))) <= 0 {
			return fmt.Sprintf("step %d: %s", position.Int64()+1, Ending{Outcome(outcome.Int64()), output}.reason(known, cut))
		}
	}
	return ""
}

// shortfall adds words to InsufficientBalance(balance, needed). The account raises it for coins, but
// a contract may raise it for any asset.
func shortfall(data []byte) string {
	if [4]byte(data) != shortfallSelector || len(data) != 4+2*common.HashLength {
		return ""
	}
	short := new(big.Int).Sub(argument(data[4:], 1), argument(data[4:], 0))
	if short.Sign() <= 0 {
		return "" // a contract's own error, whose arguments mean something else
	}
	return fmt.Sprintf(": the balance is %d short of what is needed (%s in coins, if that is wei)", short, units.Format(short, 18))
}

func argument(args []byte, position int) *big.Int {
	return new(big.Int).SetBytes(args[position*common.HashLength:][:common.HashLength])
}

// lastBytes reads an error's last argument, which is a string or bytes and may have been cut short.
func lastBytes(args []byte, position int) (content []byte, cut, ok bool) {
	lengthAt := (position + 1) * common.HashLength
	if len(args) < lengthAt+common.HashLength || argument(args, position).Cmp(big.NewInt(int64(lengthAt))) != 0 {
		return nil, false, false
	}
	content = args[lengthAt+common.HashLength:]
	length := argument(args, position+1)
	if length.Cmp(big.NewInt(int64(len(content)))) > 0 {
		return content, true, true
	}
	return content[:length.Int64()], false, true
}

// Refusal is the EntryPoint's reason for reverting a bundle.
type Refusal struct {
	Index  int // of the operation, or -1 if it names none
	Reason string
}

// Code is the AA code that starts the reason, such as "AA25".
func (r Refusal) Code() string {
	code, _, _ := strings.Cut(r.Reason, " ")
	return code
}

// ParseRefusal reads the revert data of handleOps.
func ParseRefusal(data []byte) Refusal {
	if len(data) >= 4 {
		switch [4]byte(data) {
		case [4]byte(contracts.EntryPointFailedOpErrorID().Bytes()):
			if failed, err := entryPoint.UnpackFailedOpError(data[4:]); err == nil && failed.OpIndex.BitLen() < 32 {
				return Refusal{int(failed.OpIndex.Int64()), failed.Reason}
			}
		case [4]byte(contracts.EntryPointFailedOpWithRevertErrorID().Bytes()):
			if failed, err := entryPoint.UnpackFailedOpWithRevertError(data[4:]); err == nil && failed.OpIndex.BitLen() < 32 {
				return Refusal{int(failed.OpIndex.Int64()), failed.Reason + ": " + Reason(failed.Inner)}
			}
		}
	}
	return Refusal{-1, Reason(data)}
}

package userop

import (
	"fmt"
	"strings"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/sei-lanes/lanes/internal/contracts"
)

// Outcome is how the account says that a call ended. It mirrors LaneAccount.Outcome.
type Outcome uint8

// The outcomes. Only Succeeded and NotTrue may have had an effect.
const (
	Succeeded Outcome = iota
	Reverted
	OutOfGas
	Expired
	NotTrue
)

// Ending is an outcome with the start of what the call returned.
type Ending struct {
	Outcome Outcome
	Output  []byte
}

// Reason says why the call failed. It is empty for one that succeeded.
func (e Ending) Reason() string {
	switch {
	case e.Outcome == Succeeded:
		return ""
	case e.Outcome == Expired:
		return "its deadline passed"
	case e.Outcome == NotTrue:
		return "the token returned false, or has no code"
	case e.Outcome == OutOfGas && len(e.Output) == 0:
		return "out of gas"
	default:
		return Reason(e.Output)
	}
}

var (
	stepFailed = laneAccount.GetABI().Errors["StepFailed"]
	// The test token's errors are the standard ones of ERC-6093.
	knownErrors = []abi.ABI{
		entryPoint.GetABI(), laneAccount.GetABI(), contracts.NewTestToken().GetABI(), contracts.NewMockPerpVenue().GetABI(),
	}
)

// Reason puts revert data into words. The result may hold a contract's own text, control characters included.
func Reason(data []byte) string {
	if len(data) == 0 {
		return "reverted without a reason"
	}
	if text, err := abi.UnpackRevert(data); err == nil {
		return strings.ToValidUTF8(text, "\uFFFD")
	}
	// The account keeps only the start of a call's output, which can cut a message short.
	const headBytes = 4 + 2*32
	if len(data) > headBytes && [4]byte(data) == selector("Error(string)") {
		return strings.ToValidUTF8(strings.TrimRight(string(data[headBytes:]), "\x00"), "\uFFFD") + "..."
	}
	if len(data) >= 4 && [4]byte(data) == [4]byte(stepFailed.ID[:]) {
		if step, err := laneAccount.UnpackStepFailedError(data[4:]); err == nil {
			return fmt.Sprintf("step %d: %s", step.Position.Uint64()+1, Ending{Outcome(step.Outcome), step.Output}.Reason())
		}
	}
	if len(data) >= 4 {
		for _, contract := range knownErrors {
			if known, err := contract.ErrorByID([4]byte(data)); err == nil {
				if values, err := known.Inputs.Unpack(data[4:]); err == nil {
					return known.Name + "(" + list(values) + ")"
				}
			}
		}
	}
	return "reverted with " + hexutil.Encode(data)
}

func list(values []any) string {
	texts := make([]string, len(values))
	for i, value := range values {
		if raw, ok := value.([]byte); ok {
			value = hexutil.Bytes(raw)
		}
		texts[i] = strings.ToValidUTF8(fmt.Sprint(value), "\uFFFD")
	}
	return strings.Join(texts, ", ")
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

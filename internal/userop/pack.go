package userop

import (
	"encoding/binary"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/sei-lanes/lanes/internal/call"
)

// The flags of an entry. contracts/LaneAccount.sol gives the layout.
const (
	hasTarget = 1 << iota
	hasValue
	hasDeadline
	needsTrue
)

// Some tokens answer these with false where others revert.
var tokenSelectors = [][4]byte{
	selector("transfer(address,uint256)"),
	selector("transferFrom(address,address,uint256)"),
	selector("approve(address,uint256)"),
	selector("increaseAllowance(address,uint256)"),
	selector("decreaseAllowance(address,uint256)"),
}

func selector(signature string) [4]byte { return [4]byte(crypto.Keccak256([]byte(signature))) }

// Pack is calls encoded for the account. The zero Pack is empty.
//
// With works like append: the result may share memory with the original. So if With is called twice
// on one Pack, only the second result may be used.
type Pack struct {
	encoded []byte
	target  common.Address
}

// With returns the pack with one more call of the account, whose allowance must fit 32 bits.
func (p Pack) With(account common.Address, c *call.Call, allowance uint64) Pack {
	if len(c.Steps) == 1 {
		return p.withStep(c.Steps[0], allowance, c.Deadline)
	}
	var steps Pack
	for _, step := range c.Steps {
		steps = steps.withStep(step, 0, 0)
	}
	return p.withStep(call.Step{To: account, Data: laneAccount.PackExecuteAtomic(steps.encoded)}, allowance, c.Deadline)
}

func (p Pack) withStep(step call.Step, allowance, deadline uint64) Pack {
	start := len(p.encoded)
	out := binary.BigEndian.AppendUint64(p.encoded, allowance<<24|uint64(len(step.Data)))
	if start == 0 || step.To != p.target {
		out[start] |= hasTarget
		out = append(out, step.To[:]...)
	}
	if step.Value != nil && step.Value.Sign() > 0 {
		out[start] |= hasValue
		out = append(out, step.Value.FillBytes(make([]byte, call.MaxValueBits/8))...)
	}
	if deadline > 0 {
		out[start] |= hasDeadline
		out = binary.BigEndian.AppendUint64(out, deadline)
	}
	if len(step.Data) >= 4 && slices.Contains(tokenSelectors, [4]byte(step.Data)) {
		out[start] |= needsTrue
	}
	return Pack{encoded: append(out, step.Data...), target: step.To}
}

// Bytes is the encoded entries.
func (p Pack) Bytes() []byte { return p.encoded }

// CallData is what an operation sends to the account to run the pack.
func (p Pack) CallData() []byte { return laneAccount.PackExecutePack(p.encoded) }

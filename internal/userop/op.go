// Package userop packs calls into ERC-4337 v0.8 operations, hashes them, and reads their logs.
package userop

import (
	"math/big"

	"github.com/sei-lanes/lanes/internal/lane"
)

// Op is a UserOperation of the account, with no factory and no paymaster.
// One with no call data is the empty operation, which only uses up its slot.
type Op struct {
	Slot               lane.Slot `json:"slot"`
	CallData           []byte    `json:"call_data,omitempty"`
	VerificationGas    uint64    `json:"verification_gas"`
	CallGas            uint64    `json:"call_gas"`
	PreVerificationGas uint64    `json:"pre_verification_gas"`
	FeeCap             *big.Int  `json:"fee_cap"`
	Tip                *big.Int  `json:"tip"`
	Signature          []byte    `json:"signature"`
}

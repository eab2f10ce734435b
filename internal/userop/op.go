// Package userop packs calls into ERC-4337 v0.8 operations, hashes them, and reads their logs.
package userop

import (
	"context"
	"encoding/binary"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/signer"
)

var (
	entryPoint  = contracts.NewEntryPoint()
	laneAccount = contracts.NewLaneAccount()

	// As init code, the marker makes the EntryPoint hash in the account's current delegate.
	delegateMarker = []byte{0x77, 0x02}

	opType = crypto.Keccak256([]byte("PackedUserOperation(address sender,uint256 nonce,bytes initCode,bytes callData," +
		"bytes32 accountGasLimits,uint256 preVerificationGas,bytes32 gasFees,bytes paymasterAndData)"))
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

// Packed is the operation as the EntryPoint takes it. A pack is valid under one delegate only.
// The empty operation is valid under any delegate, so a slot never needs a second one.
func (op *Op) Packed(account common.Address) contracts.PackedUserOperation {
	packed := contracts.PackedUserOperation{
		Sender:             account,
		Nonce:              op.Slot.Nonce(),
		CallData:           op.CallData,
		PreVerificationGas: new(big.Int).SetUint64(op.PreVerificationGas),
		Signature:          op.Signature,
	}
	if len(op.CallData) > 0 {
		packed.InitCode = delegateMarker
	}
	binary.BigEndian.PutUint64(packed.AccountGasLimits[8:16], op.VerificationGas)
	binary.BigEndian.PutUint64(packed.AccountGasLimits[24:], op.CallGas)
	op.Tip.FillBytes(packed.GasFees[:16])
	op.FeeCap.FillBytes(packed.GasFees[16:])
	return packed
}

// Domain is what an operation's hash binds it to, besides its own fields.
type Domain struct {
	ChainID  uint64
	Account  common.Address
	Delegate common.Address
}

// Hash is the EIP-712 digest that getUserOpHash returns.
func (d Domain) Hash(op *Op) common.Hash {
	packed := op.Packed(d.Account)
	initCode := packed.InitCode
	if len(initCode) > 0 {
		initCode = d.Delegate[:]
	}
	word := func(n *big.Int) []byte { return common.BigToHash(n).Bytes() }
	separator := contracts.DomainSeparator(new(big.Int).SetUint64(d.ChainID))
	fields := crypto.Keccak256(opType, word(d.Account.Big()), word(packed.Nonce), crypto.Keccak256(initCode),
		crypto.Keccak256(packed.CallData), packed.AccountGasLimits[:], word(packed.PreVerificationGas),
		packed.GasFees[:], crypto.Keccak256(packed.PaymasterAndData))
	return crypto.Keccak256Hash([]byte{0x19, 0x01}, separator[:], fields)
}

// Sign returns the signature of an operation's hash, in the form that the account checks.
func Sign(ctx context.Context, account signer.Signer, hash common.Hash) ([]byte, error) {
	signature, err := account.SignHash(ctx, hash)
	if err != nil {
		return nil, err
	}
	signature = slices.Clone(signature)
	signature[crypto.RecoveryIDOffset] += 27
	return signature, nil
}

// Bundle is the call data of a handleOps that repays the beneficiary.
func Bundle(account common.Address, ops []*Op, beneficiary common.Address) []byte {
	packed := make([]contracts.PackedUserOperation, len(ops))
	for i, op := range ops {
		packed[i] = op.Packed(account)
	}
	return entryPoint.PackHandleOps(packed, beneficiary)
}

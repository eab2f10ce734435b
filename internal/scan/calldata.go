package scan

import (
	"bytes"
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/userop"
)

var (
	handleOps = entryPoint.GetABI().Methods["handleOps"]
	oneOp     = abi.Arguments{{Type: *handleOps.Inputs[0].Type.Elem}}

	// releasedDelegates is where each version of LaneAccount is deployed, unless a user chose otherwise.
	releasedDelegates = []common.Address{contracts.LaneAccountDeployment().Address(), common.HexToAddress("0xA3Dbcff45200E1fc2A26190DDFe966f314731F15")}
)

// CallData reads what an operation sent to the account. It is a *MissingError if that cannot be had.
func (r Reader) CallData(ctx context.Context, landing userop.Landing) ([]byte, error) {
	var block common.Hash
	if len(landing.Logs) > 0 {
		block = landing.Logs[0].BlockHash
	}
	tx, err := r.Node.Transaction(ctx, landing.Tx, block)
	if unlessAbsent(err) != nil {
		return nil, fmt.Errorf("read transaction %s: %w", landing.Tx, err)
	}
	callData, found := r.callDataIn(tx, landing.Event)
	if !found {
		return nil, &MissingError{Missing: 1, Of: 1}
	}
	return callData, nil
}

// callDataIn finds an operation's call data in the transaction that carried it.
func (r Reader) callDataIn(tx chain.Transaction, event userop.Event) ([]byte, bool) {
	if tx.To == contracts.EntryPointAddress && bytes.HasPrefix(tx.Input, handleOps.ID) {
		// The EntryPoint cannot be entered twice, and it lets one operation use a nonce. So no hash is needed.
		if values, err := handleOps.Inputs.Unpack(tx.Input[len(handleOps.ID):]); err == nil {
			for _, op := range *abi.ConvertType(values[0], new([]contracts.PackedUserOperation)).(*[]contracts.PackedUserOperation) {
				if op.Sender == r.Account && op.Nonce.Cmp(event.Nonce) == 0 {
					return op.CallData, true
				}
			}
		}
	}
	// A contract carried it. Wherever the input holds its encoding, that starts with the sender and the nonce.
	// The input may hold anything else too, so only the operation's hash is proof.
	start := slices.Concat(common.BytesToHash(r.Account[:]).Bytes(), common.BigToHash(event.Nonce).Bytes())
	offset := common.BigToHash(big.NewInt(common.HashLength)).Bytes()
	for rest := tx.Input; ; rest = rest[1:] {
		at := bytes.Index(rest, start)
		if at < 0 {
			return nil, false
		}
		rest = rest[at:]
		if values, err := oneOp.Unpack(slices.Concat(offset, rest)); err == nil {
			if op := abi.ConvertType(values[0], new(contracts.PackedUserOperation)).(*contracts.PackedUserOperation); r.hashesTo(op, event.Hash) {
				return op.CallData, true
			}
		}
	}
}

// hashesTo reports whether an operation has the hash under one of the account's delegates.
func (r Reader) hashesTo(packed *contracts.PackedUserOperation, hash common.Hash) bool {
	halves := func(word [32]byte) (high, low *big.Int) {
		return new(big.Int).SetBytes(word[:16]), new(big.Int).SetBytes(word[16:])
	}
	slot, _ := lane.SlotOf(packed.Nonce)
	verificationGas, callGas := halves(packed.AccountGasLimits)
	op := &userop.Op{
		Slot: slot, CallData: packed.CallData, VerificationGas: verificationGas.Uint64(), CallGas: callGas.Uint64(),
		PreVerificationGas: packed.PreVerificationGas.Uint64(),
	}
	op.Tip, op.FeeCap = halves(packed.GasFees)
	return slices.ContainsFunc(slices.Concat(r.Delegates, releasedDelegates), func(delegate common.Address) bool {
		return userop.Domain{ChainID: r.Node.Info().ChainID, Account: r.Account, Delegate: delegate}.Hash(op) == hash
	})
}

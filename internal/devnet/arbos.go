package devnet

import (
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/core/vm"
	"github.com/ethereum/go-ethereum/core/vm/program"
	"github.com/ethereum/go-ethereum/crypto"
)

// arbOSContracts stand in for the precompiles that a client uses to recognise Nitro and read its
// real limits. Data on the parent chain is free here.
func arbOSContracts(r rules) types.GenesisAlloc {
	const (
		arbOSVersion  = 55 + 50 // ArbSys reports the version plus 55
		speedLimit    = 7_000_000
		arbSys        = "0x64"
		arbGasInfo    = "0x6c"
		nodeInterface = "0xc8"
	)
	price := uint64(r.baseFee)
	return types.GenesisAlloc{
		common.HexToAddress(arbSys): constants(
			constant{"arbChainID()", []uint64{r.chainID}},
			constant{"arbOSVersion()", []uint64{arbOSVersion}},
		),
		common.HexToAddress(arbGasInfo): constants(
			constant{"getGasAccountingParams()", []uint64{speedLimit, r.blockGas, r.blockGas}},
			constant{"getMaxTxGasLimit()", []uint64{r.blockGas}},
			constant{"getMaxBlockGasLimit()", []uint64{r.blockGas}},
			constant{"getMinimumGasPrice()", []uint64{price}},
			constant{"getL1BaseFeeEstimate()", []uint64{0}},
			constant{"getPricesInWei()", []uint64{0, 0, 20_000 * price, price, 0, price}},
		),
		common.HexToAddress(nodeInterface): constants(
			constant{"gasEstimateL1Component(address,bool,bytes)", []uint64{0, price, 0}},
		),
	}
}

// A constant is a function that always returns the same words.
type constant struct {
	signature string
	words     []uint64
}

// constants is a contract that answers these functions and reverts on any other.
func constants(functions ...constant) types.Account {
	code := program.New()
	for _, f := range functions {
		answer := program.New()
		for i, word := range f.words {
			answer.Push(word).Push(32 * i).Op(vm.MSTORE)
		}
		code.Push(0).Op(vm.CALLDATALOAD).Push(224).Op(vm.SHR).Push(crypto.Keccak256([]byte(f.signature))[:4]).Op(vm.EQ)
		when(code, answer.Return(0, 32*len(f.words)))
	}
	return types.Account{Code: code.Push(0).Push(0).Op(vm.REVERT).Bytes(), Nonce: 1}
}

// when appends a body that runs only if the top of the stack is not zero.
func when(code, body *program.Program) {
	const jumpSize = 5
	after := code.Size() + jumpSize + body.Size()
	code.Op(vm.ISZERO, vm.PUSH2).Append([]byte{byte(after >> 8), byte(after)}).Op(vm.JUMPI).Append(body.Bytes()).Op(vm.JUMPDEST)
}

package contracts

import (
	"bytes"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
)

// EntryPointAddress is the canonical address of the ERC-4337 EntryPoint v0.8.
var EntryPointAddress = common.HexToAddress("0x4337084D9E255Ff0702461CF8895CE9E3b5Ff108")

// The EntryPoint's constructor writes two words that differ between chains into its code.
const (
	entryPointSize  = 21_738
	separatorOffset = 13_585
	chainIDOffset   = 13_774
)

// entryPointHash is the hash of the EntryPoint's code with those two words zeroed.
var entryPointHash = common.HexToHash("0x52e8fa218675baeb4c173ed0e41ca5135d04e5f8d6333c996cf5ae5f1891b436")

// EntryPointDeployment deploys the EntryPoint at EntryPointAddress.
func EntryPointDeployment() Deployment {
	return Deployment{
		Name:     "EntryPoint",
		Salt:     common.HexToHash("0x0a59dbff790c23c976a548690c27297883cc66b4c67024f9117b0238995e35e9"),
		Creation: common.FromHex(EntryPointMetaData.Bin),
	}
}

// IsEntryPoint reports whether code is the EntryPoint as deployed on any chain. It accepts any
// chain id, because a fork keeps its parent's code under a different one.
func IsEntryPoint(code []byte) bool {
	if len(code) != entryPointSize {
		return false
	}
	code = slices.Clone(code)
	separator, chainID := code[separatorOffset:][:32], code[chainIDOffset:][:32]
	if !bytes.Equal(separator, DomainSeparator(common.Hash(chainID).Big()).Bytes()) {
		return false
	}
	clear(separator)
	clear(chainID)
	return crypto.Keccak256Hash(code) == entryPointHash
}

// DomainSeparator is the EIP-712 domain under which operations are signed on a chain.
func DomainSeparator(chainID *big.Int) common.Hash {
	return crypto.Keccak256Hash(
		crypto.Keccak256([]byte("EIP712Domain(string name,string version,uint256 chainId,address verifyingContract)")),
		crypto.Keccak256([]byte("ERC4337")),
		crypto.Keccak256([]byte("1")),
		common.BigToHash(chainID).Bytes(),
		common.LeftPadBytes(EntryPointAddress[:], 32),
	)
}

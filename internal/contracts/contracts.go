// Package contracts holds the bytecode and bindings of the contracts that lanes deploys and calls,
// and says where each one lives. bindings.gen.go is written by `make bindings`.
package contracts

import (
	"bytes"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/params"
)

var (
	// Create2Deployer is the keyless deployment proxy, which has this address on every chain.
	Create2Deployer = common.HexToAddress("0x4e59b44847b379578588920cA78FbF26c0B4956C")
	// Create2DeployerCode is the code at Create2Deployer.
	Create2DeployerCode = common.FromHex("0x7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe03601600081602082378035828234f58015156039578182fd5b8082525050506014600cf3")

	laneAccountRuntime = common.FromHex(LaneAccountRuntimeHex)
)

// A Deployment is a contract created through Create2Deployer, so that its address depends on its
// code and not on the chain or on who pays. script/Deploy.s.sol makes the same ones.
type Deployment struct {
	Name     string
	Salt     common.Hash
	Creation []byte
}

// Address is where the contract is deployed.
func (d Deployment) Address() common.Address {
	return crypto.CreateAddress2(Create2Deployer, d.Salt, crypto.Keccak256(d.Creation))
}

// CallData is what to send to Create2Deployer.
func (d Deployment) CallData() []byte {
	return slices.Concat(d.Salt[:], d.Creation)
}

// LaneAccountDeployment is the delegate that runs packs.
func LaneAccountDeployment() Deployment {
	return Deployment{Name: "LaneAccount", Creation: common.FromHex(LaneAccountMetaData.Bin)}
}

// VenueDeployment is the tutorial's venue, with its mark at 100.
func VenueDeployment() Deployment {
	mark := new(big.Int).Mul(big.NewInt(100), big.NewInt(params.Ether))
	return Deployment{Name: "MockPerpVenue", Creation: append(common.FromHex(MockPerpVenueMetaData.Bin), common.BigToHash(mark).Bytes()...)}
}

// LaneAccountRuntime is the code of a deployed LaneAccount.
func LaneAccountRuntime() []byte {
	return slices.Clone(laneAccountRuntime)
}

// IsLaneAccount reports whether code is this version's LaneAccount. Calling a delegate cannot prove
// that it runs packs, because an ordinary account's fallback function accepts any selector.
func IsLaneAccount(code []byte) bool {
	return bytes.Equal(code, laneAccountRuntime)
}

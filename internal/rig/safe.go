package rig

import (
	"encoding/json"
	"math/big"
	"os"
	"slices"
	"testing"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/sei-lanes/lanes/internal/contracts"
)

const safeOwners, safeThreshold = 3, 2

// Safe is a Safe 1.4.1, from the bytecode that Safe released, for which two of three owners must sign.
type Safe struct {
	Address common.Address

	node   *Node
	abi    abi.ABI
	owners []safeOwner // by rising address, which is the order in which they must sign
}

type safeOwner struct {
	address common.Address
	sign    func(hash []byte) ([]byte, error)
}

type safeArtifact struct {
	ABI      abi.ABI `json:"abi"`
	Bytecode string  `json:"bytecode"`
}

func (n *Node) deploySafeContract(t testing.TB, path string) (common.Address, abi.ABI) {
	t.Helper()
	text := must(os.ReadFile(Path("lib/node_modules/@safe-global/safe-contracts/build/artifacts/contracts", path)))(t)
	var artifact safeArtifact
	if err := json.Unmarshal(text, &artifact); err != nil {
		t.Fatal(err)
	}
	return n.Deploy(t, artifact.Bytecode), artifact.ABI
}

// DeploySafe creates a Safe as Safe's own app does: a proxy from the factory, with the handler that accepts NFTs.
func (n *Node) DeploySafe(t testing.TB) *Safe {
	t.Helper()
	singleton, safeABI := n.deploySafeContract(t, "Safe.sol/Safe.json")
	factory, factoryABI := n.deploySafeContract(t, "proxies/SafeProxyFactory.sol/SafeProxyFactory.json")
	handler, _ := n.deploySafeContract(t, "handler/CompatibilityFallbackHandler.sol/CompatibilityFallbackHandler.json")

	safe := &Safe{node: n, abi: safeABI}
	var owners []common.Address
	for range safeOwners {
		key := must(crypto.GenerateKey())(t)
		owner := safeOwner{crypto.PubkeyToAddress(key.PublicKey), func(hash []byte) ([]byte, error) { return crypto.Sign(hash, key) }}
		safe.owners, owners = append(safe.owners, owner), append(owners, owner.address)
	}
	slices.SortFunc(safe.owners, func(a, b safeOwner) int { return a.address.Cmp(b.address) })

	var none common.Address
	setup := must(safeABI.Pack("setup", owners, big.NewInt(safeThreshold), none, []byte{}, handler, none, common.Big0, none))(t)
	create := must(factoryABI.Pack("createProxyWithNonce", singleton, setup, common.Big0))(t)
	safe.Address = common.BytesToAddress(n.View(t, factory, create))
	n.Transact(t, &factory, nil, create)
	return safe
}

// Execute has two owners sign a call, and waits for the Safe to make it. The test fails if the call does.
func (s *Safe) Execute(t testing.TB, to common.Address, data []byte) {
	t.Helper()
	const plainCall, recoveryIDOffset = uint8(0), 27
	var none common.Address
	pack := func(method string, last any) []byte {
		return must(s.abi.Pack(method, to, common.Big0, data, plainCall, common.Big0, common.Big0, common.Big0, none, none, last))(t)
	}
	nonce := s.node.ViewInt(t, s.Address, must(s.abi.Pack("nonce"))(t))
	hash := s.node.View(t, s.Address, pack("getTransactionHash", nonce))
	var signatures []byte
	for _, owner := range s.owners[:safeThreshold] {
		signature := must(owner.sign(hash))(t)
		signature[crypto.RecoveryIDOffset] += recoveryIDOffset
		signatures = append(signatures, signature...)
	}
	s.node.Transact(t, &s.Address, nil, pack("execTransaction", signatures))
}

// Approve sets spender's allowance of an ERC-20 token.
func (s *Safe) Approve(t testing.TB, token, spender common.Address, amount *big.Int) {
	t.Helper()
	s.Execute(t, token, contracts.NewTestToken().PackApprove(spender, amount))
}

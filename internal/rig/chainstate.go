package rig

import (
	"math/big"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/contracts"
)

// Coins is n whole coins, or n tokens of 18 decimals.
func Coins(n int64) *big.Int { return new(big.Int).Mul(big.NewInt(n), big.NewInt(params.Ether)) }

// Eventually polls until done returns true. After waitLimit it fails the test, naming what it
// waited for.
func Eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for began := time.Now(); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Since(began) > waitLimit {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// Transact sends from the node's own rich key and waits for success. A nil to creates a contract.
func (n *Node) Transact(t testing.TB, to *common.Address, value *big.Int, data []byte) *types.Receipt {
	t.Helper()
	n.sending.Lock()
	defer n.sending.Unlock()
	ctx, from := t.Context(), crypto.PubkeyToAddress(n.richKey.PublicKey)
	// Anvil suggests the tip of its latest block. So only the base fee is doubled, or the price would double each time.
	headroom := new(big.Int).Add(must(n.Eth.HeaderByNumber(ctx, nil))(t).BaseFee, big.NewInt(params.GWei))
	tx := types.MustSignNewTx(n.richKey, types.LatestSignerForChainID(new(big.Int).SetUint64(n.ChainID)), &types.LegacyTx{
		Nonce:    n.Nonce(t, from),
		GasPrice: new(big.Int).Add(must(n.Eth.SuggestGasPrice(ctx))(t), headroom),
		Gas:      must(n.Eth.EstimateGas(ctx, ethereum.CallMsg{From: from, To: to, Value: value, Data: data}))(t) * 11 / 10,
		To:       to, Value: value, Data: data,
	})
	if err := n.Eth.SendTransaction(ctx, tx); err != nil {
		t.Fatal(err)
	}
	var receipt *types.Receipt
	sent := time.Now()
	Eventually(t, "the rig's own transaction", func() bool {
		if n.isReal && time.Since(sent) > 10*time.Second {
			// On a loaded machine, geth --dev sometimes leaves a transaction unmined. Adding a
			// withdrawal makes it build a block.
			n.RPC(t, nil, "dev_addWithdrawal", &types.Withdrawal{})
			sent = time.Now()
		}
		receipt, _ = n.Eth.TransactionReceipt(ctx, tx.Hash()) // an error means not yet
		return receipt != nil && n.Nonce(t, from) > tx.Nonce()
	})
	if receipt.Status != types.ReceiptStatusSuccessful {
		t.Fatalf("the rig's own transaction %s reverted", tx.Hash())
	}
	return receipt
}

// Fund gives an address wei.
func (n *Node) Fund(t testing.TB, to common.Address, wei *big.Int) {
	t.Helper()
	n.Transact(t, &to, wei, nil)
}

// Deploy creates a contract from a binding's code, such as fixtures.CounterMetaData.Bin, and any packed arguments.
func (n *Node) Deploy(t testing.TB, bin string, arguments ...byte) common.Address {
	t.Helper()
	return n.Transact(t, nil, nil, append(common.FromHex(bin), arguments...)).ContractAddress
}

// PlaceAt puts the code that creation would deploy at an address of Anvil, without any storage that it would write.
func (n *Node) PlaceAt(t testing.TB, address common.Address, creation []byte) {
	t.Helper()
	code := must(n.Eth.CallContract(t.Context(), ethereum.CallMsg{Data: creation}, nil))(t)
	n.RPC(t, nil, "anvil_setCode", address, hexutil.Bytes(code))
}

// DeployToken creates a TestToken and mints amount of its base units to holder.
func (n *Node) DeployToken(t testing.TB, decimals uint8, holder common.Address, amount *big.Int) common.Address {
	t.Helper()
	token := n.Deploy(t, contracts.TestTokenMetaData.Bin, contracts.NewTestToken().PackConstructor(decimals)...)
	n.Mint(t, token, holder, amount)
	return token
}

// Mint works on every fixture with mint(address,uint256).
func (n *Node) Mint(t testing.TB, token, to common.Address, amount *big.Int) {
	t.Helper()
	n.Transact(t, &token, nil, contracts.NewTestToken().PackMint(to, amount))
}

// View calls a contract at the latest block.
func (n *Node) View(t testing.TB, to common.Address, data []byte) []byte {
	t.Helper()
	return must(n.Eth.CallContract(t.Context(), ethereum.CallMsg{To: &to, Data: data}, nil))(t)
}

// ViewInt is View for a function that returns one unsigned integer.
func (n *Node) ViewInt(t testing.TB, to common.Address, data []byte) *big.Int {
	t.Helper()
	return new(big.Int).SetBytes(n.View(t, to, data))
}

// TokenBalance is holder's balance of an ERC-20 token.
func (n *Node) TokenBalance(t testing.TB, token, holder common.Address) *big.Int {
	t.Helper()
	return n.ViewInt(t, token, contracts.NewTestToken().PackBalanceOf(holder))
}

// Balance is an address's wei at the latest block.
func (n *Node) Balance(t testing.TB, address common.Address) *big.Int {
	t.Helper()
	return must(n.Eth.BalanceAt(t.Context(), address, nil))(t)
}

// Nonce is an address's nonce at the latest block.
func (n *Node) Nonce(t testing.TB, address common.Address) uint64 {
	t.Helper()
	return must(n.Eth.NonceAt(t.Context(), address, nil))(t)
}

package e2e

import (
	"bytes"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/accounts/abi/bind/v2"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/ethclient"

	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/server/servertest"
)

// The node mines only when it is sent something, so a client that missed a receipt would never ask again.
func TestWalletMintsAtOnceEachLearnTheirID(t *testing.T) {
	t.Parallel()
	const mints = 120
	node := rig.Anvil(t)
	counted := node.Proxy(t, proxy.Options{})
	user := rig.Ready(t, node).Via(counted.URL)
	service := servertest.Start(user)
	for _, script := range []string{"wallet_mints.cjs", "wallet_ethers.cjs"} {
		counted.ResetCounts()
		service.MintAtOnce(t, user, script, mints)
		// The node estimates only the two transactions that the ethers script expects to be refused.
		if asked := counted.Counts().ByMethod; asked["eth_getTransactionByHash"] > 0 || asked["eth_estimateGas"] > 2 || asked["eth_getCode"] > mints/2 {
			t.Errorf("%s cost the node %v", script, asked)
		}
	}
}

func TestWalletServesViemsBatchesAndErrors(t *testing.T) {
	t.Parallel()
	user := rig.Ready(t, rig.Anvil(t))
	minter := user.Node.Deploy(t, fixtures.MinterMetaData.Bin)
	servertest.Start(user).StartScript(user, "wallet_viem.cjs", "MINTER="+minter.Hex()).Wait().Want(0)
}

// No call reverts here, because cast would look the error up on the internet.
func TestWalletServesCast(t *testing.T) {
	t.Parallel()
	s := serve(t, rig.Ready(t, rig.Anvil(t)))
	url := s.WalletURL(servertest.Token)
	send := func(args ...string) rig.Result {
		return castAt(s.user, url, append([]string{"send", "--unlocked", "--from", s.user.Account.Address().Hex()}, args...)...)
	}
	send(s.address.Hex(), "hit(uint256)", "0").Want(0, "1 (success)")
	hash := strings.TrimSpace(send("--async", s.address.Hex(), "hit(uint256)", "1").Want(0).Stdout)
	castAt(s.user, url, "receipt", hash).Want(0, "1 (success)", hash, "bundleTransactionHash")
	castAt(s.user, url, "tx", hash).Want(0, hash, s.address.Hex())
	s.wantOnceEach(t, 2)
}

func TestWalletServesGoEthereum(t *testing.T) {
	t.Parallel()
	s := serve(t, rig.Ready(t, rig.Anvil(t)))
	w, node := dialWallet(t, s.Service, servertest.Token), s.node
	wantEqual(t, "the account", ask[[]common.Address](w, "eth_accounts")[0], s.user.Account.Address())

	sent := s.walletHit(7)
	sent.Value = 3
	hash := w.send(sent)
	if w.send(sent) == hash {
		t.Fatal("two equal transactions got one hash")
	}
	receipt, err := bind.WaitMined(t.Context(), w, hash)
	if err != nil || receipt.Status != types.ReceiptStatusSuccessful || receipt.TxHash != hash || len(receipt.Logs) != 1 || receipt.GasUsed == 0 {
		t.Fatalf("the receipt is %+v (%v)", receipt, err)
	}
	tx, pending, err := w.TransactionByHash(t.Context(), hash)
	if err != nil || pending || tx.Hash() != hash || *tx.To() != sent.To || tx.Value().Int64() != 3 || !bytes.Equal(tx.Data(), sent.Data) {
		t.Fatalf("the transaction is %+v (%v)", tx, err)
	}

	// The log is where the chain has it, so that an indexer which sees both takes them for one.
	var bundle types.Receipt
	node.RPC(t, &bundle, "eth_getTransactionReceipt", ask[walletOutcome](w, "eth_getTransactionReceipt", hash).BundleTransactionHash)
	own := receipt.Logs[0]
	if !slices.ContainsFunc(bundle.Logs, func(l *types.Log) bool {
		return l.BlockHash == own.BlockHash && l.Index == own.Index && l.TxIndex == own.TxIndex && slices.Equal(l.Topics, own.Topics) && bytes.Equal(l.Data, own.Data)
	}) || receipt.GasUsed >= bundle.GasUsed || !receipt.Bloom.Test(s.address[:]) {
		t.Fatalf("the log %+v is not one of %+v", own, bundle)
	}

	// A pack keeps only the start of revert data.
	hostile := node.Deploy(t, fixtures.HostileMetaData.Bin)
	for _, size := range []int{0, 40, 1000} {
		failure := w.refuses(3, "execution reverted", "eth_sendTransaction", walletTx{To: hostile, Data: fixtures.NewHostile().PackRevertBytes(big.NewInt(int64(size)))})
		if data, ok := ethclient.RevertErrorData(failure); !ok || len(data) != size {
			t.Errorf("want %d bytes of revert data, got %x", size, data)
		}
	}
	code := walletTx{To: hostile, Data: fixtures.NewHostile().PackFailWithCode(big.NewInt(9))}
	data, _ := ethclient.RevertErrorData(w.refuses(3, "step 2", "wallet_sendCalls", w.batch("x", true, s.walletHit(8), code)))
	if refused, err := fixtures.NewHostile().UnpackRefusedError(data[min(4, len(data)):]); err != nil || refused.Code.Int64() != 9 {
		t.Errorf("want the revert data of the step, got %x", data)
	}
}

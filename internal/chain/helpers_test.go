package chain_test

import (
	"errors"
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/signer"
)

var someone = common.HexToAddress("0x5050505050505050505050505050505050505050")

func dial(t *testing.T, urls ...string) *chain.Client {
	t.Helper()
	client, err := chain.Dial(t.Context(), chain.Options{URLs: urls})
	check(t, err)
	t.Cleanup(client.Close)
	return client
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError[E error](t *testing.T, err error) E {
	t.Helper()
	typed, ok := errors.AsType[E](err)
	if !ok {
		t.Fatalf("got error %v, want a %T", err, typed)
	}
	return typed
}

// answering makes a proxy give its own reply to every call of a method.
func answering(method string, reply *proxy.Reply) proxy.Options {
	return proxy.Options{Intercept: func(call proxy.Call) *proxy.Reply {
		if call.Method == method {
			return reply
		}
		return nil
	}}
}

func fundedKey(t *testing.T, node *rig.Node) *signer.Key {
	t.Helper()
	key := signer.GenerateKey()
	node.Fund(t, key.Address(), rig.Coins(100))
	return key
}

// transfer is a signed payment of 1 wei to someone, after any changes.
func transfer(t *testing.T, node *rig.Node, key *signer.Key, nonce uint64, changes ...func(*types.DynamicFeeTx)) ([]byte, common.Hash) {
	t.Helper()
	data := &types.DynamicFeeTx{
		ChainID: new(big.Int).SetUint64(node.ChainID), Nonce: nonce, To: &someone, Value: big.NewInt(1), Gas: params.TxGas,
		GasTipCap: big.NewInt(params.GWei), GasFeeCap: big.NewInt(10 * params.GWei),
	}
	for _, change := range changes {
		change(data)
	}
	tx, err := signer.SignTx(t.Context(), key, node.ChainID, data)
	check(t, err)
	raw, err := tx.MarshalBinary()
	check(t, err)
	return raw, tx.Hash()
}

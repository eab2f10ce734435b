package e2e

import (
	"errors"
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/signer"
)

// The client's table of error messages has its own unit tests. This test checks it against what the
// pinned geth really says.
func TestTheClientUnderstandsGeth(t *testing.T) {
	t.Parallel()
	node, key := rig.Geth(t, "--rpc.gascap", "9000000", "--rpc.batch-request-limit", "5", "--rpc.txfeecap", "0.5"), signer.GenerateKey()
	node.Fund(t, key.Address(), rig.Coins(10))
	client, err := chain.Dial(t.Context(), chain.Options{URLs: []string{node.WebSocketURL}, ChainID: 1337})
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	if info := client.Info(); info.Development() || !info.Reorganises || client.Limits().CallGas != 9_000_000 {
		t.Errorf("dialling found %+v and %+v", info, client.Limits())
	}
	if head, blocks, err := client.Headers(t.Context(), 1, 3); err != nil || len(blocks) != int(head.Number) {
		t.Errorf("reading past block %d gave %d blocks and %v", head.Number, len(blocks), err)
	}

	send := func(change func(*types.DynamicFeeTx)) error {
		// The nonce gap keeps this transaction in the mempool.
		data := &types.DynamicFeeTx{Nonce: 5, To: &common.Address{1}, Gas: params.TxGas, GasTipCap: big.NewInt(1e9), GasFeeCap: big.NewInt(2e9)}
		change(data)
		tx, err := signer.SignTx(t.Context(), key, node.ChainID, data)
		if err != nil {
			return err
		}
		raw, err := tx.MarshalBinary()
		return errors.Join(err, client.Send(t.Context(), raw))
	}
	if err := send(func(*types.DynamicFeeTx) {}); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		want   chain.Class
		change func(*types.DynamicFeeTx)
	}{
		{chain.AlreadyKnown, func(*types.DynamicFeeTx) {}},
		{chain.ReplacementUnderpriced, func(tx *types.DynamicFeeTx) { tx.Gas++ }},
		{chain.Underpriced, func(tx *types.DynamicFeeTx) { tx.GasTipCap = new(big.Int) }},
		{chain.InsufficientFunds, func(tx *types.DynamicFeeTx) { tx.Value = rig.Coins(11) }},
		{chain.GasTooLow, func(tx *types.DynamicFeeTx) { tx.Gas = params.TxBaseCost2780 }},
		{chain.OverLimit, func(tx *types.DynamicFeeTx) { tx.Gas = 2 * client.Limits().BlockGas }},
		{chain.OverLimit, func(tx *types.DynamicFeeTx) { tx.Data = make([]byte, 140_000) }},
		{chain.OverLimit, func(tx *types.DynamicFeeTx) { tx.GasFeeCap = big.NewInt(3e13) }},
	} {
		err := send(c.change)
		if failure, ok := errors.AsType[*chain.SendError](err); !ok || failure.Class != c.want {
			t.Errorf("got %v, want a refusal as %v", err, c.want)
		}
	}
	if fee := client.Limits().TxFee; fee.Int64() != params.Ether/2 {
		t.Errorf("the fee cap was learned as %d", fee)
	}
}

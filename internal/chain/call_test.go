package chain_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
)

func TestFailedExecutionIsARevertError(t *testing.T) {
	t.Parallel()
	// The path is also the hex of "rate", which must not be hidden from the revert data.
	client := dial(t, rig.Anvil(t).Proxy(t, proxy.Options{}).URL+"/72617465")
	hostile := fixtures.NewHostile()
	m := chain.Message{To: someone, Gas: 100_000, Code: map[common.Address][]byte{someone: common.FromHex(fixtures.HostileRuntimeHex)}}

	m.Data = hostile.PackFail("rate limit")
	_, err := client.Call(t.Context(), m, chain.Latest)
	if revert := wantError[*chain.RevertError](t, err); !bytes.Contains(revert.Data, []byte("rate limit")) {
		t.Errorf("the revert data is %x", revert.Data)
	}
	m.Data = hostile.PackLoop()
	_, err = client.Call(t.Context(), m, chain.Latest)
	_ = wantError[*chain.RevertError](t, err)
	_, err = client.EstimateGas(t.Context(), m)
	_ = wantError[*chain.RevertError](t, err)
}

func TestCallLearnsFromRefusals(t *testing.T) {
	t.Parallel()
	const callCap = 9_000_000
	client := dial(t, rig.Anvil(t).Proxy(t, proxy.Options{Intercept: func(call proxy.Call) *proxy.Reply {
		var args struct {
			Gas  hexutil.Uint64
			Data hexutil.Bytes
		}
		switch {
		case call.Method != "eth_call" || json.Unmarshal(call.Params[0], &args) != nil:
		case args.Gas > callCap:
			return proxy.Refuse(-32000, "gas limit too high")
		case len(args.Data) > 100_000:
			return proxy.Refuse(-32600, "Invalid request")
		}
		return nil
	}}).URL)
	_, err := client.Call(t.Context(), chain.Message{To: someone, Gas: 1e9}, chain.Latest)
	if got := client.Limits().CallGas; err != nil || got > callCap || got < callCap*3/4 {
		t.Errorf("the cap is %d, with error %v", got, err)
	}
	_, err = client.Call(t.Context(), chain.Message{To: someone, Data: make([]byte, 150_000)}, chain.Latest)
	if got := client.Limits().CallBytes; !errors.Is(err, chain.ErrTooLarge) || got >= 150_000 {
		t.Errorf("the cap is %d bytes, with error %v", got, err)
	}
}

func TestSendAllKeepsOrderUnderABatchCap(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	key := fundedKey(t, node)
	client := dial(t, node.Proxy(t, proxy.Options{BatchCap: 4, Reorder: true}).URL)
	var raws [][]byte
	var hashes []common.Hash
	for nonce := range uint64(10) {
		raw, hash := transfer(t, node, key, nonce)
		raws, hashes = append(raws, raw), append(hashes, hash)
	}
	raws[9], _ = transfer(t, node, key, 9, func(tx *types.DynamicFeeTx) { tx.Value = rig.Coins(1000) })
	failures := client.SendAll(t.Context(), raws)
	check(t, errors.Join(failures[:9]...))
	if failure := wantError[*chain.SendError](t, failures[9]); failure.Class != chain.InsufficientFunds || !failure.Answered {
		t.Errorf("got %+v", failure)
	}
	rig.Eventually(t, "nine receipts", func() bool {
		receipts, err := client.Receipts(t.Context(), hashes)
		check(t, err)
		return receipts[8] != nil && receipts[8].Succeeded && receipts[8].From == key.Address() && receipts[9] == nil
	})
}

func TestARefusedSendShrinksTheLimitItPassed(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	key := fundedKey(t, node)
	p := node.Proxy(t, proxy.Options{})
	client := dial(t, p.URL)
	raw, _ := transfer(t, node, key, 0, func(tx *types.DynamicFeeTx) {
		tx.Gas, tx.Data, tx.GasFeeCap = 20_000_000, make([]byte, 100_000), big.NewInt(100*params.GWei)
	})
	for _, words := range []string{
		"transaction gas limit too high", "oversized data", "tx fee (2.00 ether) exceeds the configured cap (0.25 ether)",
	} {
		p.Set(answering("eth_sendRawTransaction", proxy.Refuse(-32000, words)))
		if failure := wantError[*chain.SendError](t, client.Send(t.Context(), raw)); failure.Class != chain.OverLimit {
			t.Errorf("%q is %v", words, failure.Class)
		}
	}
	if l := client.Limits(); l.TxGas != params.MaxTxGas || l.TxBytes != 95_000 || l.TxFee.Int64() != params.Ether/4 {
		t.Errorf("got %+v", l)
	}
}

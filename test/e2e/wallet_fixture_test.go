package e2e

import (
	"encoding/json"
	"errors"
	"math/big"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/ethclient"
	"github.com/ethereum/go-ethereum/rpc"

	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
	"github.com/sei-lanes/lanes/internal/server/servertest"
)

// walletClient is go-ethereum's client on /rpc.
type walletClient struct {
	*ethclient.Client
	t *testing.T
}

func dialWallet(t *testing.T, service *servertest.Service, key string) walletClient {
	t.Helper()
	client, err := ethclient.Dial(service.WalletURL(key))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.Close)
	return walletClient{client, t}
}

// walletTx is a transaction, or a call of a batch.
type walletTx struct {
	To    common.Address `json:"to"`
	Data  hexutil.Bytes  `json:"data"`
	Value hexutil.Uint64 `json:"value"`
}

func (c hitCounter) walletHit(i int64) walletTx {
	return walletTx{To: c.address, Data: fixtures.NewCounter().PackHit(big.NewInt(i))}
}

type walletBatch struct {
	ID      string       `json:"id"`
	ChainID *hexutil.Big `json:"chainId"`
	Atomic  bool         `json:"atomicRequired"`
	Calls   []walletTx   `json:"calls"`
}

func (w walletClient) batch(id string, atomic bool, calls ...walletTx) walletBatch {
	return walletBatch{id, ask[*hexutil.Big](w, "eth_chainId"), atomic, calls}
}

// walletOutcome is the fields that /rpc adds to a transaction and a receipt.
type walletOutcome struct {
	CallID, CallStatus, Reason string
	BundleTransactionHash      *common.Hash
}

// ask ends the test if the method fails.
func ask[T any](w walletClient, method string, params ...any) (result T) {
	w.t.Helper()
	if err := w.Client.Client().CallContext(w.t.Context(), &result, method, params...); err != nil {
		w.t.Fatalf("%s: %v", method, err)
	}
	return result
}

func (w walletClient) send(tx walletTx) common.Hash {
	w.t.Helper()
	return ask[common.Hash](w, "eth_sendTransaction", tx)
}

func (w walletClient) batchStatus(id string) int {
	w.t.Helper()
	return ask[struct{ Status int }](w, "wallet_getCallsStatus", id).Status
}

// refuses ends the test unless the method fails with a code and a phrase. It returns the error.
func (w walletClient) refuses(code int, phrase, method string, params ...any) error {
	w.t.Helper()
	err := w.Client.Client().CallContext(w.t.Context(), new(json.RawMessage), method, params...)
	if coded, ok := errors.AsType[rpc.Error](err); !ok || coded.ErrorCode() != code || !strings.Contains(err.Error(), phrase) {
		w.t.Fatalf("%s: want the error %d with %q, got %#v", method, code, phrase, err)
	}
	return err
}

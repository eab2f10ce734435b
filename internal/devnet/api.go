package devnet

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/common/math"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/eth/ethconfig"
	"github.com/ethereum/go-ethereum/eth/filters"
	"github.com/ethereum/go-ethereum/params"
	"github.com/ethereum/go-ethereum/rpc"

	"github.com/sei-lanes/lanes/internal/clock"
)

// ethAPI overrides the go-ethereum methods that would consult its own mempool or fee market. Its
// exported methods are JSON-RPC methods.
type ethAPI struct {
	node *node
	// geth calls the original methods.
	geth   *rpc.Client
	submit submitter
}

// A submitter hands a transaction to the node's txSource or, on a forwarding node, to the
// sequencer.
type submitter func(context.Context, *types.Transaction) error

func (api *ethAPI) SendRawTransaction(ctx context.Context, raw hexutil.Bytes) (common.Hash, error) {
	tx := new(types.Transaction)
	if err := tx.UnmarshalBinary(raw); err != nil {
		return common.Hash{}, err
	}
	fee := new(big.Int).Mul(tx.GasFeeCap(), new(big.Int).SetUint64(tx.Gas()))
	if coin := big.NewInt(params.Ether); api.node.store.rules.feeCap && fee.Cmp(coin) > 0 {
		return common.Hash{}, fmt.Errorf("tx fee (%s ether) exceeds the configured cap (1.00 ether)", new(big.Rat).SetFrac(fee, coin).FloatString(2))
	}
	if !tx.Protected() {
		return common.Hash{}, errors.New("only replay-protected (EIP-155) transactions allowed over RPC")
	}
	return tx.Hash(), api.submit(ctx, tx)
}

// SendRawTransactionSync takes its timeout as a number, as geth does, or in hex, as Nitro does.
func (api *ethAPI) SendRawTransactionSync(ctx context.Context, raw hexutil.Bytes, milliseconds *math.HexOrDecimal64) (json.RawMessage, error) {
	if !api.node.store.rules.syncSend {
		return nil, codedError{code: -32601, message: "the method eth_sendRawTransactionSync does not exist/is not available"}
	}
	hash, err := api.SendRawTransaction(ctx, raw)
	if err != nil {
		return nil, err
	}
	timeout := ethconfig.Defaults.TxSyncDefaultTimeout
	if milliseconds != nil && *milliseconds > 0 {
		timeout = time.Duration(min(uint64(*milliseconds), uint64(ethconfig.Defaults.TxSyncMaxTimeout.Milliseconds()))) * time.Millisecond
	}
	wait, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	for !api.node.store.executed(hash) {
		if clock.Sleep(wait, 10*time.Millisecond) != nil {
			message := fmt.Sprintf("The transaction was added to the transaction pool but wasn't processed in %v", timeout)
			return nil, codedError{code: 4, message: message, data: hash.Hex()}
		}
	}
	var receipt json.RawMessage
	err = api.geth.CallContext(ctx, &receipt, "eth_getTransactionReceipt", hash)
	return receipt, err
}

func (api *ethAPI) GetTransactionCount(ctx context.Context, sender common.Address, at *rpc.BlockNumberOrHash) (hexutil.Uint64, error) {
	if at == nil {
		at = new(rpc.BlockNumberOrHashWithNumber(rpc.LatestBlockNumber))
	}
	if number, _ := at.Number(); number == rpc.PendingBlockNumber {
		nonce, err := api.node.txSource.nextNonce(sender)
		return hexutil.Uint64(nonce), err
	}
	state, _, err := api.node.backend.APIBackend.StateAndHeaderByNumberOrHash(ctx, *at)
	if err != nil {
		return 0, err
	}
	return hexutil.Uint64(state.GetNonce(sender)), state.Error()
}

func (api *ethAPI) GetTransactionByHash(ctx context.Context, hash common.Hash) (json.RawMessage, error) {
	// Ask the txSource first, so that a transaction that is just moving into a block is not missed.
	waiting := api.node.txSource.pooled(hash)
	var answer json.RawMessage
	err := api.geth.CallContext(ctx, &answer, "eth_getTransactionByHash", hash)
	if err != nil || waiting == nil || string(answer) != "null" {
		return answer, err
	}
	return api.describeWaiting(waiting)
}

// describeWaiting returns a pending transaction's JSON, with the extra fields that a node adds.
func (api *ethAPI) describeWaiting(tx *types.Transaction) (json.RawMessage, error) {
	sender, err := types.Sender(api.node.store.signer, tx)
	if err != nil {
		return nil, err
	}
	own, err := tx.MarshalJSON()
	if err != nil {
		return nil, err
	}
	return fmt.Appendf(nil, `{"blockHash":null,"blockNumber":null,"transactionIndex":null,"from":"%#x",%s`, sender, own[1:]), nil
}

func (api *ethAPI) MaxPriorityFeePerGas() *hexutil.Big {
	return (*hexutil.Big)(big.NewInt(api.node.store.rules.tip))
}

func (api *ethAPI) GasPrice() *hexutil.Big {
	store := api.node.store
	price := store.rules.nextBaseFee(store.CurrentBlock())
	return (*hexutil.Big)(price.Add(price, big.NewInt(store.rules.tip)))
}

type feeHistory struct {
	OldestBlock  hexutil.Uint64   `json:"oldestBlock"`
	Reward       [][]*hexutil.Big `json:"reward,omitempty"`
	BaseFee      []*hexutil.Big   `json:"baseFeePerGas,omitempty"`
	GasUsedRatio []float64        `json:"gasUsedRatio"`
}

// FeeHistory corrects the base fees, which go-ethereum works out by Ethereum's rule.
func (api *ethAPI) FeeHistory(ctx context.Context, count math.HexOrDecimal64, last rpc.BlockNumber, percentiles []float64) (*feeHistory, error) {
	if last == rpc.PendingBlockNumber {
		last = rpc.LatestBlockNumber
	}
	var history feeHistory
	if err := api.geth.CallContext(ctx, &history, "eth_feeHistory", count, last, percentiles); err != nil {
		return nil, err
	}
	store := api.node.store
	for i := range history.GasUsedRatio {
		header := store.GetHeaderByNumber(uint64(history.OldestBlock) + uint64(i))
		history.BaseFee[i], history.BaseFee[i+1] = (*hexutil.Big)(header.BaseFee), (*hexutil.Big)(store.rules.nextBaseFee(header))
	}
	return &history, nil
}

// GetLogs enforces the profile's limit on a block range, with Sei's error messages.
func (api *ethAPI) GetLogs(ctx context.Context, query filters.FilterCriteria) ([]*types.Log, error) {
	if limit := api.node.store.rules.logRange; limit > 0 && query.BlockHash == nil {
		head := api.node.store.height()
		from, to := height(query.FromBlock, head), height(query.ToBlock, head)
		switch {
		case to >= from && to-from >= limit:
			return nil, fmt.Errorf("block range too large (%d), maximum allowed is %d blocks", to-from+1, limit)
		case max(from, to) > head:
			return nil, fmt.Errorf("requested block %d is after latest available block %d", max(from, to), head)
		}
	}
	return api.node.filters.GetLogs(ctx, query)
}

// height resolves one bound of a log query on a chain where every block is final.
func height(bound *big.Int, head uint64) uint64 {
	switch {
	case bound != nil && bound.Sign() >= 0:
		return bound.Uint64()
	case bound != nil && bound.Int64() == rpc.EarliestBlockNumber.Int64():
		return 0
	default:
		return head
	}
}

// codedError is a JSON-RPC error with its own code.
type codedError struct {
	code    int
	message string
	data    any
}

func (e codedError) Error() string  { return e.message }
func (e codedError) ErrorCode() int { return e.code }
func (e codedError) ErrorData() any { return e.data }

// anvilAPI tells clients that this is a development node, and identifies the instance.
type anvilAPI struct{ node *node }

type metadata struct {
	ClientVersion     string      `json:"clientVersion"`
	ChainID           uint64      `json:"chainId"`
	InstanceID        common.Hash `json:"instanceId"`
	LatestBlockNumber uint64      `json:"latestBlockNumber"`
	LatestBlockHash   common.Hash `json:"latestBlockHash"`
	// BlockTimeMillis is our own addition, since a young chain's timestamps are too coarse to show it.
	BlockTimeMillis int64 `json:"blockTimeMillis,omitempty"`
}

func (api anvilAPI) Metadata() metadata {
	store := api.node.store
	head := store.CurrentBlock()
	// Fresh keys go into every genesis block, so its hash is as good as a random id.
	return metadata{store.rules.client, store.rules.chainID, store.Genesis().Hash(), head.Number.Uint64(), head.Hash(), store.rules.interval.Milliseconds()}
}

type web3API struct{ client string }

func (api web3API) ClientVersion() string { return api.client }

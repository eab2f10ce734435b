package chain

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
)

type logQuery struct {
	Addresses []common.Address `json:"address,omitempty"`
	Topics    [][]common.Hash  `json:"topics,omitempty"`
	From      *hexutil.Uint64  `json:"fromBlock,omitempty"`
	To        *hexutil.Uint64  `json:"toBlock,omitempty"`
	Block     *common.Hash     `json:"blockHash,omitempty"`
}

func (f Filter) between(from, to uint64) request {
	req := newRequest("eth_getLogs", logQuery{
		Addresses: f.Addresses, Topics: f.Topics, From: (*hexutil.Uint64)(&from), To: (*hexutil.Uint64)(&to),
	})
	// Nodes have many words for a block that they have yet to see.
	req.expects = func(refusal *NodeError) bool { return refusal.fault == unrecognised }
	return req
}

func (f Filter) in(block common.Hash) request {
	return newRequest("eth_getLogs", logQuery{Addresses: f.Addresses, Topics: f.Topics, Block: &block})
}

// logProbe asks for the latest block's logs of an address that has none.
func logProbe() request {
	return newRequest("eth_getLogs", struct {
		Address common.Address `json:"address"`
		From    At             `json:"fromBlock"`
		To      At             `json:"toBlock"`
	}{From: Latest, To: Latest}).allowMissing()
}

// CheckLogs fails with a *NoLogsError if no endpoint serves logs, which are the only proof of an outcome.
// It makes no request if dialling has shown that one does.
func (c *Client) CheckLogs(ctx context.Context) error {
	if c.servesLogs {
		return nil
	}
	err := c.readOne(ctx, logProbe()).err
	if errors.Is(err, ErrNotFound) {
		return nil // it has the method, and is only behind
	}
	if refusal, ok := errors.AsType[*NodeError](err); ok && !retriable(request{optional: true}, refusal) {
		return &NoLogsError{Hosts: c.Hosts(), Cause: refusal}
	}
	return err
}

type logFields struct {
	Address                    common.Address
	Topics                     []common.Hash
	Data                       hexutil.Bytes
	BlockNumber, LogIndex      quantity
	BlockHash, TransactionHash common.Hash
	TransactionIndex           quantity
	Removed                    bool
}

func readLogs(r reply) ([]Log, error) {
	entries, err := decode[[]logFields](r)
	if err != nil {
		return nil, err
	}
	return sealedLogs(entries), nil
}

// sealedLogs keeps the logs of sealed blocks, and orders them by block, by transaction and then by
// index. The index alone is not enough, because some nodes restart it in each transaction.
func sealedLogs(entries []logFields) []Log {
	type transaction struct {
		position quantity
		logs     []Log
	}
	var txs []*transaction
	byHash := map[[2]common.Hash]*transaction{}
	for _, l := range entries {
		if l.Removed || !sealed(&l.BlockHash) {
			continue
		}
		key := [2]common.Hash{l.BlockHash, l.TransactionHash}
		tx := byHash[key]
		if tx == nil {
			tx = &transaction{position: l.TransactionIndex}
			byHash[key], txs = tx, append(txs, tx)
		}
		tx.logs = append(tx.logs, Log{
			Address: l.Address, Topics: l.Topics, Data: l.Data, Block: uint64(l.BlockNumber),
			BlockHash: l.BlockHash, Tx: l.TransactionHash, TxIndex: uint64(l.TransactionIndex), Index: uint64(l.LogIndex),
		})
	}
	for _, tx := range txs {
		slices.SortStableFunc(tx.logs, func(a, b Log) int { return cmp.Compare(a.Index, b.Index) })
	}
	slices.SortStableFunc(txs, func(a, b *transaction) int {
		first, other := a.logs[0], b.logs[0]
		return cmp.Or(cmp.Compare(first.Block, other.Block), cmp.Compare(a.position, b.position), cmp.Compare(first.Index, other.Index))
	})
	logs := make([]Log, 0, len(entries))
	for _, tx := range txs {
		logs = append(logs, tx.logs...)
	}
	return logs
}

// orderAsIn puts a block's logs in the order of its header's transactions, which outranks the positions
// that the logs claim. Those of a transaction that the header does not list go last.
func orderAsIn(header Header, logs []Log) {
	fromEnd := make(map[common.Hash]int, len(header.Transactions))
	for i, tx := range header.Transactions {
		fromEnd[tx] = len(header.Transactions) - i
	}
	byPosition := func(a, b Log) int {
		if a.Tx == b.Tx {
			return 0
		}
		return cmp.Compare(fromEnd[b.Tx], fromEnd[a.Tx])
	}
	if !slices.IsSortedFunc(logs, byPosition) {
		slices.SortStableFunc(logs, byPosition)
	}
}

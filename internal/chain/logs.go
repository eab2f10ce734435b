package chain

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
)

// firstLogRange is Sei's cap, and within that of most providers.
const firstLogRange = 2000

type logQuery struct {
	Addresses []common.Address `json:"address,omitempty"`
	Topics    [][]common.Hash  `json:"topics,omitempty"`
	From      *hexutil.Uint64  `json:"fromBlock,omitempty"`
	To        *hexutil.Uint64  `json:"toBlock,omitempty"`
	Block     *common.Hash     `json:"blockHash,omitempty"`
}

func (f Filter) between(from, to uint64) request {
	return newRequest("eth_getLogs", logQuery{
		Addresses: f.Addresses, Topics: f.Topics, From: (*hexutil.Uint64)(&from), To: (*hexutil.Uint64)(&to),
	})
}

func (f Filter) in(block common.Hash) request {
	return newRequest("eth_getLogs", logQuery{Addresses: f.Addresses, Topics: f.Topics, Block: &block})
}

type logFields struct {
	Address                    common.Address
	Topics                     []common.Hash
	Data                       hexutil.Bytes
	BlockNumber, LogIndex      hexutil.Uint64
	BlockHash, TransactionHash common.Hash
	Removed                    bool
}

func readLogs(r reply) ([]Log, error) {
	entries, err := decode[[]logFields](r)
	if err != nil {
		return nil, err
	}
	return sealedLogs(entries), nil
}

// sealedLogs keeps the logs of sealed blocks, and puts them in order.
func sealedLogs(entries []logFields) []Log {
	logs := make([]Log, 0, len(entries))
	for _, l := range entries {
		if !l.Removed && sealed(&l.BlockHash) {
			logs = append(logs, Log{
				Address: l.Address, Topics: l.Topics, Data: l.Data, Block: uint64(l.BlockNumber),
				BlockHash: l.BlockHash, Tx: l.TransactionHash, Index: uint64(l.LogIndex),
			})
		}
	}
	slices.SortStableFunc(logs, func(a, b Log) int {
		return cmp.Or(cmp.Compare(a.Block, b.Block), cmp.Compare(a.Index, b.Index))
	})
	return logs
}

// Logs reads the matching logs of a range of blocks, both ends included, in pieces that the node
// accepts. A lagging node may leave some logs out, so a missing log proves nothing.
func (c *Client) Logs(ctx context.Context, from, to uint64, filter Filter) ([]Log, error) {
	c.mu.Lock()
	span := c.logRange
	c.mu.Unlock()
	var all []Log
	for from <= to {
		last := from + min(span-1, to-from)
		logs, err := readLogs(c.readOne(ctx, filter.between(from, last)))
		switch f := faultOf(err); {
		case err == nil:
			all = append(all, logs...)
			from = last + 1
		case last > from && (f == logCap || f == batchCap || f == bodyCap):
			span = c.narrowLogRange(err.Error(), last-from+1)
		default:
			return nil, fmt.Errorf("logs of blocks %d to %d: %w", from, last, err)
		}
	}
	return all, nil
}

// narrowLogRange returns a shorter range to try. It remembers the range only if the node named it as a
// cap, because a range that merely held too many logs says nothing about the next.
func (c *Client) narrowLogRange(message string, refused uint64) uint64 {
	span := capBelow(message, refused)
	if slices.Contains(numbersIn(message), span) {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.logRange = min(c.logRange, span)
	}
	return span
}

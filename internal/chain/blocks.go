package chain

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
)

func headerRequest(at At) request { return newRequest("eth_getBlockByNumber", at, false) }

func readHeader(r reply) (Header, error) {
	h, err := decode[struct {
		Number, Timestamp, GasUsed, GasLimit hexutil.Uint64
		Hash, ParentHash                     *common.Hash
		BaseFeePerGas                        *hexutil.Big
		ExtraData                            string
		Transactions                         []common.Hash
	}](r)
	if err != nil {
		return Header{}, err
	}
	if !sealed(h.Hash) {
		return Header{}, ErrNotFound
	}
	header := Header{
		Number: uint64(h.Number), Hash: *h.Hash, Time: uint64(h.Timestamp), GasUsed: uint64(h.GasUsed),
		GasLimit: uint64(h.GasLimit), BaseFee: orZero(h.BaseFeePerGas), Extra: common.FromHex(h.ExtraData), Transactions: h.Transactions,
	}
	if h.ParentHash != nil {
		header.Parent = *h.ParentHash
	}
	return header, nil
}

// sealed tells a block from a flashblock or a pending one, whose hash is zero or null.
func sealed(hash *common.Hash) bool { return hash != nil && *hash != common.Hash{} }

func orZero(n *hexutil.Big) *big.Int {
	if n == nil {
		return new(big.Int)
	}
	return n.ToInt()
}

// Header reads one block's header. It is ErrNotFound, at once, for a block that the node does not have.
func (c *Client) Header(ctx context.Context, at At) (Header, error) {
	req := headerRequest(at)
	req.mayNotExist = at != Latest
	return readHeader(c.readOne(ctx, req))
}

// Blocks reads the latest header, and up to count blocks with their matching logs, starting at from. It
// stops at the first block that does not exist, is not the child of the one before, or whose logs it
// cannot be sure of.
func (c *Client) Blocks(ctx context.Context, from uint64, count int, filter Filter) (Header, []Block, error) {
	reqs := make([]request, 0, 2*count+1)
	for n := from; n < from+uint64(count); n++ {
		reqs = append(reqs, headerRequest(At(n)).allowMissing(), filter.between(n, n).allowMissing())
	}
	replies, err := c.readChecked(ctx, recheckAlways, append(reqs, headerRequest(Latest)))
	if err != nil {
		return Header{}, nil, err
	}
	head, err := readHeader(replies[2*count])
	if err != nil {
		return Header{}, nil, fmt.Errorf("the latest block: %w", err)
	}
	blocks, doubtful, failure := readBlocks(from, replies[:2*count])
	if len(blocks) > 0 && blocks[len(blocks)-1].Number > head.Number {
		head = blocks[len(blocks)-1].Header
	}
	c.observeHead(ctx, head)
	if certain, err := c.rereadLogs(ctx, blocks, doubtful, filter); err != nil {
		blocks, failure = blocks[:certain], err
	}
	if len(blocks) == 0 && failure != nil && !errors.Is(failure, ErrNotFound) {
		return Header{}, nil, fmt.Errorf("block %d: %w", from, failure)
	}
	return head, blocks, nil
}

// readBlocks decodes pairs of a header and its logs. It stops at the first missing header, and returns
// that error. Logs that were asked for by number may come from a node that lacks the block, or has
// another at that height. So a block with transactions and no logs is listed as doubtful.
func readBlocks(from uint64, replies []reply) (blocks []Block, doubtful []int, err error) {
	for i := range len(replies) / 2 {
		header, err := readHeader(replies[2*i])
		if err != nil {
			return blocks, doubtful, err
		}
		if header.Number != from+uint64(i) || i > 0 && !header.Follows(blocks[i-1].Header) {
			break
		}
		block := Block{Header: header}
		if len(header.Transactions) > 0 {
			if block.Logs, _ = readLogsOf(header, replies[2*i+1]); len(block.Logs) == 0 {
				doubtful = append(doubtful, i)
			}
		}
		blocks = append(blocks, block)
	}
	return blocks, doubtful, nil
}

// rereadLogs fills in the doubtful blocks' logs by hash. With an error, it returns how many blocks are certain.
func (c *Client) rereadLogs(ctx context.Context, blocks []Block, doubtful []int, filter Filter) (int, error) {
	var reqs []request
	for _, i := range doubtful {
		// The header is asked for too, because some nodes answer an unknown hash with no logs and no
		// error.
		reqs = append(reqs, newRequest("eth_getBlockByHash", blocks[i].Hash, false).allowMissing(), filter.in(blocks[i].Hash).allowMissing())
	}
	replies, err := c.read(ctx, reqs...)
	if err != nil {
		return doubtful[0], err
	}
	for n, i := range doubtful {
		if _, err := readHeader(replies[2*n]); err != nil {
			return i, err
		}
		if blocks[i].Logs, err = readLogsOf(blocks[i].Header, replies[2*n+1]); err != nil {
			return i, err
		}
	}
	return len(blocks), nil
}

func readLogsOf(header Header, r reply) ([]Log, error) {
	logs, err := readLogs(r)
	if slices.ContainsFunc(logs, func(l Log) bool { return l.BlockHash != header.Hash }) {
		return nil, ErrNotFound
	}
	orderAsIn(header, logs)
	return logs, err
}

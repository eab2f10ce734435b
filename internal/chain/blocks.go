package chain

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
)

func headerRequest(at At) request { return newRequest("eth_getBlockByNumber", at, false) }

func readHeader(r reply) (Header, error) {
	h, err := decode[struct {
		Number, Timestamp, GasUsed, GasLimit quantity
		Hash, ParentHash                     *common.Hash
		BaseFeePerGas                        *bigQuantity
		ExtraData                            string
		Transactions                         []common.Hash
		LogsBloom                            hexutil.Bytes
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
	if len(h.LogsBloom) == types.BloomByteLength {
		header.Bloom = (*types.Bloom)(h.LogsBloom)
	}
	if h.ParentHash != nil {
		header.Parent = *h.ParentHash
	}
	return header, nil
}

// sealed tells a block from a flashblock or a pending one, whose hash is zero or null.
func sealed(hash *common.Hash) bool { return hash != nil && *hash != common.Hash{} }

func orZero(n *bigQuantity) *big.Int {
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

// Headers reads the latest header, and the unbroken run of blocks that starts at from. It asks for count of
// those by number, and the latest joins the run if it comes next. So a follower that keeps up asks for none.
func (c *Client) Headers(ctx context.Context, from uint64, count int) (head Header, run []Header, _ error) {
	reqs := make([]request, count, count+1)
	for i := range reqs {
		reqs[i] = headerRequest(At(from + uint64(i))).allowMissing()
	}
	replies, err := c.read(ctx, append(reqs, headerRequest(Latest))...)
	if err != nil {
		return Header{}, nil, err
	}
	if head, err = readHeader(replies[count]); err != nil {
		return Header{}, nil, fmt.Errorf("the latest block: %w", err)
	}
	for _, r := range replies {
		header, err := readHeader(r)
		if len(run) == 0 && err != nil && !errors.Is(err, ErrNotFound) {
			return Header{}, nil, fmt.Errorf("block %d: %w", from, err)
		}
		if err == nil && header.Number == from+uint64(len(run)) && (len(run) == 0 || header.Follows(run[len(run)-1])) {
			run = append(run, header)
		}
	}
	if len(run) > 0 && run[len(run)-1].Number > head.Number {
		head = run[len(run)-1]
	}
	if err := c.checkContinuity(ctx, append(run, head)); err != nil {
		return Header{}, nil, err
	}
	c.observeHead(ctx, head)
	return head, run, nil
}

// LogsIn reads the matching logs of exactly one block, in order. It is ErrNotFound if the node lacks the block.
func (c *Client) LogsIn(ctx context.Context, block Header, filter Filter) ([]Log, error) {
	logs, err := readLogs(c.readOne(ctx, filter.in(block.Hash).allowMissing()))
	if err == nil && len(logs) == 0 {
		// Some nodes answer an unknown hash with no logs and no error.
		_, err = readHeader(c.readOne(ctx, newRequest("eth_getBlockByHash", block.Hash, false).allowMissing()))
	}
	if err == nil && len(block.Own(logs)) < len(logs) {
		err = ErrNotFound
	}
	if err != nil {
		return nil, fmt.Errorf("the logs of block %d: %w", block.Number, err)
	}
	return logs, nil
}

// PeekLogs asks once for the logs of a block that may not exist yet. Header.Own tells whether they are
// that block's. To get none proves nothing.
func (c *Client) PeekLogs(ctx context.Context, number uint64, filter Filter) []Log {
	logs, _ := readLogs(c.readOne(ctx, filter.between(number, number).allowMissing()))
	return logs
}

// Own returns some logs in the block's order, if they are all from it. Otherwise it returns none.
func (h Header) Own(logs []Log) []Log {
	if slices.ContainsFunc(logs, func(l Log) bool { return l.BlockHash != h.Hash }) {
		return nil
	}
	orderAsIn(h, logs)
	return logs
}

// MayHaveTopic is false only if the block's bloom filter rules the topic out. An empty filter rules out
// nothing, because some nodes fill in none.
func (h Header) MayHaveTopic(topic common.Hash) bool {
	return h.Bloom == nil || *h.Bloom == types.Bloom{} || h.Bloom.Test(topic[:])
}

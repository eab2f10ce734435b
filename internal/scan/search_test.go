package scan

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"math/big"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/userop"
)

var account = common.Address{0xac}

// longChain is a history of millions of blocks, which no test could mine. Each block has one transaction.
type longChain struct {
	Node
	head, stateFrom, since uint64
	hidden                 func(block uint64) bool // from eth_getLogs

	logs            []chain.Log
	slots           []lane.Slot
	blocks          []uint64 // of each slot
	next            [4]uint64
	requests, asked atomic.Uint64 // asked counts the blocks whose logs were
}

func word(n uint64) common.Hash { return common.BigToHash(new(big.Int).SetUint64(n)) }

func (c *longChain) log(block uint64, address common.Address, topics []common.Hash, words ...common.Hash) {
	log := chain.Log{Address: address, Topics: topics, Block: block, BlockHash: word(block), Tx: word(block)}
	for _, w := range words {
		log.Data = append(log.Data, w[:]...)
	}
	c.logs = append(c.logs, log)
}

// run lands an operation in each of some blocks from first on. A new writer leaves its mark in the first.
func (c *longChain) run(first uint64, count int, newWriter bool) {
	if newWriter {
		c.log(first, account, []common.Hash{writerChangedTopic}, word(0), word(0), word(0), word(c.since))
		c.since = first
	}
	for i := range count {
		slot, block := lane.Slot{Lane: uint64(1 + i%len(c.next)), Sequence: c.next[i%len(c.next)]}, first+uint64(i)
		c.next[slot.Lane-1]++
		c.slots, c.blocks = append(c.slots, slot), append(c.blocks, block)
		c.log(block, contracts.EntryPointAddress, []common.Hash{userop.EventTopic, word(block), common.BytesToHash(account[:]), {}},
			common.BigToHash(slot.Nonce()), word(1), word(0), word(0))
	}
}

func (c *longChain) Info() chain.Info { return chain.Info{Head: chain.Header{Number: c.head}} }

func (c *longChain) Header(_ context.Context, at chain.At) (chain.Header, error) {
	c.requests.Add(1)
	if at == chain.Latest {
		at = chain.At(c.head)
	}
	return chain.Header{Number: uint64(at), Hash: word(uint64(at)), Transactions: []common.Hash{word(uint64(at))}}, nil
}

func (c *longChain) Logs(_ context.Context, from, to uint64, filter chain.Filter) (logs []chain.Log, _ error) {
	c.requests.Add(1)
	c.asked.Add(to - from + 1)
	for _, log := range c.logs {
		if from <= log.Block && log.Block <= to && log.Address == filter.Addresses[0] && (c.hidden == nil || !c.hidden(log.Block)) {
			logs = append(logs, log)
		}
	}
	return logs, nil
}

func (c *longChain) Receipt(_ context.Context, tx common.Hash) (chain.Receipt, error) {
	c.requests.Add(1)
	return chain.Receipt{BlockHash: tx, Logs: slices.DeleteFunc(slices.Clone(c.logs), func(log chain.Log) bool { return log.Tx != tx })}, nil
}

func (c *longChain) BlockLogs(ctx context.Context, block chain.Header) ([]chain.Log, error) {
	receipt, err := c.Receipt(ctx, block.Transactions[0])
	return receipt.Logs, err
}

func (c *longChain) LogsIn(context.Context, chain.Header, chain.Filter) ([]chain.Log, error) {
	return nil, nil
}

func (c *longChain) Storage(context.Context, common.Address, common.Hash, chain.At) (common.Hash, error) {
	c.requests.Add(1)
	return common.BigToHash(new(big.Int).Lsh(word(c.since).Big(), 192)), nil
}

func (c *longChain) Call(_ context.Context, m chain.Message, at chain.At) ([]byte, error) {
	c.requests.Add(1)
	if uint64(at) < c.stateFrom {
		return nil, chain.ErrPruned
	}
	next := lane.Slot{Lane: new(big.Int).SetBytes(m.Data[4+common.HashLength:]).Uint64()}
	for i, slot := range c.slots {
		if slot.Lane == next.Lane && c.blocks[i] <= uint64(at) {
			next.Sequence++
		}
	}
	return common.BigToHash(next.Nonce()).Bytes(), nil
}

// find searches for every slot, and returns the blocks that it visited, in order.
func (c *longChain) find(t *testing.T, search Search) (blocks []uint64, err error) {
	if search.Last, search.SkipCallData = c.head, true; search.Spans == nil {
		for i, next := range c.next {
			search.Spans = append(search.Spans, Span{uint64(i + 1), 0, next})
		}
	}
	err = Reader{Node: c, Account: account}.Find(t.Context(), search, func(op Operation) error {
		blocks = append(blocks, op.Block.Number)
		return nil
	})
	slices.Sort(blocks)
	return blocks, err
}

func TestASparseHistoryIsNotReadBlockByBlock(t *testing.T) {
	for name, c := range map[string]*longChain{
		"by its writers":   {stateFrom: 200_000_000},
		"by its sequences": {},
	} {
		c.head = 200_000_000
		for month := range uint64(12) {
			c.run(100_000_000+month*6_500_000, 10, c.stateFrom > 0)
		}
		if blocks, err := c.find(t, Search{}); err != nil || !slices.Equal(blocks, c.blocks) || c.asked.Load() > 100_000 || c.requests.Load() > 2000 {
			t.Errorf("%s: %d operations from %d requests and the logs of %d blocks; error %v", name, len(blocks), c.requests.Load(), c.asked.Load(), err)
		}
	}
}

func TestAnOperationNearItsHintCostsThreeRequests(t *testing.T) {
	c := &longChain{head: 5_000_000}
	c.run(1_000_000, 10, true)
	blocks, err := c.find(t, Search{Spans: []Span{{2, 1, 2}}, Near: 999_990})
	if err != nil || !slices.Equal(blocks, []uint64{1_000_005}) || c.requests.Load() != 3 {
		t.Errorf("found %v in %d requests; error %v", blocks, c.requests.Load(), err)
	}
}

func TestAnEndpointWithNoLogsOrOldStateCannotShowThatSlotsAreOlder(t *testing.T) {
	c := &longChain{head: 1000, stateFrom: 1000, hidden: func(uint64) bool { return true }}
	c.run(500, 2, true)
	if blocks, err := c.find(t, Search{First: 400, OlderAllowed: true}); !errors.As(err, new(*MissingError)) {
		t.Errorf("found %v, with the error %v", blocks, err)
	}
}

func TestAFailedVisitEndsTheSearch(t *testing.T) {
	c, stop, visits := &longChain{head: 1000}, errors.New("stop"), 0
	c.run(100, 200, true)
	err := Reader{Node: c, Account: account}.Find(t.Context(), Search{Spans: []Span{{1, 0, 50}}, Last: c.head, SkipCallData: true}, func(Operation) error {
		visits++
		return stop
	})
	if !errors.Is(err, stop) || visits != 1 {
		t.Errorf("%d visits, and the error %v", visits, err)
	}
}

func TestEveryOperationIsVisitedOnceOrCountedAsMissing(t *testing.T) {
	for seed := range uint64(300) {
		dice := rand.New(rand.NewPCG(seed, 0))
		c := &longChain{head: 1}
		for range 1 + dice.IntN(5) {
			count := 1 + dice.IntN(12)
			c.run(c.head, count, dice.IntN(2) == 0)
			c.head += uint64(count) + dice.Uint64N(1<<dice.IntN(23))
		}
		if dice.IntN(4) == 0 {
			c.since = dice.Uint64N(2 * c.head) // as on Arbitrum
		}
		if every := dice.Uint64N(6); every > 0 {
			c.hidden = func(block uint64) bool { return block%every == 0 }
		}
		c.stateFrom = dice.Uint64N(2) * dice.Uint64N(c.head)
		search := Search{Near: dice.Uint64N(2) * dice.Uint64N(c.head), First: dice.Uint64N(2) * c.blocks[dice.IntN(len(c.blocks))]}
		// Where older slots cannot be counted, only a hole before a lane's first operation goes unseen.
		search.OlderAllowed = dice.IntN(2) == 0 && (c.hidden == nil || search.First > c.stateFrom)

		blocks, err := c.find(t, search)
		inRange := slices.DeleteFunc(slices.Clone(c.blocks), func(block uint64) bool { return block < search.First })
		wanted := len(c.blocks)
		if search.OlderAllowed {
			wanted = len(inRange)
		}
		missing, _ := errors.AsType[*MissingError](err)
		switch missing = cmp.Or(missing, &MissingError{Of: wanted}); {
		case err != nil && missing.Missing == 0, missing.Of != wanted, missing.Missing+len(blocks) != wanted, len(slices.Compact(blocks)) != len(blocks):
			t.Errorf("seed %d: visited %d of %d; error %v", seed, len(blocks), wanted, err)
		case (c.hidden == nil || c.stateFrom == 0) && !slices.Equal(blocks, inRange):
			t.Errorf("seed %d: visited %v, want %v", seed, blocks, inRange)
		}
	}
}

func FuzzCallDataIn(f *testing.F) {
	op := &userop.Op{Slot: lane.Slot{Lane: 1}, CallData: []byte("the call data"), FeeCap: common.Big2, Tip: common.Big1}
	event := userop.Event{Nonce: op.Slot.Nonce(), Hash: userop.Domain{Account: account, Delegate: releasedDelegates[0]}.Hash(op)}
	bundle := userop.Bundle(account, []*userop.Op{op}, account)
	f.Add(bundle)
	f.Add(slices.Concat([]byte{1, 2, 3}, bundle[:len(bundle)/2], bundle))
	r := Reader{Node: &longChain{}, Account: account}
	f.Fuzz(func(t *testing.T, input []byte) {
		r.callDataIn(chain.Transaction{To: contracts.EntryPointAddress, Input: input}, event)
		callData, found := r.callDataIn(chain.Transaction{Input: input}, event)
		if found && !slices.Equal(callData, op.CallData) || !found && bytes.Contains(input, bundle) {
			t.Errorf("found is %t, with %x", found, callData)
		}
	})
}

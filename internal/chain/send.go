package chain

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/sei-lanes/lanes/internal/clock"
)

const maxRememberedSends = 4096

// Send offers a signed transaction to one endpoint, once. It returns nil or a *SendError.
// It may block for 35 s, since a sequencer holds a send until it has a block for it.
func (c *Client) Send(ctx context.Context, raw []byte) error {
	return c.SendAll(ctx, [][]byte{raw})[0]
}

// SendAll is Send for many transactions, in order and in as few batches as the node allows.
func (c *Client) SendAll(ctx context.Context, raws [][]byte) []error {
	failures := make([]error, len(raws))
	if len(raws) == 0 {
		return failures
	}
	e, err := c.sendingEndpoint(ctx, raws[0])
	if err != nil {
		failure := &SendError{Class: Transient, Message: err.Error(), cause: err}
		if errors.Is(err, ErrChainChanged) {
			failure.Class = Forbidden
		}
		for i := range failures {
			failures[i] = failure
		}
		return failures
	}
	reqs := make([]request, len(raws))
	for i, raw := range raws {
		reqs[i] = newRequest(methodSend, hexutil.Bytes(raw))
		reqs[i].payload = len(raw)
	}
	var endpointFailure error
	for i, r := range e.exchangeSends(ctx, reqs) {
		if r.err == nil {
			continue
		}
		failures[i] = c.sendError(raws[i], r.err)
		// A full pool is the chain's state, and no reason to leave the endpoint.
		if retriable(reqs[i], r.err) && faultOf(r.err) != busy {
			endpointFailure = r.err
		}
	}
	if ctx.Err() == nil {
		e.record(endpointFailure)
	}
	return failures
}

// exchangeSends is exchange, and offers again the sends whose batch was turned away whole. Their caller
// cannot know that a shorter batch would pass.
func (e *endpoint) exchangeSends(ctx context.Context, reqs []request) []reply {
	replies := e.exchange(ctx, reqs)
	first := slices.IndexFunc(replies, func(r reply) bool { return r.failedWith > 1 && !isSilence(r.err) })
	if first < 0 || clock.Sleep(ctx, time.Until(e.state().notBefore)) != nil {
		return replies
	}
	// Those behind them go again too, since a node may have refused their nonces as too early.
	rest := slices.Clone(reqs[first:])
	for i := range rest {
		rest[i] = rest[i].again(replies[first])
	}
	return append(replies[:first], e.exchangeSends(ctx, rest)...)
}

func (c *Client) sendError(raw []byte, err error) *SendError {
	refusal, answered := errors.AsType[*NodeError](err)
	if !answered || refusal.fault == denied {
		return &SendError{Class: Transient, Message: err.Error(), cause: err}
	}
	c.learnFromSend(raw, refusal)
	return &SendError{Class: refusal.fault.class(), Message: refusal.Message, Answered: true, cause: err}
}

// sendingEndpoint returns an endpoint that is known to serve our chain. That matters because a
// transaction that is signed for a fork is also valid on the real chain.
func (c *Client) sendingEndpoint(ctx context.Context, raw []byte) (*endpoint, error) {
	earlierSends := c.countSend(raw)
	var failure error
	for range len(c.endpoints) + 1 {
		candidates, err := c.candidates()
		if err != nil {
			return nil, err
		}
		e := candidates[earlierSends%len(candidates)]
		if err := clock.Sleep(ctx, time.Until(e.state().notBefore)); err != nil {
			return nil, err
		}
		if _, failure = c.exchangeChecked(ctx, e, nil, recheckForSends); failure == nil {
			return e, nil
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		e.record(failure)
	}
	return nil, failure
}

// countSend notes a send, and returns how often the same bytes were sent before. Resends rotate through
// the endpoints, so that one which serves reads but drops sends holds nothing up.
func (c *Client) countSend(raw []byte) int {
	if len(c.endpoints) == 1 {
		return 0
	}
	hash := crypto.Keccak256Hash(raw)
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.sends) >= maxRememberedSends {
		clear(c.sends)
	}
	c.sends[hash]++
	return c.sends[hash] - 1
}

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

// Send offers a signed transaction to one endpoint, and to the next if the refusal may be that endpoint's
// own. It returns nil or a *SendError. It may block for 35 s, since a sequencer holds a send until it has
// a block for it.
func (c *Client) Send(ctx context.Context, raw []byte) error {
	return c.SendAll(ctx, [][]byte{raw})[0]
}

// SendAll is Send for many transactions, in order and in as few batches as the node allows.
func (c *Client) SendAll(ctx context.Context, raws [][]byte) []error {
	if len(raws) == 0 {
		return nil
	}
	return c.sendVia(ctx, raws, c.countSend(raws[0]), nil)
}

// sendVia offers transactions to an endpoint that is not among those tried.
func (c *Client) sendVia(ctx context.Context, raws [][]byte, earlierSends int, tried []*endpoint) []error {
	e, err := c.sendingEndpoint(ctx, earlierSends, tried)
	if err != nil {
		failure := &SendError{Class: Transient, Message: err.Error(), cause: err}
		if errors.Is(err, ErrChainChanged) {
			failure.Class = Forbidden
		}
		return slices.Repeat([]error{failure}, len(raws))
	}
	failures := c.offer(ctx, e, raws)
	first := slices.IndexFunc(failures, mayPassElsewhere)
	if tried = append(tried, e); first < 0 || len(tried) == len(c.endpoints) {
		return failures
	}
	// Those behind it go too, since the endpoint may have refused their nonces as too early.
	for i, second := range c.sendVia(ctx, raws[first:], 0, tried) {
		switch at := first + i; {
		case failures[at] == nil:
		case second == nil:
			failures[at] = nil
			e.noteRefusedSend()
		case errors.Is(second, errNoOtherEndpoint):
		case sendClass(failures[at]) == Transient || sendClass(second) != Transient && !mayPassElsewhere(second):
			failures[at] = second // it says more
		}
	}
	return failures
}

func sendClass(failure error) Class {
	refusal, _ := errors.AsType[*SendError](failure)
	return refusal.Class
}

// mayPassElsewhere tells a refusal that depends on the endpoint from one that describes the chain.
func mayPassElsewhere(failure error) bool {
	if failure == nil {
		return false
	}
	class := sendClass(failure)
	return class == Transient && !isSilence(failure) || slices.Contains([]Class{OverLimit, Underpriced, Forbidden, Unrecognised}, class)
}

func (c *Client) offer(ctx context.Context, e *endpoint, raws [][]byte) []error {
	reqs, failures := make([]request, len(raws)), make([]error, len(raws))
	for i, raw := range raws {
		reqs[i] = newRequest(methodSend, hexutil.Bytes(raw))
		reqs[i].payload = len(raw)
	}
	var endpointFailure error
	for i, r := range e.exchangeSends(ctx, reqs) {
		if r.err == nil {
			c.learnFromSend(e, raws[i], nil)
			continue
		}
		failures[i] = c.sendError(e, raws[i], r.err)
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

func (c *Client) sendError(e *endpoint, raw []byte, err error) *SendError {
	refusal, answered := errors.AsType[*NodeError](err)
	if !answered || refusal.fault == denied {
		return &SendError{Class: Transient, Message: err.Error(), cause: err}
	}
	failure := &SendError{Class: refusal.fault.class(), Message: refusal.Message, Answered: true, cause: err}
	if !c.learnFromSend(e, raw, refusal) {
		failure.Class = Transient
	}
	return failure
}

var errNoOtherEndpoint = errors.New("no other endpoint is working")

// sendingEndpoint returns an endpoint that is known to serve our chain. That matters because a
// transaction that is signed for a fork is also valid on the real chain.
func (c *Client) sendingEndpoint(ctx context.Context, earlierSends int, tried []*endpoint) (*endpoint, error) {
	var failure error
	for range len(c.endpoints) + 1 {
		candidates, err := c.candidates()
		if err != nil {
			return nil, err
		}
		candidates = slices.DeleteFunc(candidates, func(e *endpoint) bool { return slices.Contains(tried, e) })
		if len(candidates) == 0 {
			return nil, errNoOtherEndpoint
		}
		e := preferWilling(candidates)[earlierSends%len(candidates)]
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

// preferWilling moves to the back the endpoints that have lately refused what another took.
func preferWilling(candidates []*endpoint) []*endpoint {
	var willing, others []*endpoint
	for _, e := range candidates {
		if time.Since(e.state().refusedSend) > firstHold {
			willing = append(willing, e)
		} else {
			others = append(others, e)
		}
	}
	return append(willing, others...)
}

func (e *endpoint) noteRefusedSend() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.refusedSend = time.Now()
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

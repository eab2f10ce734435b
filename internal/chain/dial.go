package chain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain/profile"
	"github.com/sei-lanes/lanes/internal/clock"
)

const (
	defaultRetryFor = 20 * time.Second
	// dialAttempts is how often Dial tries an endpoint that has never answered and whose connection
	// fails.
	dialAttempts = 5
)

// Options say what to dial.
type Options struct {
	URLs     []string      // http, https, ws or wss, in order of preference
	ChainID  uint64        // zero accepts whichever chain the endpoints agree on
	RetryFor time.Duration // how long a read goes on failing before it gives up; zero is 20 s
	Logger   *slog.Logger
}

// Dial asks every endpoint which chain it serves, in one round trip where batches are allowed. It fails
// with *UnreachableError if none answers, and with *WrongChainError or *MixedEndpointsError if any
// serves another chain. An endpoint that is down now is checked before its first use.
func Dial(ctx context.Context, opts Options) (*Client, error) {
	if len(opts.URLs) == 0 {
		return nil, errors.New("no RPC URL is set")
	}
	c := &Client{retryFor: cmp.Or(opts.RetryFor, defaultRetryFor), sends: map[common.Hash]int{}}
	for i, rawURL := range opts.URLs {
		e, err := newEndpoint(rawURL, cmp.Or(opts.Logger, slog.New(slog.DiscardHandler)))
		if err != nil {
			return nil, fmt.Errorf("RPC URL %d is not valid: %w", i+1, err)
		}
		c.endpoints = append(c.endpoints, e)
	}
	if err := c.identify(ctx, opts.ChainID); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func (c *Client) identify(ctx context.Context, chainID uint64) error {
	facts := make([]chainFacts, len(c.endpoints))
	failures := make([]error, len(c.endpoints))
	var group sync.WaitGroup
	for i, e := range c.endpoints {
		group.Go(func() { facts[i], failures[i] = c.askFacts(ctx, e) })
	}
	group.Wait()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	first := slices.Index(failures, nil)
	if first < 0 {
		return &UnreachableError{Hosts: c.Hosts(), Cause: failures[0]}
	}
	want := facts[first].identity
	want.chainID = cmp.Or(chainID, want.chainID)
	for i, e := range c.endpoints {
		switch got := facts[i].identity; {
		case failures[i] != nil:
			e.log.Warn("the endpoint is not answering, so another is used", "error", failures[i])
		case got.chainID != want.chainID:
			return &WrongChainError{Host: e.host, Got: got.chainID, Want: want.chainID}
		case !want.sameChain(got):
			return &MixedEndpointsError{Host: c.endpoints[first].host, Other: e.host}
		default:
			e.checked = time.Now()
		}
		e.record(failures[i])
	}
	c.identity, c.family, c.servesLogs = want, facts[first].family, facts[first].servesLogs
	c.info, c.limits = facts[first].info(), facts[first].limits()
	c.LearnCharging(profile.Of(want.chainID).ChargesLimit && !c.info.Development())
	return c.learnGas(ctx, facts[first].gasReplies, time.Now())
}

// askFacts gives up quickly on an endpoint that does not answer, but keeps trying one that is only
// throttling.
func (c *Client) askFacts(ctx context.Context, e *endpoint) (chainFacts, error) {
	attempts := 0
	replies, err := c.retryMissing(ctx, factRequests(), func(ctx context.Context, reqs []request) ([]reply, error) {
		if err := clock.Sleep(ctx, time.Until(e.state().notBefore)); err != nil {
			return nil, err
		}
		attempts++
		replies := e.exchange(ctx, reqs)
		failure := firstRetriable(reqs, replies)
		if faultOf(failure) == denied || isUnanswered(failure) && !e.state().hasAnswered && (isSilence(failure) || attempts == dialAttempts) {
			return nil, failure
		}
		return replies, nil
	})
	if unreachable, ok := errors.AsType[*UnreachableError](err); ok {
		err = unreachable.Cause
	}
	if err != nil {
		return chainFacts{}, err
	}
	return readFacts(replies)
}

package chain

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain/profile"
	"github.com/sei-lanes/lanes/internal/clock"
)

// Client talks to one chain through one or more endpoints. It is safe for concurrent use.
// Reads retry and fail over for a bounded time. A send is offered to each endpoint at most once.
type Client struct {
	silence    silence
	endpoints  []*endpoint
	identity   identity
	family     profile.Family
	info       Info
	retryFor   time.Duration
	servesLogs bool // when it was dialled
	gas        scheduleKeeper

	mu       sync.Mutex
	limits   Limits
	sends    map[common.Hash]int // how often each recent transaction was sent
	progress progress
	lastHead common.Hash // that Headers gave
}

// Info is what dialling learned.
func (c *Client) Info() Info { return c.info }

// Hosts names the endpoints without their credentials.
func (c *Client) Hosts() string {
	hosts := make([]string, len(c.endpoints))
	for i, e := range c.endpoints {
		hosts[i] = e.host
	}
	return strings.Join(hosts, ", ")
}

// Health reports on each endpoint, in the order configured.
func (c *Client) Health() []EndpointHealth {
	reports := make([]EndpointHealth, len(c.endpoints))
	silent := c.silence.isLong()
	for i, e := range c.endpoints {
		// A request that hangs is no failure until it times out.
		if reports[i] = e.report(); silent && reports[i].Healthy {
			reports[i].Healthy, reports[i].LastError = false, "it is not answering"
		}
	}
	return reports
}

// Close releases the connections.
func (c *Client) Close() {
	for _, e := range c.endpoints {
		e.transport.close()
	}
}

// candidates lists the endpoints that have not failed lately, in the order configured. If all have, it
// returns the one that is due to be tried again first.
func (c *Client) candidates() ([]*endpoint, error) {
	var good []*endpoint
	var fallback *endpoint
	var soonest time.Time
	var wrongChain error
	for _, e := range c.endpoints {
		switch s := e.state(); {
		case s.wrongChain != nil:
			wrongChain = s.wrongChain
		case time.Now().After(s.avoidUntil):
			good = append(good, e)
		case fallback == nil || s.avoidUntil.Before(soonest):
			fallback, soonest = e, s.avoidUntil
		}
	}
	switch {
	case len(good) > 0:
		return good, nil
	case fallback != nil:
		return []*endpoint{fallback}, nil
	}
	return nil, wrongChain
}

// retriable reports whether asking again, here or elsewhere, may get a better answer.
func retriable(req request, err error) bool {
	switch faultOf(err) {
	case rateLimited, busy:
		return true
	case lagging:
		return !req.mayNotExist
	case denied:
		return !req.optional
	default:
		return isUnanswered(err)
	}
}

// doubtful reports whether a refusal may be its endpoint's own fault, so that it is worth a few more
// tries. Any reply that is not understood is, and is asked of each endpoint and then twice more.
func (c *Client) doubtful(req request, r reply) bool {
	refusal, answered := errors.AsType[*NodeError](r.err)
	if aboutItself := r.failedWith <= 1; !answered || req.optional && aboutItself || req.forwarded || req.expects != nil && req.expects(refusal) {
		return false
	}
	switch refusal.fault {
	case gasCap, bodyCap:
		return req.doubts+1 < len(c.endpoints)
	case executionFailed, outOfGas, noFunds, belowBaseFee, gasTooLow, lagging, pruned, logCap, batchCap:
		return false
	default:
		return req.doubts+1 < len(c.endpoints)+2
	}
}

func (c *Client) worthRetrying(req request, r reply) bool {
	return retriable(req, r.err) || c.doubtful(req, r)
}

func firstRetriable(reqs []request, replies []reply) error {
	for i, r := range replies {
		if retriable(reqs[i], r.err) {
			return r.err
		}
	}
	return nil
}

// attempt asks one endpoint for the replies that are still missing. If it returns an error, the read
// ends.
type attempt func(ctx context.Context, reqs []request) ([]reply, error)

// retryMissing repeats try until every request has a reply that is not worth retrying. It gives up when
// no request has gained such a reply for c.retryFor.
func (c *Client) retryMissing(ctx context.Context, reqs []request, try attempt) ([]reply, error) {
	reqs, replies := slices.Clone(reqs), make([]reply, len(reqs))
	missing := make([]int, len(reqs))
	for i := range missing {
		missing[i] = i
	}
	pauses := backoff.ExponentialBackOff{
		InitialInterval: 25 * time.Millisecond, RandomizationFactor: 0.5, Multiplier: 2, MaxInterval: time.Second,
	}
	var progressed time.Time
	for len(missing) > 0 {
		asked := make([]request, len(missing))
		for i, at := range missing {
			asked[i] = reqs[at]
		}
		got, err := try(ctx, asked)
		if progressed.IsZero() {
			progressed = time.Now() // the first attempt may have waited long for its turn
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err != nil {
			return nil, err
		}
		var again []int
		for i, at := range missing {
			if replies[at] = got[i]; c.worthRetrying(reqs[at], got[i]) {
				reqs[at], again = reqs[at].again(got[i]), append(again, at)
			}
		}
		if missing = again; len(missing) == 0 {
			break
		}
		if len(missing) < len(asked) {
			progressed = time.Now()
			pauses.Reset()
			for _, at := range missing {
				reqs[at].failures = 0
			}
		}
		if cause := replies[missing[0]].err; time.Since(progressed) > c.retryFor {
			return nil, &UnreachableError{Hosts: c.Hosts(), Cause: cause}
		}
		if err := clock.Sleep(ctx, pauses.NextBackOff()); err != nil {
			return nil, err
		}
	}
	return replies, nil
}

// read returns a reply for each request, from whichever endpoints will serve them.
func (c *Client) read(ctx context.Context, reqs ...request) ([]reply, error) {
	return c.readChecked(ctx, recheckForReads, reqs)
}

func (c *Client) readChecked(ctx context.Context, recheck time.Duration, reqs []request) (_ []reply, err error) {
	c.silence.begin()
	defer func() { c.silence.end(err == nil) }()
	return c.retryMissing(ctx, reqs, func(ctx context.Context, reqs []request) ([]reply, error) {
		for {
			candidates, err := c.candidates()
			if err != nil {
				return nil, err
			}
			e := candidates[0]
			if err := clock.Sleep(ctx, time.Until(e.state().notBefore)); err != nil {
				return nil, err
			}
			replies, err := c.exchangeChecked(ctx, e, reqs, recheck)
			switch {
			case ctx.Err() != nil:
				return nil, ctx.Err()
			case errors.Is(err, errWrongChain):
				continue
			case err != nil:
				e.record(err)
				return slices.Repeat([]reply{{err: &transportError{message: err.Error()}, failedWith: uint64(len(reqs))}}, len(reqs)), nil
			}
			var failure error
			for i, req := range reqs {
				c.learnFromCall(e, req, replies[i].err)
				if failure == nil && c.worthRetrying(req, replies[i]) {
					failure = replies[i].err
				}
			}
			e.record(failure)
			return replies, nil
		}
	})
}

// readOne is read for one request. If the read fails, the error is in the reply.
func (c *Client) readOne(ctx context.Context, req request) reply {
	replies, err := c.read(ctx, req)
	if err != nil {
		return reply{err: err}
	}
	return replies[0]
}

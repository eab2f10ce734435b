package chain

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	firstBatchCap  = 1000
	socketBatchCap = 20 // Alchemy's cap on a WebSocket batch
	firstBodyCap   = 2_000_000
	// Anvil answers "invalid request" to a body that is too long. For a body smaller than this, that
	// answer is taken literally.
	smallestBodyCap = 64 << 10
	parallelBatches = 8
	// A read is sent this many times, a hedge delay apart, before its endpoint counts as silent.
	copiesOfRead = 4
	// sendTimeout outlasts a Nitro forwarder and Sei, which may each hold a send for 30 s.
	sendTimeout = 35 * time.Second
)

const methodSend = "eth_sendRawTransaction"

// exchange asks the endpoint each request, in as few batches as it takes. Every failure ends up in a reply.
func (e *endpoint) exchange(ctx context.Context, reqs []request) []reply {
	replies := make([]reply, len(reqs))
	var group errgroup.Group
	group.SetLimit(parallelBatches)
	for start := 0; start < len(reqs); {
		batch := e.nextBatch(reqs[start:])
		into := replies[start:]
		start += len(batch)
		// Sends keep their order, since a node may refuse a nonce that comes early.
		if len(batch) == len(reqs) || batch[0].method == methodSend {
			copy(into, e.exchangeBatch(ctx, batch))
			continue
		}
		group.Go(func() error { copy(into, e.exchangeBatch(ctx, batch)); return nil })
	}
	_ = group.Wait() // failures are in the replies
	return replies
}

func (e *endpoint) nextBatch(reqs []request) []request {
	e.mu.Lock()
	defer e.mu.Unlock()
	count, size := 1, reqs[0].size()
	for count < min(len(reqs), e.batchCap) && size+reqs[count].size() <= e.bodyCap {
		size += reqs[count].size()
		count++
	}
	return reqs[:count]
}

func (e *endpoint) exchangeBatch(ctx context.Context, batch []request) []reply {
	replies, err := e.postHedged(ctx, batch)
	if err == nil {
		return replies
	}
	size := 0
	for _, req := range batch {
		size += req.size()
	}
	refusal, answered := errors.AsType[*NodeError](err)
	if answered && refusal.Code == codeInvalidRequest && refusal.fault == unrecognised && size > smallestBodyCap {
		refusal.fault = bodyCap
	}
	switch f := faultOf(err); {
	case len(batch) == 1 || !answered || f == rateLimited || f == busy || f == lagging:
		return slices.Repeat([]reply{{err: err}}, len(batch))
	case f == bodyCap && size > smallestBodyCap:
		e.learnBodyCap(size / 2)
		return e.exchange(ctx, batch)
	case f == batchCap || f == bodyCap:
		e.learnBatchCap(capBelow(refusal.Message, uint64(len(batch))))
		return e.exchange(ctx, batch)
	}
	// The refusal names no cause. It may be about the batch's length, one of its methods, or any
	// request at all, so each half is tried by itself.
	half := len(batch) / 2
	replies = append(e.exchange(ctx, batch[:half]), e.exchange(ctx, batch[half:])...)
	if !slices.ContainsFunc(replies, func(r reply) bool { return r.err != nil }) {
		e.learnBatchCap(uint64(len(batch) - half))
	}
	return replies
}

// postHedged posts a batch and waits for its answer. If the answer to a read is slow to come, it sends
// another copy and takes whichever answers first. So a lost reply costs little, and a slow one is still
// used.
func (e *endpoint) postHedged(ctx context.Context, batch []request) ([]reply, error) {
	if batch[0].method == methodSend {
		ctx, cancel := context.WithTimeout(ctx, sendTimeout)
		defer cancel()
		return e.post(ctx, batch)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	type answer struct {
		replies []reply
		err     error
	}
	answers := make(chan answer, copiesOfRead)
	cost := costOf(batch)
	var alive atomic.Bool
	for n := range copiesOfRead {
		if n == copiesOfRead/2 && len(batch) > 1 {
			go func() { alive.Store(e.answersAlone(ctx)) }()
		}
		go func() {
			began := time.Now()
			replies, err := e.post(ctx, batch)
			if !isUnanswered(err) {
				e.observe(cost, time.Since(began))
			}
			answers <- answer{replies, err}
		}()
		select {
		case first := <-answers:
			return first.replies, first.err
		case <-time.After(e.hedgeDelay(cost)):
		}
	}
	// On a WebSocket, the refusal of a long batch has no id to match it to a request, so it looks like
	// silence.
	if e.transport.isSocket() && alive.Load() {
		e.learnBatchCap(uint64(min(len(batch)/2, socketBatchCap)))
		return e.exchange(ctx, batch), nil
	}
	e.observeSilence(cost)
	return nil, &transportError{message: "no answer in time", silent: true}
}

// answersAlone reports whether the node answers one simple request. That tells a node that is down from
// one that is slow over a batch, or ignores it.
func (e *endpoint) answersAlone(ctx context.Context) bool {
	began := time.Now()
	_, err := e.post(ctx, []request{newRequest("eth_chainId")})
	if err == nil {
		e.observe(light, time.Since(began))
	}
	return err == nil
}

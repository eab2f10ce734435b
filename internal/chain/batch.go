package chain

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	usualBatchCap  = 1000
	socketBatchCap = 20 // Alchemy's cap on a WebSocket batch
	usualBodyCap   = 2_000_000
	// Anvil answers "invalid request" to a body that is too long, and some gateways answer 413 to too many
	// calls. Neither is taken to be about the bytes of a batch shorter than this.
	longBody        = 64 << 10
	parallelBatches = 8
)

// exchange asks the endpoint each request, in as few batches as it takes. Every failure ends up in a reply.
func (e *endpoint) exchange(ctx context.Context, reqs []request) []reply {
	replies := make([]reply, len(reqs))
	var group errgroup.Group
	if group.SetLimit(parallelBatches); e.isPaced() {
		group.SetLimit(2) // more would only keep other reads waiting
	}
	for start := 0; start < len(reqs); {
		batch := e.nextBatch(reqs[start:])
		into, isTrial := replies[start:], start == 0 && batch[0].failedWith > 0
		start += len(batch)
		// Sends keep their order, since a node may refuse a nonce that comes early.
		if len(batch) < len(reqs) && batch[0].method != methodSend && !isTrial {
			group.Go(func() error { copy(into, e.exchangeBatch(ctx, batch)); return nil })
			continue
		}
		copy(into, e.exchangeBatch(ctx, batch))
		// After a failure one batch goes first, so that an endpoint that is down is not flooded with small ones.
		if isTrial && into[0].failedWith > 0 && retriable(batch[0], into[0].err) {
			return slices.Repeat(into[:1], len(reqs))
		}
	}
	_ = group.Wait() // failures are in the replies
	return replies
}

// nextBatch takes as many requests as the endpoint's limits allow. If they have failed twice as a whole
// batch, whatever the error, it takes half as many as last time.
func (e *endpoint) nextBatch(reqs []request) []request {
	now, first := time.Now(), reqs[0]
	longest, largest := e.limits.batch.at(now).bound(usualBatchCap), e.limits.body.at(now).bound(usualBodyCap)
	if first.isHalved() {
		longest = min(longest, e.limits.batch.guess(first.failedWith, (first.failedWith+1)/2))
	}
	count, size := uint64(1), first.size()
	for count < min(uint64(len(reqs)), longest) && size+reqs[count].size() <= largest {
		size += reqs[count].size()
		count++
	}
	return reqs[:count]
}

func (e *endpoint) exchangeBatch(ctx context.Context, batch []request) []reply {
	count, size := uint64(len(batch)), uint64(0)
	for _, req := range batch {
		size += req.size()
	}
	replies, err := e.postPaced(ctx, batch)
	if err == nil {
		e.batchServed(count, size, batch[0])
		return replies
	}
	refusal, answered := errors.AsType[*NodeError](err)
	if answered && refusal.Code == codeInvalidRequest && refusal.fault == unrecognised && size > longBody {
		refusal.fault = bodyCap
	}
	failed := slices.Repeat([]reply{{err: err, failedWith: count}}, len(batch))
	switch f := faultOf(err); {
	case !answered || f == rateLimited || f == busy || f == lagging || count == 1 && f != bodyCap:
		return failed
	case f != batchCap && !e.answersAlone(ctx), count == 1 && size <= e.limits.body.floor:
		// It refuses even a small request, so the size is not the cause.
		if f == bodyCap && (count > 1 || !batch[0].optional) {
			refusal.fault = busy
		}
		return failed
	case f == bodyCap && (count == 1 || size > longBody) && e.limits.body.refused(size, size/2, time.Now()):
		if e.log.Debug("the node caps requests", "refused_bytes", size); count == 1 {
			return failed
		}
		return e.exchange(ctx, batch)
	case f == batchCap || f == bodyCap:
		e.learnBatchCap(e.limits.batch.guess(count, capBelow(refusal.Message, count)))
		return e.exchange(ctx, batch)
	}
	// The refusal names no cause. It may be about the batch's length, one of its methods, or any
	// request at all, so each half is tried by itself.
	half := count / 2
	replies = append(e.exchange(ctx, batch[:half]), e.exchange(ctx, batch[half:])...)
	if !slices.ContainsFunc(replies, func(r reply) bool { return r.err != nil }) {
		e.learnBatchCap(e.limits.batch.at(time.Now()).bound(count - half))
	}
	return replies
}

// batchServed learns from a batch that got its replies. If it had to be halved first, its length is
// the endpoint's cap, unless one as long as the failed batch has passed since the last such failure.
func (e *endpoint) batchServed(count, size uint64, first request) {
	e.limits.batch.passed(count)
	e.limits.body.passed(size)
	e.mu.Lock()
	longest := max(e.longestServed, count)
	if e.longestServed = longest; first.isHalved() && count < first.failedWith {
		e.longestServed = count
	}
	e.mu.Unlock()
	if first.isHalved() && longest < first.failedWith {
		e.learnBatchCap(longest)
	}
}

func (e *endpoint) learnBatchCap(count uint64) {
	e.limits.batch.learn(count, time.Now())
	e.log.Debug("the node caps batches", "calls", count)
}

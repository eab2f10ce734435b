package chain

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"
)

const (
	// A read is sent this many times, a hedge delay apart, before its endpoint counts as silent.
	copiesOfRead = 4
	// sendTimeout outlasts a Nitro forwarder and Sei, which may each hold a send for 30 s.
	sendTimeout = 35 * time.Second
)

// postPaced posts a batch when the endpoint's rate limit allows. No timeout starts before then.
func (e *endpoint) postPaced(ctx context.Context, batch []request) ([]reply, error) {
	isSend := batch[0].method == methodSend
	if err := e.pacer.wait(ctx, len(batch), isSend); err != nil {
		return nil, e.translate(err)
	}
	if !isSend {
		return e.postHedged(ctx, batch)
	}
	ctx, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	return e.postCounted(ctx, batch)
}

// postCounted is post, and tells the pacer what came of it.
func (e *endpoint) postCounted(ctx context.Context, batch []request) ([]reply, error) {
	posted := time.Now()
	replies, err := e.post(ctx, batch)
	if isUnanswered(err) {
		return nil, err
	}
	served := 0
	for _, r := range replies {
		if faultOf(r.err) != rateLimited {
			served++
		}
	}
	throttled := served < len(replies) || faultOf(err) == rateLimited
	if err != nil && !throttled {
		served = len(batch)
	}
	e.pacer.answered(served, throttled, time.Now())
	// A batch longer than any that has passed may be refused at every rate.
	if throttled && (served > 0 || uint64(len(batch)) <= e.state().longestServed) {
		e.pacer.slowDown(posted, time.Now())
		e.log.Debug("the node limits the rate", "calls_a_second", e.pacer.rate(time.Now()))
	}
	return replies, err
}

func (e *endpoint) isPaced() bool { return e.pacer.rate(time.Now()) > 0 }

// postHedged posts a read and waits for its answer. If that is slow to come, it sends another copy and
// takes whichever answers first. So a lost reply costs little, and a slow one is still used. Under a
// rate limit it waits just as long, and sends no copies.
func (e *endpoint) postHedged(ctx context.Context, batch []request) ([]reply, error) {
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
		if n == copiesOfRead/2 && len(batch) > 1 && !e.isPaced() {
			go func() { alive.Store(e.answersAlone(ctx)) }()
		}
		if n == 0 || !e.isPaced() {
			go func() {
				began := time.Now()
				replies, err := e.postCounted(ctx, batch)
				if faultOf(err) == rateLimited && n > 0 {
					return // the first copy may yet be answered
				}
				if !isUnanswered(err) {
					e.observe(cost, time.Since(began))
					noteNodeTime(ctx, time.Since(began)-e.state().quickest)
				}
				answers <- answer{replies, err}
			}()
		}
		select {
		case first := <-answers:
			return first.replies, first.err
		case <-time.After(e.hedgeDelay(cost)):
		}
	}
	// On a WebSocket, the refusal of a long batch has no id to match it to a request, so it looks like
	// silence.
	if e.transport.isSocket() && alive.Load() {
		return nil, &NodeError{Message: fmt.Sprintf("no answer to a batch; trying %d calls", min(len(batch)/2, socketBatchCap)), fault: batchCap}
	}
	e.observeSilence(cost)
	return nil, &transportError{message: "no answer in time", silent: true}
}

// answersAlone reports whether the node answers one simple request. That tells a node that is down from
// one that is slow over a batch, or will not take it.
func (e *endpoint) answersAlone(ctx context.Context) bool {
	_, err := e.postPaced(ctx, []request{newRequest("eth_chainId")})
	return err == nil
}

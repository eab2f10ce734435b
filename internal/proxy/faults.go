package proxy

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"time"
)

type loss int

const (
	delivered loss = iota
	silence
	hangUp
)

// response is what the client gets for one message.
type response struct {
	status     int
	body       []byte
	retryAfter bool
	loss       loss
}

// exchange is one message passing through the proxy. It has its own random source, so that messages
// need no shared lock.
type exchange struct {
	Options
	proxy    *Proxy
	rng      *rand.Rand
	calls    []Call
	isBatch  bool
	onSocket bool
}

func (p *Proxy) handle(ctx context.Context, body []byte, onSocket bool) response {
	arrived := time.Now()
	calls, isBatch, err := parse[Call](body)
	if err != nil || len(calls) == 0 {
		return p.post(ctx, body)
	}
	x := p.newExchange(calls)
	x.isBatch, x.onSocket = isBatch, onSocket
	time.Sleep(x.RoundTrip/2 - time.Since(arrived))
	out := x.answer(ctx, body)
	time.Sleep(x.RoundTrip / 2)
	if x.injects(x.LoseReplies) {
		out.loss = []loss{silence, hangUp}[x.rng.IntN(2)]
	}
	return out
}

func (p *Proxy) newExchange(calls []Call) exchange {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.counts.Messages++
	for _, call := range calls {
		p.counts.Calls++
		p.counts.ByMethod[call.Method]++
		for _, param := range call.Params {
			if bytes.Contains(param, []byte(`"pending"`)) {
				p.counts.Pending++
				break
			}
		}
	}
	return exchange{Options: p.options, proxy: p, rng: rand.New(rand.NewPCG(p.rng.Uint64(), 0)), calls: calls}
}

func (x exchange) injects(share float64) bool {
	if x.rng.Float64() >= share {
		return false
	}
	x.proxy.mu.Lock()
	defer x.proxy.mu.Unlock()
	x.proxy.counts.Faults++
	return true
}

func (x exchange) overRateLimit() bool {
	cost := len(x.calls)
	if x.BatchCountsOnce {
		cost = 1
	}
	x.proxy.mu.Lock()
	defer x.proxy.mu.Unlock()
	if x.RateLimit == 0 || x.proxy.bucket.AllowN(time.Now(), cost) {
		return false
	}
	x.proxy.counts.Limited += len(x.calls)
	return true
}

func (x exchange) answer(ctx context.Context, body []byte) response {
	limited := x.overRateLimit()
	if limited && !x.onSocket {
		return response{status: http.StatusTooManyRequests, body: []byte("Too Many Requests")}
	}
	if x.BatchCap > 0 && len(x.calls) > x.BatchCap {
		return response{status: http.StatusOK, body: encode(Refuse(-32014, fmt.Sprintf("maximum %d calls in 1 batch", x.BatchCap)))}
	}
	throttled := x.injects(x.Throttle)
	if way := x.rng.IntN(3); throttled && !x.onSocket && way < 2 {
		return response{status: http.StatusTooManyRequests, body: []byte("Too Many Requests"), retryAfter: way == 0}
	}
	var behind *laggingNode
	if x.injects(x.Lag) {
		behind = x.proxy.laggingNode(ctx)
	}
	var replies []*Reply
	var passed []Call
	for i, call := range x.calls {
		reply := x.ownReply(call, limited || throttled && i >= len(x.calls)/2)
		if reply == nil && behind != nil {
			reply = behind.rewrite(ctx, &call)
		}
		if reply == nil {
			passed = append(passed, call)
			continue
		}
		replies = append(replies, &Reply{Version: "2.0", ID: call.ID, Result: reply.Result, Error: reply.Error})
	}
	if len(replies) == 0 && behind == nil && !x.Reorder && !x.editsHistory() {
		return x.proxy.post(ctx, body)
	}
	if len(passed) > 0 {
		out := x.proxy.post(ctx, format(passed, x.isBatch))
		nodes, isBatch, err := parse[*Reply](out.body)
		if err != nil || isBatch != x.isBatch {
			return out
		}
		x.editHistory(passed, nodes)
		replies = slices.Concat(nodes, replies)
	}
	if x.Reorder {
		x.rng.Shuffle(len(replies), func(i, j int) { replies[i], replies[j] = replies[j], replies[i] })
	}
	return response{status: http.StatusOK, body: format(replies, x.isBatch)}
}

// ownReply returns the proxy's own reply to a call, or nil if the node should answer it.
func (x exchange) ownReply(call Call, throttled bool) *Reply {
	if x.Intercept != nil {
		if reply := x.Intercept(call); reply != nil {
			return reply
		}
	}
	switch {
	case throttled:
		return Refuse(http.StatusTooManyRequests, "rate limit exceeded")
	case x.HideDevelopment && (call.Method == "anvil_metadata" || call.Method == "hardhat_metadata"):
		return Refuse(-32601, "the method "+call.Method+" does not exist/is not available")
	case call.Method == "eth_sendRawTransaction" && x.injects(x.SwallowSends):
		return Swallow(call)
	case (call.Method == "eth_getTransactionReceipt" || call.Method == "eth_getBlockReceipts") && x.injects(x.NullReceipts):
		return Answer(nil)
	}
	return x.refuseHistory(call)
}

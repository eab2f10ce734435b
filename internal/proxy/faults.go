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

// outcome is what the client gets for one message.
type outcome struct {
	status     int
	body       []byte
	retryAfter bool
	loss       loss
}

// passage is one message on its way through, with its own dice so that messages need no common lock.
type passage struct {
	Options
	proxy    *Proxy
	dice     *rand.Rand
	calls    []Call
	isBatch  bool
	onSocket bool
}

func (p *Proxy) handle(ctx context.Context, body []byte, onSocket bool) outcome {
	arrived := time.Now()
	calls, isBatch, err := parse[Call](body)
	if err != nil || len(calls) == 0 {
		return p.post(ctx, body)
	}
	m := p.admit(calls)
	m.isBatch, m.onSocket = isBatch, onSocket
	time.Sleep(m.RoundTrip/2 - time.Since(arrived))
	out := m.answer(ctx, body)
	time.Sleep(m.RoundTrip / 2)
	if m.befalls(m.LoseReplies) {
		out.loss = []loss{silence, hangUp}[m.dice.IntN(2)]
	}
	return out
}

func (p *Proxy) admit(calls []Call) passage {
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
	return passage{Options: p.options, proxy: p, dice: rand.New(rand.NewPCG(p.dice.Uint64(), 0)), calls: calls}
}

func (m passage) befalls(share float64) bool {
	if m.dice.Float64() >= share {
		return false
	}
	m.proxy.mu.Lock()
	defer m.proxy.mu.Unlock()
	m.proxy.counts.Faults++
	return true
}

func (m passage) answer(ctx context.Context, body []byte) outcome {
	if m.BatchCap > 0 && len(m.calls) > m.BatchCap {
		return outcome{status: http.StatusOK, body: encode(Refuse(-32014, fmt.Sprintf("maximum %d calls in 1 batch", m.BatchCap)))}
	}
	throttled := m.befalls(m.Throttle)
	if way := m.dice.IntN(3); throttled && !m.onSocket && way < 2 {
		return outcome{status: http.StatusTooManyRequests, body: []byte("Too Many Requests"), retryAfter: way == 0}
	}
	var behind *laggard
	if m.befalls(m.Lag) {
		behind = m.proxy.laggard(ctx)
	}
	var replies []*Reply
	var passed []Call
	for i, call := range m.calls {
		reply := m.ownReply(call, throttled && i >= len(m.calls)/2)
		if reply == nil && behind != nil {
			reply = behind.rewrite(ctx, &call)
		}
		if reply == nil {
			passed = append(passed, call)
			continue
		}
		replies = append(replies, &Reply{Version: "2.0", ID: call.ID, Result: reply.Result, Error: reply.Error})
	}
	if len(replies) == 0 && behind == nil && !m.Reorder {
		return m.proxy.post(ctx, body)
	}
	if len(passed) > 0 {
		out := m.proxy.post(ctx, format(passed, m.isBatch))
		nodes, isBatch, err := parse[*Reply](out.body)
		if err != nil || isBatch != m.isBatch {
			return out
		}
		replies = slices.Concat(nodes, replies)
	}
	if m.Reorder {
		m.dice.Shuffle(len(replies), func(i, j int) { replies[i], replies[j] = replies[j], replies[i] })
	}
	return outcome{status: http.StatusOK, body: format(replies, m.isBatch)}
}

// ownReply is nil for a call that the node is to answer.
func (m passage) ownReply(call Call, throttled bool) *Reply {
	if m.Intercept != nil {
		if reply := m.Intercept(call); reply != nil {
			return reply
		}
	}
	switch {
	case throttled:
		return Refuse(http.StatusTooManyRequests, "rate limit exceeded")
	case m.HideDevelopment && (call.Method == "anvil_metadata" || call.Method == "hardhat_metadata"):
		return Refuse(-32601, "the method "+call.Method+" does not exist/is not available")
	case call.Method == "eth_sendRawTransaction" && m.befalls(m.SwallowSends):
		return Swallow(call)
	case (call.Method == "eth_getTransactionReceipt" || call.Method == "eth_getBlockReceipts") && m.befalls(m.NullReceipts):
		return Answer(nil)
	}
	return nil
}

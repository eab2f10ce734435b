package chain

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/rpc"
	fastjson "github.com/go-json-experiment/json/v1"
)

const methodSend = "eth_sendRawTransaction"

// request is one JSON-RPC call.
type request struct {
	method  string
	args    []any
	payload int // bytes of calldata or transaction in args

	optional    bool // many nodes lack the method, so a refusal is an answer and is not retried
	mayNotExist bool // the block or receipt may not exist yet, so "not found" is an answer
	forwarded   bool // it is someone else's, so a refusal says nothing about the endpoint
	// expects, if set, picks out the refusals that its caller can deal with, which are not retried.
	expects func(*NodeError) bool
	gas     uint64 // the gas that a simulation offers

	doubts int // how many of its replies may have been the fault of their endpoint
	// How many times in a row its batch has failed whole, and how long that batch last was.
	failures, failedWith uint64
}

func newRequest(method string, args ...any) request {
	return request{method: method, args: append([]any{}, args...)}
}

func (r request) asOptional() request   { r.optional = true; return r }
func (r request) allowMissing() request { r.mayNotExist = true; return r }

// size is about how many bytes the request takes on the wire.
func (r request) size() uint64 { return uint64(256 + 2*r.payload) }

// again is the request as it is repeated after a reply that failed.
func (r request) again(after reply) request {
	if r.failures++; after.failedWith == 0 {
		r.failures = 0
	}
	if r.failedWith = after.failedWith; !retriable(r, after.err) {
		r.doubts++
	}
	return r
}

// isHalved reports whether the request must go in a shorter batch than last time.
func (r request) isHalved() bool { return r.failures >= 2 }

// reply answers one request.
type reply struct {
	result json.RawMessage
	err    error
	// failedWith is the length of its batch, if err is that of the whole batch.
	failedWith uint64
	from       *endpoint // nil if no endpoint gave the result
}

// decode reads a reply's result. Null is ErrNotFound. A block of payouts has megabytes of logs, which
// fastjson reads by the rules of encoding/json, in less time.
func decode[T any](r reply) (T, error) {
	var value T
	if r.err != nil {
		return value, r.err
	}
	if string(r.result) == "null" {
		return value, ErrNotFound
	}
	if err := fastjson.Unmarshal(r.result, &value); err != nil {
		err = fmt.Errorf("the node's answer is malformed: %w", err)
		if r.from != nil {
			r.from.record(err) // so that the next read goes elsewhere
		}
		return value, err
	}
	return value, nil
}

// transportError means that the node gave no answer to a request.
type transportError struct {
	message string
	silent  bool // true for a timeout, false for a connection that failed
}

func (e *transportError) Error() string { return e.message }

func isUnanswered(err error) bool {
	_, ok := errors.AsType[*transportError](err)
	return ok
}

func isSilence(err error) bool {
	lost, ok := errors.AsType[*transportError](err)
	return ok && lost.silent
}

// post makes one round trip. If it returns an error, that error applies to every request.
func (e *endpoint) post(ctx context.Context, reqs []request) ([]reply, error) {
	client, err := e.transport.connect(ctx)
	if err != nil {
		return nil, e.translate(err)
	}
	replies := make([]reply, len(reqs))
	if len(reqs) == 1 {
		if err := client.CallContext(ctx, &replies[0].result, reqs[0].method, reqs[0].args...); err != nil {
			return nil, e.translate(err)
		}
		return e.checkResults(reqs, replies), nil
	}
	batch := make([]rpc.BatchElem, len(reqs))
	for i, req := range reqs {
		batch[i] = rpc.BatchElem{Method: req.method, Args: req.args, Result: &replies[i].result}
	}
	if err := client.BatchCallContext(context.WithValue(ctx, batchKey{}, true), batch); err != nil {
		return nil, e.translate(err)
	}
	for i, elem := range batch {
		if elem.Error != nil {
			replies[i].err = e.translate(elem.Error)
		}
	}
	// geth refuses a long batch with one error, under the first call's id.
	if i := slices.IndexFunc(replies, func(r reply) bool { return faultOf(r.err) == batchCap }); i >= 0 {
		return nil, replies[i].err
	}
	return e.checkResults(reqs, replies), nil
}

func (e *endpoint) checkResults(reqs []request, replies []reply) []reply {
	for i, req := range reqs {
		r := &replies[i]
		if r.err == nil {
			r.err = checkShape(req.method, r.result)
		}
		if !req.optional {
			r.from = e
		}
	}
	return replies
}

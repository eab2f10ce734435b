package chain

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common/hexutil"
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
	r.failedWith = after.failedWith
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
		return value, fmt.Errorf("the node's answer is malformed: %w", err)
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
		return replies, nil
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
	return replies, nil
}

// translate turns any error of go-ethereum's client into a *NodeError or a *transportError, free of credentials.
func (e *endpoint) translate(err error) error {
	if coded, ok := errors.AsType[rpc.Error](err); ok {
		var data json.RawMessage
		if carrier, ok := coded.(rpc.DataError); ok && carrier.ErrorData() != nil {
			data, _ = json.Marshal(carrier.ErrorData()) // it was JSON a moment ago
		}
		return e.nodeError(coded.ErrorCode(), coded.Error(), data)
	}
	if refusal, ok := errors.AsType[*httpRefusalError](err); ok {
		return e.translateHTTP(refusal)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return &transportError{message: "no answer in time", silent: true}
	}
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	return &transportError{message: e.redact.message(err.Error())}
}

func (e *endpoint) translateHTTP(refusal *httpRefusalError) error {
	e.pause(refusal.retryAfter)
	var body struct{ Error *NodeError }
	var failure *NodeError
	switch {
	case json.Unmarshal(refusal.body, &body) == nil && body.Error != nil:
		failure = e.nodeError(body.Error.Code, body.Error.Message, body.Error.Data)
	case refusal.status/100 == 4:
		failure = &NodeError{Code: refusal.status, Message: e.redact.message(refusal.Error())}
	default:
		return &transportError{message: e.redact.message(refusal.Error())}
	}
	switch {
	case refusal.status == http.StatusTooManyRequests:
		failure.fault = rateLimited
	case refusal.status == http.StatusRequestEntityTooLarge && failure.fault == unrecognised:
		failure.fault = bodyCap
	case refusal.status == http.StatusRequestTimeout, refusal.status/100 == 5 && failure.fault == unrecognised:
		failure.fault = busy
	case failure.fault == unrecognised && (body.Error == nil && refusal.status != http.StatusBadRequest ||
		refusal.status == http.StatusUnauthorized || refusal.status == http.StatusForbidden):
		failure.fault = denied
	}
	return failure
}

func (e *endpoint) nodeError(code int, message string, data json.RawMessage) *NodeError {
	failure := &NodeError{Code: code, Message: e.redact.message(message), fault: classify(code, message)}
	// Revert data is not redacted. It cannot hold the URL, and a path such as /1329 could match inside
	// its hex.
	if failure.fault == executionFailed && json.Unmarshal(data, new(hexutil.Bytes)) == nil {
		failure.Data = data
	} else if hidden := json.RawMessage(e.redact.Replace(string(data))); json.Valid(hidden) {
		failure.Data = hidden
	}
	var advice struct {
		Rate struct {
			Seconds uint32 `json:"backoff_seconds"`
		}
	}
	if failure.fault == rateLimited && json.Unmarshal(data, &advice) == nil {
		e.pause(min(time.Duration(advice.Rate.Seconds)*time.Second, maxRetryAfter))
	}
	return failure
}

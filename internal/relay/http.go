package relay

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"sync/atomic"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"
	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/web"
)

// These limits on one request are the same as geth's.
const (
	maxBodyBytes   = 5 << 20
	maxBatchCalls  = 1000
	maxAnswerBytes = 25_000_000 // once answers reach this size, a batch's remaining reads are refused
)

const parallelReads = 16

const (
	codeParse          = -32700
	codeInvalidRequest = -32600
	codeNoMethod       = -32601
	codeInvalidParams  = -32602
	codeRefused        = -32000
	codeTooLarge       = -32003
)

type call struct {
	ID     json.RawMessage   `json:"id"`
	Method string            `json:"method"`
	Params []json.RawMessage `json:"params"`
}

type response struct {
	Version string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id"`
	Result  any             `json:"result,omitempty"`
	Error   *rpcError       `json:"error,omitempty"`
}

type rpcError struct {
	Code    int             `json:"code"`
	Message string          `json:"message"`
	Data    json.RawMessage `json:"data,omitempty"`
}

func (e *rpcError) Error() string { return e.Message }

func respond(id json.RawMessage, result any, err error) response {
	if err == nil {
		return response{Version: "2.0", ID: id, Result: result}
	}
	failure, ours := errors.AsType[*rpcError](err)
	if upstream, ok := errors.AsType[*chain.NodeError](err); ok {
		failure = &rpcError{upstream.Code, upstream.Message, upstream.Data}
	} else if !ours {
		failure = &rpcError{Code: codeRefused, Message: err.Error()}
	}
	return response{Version: "2.0", ID: id, Error: failure}
}

func refuse(code int, format string, args ...any) response {
	return respond(nil, nil, &rpcError{Code: code, Message: fmt.Sprintf(format, args...)})
}

// Handler serves JSON-RPC over HTTP. With a token, every request must carry it as a bearer token or
// as the URL's password, which is all that many wallets can send. Without a token it answers only
// to loopback host names, so that a web page cannot reach it by DNS rebinding.
func (r *Relay) Handler(token string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		mediaType, _, _ := mime.ParseMediaType(req.Header.Get("Content-Type"))
		switch {
		case token != "" && !web.Bears(req, token) && !web.HasPassword(req, token):
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "send the header Authorization: Bearer <LANES_API_TOKEN>", http.StatusUnauthorized)
		case token == "" && !web.IsLoopback(req.Host):
			http.Error(w, "set LANES_API_TOKEN to reach the relay under this host name", http.StatusForbidden)
		case req.Method != http.MethodPost:
			w.Header().Set("Allow", http.MethodPost)
			http.Error(w, "the relay takes JSON-RPC by POST, and has no WebSocket", http.StatusMethodNotAllowed)
		case mediaType != "application/json":
			http.Error(w, "send the header Content-Type: application/json", http.StatusUnsupportedMediaType)
		default:
			r.serve(w, req)
		}
	})
}

func (r *Relay) serve(w http.ResponseWriter, req *http.Request) {
	body, err := io.ReadAll(http.MaxBytesReader(w, req.Body, maxBodyBytes))
	if err != nil {
		http.Error(w, fmt.Sprintf("request body too large or cut short: the limit is %d bytes", maxBodyBytes), http.StatusRequestEntityTooLarge)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	if reply := r.answer(req.Context(), body); reply != nil {
		_ = json.NewEncoder(w).Encode(reply) // the client may have gone
	}
}

// answer returns a response, a list of them, or nil for a message of notifications.
func (r *Relay) answer(ctx context.Context, body []byte) any {
	members := []json.RawMessage{body}
	isBatch := bytes.HasPrefix(bytes.TrimSpace(body), []byte("["))
	switch {
	case !json.Valid(body) || isBatch && json.Unmarshal(body, &members) != nil:
		return refuse(codeParse, "the request is not JSON")
	case len(members) == 0:
		return refuse(codeInvalidRequest, "the request holds no call")
	case len(members) > maxBatchCalls:
		return refuse(codeInvalidRequest, "batch too large: the limit is %d calls", maxBatchCalls)
	}
	calls := make([]call, len(members))
	for i, member := range members {
		if json.Unmarshal(member, &calls[i]) != nil {
			calls[i].Method = ""
		}
	}
	var responses []response
	for i, answered := range r.answerAll(ctx, calls) {
		if calls[i].ID != nil || calls[i].Method == "" {
			responses = append(responses, answered)
		}
	}
	switch {
	case len(responses) == 0:
		return nil
	case isBatch:
		return responses
	}
	return responses[0]
}

// answerAll stores a batch's sends together, and then answers its other calls.
func (r *Relay) answerAll(ctx context.Context, calls []call) []response {
	responses := make([]response, len(calls))
	var sends, reads []int
	var raws [][]byte
	for i, c := range calls {
		switch c.Method {
		case "":
			responses[i] = respond(c.ID, nil, &rpcError{Code: codeInvalidRequest, Message: "a call needs a method, and its params as an array"})
		case "eth_sendRawTransaction":
			if raw, err := firstParam[hexutil.Bytes](c); err != nil {
				responses[i] = respond(c.ID, nil, err)
			} else {
				sends, raws = append(sends, i), append(raws, raw)
			}
		default:
			reads = append(reads, i)
		}
	}
	for n, err := range r.Accept(raws) {
		responses[sends[n]] = respond(calls[sends[n]].ID, crypto.Keccak256Hash(raws[n]), err)
	}
	var answered atomic.Int64
	var group errgroup.Group
	group.SetLimit(parallelReads)
	for _, i := range reads {
		group.Go(func() error {
			if answered.Load() > maxAnswerBytes {
				responses[i] = respond(calls[i].ID, nil, &rpcError{Code: codeTooLarge, Message: "response too large: split the batch"})
				return nil
			}
			result, err := r.read(ctx, calls[i])
			if text, passed := result.(json.RawMessage); passed {
				answered.Add(int64(len(text)))
			}
			responses[i] = respond(calls[i].ID, result, err)
			return nil
		})
	}
	_ = group.Wait() // failures are in the responses
	return responses
}

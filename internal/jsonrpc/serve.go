package jsonrpc

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"mime"
	"net/http"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// These limits on one request are the same as geth's.
const (
	MaxBodyBytes   = 5 << 20
	MaxBatchCalls  = 1000
	maxAnswerBytes = 25_000_000
)

// Answerer answers the calls of one request. It returns a response for each, in their order.
type Answerer func(ctx context.Context, calls []Call) []Response

// ServeHTTP takes a call or a batch by POST. It insists on the content type, which a web page cannot set
// on a request to another site.
func (a Answerer) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	if req.Method != http.MethodPost {
		w.Header().Set("Allow", http.MethodPost)
		http.Error(w, "this endpoint takes JSON-RPC by POST, and has no WebSocket", http.StatusMethodNotAllowed)
		return
	}
	if mediaType, _, _ := mime.ParseMediaType(req.Header.Get("Content-Type")); mediaType != "application/json" {
		http.Error(w, "send the header Content-Type: application/json", http.StatusUnsupportedMediaType)
		return
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, req.Body, MaxBodyBytes))
	if err != nil {
		http.Error(w, fmt.Sprintf("request body too large or cut short: the limit is %d bytes", MaxBodyBytes), http.StatusRequestEntityTooLarge)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	if reply := a.Reply(req.Context(), body); reply != nil {
		_ = json.NewEncoder(w).Encode(reply) // the client may have gone
	}
}

// Reply answers a request's body with a response, a list of them, or nil if it holds only notifications.
func (a Answerer) Reply(ctx context.Context, body []byte) any {
	members := []json.RawMessage{body}
	isBatch := bytes.HasPrefix(bytes.TrimSpace(body), []byte("["))
	switch {
	case !json.Valid(body) || isBatch && json.Unmarshal(body, &members) != nil:
		return Call{}.Respond(nil, Errorf(CodeParse, "the request is not JSON"))
	case len(members) == 0:
		return Call{}.Respond(nil, Errorf(CodeInvalidRequest, "the request holds no call"))
	case len(members) > MaxBatchCalls:
		return Call{}.Respond(nil, Errorf(CodeInvalidRequest, "batch too large: the limit is %d calls", MaxBatchCalls))
	}
	switch responses := a.answerMembers(ctx, members); {
	case len(responses) == 0:
		return nil
	case isBatch:
		return responses
	default:
		return responses[0]
	}
}

// answerMembers keeps the order of the request, and leaves out the answers to notifications.
func (a Answerer) answerMembers(ctx context.Context, members []json.RawMessage) (responses []Response) {
	calls, valid := make([]Call, len(members)), make([]Call, 0, len(members))
	for i, member := range members {
		if json.Unmarshal(member, &calls[i]) != nil {
			calls[i].Method = ""
		} else if calls[i].Method != "" {
			valid = append(valid, calls[i])
		}
	}
	answers := a(ctx, valid)
	for _, c := range calls {
		if c.Method == "" {
			responses = append(responses, c.Respond(nil, Errorf(CodeInvalidRequest, "a call needs a method, and its params as an array")))
			continue
		}
		if c.ID != nil {
			responses = append(responses, answers[0])
		}
		answers = answers[1:]
	}
	return responses
}

// AnswerEach answers calls one by one, so many at a time. It measures the results that are raw JSON, as a
// node's are, and refuses any more of those once they are too large together.
func AnswerEach(ctx context.Context, calls []Call, atOnce int, answer func(context.Context, Call) (any, error)) []Response {
	tooLarge := Errorf(CodeTooLarge, "response too large: split the batch")
	responses := make([]Response, len(calls))
	var answered atomic.Int64
	var group errgroup.Group
	group.SetLimit(atOnce)
	for i, c := range calls {
		group.Go(func() error {
			if answered.Load() > maxAnswerBytes {
				responses[i] = c.Respond(nil, tooLarge)
				return nil
			}
			result, err := answer(ctx, c)
			if text, raw := result.(json.RawMessage); raw && answered.Add(int64(len(text)))-int64(len(text)) > maxAnswerBytes {
				err = tooLarge
			}
			responses[i] = c.Respond(result, err)
			return nil
		})
	}
	_ = group.Wait() // failures are in the responses
	return responses
}

package relay

import (
	"context"
	"net/http"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/sei-lanes/lanes/internal/jsonrpc"
	"github.com/sei-lanes/lanes/internal/web"
)

const parallelReads = 16

// Handler serves JSON-RPC over HTTP. With a token, every request must carry it as a bearer token or
// as the URL's password, which is all that many wallets can send. Without a token it answers only
// to loopback host names, so that a web page cannot reach it by DNS rebinding.
func (r *Relay) Handler(token string) http.Handler {
	serve := web.NewBudget(jsonrpc.MaxBodyBytes).Limit(jsonrpc.Answerer(r.answerAll), http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "1")
		http.Error(w, "the relay is busy with other large requests; try again later", http.StatusTooManyRequests)
	}))
	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		switch {
		case token != "" && !web.Bears(req, token) && !web.HasPassword(req, token):
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "send the header Authorization: Bearer <LANES_API_TOKEN>", http.StatusUnauthorized)
		case token == "" && !web.IsLoopback(req.Host):
			http.Error(w, "set LANES_API_TOKEN to reach the relay under this host name", http.StatusForbidden)
		default:
			serve.ServeHTTP(w, req)
		}
	})
}

// answerAll stores a batch's sends together, and then answers its other calls.
func (r *Relay) answerAll(ctx context.Context, calls []jsonrpc.Call) []jsonrpc.Response {
	responses := make([]jsonrpc.Response, len(calls))
	var sends, others []int
	var raws [][]byte
	var reads []jsonrpc.Call
	for i, c := range calls {
		if c.Method != "eth_sendRawTransaction" {
			others, reads = append(others, i), append(reads, c)
		} else if raw, err := jsonrpc.Param[hexutil.Bytes](c, 0); err != nil {
			responses[i] = c.Respond(nil, err)
		} else {
			sends, raws = append(sends, i), append(raws, raw)
		}
	}
	for n, err := range r.Accept(raws) {
		responses[sends[n]] = calls[sends[n]].Respond(crypto.Keccak256Hash(raws[n]), err)
	}
	for n, response := range jsonrpc.AnswerEach(ctx, reads, parallelReads, r.read) {
		responses[others[n]] = response
	}
	return responses
}

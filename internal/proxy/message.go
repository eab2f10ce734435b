package proxy

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"
)

// Call is one JSON-RPC request.
type Call struct {
	Version string            `json:"jsonrpc"`
	ID      json.RawMessage   `json:"id,omitempty"`
	Method  string            `json:"method"`
	Params  []json.RawMessage `json:"params"`
}

// Transaction returns the raw transaction of an eth_sendRawTransaction, and nil for any other call.
func (c Call) Transaction() []byte {
	var raw hexutil.Bytes
	if c.Method != "eth_sendRawTransaction" || len(c.Params) == 0 || json.Unmarshal(c.Params[0], &raw) != nil {
		return nil
	}
	return raw
}

// Reply is one JSON-RPC response. The proxy fills in its version and id.
type Reply struct {
	Version string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id"`
	Result  json.RawMessage `json:"result,omitempty"`
	Error   json.RawMessage `json:"error,omitempty"`
}

// Answer is a reply with a result. Nil is JSON's null.
func Answer(result any) *Reply { return &Reply{Version: "2.0", Result: encode(result)} }

// Refuse is a reply with an error.
func Refuse(code int, message string) *Reply {
	return &Reply{Version: "2.0", Error: fmt.Appendf(nil, `{"code":%d,"message":%s}`, code, encode(message))}
}

// Swallow is the reply of a node that accepts a transaction and then loses it.
func Swallow(send Call) *Reply {
	return Answer(common.BytesToHash(crypto.Keccak256(send.Transaction())))
}

func encode(value any) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err) // a test passed a value that is not JSON
	}
	return text
}

// parse reads a message of one value or a batch of them.
func parse[T any](body []byte) (values []T, isBatch bool, err error) {
	if bytes.HasPrefix(bytes.TrimSpace(body), []byte("[")) {
		err = json.Unmarshal(body, &values)
		return values, true, err
	}
	values = make([]T, 1)
	return values, false, json.Unmarshal(body, &values[0])
}

func format[T any](values []T, isBatch bool) []byte {
	if isBatch {
		return encode(values)
	}
	return encode(values[0])
}

// post sends a message to the node. As on a real network, the message arrives even if the client
// has since disconnected.
func (p *Proxy) post(ctx context.Context, body []byte) response {
	p.mu.Lock()
	upstream := p.upstream
	p.mu.Unlock()
	req, err := http.NewRequestWithContext(context.WithoutCancel(ctx), http.MethodPost, upstream, bytes.NewReader(body))
	if err != nil {
		return response{status: http.StatusBadGateway}
	}
	req.Header.Set("Content-Type", "application/json")
	resp, err := p.client.Do(req)
	if err != nil {
		return response{status: http.StatusBadGateway}
	}
	defer resp.Body.Close()
	if body, err = io.ReadAll(resp.Body); err != nil {
		return response{status: http.StatusBadGateway}
	}
	return response{status: resp.StatusCode, body: body}
}

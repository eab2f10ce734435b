// Package jsonrpc serves JSON-RPC over HTTP, as an Ethereum node does. It reads calls and batches, and
// writes their answers. What each method does is up to the relay and the wallet endpoint.
package jsonrpc

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/sei-lanes/lanes/internal/chain"
)

// The codes of JSON-RPC itself, and those that geth adds.
const (
	CodeParse          = -32700
	CodeInvalidRequest = -32600
	CodeNoMethod       = -32601
	CodeInvalidParams  = -32602
	CodeRefused        = -32000
	CodeTooLarge       = -32003
)

// Call is one request. It is a notification if its ID is nil.
type Call struct {
	ID     json.RawMessage   `json:"id"`
	Method string            `json:"method"`
	Params []json.RawMessage `json:"params"`
}

// Param decodes a call's parameter at a position, counted from 0.
func Param[T any](c Call, position int) (T, error) {
	if position >= len(c.Params) || string(c.Params[position]) == "null" {
		return *new(T), Errorf(CodeInvalidParams, "%s needs a parameter", c.Method)
	}
	return OptionalParam[T](c, position)
}

// OptionalParam is Param for one that may be null or left out, and is then the zero value.
func OptionalParam[T any](c Call, position int) (value T, _ error) {
	if position < len(c.Params) {
		if err := json.Unmarshal(c.Params[position], &value); err != nil {
			return value, Errorf(CodeInvalidParams, "%s: %v", c.Method, err)
		}
	}
	return value, nil
}

// Null is the result for something that is not found.
var Null = json.RawMessage("null")

// Response answers one call.
type Response struct {
	Version string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id"`
	Result  any             `json:"result,omitempty"`
	Error   *Error          `json:"error,omitempty"`
}

// Respond answers a call with a result, or with err if that is set. A node's error keeps its code and data.
func (c Call) Respond(result any, err error) Response {
	if err == nil {
		return Response{Version: "2.0", ID: c.ID, Result: result}
	}
	failure, ours := errors.AsType[*Error](err)
	if upstream, ok := errors.AsType[*chain.NodeError](err); ok {
		failure = &Error{upstream.Code, upstream.Message, upstream.Data}
	} else if !ours {
		failure = &Error{Code: CodeRefused, Message: err.Error()}
	}
	return Response{Version: "2.0", ID: c.ID, Error: failure}
}

// Error is a failure as a client sees it.
type Error struct {
	Code    int             `json:"code"`
	Message string          `json:"message"`
	Data    json.RawMessage `json:"data,omitempty"`
}

func (e *Error) Error() string { return e.Message }

// Errorf returns an error with a code and no data.
func Errorf(code int, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// NoMethod refuses a method in geth's words, by which clients know to try another way.
func NoMethod(method string) *Error {
	return Errorf(CodeNoMethod, "the method %s does not exist/is not available", method)
}

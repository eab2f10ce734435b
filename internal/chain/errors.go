package chain

import (
	"encoding/json"
	"errors"
	"fmt"
)

// ErrNotFound is a null answer: the node does not have that block or receipt, or not yet.
var ErrNotFound = errors.New("not found")

// ErrPruned means that the node has dropped the history asked for.
var ErrPruned = errors.New("the node no longer has that history")

// ErrTooLarge means that the node refused a request for its size. Limits has shrunk for a while.
var ErrTooLarge = errors.New("the request is too large for the node")

// ErrChainChanged means that no endpoint still serves the chain that was dialled,
// as when a development node restarts. It is final: the Client is of no more use.
var ErrChainChanged = errors.New("the node is no longer the chain that this run started on")

// ChangedError is ErrChainChanged with the endpoint that changed.
type ChangedError struct {
	Host        string
	Development bool // the chain that was dialled is a development node
}

func (e *ChangedError) Error() string {
	if e.Development {
		return fmt.Sprintf("%s: %v: the development node was restarted or reset", e.Host, ErrChainChanged)
	}
	return fmt.Sprintf("%s: %v", e.Host, ErrChainChanged)
}

func (e *ChangedError) Unwrap() error { return ErrChainChanged }

// UnreachableError means that no endpoint served a request in the time allowed.
type UnreachableError struct {
	Hosts string
	Cause error
}

func (e *UnreachableError) Error() string {
	return fmt.Sprintf("cannot reach the node at %s: %v", e.Hosts, e.Cause)
}

func (e *UnreachableError) Unwrap() error { return e.Cause }

// NoLogsError means that every endpoint refuses eth_getLogs.
type NoLogsError struct {
	Hosts string
	Cause *NodeError
}

func (e *NoLogsError) Error() string {
	return fmt.Sprintf("the node at %s refuses eth_getLogs, so the outcome of a call could not be read: %v", e.Hosts, e.Cause)
}

// WrongChainError means that an endpoint serves another chain than the configured one.
type WrongChainError struct {
	Host      string
	Got, Want uint64
}

func (e *WrongChainError) Error() string {
	return fmt.Sprintf("the node at %s is on chain %d, not chain %d", e.Host, e.Got, e.Want)
}

// MixedEndpointsError means that two URLs share a chain id but not a history, as a fork and its parent do.
type MixedEndpointsError struct{ Host, Other string }

func (e *MixedEndpointsError) Error() string {
	return fmt.Sprintf("%s and %s are not the same chain: the URLs must all be one real chain or all one development node", e.Host, e.Other)
}

// NodeError is a JSON-RPC error in the node's own words, with no credentials.
type NodeError struct {
	Code    int
	Message string
	Data    json.RawMessage

	fault fault
}

func (e *NodeError) Error() string { return e.Message }

// Is matches the sentinel error that the node's message means.
func (e *NodeError) Is(target error) bool {
	return target == ErrPruned && e.fault == pruned ||
		target == ErrNotFound && e.fault == lagging ||
		target == ErrTooLarge && e.fault == bodyCap
}

// RevertError is an eth_call or an estimate that ran and failed, by reverting or running out of gas.
type RevertError struct {
	Message string
	Data    []byte
}

func (e *RevertError) Error() string { return e.Message }

// Class is what a failed send means. No class proves that the transaction will never land.
type Class uint8

// The classes of a failed send.
const (
	Transient              Class = iota // no answer, a rate limit, a full pool: send the same bytes later
	AlreadyKnown                        // the node has seen these bytes
	NonceUsed                           // some transaction has used the nonce
	NonceGap                            // the node has not seen the nonce before this one
	Underpriced                         // the tip or the fee cap is too low
	ReplacementUnderpriced              // another transaction holds the nonce in the pool
	InsufficientFunds                   // the sender cannot pay for gas limit x fee cap
	GasTooLow                           // below the intrinsic, calldata-floor or L1 gas
	OverLimit                           // too much gas, too many bytes or too high a fee; Limits has shrunk
	Forbidden                           // this sender or this chain id is never accepted
	Unrecognised                        // the node answered with an error that the table lacks
)

func (c Class) String() string {
	return [...]string{
		"transient", "already known", "nonce used", "nonce gap", "underpriced", "replacement underpriced",
		"insufficient funds", "gas too low", "over a limit", "forbidden", "unrecognised",
	}[c]
}

// SendError is a failed eth_sendRawTransaction.
type SendError struct {
	Class    Class
	Message  string // the node's own words, or the transport's, with no credentials
	Answered bool   // false when the transport failed, so that the node said nothing

	cause error
}

func (e *SendError) Unwrap() error { return e.cause }

func (e *SendError) Error() string { return e.Message }

package chain

import "errors"

// ErrNotFound is a null answer: the node does not have that block or receipt, or not yet.
var ErrNotFound = errors.New("not found")

// ErrPruned means that the node has dropped the history asked for.
var ErrPruned = errors.New("the node no longer has that history")

// RevertError is an eth_call or an estimate that ran and failed, by reverting or running out of gas.
type RevertError struct {
	Message string
	Data    []byte
}

func (e *RevertError) Error() string { return e.Message }

// Class is what a failed send means. None of them proves that a transaction will never land.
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

// SendError is a failed eth_sendRawTransaction.
type SendError struct {
	Class    Class
	Message  string // the node's own words, or the transport's, with no credentials
	Answered bool   // false when the transport failed, so that the node said nothing
}

func (e *SendError) Error() string { return e.Message }

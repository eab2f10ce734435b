package call

import (
	"math/big"

	"github.com/ethereum/go-ethereum/common"
)

// Effects is what the chain showed of a call that ran, besides its status. It is never changed.
type Effects struct {
	// For a payout, ReceivedInFull is set if the recipient got exactly what was sent. Otherwise
	// Received is what they got, in base units.
	ReceivedInFull bool     `json:"received_in_full,omitempty"`
	Received       *big.Int `json:"received,omitempty"`

	// Trace is set for a call that asked for its logs.
	Trace *Trace `json:"trace,omitempty"`
}

// PaidInFull is the effects of nearly every payout. They share it, so that a million cost no memory.
var PaidInFull = &Effects{ReceivedInFull: true}

// Trace is one call's part of a transaction.
type Trace struct {
	Gas uint64 `json:"gas"`
	// Output is the start of what a successful call returned, and OutputSize the length of all of it.
	Output     []byte `json:"output,omitempty"`
	OutputSize uint64 `json:"output_size,omitempty"`
	Logs       []Log  `json:"logs,omitempty"`
	// TxIndex is the position of its bundle in the block.
	TxIndex uint64 `json:"tx_index,omitempty"`
}

// Log is an event that a call caused, in any contract.
type Log struct {
	Address common.Address `json:"address"`
	Topics  []common.Hash  `json:"topics"`
	Data    []byte         `json:"data,omitempty"`
	Index   uint64         `json:"index,omitempty"` // as the node numbers it
}

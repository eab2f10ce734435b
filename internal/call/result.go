package call

import (
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/lane"
)

// Status is how far a call has come.
type Status uint8

// The statuses. Every one but Pending is an outcome.
const (
	Pending   Status = iota
	Succeeded        // ran and had its effect
	Reverted         // ran and had no effect
	Rejected         // failed in simulation and was never sent
	Expired          // its deadline passed first
	Cancelled        // can never run
	Unknown          // may have had an effect, so is never sent again
	Skipped          // a row of a file whose amount is zero; it is never journaled or sent
)

var statusNames = []string{"pending", "succeeded", "reverted", "rejected", "expired", "cancelled", "unknown", "skipped"}

func (s Status) String() string { return statusNames[s] }

// NoEffect reports whether the call is finished and provably changed nothing.
func (s Status) NoEffect() bool {
	return s == Reverted || s == Rejected || s == Expired || s == Cancelled
}

// Ran reports whether the chain executed the call, or may have.
func (s Status) Ran() bool { return s == Succeeded || s == Reverted || s == Unknown }

// MarshalText writes the status's name.
func (s Status) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a status's name.
func (s *Status) UnmarshalText(text []byte) error {
	index := slices.Index(statusNames, string(text))
	if index < 0 {
		return fmt.Errorf("%q is not a status", text)
	}
	*s = Status(index)
	return nil
}

// Placement says which operation carries a call and, once that has landed, where.
// The calls of one operation share one, which is never changed.
type Placement struct {
	Lane     uint64      `json:"lane"`
	Sequence uint64      `json:"sequence"`
	OpHash   common.Hash `json:"user_op_hash"`
	Tx       common.Hash `json:"tx,omitzero"`
	Block    uint64      `json:"block,omitempty"`
	// Format 1 of the journal kept neither of these. The time is in Unix seconds.
	BlockHash common.Hash `json:"block_hash,omitzero"`
	BlockTime uint64      `json:"block_time,omitempty"`
	// After is a block at which the slot was still unused. It is set only if no proof of its use was found.
	After uint64 `json:"signed_after_block,omitempty"`
}

// Slot is the slot that the operation was signed for.
func (p *Placement) Slot() lane.Slot { return lane.Slot{Lane: p.Lane, Sequence: p.Sequence} }

// Landed reports whether the operation is in a block. It is false for a nil placement.
func (p *Placement) Landed() bool { return p != nil && p.Block > 0 }

// Result is what is known of a call.
type Result struct {
	Status    Status     `json:"status"`
	Reason    string     `json:"reason,omitempty"`    // may hold a contract's text: escape it on output
	Placement *Placement `json:"placement,omitempty"` // nil if the call was never signed
	Effects   *Effects   `json:"effects,omitempty"`   // nil unless the call is a payout of a token, or asked for its logs
	// Cost is its share of what its operation cost. It is nil unless that gave the call its outcome.
	Cost *Cost `json:"cost,omitempty"`
}

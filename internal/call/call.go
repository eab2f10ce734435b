// Package call defines what users ask for and what becomes of it.
package call

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/ethereum/go-ethereum/common"
)

// Limits of one call.
const (
	MaxDataBytes = 128 << 10 // of all its steps together
	MaxValueBits = 128       // the width of a value in a pack
	MaxNameBytes = 256       // of an id, an order key or a batch name
)

// Step is one message from the account.
type Step struct {
	To    common.Address `json:"to"`
	Value *big.Int       `json:"value,omitempty"` // nil is zero
	Data  []byte         `json:"data,omitempty"`
	// NeedsCode makes the step fail if its target has no code when it runs. It is for a target that an
	// earlier call is to deploy, since a message to an address without code succeeds and does nothing.
	NeedsCode bool `json:"needs_code,omitempty"`
}

// Call is one thing that the user wants done. Several steps are all or nothing.
type Call struct {
	ID             string `json:"id"`
	Steps          []Step `json:"steps"`
	Order          string `json:"order,omitempty"`    // calls that share it run in input order
	Gas            uint64 `json:"gas,omitempty"`      // a fixed allowance; zero has it measured
	Deadline       uint64 `json:"deadline,omitempty"` // Unix seconds; zero is none
	SkipSimulation bool   `json:"skip_simulation,omitempty"`
	// Logs asks for the call's own events, gas and return value in its result.
	Logs bool `json:"logs,omitempty"`
	// Urgent sends the call ahead of any backlog, though still after the earlier calls of its order key.
	Urgent bool `json:"urgent,omitempty"`
	// Supersede cancels the earlier calls of its order key that are not yet signed.
	Supersede bool `json:"supersede,omitempty"`
	// Delivery is set on a payout of a token. Its one step is then a Transfer.
	Delivery Delivery `json:"delivery,omitempty"`
	// OwnFunds is set on a payout out of another holder's funds. It is the Content of the same payout out of
	// the account's own, and is not stored.
	OwnFunds Digest `json:"-" rlp:"-"`
}

// Value is the wei that the call sends, over all its steps.
func (c *Call) Value() *big.Int {
	total := new(big.Int)
	for _, step := range c.Steps {
		if step.Value != nil {
			total.Add(total, step.Value)
		}
	}
	return total
}

// Size is about how many bytes of memory the call takes. The limits of a queue count it.
func (c *Call) Size() int {
	const stepOverhead = 128
	size := len(c.ID) + len(c.Order)
	for _, step := range c.Steps {
		size += stepOverhead + len(step.Data)
	}
	return size
}

// Targets lists where the steps go. One that follows itself is listed once.
func (c *Call) Targets() []common.Address {
	targets := make([]common.Address, len(c.Steps))
	for i, step := range c.Steps {
		targets[i] = step.To
	}
	return slices.Compact(targets)
}

// Digest identifies what a call does. Journals store it, so its derivation must never change.
type Digest [16]byte

// Content digests the targets, values and data, and nothing else.
func (c *Call) Content() Digest {
	encoded := make([]byte, 0, 256)
	for _, step := range c.Steps {
		var value [32]byte
		if step.Value != nil {
			step.Value.FillBytes(value[:])
		}
		encoded = append(encoded, step.To[:]...)
		encoded = append(encoded, value[:]...)
		encoded = binary.BigEndian.AppendUint32(encoded, uint32(len(step.Data)))
		encoded = append(encoded, step.Data...)
	}
	sum := sha256.Sum256(encoded)
	return Digest(sum[:len(Digest{})])
}

// RowID names a row that has no id: by its content, and by which repeat of it (from 1) the row is.
func RowID(content Digest, repeat int) string {
	return "row-" + hex.EncodeToString(content[:]) + "-" + strconv.Itoa(repeat)
}

// IsFirstRowID reports whether an id is RowID(content, 1).
func IsFirstRowID(id string, content Digest) bool {
	return strings.HasPrefix(id, "row-") && id == RowID(content, 1)
}

// MarshalText writes the digest in hex.
func (d Digest) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, d[:]), nil }

// UnmarshalText reads what MarshalText wrote.
func (d *Digest) UnmarshalText(text []byte) error {
	if len(text) != hex.EncodedLen(len(d)) {
		return fmt.Errorf("digest has %d digits, want %d", len(text), hex.EncodedLen(len(d)))
	}
	_, err := hex.Decode(d[:], text)
	return err
}

// Package callfile reads the files that users bring, payouts and JSON calls, and writes their results.
package callfile

import (
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/rlp"
	"github.com/golang/snappy"

	"github.com/sei-lanes/lanes/internal/call"
)

// File is a file whose every row has passed its checks. It is safe for concurrent use.
type File struct {
	rows    []row
	account common.Address
	claimed []*Asset                  // of a payout file: what each of its claims turned out to be
	tokens  map[common.Address]*Asset // of a JSON file: the tokens that it transfers
	coin    *Asset
	digest  call.Digest
	repeats int
	first   []Repeat
}

// row keeps its call encoded, in a fraction of the memory that a call.Call takes.
type row struct {
	record  string // a payoutRecord or a call.Call
	content call.Digest
	line    uint32
	repeat  uint32 // which repeat of its content the row is, from 1; zero if it has an id of its own
}

// Len is the number of calls.
func (f *File) Len() int { return len(f.rows) }

// IsPayout tells a payout file from JSON calls.
func (f *File) IsPayout() bool { return f.claimed != nil }

// Line is the line on which row i starts, from 1.
func (f *File) Line(i int) int { return int(f.rows[i].line) }

// Content is Call(i).Content(), at no cost.
func (f *File) Content(i int) call.Digest { return f.rows[i].content }

// ID is the row's own id, or else one made from its content and which repeat of that it is.
func (f *File) ID(i int) string {
	switch r := &f.rows[i]; {
	case r.repeat > 0:
		return call.RowID(r.content, int(r.repeat))
	case f.IsPayout():
		return r.payout().ID
	default:
		return r.call().ID
	}
}

// Call makes row i's call afresh.
func (f *File) Call(i int) *call.Call {
	r := &f.rows[i]
	var c *call.Call
	if f.IsPayout() {
		record := r.payout()
		c = f.payoutOf(record).call(f.account)
		c.ID = record.ID
	} else {
		c = r.call()
	}
	if c.ID == "" {
		c.ID = f.ID(i)
	}
	return c
}

// Payout describes row i of a payout file. It is nil for JSON calls.
func (f *File) Payout(i int) *Payout {
	if !f.IsPayout() {
		return nil
	}
	return f.payoutOf(f.rows[i].payout())
}

func (f *File) payoutOf(record *payoutRecord) *Payout {
	payout, err := record.in(f.claimed[record.Claim])
	mustHold(err)
	return payout
}

// Digest identifies the file's calls by their ids and contents, whatever their order.
func (f *File) Digest() call.Digest { return f.digest }

// Repeats counts the rows that do the same as an earlier row, and lists the first few.
func (f *File) Repeats() (count int, first []Repeat) { return f.repeats, f.first }

func payoutRow(line int, record *payoutRecord) row {
	encoded, err := rlp.EncodeToBytes(record)
	mustHold(err)
	return row{record: string(encoded), line: uint32(line), repeat: firstRepeat(record.ID)}
}

func (r *row) payout() *payoutRecord {
	record := new(payoutRecord)
	mustHold(rlp.DecodeBytes([]byte(r.record), record))
	return record
}

// callRow compresses the call, since ABI data is mostly zeros.
func callRow(line int, c *call.Call) row {
	encoded, err := rlp.EncodeToBytes(c)
	mustHold(err)
	return row{
		record: string(snappy.Encode(nil, encoded)), content: c.Content(),
		line: uint32(line), repeat: firstRepeat(c.ID),
	}
}

func (r *row) call() *call.Call {
	encoded, err := snappy.Decode(nil, []byte(r.record))
	mustHold(err)
	c := new(call.Call)
	mustHold(rlp.DecodeBytes(encoded, c))
	// RLP does not tell nil from empty.
	for i := range c.Steps {
		step := &c.Steps[i]
		if step.Value.Sign() == 0 {
			step.Value = nil
		}
		if len(step.Data) == 0 {
			step.Data = nil
		}
	}
	return c
}

func firstRepeat(id string) uint32 {
	if id == "" {
		return 1
	}
	return 0
}

// mustHold guards the round trip of a row that was checked and encoded here. No input can fail it.
func mustHold(err error) {
	if err != nil {
		panic(fmt.Errorf("callfile: a stored row is corrupt: %w", err))
	}
}

// Package callfile reads the two kinds of input file, payouts and JSON calls, and writes their
// results.
package callfile

import (
	"fmt"
	"maps"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/rlp"
	"github.com/golang/snappy"

	"github.com/sei-lanes/lanes/internal/call"
)

// File is a file whose every row has passed its checks. It is safe for concurrent use.
type File struct {
	rows         []row
	account      common.Address
	holder       common.Address
	sheet        string
	assets       []*Asset                  // for a payout file: the asset of each assetSpec
	tokens       map[common.Address]*Asset // for a JSON file: the tokens that it transfers
	coin         *Asset
	columns      []Column
	notes        noteStore
	asksForLogs  bool     // some call does
	skippedLines []uint32 // rising
	digest       call.Digest
	repeats      int
	firstRepeats []Repeat
}

// row holds its call in encoded form, which takes a fraction of the memory of a call.Call.
type row struct {
	record  string // a payoutRecord or a call.Call
	content call.Digest
	line    uint32
	repeat  uint32 // 1 for the first row with this content, 2 for the next; zero if the row has an id
}

// Len is the number of rows, those that are skipped included.
func (f *File) Len() int { return len(f.rows) }

// IsPayout reports whether the file holds payouts rather than JSON calls.
func (f *File) IsPayout() bool { return f.assets != nil }

// Line is the line on which row i starts, from 1.
func (f *File) Line(i int) int { return int(f.rows[i].line) }

// Columns says what each column of the header was taken for. It is nil if there is no header.
func (f *File) Columns() []Column { return f.columns }

// Name is the person or label of row i, safe to print. It is empty if no column plainly holds one,
// and after the first 100,000 rows.
func (f *File) Name(i int) string {
	if !f.IsPayout() {
		return ""
	}
	return printable(f.rows[i].payout().Person)
}

// Skipped reports whether row i pays an amount of zero. Such a row must not be journaled or sent.
func (f *File) Skipped(i int) bool {
	_, found := slices.BinarySearch(f.skippedLines, f.rows[i].line)
	return found
}

// Content returns Call(i).Identity() without decoding the row. So neither it nor the row's id depends on the holder.
func (f *File) Content(i int) call.Digest { return f.rows[i].content }

// Repeat is which of the equal rows without an id row i is, from 1. It is zero if the row has an id.
func (f *File) Repeat(i int) int { return int(f.rows[i].repeat) }

// Decimals are those of the asset that row i pays. They are zero for a JSON call, which is in base units.
func (f *File) Decimals(i int) uint8 {
	if !f.IsPayout() {
		return 0
	}
	return f.assets[f.rows[i].payout().Spec].Decimals
}

// ID is the row's own id. A row without one gets an id made from its content, and from how many
// earlier rows have the same content.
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

// Call decodes row i into a new call.
func (f *File) Call(i int) *call.Call {
	r := &f.rows[i]
	var c *call.Call
	if f.IsPayout() {
		record := r.payout()
		c = f.payoutOf(record).call(f.account, f.holder)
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

// Record describes what became of row i.
func (f *File) Record(i int, result call.Result) Record {
	return Record{ID: f.ID(i), Line: f.Line(i), Result: result, Payout: f.Payout(i), Notes: f.Notes(i), hasTraceColumns: f.asksForLogs}
}

// Tokens lists the tokens whose decimals the chain gave, and the NFTs that a payout file sends.
func (f *File) Tokens() []*Asset {
	all := slices.AppendSeq(slices.Clone(f.assets), maps.Values(f.tokens))
	return slices.DeleteFunc(all, func(asset *Asset) bool { return asset == nil || asset.Kind == Native })
}

func (f *File) payoutOf(record *payoutRecord) *Payout {
	payout, err := record.payoutIn(f.assets[record.Spec])
	mustRoundTrip(err)
	return payout
}

// Digest identifies the file's calls by their ids and contents, whatever their order. It leaves
// skipped rows out.
func (f *File) Digest() call.Digest { return f.digest }

// Repeats counts the rows that do the same as an earlier row, and lists the first few.
func (f *File) Repeats() (count int, first []Repeat) { return f.repeats, f.firstRepeats }

func payoutRow(line int, record *payoutRecord) row {
	encoded, err := rlp.EncodeToBytes(record)
	mustRoundTrip(err)
	return row{record: string(encoded), line: uint32(line), repeat: firstRepeat(record.ID)}
}

func (r *row) payout() *payoutRecord {
	record := new(payoutRecord)
	mustRoundTrip(rlp.DecodeBytes([]byte(r.record), record))
	return record
}

// callRow compresses the call, since ABI data is mostly zeros.
func callRow(line int, c *call.Call) row {
	encoded, err := rlp.EncodeToBytes(c)
	mustRoundTrip(err)
	return row{
		record: string(snappy.Encode(nil, encoded)), content: c.Content(),
		line: uint32(line), repeat: firstRepeat(c.ID),
	}
}

func (r *row) call() *call.Call {
	encoded, err := snappy.Decode(nil, []byte(r.record))
	mustRoundTrip(err)
	c := new(call.Call)
	mustRoundTrip(rlp.DecodeBytes(encoded, c))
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

// mustRoundTrip panics if a row that this package checked fails to encode or decode. No input can
// cause that.
func mustRoundTrip(err error) {
	if err != nil {
		panic(fmt.Errorf("callfile: a stored row is corrupt: %w", err))
	}
}

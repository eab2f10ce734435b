package userop

import (
	"bytes"
	"slices"

	"github.com/ethereum/go-ethereum/common"
)

// A run's template is the target as a word, the value as a word, and then the data.
const templateHead = 2 * common.HashLength

// span is a range of bytes in a template.
type span struct{ start, end int }

// layout is the two ranges in which the rows of a run differ. The second is after the first.
type layout [2]span

func (l layout) width() int { return l[0].end - l[0].start + l[1].end - l[1].start }

// covers reports whether two templates are equal outside the layout.
func (l layout) covers(a, b []byte) bool {
	return bytes.Equal(a[:l[0].start], b[:l[0].start]) &&
		bytes.Equal(a[l[0].end:l[1].start], b[l[0].end:l[1].start]) && bytes.Equal(a[l[1].end:], b[l[1].end:])
}

// widened is the narrowest layout that holds this one, and every byte in which two templates differ.
func (l layout) widened(a, b []byte) layout {
	var differing []int
	for i := range a {
		if a[i] != b[i] || l[0].start <= i && i < l[0].end || l[1].start <= i && i < l[1].end {
			differing = append(differing, i)
		}
	}
	if len(differing) == 0 {
		differing = []int{len(a) - 1} // a row cannot be empty
	}
	// The two ranges leave out the longest stretch of equal bytes.
	end := differing[len(differing)-1] + 1
	gap := span{end, end}
	for i := 1; i < len(differing); i++ {
		if equal := (span{differing[i-1] + 1, differing[i]}); equal.end-equal.start > gap.end-gap.start {
			gap = equal
		}
	}
	return layout{{differing[0], gap.start}, {gap.end, end}}
}

func (l layout) nonZeroIn(template []byte) int {
	return nonZero(template[l[0].start:l[0].end]) + nonZero(template[l[1].start:l[1].end])
}

func nonZero(data []byte) int { return len(data) - bytes.Count(data, []byte{0}) }

// run is neighbouring calls that differ in only a few bytes, such as the recipients and amounts of
// transfers. A run of one call is encoded as a plain entry, and the zero run as nothing.
type run struct {
	first     Entry
	previous  common.Address // the target of the entry before it
	templates [][]byte       // of each call
	layout    layout
	contents  Contents
}

func newRun(first Entry, previous common.Address) run {
	encoded := first.appendTo(nil, previous, 0)
	return run{
		first: first, previous: previous, templates: [][]byte{templateOf(first)},
		contents: Contents{Bytes: len(encoded), NonZeroBytes: nonZero(encoded), Entries: 1},
	}
}

func templateOf(e Entry) []byte {
	template := make([]byte, templateHead, templateHead+len(e.Data))
	copy(template[common.HashLength-common.AddressLength:], e.To[:])
	if e.Value != nil {
		e.Value.FillBytes(template[common.HashLength:])
	}
	return append(template, e.Data...)
}

// Alike reports whether two calls could be rows of one run. They must be plain payments, or calls of
// one function of one target.
func Alike(a, b Entry) bool {
	plain := func(e Entry) bool { return e.Deadline == 0 && !e.Logged && !e.NeedsCode }
	selector := min(len(a.Data), 4)
	return plain(a) && plain(b) && a.Allowance == b.Allowance && a.WatchGas == b.WatchGas && len(a.Data) == len(b.Data) &&
		(len(a.Data) == 0 || a.To == b.To && bytes.Equal(a.Data[:selector], b.Data[:selector]))
}

// with returns the run with one more call. It reports false if the call is better off by itself.
func (r run) with(e Entry) (run, bool) {
	if len(r.templates) == 0 || !Alike(r.first, e) {
		return r, false
	}
	template, before := templateOf(e), r.contents.Bytes
	r.templates = append(r.templates, template)
	if len(r.templates) > 2 && r.layout.covers(r.templates[0], template) {
		r.contents = r.contents.plus(Contents{Bytes: r.layout.width(), NonZeroBytes: r.layout.nonZeroIn(template), Rows: 1})
		return r, true
	}

	r.layout = r.layout.widened(r.templates[0], template)
	head := r.appendHead(nil)
	r.contents = Contents{
		Bytes: len(head) + len(r.templates)*r.layout.width(), NonZeroBytes: nonZero(head), Runs: 1, Rows: len(r.templates),
		RowsReserveValue: r.first.MovesValue() || r.layout[0].start < templateHead,
	}
	// A wider layout widens every row. Past about this many more bytes, it is cheaper to start a new run.
	const worthOfARun = 256
	if r.contents.Bytes-before > len(template)+worthOfARun {
		return r, false
	}
	for _, row := range r.templates {
		r.contents.NonZeroBytes += r.layout.nonZeroIn(row)
	}
	return r, true
}

// appendHead encodes a run up to its rows.
func (r run) appendHead(out []byte) []byte {
	// Zeros cost less, so they stand in for the data that every row overwrites.
	blank := slices.Clone(r.templates[0])
	for _, s := range r.layout {
		clear(blank[s.start:s.end])
	}
	template := r.first
	template.Data = blank[templateHead:]
	copy(template.Data, r.first.Data[:min(len(r.first.Data), 4)]) // the selector decides the flags
	out = appendUint24(template.appendTo(out, r.previous, isRun), len(r.templates))
	for _, s := range r.layout {
		out = appendUint24(appendUint24(out, s.start), s.end-s.start)
	}
	return out
}

func (r run) appendTo(out []byte) []byte {
	switch len(r.templates) {
	case 0:
		return out
	case 1:
		return r.first.appendTo(out, r.previous, 0)
	}
	out = r.appendHead(out)
	for _, template := range r.templates {
		for _, s := range r.layout {
			out = append(out, template[s.start:s.end]...)
		}
	}
	return out
}

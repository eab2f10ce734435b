package callfile

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/sei-lanes/lanes/internal/abis"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/termio"
	"github.com/sei-lanes/lanes/internal/userop"
)

// Record is what became of one call.
type Record struct {
	ID     string
	Line   int // zero for a call that came from no file
	Result call.Result
	Payout *Payout // nil for other calls
	// ABIs decodes the reason and the logs. If it is nil, only standard errors and events are decoded.
	ABIs *abis.Set

	// hasTraceColumns is set on every record of a file in which any call asks for its logs.
	hasTraceColumns bool
}

// flatRecord is a Record in the form that users see. A field that is not known yet is null.
type flatRecord struct {
	ID       string      `json:"id"`
	Line     *uint64     `json:"line"`
	Status   call.Status `json:"status"`
	Reason   string      `json:"reason"`
	Tx       *string     `json:"tx"`
	Block    *uint64     `json:"block"`
	Lane     *uint64     `json:"lane"`
	Sequence *uint64     `json:"sequence"`
	OpHash   *string     `json:"user_op_hash"`

	*flatPayout
	*Trace
}

// flatPayout has its amounts in whole tokens.
type flatPayout struct {
	Recipient string  `json:"recipient"`
	Asset     string  `json:"asset"`
	Amount    string  `json:"amount"`
	TokenID   string  `json:"token_id,omitempty"`
	Symbol    string  `json:"symbol"`
	Received  *string `json:"received"`
}

var (
	resultColumns = []string{"id", "line", "status", "reason", "tx", "block", "lane", "sequence", "user_op_hash"}
	payoutColumns = []string{"recipient", "asset", "amount", "token_id", "symbol", "received"}

	// A spreadsheet in a locale with decimal commas starts a new cell at each semicolon.
	formulaStart = regexp.MustCompile(`(^|;)([\s\pZ"]*[=+\-@＝＋－＠])`)
)

func (r *Record) flat() flatRecord {
	flat := flatRecord{ID: r.ID, Status: r.Result.Status, Reason: userop.Reword(r.Result.Reason, r.ABIs), Trace: TraceOf(r.Result, r.ABIs)}
	if r.Line > 0 {
		flat.Line = new(uint64(r.Line))
	}
	if p := r.Result.Placement; p != nil {
		flat.Lane, flat.Sequence, flat.OpHash = &p.Lane, &p.Sequence, new(p.OpHash.Hex())
		if p.Landed() {
			flat.Tx, flat.Block = new(p.Tx.Hex()), &p.Block
		}
	}
	if p := r.Payout; p != nil {
		flat.flatPayout = &flatPayout{
			Recipient: p.Recipient.Hex(), Asset: p.Asset.String(), Amount: p.Asset.Format(p.Amount), Symbol: p.Asset.Symbol,
		}
		if received := p.received(r.Result); received != nil {
			flat.Received = new(p.Asset.Format(received))
		}
		if p.TokenID != nil {
			flat.TokenID = p.TokenID.String()
		}
	}
	return flat
}

// MarshalJSON escapes invisible characters, so that the output is safe to show in a terminal and
// still decodes to the same text.
func (r Record) MarshalJSON() ([]byte, error) {
	flat := r.flat()
	encoded, err := json.Marshal(flat)
	if !strings.ContainsFunc(flat.ID+flat.Reason, isInvisible) {
		return encoded, err
	}
	// encoding/json lets DEL, the C1 controls and direction overrides through.
	escaped := make([]byte, 0, len(encoded))
	for _, c := range string(encoded) {
		if !isInvisible(c) {
			escaped = append(escaped, string(c)...)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, c) {
			escaped = fmt.Appendf(escaped, `\u%04x`, unit)
		}
	}
	return escaped, err
}

func isInvisible(r rune) bool { return !unicode.IsGraphic(r) }

// columns is the CSV header, which is the same for every record of one input.
func (r *Record) columns() []string {
	switch {
	case r.Payout != nil:
		return slices.Concat(resultColumns, payoutColumns)
	case r.hasTraceColumns:
		return slices.Concat(resultColumns, traceColumns)
	}
	return resultColumns
}

// cells returns the values of the record's columns.
func (r *Record) cells() []string {
	flat := r.flat()
	text := func(s *string) string {
		if s == nil {
			return ""
		}
		return *s
	}
	count := func(n *uint64) string {
		if n == nil {
			return ""
		}
		return strconv.FormatUint(*n, 10)
	}
	cells := []string{
		safeCell(flat.ID), count(flat.Line), flat.Status.String(), safeCell(flat.Reason),
		text(flat.Tx), count(flat.Block), count(flat.Lane), count(flat.Sequence), text(flat.OpHash),
	}
	switch {
	case r.Payout != nil:
		return append(cells, flat.Recipient, flat.Asset, flat.Amount, flat.TokenID, safeCell(flat.Symbol), text(flat.Received))
	case r.hasTraceColumns:
		return append(cells, flat.cells()...)
	}
	return cells
}

// safeCell keeps text from acting as a terminal escape sequence or a spreadsheet formula.
func safeCell(text string) string {
	return formulaStart.ReplaceAllString(termio.Clean(text), "$1'$2")
}

package callfile

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/termio"
	"github.com/sei-lanes/lanes/internal/units"
)

// Record is what became of one call.
type Record struct {
	ID     string
	Line   int // zero for a call that came from no file
	Result call.Result
	Payout *Payout // nil for other calls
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

	Recipient string `json:"recipient,omitempty"`
	Asset     string `json:"asset,omitempty"`
	Amount    string `json:"amount,omitempty"` // in whole tokens
	TokenID   string `json:"token_id,omitempty"`
}

var (
	resultColumns = []string{"id", "line", "status", "reason", "tx", "block", "lane", "sequence", "user_op_hash"}
	payoutColumns = []string{"recipient", "asset", "amount", "token_id"}

	// A spreadsheet in a locale with decimal commas starts a new cell at each semicolon.
	formulaStart = regexp.MustCompile(`(^|;)([\s\pZ"]*[=+\-@＝＋－＠])`)
)

func (r *Record) flat() flatRecord {
	flat := flatRecord{ID: r.ID, Status: r.Result.Status, Reason: r.Result.Reason}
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
		flat.Recipient, flat.Asset, flat.Amount = p.Recipient.Hex(), p.Asset.String(), units.Format(p.Amount, p.Asset.Decimals)
		if p.TokenID != nil {
			flat.TokenID = p.TokenID.String()
		}
	}
	return flat
}

// MarshalJSON escapes invisible characters, so that the output is safe to show in a terminal and
// still decodes to the same text.
func (r Record) MarshalJSON() ([]byte, error) {
	encoded, err := json.Marshal(r.flat())
	if !strings.ContainsFunc(r.ID+r.Result.Reason, isInvisible) {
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

// cells returns the values of resultColumns and payoutColumns.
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
	return []string{
		safeCell(flat.ID), count(flat.Line), flat.Status.String(), safeCell(flat.Reason),
		text(flat.Tx), count(flat.Block), count(flat.Lane), count(flat.Sequence), text(flat.OpHash),
		flat.Recipient, flat.Asset, flat.Amount, flat.TokenID,
	}
}

// safeCell keeps text from acting as a terminal escape sequence or a spreadsheet formula.
func safeCell(text string) string {
	return formulaStart.ReplaceAllString(termio.Clean(text), "$1'$2")
}

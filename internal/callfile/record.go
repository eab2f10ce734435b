package callfile

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/abis"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain/profile"
	"github.com/sei-lanes/lanes/internal/userop"
)

// Record is what became of one call.
type Record struct {
	ID     string
	Line   int // zero for a call that came from no file
	Result call.Result
	Payout *Payout // nil for other calls
	Notes  call.Notes
	Batch  string // as it is stored; see call.Scope
	SentOn SentOn
	// WaitingFor says what a pending call waits for, if that is known.
	WaitingFor string
	// Recalled is set on a record that was read from a journal's history, and not made beside its input.
	Recalled *Recalled
	// ABIs decodes the reason and the logs. If it is nil, only standard errors and events are decoded.
	ABIs *abis.Set

	// hasTraceColumns is set on every record of a file in which any call asks for its logs.
	hasTraceColumns bool
}

// SentOn is the chain of a call.
type SentOn struct {
	ChainID     uint64
	Development bool
}

// TxURL is a transaction's page on the chain's explorer, or empty. No explorer knows a development node.
func (on SentOn) TxURL(tx common.Hash) string {
	if explorer := profile.Of(on.ChainID).Explorer; explorer != "" && !on.Development {
		return explorer + "/tx/" + tx.Hex()
	}
	return ""
}

// Coin is the symbol of the coin that pays the fees.
func (on SentOn) Coin() string { return profile.Of(on.ChainID).Coin }

// Recalled is what a record of the history says besides.
type Recalled struct {
	Time time.Time      // stands in for the block's, if the call is in none
	Name string         // of the person
	From common.Address // whose tokens were paid; zero for the account's own
	// Targets is where the steps of a call that is no payment go, if the reader wants that.
	Targets []common.Address
	// Overhead is set if the record is no call, but a cost that no call carries.
	Overhead bool
	// InBaseUnits is set if the token's decimals are not known.
	InBaseUnits bool
}

// flatRecord is a Record in the form that users see. A field that is not known yet is null.
type flatRecord struct {
	ID       string  `json:"id"`
	Line     *uint64 `json:"line"`
	Status   string  `json:"status"`
	Reason   string  `json:"reason"`
	Tx       *string `json:"tx"`
	Block    *uint64 `json:"block"`
	Lane     *uint64 `json:"lane"`
	Sequence *uint64 `json:"sequence"`
	OpHash   *string `json:"user_op_hash"`

	*flatPayout

	Batch string  `json:"batch"`
	Time  *string `json:"time"`
	Gas   *uint64 `json:"gas"` // it hides that of the Trace, and is the same if there is one
	Fee   *string `json:"fee"`
	URL   *string `json:"url"`

	Key        string `json:"key,omitempty"`
	WaitingFor string `json:"waiting_for,omitempty"`

	*Trace

	ChainID uint64    `json:"chain_id,omitempty"`
	Targets []string  `json:"targets,omitempty"`
	From    string    `json:"from,omitempty"`
	Name    string    `json:"name,omitempty"`
	Notes   flatNotes `json:"notes,omitzero"`
}

// flatPayout has its amounts in whole tokens.
type flatPayout struct {
	Recipient string  `json:"recipient"`
	Asset     string  `json:"asset"`
	Amount    *string `json:"amount"`
	BaseUnits string  `json:"base_units,omitempty"` // in place of an amount whose decimals are not known
	TokenID   string  `json:"token_id,omitempty"`
	Symbol    string  `json:"symbol"`
	Received  *string `json:"received"`
}

// flatNotes is written as an object, in the order of the sheet's columns.
type flatNotes struct {
	call.Notes
	ofPayout bool // so it is written even if it is empty
}

func (n flatNotes) MarshalJSON() ([]byte, error) {
	var members []byte
	for name, text := range n.All() {
		key, _ := json.Marshal(name) // a string cannot fail
		value, _ := json.Marshal(text)
		members = append(append(append(append(members, ','), key...), ':'), value...)
	}
	return slices.Concat([]byte("{"), members[min(1, len(members)):], []byte("}")), nil
}

// Status is the name of the record's status.
func (r *Record) Status() string {
	if r.Recalled != nil && r.Recalled.Overhead {
		return "overhead"
	}
	return r.Result.Status.String()
}

// Reason says why the call did not succeed. It may hold a contract's text.
func (r *Record) Reason() string { return userop.Reword(r.Result.Reason, r.ABIs) }

func (r *Record) flat() flatRecord {
	scope := call.ScopeOf(r.Batch)
	flat := flatRecord{
		ID: r.ID, Status: r.Status(), Reason: r.Reason(), Batch: scope.Batch, Key: scope.Key, WaitingFor: r.WaitingFor,
		Trace: TraceOf(r.Result, r.ABIs), Notes: flatNotes{r.Notes, r.Payout != nil},
	}
	if r.Line > 0 {
		flat.Line = new(uint64(r.Line))
	}
	var when time.Time
	if recalled := r.Recalled; recalled != nil {
		when, flat.ChainID, flat.Name = recalled.Time, r.SentOn.ChainID, recalled.Name
		if recalled.From != (common.Address{}) {
			flat.From = recalled.From.Hex()
		}
		for _, target := range recalled.Targets {
			flat.Targets = append(flat.Targets, target.Hex())
		}
	}
	if p := r.Result.Placement; p != nil {
		flat.Lane, flat.Sequence, flat.OpHash = &p.Lane, &p.Sequence, new(p.OpHash.Hex())
		if p.Landed() {
			flat.Tx, flat.Block = new(p.Tx.Hex()), &p.Block
			if url := r.SentOn.TxURL(p.Tx); url != "" {
				flat.URL = &url
			}
		}
		if p.BlockTime != 0 {
			when = time.Unix(int64(p.BlockTime), 0)
		}
	}
	if !when.IsZero() {
		flat.Time = new(when.UTC().Format(time.RFC3339))
	}
	if cost := r.Result.Cost; cost != nil {
		flat.Gas, flat.Fee = &cost.Gas, new(cost.Fee.String())
	}
	if flat.Trace != nil {
		flat.Gas = &flat.Trace.Gas
	}
	if r.Payout != nil {
		flat.flatPayout = r.flatPayout()
	}
	return flat
}

func (r *Record) flatPayout() *flatPayout {
	p := r.Payout
	flat := &flatPayout{Recipient: p.Recipient.Hex(), Asset: p.Asset.String(), Symbol: p.Asset.Symbol}
	if p.TokenID != nil {
		flat.TokenID = p.TokenID.String()
	}
	switch recalled := cmp.Or(r.Recalled, &Recalled{}); {
	case recalled.Overhead: // it paid nobody, so that a column of amounts adds up
	case recalled.InBaseUnits:
		flat.BaseUnits = p.Amount.String()
	default:
		flat.Amount = new(p.Asset.Format(p.Amount))
		if received := p.received(r.Result); received != nil {
			flat.Received = new(p.Asset.Format(received))
		}
	}
	return flat
}

// MarshalJSON writes the record on one line that is safe to show in a terminal.
func (r Record) MarshalJSON() ([]byte, error) { return SafeJSON(r.flat()) }

func orEmpty(text *string) string {
	if text == nil {
		return ""
	}
	return *text
}

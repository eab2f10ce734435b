package history

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
)

// Grouping is what totals are kept by. They are always kept apart by chain and by asset too.
type Grouping string

// The groupings.
const (
	ByAsset     Grouping = "asset"
	ByBatch     Grouping = "batch"
	ByRecipient Grouping = "recipient"
)

// Total sums the records of one group.
type Total struct {
	*Group
	Recipient        common.Address // zero unless totals are by recipient
	Name             string         // the latest that a recipient had
	Calls, Succeeded uint64
	// Amount is what the calls that succeeded sent, and Unsettled what those that are pending or unknown would.
	Amount, Unsettled big.Int
	Fee               big.Int // with the overhead
}

// Group is what the records of a total have in common, but for their recipient. The totals of a million
// recipients share one.
type Group struct {
	By          Grouping
	SentOn      callfile.SentOn
	Batch       string
	Asset       *callfile.Asset // nil for whatever is no payment
	InBaseUnits bool
}

// Totals adds records up. Only By need be set.
type Totals struct {
	By     Grouping
	list   []*Total
	groups map[Group]*Group
	index  map[totalKey]*Total
}

type totalKey struct {
	group     *Group
	recipient common.Address
}

// Add counts a record of Query.Records.
func (t *Totals) Add(record *callfile.Record) {
	var recipient common.Address
	group := Group{By: t.By, SentOn: record.SentOn, InBaseUnits: record.Recalled.InBaseUnits}
	if t.By == ByBatch {
		group.Batch = record.Batch
	}
	payout := record.Payout
	if payout != nil {
		if group.Asset = payout.Asset; t.By == ByRecipient {
			recipient = payout.Recipient
		}
	}
	total := t.totalOf(group, recipient)
	if cost := record.Result.Cost; cost != nil {
		total.Fee.Add(&total.Fee, cost.Fee)
	}
	if record.Recalled.Overhead {
		return
	}
	status := record.Result.Status
	if total.Calls++; status == call.Succeeded {
		total.Succeeded++
	}
	switch {
	case payout == nil:
		return
	case status == call.Succeeded:
		total.Amount.Add(&total.Amount, payout.Amount)
	case !status.NoEffect():
		total.Unsettled.Add(&total.Unsettled, payout.Amount)
	}
	if t.By == ByRecipient {
		total.Name = cmp.Or(record.Recalled.Name, total.Name)
	}
}

// List has recipients by name, and all else in the order of its first record.
func (t *Totals) List() []*Total {
	slices.SortStableFunc(t.list, func(a, b *Total) int { return cmp.Compare(a.Name, b.Name) })
	return t.list
}

func (t *Totals) totalOf(group Group, recipient common.Address) *Total {
	if t.index == nil {
		t.groups, t.index = map[Group]*Group{}, map[totalKey]*Total{}
	}
	if t.groups[group] == nil {
		t.groups[group] = new(group)
	}
	key := totalKey{t.groups[group], recipient}
	total := t.index[key]
	if total == nil {
		total = &Total{Group: key.group, Recipient: recipient}
		t.index[key], t.list = total, append(t.list, total)
	}
	return total
}

// flatTotal is a Total in the form that users see. Amounts are in whole tokens, and null if that is not known.
type flatTotal struct {
	ChainID   uint64  `json:"chain_id"`
	Recipient string  `json:"recipient,omitempty"`
	Name      string  `json:"name,omitempty"`
	Batch     *string `json:"batch,omitempty"`
	Asset     string  `json:"asset"`
	Symbol    string  `json:"symbol"`
	Calls     uint64  `json:"calls"`
	Succeeded uint64  `json:"succeeded"`
	Amount    *string `json:"amount"`
	Unsettled *string `json:"unsettled"`
	BaseUnits string  `json:"base_units,omitempty"`
	Fee       string  `json:"fee"`
}

func (t *Total) flat() flatTotal {
	flat := flatTotal{ChainID: t.SentOn.ChainID, Name: t.Name, Calls: t.Calls, Succeeded: t.Succeeded, Fee: t.Fee.String()}
	if t.By == ByBatch {
		flat.Batch = &t.Batch
	}
	if t.Asset == nil {
		return flat
	}
	if flat.Asset, flat.Symbol = t.Asset.String(), t.Asset.Symbol; t.By == ByRecipient {
		flat.Recipient = t.Recipient.Hex()
	}
	if t.InBaseUnits {
		flat.BaseUnits = t.Amount.String()
	} else {
		flat.Amount, flat.Unsettled = new(t.Asset.Format(&t.Amount)), new(t.Asset.Format(&t.Unsettled))
	}
	return flat
}

// MarshalJSON writes the total on one line that is safe to show in a terminal.
func (t *Total) MarshalJSON() ([]byte, error) { return callfile.SafeJSON(t.flat()) }

// AddCells implements callfile.Row.
func (t *Total) AddCells(row *callfile.Cells) {
	flat := t.flat()
	switch t.By {
	case ByRecipient:
		row.Plain("name", callfile.SheetName(flat.Name))
		row.Plain("recipient", flat.Recipient)
	case ByBatch:
		row.Plain("batch", callfile.SheetName(t.Batch))
	case ByAsset:
	}
	row.Amount("amount", flat.Amount)
	row.Plain("symbol", callfile.SheetName(flat.Symbol))
	row.Fee(t.SentOn, &t.Fee)
	row.Count("calls", &flat.Calls)
	row.Count("succeeded", &flat.Succeeded)
	row.Count("chain_id", &flat.ChainID)
	row.Plain("asset", flat.Asset)
	row.Plain("fee", flat.Fee)
	if t.Unsettled.Sign() > 0 {
		row.Amount("unsettled", flat.Unsettled)
	}
	row.Rare("base_units", callfile.SheetName(flat.BaseUnits))
	row.ExactAmount(flat.Amount, flat.Symbol)
}

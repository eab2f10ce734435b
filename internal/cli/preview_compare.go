package cli

import (
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/termio"
	"github.com/sei-lanes/lanes/internal/units"
)

// differencesListed is how many joiners, how many leavers and how many changes the preview shows.
const differencesListed = 20

// comparisonView is --compare in JSON. Its lists are cut short, and its counts are not.
type comparisonView struct {
	Batch  string `json:"batch"`
	Counts struct {
		Joiners     int `json:"joiners"`
		Leavers     int `json:"leavers"`
		Changed     int `json:"changed"`
		Unchanged   int `json:"unchanged"`
		NotCompared int `json:"not_compared"`
	} `json:"counts"`
	Joiners []differenceView `json:"joiners"`
	Leavers []differenceView `json:"leavers"`
	Changed []differenceView `json:"changed"`
}

// differenceView has its amounts in whole tokens, as a result does.
type differenceView struct {
	Recipient common.Address `json:"recipient"`
	Name      string         `json:"name,omitempty"`
	Line      int            `json:"line,omitempty"`
	Asset     string         `json:"asset"`
	Symbol    string         `json:"symbol,omitempty"`
	TokenID   string         `json:"token_id,omitempty"`
	Before    string         `json:"before"`
	Amount    string         `json:"amount"`
}

func viewComparison(c *job.Comparison) *comparisonView {
	if c == nil {
		return nil
	}
	view := &comparisonView{Batch: c.Batch, Joiners: viewDifferences(c.Joiners), Leavers: viewDifferences(c.Leavers), Changed: viewDifferences(c.Changed)}
	counts := &view.Counts
	counts.Joiners, counts.Leavers, counts.Changed = c.Joiners.Count, c.Leavers.Count, c.Changed.Count
	counts.Unchanged, counts.NotCompared = c.Unchanged, c.Unread
	return view
}

func viewDifferences(differences job.Differences) []differenceView {
	views := make([]differenceView, len(differences.Largest))
	for i, d := range differences.Largest {
		views[i] = differenceView{
			Recipient: d.Recipient, Name: d.Name, Line: d.Line, Asset: d.Asset.String(), Symbol: d.Asset.Symbol,
			TokenID: when(d.TokenID != nil, d.TokenID.String()), Before: d.Asset.Format(d.Then), Amount: d.Asset.Format(d.Now),
		}
	}
	return views
}

func addComparisonCounts(t *termio.Table, c *job.Comparison) {
	t.Row(fmt.Sprintf("compared with batch %q: %s, %s, %s, %s unchanged", c.Batch, termio.Count(c.Joiners.Count, "joiner"),
		termio.Count(c.Leavers.Count, "leaver"), termio.Count(c.Changed.Count, "changed amount"), termio.Number(c.Unchanged)))
	if c.Unread > 0 {
		t.Row(fmt.Sprintf("not compared: %s of that batch, of which the journal knows no recipient", termio.Count(c.Unread, "row")))
	}
}

// addDifferences puts the name last, as addFirstPayouts does.
func addDifferences(t *termio.Table, c *job.Comparison) {
	kinds := []struct {
		label string
		job.Differences
	}{{"joiner", c.Joiners}, {"leaver", c.Leavers}, {"changed", c.Changed}}
	var then, now []string
	for i := range kinds {
		kinds[i].Largest = kinds[i].Largest[:min(len(kinds[i].Largest), differencesListed)]
		for _, d := range kinds[i].Largest {
			show := func(amount *big.Int) string { return when(amount.Sign() > 0, units.Readable(amount, d.Asset.Decimals)) }
			then, now = append(then, show(d.Then)), append(now, show(d.Now))
		}
	}
	if len(now) == 0 {
		return
	}
	then, now = alignPoints(then), alignPoints(now)
	t.Row("", "line", "recipient", "before", "now", "asset", "name")
	for _, kind := range kinds {
		for _, d := range kind.Largest {
			t.Row(kind.label, when(d.Line > 0, fmt.Sprint(d.Line)), d.Recipient, then[0], now[0], shortAssetName(d.Asset, d.TokenID), d.Name)
			then, now = then[1:], now[1:]
		}
		if more := kind.Count - len(kind.Largest); more > 0 {
			t.Row(kind.label, "", andMore(more)+"; see --dry-run --json", "", "", "", "")
		}
	}
}

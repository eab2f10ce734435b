package history

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
)

// Query selects calls.
type Query struct {
	journal.Filter
	// Symbol, if it is set, names the asset in place of Filter.Asset. Case does not matter.
	Symbol string
	// Name narrows Records to the people whose names hold it. Case does not matter.
	Name string
}

// UnknownSymbolError means that no journal has an asset with the symbol.
type UnknownSymbolError struct {
	Symbol string
	Known  []string
}

func (e *UnknownSymbolError) Error() string {
	return fmt.Sprintf("the journal knows no asset called %q, only %s", e.Symbol, strings.Join(e.Known[:min(len(e.Known), 10)], ", "))
}

// AmbiguousSymbolError means that several assets of one chain have the symbol.
type AmbiguousSymbolError struct {
	Symbol string
	Assets []string // each an address, or "native"
}

func (e *AmbiguousSymbolError) Error() string {
	return fmt.Sprintf("%d assets are called %q: %s", len(e.Assets), e.Symbol, strings.Join(e.Assets, ", "))
}

// Filters gives the query's filter for each journal. It is nil for one whose chain has no asset with the symbol.
func (q Query) Filters(journals ...*journal.Journal) ([]*journal.Filter, error) {
	filters, unknown := make([]*journal.Filter, len(journals)), &UnknownSymbolError{Symbol: q.Symbol}
	for i, j := range journals {
		filter := q.Filter
		if q.Symbol == "" {
			filters[i] = &filter
			continue
		}
		var named []string
		for _, token := range append(j.Tokens(), journal.Token{Symbol: ChainOf(j).Coin()}) {
			if strings.EqualFold(token.Symbol, q.Symbol) {
				filter.Asset, filters[i], named = &token.Address, &filter, append(named, assetName(token.Address))
			} else if token.Symbol != "" && !slices.Contains(unknown.Known, token.Symbol) {
				unknown.Known = append(unknown.Known, token.Symbol)
			}
		}
		if len(named) > 1 {
			return nil, &AmbiguousSymbolError{q.Symbol, named}
		}
	}
	if len(journals) > 0 && !slices.ContainsFunc(filters, func(f *journal.Filter) bool { return f != nil }) {
		return nil, unknown
	}
	return filters, nil
}

// ReachesFormat1 reports whether the query's batch and period have calls of the first release, which kept no
// recipient, amount or fee. Those are a journal's oldest, so one call tells.
func (q Query) ReachesFormat1(ctx context.Context, j *journal.Journal) (bool, error) {
	for first, err := range j.Find(ctx, journal.Filter{Batch: q.Batch, Since: q.Since, Until: q.Until, Status: new(call.Succeeded)}) {
		return first.Cost == nil && first.Payment == nil, err
	}
	return false, nil
}

func assetName(asset common.Address) string {
	if asset == call.Native {
		return "native"
	}
	return asset.Hex()
}

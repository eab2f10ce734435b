package cli

import (
	"cmp"
	"math/big"
	"strings"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/termio"
	"github.com/sei-lanes/lanes/internal/units"
)

// payoutsOf is nil unless the calls come from a payout file.
func payoutsOf(source admission.Source) *callfile.File {
	if file, ok := source.(*callfile.File); ok && file.IsPayout() {
		return file
	}
	return nil
}

// nounOf is what a person calls one of a list's calls.
func nounOf(source admission.Source) string {
	if payoutsOf(source) != nil {
		return "payment"
	}
	return "call"
}

// listSome lists the first of so many things.
func listSome(first []string, count int) string {
	if count > len(first) {
		return strings.Join(first, ", ") + " " + andMore(count-len(first))
	}
	if last := len(first) - 1; last > 0 {
		return strings.Join(first[:last], ", ") + " and " + first[last]
	}
	return strings.Join(first, "")
}

func andMore(count int) string { return "and " + termio.Number(count) + " more" }

func shortAssetName(asset *callfile.Asset, tokenID *big.Int) string {
	name := cmp.Or(asset.Symbol, asset.String())
	if tokenID != nil {
		name += " id " + tokenID.String()
	}
	return name
}

// describeAmount writes base units with their asset, as in "1,250.00 USDC".
func describeAmount(amount *big.Int, asset *callfile.Asset, tokenID *big.Int) string {
	return units.Readable(amount, asset.Decimals) + " " + shortAssetName(asset, tokenID)
}

// describeTotals gives one amount for each asset, so all the ids of an NFT count together.
func describeTotals(totals []callfile.Total) string {
	var assets []*callfile.Asset
	sums := map[*callfile.Asset]*big.Int{}
	for _, total := range totals {
		if sums[total.Asset] == nil {
			assets, sums[total.Asset] = append(assets, total.Asset), new(big.Int)
		}
		sums[total.Asset].Add(sums[total.Asset], total.Amount)
	}
	var amounts []string
	for _, asset := range assets[:min(len(assets), assetsListed)] {
		amounts = append(amounts, describeAmount(sums[asset], asset, nil))
	}
	return listSome(amounts, len(assets)) + when(len(assets) > len(amounts), " assets")
}

// alignPoints pads decimal numbers on the left, so that one which is ten times too large stands out. A unit may
// follow each.
func alignPoints(numbers []string) []string {
	beforePoint := func(number string) int { return strings.IndexAny(number+".", ". ") }
	widest := 0
	for _, number := range numbers {
		widest = max(widest, beforePoint(number))
	}
	aligned := make([]string, len(numbers))
	for i, number := range numbers {
		aligned[i] = strings.Repeat(" ", widest-beforePoint(number)) + number
	}
	return aligned
}

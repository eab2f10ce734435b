package job

import (
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/callfile"
)

// Payments sums up some rows of a payout file.
type Payments struct {
	Rows, Recipients int
	Totals           []callfile.Total
	// Transactions counts those that carried any of the rows.
	Transactions int
}

// Payments sums up the chosen rows. The plan's source must be a payout file.
func (p *Plan) Payments(include func(row int) bool) Payments {
	summary := p.Source.(*callfile.File).Summarize(include)
	transactions := map[common.Hash]bool{}
	for _, payee := range summary.Payees {
		if at := p.Results[payee.Row].Placement; at.Landed() {
			transactions[at.Tx] = true
		}
	}
	sortByWallet(summary.Payees)
	rows := len(summary.Payees)
	wallets := slices.CompactFunc(summary.Payees, func(a, b callfile.Payee) bool { return a.Address == b.Address })
	return Payments{Rows: rows, Recipients: len(wallets), Totals: summary.Totals, Transactions: len(transactions)}
}

// Handles reports whether a row is this attempt's to send or to settle, and not one that an earlier run finished.
func (p *Plan) Handles(row int) bool {
	_, signed := slices.BinarySearch(p.Signed, row)
	_, settled := slices.BinarySearch(p.justSettled, row)
	return signed || settled || p.sends(row)
}

package job

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sort"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/journal"
)

// recipientsAtOnce is how many recipients' histories are in memory at a time.
const recipientsAtOnce = 2048

// byRecipient passes visit each recipient's rows, of those given, if it has been paid before, with those payments.
func (p *Plan) byRecipient(ctx context.Context, rows []int, visit func(rows []callfile.Payee, earlier []journal.Entry)) error {
	if p.history.Counts().Outcomes == 0 {
		return nil
	}
	rest := make([]callfile.Payee, 0, len(rows))
	for _, row := range rows {
		if payment := p.Source.Call(row).Payment(); payment != nil {
			rest = append(rest, callfile.Payee{Address: payment.To, Row: uint32(row)})
		}
	}
	sortByWallet(rest)
	for len(rest) > 0 {
		var (
			recipients []common.Address
			groups     [][]callfile.Payee
		)
		for len(rest) > 0 && len(groups) < recipientsAtOnce {
			end := sort.Search(len(rest), func(i int) bool { return rest[i].Address != rest[0].Address })
			recipients, groups, rest = append(recipients, rest[0].Address), append(groups, rest[:end]), rest[end:]
		}
		earlier, err := p.history.ByRecipient(ctx, recipients)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return fmt.Errorf("looking for earlier payments to the same recipients: %w", err)
		}
		for i, group := range groups {
			if p.nameOwnBatch(earlier[i]); len(earlier[i]) > 0 {
				visit(group, earlier[i])
			}
		}
	}
	return nil
}

// nameOwnBatch puts the batch's name in place of its placeholder, for messages.
func (p *Plan) nameOwnBatch(entries []journal.Entry) {
	for i := range entries {
		if p.submission.InBatch(&entries[i]) {
			entries[i].Batch = p.Batch
		}
	}
}

// earlierListed is how many rows PaidBefore lists.
const earlierListed = 10

// PaidBefore describes the rows to send whose recipients have been paid the same asset before, in any batch.
type PaidBefore struct {
	// Rows counts them, and SameRows those for which a payment had the same amount too.
	Rows, SameRows int
	// Latest and LatestSame are the last of those payments.
	Latest, LatestSame journal.Entry
	First              []EarlierPayment
}

// EarlierPayment is the last payment of a row's asset to its recipient.
type EarlierPayment struct {
	Row   int
	Entry journal.Entry
}

// sameAmount is what one recipient's equal payments have in common, whoever's funds paid them.
type sameAmount struct {
	holding call.Holding
	amount  common.Hash
}

func sameAmountAs(payment *call.Transfer) sameAmount {
	return sameAmount{payment.Holding(), common.BigToHash(payment.Amount)}
}

// PaidBefore reads the history of every recipient.
func (p *Plan) PaidBefore(ctx context.Context) (paid PaidBefore, err error) {
	err = p.byRecipient(ctx, p.Send, func(rows []callfile.Payee, earlier []journal.Entry) {
		lastOfAsset, lastEqual := map[call.Holding]*journal.Entry{}, map[sameAmount]*journal.Entry{}
		for i := range earlier {
			entry := &earlier[i]
			lastOfAsset[entry.Payment.Holding()] = later(lastOfAsset[entry.Payment.Holding()], entry)
			lastEqual[sameAmountAs(entry.Payment)] = later(lastEqual[sameAmountAs(entry.Payment)], entry)
		}
		for _, r := range rows {
			payment := p.Source.Call(int(r.Row)).Payment()
			if last := lastOfAsset[payment.Holding()]; last != nil {
				paid.add(EarlierPayment{int(r.Row), *last}, lastEqual[sameAmountAs(payment)])
			}
		}
	})
	return paid, err
}

// add counts a row. Equal is the last payment that equals it, or nil.
func (p *PaidBefore) add(payment EarlierPayment, equal *journal.Entry) {
	p.Rows, p.Latest = p.Rows+1, *later(&p.Latest, &payment.Entry)
	if equal != nil {
		p.SameRows, p.LatestSame = p.SameRows+1, *later(&p.LatestSame, equal)
	}
	if at := sort.Search(len(p.First), func(i int) bool { return p.First[i].Row > payment.Row }); at < earlierListed {
		p.First = slices.Insert(p.First[:min(len(p.First), earlierListed-1)], at, payment)
	}
}

// later picks the later of two entries. The first may be nil.
func later(a, b *journal.Entry) *journal.Entry {
	if a != nil && cmp.Or(a.When().Compare(b.When()), cmp.Compare(a.Serial, b.Serial)) > 0 {
		return a
	}
	return b
}

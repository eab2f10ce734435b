package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/history"
	"github.com/sei-lanes/lanes/internal/journal"
)

// differencesKept is how many differences of each kind a Comparison lists. It counts them all.
const differencesKept = 1000

// ErrNothingToCompare refuses to compare calls that are not payouts.
var ErrNothingToCompare = errors.New("only a payout file can be compared with a batch")

// Comparison sets a whole payout file beside what an earlier batch paid. A recipient's rows of one asset
// count together, so a correction that was appended is part of the amount.
type Comparison struct {
	Batch                     string
	Joiners, Leavers, Changed Differences
	Unchanged                 int
	// NewWallets has the joiners who bear a leaver's name. That is what a diverted salary looks like.
	NewWallets []NewWallet
	// Unread counts the batch's calls of which the journal knows no recipient, as in format 1.
	Unread int
}

// Differences counts one kind of difference, and lists the largest.
type Differences struct {
	Count   int
	Largest []*Difference
}

// Difference is what one recipient got of one asset then, and would get now. Either may be zero.
type Difference struct {
	Recipient common.Address
	Name      string // safe to print; empty if neither side has one
	Asset     *callfile.Asset
	TokenID   *big.Int // nil unless the asset is an NFT
	Then, Now *big.Int // in base units
	Line      int      // of the recipient's first row; zero for a leaver
}

// NewWallet is a name whose address has changed.
type NewWallet struct {
	*Difference
	Former common.Address
}

// compare makes the comparison that the options ask for, if any.
func (j *Job) compare(ctx context.Context) error {
	if j.options.Compare == "" {
		return nil
	}
	file, isFile := j.work.Source.(*callfile.File)
	if !isFile || !file.IsPayout() {
		return ErrNothingToCompare
	}
	query := history.Query{Filter: journal.Filter{Batch: &j.options.Compare}}
	earlier, err := query.Records(ctx, []*journal.Journal{j.setup.Journal}, nil)
	if err != nil {
		return err
	}
	sides, known := comparer{byPayee: map[payee]*Difference{}}, false
	sides.addFile(file)
	for record, err := range earlier {
		if err != nil {
			return fmt.Errorf("reading the batch to compare with: %w", err)
		}
		sides.addEarlier(&record)
		known = true
	}
	if !known {
		return history.NoSuchBatch(ctx, j.options.Compare, j.setup.Journal)
	}
	j.comparison = sides.comparison(j.options.Compare)
	return nil
}

type payee struct {
	address common.Address
	holding call.Holding
}

// comparer adds up both sides of a comparison.
type comparer struct {
	byPayee map[payee]*Difference
	inOrder []*Difference
	unread  int
}

func (c *comparer) of(payout *callfile.Payout, name string) *Difference {
	key := payee{payout.Recipient, call.Transfer{Token: payout.Asset.Address, ID: payout.TokenID}.Holding()}
	sums := c.byPayee[key]
	if sums == nil {
		sums = &Difference{Recipient: payout.Recipient, Asset: payout.Asset, TokenID: payout.TokenID, Then: new(big.Int), Now: new(big.Int)}
		c.byPayee[key], c.inOrder = sums, append(c.inOrder, sums)
	}
	sums.Name = cmp.Or(sums.Name, name)
	return sums
}

func (c *comparer) addFile(file *callfile.File) {
	for row := range file.Len() {
		if file.Skipped(row) {
			continue
		}
		payout := file.Payout(row)
		sums := c.of(payout, file.Name(row))
		sums.Now.Add(sums.Now, payout.Amount)
		sums.Line = cmp.Or(sums.Line, file.Line(row))
	}
}

// addEarlier counts a payment that was made, or may yet be.
func (c *comparer) addEarlier(record *callfile.Record) {
	switch {
	case record.Recalled.Overhead || record.Result.Status.NoEffect():
	case record.Payout == nil:
		c.unread++
	default:
		sums := c.of(record.Payout, record.Recalled.Name)
		sums.Then.Add(sums.Then, record.Payout.Amount)
	}
}

func (c *comparer) comparison(batch string) *Comparison {
	var joiners, leavers, changed []*Difference
	for _, sums := range c.inOrder {
		switch {
		case sums.Then.Cmp(sums.Now) == 0:
		case sums.Then.Sign() == 0:
			joiners = append(joiners, sums)
		case sums.Now.Sign() == 0:
			leavers = append(leavers, sums)
		default:
			changed = append(changed, sums)
		}
	}
	return &Comparison{
		Batch: batch, NewWallets: newWallets(joiners, leavers), Unread: c.unread,
		Joiners: largestOf(joiners), Leavers: largestOf(leavers), Changed: largestOf(changed),
		Unchanged: len(c.inOrder) - len(joiners) - len(leavers) - len(changed),
	}
}

func newWallets(joiners, leavers []*Difference) (found []NewWallet) {
	former := make(map[string]common.Address, len(leavers))
	for _, leaver := range leavers {
		former[strings.ToLower(leaver.Name)] = leaver.Recipient
	}
	delete(former, "")
	for _, joiner := range joiners {
		if address, left := former[strings.ToLower(joiner.Name)]; left && address != joiner.Recipient {
			found = append(found, NewWallet{joiner, address})
		}
	}
	return found
}

// largestOf puts the largest changes of each asset first, so that a list which is cut short hides none of them.
func largestOf(all []*Difference) Differences {
	var x, y big.Int
	slices.SortStableFunc(all, func(a, b *Difference) int {
		return cmp.Or(a.Asset.Address.Cmp(b.Asset.Address), y.Sub(b.Now, b.Then).CmpAbs(x.Sub(a.Now, a.Then)))
	})
	return Differences{Count: len(all), Largest: slices.Clone(all[:min(len(all), differencesKept)])}
}

package history

import (
	"context"
	"iter"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/abis"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/units"
)

// Records is calls, and the overhead among them. It ends with its first error, and may be read again.
type Records = iter.Seq2[callfile.Record, error]

// Records yields what the query selects, one journal after another, each in the order journaled.
func (q Query) Records(ctx context.Context, journals []*journal.Journal, known *abis.Set) (Records, error) {
	q.Overhead = true
	filters, err := q.Filters(journals...)
	if err != nil {
		return nil, err
	}
	name := strings.ToLower(q.Name)
	return func(yield func(callfile.Record, error) bool) {
		for i, j := range journals {
			if filters[i] == nil {
				continue
			}
			describer := NewDescriber(j, known)
			for entry, err := range j.Find(ctx, *filters[i]) {
				if err == nil {
					err = ctx.Err()
				}
				record := describer.Record(&entry)
				if err == nil && name != "" && !strings.Contains(strings.ToLower(record.Recalled.Name), name) {
					continue
				}
				if !yield(record, err) || err != nil {
					return
				}
			}
		}
	}, nil
}

// Describer turns one journal's entries into records.
type Describer struct {
	account common.Address
	sentOn  callfile.SentOn
	abis    *abis.Set
	tokens  map[common.Address]journal.Token
	assets  map[callfile.Asset]*callfile.Asset // so that the records of one asset share it
	people  callfile.People
}

// NewDescriber knows the coin, and the tokens that the journal does.
func NewDescriber(j *journal.Journal, known *abis.Set) *Describer {
	sentOn := ChainOf(j)
	d := &Describer{
		account: j.Identity().Account, sentOn: sentOn, abis: known,
		tokens: map[common.Address]journal.Token{call.Native: {Symbol: sentOn.Coin(), Decimals: units.Ether}},
		assets: map[callfile.Asset]*callfile.Asset{},
	}
	for _, token := range j.Tokens() {
		d.Learn(token)
	}
	return d
}

// Knows reports whether a token's amounts will be in whole tokens.
func (d *Describer) Knows(token common.Address) bool {
	_, known := d.tokens[token]
	return known
}

// Learn gives a token's symbol and decimals.
func (d *Describer) Learn(token journal.Token) { d.tokens[token.Address] = token }

var kinds = map[call.Standard]callfile.Kind{
	call.Coin: callfile.Native, call.ERC20: callfile.ERC20, call.ERC721: callfile.ERC721, call.ERC1155: callfile.ERC1155,
}

// Record describes an entry.
func (d *Describer) Record(entry *journal.Entry) callfile.Record {
	recalled := &callfile.Recalled{Time: entry.When(), Name: d.people.Name(entry.Notes), Overhead: entry.Overhead}
	record := callfile.Record{
		ID: entry.ID, Batch: entry.Batch, Result: entry.Result, Notes: entry.Notes, SentOn: d.sentOn, Recalled: recalled, ABIs: d.abis,
	}
	if entry.Overhead && entry.Status != call.Pending {
		record.Result.Reason, record.Result.Effects = "an earlier try, which had no effect: "+record.Reason(), nil
	}
	if paid := entry.Payment; paid != nil {
		token, known := d.tokens[paid.Token]
		asset := callfile.Asset{Kind: kinds[paid.Standard], Address: paid.Token, Symbol: token.Symbol}
		if paid.ID == nil {
			asset.Decimals, recalled.InBaseUnits = token.Decimals, !known
		}
		if d.assets[asset] == nil {
			d.assets[asset] = new(asset)
		}
		record.Payout = &callfile.Payout{Recipient: paid.To, Asset: d.assets[asset], Amount: paid.Amount, TokenID: paid.ID}
		if paid.From != d.account {
			recalled.From = paid.From
		}
	}
	return record
}

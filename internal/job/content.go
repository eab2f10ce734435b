package job

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/journal"
)

// comparableRows is a source whose rows can be compared without making their calls.
type comparableRows interface {
	// IsPayout reports whether it may have been through a spreadsheet.
	IsPayout() bool
	ID(index int) string
	Content(index int) call.Digest
	// Repeat is which of the equal rows without an id a row is, from 1. It is zero if the row has an id.
	Repeat(index int) int
	Decimals(index int) uint8
}

// matchByContent decides again on the rows to send that equal a call which had an effect under another id.
// That id may be one that a spreadsheet has changed, or one that could not be read from the chain.
func (p *planner) matchByContent(ctx context.Context) error {
	file, ok := p.Source.(comparableRows)
	if !ok || len(p.Send) == 0 {
		return nil
	}
	counts := p.history.Counts()
	hasUntagged := p.history.HasUntagged()
	mayBeRenamed := file.IsPayout() && len(p.Send) > len(p.lastTries) && (counts.Outcomes > 0 || counts.Signed > 0)
	if !mayBeRenamed && !hasUntagged {
		return nil
	}
	decided := map[int]admission.Decision{}
	for page := range slices.Chunk(equalRows(file, p.Source.Len()), lookupRows) {
		effects, err := p.effectsOf(ctx, file, page)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return fmt.Errorf("looking for earlier calls under other ids: %w", err)
		}
		for i, rows := range page {
			if len(effects[i]) == 0 {
				continue
			}
			p.nameOwnBatch(effects[i])
			due := slices.DeleteFunc(slices.Clone(rows), func(row int) bool { return !p.sends(row) })
			for k, decision := range p.submission.MatchUntagged(len(due), effects[i]) {
				decided[due[k]] = decision
			}
			if !mayBeRenamed {
				continue
			}
			for k, earlier := range p.submission.FindRenamed(p.payments(file, rows), effects[i], callfile.FragileID) {
				if _, matched := decided[rows[k]]; earlier != nil && !matched {
					decided[rows[k]] = admission.Decision{Verdict: admission.Renamed, Entry: earlier}
				}
			}
		}
	}
	for _, row := range slices.Sorted(maps.Keys(decided)) {
		decision := decided[row]
		if p.keep(row, decision); decision.Verdict == admission.Keep {
			p.assumedDone[row], p.knownIDs = decision.Entry, append(p.knownIDs, call.TagOf(decision.Entry.ID))
			p.noteRan(row, p.Source.Call(row).Order, decision.Entry)
		}
	}
	p.Send = slices.DeleteFunc(p.Send, func(row int) bool { return decided[row].Entry != nil })
	return nil
}

// effectsOf finds, for each group of equal rows, the calls that did the same under any id.
func (p *planner) effectsOf(ctx context.Context, file comparableRows, groups [][]int) ([][]journal.Entry, error) {
	contents, firstRows, groupOf := make([]call.Digest, len(groups)), make([]int, len(groups)), make(map[int]int, len(groups))
	for i, rows := range groups {
		contents[i], firstRows[i], groupOf[rows[0]] = file.Content(rows[0]), rows[0], i
	}
	effects, err := p.history.ByContent(ctx, contents)
	if err != nil || !file.IsPayout() || !p.submission.MayCorrect() && !p.history.HasUntagged() {
		return effects, err
	}
	if err := p.addFormat1Transfers(ctx, effects, firstRows); err != nil {
		return nil, err
	}
	// The same payout out of another holder's funds has other content, so it is found by its recipient.
	err = p.byRecipient(ctx, firstRows, func(rows []callfile.Payee, earlier []journal.Entry) {
		fromHolders := map[sameAmount][]journal.Entry{}
		for _, entry := range earlier {
			if entry.Payment.From != (common.Address{}) {
				fromHolders[sameAmountAs(entry.Payment)] = append(fromHolders[sameAmountAs(entry.Payment)], entry)
			}
		}
		for k := 0; len(fromHolders) > 0 && k < len(rows); k++ {
			row := int(rows[k].Row)
			for _, entry := range fromHolders[sameAmountAs(p.Source.Call(row).Payment())] {
				if i := groupOf[row]; entry.Content != contents[i] {
					effects[i] = append(effects[i], entry)
				}
			}
		}
	})
	return effects, err
}

// addFormat1Transfers adds to each row's effects the calls that paid it out of the same holder's funds, and
// that format 1 stored. Those do not say whom they paid, so only the content of the very call finds them.
func (p *planner) addFormat1Transfers(ctx context.Context, effects [][]journal.Entry, rows []int) error {
	if first := p.Source.Call(rows[0]); first.Identity() == first.Content() { // a file has one holder
		return nil
	}
	contents := make([]call.Digest, len(rows))
	for i, row := range rows {
		contents[i] = p.Source.Call(row).Content()
	}
	found, err := p.history.ByContent(ctx, contents)
	for i, entries := range found {
		effects[i] = append(effects[i], slices.DeleteFunc(entries, func(e journal.Entry) bool { return e.Payment != nil })...)
	}
	return err
}

func (p *planner) payments(file comparableRows, rows []int) []admission.Payment {
	payments := make([]admission.Payment, len(rows))
	for i, row := range rows {
		_, tried := p.lastTries[row]
		payments[i] = admission.Payment{ID: file.ID(row), New: !tried && p.sends(row)}
	}
	return payments
}

// equalRows groups a file's rows by content.
func equalRows(file comparableRows, count int) (groups [][]int) {
	rows := make([]int, count)
	for i := range rows {
		rows[i] = i
	}
	slices.SortFunc(rows, func(a, b int) int {
		x, y := file.Content(a), file.Content(b)
		return cmp.Or(bytes.Compare(x[:], y[:]), cmp.Compare(a, b))
	})
	for start, end := 0, 1; end <= count; end++ {
		if end == count || file.Content(rows[end]) != file.Content(rows[start]) {
			groups, start = append(groups, rows[start:end]), end
		}
	}
	return groups
}

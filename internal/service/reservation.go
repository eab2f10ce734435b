package service

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
)

// reservation shows the intake what the journal cannot: the rows that a file may yet sign, and what they would spend.
//
// A file reserves first and reads the journal afterwards. So a request was either journaled before that read, or
// is decided with the reservation in view.
type reservation struct {
	source admission.Source
	batch  string
	rows   map[call.Tag]int32 // by id
	orders map[string]bool

	mu     sync.Mutex
	spends call.Totals
}

// reserveRows keeps requests from taking a file's ids and order keys, until endReservation. It fails if a posted call
// waits under one of those keys, since rows and posted calls reach the engine by different ways and could swap.
func (in *Intake) reserveRows(ctx context.Context, source admission.Source, batch string) error {
	r := &reservation{source: source, batch: batch, rows: make(map[call.Tag]int32, source.Len()), orders: map[string]bool{}}
	for row := range source.Len() {
		c := source.Call(row)
		if r.rows[call.TagOf(c.ID)] = int32(row); c.Order != "" {
			r.orders[c.Order] = true
		}
	}
	orders := slices.Sorted(maps.Keys(r.orders))
	in.deciding.Lock()
	defer in.deciding.Unlock()
	spooled, err := in.journal.SpooledOrders(ctx, orders)
	if err != nil {
		return err
	}
	for _, order := range orders {
		if _, queued := in.queue.find(journal.Key{}, order); queued || spooled[order] {
			return fmt.Errorf("posted calls are waiting under the order key %q; send the file once they have finished, or give it a key of its own", order)
		}
	}
	in.reserved.Store(r)
	return nil
}

// reserveSpends counts some of the reserved rows against the daily caps.
func (in *Intake) reserveSpends(rows []int) {
	r, spends := in.reserved.Load(), call.Totals{}
	for _, row := range rows {
		for _, spend := range r.source.Call(row).Spends() {
			spends.Add(spend.Asset, spend.Amount)
		}
	}
	in.deciding.Lock()
	defer in.deciding.Unlock()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.spends = spends
}

// endReservation may be called once none of the rows can run unless the journal shows it as signed.
func (in *Intake) endReservation() { in.reserved.Store(nil) }

// release stops counting a row that has its outcome, since the journal has charged it if it had an effect.
func (r *reservation) release(c *call.Call) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, spend := range c.Spends() {
		r.spends.Add(spend.Asset, new(big.Int).Neg(spend.Amount))
	}
}

// entry is the row with an id, as the journal would show it if it were waiting in a run. It is nil if there is none.
func (r *reservation) entry(id string) *journal.Entry {
	if r == nil {
		return nil
	}
	row, found := r.rows[call.TagOf(id)]
	if !found {
		return nil
	}
	const anyRun = journal.NoRun + 1
	c := r.source.Call(int(row))
	ref := journal.Ref{Key: journal.Key{ID: id, Batch: r.batch}, Run: anyRun, Content: c.Content(), Order: c.Order}
	return &journal.Entry{Ref: ref, Payment: c.Payment(), Time: time.Now()}
}

// addedTo counts the reserved spends beside the journal's. A row counts twice while it is signed, and never less than once.
func (r *reservation) addedTo(used admission.Usage) admission.Usage {
	return func(key string, asset common.Address, now time.Time) *big.Int {
		if r == nil || key != "" {
			return used(key, asset, now)
		}
		// This is read before the journal, so that a row which finishes in between is seen in both.
		r.mu.Lock()
		sum := new(big.Int).Set(cmp.Or(r.spends[asset], common.Big0))
		r.mu.Unlock()
		return sum.Add(sum, used(key, asset, now))
	}
}

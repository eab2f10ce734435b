package journal

import (
	"context"
	"fmt"
	"slices"
	"time"
)

// This file deletes the rows of the spool whose calls have finished, and copes with a log that is older than that.

const (
	// sweepAfter is how long a row outlives its call, at least. A reader, or a copy of the log, may still count on it.
	sweepAfter = 10 * time.Minute
	// sweptAtOnce keeps a compaction short.
	sweptAtOnce = 100_000
)

// sweeper is guarded by compactionLock.
type sweeper struct {
	swept, due uint64 // the rows below these places are gone, and may go
	// next becomes due once it has been noted for long enough.
	next  uint64
	noted time.Time
}

// firstNeeded is the lowest place whose call has not finished.
func (s *snapshot) firstNeeded() uint64 {
	first := s.Spool.Last + 1
	if s.Spool.Calls > 0 {
		first = s.Spool.Stretches[0].First
	}
	for _, m := range s.calls {
		if m.Place != 0 {
			first = min(first, m.Place)
		}
	}
	return first
}

// sweepIfDue is called once a snapshot is stored.
func (j *Journal) sweepIfDue(stored *snapshot) error {
	w := &j.sweeper
	if time.Since(w.noted) >= sweepAfter {
		w.due, w.next, w.noted = w.next, stored.firstNeeded(), time.Now()
	}
	return j.sweep(w.due, sweptAtOnce)
}

// sweep deletes up to a number of the rows below a place. It keeps the very last row, which shows an older log that
// the database is newer, and not one that never had the others.
func (j *Journal) sweep(below, most uint64) error {
	if below <= max(j.sweeper.swept, 1) {
		return nil
	}
	table := j.store.Archive()
	first, last, err := table.SpoolBounds(context.Background())
	if err != nil {
		return err
	}
	if first < below {
		below = first + min(below-first, most)
		err = table.SweepSpooled(min(below, last))
	}
	j.sweeper.swept = below
	return err
}

// checkSpool fails unless the archive has the spooled calls that the log counts on, or has swept them.
func (j *Journal) checkSpool(ctx context.Context) error {
	p := j.spoolOf(&j.state.durable)
	within, some := p.storedSpan()
	if !some || j.state.durable.Move != (move{}) {
		return nil
	}
	first, last, err := p.table.SpoolBounds(ctx)
	if rest := p.from(last + 1); err == nil && len(rest) > 0 && max(rest[0].First, last+1) <= within.through {
		err = fmt.Errorf("the database lacks waiting call %d, which the log counts on", max(rest[0].First, last+1))
	}
	var latest []Entry
	if err == nil {
		latest, err = p.table.SpooledAt(ctx, []uint64{within.through})
	}
	if len(latest) > 0 && !latest[0].Time.Equal(p.LastStored) {
		err = fmt.Errorf("waiting call %d in the database is not the one that this log wrote", within.through)
	}
	if err == nil && first > within.after+1 {
		err = j.forgetSwept(ctx, p, min(first, within.through+1))
	}
	return j.archiveError(ctx, err)
}

// forgetSwept drops the spooled calls below a place from a restored log. They finished in its later life, so the
// journal knows as little of them as of the calls that were accepted then.
func (j *Journal) forgetSwept(ctx context.Context, p *Spool, below uint64) error {
	if p.Stretches = slices.Clone(p.from(below)); len(p.Stretches) > 0 {
		p.Stretches[0].First = max(p.Stretches[0].First, below)
	}
	var recount state
	for page, err := range p.Pages(ctx) {
		if err != nil {
			return err
		}
		for i := range page {
			recount.countSpooled(&page[i], +1)
		}
		recount.heldInSpool.begin()
	}
	j.options.Logger.Warn("the journal's log is older than its database, which no longer has some calls that have finished since",
		"calls", p.Calls-recount.next.Spool.Calls)
	p.Calls, p.Bytes, p.Superseding = recount.next.Spool.Calls, recount.next.Spool.Bytes, recount.next.Spool.Superseding
	j.state.next.Spool = p.spool
	j.state.restoreHeldInSpool(recount.heldInSpool.changes)
	j.publish(j.state)
	return nil
}

// copySpool replaces the rows of a table with the calls that wait in a spool.
func copySpool(ctx context.Context, to spoolTable, from *Spool) error {
	const perTransaction = 16 * spooledPerPage
	var calls []*Entry
	var after uint64
	for page, err := range from.Pages(ctx) {
		if err != nil {
			return err
		}
		for i := range page {
			calls = append(calls, &page[i])
		}
		if len(calls) >= perTransaction {
			if err := to.AddSpooled(after, calls); err != nil {
				return err
			}
			after, calls = calls[len(calls)-1].Place, nil
		}
	}
	return to.AddSpooled(after, calls)
}

package service

import (
	"context"
	"slices"

	"github.com/sei-lanes/lanes/internal/journal"
)

// A Subscriber passes outcomes on to readers outside the process, while the Service leads. Its error ends the term.
type Subscriber interface {
	// Enrol is called as the Service takes the lead, before it journals any outcome.
	Enrol(ctx context.Context, feed *Feed) error
	// Follow works until ctx ends. Once ending is closed the last outcomes are in, and it has a moment to finish.
	Follow(ctx context.Context, ending <-chan struct{}) error
}

type noSubscriber struct{}

func (noSubscriber) Enrol(context.Context, *Feed) error { return nil }

func (noSubscriber) Follow(ctx context.Context, ending <-chan struct{}) error {
	select {
	case <-ending:
	case <-ctx.Done():
	}
	return nil
}

// Cursor is a reader's place in the outcomes.
type Cursor = journal.Cursor

// Feed is the outcomes of one journal, and its readers' places in them.
type Feed struct {
	journal *journal.Journal
	changes *broadcast
}

// OutcomesAfter returns the next outcomes after a serial, without waiting for any.
func (f *Feed) OutcomesAfter(ctx context.Context, serial uint64) (OutcomePage, error) {
	page := OutcomePage{Last: serial, Changed: f.changes.next()}
	entries, err := f.journal.Outcomes(ctx, serial, outcomesPerRead)
	for _, entry := range entries {
		if page.Last = entry.Serial; isClientCall(&entry) {
			page.Outcomes = append(page.Outcomes, Outcome{entry.Serial, entry.Time, resultOf(&entry), entry.Origin() == journal.OriginRun})
		}
	}
	return page, err
}

// Subscribe makes these the readers that the journal keeps outcomes for, and returns their cursors. A new one
// starts from now. Any other is parked and not forgotten, so that a start with the wrong settings loses nothing.
func (f *Feed) Subscribe(ctx context.Context, readers []string) ([]Cursor, error) {
	cursors := make([]Cursor, len(readers))
	var changes []journal.Record
	for _, known := range f.journal.Cursors() {
		i := slices.Index(readers, known.Reader)
		if known.Parked != (i < 0) {
			known.Parked = i < 0
			changes = append(changes, journal.Record{Cursor: &known})
		}
		if i >= 0 {
			cursors[i] = known
		}
	}
	for i, reader := range readers {
		if cursors[i].Reader == "" {
			cursors[i] = Cursor{Reader: reader, After: f.journal.Serial()}
			changes = append(changes, journal.Record{Cursor: new(cursors[i])})
		}
	}
	_, err := f.journal.Commit(ctx, changes...)
	return cursors, err
}

// Move returns once a reader's new place is durable.
func (f *Feed) Move(ctx context.Context, cursor Cursor) error {
	_, err := f.journal.Commit(ctx, journal.Record{Cursor: &cursor})
	return err
}

// Hold returns nil while this process is sure that it leads, and waits while that is in doubt.
func (f *Feed) Hold(ctx context.Context) error { return f.journal.Hold(ctx) }

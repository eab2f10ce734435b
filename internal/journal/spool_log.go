package journal

import (
	"context"
	"slices"

	"github.com/sei-lanes/lanes/internal/call"
)

// This file is the spoolTable of a logArchive.

type addedCalls struct {
	After uint64   `json:"after"`
	Calls []*Entry `json:"calls"`
}

// applyToSpool leaves the list that it is given as it was, since readers may be using it.
func (c archiveChange) applyToSpool(calls []*Entry) []*Entry {
	calls = slices.DeleteFunc(slices.Clone(calls), func(e *Entry) bool { return c.Spool != nil && e.Place > c.Spool.After || e.Place < c.Sweep })
	if c.Spool != nil {
		calls = append(calls, c.Spool.Calls...)
	}
	return calls
}

func (a *logArchive) AddSpooled(after uint64, calls []*Entry) error {
	return a.write(archiveChange{Spool: &addedCalls{after, calls}})
}

func (a *logArchive) SweepSpooled(below uint64) error { return a.write(archiveChange{Sweep: below}) }

// eachSpooled visits the calls by rising place.
func (a *logArchive) eachSpooled(ctx context.Context, visit func(*Entry)) error {
	if _, err := a.indexed(ctx); err != nil {
		return err
	}
	for _, entry := range *a.spooled.Load() {
		visit(entry)
	}
	return nil
}

func (a *logArchive) SpoolBounds(ctx context.Context) (first, last uint64, err error) {
	err = a.eachSpooled(ctx, func(e *Entry) {
		if last = e.Place; first == 0 {
			first = e.Place
		}
	})
	return first, last, err
}

func (a *logArchive) SpooledAt(ctx context.Context, places []uint64) (calls []Entry, err error) {
	err = a.eachSpooled(ctx, func(e *Entry) {
		if _, asked := slices.BinarySearch(places, e.Place); asked {
			calls = append(calls, *e)
		}
	})
	return calls, err
}

func (a *logArchive) SpooledByID(ctx context.Context, tags []call.Tag, visit func(int, Entry)) error {
	return a.eachSpooled(ctx, func(e *Entry) {
		own := call.TagOf(e.ID)
		for i, tag := range tags {
			if tag == own {
				visit(i, *e)
			}
		}
	})
}

func (a *logArchive) LastSpooled(ctx context.Context, orders []string, through uint64) ([]uint64, error) {
	lasts := make([]uint64, len(orders))
	return lasts, a.eachSpooled(ctx, func(e *Entry) {
		for i, order := range orders {
			if order == e.Order && e.Place <= through {
				lasts[i] = e.Place
			}
		}
	})
}

func (a *logArchive) PlacesOf(ctx context.Context, order string, within span) (places []uint64, err error) {
	err = a.eachSpooled(ctx, func(e *Entry) {
		if e.Order == order && e.Place > within.after && e.Place <= within.through {
			places = append(places, e.Place)
		}
	})
	return places, err
}

package service

import (
	"context"
	"slices"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
)

// UnknownCalls lists the calls that the user has yet to resolve, oldest first. Like Resolve, it needs
// only a journal, and no key or Service.
func UnknownCalls(ctx context.Context, history *journal.Journal) ([]journal.Entry, error) {
	keys := history.Unknown()
	ids := make([]string, len(keys))
	for i, key := range keys {
		ids[i] = key.ID
	}
	found, err := history.Lookup(ctx, ids)
	if err != nil {
		return nil, err
	}
	var unknown []journal.Entry
	for i, key := range keys {
		unknown = append(unknown, slices.DeleteFunc(found[i], func(entry journal.Entry) bool { return entry.Key != key })...)
	}
	return unknown, nil
}

// Resolve records the status that the user found for some unknown calls, and returns their new entries.
func Resolve(ctx context.Context, history *journal.Journal, unknown []journal.Entry, status call.Status) ([]journal.Entry, error) {
	resolved := slices.Clone(unknown)
	for i := range resolved {
		resolved[i].Status, resolved[i].Reason = status, "resolved by the user; it was unknown: "+resolved[i].Reason
	}
	return history.Commit(ctx, journal.Record{Finished: resolved})
}

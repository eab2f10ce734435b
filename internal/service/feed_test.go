package service

import (
	"slices"
	"testing"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
)

func TestAReaderStartsWhenItFirstSubscribesAndKeepsItsPlace(t *testing.T) {
	history, err := journal.Open(t.Context(), journal.Options{Identity: journal.Identity{ChainID: 1}, StateDir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer history.Close()
	feed := &Feed{history, new(broadcast)}
	for _, step := range []struct {
		readers []string
		want    []Cursor
	}{
		{[]string{"a"}, []Cursor{{Reader: "a", After: 1}}},
		{[]string{"b"}, []Cursor{{Reader: "a", After: 1, Parked: true}, {Reader: "b", After: 2}}},
		{[]string{"a", "b"}, []Cursor{{Reader: "a", After: 1}, {Reader: "b", After: 2}}},
	} {
		rejected := journal.Entry{Ref: journal.Ref{Key: journal.Key{ID: "id"}}, Result: call.Result{Status: call.Rejected}}
		if _, err := history.Commit(t.Context(), journal.Record{Finished: []journal.Entry{rejected}}); err != nil {
			t.Fatal(err)
		}
		got, err := feed.Subscribe(t.Context(), step.readers)
		if err != nil || !slices.Equal(history.Cursors(), step.want) || !slices.Equal(got, step.want[len(step.want)-len(got):]) {
			t.Fatalf("%s got %+v (%v), and the journal has %+v; want %+v", step.readers, got, err, history.Cursors(), step.want)
		}
	}
}

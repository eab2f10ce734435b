package postgres

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/journal/journaltest"
)

// These tests cover what only this store does. Package journal runs its own against both stores.
func TestMain(m *testing.M) { journaltest.Main(m) }

var lastChain atomic.Uint64

// newOptions names a journal that no other test uses.
func newOptions(database Database) journal.Options {
	return journal.Options{Identity: journal.Identity{ChainID: lastChain.Add(1)}, Database: database}
}

func sharedOptions(t *testing.T) journal.Options {
	return newOptions(Database{URL: journaltest.SharedPostgres(t).URL, Lease: time.Second})
}

// storeRecorder is a database that remembers the store that it opened.
type storeRecorder struct {
	journal.Database
	opened journal.Store
}

func (r *storeRecorder) Open(ctx context.Context, options journal.Options) (_ journal.Store, err error) {
	r.opened, err = r.Database.Open(ctx, options)
	return r.opened, err
}

func mustOpen(t *testing.T, options journal.Options) (*journal.Journal, *store) {
	t.Helper()
	recorder := &storeRecorder{Database: options.Database}
	options.Database = recorder
	j, err := journal.Open(t.Context(), options)
	ok(t, err)
	t.Cleanup(func() { ok(t, j.Close()) })
	return j, recorder.opened.(*store)
}

func mustRead(t *testing.T, options journal.Options) *journal.Journal {
	t.Helper()
	options.ReadOnly = true
	j, _ := mustOpen(t, options)
	return j
}

func wantUnusable(t *testing.T, options journal.Options, phrase string) {
	t.Helper()
	options.ReadOnly = true
	_, err := journal.Open(t.Context(), options)
	wantError(t, err, journal.ErrUnusable, phrase)
}

func succeeded(id string) journal.Record {
	return journal.Record{Finished: []journal.Entry{{Ref: journal.Ref{Key: journal.Key{ID: id}}, Result: call.Result{Status: call.Succeeded}}}}
}

func mustCommit(t *testing.T, j *journal.Journal, records ...journal.Record) []journal.Entry {
	t.Helper()
	finished, err := j.Commit(t.Context(), records...)
	ok(t, err)
	return finished
}

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err, kind error, phrase string) {
	t.Helper()
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), phrase) {
		t.Fatalf("got %v, want %q saying %q", err, kind, phrase)
	}
}

func wantCounts(t *testing.T, options journal.Options, want journal.Counts) {
	t.Helper()
	if got := mustRead(t, options).Counts(); got != want {
		t.Fatalf("a reader counts %+v, want %+v", got, want)
	}
}

func TestFrozenLeaderIsFencedOut(t *testing.T) {
	t.Parallel()
	ctx, options := t.Context(), sharedOptions(t)
	leader, frozen := mustOpen(t, options)
	before := mustCommit(t, leader, succeeded("before"))

	// The leader freezes with its journal's row locked and no timeout to free it. Its renewals stop too.
	tx, err := frozen.pool.Begin(ctx)
	ok(t, err)
	_, err = tx.Exec(ctx, `SET idle_in_transaction_session_timeout = 0`)
	ok(t, err)
	_, err = tx.Exec(ctx, `UPDATE lanes_journals SET head = head WHERE id = $1`, frozen.id)
	ok(t, err)
	renewals, err := frozen.leasePool.Acquire(ctx)
	ok(t, err)

	options.Standby = true
	standby, _ := mustOpen(t, options)
	wantError(t, leader.Held(), journal.ErrLapsed, "")
	if tx.Commit(ctx) == nil {
		t.Error("the frozen transaction committed")
	}
	wantError(t, frozen.Archive().Add(0, []*journal.Entry{&before[0]}), errTakenOver, "")
	wantError(t, frozen.Mark()(slices.Values([]journal.Item{journal.EmptySnapshot(options.Identity)})), errTakenOver, "")
	_, err = leader.Commit(ctx, succeeded("after"))
	wantError(t, err, journal.ErrStopped, "taken over")
	renewals.Release()
	mustCommit(t, standby, journal.Record{Accepted: []journal.Entry{{Ref: journal.Ref{Key: journal.Key{ID: "standby"}}, Call: &call.Call{}}}})
	wantCounts(t, options, journal.Counts{Waiting: 1, Outcomes: 1})
}

func TestKilledHolderIsWaitedOut(t *testing.T) {
	t.Parallel()
	options := sharedOptions(t)
	_, killed := mustOpen(t, options)
	killed.cancel()
	killed.renewing.Wait()
	next, _ := mustOpen(t, options)
	ok(t, next.Hold(t.Context()))
}

func TestAppendWhoseAnswerWasLostIsStoredOnce(t *testing.T) {
	t.Parallel()
	options := sharedOptions(t)
	_, s := mustOpen(t, options)
	var commits []journal.Item
	ok(t, json.Unmarshal([]byte(`[{"commit":{"changes":[{"finished":[{"id":"a","status":"rejected"}]}]}}]`), &commits))
	ok(t, s.Append(commits))
	s.head--
	ok(t, s.Append(commits))
	wantCounts(t, options, journal.Counts{Outcomes: 1})
}

func TestDatabaseRestartLosesNothing(t *testing.T) {
	t.Parallel()
	server := journaltest.StartPostgres(t)
	options := newOptions(Database{URL: server.URL, Lease: time.Second})
	options.CompactAfter = 2000
	wantCounts(t, options, journal.Counts{}) // there are no tables yet
	j, s := mustOpen(t, options)
	restarted := make(chan error, 1)
	commits := 0
	for ; len(restarted) == 0; commits++ {
		mustCommit(t, j, succeeded(strconv.Itoa(commits)))
		if commits == 20 {
			go func() {
				err := server.Stop()
				for j.Held() == nil && err == nil {
					time.Sleep(pollInterval)
				}
				restarted <- errors.Join(err, server.Start())
			}()
		}
	}
	ok(t, <-restarted)
	ok(t, j.Hold(t.Context()))
	outcomes, err := mustRead(t, options).Outcomes(t.Context(), 0, 1<<20)
	ok(t, err)
	if len(outcomes) != commits {
		t.Fatalf("%d commits left %d outcomes", commits, len(outcomes))
	}

	_, err = s.pool.Exec(t.Context(), `INSERT INTO lanes_migrations VALUES (1000)`)
	ok(t, err)
	wantUnusable(t, options, "upgrade lanes")
}

func TestPasswordReachesNoError(t *testing.T) {
	t.Parallel()
	good := journaltest.SharedPostgres(t).URL
	for _, url := range []string{
		strings.Replace(good, "/postgres?", "/absent?", 1),
		strings.Replace(good, "disable", "nonsense", 1),
		strings.Replace(good, "@", "%zz@", 1),
		strings.Replace(good, "/postgres?", "/"+journaltest.Password+"@db/postgres?", 1), // a slash in the password
	} {
		if _, err := journal.Open(t.Context(), newOptions(Database{URL: url})); err == nil || strings.Contains(err.Error(), journaltest.Password) {
			t.Errorf("got %v", err)
		}
	}
}

func TestDatabaseRestoredWithoutItsOutcomesIsRefused(t *testing.T) {
	t.Parallel()
	options := sharedOptions(t)
	j, s := mustOpen(t, options)
	mustCommit(t, j, succeeded("older"), succeeded("newer"))
	_, err := j.Prune(t.Context(), time.Time{}) // this archives both outcomes and forgets neither
	ok(t, err)
	_, err = s.pool.Exec(t.Context(), `DELETE FROM lanes_calls WHERE journal = $1 AND serial = 2`, s.id)
	ok(t, err)
	wantUnusable(t, options, "holds 1 of the 2")
}

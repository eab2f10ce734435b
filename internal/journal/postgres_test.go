package journal

import (
	"errors"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal/journaltest"
)

func TestFrozenLeaderIsFencedOut(t *testing.T) {
	t.Parallel()
	options := onPostgres(t)
	options.Lease = time.Second
	leader := mustOpen(t, options)
	mustCommit(t, leader, finished(call.Succeeded, ref("before")))

	// It freezes with its journal's row locked, which stops its renewals too, and with no timeout to help.
	frozen := leader.store.(*postgres)
	tx, err := frozen.pool.Begin(background)
	ok(t, err)
	_, err = tx.Exec(background, `SET idle_in_transaction_session_timeout = 0`)
	ok(t, err)
	_, err = tx.Exec(background, `UPDATE lanes_journals SET head = head WHERE id = $1`, frozen.id)
	ok(t, err)
	renewals, err := frozen.leasePool.Acquire(background)
	ok(t, err)

	options.Standby = true
	standby := mustOpen(t, options)
	fails(t, leader.Held(), ErrLapsed, "")
	if tx.Commit(background) == nil {
		t.Error("the frozen transaction committed")
	}
	fails(t, frozen.keep(leader.state.durable.recent), errDeposed, "")
	fails(t, frozen.mark()(leader.state.snapshot(options.Identity).items()), errDeposed, "")
	_, err = leader.Commit(background, accepted(ref("after")))
	fails(t, err, ErrPoisoned, "taken over")
	renewals.Release()
	mustCommit(t, standby, accepted(ref("standby")))
	equal(t, "counts", mustOpen(t, readOnly(options)).Counts(), Counts{Waiting: 1, Outcomes: 1})
}

func TestKilledHolderIsWaitedOut(t *testing.T) {
	t.Parallel()
	options := onPostgres(t)
	options.Lease = time.Second
	killed := mustOpen(t, options).store.(*postgres)
	killed.end()
	killed.renewing.Wait()
	ok(t, mustOpen(t, options).Hold(background))
}

func TestAppendWhoseAnswerWasLostIsStoredOnce(t *testing.T) {
	t.Parallel()
	options := onPostgres(t)
	p := mustOpen(t, options).store.(*postgres)
	commits := []item{{Commit: &commit{Records: []Record{finished(call.Rejected, ref("a"))}}}}
	ok(t, p.append(commits))
	p.head--
	ok(t, p.append(commits))
	equal(t, "outcomes", mustOpen(t, readOnly(options)).Serial(), 1)
}

func TestDatabaseRestartLosesNothing(t *testing.T) {
	t.Parallel()
	server, options := journaltest.StartPostgres(t), onFile(t)
	options.URL, options.Lease, options.CompactAfter = server.URL, time.Second, 2000
	equal(t, "without tables", mustOpen(t, readOnly(options)).Counts(), Counts{})
	j := mustOpen(t, options)
	restarted := make(chan error, 1)
	commits := uint64(0)
	for ; len(restarted) == 0; commits++ {
		mustCommit(t, j, finished(call.Succeeded, ref(strconv.FormatUint(commits, 10))))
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
	ok(t, j.Hold(background))
	outcomes, err := mustOpen(t, readOnly(options)).Outcomes(background, 0, 1<<20)
	ok(t, err)
	equal(t, "outcomes", uint64(len(outcomes)), commits)

	_, err = j.store.(*postgres).pool.Exec(background, `INSERT INTO lanes_migrations VALUES (1000)`)
	ok(t, err)
	_, err = Open(background, readOnly(options))
	fails(t, err, ErrUnusable, "upgrade lanes")
}

func TestPasswordReachesNoError(t *testing.T) {
	t.Parallel()
	options := onPostgres(t)
	for _, url := range []string{
		strings.Replace(options.URL, "/postgres?", "/absent?", 1),
		strings.Replace(options.URL, "disable", "nonsense", 1),
		strings.Replace(options.URL, "@", "%zz@", 1),
		strings.Replace(options.URL, "/postgres?", "/"+journaltest.Password+"@db/postgres?", 1), // a slash in the password
	} {
		options.URL = url
		if _, err := Open(background, options); err == nil || strings.Contains(err.Error(), journaltest.Password) {
			t.Errorf("got %v", err)
		}
	}
}

func TestDatabaseRestoredWithoutItsOutcomesIsRefused(t *testing.T) {
	t.Parallel()
	options := onPostgres(t)
	j := mustOpen(t, options)
	mustCommit(t, j, finished(call.Succeeded, ref("older"), ref("newer")))
	compact(t, j)
	p := j.store.(*postgres)
	_, err := p.pool.Exec(background, `DELETE FROM lanes_outcomes WHERE journal = $1 AND serial = 2`, p.id)
	ok(t, err)
	_, err = Open(background, readOnly(options))
	fails(t, err, ErrUnusable, "from one backup")
}

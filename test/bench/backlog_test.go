package bench

import (
	"fmt"
	"net/http"
	"syscall"
	"testing"
	"time"

	"github.com/sei-lanes/lanes/internal/journal/journaltest"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/server/servertest"
	"github.com/sei-lanes/lanes/internal/termio"
)

// BenchmarkBacklog fills the queue of a service that is sending, and restarts it. It runs each case once.
func BenchmarkBacklog(b *testing.B) {
	fmt.Fprintf(&tables, "\na full queue; targets 500 MB, and ready 5 s after a restart (one run, scale %g)\n\n", *scale)
	table := termio.NewTable(&tables,
		"journal", "waiting", "accepted/s", "peak MB", "lone call s", "ready after a kill s", "after a stop s", "then peak MB", "sent/s")
	defer table.Flush()
	for _, store := range []string{"file", "postgres"} {
		b.Run(store, func(b *testing.B) {
			var c conditions
			if store == "postgres" {
				c.settings = []string{"JOURNAL_URL=" + journaltest.StartPostgres(b).URL}
			}
			withFixture(c, func(f *fixture) result {
				s := &service{fixture: f, api: servertest.Start(f.User), token: f.token()}
				defer func() { s.api.Kill() }()
				waiting, rate := s.fill(scaled(1_000_000))
				lone := s.oneAtATime(9, 0).seconds
				filling := s.stop(syscall.SIGKILL)
				afterKill := s.restart()
				sent := s.drainRate(30 * time.Second)
				draining := s.stop(syscall.SIGTERM)
				s.api.Wait().Want(0)
				table.Row(store, waiting, whole(rate), filling, fmt.Sprintf("%.2f", lone),
					fmt.Sprintf("%.2f", afterKill), fmt.Sprintf("%.2f", s.restart()), draining, whole(sent))
				return result{}
			})(b)
		})
	}
}

func (s *service) waiting() int { return int(s.api.Metric(s.b, "lanes_queue_calls")) }

// fill posts until nearly a number of calls wait. It returns how many do, and how many were accepted a second.
func (s *service) fill(calls int) (waiting int, rate float64) {
	const spare = 100 // for lone calls
	start := time.Now()
	for next := 0; next == 0 || next == 10_000; {
		next = min(10_000, max(calls-spare-s.waiting(), 1))
		s.api.Want(s.b, http.StatusAccepted, "POST /v1/calls", servertest.Array(0, next, s.transfer))
	}
	return s.waiting(), float64(s.made.Load()) / time.Since(start).Seconds()
}

// stop ends the service, and returns its peak memory in MB.
func (s *service) stop(signal syscall.Signal) int64 {
	// The peak can be read only while the process lives.
	time.AfterFunc(200*time.Millisecond, func() { s.api.Signal(signal) })
	return s.api.PeakMemory() / 1e6
}

// restart starts the service again, and returns the seconds until it leads and knows the call that was posted last.
func (s *service) restart() float64 {
	start := time.Now()
	s.api = servertest.Start(s.User)
	rig.Eventually(s.b, "the service to be ready", func() bool { return s.api.Ready(s.b.Context()) })
	s.api.Want(s.b, http.StatusOK, fmt.Sprint("GET /v1/calls/", s.made.Load()), "")
	return time.Since(start).Seconds()
}

func (s *service) drainRate(period time.Duration) float64 {
	before := s.waiting()
	time.Sleep(period)
	return float64(before-s.waiting()) / period.Seconds()
}

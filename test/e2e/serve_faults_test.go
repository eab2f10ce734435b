//go:build unix

package e2e

import (
	"context"
	"fmt"
	"math/big"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
	"github.com/sei-lanes/lanes/internal/journal/journaltest"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/server/servertest"
)

// postUntilAccepted posts until the current service answers 202.
func postUntilAccepted(ctx context.Context, current func() *servertest.Service, body string) {
	for ; ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
		if reply, _ := current().Try(ctx, http.MethodPost, "/v1/calls", body); reply.Code == http.StatusAccepted {
			return
		}
	}
}

// eventLog reads the event stream, and reconnects whenever it ends.
type eventLog struct {
	mu      sync.Mutex
	results []servertest.Result
}

func readEvents(t *testing.T, current func() *servertest.Service) *eventLog {
	log := new(eventLog)
	go func() {
		for after := "0"; t.Context().Err() == nil; time.Sleep(20 * time.Millisecond) {
			after, _ = current().Follow(t.Context(), after, func(result servertest.Result) bool {
				log.mu.Lock()
				defer log.mu.Unlock()
				log.results = append(log.results, result)
				return true
			})
		}
	}()
	return log
}

func (l *eventLog) count() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.results)
}

func (l *eventLog) wantOneSuccessEach(t *testing.T, calls int) {
	t.Helper()
	rig.Eventually(t, "an event for each call", func() bool { return l.count() >= calls })
	l.mu.Lock()
	defer l.mu.Unlock()
	seen := map[string]bool{}
	for _, result := range l.results {
		if seen[result.ID] || result.Status != "succeeded" {
			t.Fatalf("a repeated or failed event: %+v", result)
		}
		seen[result.ID] = true
	}
	wantEqual(t, "events", len(seen), calls)
}

func TestServeLosesNothingToKills(t *testing.T) {
	t.Parallel()
	s := serve(t, rig.Ready(t, rig.Anvil(t, "--block-time", "0.2")))
	sequenced := s.node.Deploy(t, fixtures.SequencedMetaData.Bin)
	var current atomic.Pointer[servertest.Service]
	current.Store(s.Service)
	events := readEvents(t, current.Load)

	// Each request has a call that counts repeats, and one that reverts if it is out of order.
	const clients = 8
	var posting sync.WaitGroup
	var requests atomic.Int64
	var enough atomic.Bool
	for client := range int64(clients) {
		posting.Go(func() {
			for step := int64(0); !enough.Load() && t.Context().Err() == nil; step++ {
				ordered := servertest.Call(fmt.Sprint(client, "/", step), sequenced,
					fixtures.NewSequenced().PackStep(big.NewInt(client), big.NewInt(step)), fmt.Sprintf(`,"order":"%d"`, client))
				postUntilAccepted(t.Context(), current.Load, "["+s.hit(int(requests.Add(1)))+","+ordered+"]")
				time.Sleep(50 * time.Millisecond)
			}
		})
	}
	for kill := range 5 {
		seen := events.count()
		rig.Eventually(t, "progress since the last kill", func() bool { return events.count() > seen })
		time.Sleep(time.Duration(kill) * 330 * time.Millisecond)
		current.Load().Kill()
		current.Store(servertest.Start(s.user))
	}
	enough.Store(true)
	posting.Wait()
	events.wantOneSuccessEach(t, 2*int(requests.Load()))
	s.wantOnceEach(t, int(requests.Load()))
}

func TestServeSettlesWhatIsSignedOnSIGTERM(t *testing.T) {
	t.Parallel()
	s := serve(t, rig.Ready(t, rig.Anvil(t)), "--drain-timeout", "2m")
	const ordered = `,"order":"k"`
	s.holdSigned(s.hitWith(0, ordered))
	s.statuses(202, postCalls, s.hitWith(1, ordered), "pending")
	s.Signal(syscall.SIGTERM)
	rig.Eventually(t, "readiness to end", func() bool { return !s.Ready(t.Context()) })
	s.refuses(503, postCalls, s.hit(2), "stopping")
	s.statuses(200, "GET /v1/calls/hit-0", "", "pending")
	s.mineAgain()
	s.Wait().Want(0, "id=hit-0 status=succeeded", "waiting=1")
	s.wantOnceEach(t, 1)

	// The unsigned call is resumed, and a chain that has stopped does not hold up the exit.
	s.Service = servertest.Start(s.user, "--drain-timeout", "100ms")
	s.awaitMetric(`lanes_outcomes_total{status="succeeded"}`, 1)
	s.holdSigned(s.hit(2))
	s.Signal(syscall.SIGTERM)
	s.Wait().Want(3, "1 signed calls have not settled")
	s.mineAgain()
	s.Service = servertest.Start(s.user)
	s.statuses(200, postAndWait, s.hit(2), "succeeded")
	s.wantOnceEach(t, 3)
}

func TestServeOpensItsJournalAgainAfterLosingTheLock(t *testing.T) {
	t.Parallel()
	s := serve(t, rig.Ready(t, rig.Anvil(t)))
	first := s.statuses(200, postAndWait, s.hit(0), "succeeded")[0]
	locks, _ := filepath.Glob(filepath.Join(s.user.StateDir, "*.jsonl.lock"))
	if len(locks) != 1 || os.Remove(locks[0]) != nil {
		t.Fatalf("cannot remove the one lock among %q", locks)
	}
	s.Await(`(?s)standing by.*\nleading`)
	wantEqual(t, "the earlier call", s.statuses(200, postAndWait, servertest.Array(0, 2, s.hit), "succeeded succeeded")[0], first)
	s.wantOnceEach(t, 2)
}

func TestServeWaitsAtTheCeilingAndSaysSo(t *testing.T) {
	t.Parallel()
	user := rig.Ready(t, rig.Anvil(t))
	s := serve(t, user.With("MAX_FEE_GWEI=0.000001"))
	s.statuses(202, postCalls, s.hit(0), "pending")
	s.awaitMetric(`lanes_obstacle{obstacle="above_ceiling"}`, 1)
	rig.Eventually(t, "time at the ceiling", func() bool { return s.Metric(t, "lanes_at_ceiling_seconds_total") > 0 })
	s.stop().Want(0, "MAX_FEE_GWEI", "waiting=1")
	s.Service = servertest.Start(user)
	s.awaitMetric("lanes_queue_calls", 0)
	s.wantOnceEach(t, 1)
}

// failoverPair is a leader and a standby on one database, with 4,000 calls accepted and some of them done.
type failoverPair struct {
	*serveFixture
	standby  *servertest.Service
	database *journaltest.Postgres
	events   *eventLog // read from the standby
}

const failoverCalls = 4000

func startFailoverPair(t *testing.T) failoverPair {
	t.Helper()
	p := failoverPair{database: journaltest.StartPostgres(t)}
	user := rig.Ready(t, rig.Anvil(t, rig.StandardFlags...)).With("JOURNAL_URL=" + p.database.URL)
	p.serveFixture = serve(t, user)
	p.standby = servertest.Start(user.With("LANES_STATE_DIR=" + t.TempDir()))
	p.events = readEvents(t, func() *servertest.Service { return p.standby })
	p.Want(t, 202, postCalls, servertest.Array(0, failoverCalls, p.hit))

	p.standby.Want(t, 200, "GET /healthz", "")
	p.standby.Want(t, 503, "GET /readyz", "")
	p.standby.Want(t, 503, postCalls, p.hit(failoverCalls))
	p.standby.Want(t, 503, "DELETE /v1/calls/hit-3999", "")
	p.standby.Want(t, 200, "GET /v1/calls/hit-3999", "")
	rig.Eventually(t, "the first outcomes", func() bool { return p.events.count() > 0 })
	return p
}

func (p failoverPair) wantUnfinished() {
	p.t.Helper()
	if p.total(p.t) == failoverCalls {
		p.t.Fatal("every call had landed before the fault")
	}
}

func TestServeStandbyTakesOverFromAFrozenLeader(t *testing.T) {
	t.Parallel()
	p := startFailoverPair(t)
	p.Signal(syscall.SIGSTOP)
	frozen := time.Now()
	p.wantUnfinished()
	rig.Eventually(t, "the standby to be ready", func() bool { return p.standby.Ready(t.Context()) })
	if took := time.Since(frozen); took > 10*time.Second {
		t.Errorf("the standby was ready after %s", took)
	}

	p.Signal(syscall.SIGCONT)
	p.Want(t, 503, postCalls, p.hit(failoverCalls+1))
	p.Await("standing by")
	p.standby.Want(t, 202, postCalls, p.hit(failoverCalls))
	p.events.wantOneSuccessEach(t, failoverCalls+1)
	p.wantOnceEach(t, failoverCalls+1)

	// The first leader is now the standby.
	p.standby.Signal(syscall.SIGTERM)
	p.standby.Wait().Want(0)
	rig.Eventually(t, "the first leader to be ready again", func() bool { return p.Ready(t.Context()) })
	p.statuses(200, postAndWait, servertest.Array(failoverCalls, failoverCalls+2, p.hit), "succeeded succeeded")
	p.wantOnceEach(t, failoverCalls+2)
}

func TestServeOutlastsADatabaseRestart(t *testing.T) {
	t.Parallel()
	p := startFailoverPair(t)
	if err := p.database.Stop(); err != nil {
		t.Fatal(err)
	}
	p.wantUnfinished()
	rig.Eventually(t, "the lease to lapse", func() bool { return !p.Ready(t.Context()) })
	p.refuses(503, postCalls, p.hit(failoverCalls), "journal")
	p.Want(t, 200, "GET /healthz", "")
	if err := p.database.Start(); err != nil {
		t.Fatal(err)
	}
	p.events.wantOneSuccessEach(t, failoverCalls)
	p.wantOnceEach(t, failoverCalls)
	rig.Eventually(t, "one leader", func() bool { return p.Ready(t.Context()) != p.standby.Ready(t.Context()) })
	for _, service := range []*servertest.Service{p.Service, p.standby} {
		service.Signal(syscall.SIGTERM)
		if output := service.Wait().Want(0).String(); strings.Contains(output, journaltest.Password) {
			t.Errorf("the database's password is in %s", output)
		}
	}
}

func TestServeStopsWhileItsDatabaseIsAway(t *testing.T) {
	t.Parallel()
	database := journaltest.StartPostgres(t)
	s := serve(t, rig.Ready(t, rig.Anvil(t)).With("JOURNAL_URL="+database.URL), "--drain-timeout", "1s")
	standby := servertest.Start(s.user)
	s.holdSigned(s.hit(0))
	if err := database.Stop(); err != nil {
		t.Fatal(err)
	}
	s.mineAgain()
	// Without the signals, both would wait for the database for longer than the rig waits for them.
	standby.Signal(syscall.SIGTERM)
	s.Signal(syscall.SIGTERM)
	standby.Wait().Want(0)
	s.Wait().Want(3, "1 signed calls have not settled")

	if err := database.Start(); err != nil {
		t.Fatal(err)
	}
	s.Service = servertest.Start(s.user)
	s.statuses(200, postAndWait, s.hit(0), "succeeded")
	s.wantOnceEach(t, 1)
}

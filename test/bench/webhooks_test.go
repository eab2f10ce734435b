package bench

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/server/servertest"
)

// BenchmarkWebhooks measures deliveries to a receiver on loopback, of token transfers with their logs.
func BenchmarkWebhooks(b *testing.B) {
	table := newTable(b, "webhooks on the standard rig", "case", "outcomes", "seconds", "outcomes/s", "what is timed")
	for _, c := range []struct {
		name   string
		outage time.Duration
		timed  string
	}{
		{"live", 0, "from the first delivery to the last, while blocks are full"},
		{"after-outage", time.Duration(*scale * float64(time.Minute)), "the backlog of a minute of 503s; target 800/s"},
	} {
		if r, ok := median(b, c.name, withFixture(conditions{}, func(s *fixture) result { return deliver(s, c.outage) })); ok {
			table.Row(c.name, r.calls, fmt.Sprintf("%.2f", r.seconds), whole(r.rate()), c.timed)
		}
	}
}

func deliver(f *fixture, outage time.Duration) result {
	receiver := servertest.NewReceiver(f.b)
	receiver.Down.Store(outage > 0)
	s := &service{fixture: f, token: f.token(), api: servertest.Start(f.With(receiver.Settings()...))}
	defer s.api.Kill()
	const requests = 4
	calls := requests * scaled(5000)
	for range requests {
		s.api.Want(s.b, http.StatusAccepted, "POST /v1/calls", servertest.Array(0, calls/requests, s.transfer))
	}
	if outage > 0 {
		time.Sleep(outage)
		rig.Eventually(s.b, "the last outcome", func() bool { return s.api.Metric(s.b, "lanes_queue_calls") == 0 })
		receiver.Down.Store(false)
	}
	early, start := len(receiver.Await(1)), time.Now()
	results := receiver.Await(calls)
	seconds := time.Since(start).Seconds()

	ids := map[string]bool{}
	for _, r := range results {
		ids[r.ID] = true
	}
	if len(results) != calls || len(ids) != calls || slices.ContainsFunc(results, func(r servertest.Result) bool { return r.Status != "succeeded" }) {
		s.b.Fatalf("%d results came, for %d calls; want one success for each of %d", len(results), len(ids), calls)
	}
	return result{calls: calls - early, seconds: seconds}
}

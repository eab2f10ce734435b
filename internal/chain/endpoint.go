package chain

import (
	"errors"
	"log/slog"
	"net/url"
	"slices"
	"sync"
	"time"

	"github.com/sei-lanes/lanes/internal/redact"
)

// readCost sorts reads by how long a healthy node may take over them.
type readCost int

const (
	light readCost = iota
	heavy
)

var baseHedgeDelay = [...]time.Duration{light: 600 * time.Millisecond, heavy: 1500 * time.Millisecond}

const (
	maxRoundTrip = 5 * time.Second
	maxAvoidance = 30 * time.Second
)

func costOf(batch []request) readCost {
	if len(batch) > 100 || slices.ContainsFunc(batch, func(r request) bool { return r.payload > 0 }) {
		return heavy
	}
	return light
}

// endpoint is one URL and what has been learned about it.
type endpoint struct {
	host      string
	transport *transport
	redact    redact.Redactor
	log       *slog.Logger
	pacer     *pacer
	limits    *endpointLimits

	mu            sync.Mutex
	longestServed uint64 // calls in a batch
	widestLogs    uint64 // blocks in an eth_getLogs that it served
	roundTrip     [2]time.Duration
	quickest      time.Duration // of all its answers, which is about the network's share of each
	hasAnswered   bool
	checked       time.Time // when it last proved to be our chain; zero when that is in doubt
	wrongChain    error     // set for good once it turns out to serve another chain
	notBefore     time.Time // it asked, with Retry-After, for no request before then
	avoidUntil    time.Time // until then, other endpoints go first
	refusedSend   time.Time // when it last refused a transaction that another endpoint took
	failuresInRow int
	health        EndpointHealth
}

func newEndpoint(rawURL string, log *slog.Logger) (*endpoint, error) {
	u, err := url.Parse(rawURL)
	if err != nil || u.Host == "" || !slices.Contains([]string{"http", "https", "ws", "wss"}, u.Scheme) {
		// The parser's own error would quote the URL.
		return nil, errors.New("it must be http://, https://, ws:// or wss:// followed by a host")
	}
	return &endpoint{
		host: u.Host, transport: newTransport(u), redact: redact.New(u), log: log.With("host", u.Host),
		widestLogs: usualLogRange, pacer: newPacer(), limits: newEndpointLimits(),
	}, nil
}

// hedgeDelay is how long to wait for the answer to a read before sending another copy of it.
func (e *endpoint) hedgeDelay(cost readCost) time.Duration {
	e.mu.Lock()
	defer e.mu.Unlock()
	return baseHedgeDelay[cost] + 2*e.roundTrip[cost]
}

func (e *endpoint) observe(cost readCost, took time.Duration) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.roundTrip[cost] == 0 {
		e.roundTrip[cost] = took
	}
	e.roundTrip[cost] = min(e.roundTrip[cost]+(took-e.roundTrip[cost])/4, maxRoundTrip)
	if !e.hasAnswered || took < e.quickest {
		e.quickest = took
	}
	e.hasAnswered = true
}

// observeSilence drops the connection after a read got no answer. It also gives the next read longer,
// in case the node is only slow.
func (e *endpoint) observeSilence(cost readCost) {
	e.transport.drop()
	e.mu.Lock()
	defer e.mu.Unlock()
	e.roundTrip[cost] = min(2*e.roundTrip[cost]+baseHedgeDelay[cost]/4, maxRoundTrip)
}

func (e *endpoint) pause(wait time.Duration) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if until := time.Now().Add(wait); until.After(e.notBefore) {
		e.notBefore = until
	}
}

// record notes how an exchange went. After a failure other endpoints go first for a while, longer each time.
func (e *endpoint) record(failure error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.health.Requests++
	if failure == nil {
		e.failuresInRow = 0
		return
	}
	e.log.Debug("a request failed", "error", failure)
	e.health.Failures++
	e.health.LastError = failure.Error()
	e.avoidUntil = time.Now().Add(min(time.Second<<min(e.failuresInRow, 8), maxAvoidance))
	e.failuresInRow++
	if isUnanswered(failure) {
		e.checked = time.Time{} // a different node may come back at that URL
	}
}

// endpointState is a copy of the fields that decide which endpoint to use.
type endpointState struct {
	quickest                       time.Duration
	wrongChain                     error
	hasAnswered, healthy           bool
	longestServed                  uint64
	checked, notBefore, avoidUntil time.Time
	refusedSend                    time.Time
}

func (e *endpoint) state() endpointState {
	e.mu.Lock()
	defer e.mu.Unlock()
	s := endpointState{
		wrongChain: e.wrongChain, hasAnswered: e.hasAnswered, healthy: e.isHealthy(), longestServed: e.longestServed,
		checked: e.checked, notBefore: e.notBefore, avoidUntil: e.avoidUntil, refusedSend: e.refusedSend, quickest: e.quickest,
	}
	if s.notBefore.After(s.avoidUntil) {
		s.avoidUntil = s.notBefore
	}
	return s
}

// isHealthy needs e.mu held.
func (e *endpoint) isHealthy() bool { return e.wrongChain == nil && e.failuresInRow == 0 }

func (e *endpoint) report() EndpointHealth {
	e.mu.Lock()
	defer e.mu.Unlock()
	health := e.health
	health.Host, health.RoundTrip = e.host, e.roundTrip[light]
	now := time.Now()
	health.Rate, health.BatchCap, health.LogRangeCap = e.pacer.rate(now), e.limits.batch.at(now).value, e.limits.logRange.at(now).value
	health.Healthy = e.isHealthy()
	return health
}

func (e *endpoint) avoidFor(d time.Duration) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.avoidUntil = time.Now().Add(d)
}

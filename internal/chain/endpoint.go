package chain

import (
	"errors"
	"log/slog"
	"net/url"
	"slices"
	"sync"
	"time"
)

// load sorts reads by how long a healthy node may work on them.
type load int

const (
	light load = iota
	heavy
)

var basePatience = [...]time.Duration{light: 600 * time.Millisecond, heavy: 1500 * time.Millisecond}

const (
	maxRoundTrip = 5 * time.Second
	maxAvoidance = 30 * time.Second
)

func loadOf(batch []request) load {
	if len(batch) > 100 || slices.ContainsFunc(batch, func(r request) bool { return r.payload > 0 }) {
		return heavy
	}
	return light
}

// endpoint is one URL and what has been learned about it.
type endpoint struct {
	host      string
	transport *transport
	redact    redactor
	log       *slog.Logger

	mu         sync.Mutex
	batchCap   int
	bodyCap    int
	roundTrip  [2]time.Duration
	heard      bool      // it has answered something
	checked    time.Time // when it last proved to be our chain; zero when that is in doubt
	barred     error     // why it must never be used
	notBefore  time.Time // its own wish, from Retry-After
	avoidUntil time.Time // other endpoints go first
	strikes    int       // failures in a row
	health     EndpointHealth
}

func newEndpoint(rawURL string, log *slog.Logger) (*endpoint, error) {
	u, err := url.Parse(rawURL)
	if err != nil || u.Host == "" || !slices.Contains([]string{"http", "https", "ws", "wss"}, u.Scheme) {
		// The parser's own error would quote the URL.
		return nil, errors.New("it must be http://, https://, ws:// or wss:// followed by a host")
	}
	return &endpoint{
		host: u.Host, transport: newTransport(u), redact: newRedactor(u), log: log.With("host", u.Host),
		batchCap: firstBatchCap, bodyCap: firstBodyCap,
	}, nil
}

func (e *endpoint) patience(l load) time.Duration {
	e.mu.Lock()
	defer e.mu.Unlock()
	return basePatience[l] + 2*e.roundTrip[l]
}

func (e *endpoint) observe(l load, took time.Duration) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.roundTrip[l] == 0 {
		e.roundTrip[l] = took
	}
	e.roundTrip[l] = min(e.roundTrip[l]+(took-e.roundTrip[l])/4, maxRoundTrip)
	e.heard = true
}

// observeSilence allows the next read longer, in case the node is only slow.
func (e *endpoint) observeSilence(l load) {
	e.transport.drop()
	e.mu.Lock()
	defer e.mu.Unlock()
	e.roundTrip[l] = min(2*e.roundTrip[l]+basePatience[l]/4, maxRoundTrip)
}

func (e *endpoint) learnBatchCap(count uint64) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.batchCap = min(e.batchCap, int(count))
	e.log.Debug("the node caps batches", "calls", e.batchCap)
}

func (e *endpoint) learnBodyCap(size int) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.bodyCap = min(e.bodyCap, size)
	e.log.Debug("the node caps requests", "bytes", e.bodyCap)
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
		e.strikes = 0
		return
	}
	e.log.Debug("a request failed", "error", failure)
	e.health.Failures++
	e.health.LastError = failure.Error()
	e.avoidUntil = time.Now().Add(min(time.Second<<min(e.strikes, 8), maxAvoidance))
	e.strikes++
	if isUnanswered(failure) {
		e.checked = time.Time{} // whatever listens there next may be another node
	}
}

// standing is what choosing between endpoints needs to know.
type standing struct {
	barred                         error
	heard                          bool
	checked, notBefore, avoidUntil time.Time
}

func (e *endpoint) standing() standing {
	e.mu.Lock()
	defer e.mu.Unlock()
	s := standing{e.barred, e.heard, e.checked, e.notBefore, e.avoidUntil}
	if s.notBefore.After(s.avoidUntil) {
		s.avoidUntil = s.notBefore
	}
	return s
}

func (e *endpoint) report() EndpointHealth {
	e.mu.Lock()
	defer e.mu.Unlock()
	health := e.health
	health.Host, health.RoundTrip = e.host, e.roundTrip[light]
	health.Healthy = e.barred == nil && e.strikes == 0
	return health
}

func (e *endpoint) avoidFor(d time.Duration) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.avoidUntil = time.Now().Add(d)
}

// Package proxy sits between a client and a node to add network delay, inject faults and count
// calls. Only tests and benchmarks use it.
package proxy

import (
	"context"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/time/rate"
)

// Options say how the proxy misbehaves. The zero value passes everything on. Each float64 is a
// probability from 0 to 1. Faults are drawn from Seed, in the order in which requests arrive.
type Options struct {
	RoundTrip time.Duration
	Seed      uint64

	SwallowSends float64 // of sends: answered with their hash and never passed on
	LoseReplies  float64 // of messages: passed on, and then met with silence or a closed connection
	Throttle     float64 // of messages: HTTP 429 with or without Retry-After, or rate-limit errors on some calls
	NullReceipts float64 // of receipt lookups
	Lag          float64 // of messages: answered as by a node LagBlocks behind

	// RateLimit is the calls that may be made each second, and at once. A message over it gets a
	// plain-text 429, and uses none of the allowance. A batch counts as its calls, unless BatchCountsOnce.
	RateLimit       int
	BatchCountsOnce bool

	BatchCap        int  // a longer batch is refused with one error object
	Reorder         bool // shuffle the replies of a batch
	HideDevelopment bool // refuse anvil_metadata and hardhat_metadata, so that the node looks real

	LogRangeCap     uint64                  // an eth_getLogs of more blocks is refused
	HideLogs        func(block uint64) bool // eth_getLogs leaves out these blocks, whose receipts stay whole
	RestartLogIndex bool                    // logIndex counts from zero in each transaction
	StateFrom       uint64                  // the state of earlier blocks is refused
	PrunedBefore    uint64                  // so is their state, and their headers, logs, receipts and transactions
	PruneSilently   bool                    // pruned logs are empty, and pruned blocks and receipts null, with no error

	// Intercept sees each call first, and may be called concurrently. A reply from it is used instead of the node's.
	Intercept func(Call) *Reply
}

// Counts is what clients have asked, with the members of a batch counted one by one.
type Counts struct {
	Messages int            `json:"messages"`
	Calls    int            `json:"calls"`
	Pending  int            `json:"pending"` // calls that used the pending tag
	Faults   int            `json:"faults"`  // random faults that were injected
	Limited  int            `json:"limited"` // calls refused by RateLimit, which Calls includes
	ByMethod map[string]int `json:"by_method"`
}

// Proxy serves HTTP and WebSocket on one loopback port. It speaks HTTP to the node, so it carries no subscriptions.
type Proxy struct {
	URL, WebSocketURL string

	server *http.Server
	client *http.Client
	stop   context.CancelFunc

	mu       sync.Mutex
	upstream string
	options  Options
	rng      *rand.Rand
	bucket   *rate.Limiter
	counts   Counts
}

// Start serves on a free port in front of the node at upstream. The caller must Close it.
func Start(upstream string, options Options) (*Proxy, error) { return StartOn(0, upstream, options) }

// StartOn is Start with a chosen port.
func StartOn(port int, upstream string, options Options) (*Proxy, error) {
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	p := &Proxy{
		URL: "http://" + listener.Addr().String(), WebSocketURL: "ws://" + listener.Addr().String(),
		client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 256, DisableCompression: true}},
		stop:   stop, upstream: upstream,
	}
	p.Set(options)
	p.ResetCounts()
	p.server = &http.Server{Handler: p, BaseContext: func(net.Listener) context.Context { return ctx }}
	go func() { _ = p.server.Serve(listener) }() // it ends with Close
	return p, nil
}

// Close stops serving and drops every connection.
func (p *Proxy) Close() {
	p.stop()
	_ = p.server.Close() // only the listener can fail, by being closed already
	p.client.CloseIdleConnections()
}

// Set replaces the options, and seeds the faults afresh.
func (p *Proxy) Set(options Options) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.options, p.rng = options, rand.New(rand.NewPCG(options.Seed, 0))
	p.bucket = rate.NewLimiter(rate.Limit(options.RateLimit), options.RateLimit)
}

// SetUpstream puts another node behind the same URL.
func (p *Proxy) SetUpstream(upstream string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.upstream = upstream
}

// Counts covers the time since Start or ResetCounts.
func (p *Proxy) Counts() Counts {
	p.mu.Lock()
	defer p.mu.Unlock()
	counts := p.counts
	counts.ByMethod = maps.Clone(counts.ByMethod)
	return counts
}

// ResetCounts starts counting again.
func (p *Proxy) ResetCounts() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.counts = Counts{ByMethod: map[string]int{}}
}

func (p *Proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if websocket.IsWebSocketUpgrade(r) {
		p.serveSocket(w, r)
		return
	}
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return
	}
	out := p.handle(r.Context(), body, false)
	switch out.loss {
	case silence:
		<-r.Context().Done()
		fallthrough
	case hangUp:
		panic(http.ErrAbortHandler)
	case delivered:
		if out.retryAfter {
			w.Header().Set("Retry-After", "1")
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(out.status)
		_, _ = w.Write(out.body) // the client may have gone
	}
}

func (p *Proxy) serveSocket(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	handshake := p.options.RoundTrip
	p.mu.Unlock()
	time.Sleep(handshake)
	conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	context.AfterFunc(r.Context(), func() { conn.Close() })
	var writing sync.Mutex
	for {
		_, body, err := conn.ReadMessage()
		if err != nil {
			return
		}
		go func() {
			switch out := p.handle(r.Context(), body, true); out.loss {
			case silence:
			case hangUp:
				conn.Close()
			case delivered:
				writing.Lock()
				defer writing.Unlock()
				_ = conn.WriteMessage(websocket.TextMessage, out.body) // the read loop sees a dead socket
			}
		}()
	}
}

package chain

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/rpc"
)

const (
	connectTimeout = 2 * time.Second
	maxReplyBytes  = 128 << 20
	maxRetryAfter  = 30 * time.Second
)

// transport is the connection to one URL. It connects when first used, and again after drop.
type transport struct {
	url  *url.URL
	pool *http.Transport

	mu     sync.Mutex
	client *rpc.Client
	closed bool
}

func newTransport(u *url.URL) *transport {
	return &transport{url: u, pool: &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		DialContext:         (&net.Dialer{Timeout: connectTimeout}).DialContext,
		ForceAttemptHTTP2:   true,
		HTTP2:               &http.HTTP2Config{SendPingTimeout: 5 * time.Second, PingTimeout: 5 * time.Second},
		MaxIdleConnsPerHost: 1024,
		IdleConnTimeout:     time.Minute,
	}}
}

func (t *transport) isSocket() bool { return t.url.Scheme == "ws" || t.url.Scheme == "wss" }

func (t *transport) connect(ctx context.Context) (*rpc.Client, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.closed {
		return nil, rpc.ErrClientQuit
	}
	if t.client == nil {
		ctx, cancel := context.WithTimeout(ctx, connectTimeout)
		defer cancel()
		client, err := rpc.DialOptions(ctx, t.url.String(),
			rpc.WithHTTPClient(&http.Client{Transport: t}), rpc.WithWebsocketMessageSizeLimit(maxReplyBytes))
		if err != nil {
			return nil, err
		}
		t.client = client
	}
	return t.client, nil
}

// drop abandons a connection that has gone silent.
func (t *transport) drop() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.client != nil {
		go t.client.Close() // it waits for a write that may be stuck
		t.client = nil
	}
	t.pool.CloseIdleConnections()
}

func (t *transport) close() {
	t.mu.Lock()
	t.closed = true
	t.mu.Unlock()
	t.drop()
}

// httpRefusalError is an HTTP reply that does not answer the calls one by one.
type httpRefusalError struct {
	status     int
	retryAfter time.Duration
	body       []byte
}

func (r *httpRefusalError) Error() string {
	return fmt.Sprintf("HTTP %d %s %s", r.status, http.StatusText(r.status), r.body)
}

type batchKey struct{}

// RoundTrip keeps what go-ethereum's client would lose: the Retry-After header, and the single error
// object with which some providers refuse a whole batch. It also refuses redirects, which would lead to
// hosts that the user did not configure.
func (t *transport) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := t.pool.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(http.MaxBytesReader(nil, resp.Body, maxReplyBytes))
	if err != nil {
		return nil, err
	}
	opening := []byte("{")
	if req.Context().Value(batchKey{}) != nil {
		opening = []byte("[")
	}
	if resp.StatusCode/100 != 2 || !bytes.HasPrefix(bytes.TrimSpace(body), opening) {
		return nil, &httpRefusalError{resp.StatusCode, retryAfter(resp.Header.Get("Retry-After")), body}
	}
	resp.Body = io.NopCloser(bytes.NewReader(body))
	return resp, nil
}

func retryAfter(header string) time.Duration {
	var wait time.Duration
	if seconds, err := strconv.ParseUint(header, 10, 32); err == nil {
		wait = time.Duration(seconds) * time.Second
	} else if date, err := http.ParseTime(header); err == nil {
		wait = time.Until(date)
	}
	return min(max(wait, 0), maxRetryAfter)
}

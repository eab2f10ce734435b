package servertest

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/webhook"
)

// WebhookSecret is the secret in a Receiver's Settings.
const WebhookSecret = "whsec_YSBzZWNyZXQgZm9yIHRlc3RzLCBvZiAzMiBieXRlcyE="

// Delivery is one request to a Receiver.
type Delivery struct {
	Headers map[string]string `json:"headers"`
	Body    string            `json:"body"`
}

// Receiver is a webhook that fails the test unless deliveries keep the service's promises: each is small, an id
// keeps its body, and none is overtaken or comes again after a later one.
type Receiver struct {
	URL string
	// Down makes it answer 503.
	Down atomic.Bool

	t          testing.TB
	mu         sync.Mutex
	deliveries []Delivery
	bodies     map[string]string // by id
	last       string            // the latest id
	lastTaken  bool
	results    []Result
}

// NewReceiver listens on loopback until the test ends.
func NewReceiver(t testing.TB) *Receiver {
	r := &Receiver{t: t, bodies: map[string]string{}, lastTaken: true}
	server := httptest.NewServer(http.HandlerFunc(r.receive))
	t.Cleanup(server.Close)
	r.URL = server.URL
	return r
}

// Settings make this the operator's webhook.
func (r *Receiver) Settings() []string {
	return []string{"LANES_WEBHOOK_URL=" + r.URL, "LANES_WEBHOOK_SECRET=" + WebhookSecret}
}

func (r *Receiver) receive(w http.ResponseWriter, request *http.Request) {
	body, err := io.ReadAll(request.Body)
	if err != nil {
		return // the service was killed
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	headers := map[string]string{}
	for _, name := range []string{"webhook-id", "webhook-timestamp", "webhook-signature"} {
		headers[name] = request.Header.Get(name)
	}
	id := headers["webhook-id"]
	var message struct {
		Type string
		Data []Result
	}
	switch earlier, seen := r.bodies[id]; {
	case json.Unmarshal(body, &message) != nil || len(message.Data) == 0 || len(body) > webhook.MaxBodyBytes:
		r.t.Errorf("%s has a bad body of %d bytes: %.200s", id, len(body), body)
	case seen && earlier != string(body):
		r.t.Errorf("%s was\n%s\nand is now\n%s", id, earlier, body)
	case id != r.last && (seen || !r.lastTaken):
		r.t.Errorf("%s came out of order, after %s", id, r.last)
	}
	r.deliveries, r.bodies[id] = append(r.deliveries, Delivery{headers, string(body)}), string(body)
	r.last, r.lastTaken = id, r.lastTaken && id == r.last
	if r.Down.Load() {
		w.WriteHeader(http.StatusServiceUnavailable)
	} else if !r.lastTaken {
		r.lastTaken = true
		for _, result := range message.Data {
			result.Event = message.Type
			r.results = append(r.results, result)
		}
	}
}

// Deliveries lists every request so far, refused and repeated ones included.
func (r *Receiver) Deliveries() []Delivery {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.deliveries)
}

// Await returns the results of the messages that were taken, once there are at least count. A message that
// was repeated counts once.
func (r *Receiver) Await(count int) (results []Result) {
	r.t.Helper()
	rig.Eventually(r.t, "outcomes to be delivered", func() bool {
		r.mu.Lock()
		defer r.mu.Unlock()
		results = slices.Clip(r.results)
		return len(results) >= count
	})
	return results
}

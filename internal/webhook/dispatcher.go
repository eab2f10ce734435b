package webhook

import (
	"context"
	"log/slog"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sei-lanes/lanes/internal/service"
)

// State is how one receiver is doing. Its counts start when the process takes the lead, or the receiver changes.
type State struct {
	Name      string // of its key, or OperatorName
	Delivered uint64 // outcomes
	Failures  uint64 // attempts
	// Failing counts the attempts that have failed since the last success. LastError is safe to show.
	Failing   int
	LastError string
	// Oldest is when the first outcome that it has yet to take was journaled. It is zero if there is none.
	Oldest time.Time
}

// Lag is how long the oldest outcome has waited.
func (s State) Lag() time.Duration {
	if s.Oldest.IsZero() {
		return 0
	}
	return max(time.Since(s.Oldest), 0)
}

// feed is a *service.Feed.
type feed interface {
	OutcomesAfter(ctx context.Context, serial uint64) (service.OutcomePage, error)
	Subscribe(ctx context.Context, readers []string) ([]service.Cursor, error)
	Move(ctx context.Context, cursor service.Cursor) error
	Hold(ctx context.Context) error
}

// Dispatcher keeps a courier at work for each receiver while its service leads. It is a service.Subscriber,
// and is safe for concurrent use.
type Dispatcher struct {
	sender string
	render Render
	log    *slog.Logger
	client *http.Client
	shifts atomic.Pointer[[]*shift] // replaced under mu, and read without it, since mu is held across writes

	mu        sync.Mutex
	receivers []Receiver
	feed      feed                  // nil unless the service leads
	start     func(*courier) *shift // nil unless it is following the feed
}

// shift is a courier at work.
type shift struct {
	*courier
	stop context.CancelFunc
	done chan struct{}
}

// New returns a dispatcher with no receivers. Its messages name the sender, unless that is empty.
func New(sender string, render Render, log *slog.Logger) *Dispatcher {
	d := &Dispatcher{sender: sender, render: render, log: log, client: newClient()}
	d.shifts.Store(new([]*shift))
	return d
}

// Set replaces the receivers. When it returns on a leader, each new one is sure to get every later outcome, so
// call it before accepting their keys. It fails only with the journal, and the set then holds for the next lead.
func (d *Dispatcher) Set(ctx context.Context, receivers []Receiver) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.receivers = receivers
	return d.assign(ctx)
}

// States describes each receiver. A standby has none.
func (d *Dispatcher) States() []State {
	var states []State
	for _, s := range *d.shifts.Load() {
		states = append(states, s.snapshot())
	}
	return states
}

// Enrol implements service.Subscriber.
func (d *Dispatcher) Enrol(ctx context.Context, outcomes *service.Feed) error {
	return d.enrol(ctx, outcomes)
}

func (d *Dispatcher) enrol(ctx context.Context, outcomes feed) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.feed = outcomes
	return d.assign(ctx)
}

// Follow implements service.Subscriber.
func (d *Dispatcher) Follow(ctx context.Context, ending <-chan struct{}) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	d.mu.Lock()
	d.start = func(c *courier) *shift {
		ctx, stop := context.WithCancel(ctx)
		s := &shift{c, stop, make(chan struct{})}
		go func() {
			defer close(s.done)
			c.run(ctx, ending)
		}()
		return s
	}
	err := d.assign(ctx)
	d.mu.Unlock()
	if err != nil {
		cancel()
	}
	select {
	case <-ending:
	case <-ctx.Done():
	}

	d.mu.Lock()
	defer d.mu.Unlock()
	d.feed, d.start = nil, nil
	for _, s := range *d.shifts.Swap(new([]*shift)) {
		<-s.done
	}
	return err
}

// assign brings the cursors and the couriers into line with the receivers. The caller holds mu.
func (d *Dispatcher) assign(ctx context.Context) error {
	if d.feed == nil {
		return nil
	}
	// Couriers stop first, so that none moves a cursor that is being parked or handed on.
	shifts := slices.DeleteFunc(slices.Clone(*d.shifts.Load()), func(s *shift) bool {
		unwanted := !slices.ContainsFunc(d.receivers, s.same)
		if unwanted {
			s.stop()
			<-s.done
		}
		return unwanted
	})
	defer d.shifts.Store(&shifts)

	readers := make([]string, len(d.receivers))
	for i, receiver := range d.receivers {
		readers[i] = receiver.reader()
	}
	cursors, err := d.feed.Subscribe(ctx, readers)
	if err != nil || d.start == nil {
		return err
	}
	for i, receiver := range d.receivers {
		if !slices.ContainsFunc(shifts, func(s *shift) bool { return s.same(receiver) }) {
			shifts = append(shifts, d.start(&courier{
				Receiver: receiver, sender: d.sender, feed: d.feed, client: d.client, render: d.render, log: d.log.With("webhook", receiver.key.Name),
				saved: cursors[i], read: cursors[i].After, state: State{Name: receiver.key.Name},
			}))
		}
	}
	return nil
}

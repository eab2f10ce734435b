package webhook

import (
	"context"
	"crypto/rand"
	"log/slog"
	"math/bits"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/sei-lanes/lanes/internal/service"
)

// saveEvery is how many outcomes of other keys may pass before an idle receiver's cursor is journaled.
const saveEvery = 10_000

// A courier serves one receiver, one message at a time.
type courier struct {
	Receiver
	sender string
	feed   feed
	client *http.Client
	render Render
	log    *slog.Logger

	saved service.Cursor // as the journal has it
	// unsent holds the outcomes up to the serial read that the receiver may see and has not taken.
	unsent  []service.Outcome
	read    uint64
	changed <-chan struct{} // closed once there may be more to read

	mu    sync.Mutex
	state State
}

// run delivers until ctx ends. Once ending is closed, it returns as soon as it would have to wait.
func (c *courier) run(ctx context.Context, ending <-chan struct{}) {
	var current *message
	for last := false; ctx.Err() == nil; {
		var err error
		if current == nil {
			current, err = c.next(ctx, last)
		}
		if current != nil {
			if err = c.deliver(ctx, current); err == nil {
				current = nil
				continue
			}
		}
		if ctx.Err() != nil {
			return
		}
		changed, retry := c.changed, (<-chan time.Time)(nil)
		if err != nil {
			changed, retry = nil, time.After(c.failed(err))
		}
		if last {
			return
		}
		select {
		case <-changed:
		case <-retry:
		case <-ending:
			if last = true; err != nil {
				return
			}
		case <-ctx.Done():
		}
	}
}

// next returns the message to deliver, or nil if there is none. One journal write both records that the last
// message was taken, and fixes the id and the bounds of this one before the receiver can have seen it.
func (c *courier) next(ctx context.Context, last bool) (*message, error) {
	m, err := c.compose(ctx)
	if err != nil {
		return nil, err
	}
	c.update(func(s *State) { s.Oldest = m.first.Time })
	cursor := service.Cursor{Reader: c.saved.Reader, After: c.read}
	switch {
	case m.results > 0 && m.last.Serial <= c.saved.Through:
		return m, nil // it was on its way when an earlier courier stopped
	case m.results > 0:
		cursor.After, cursor.Message, cursor.Through = m.first.Serial-1, "msg_"+rand.Text(), m.last.Serial
	case cursor == c.saved, c.saved.Message == "" && cursor.After < c.saved.After+saveEvery && !last:
		return nil, nil
	}
	if err := c.feed.Move(context.WithoutCancel(ctx), cursor); err != nil {
		return nil, err
	}
	if c.saved = cursor; m.results == 0 {
		return nil, nil
	}
	return m, nil
}

// compose makes a message of the first unsent outcomes. Within the bounds of the saved message it makes that
// one again, even if other ABIs have made it longer.
func (c *courier) compose(ctx context.Context) (*message, error) {
	m := new(message)
	for {
		if m.results == len(c.unsent) {
			if more, err := c.readOn(ctx); !more {
				return m, err
			}
			continue
		}
		outcome := c.unsent[m.results]
		result := c.render.encode(outcome.Result)
		resumed := m.results > 0 && m.first.Serial <= c.saved.Through
		if outcome.Serial > c.saved.Through && (resumed || !m.takes(outcome, result)) {
			return m, nil
		}
		m.add(outcome, result)
	}
}

// readOn reports false once it has reached the journal's end.
func (c *courier) readOn(ctx context.Context) (bool, error) {
	page, err := c.feed.OutcomesAfter(ctx, c.read)
	if err != nil {
		return false, err
	}
	more := page.Last != c.read
	c.unsent = append(c.unsent, slices.DeleteFunc(page.Outcomes, func(o service.Outcome) bool { return !c.key.Sees(o.Scope) })...)
	c.read, c.changed = page.Last, page.Changed
	return more, nil
}

func (c *courier) deliver(ctx context.Context, m *message) error {
	// A leader that may have been replaced must not deliver behind its successor.
	if err := c.feed.Hold(ctx); err != nil {
		return err
	}
	if err := c.post(ctx, c.client, c.saved.Message, m.body(c.sender)); err != nil {
		return err
	}
	c.unsent = c.unsent[m.results:]
	before := c.update(func(s *State) { s.Delivered, s.Failing, s.LastError = s.Delivered+uint64(m.results), 0, "" })
	if before.Failing > 0 {
		c.log.Info("a webhook takes deliveries again", "failures", before.Failing)
	}
	return nil
}

// failed counts a failure, and returns how long to wait. It logs the first, the second, the fourth and so on.
func (c *courier) failed(err error) time.Duration {
	inARow := 1 + c.update(func(s *State) { s.Failures, s.Failing, s.LastError = s.Failures+1, s.Failing+1, err.Error() }).Failing
	pause := pauseAfter(inARow, err)
	if bits.OnesCount(uint(inARow)) == 1 {
		c.log.Warn("cannot deliver to a webhook", "cause", err, "failures", inARow, "retry_in", pause.Round(time.Millisecond).String())
	}
	return pause
}

// update returns the state as it was before the change.
func (c *courier) update(change func(*State)) State {
	c.mu.Lock()
	defer c.mu.Unlock()
	before := c.state
	change(&c.state)
	return before
}

func (c *courier) snapshot() State { return c.update(func(*State) {}) }

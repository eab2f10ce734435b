package chain

import (
	"slices"
	"sync"
	"time"
)

// silentAfter is how long reads may go without any answer before the node counts as out of reach.
const silentAfter = 2 * time.Second

// silence notices that reads are going unanswered, long before any of them gives up.
type silence struct {
	mu    sync.Mutex
	reads int       // in progress
	since time.Time // zero unless a read has begun since the last answer
}

func (s *silence) begin() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.reads++; s.since.IsZero() {
		s.since = time.Now()
	}
}

// end forgets a short silence that nobody is waiting out any more, since that shows nothing.
func (s *silence) end(answered bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.reads--; answered || s.reads == 0 && time.Since(s.since) < silentAfter {
		s.since = time.Time{}
	}
}

// OutOfReach reports whether no endpoint is answering. It makes no request.
func (c *Client) OutOfReach() bool {
	c.silence.mu.Lock()
	since := c.silence.since
	c.silence.mu.Unlock()
	mayAnswer := func(e *endpoint) bool { state := e.state(); return state.healthy || !state.checked.IsZero() }
	return !since.IsZero() && time.Since(since) >= silentAfter || !slices.ContainsFunc(c.endpoints, mayAnswer)
}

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

func (s *silence) isLong() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return !s.since.IsZero() && time.Since(s.since) >= silentAfter
}

// OutOfReach reports whether no endpoint is answering. It makes no request.
func (c *Client) OutOfReach() bool {
	mayAnswer := func(e *endpoint) bool { state := e.state(); return state.healthy || !state.checked.IsZero() }
	return c.silence.isLong() || !slices.ContainsFunc(c.endpoints, mayAnswer)
}

package chain

import (
	"sync"
	"time"
)

const (
	firstHold   = 15 * time.Second
	longestHold = 15 * time.Minute
	holdGrowth  = 4
)

// learnedLimit is a limit that one endpoint's refusal has suggested. The refusal may have been a passing
// fault, so the limit is held only for a while, and then larger requests are tried again. A limit that
// is met again soon afterwards is real, and is held for longer each time.
type learnedLimit struct {
	floor uint64 // no refusal takes the limit below this

	mu    sync.Mutex
	value uint64 // zero when nothing is known
	since time.Time
	hold  time.Duration
}

// held returns the limit and the time since the last refusal. The limit is zero if none is in force.
func (l *learnedLimit) held(now time.Time) (value uint64, age time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if age = now.Sub(l.since); age >= l.hold {
		return 0, age
	}
	return l.value, age
}

// bound returns usual, or the limit if that is in force and lower.
func (l *learnedLimit) bound(usual uint64, now time.Time) uint64 {
	if value, _ := l.held(now); value > 0 {
		return min(usual, value)
	}
	return usual
}

// guess returns what to try after an amount was refused. That is the former limit, if nothing has
// disproved it and it explains the refusal. Otherwise it is the caller's own guess.
func (l *learnedLimit) guess(refused, own uint64) uint64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.value > 0 && l.value < refused {
		return l.value
	}
	return max(own, l.floor)
}

// learn puts a limit in force.
func (l *learnedLimit) learn(value uint64, now time.Time) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch age := now.Sub(l.since); {
	case l.value == 0 || age >= holdGrowth*l.hold:
		l.hold = firstHold
	case age >= l.hold:
		l.hold = min(holdGrowth*l.hold, longestHold)
	}
	l.value, l.since = max(value, l.floor, 1), now
}

// refused lowers the limit after a refusal. It reports false if the floor leaves nothing lower to try.
func (l *learnedLimit) refused(amount, guess uint64, now time.Time) bool {
	if amount <= l.floor {
		return false
	}
	l.learn(l.guess(amount, guess), now)
	return true
}

// passed forgets the limit if the endpoint has accepted more than it.
func (l *learnedLimit) passed(amount uint64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if amount > l.value {
		l.value = 0
	}
}

func (l *learnedLimit) forget() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.value = 0
}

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
// is met again soon afterwards is held for longer each time.
type learnedLimit struct {
	floor uint64 // no refusal takes the limit below this

	mu         sync.Mutex
	value      uint64 // zero when nothing is known
	since      time.Time
	hold       time.Duration
	lessPassed bool // the endpoint has served a request within this value
	confirmed  bool // and then, after the hold, it refused a larger one again
}

// limitState is a learnedLimit at one moment.
type limitState struct {
	value     uint64 // zero if there is none, or the endpoint has since accepted more
	age       time.Duration
	inForce   bool
	confirmed bool
}

func (l *learnedLimit) at(now time.Time) limitState {
	l.mu.Lock()
	defer l.mu.Unlock()
	age := now.Sub(l.since)
	inForce := l.value > 0 && age < l.hold
	return limitState{value: l.value, age: age, inForce: inForce, confirmed: inForce && l.confirmed}
}

// bound returns usual, or the limit if that is in force and lower.
func (s limitState) bound(usual uint64) uint64 {
	if s.inForce {
		return min(usual, s.value)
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
	if value = max(value, l.floor, 1); value != l.value {
		l.lessPassed, l.confirmed = false, false
	}
	switch age := now.Sub(l.since); {
	case l.value == 0 || age >= holdGrowth*l.hold:
		l.hold, l.confirmed = firstHold, false
	case age >= l.hold:
		l.hold, l.confirmed = min(holdGrowth*l.hold, longestHold), l.lessPassed
	}
	l.value, l.since = value, now
}

// refused lowers the limit after a refusal. It reports false if the floor leaves nothing lower to try.
func (l *learnedLimit) refused(amount, guess uint64, now time.Time) bool {
	if amount <= l.floor {
		return false
	}
	l.learn(l.guess(amount, guess), now)
	return true
}

// passed notes an amount that the endpoint accepted. More than the limit disproves it.
func (l *learnedLimit) passed(amount uint64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.lessPassed = amount <= l.value; !l.lessPassed {
		l.value = 0
	}
}

func (l *learnedLimit) forget() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.value = 0
}

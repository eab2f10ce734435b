package relay

import (
	"cmp"
	"time"
)

const (
	minWindow   = 32
	firstWindow = 256
	// maxWindow is twice Nitro's queue: one block's worth being built, and the next waiting.
	maxWindow  = 2048
	maxBackoff = 30 * time.Second
)

// pace finds how many transactions may be upstream and not yet in a block: a quarter more than the
// chain drained in the last period. So the upstream's queue holds about one period's work, and the
// window widens for as long as it empties within one.
type pace struct {
	period time.Duration

	began             time.Time // of this period
	drained, previous int       // in this period, and in the last that drained any
	narrowed          time.Time
}

func newPace(blockTime time.Duration) pace {
	return pace{period: max(time.Second, 3*blockTime), previous: firstWindow}
}

func (p *pace) window() int {
	return min(max(p.drained*5/4, p.previous*5/4, minWindow), maxWindow)
}

func (p *pace) landed(count int, now time.Time) {
	if count == 0 {
		return
	}
	if now.Sub(p.began) >= p.period {
		p.began, p.previous, p.drained = now, cmp.Or(p.drained, p.previous), 0
	}
	p.drained += count
}

// pushedBack halves the window once for a burst of refusals, since they all saw the same queue.
func (p *pace) pushedBack(now time.Time) {
	if now.Sub(p.narrowed) >= p.period {
		p.previous, p.drained, p.began, p.narrowed = p.window()*2/5, 0, now, now
	}
}

// patience is how long a forwarded transaction may go without landing before it is taken for lost.
func (p *pace) patience() time.Duration { return 3 * p.period }

func backoff(strikes int) time.Duration {
	return min(100*time.Millisecond<<min(strikes, 10), maxBackoff)
}

package relay

import (
	"cmp"
	"time"
)

const (
	minWindow   = 32
	firstWindow = 256
	// maxWindow is twice the size of Nitro's queue: one block being built, and the next one
	// waiting.
	maxWindow  = 2048
	maxBackoff = 30 * time.Second
)

// pacer sets the window: how many transactions may be upstream and not yet mined. It allows a
// quarter more than the chain mined in the last period. The upstream's queue then holds about one
// period's work, and the window grows for as long as the chain keeps up.
type pacer struct {
	period time.Duration

	began             time.Time // of this period
	drained, previous int       // mined in this period, and in the last period that mined any
	narrowed          time.Time
}

func newPacer(blockTime time.Duration) pacer {
	return pacer{period: max(time.Second, 3*blockTime), previous: firstWindow}
}

func (p *pacer) window() int {
	return min(max(p.drained*5/4, p.previous*5/4, minWindow), maxWindow)
}

func (p *pacer) landed(count int, now time.Time) {
	if count == 0 {
		return
	}
	if now.Sub(p.began) >= p.period {
		p.began, p.previous, p.drained = now, cmp.Or(p.drained, p.previous), 0
	}
	p.drained += count
}

// pushedBack halves the window. It does so at most once a period, because a burst of refusals all
// come from the same full queue.
func (p *pacer) pushedBack(now time.Time) {
	if now.Sub(p.narrowed) >= p.period {
		p.previous, p.drained, p.began, p.narrowed = p.window()*2/5, 0, now, now
	}
}

// lostAfter is how long a forwarded transaction may stay unmined before it is presumed lost.
func (p *pacer) lostAfter() time.Duration { return 3 * p.period }

func backoff(failures int) time.Duration {
	return min(100*time.Millisecond<<min(failures, 10), maxBackoff)
}

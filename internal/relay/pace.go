package relay

import "time"

const (
	minWindow   = 32
	firstWindow = 256
	// maxWindow is twice Nitro's queue: one block's worth being built, and the next waiting.
	maxWindow  = 2048
	maxBackoff = 30 * time.Second
)

// pace finds how many transactions may be upstream and not yet in a block. The window widens while
// they land within target, and narrows when they take longer or the upstream pushes back.
type pace struct {
	target   time.Duration
	window   int
	narrowed time.Time
}

func newPace(blockTime time.Duration) pace {
	return pace{target: max(time.Second, 3*blockTime), window: firstWindow}
}

func (p *pace) landed(took time.Duration) {
	if took <= p.target {
		p.window = min(p.window+1, maxWindow)
	} else {
		p.window = max(p.window-1, minWindow)
	}
}

// pushedBack halves the window once for a burst of refusals, since they all saw the same queue.
func (p *pace) pushedBack(now time.Time) {
	if now.Sub(p.narrowed) >= p.target {
		p.window, p.narrowed = max(p.window/2, minWindow), now
	}
}

// patience is how long a forwarded transaction may go without landing before it is taken for lost.
func (p *pace) patience() time.Duration { return 3 * p.target }

func backoff(strikes int) time.Duration {
	return min(100*time.Millisecond<<min(strikes, 10), maxBackoff)
}

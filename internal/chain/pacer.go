package chain

import (
	"context"
	"math"
	"math/bits"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/sei-lanes/lanes/internal/clock"
)

const (
	slowestRate = 4 // calls a second
	// rateCut is what a refusal leaves of the rate.
	rateCut = 0.8
	// The rate doubles in this time after a refusal. It grows with the cube of the time, so it stays
	// near the rate that passed for most of that.
	rateDoubling = 14 * time.Second
)

// pacer keeps the calls to one endpoint under its rate limit. It delays nothing until it has met one.
type pacer struct {
	perMinute learnedLimit
	// nextRead is held by the read whose turn it is.
	nextRead chan struct{}

	mu         sync.Mutex
	bucket     *rate.Limiter
	lastSecond []servedCalls
	refusals   uint32  // a bit for each recent message, with the latest lowest
	firstRate  float64 // when pacing began
}

type servedCalls struct {
	at    time.Time
	count int
}

func newPacer() *pacer {
	return &pacer{perMinute: learnedLimit{floor: 60 * slowestRate}, nextRead: make(chan struct{}, 1), bucket: rate.NewLimiter(slowestRate, 1)}
}

// rate is the calls a second that may be made now, or zero for any number.
func (p *pacer) rate(now time.Time) float64 {
	limit := p.perMinute.at(now)
	if !limit.inForce {
		return 0
	}
	return float64(limit.value) / 60 * (1 + math.Pow(limit.age.Seconds()/rateDoubling.Seconds(), 3))
}

// wait returns when a message of so many calls may be posted. Sends go before any read that is waiting.
func (p *pacer) wait(ctx context.Context, calls int, isSend bool) error {
	if p.rate(time.Now()) == 0 {
		return nil
	}
	if isSend {
		delay, _ := p.take(calls, true, time.Now())
		return clock.Sleep(ctx, delay)
	}
	select {
	case p.nextRead <- struct{}{}:
		defer func() { <-p.nextRead }()
	case <-ctx.Done():
		return ctx.Err()
	}
	for {
		delay, taken := p.take(calls, false, time.Now())
		if taken {
			return nil
		}
		if err := clock.Sleep(ctx, delay); err != nil {
			return err
		}
	}
}

// take spends the allowance for a message, and says how long until that allowance exists. Only a send
// may spend it ahead of time.
func (p *pacer) take(calls int, ahead bool, now time.Time) (delay time.Duration, taken bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.resizeBucket(now) {
		return 0, true
	}
	// No batch costs more than a full bucket, since some endpoints count it as one call.
	reservation := p.bucket.ReserveN(now, min(calls, p.bucket.Burst()))
	if delay = reservation.DelayFrom(now); delay > 0 && !ahead {
		reservation.CancelAt(now)
		return delay, false
	}
	return delay, true
}

// resizeBucket reports whether the endpoint is being paced. The bucket holds a little under a second's
// calls, because messages do not arrive as evenly as they leave.
func (p *pacer) resizeBucket(now time.Time) bool {
	perSecond := p.rate(now)
	if perSecond > 0 {
		p.bucket.SetLimitAt(now, rate.Limit(perSecond))
		p.bucket.SetBurstAt(now, int(math.Ceil(0.8*perSecond)))
	}
	return perSecond > 0
}

// answered notes how many calls of a message were served, and whether any was refused for the rate.
func (p *pacer) answered(served int, throttled bool, now time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.lastSecond = slices.DeleteFunc(append(p.lastSecond, servedCalls{now, served}), func(s servedCalls) bool {
		return s.count == 0 || now.Sub(s.at) > time.Second
	})
	if p.refusals <<= 1; throttled {
		p.refusals |= 1
	}
}

// refusedOften tells a rate limit from a busy provider, which refuses a few messages at any rate.
func (p *pacer) refusedOften() bool {
	const lastSix = 1<<6 - 1
	return bits.OnesCount32(p.refusals&lastSix) >= 4 || bits.OnesCount32(p.refusals) >= 10
}

// slowDown lowers the rate after the refusal of a message that was posted at the given time.
func (p *pacer) slowDown(posted, now time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	served := 0
	for _, s := range p.lastSecond {
		served += s.count
	}
	sinceCut := p.perMinute.at(now).age
	perSecond, often := p.rate(now), p.refusedOften()
	switch {
	case served == 0, now.Sub(posted) > sinceCut, perSecond == 0 && !often:
		// The endpoint serves nothing at any rate, or the message left before the last cut, or it is an exception.
		return
	case perSecond == 0:
		perSecond = float64(served) / rateCut
		p.firstRate = perSecond
	case !often && perSecond < p.firstRate/2:
		// Half the rate has not ended the refusals, so they may have another cause.
		p.perMinute.forget()
		return
	default:
		perSecond *= rateCut
	}
	p.perMinute.learn(uint64(60*perSecond), now)
	// The endpoint's own bucket is empty, so this one starts empty too.
	p.resizeBucket(now)
	p.bucket.ReserveN(now, max(int(p.bucket.TokensAt(now)), 0))
}

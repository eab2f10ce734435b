package chain

import (
	"math/rand/v2"
	"testing"
	"time"

	"golang.org/x/time/rate"
)

// load offers a pacer messages of 1 to 4 calls, up to 50 a second, for two minutes of made-up time.
func load(allows func(calls int, now time.Time) bool) (served, refused int) {
	p, rng, start := newPacer(), rand.New(rand.NewPCG(1, 2)), time.Now()
	for now := start; now.Sub(start) < 2*time.Minute; now = now.Add(20 * time.Millisecond) {
		calls := 1 + rng.IntN(4)
		for delay, taken := p.take(calls, false, now); !taken; delay, taken = p.take(calls, false, now) {
			now = now.Add(delay)
		}
		if allows(calls, now) {
			served += calls
			p.answered(calls, false, now)
			continue
		}
		refused += calls
		p.answered(0, true, now)
		p.slowDown(now, now)
	}
	return served, refused
}

func TestThePacerUsesNearlyAllOfAnAllowance(t *testing.T) {
	for _, limit := range []int{10, 20, 50} {
		bucket := rate.NewLimiter(rate.Limit(limit), limit)
		served, refused := load(func(calls int, now time.Time) bool { return bucket.AllowN(now, calls) })
		if t.Logf("limit %d: %d served, %d refused", limit, served, refused); served < 120*limit*97/100 || refused > served*6/100 {
			t.Fail()
		}
	}
}

func TestRefusalsThatIgnoreTheRateHardlySlowThePacer(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	unpaced, _ := load(func(int, time.Time) bool { return true })
	if served, refused := load(func(int, time.Time) bool { return rng.IntN(10) > 0 }); served+refused < unpaced*9/10 {
		t.Errorf("made %d calls of %d", served+refused, unpaced)
	}
}

func TestASendGoesBeforeAWaitingRead(t *testing.T) {
	p, now := newPacer(), time.Now()
	p.perMinute.learn(600, now)
	p.take(8, true, now)
	readWait, _ := p.take(8, false, now)
	sendWait, _ := p.take(1, true, now)
	if later, _ := p.take(8, false, now); sendWait >= readWait || later <= readWait {
		t.Errorf("the send waits %s, and the read %s and then %s", sendWait, readWait, later)
	}
}

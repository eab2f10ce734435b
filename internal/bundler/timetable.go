package bundler

import "time"

const quickestPoll, slowestPoll = 4 * time.Millisecond, time.Second

// timetable says when to poll for the next block, so that most polls find one and none is very late.
// A block is due a block time after the last. Some chains also make one when they are sent a transaction.
//
// Every time here is one at which a request leaves this process, so the round trip cancels out.
type timetable struct {
	// headAt is the earliest at which a poll may have been able to find the head.
	headAt time.Time
	// missedAt is the latest poll that found no new block.
	missedAt time.Time
	// hits counts the latest blocks that were there when first asked for.
	hits int

	// sentAt is when the node took the first transaction since the head. It is zero if there is none.
	sentAt time.Time
	// sendToBlock is how long after that a block usually comes.
	sendToBlock time.Duration
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

func (t *timetable) sent(now time.Time) {
	if t.sentAt.IsZero() {
		t.sentAt = now
	}
}

func (t *timetable) missed(asked time.Time) { t.missedAt = asked }

// found notes a poll that found the head some blocks higher.
func (t *timetable) found(blocks uint64, asked time.Time, blockTime time.Duration) {
	// Only a miss shows that polls are not late. So they creep earlier, faster with each hit, until one misses.
	creep := blockTime / 64 << min(t.hits, 5)
	expected, earliest := t.headAt.Add(time.Duration(blocks)*(blockTime-creep)), later(t.missedAt, asked.Add(-blockTime))
	if expected.After(earliest) && expected.Before(asked) {
		t.headAt, t.hits = expected, t.hits+1
	} else {
		t.headAt, t.hits = earliest, 0
	}

	if !t.sentAt.IsZero() && t.sentAt.Before(asked) {
		// The block came between the last miss and this poll.
		wait := (later(t.missedAt, t.sentAt).Sub(t.sentAt) + asked.Sub(t.sentAt)) / 2
		t.sendToBlock, t.sentAt = (t.sendToBlock+wait)/2, time.Time{}
	}
}

// blocksDue is how many blocks should have come since the head.
func (t *timetable) blocksDue(now time.Time, blockTime time.Duration) uint64 {
	return uint64(max(now.Sub(later(t.headAt, t.missedAt)), 0) / max(blockTime, quickestPoll))
}

// nextPoll is when to poll. The longer a block is overdue, the less often it is asked for.
func (t *timetable) nextPoll(blockTime, roundTrip time.Duration) time.Time {
	due := t.headAt.Add(blockTime)
	step := min(max(blockTime/8, t.missedAt.Sub(due)/8, quickestPoll), slowestPoll)
	byClock := later(due, t.missedAt).Add(step)
	if t.sentAt.IsZero() {
		return byClock
	}
	bySend := t.sentAt.Add(t.sendToBlock)
	if t.missedAt.After(t.sentAt) {
		bySend = later(bySend, t.missedAt.Add(max(t.missedAt.Sub(t.sentAt), quickestPoll)))
	}
	// A poll that misses just before the block is due would only delay the one that finds it.
	if byClock.Sub(bySend) < min(roundTrip, 2*t.sendToBlock) {
		return byClock
	}
	return bySend
}

package bundler

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/userop"
)

// segment is simulated calls that must share an operation: those of one order key, or a lone other.
type segment struct {
	tickets []*ticket
	gas     uint64
	at      time.Time
}

// pipeline is the calls between the backlog and an operation.
type pipeline struct {
	// Ordered segments go first, since their successors wait for them.
	// Calls that were alone in their groups go next, rather than behind blocks of a large group's.
	ordered, alone, unordered []segment
	readyGas                  uint64
	// unsafe calls wait for the safe tag to reach the block of their last try.
	unsafe []*ticket
	// dear calls need more gas than any relayer can send at today's price, and would hold up the rest.
	dear []*ticket

	trials     int
	trialGas   uint64 // a guess at what the calls being simulated need
	averageGas uint64
}

// startTrials keeps enough calls simulated for the bundles that are about to be drafted.
func (e *Engine) startTrials(wanted, each uint64) {
	for e.trials < packing.MostSimulationsAtOnce && e.readyGas+e.trialGas < wanted {
		segments := e.takeSegments(packing.CallsPerSimulation(e.cfg.Chain.Limits(), each, e.averageGas))
		if len(segments) == 0 {
			return
		}
		guess := uint64(len(slices.Concat(segments...))) * e.averageGas
		e.trials++
		e.trialGas += guess
		e.spawn(func(ctx context.Context) error { return e.simulate(ctx, segments, guess) })
	}
}

func (e *Engine) isSafe(t *ticket) bool { return !e.info.Reorganises || t.after <= e.safe }

func (e *Engine) takeSegments(size int) (segments [][]*ticket) {
	mostBytes := packing.BytesPerSimulation(e.cfg.Chain.Limits())
	for bytes := uint64(0); size > 0 && bytes < mostBytes; {
		first := e.backlog.next()
		if first == nil {
			break
		}
		if !first.done && !e.isSafe(first) {
			e.unsafe = append(e.unsafe, first)
			continue
		}
		var tickets []*ticket
		more := func(t *ticket) bool {
			return size > 0 && bytes < mostBytes && e.isSafe(t) &&
				(e.cfg.Tuning.CallsPerOp == 0 || len(tickets) < e.cfg.Tuning.CallsPerOp)
		}
		for t := first; t != nil; t = e.backlog.successor(first, more) {
			tickets = append(tickets, t)
			size--
			bytes += packing.DataBytes(t.Call)
		}
		if tickets = e.dropDone(tickets); len(tickets) > 0 {
			segments = append(segments, tickets)
		}
	}
	return segments
}

// dropDone removes the calls that were cancelled while they waited.
func (e *Engine) dropDone(tickets []*ticket) []*ticket {
	return slices.DeleteFunc(tickets, func(t *ticket) bool {
		if t.done {
			e.backlog.release(t)
		}
		return t.done
	})
}

func (e *Engine) putBack(tickets []*ticket) {
	for _, t := range tickets {
		e.backlog.putBack(t)
	}
}

// simulate measures segments, journals the rejections and makes the rest ready.
func (e *Engine) simulate(ctx context.Context, segments [][]*ticket, guess uint64) error {
	tickets := slices.Concat(segments...)
	at, err := e.stateFor(ctx, tickets)
	candidates := make([]packing.Candidate, len(tickets))
	for i, t := range tickets {
		candidates[i] = t.Candidate
	}
	var verdicts []call.Result
	if err == nil {
		verdicts, err = e.simulator.Measure(ctx, candidates, at)
	}
	if err != nil {
		if errors.Is(err, userop.ErrNoPacks) {
			e.auditSoon.ring()
		}
		e.trouble(ctx, "simulate calls", err)
		sleep(ctx, retryPause, nil)
		e.update(func() {
			e.trials--
			e.trialGas -= guess
			// The node may have given up on the size.
			e.averageGas = min(2*e.averageGas, e.cfg.Chain.Limits().BlockGas)
			e.putBack(tickets)
		})
		return nil
	}

	var sorted sorting
	for rest := verdicts; len(segments) > 0; segments = segments[1:] {
		judged := min(len(rest), len(segments[0]))
		sorted.add(segments[0], rest[:judged])
		rest = rest[judged:]
	}
	// A rejection is durable before any successor can be signed, or a restart could send it after them.
	return e.transact(ctx, func() []journal.Record {
		return e.conclude(sorted.failed, sorted.verdicts)
	}, func() {
		e.trials--
		e.trialGas -= guess
		e.averageGas = packing.AverageGas(candidates[:len(verdicts)])
		for i, t := range tickets {
			t.Need = candidates[i].Need
		}
		e.putBack(sorted.again)
		e.dropDone(sorted.failed)
		now := time.Now()
		for _, tickets := range sorted.ready {
			s := segment{tickets: tickets, at: now}
			for _, t := range tickets {
				s.gas += t.BlockGas()
			}
			e.readyGas += s.gas
			switch {
			case tickets[0].Order != "":
				e.ordered = append(e.ordered, s)
			case tickets[0].alone:
				e.alone = append(e.alone, s)
			default:
				e.unordered = append(e.unordered, s)
			}
		}
	})
}

// stateFor picks the block to simulate on. An ordered call needs one that holds its predecessors,
// which the latest block of a lagging node may not.
func (e *Engine) stateFor(ctx context.Context, tickets []*ticket) (chain.At, error) {
	if !slices.ContainsFunc(tickets, func(t *ticket) bool { return t.Order != "" }) {
		return chain.Latest, nil
	}
	e.mu.Lock()
	height, fresh := e.head.Number, time.Since(e.polledAt) < e.pace.roundTrip+100*time.Millisecond
	// Nor may the block be older than the call, whose sender may have just seen a later one.
	fresh = fresh && !slices.ContainsFunc(tickets, func(t *ticket) bool { return t.arrival > e.polledFor })
	e.mu.Unlock()
	if !fresh {
		head, err := e.cfg.Chain.Header(ctx, chain.Latest)
		if err != nil {
			return 0, err
		}
		height = max(height, head.Number)
	}
	return atHeight(height), nil
}

// sorting is where simulated calls go next.
type sorting struct {
	ready    [][]*ticket
	again    []*ticket
	failed   []*ticket
	verdicts []call.Result // of failed
}

// add sorts one segment, given the verdicts on its first calls.
func (s *sorting) add(tickets []*ticket, verdicts []call.Result) {
	// Failures after the last call to be sent are tried again once it has settled. Rejected now,
	// they would be journaled before it, and so could never be retried.
	for i, verdict := range slices.Backward(verdicts) {
		if verdict.Status == call.Pending {
			verdicts = verdicts[:i+1]
			break
		}
	}
	var ready []*ticket
	for i, verdict := range verdicts {
		if verdict.Status == call.Pending {
			ready = append(ready, tickets[i])
		} else {
			s.failed, s.verdicts = append(s.failed, tickets[i]), append(s.verdicts, verdict)
		}
	}
	if len(ready) > 0 {
		s.ready = append(s.ready, ready)
	}
	s.again = append(s.again, tickets[len(verdicts):]...)
}

// conclude gives outcomes to calls that are in no operation, and returns the record of that.
func (e *Engine) conclude(tickets []*ticket, results []call.Result) []journal.Record {
	var entries []journal.Entry
	for i, t := range tickets {
		if !t.done {
			t.done = true
			entries = append(entries, journal.Entry{Ref: t.Ref, Result: results[i]})
			e.leaving = append(e.leaving, t)
		}
	}
	if len(entries) == 0 {
		return nil
	}
	return []journal.Record{{Finished: entries}}
}

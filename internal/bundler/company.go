package bundler

import (
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/packing"
)

// A call may work alone and fail in company. Either an earlier call used up what it needs, such as a
// balance, or its target allows only one call a transaction. This file tells the two apart, and keeps
// calls from meeting on chain unless their like have been simulated together.

const (
	// After one conflict, a call waits for the call before it and is simulated again. If that one used up
	// what it needs, it then fails by itself. After a second, it travels alone.
	conflictsBeforeAlone = 2
	// Forgetting a function costs only a simulation.
	mostFunctionsKept = 10_000
)

// deferral is calls that failed only in company. They wait while a call that ran before them is on its way.
type deferral struct {
	behind *pendingCall
	calls  []*pendingCall
}

func (q *callQueue) deferBehind(behind *pendingCall, calls []*pendingCall) {
	for _, c := range calls {
		q.move(c, callDeferred)
		c.conflicts++
		c.Alone = c.conflicts >= conflictsBeforeAlone
	}
	q.deferred = append(q.deferred, deferral{behind, calls})
}

// requeueDeferred queues the calls whose wait is over.
func (q *callQueue) requeueDeferred() {
	q.deferred = slices.DeleteFunc(q.deferred, func(d deferral) bool {
		over := d.behind == nil || d.behind.stage != callReady && d.behind.stage != callPacked
		if over {
			q.requeue(d.calls...)
		}
		return over
	})
}

// learnCompany notes the functions of which a simulation ran several calls, with no conflict.
func (q *callQueue) learnCompany(measured []packing.Candidate, results []call.Result) {
	if len(q.sharesTx) > mostFunctionsKept {
		clear(q.sharesTx)
	}
	const conflicted = -1
	ran := map[packing.Function]int{}
	for i, c := range measured {
		switch function := packing.FunctionOf(c.Call); {
		case c.Conflicts:
			ran[function] = conflicted
		case results[i].Status == call.Pending && ran[function] != conflicted:
			ran[function]++
		}
	}
	for function, calls := range ran {
		if calls > 1 {
			q.sharesTx[function] = true
		} else if calls == conflicted {
			delete(q.sharesTx, function)
		}
	}
}

// company is the targets in a bundle, each with the simulation that its first call came from.
type company map[common.Address]*simulation

func (in company) add(s segment) {
	for _, c := range s.calls {
		if target := c.Call.Steps[0].To; in[target] == nil {
			in[target] = s.simulation
		}
	}
}

// meetsStranger reports whether a segment would share a transaction with a call to the same target that
// it was not simulated with, when nothing has shown that to work.
func (q *callQueue) meetsStranger(s segment, in company) bool {
	return slices.ContainsFunc(s.calls, func(c *pendingCall) bool {
		other := in[c.Call.Steps[0].To]
		return other != nil && other != s.simulation && !c.Call.SkipSimulation && !q.sharesTx[packing.FunctionOf(c.Call)]
	})
}

package packing

import (
	"sync"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/userop"
)

// Forgetting a path costs only a simulation.
const mostPathsKept = 100_000

// path stands for one way through a function.
type path struct {
	function Function
	outcome  userop.Outcome
	gas      uint64
}

// Paths remembers what calls have done with all the gas that they could want. It is safe for concurrent use.
//
// Where a node caps a simulation at about a transaction's gas, as Sei does, the calls late in a simulation
// have less than ample gas. One of them may be skipping work that it would do with more. So its trial is
// believed only if a call that did have ample gas took the same path.
type Paths struct {
	mu   sync.Mutex
	seen map[path]bool
}

// trustworthy counts the first trials that can be believed. The very first always is, since no simulation
// could give its call more gas. A nil Paths believes them all.
func (p *Paths) trustworthy(calls []*call.Call, trials []userop.Trial, limits chain.Limits) int {
	if p == nil {
		return len(trials)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.seen == nil || len(p.seen) > mostPathsKept {
		p.seen = map[path]bool{}
	}
	enough := min(ampleFor(calls, limits), limits.CallGas-limits.CallGas/8)
	for i, trial := range trials {
		switch taken := (path{FunctionOf(calls[i]), trial.Outcome, trial.Gas}); {
		case calls[i].Gas > 0 || calls[i].IsPlainTransfer():
		case i == 0 || trial.Ample >= enough:
			p.seen[taken] = true
		case !p.seen[taken]:
			return i
		}
	}
	return len(trials)
}

package admission

import (
	"cmp"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/policy"
)

// CheckRows applies a policy to some rows of a list, and returns what they spend of each asset that
// has a daily cap. It fails with a *PolicyError. A nil policy allows everything.
func CheckRows(p *policy.Policy, source Source, rows []int) (call.Totals, error) {
	if p == nil {
		return nil, nil
	}
	spends := call.Totals{}
	var refusal *PolicyError
	for _, row := range rows {
		if err := p.Check(source.Call(row), spends); err != nil {
			if refusal == nil {
				refusal = &PolicyError{Of: source.Len(), First: RowName(source, row), Err: err}
			}
			refusal.Rows++
		}
	}
	if refusal != nil {
		return nil, refusal
	}
	return spends, nil
}

// DailyCaps admits calls while they fit under a policy's daily caps. That is enough to bound what leaves in
// any 24 hours: the journal counts a call from when it may run unasked until a day after it has run.
type DailyCaps struct {
	policy   *policy.Policy
	used     func(asset common.Address, now time.Time) *big.Int
	now      time.Time
	admitted call.Totals // which the journal does not count yet
}

// NewDailyCaps is given Journal.Used. A nil policy has no caps.
func NewDailyCaps(p *policy.Policy, used func(asset common.Address, now time.Time) *big.Int, now time.Time) *DailyCaps {
	return &DailyCaps{policy: p, used: used, now: now, admitted: call.Totals{}}
}

// Admit counts what some calls spend against the caps, all or none. It fails with a *policy.ViolationError.
// Nothing else may admit calls until these are in the journal, or have been given up.
func (d *DailyCaps) Admit(spends call.Totals) error {
	for _, asset := range spends.Assets() {
		used := new(big.Int).Add(d.used(asset, d.now), cmp.Or(d.admitted[asset], common.Big0))
		if err := d.policy.CheckDay(asset, used, spends[asset]); err != nil {
			return err
		}
	}
	for asset, amount := range spends {
		d.admitted.Add(asset, amount)
	}
	return nil
}

// Uncounted is the part of what a run's rows spend that the journal does not count already. That is all of
// it, unless the run began under journal format 1, which charged a whole file for a day from its start.
func (s Submission) Uncounted(spends call.Totals, now time.Time) call.Totals {
	run := s.Continues
	if run == nil || now.Sub(run.Started) >= journal.Day {
		return spends
	}
	rest := call.Totals{}
	for asset, amount := range spends {
		if more := new(big.Int).Sub(amount, cmp.Or(run.terms.Charged[asset], common.Big0)); more.Sign() > 0 {
			rest[asset] = more
		}
	}
	return rest
}

// Load measures calls that wait in the service's queue.
type Load struct{ Calls, Bytes int }

// stepOverhead is about how many bytes of memory a step takes beside its data.
const stepOverhead = 128

// LoadOf measures one call.
func LoadOf(c *call.Call) Load {
	load := Load{Calls: 1, Bytes: len(c.ID) + len(c.Order)}
	for _, step := range c.Steps {
		load.Bytes += stepOverhead + len(step.Data)
	}
	return load
}

func (l Load) plus(more Load) Load { return Load{l.Calls + more.Calls, l.Bytes + more.Bytes} }

func (l Load) exceeds(limit Load) bool { return l.Calls > limit.Calls || l.Bytes > limit.Bytes }

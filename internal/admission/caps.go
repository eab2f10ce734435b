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

// Claim is what some calls spend of the assets that one policy caps by the day.
type Claim struct {
	// Key is the API key whose policy it is. It is empty for the account's, which counts every call.
	Key    string
	Policy *policy.Policy // nil allows everything
	Spends call.Totals
}

// claims are those of one request, under its API key's policy and under the account's.
type claims []Claim

func (r Request) claims(ofAccount *policy.Policy) claims {
	return claims{{Key: r.Scope.Key, Policy: r.Policy, Spends: call.Totals{}}, {Policy: ofAccount, Spends: call.Totals{}}}
}

// add fails with a *policy.ViolationError.
func (all claims) add(c *call.Call) error {
	for _, claim := range all {
		if claim.Policy != nil {
			if err := claim.Policy.Check(c, claim.Spends); err != nil {
				return err
			}
		}
	}
	return nil
}

// Usage is Journal.Used.
type Usage func(key string, asset common.Address, now time.Time) *big.Int

// DailyCaps admits calls while they fit under policies' daily caps. That is enough to bound what leaves in
// any 24 hours: the journal counts a call from when it may run unasked until a day after it has run.
type DailyCaps struct {
	used     Usage
	now      time.Time
	admitted map[string]call.Totals // by API key; the journal does not count these yet
}

// NewDailyCaps returns the caps as they stand at one moment.
func NewDailyCaps(used Usage, now time.Time) *DailyCaps {
	return &DailyCaps{used: used, now: now, admitted: map[string]call.Totals{}}
}

// Admit counts claims against their caps, all or none. It fails with a *policy.ViolationError.
// Nothing else may admit calls until these are in the journal, or have been given up.
func (d *DailyCaps) Admit(claims ...Claim) error {
	for _, claim := range claims {
		for _, asset := range claim.Spends.Assets() {
			used := new(big.Int).Add(d.used(claim.Key, asset, d.now), cmp.Or(d.admitted[claim.Key][asset], common.Big0))
			if err := claim.Policy.CheckDay(asset, used, claim.Spends[asset]); err != nil {
				return err
			}
		}
	}
	for _, claim := range claims {
		if d.admitted[claim.Key] == nil {
			d.admitted[claim.Key] = call.Totals{}
		}
		for asset, amount := range claim.Spends {
			d.admitted[claim.Key].Add(asset, amount)
		}
	}
	return nil
}

// CheckRequest fails as Requests.Admit would under the policies, if all of a request's calls were new.
func (d *DailyCaps) CheckRequest(request Request, ofAccount *policy.Policy) error {
	claims := request.claims(ofAccount)
	for i, c := range request.Calls {
		if err := claims.add(c); err != nil {
			return &CallError{Index: i, Err: err}
		}
	}
	return d.Admit(claims...)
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

// LoadOf measures one accepted call.
func LoadOf(entry *journal.Entry) Load { return Load{Calls: 1, Bytes: entry.Size()} }

// Plus adds two loads.
func (l Load) Plus(more Load) Load { return Load{l.Calls + more.Calls, l.Bytes + more.Bytes} }

// Exceeds reports whether either measure is over its limit.
func (l Load) Exceeds(limit Load) bool { return l.Calls > limit.Calls || l.Bytes > limit.Bytes }

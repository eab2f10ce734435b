package admission

import (
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/policy"
)

// CheckRows applies a policy to some rows of a list, and returns what they spend of each asset that
// has a daily cap. It fails with a *PolicyError. A nil policy allows everything.
func CheckRows(p *policy.Policy, source Source, rows []int) (policy.Totals, error) {
	if p == nil {
		return nil, nil
	}
	spends := policy.Totals{}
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

// DailyCaps is how much of a policy's daily caps is used at one moment.
type DailyCaps struct {
	policy *policy.Policy
	now    time.Time
	used   policy.Totals
}

// NewDailyCaps starts from what was charged in the day before now, as journal.Charged gives it.
// A nil policy has no caps.
func NewDailyCaps(p *policy.Policy, charged func(asset common.Address, now time.Time) *big.Int, now time.Time) *DailyCaps {
	caps := &DailyCaps{policy: p, now: now, used: policy.Totals{}}
	if p != nil {
		for _, asset := range p.CappedDaily() {
			caps.used.Add(asset, charged(asset, now))
		}
	}
	return caps
}

// Charge counts spends against the caps, all or none, and returns the records that say so. It fails
// with a *policy.ViolationError. The caller commits the records with the calls that they count, and
// lets no other charge reach the journal in between.
func (d *DailyCaps) Charge(spends policy.Totals) ([]journal.Record, error) {
	var records []journal.Record
	for _, asset := range spends.Assets() {
		if err := d.policy.CheckDay(asset, d.used[asset], spends[asset]); err != nil {
			return nil, err
		}
		records = append(records, journal.Record{Charged: &journal.Charged{Asset: asset, Amount: spends[asset], At: d.now}})
	}
	for asset, amount := range spends {
		d.used.Add(asset, amount)
	}
	return records, nil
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

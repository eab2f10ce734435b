// Package policy bounds what calls may do: which functions they reach, and how much of each asset
// they move or approve, one at a time and over a day.
package policy

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
)

// Policy is a parsed policy file. It is safe for concurrent use.
type Policy struct {
	restricted bool // false allows every target
	rules      []rule
	caps       map[common.Address]limit
}

// A selector is the first four bytes of a step's data, or all of shorter data.
type selector string

const selectorBytes = 4

type rule struct {
	target    *common.Address // nil is any
	selectors []selector      // nil is any
}

type limit struct {
	perCall, perDay *big.Int // nil is no cap
}

// ViolationError is a refusal by the policy.
type ViolationError struct {
	Reason string
	// Daily is set if a daily cap is the cause, so that the same calls may be allowed later.
	Daily bool
}

func (v *ViolationError) Error() string { return "the policy " + v.Reason }

func violation(format string, args ...any) *ViolationError {
	return &ViolationError{Reason: fmt.Sprintf(format, args...)}
}

// Check tests one call, with all its steps together, and adds to totals what it spends of each asset
// that has a daily cap. It fails with a *ViolationError, and then leaves totals as they were.
func (p *Policy) Check(c *call.Call, totals call.Totals) error {
	for _, step := range c.Steps {
		if err := p.checkStep(step); err != nil {
			return err
		}
	}
	spends := call.Totals{}
	for _, spend := range c.Spends() {
		spends.Add(spend.Asset, spend.Amount)
	}
	for _, asset := range spends.Assets() {
		if most := p.caps[asset].perCall; most != nil && spends[asset].Cmp(most) > 0 {
			return violation("caps a call at %s base units of %s, and this one moves or approves %s", most, assetName(asset), spends[asset])
		}
	}
	for asset, amount := range spends {
		if p.caps[asset].perDay != nil {
			totals.Add(asset, amount)
		}
	}
	return nil
}

// CheckDay fails with a *ViolationError if adding an amount to what is used would pass the asset's daily cap.
func (p *Policy) CheckDay(asset common.Address, used, amount *big.Int) error {
	if most := p.caps[asset].perDay; most != nil && new(big.Int).Add(used, amount).Cmp(most) > 0 {
		refusal := violation("caps a day at %s base units of %s; pending calls and those of the last 24 hours count for %s, and this would add %s",
			most, assetName(asset), used, amount)
		refusal.Daily = true
		return refusal
	}
	return nil
}

func (p *Policy) checkStep(step call.Step) error {
	function := selector(step.Data[:min(len(step.Data), selectorBytes)])
	allows := func(r rule) bool {
		return (r.target == nil || *r.target == step.To) && (r.selectors == nil || slices.Contains(r.selectors, function))
	}
	if p.restricted && !slices.ContainsFunc(p.rules, allows) {
		return violation("does not allow %s to %s", function, step.To)
	}
	if _, capped := p.caps[step.To]; capped && step.To != call.Native && step.TokenAmount() == nil {
		return violation("caps %s, and cannot count what %s would move there", assetName(step.To), function)
	}
	return nil
}

func (s selector) String() string {
	if s == "" {
		return "a call with no data"
	}
	return fmt.Sprintf("a call of 0x%x", string(s))
}

func assetName(asset common.Address) string {
	if asset == call.Native {
		return "the native coin"
	}
	return "token " + asset.Hex()
}

// Package policy bounds what calls may do: which functions they reach, and how much of each asset
// they move or approve, one at a time and over a day.
package policy

import (
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
)

// Native stands for the chain's coin wherever an asset is an address.
var Native common.Address

// Policy is a parsed policy file. It is safe for concurrent use.
type Policy struct {
	restricted bool // false allows every target
	rules      []rule
	caps       map[common.Address]limit
}

// A selector is the first four bytes of a step's data, or all of shorter data.
type selector string

const (
	selectorBytes = 4
	wordBytes     = 32
)

type rule struct {
	target    *common.Address // nil is any
	selectors []selector      // nil is any
}

type limit struct {
	perCall, perDay *big.Int // nil is no cap
}

// amountArgument gives the position of the amount in each token function that can be counted.
// An approval counts in full, since the spender may use it at any time.
var amountArgument = map[selector]int{
	selectorOf("transfer(address,uint256)"):             1,
	selectorOf("approve(address,uint256)"):              1,
	selectorOf("increaseAllowance(address,uint256)"):    1,
	selectorOf("transferFrom(address,address,uint256)"): 2,
}

// Totals holds base units by asset.
type Totals map[common.Address]*big.Int

// Add adds an amount to an asset's total.
func (t Totals) Add(asset common.Address, amount *big.Int) {
	if t[asset] == nil {
		t[asset] = new(big.Int)
	}
	t[asset].Add(t[asset], amount)
}

// Assets lists the assets in a fixed order.
func (t Totals) Assets() []common.Address {
	return slices.SortedFunc(maps.Keys(t), common.Address.Cmp)
}

// ViolationError is a refusal by the policy.
type ViolationError struct {
	Reason string
}

func (v *ViolationError) Error() string { return "the policy " + v.Reason }

func violation(format string, args ...any) error {
	return &ViolationError{Reason: fmt.Sprintf(format, args...)}
}

// Check tests one call, with all its steps together, and adds to totals what it spends of each asset
// that has a daily cap. It fails with a *ViolationError, and then leaves totals as they were.
func (p *Policy) Check(c *call.Call, totals Totals) error {
	spends := Totals{}
	for _, step := range c.Steps {
		if err := p.checkStep(step, spends); err != nil {
			return err
		}
	}
	for _, asset := range spends.Assets() {
		if most := p.caps[asset].perCall; most != nil && spends[asset].Cmp(most) > 0 {
			return violation("caps a call at %s base units of %s, and this one moves or approves %s", most, assetName(asset), spends[asset])
		}
	}
	p.addDaily(spends, totals)
	return nil
}

// Count is Check for a call that has run already, and so cannot be refused. It adds what it can count.
func (p *Policy) Count(c *call.Call, totals Totals) {
	spends, unrestricted := Totals{}, Policy{caps: p.caps}
	for _, step := range c.Steps {
		_ = unrestricted.checkStep(step, spends) // a step that cannot be counted adds nothing more
	}
	p.addDaily(spends, totals)
}

func (p *Policy) addDaily(spends, totals Totals) {
	for asset, amount := range spends {
		if p.caps[asset].perDay != nil && amount.Sign() > 0 {
			totals.Add(asset, amount)
		}
	}
}

func (p *Policy) checkStep(step call.Step, spends Totals) error {
	function := selector(step.Data[:min(len(step.Data), selectorBytes)])
	allows := func(r rule) bool {
		return (r.target == nil || *r.target == step.To) && (r.selectors == nil || slices.Contains(r.selectors, function))
	}
	if p.restricted && !slices.ContainsFunc(p.rules, allows) {
		return violation("does not allow %s to %s", function, step.To)
	}
	if step.Value != nil {
		spends.Add(Native, step.Value)
	}
	if _, capped := p.caps[step.To]; !capped || step.To == Native {
		return nil
	}
	// Contracts from old compilers pad short calldata with zeros, so a cut-off amount may be a large one.
	argument, known := amountArgument[function]
	start := selectorBytes + argument*wordBytes
	if !known || len(step.Data) < start+wordBytes {
		return violation("caps %s, and cannot count what %s would move there", assetName(step.To), function)
	}
	spends.Add(step.To, new(big.Int).SetBytes(step.Data[start:start+wordBytes]))
	return nil
}

func (s selector) String() string {
	if s == "" {
		return "a call with no data"
	}
	return fmt.Sprintf("a call of 0x%x", string(s))
}

func assetName(asset common.Address) string {
	if asset == Native {
		return "the native coin"
	}
	return "token " + asset.Hex()
}

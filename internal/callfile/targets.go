package callfile

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/ethereum/go-ethereum/common"
	"golang.org/x/sync/singleflight"

	"github.com/sei-lanes/lanes/internal/call"
)

// codeCheck goes through calls in the order of their input. It refuses data for an address that has no
// code, unless something that runs first could deploy it.
type codeCheck struct {
	targets contractSet     // an address that is not among them has code
	orders  map[string]bool // the keys of the calls that have passed
	// ordered, if set, reports whether a call follows one of its order key that is not in this input.
	ordered func(*call.Call) bool
}

// check sets NeedsCode on the steps whose targets have yet to be deployed, and reports whether there
// were any.
func (k *codeCheck) check(c *call.Call) (marked bool, err error) {
	for i, step := range c.Steps {
		if target := k.targets[step.To]; len(step.Data) == 0 || target == nil || target.hasCode {
			continue
		}
		if i == 0 && !k.followsAnother(c) {
			return false, fmt.Errorf("target %s has no code on this chain, so the call would succeed and do nothing; "+
				`if an earlier call deploys it, give both the same "order" key, or put both in one "calls" list`, step.To)
		}
		c.Steps[i].NeedsCode, marked = true, true
	}
	k.orders[c.Order] = true
	return marked, nil
}

func (k *codeCheck) followsAnother(c *call.Call) bool {
	return c.Order != "" && (k.orders[c.Order] || k.ordered != nil && k.ordered(c))
}

// rememberedTargets bounds the memory of a Targets.
const rememberedTargets = 1 << 16

// LookupError means that the node did not say whether a target has code.
type LookupError struct{ Err error }

func (e *LookupError) Error() string { return e.Err.Error() }
func (e *LookupError) Unwrap() error { return e.Err }

// Targets checks where calls go, by the rules of a file: some addresses take nothing, and only those
// with code take data. It caches the addresses that have code, so that a steady stream of calls costs
// no round trips. It is safe for concurrent use.
type Targets struct {
	node    Chain
	account common.Address
	mu      sync.Mutex
	hasCode map[common.Address]bool
	asking  singleflight.Group
}

// NewTargets returns a Targets for the calls of an account.
func NewTargets(node Chain, account common.Address) *Targets {
	return &Targets{node: node, account: account, hasCode: map[common.Address]bool{}}
}

// Check fails with a *CallError for the first call at fault, or with a *LookupError. It sets
// NeedsCode on a step whose target may yet be deployed. Ordered reports whether a call follows one of
// its order key from an earlier request.
func (t *Targets) Check(ctx context.Context, calls []*call.Call, ordered func(*call.Call) bool) error {
	for i, c := range calls {
		for _, step := range c.Steps {
			if err := checkDestination(step.To, t.account); err != nil {
				return &CallError{i, badValue("to", step.To.Hex(), err)}
			}
		}
	}
	unknown, err := t.lookUp(ctx, calls)
	if err != nil {
		return &LookupError{err}
	}
	if len(unknown) == 0 {
		return nil
	}
	code := codeCheck{targets: unknown, orders: map[string]bool{}, ordered: ordered}
	for i, c := range calls {
		if _, err := code.check(c); err != nil {
			return &CallError{i, err}
		}
	}
	return nil
}

// lookUp asks about the targets that are not known to have code. A burst of requests for one new target shares
// a lookup, but only if that finds code, since any other answer may be older than a request.
func (t *Targets) lookUp(ctx context.Context, calls []*call.Call) (contractSet, error) {
	unknown, asked := t.unknown(calls), false
	ask := func() (_ any, err error) {
		if asked = true; len(unknown) > 0 {
			if err = unknown.fill(ctx, t.node); err == nil {
				t.remember(unknown)
			}
		}
		return nil, err
	}
	if len(unknown) == 1 {
		target := slices.Collect(maps.Keys(unknown))[0]
		if _, err, _ := t.asking.Do(target.Hex(), ask); asked {
			return unknown, err
		}
		unknown = t.unknown(calls)
	}
	_, err := ask()
	return unknown, err
}

func (t *Targets) unknown(calls []*call.Call) contractSet {
	t.mu.Lock()
	defer t.mu.Unlock()
	unknown := contractSet{}
	for _, c := range calls {
		for _, step := range c.Steps {
			if len(step.Data) > 0 && !t.hasCode[step.To] {
				unknown.entry(step.To)
			}
		}
	}
	return unknown
}

func (t *Targets) remember(answered contractSet) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.hasCode) > rememberedTargets {
		clear(t.hasCode)
	}
	for address, target := range answered {
		if target.hasCode {
			t.hasCode[address] = true
		}
	}
}

package callfile

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/ethereum/go-ethereum/common"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/sei-lanes/lanes/internal/call"
)

// CallError is what is wrong with one call of a request.
type CallError struct {
	Index int // from 0
	Err   error
}

func (e *CallError) Error() string { return fmt.Sprintf("call %d: %v", e.Index+1, e.Err) }
func (e *CallError) Unwrap() error { return e.Err }

// ParseCalls reads one JSON call or an array of them, by the rules of a file, and stops at the
// first fault. A call without an id keeps an empty one. Its errors are safe to print.
func ParseCalls(body []byte, account common.Address) (calls []*call.Call, isArray bool, err error) {
	parser := newCallParser(account)
	if !bytes.HasPrefix(bytes.TrimSpace(body), []byte("[")) {
		c, err := parser.parse(body)
		if err != nil {
			return nil, false, err
		}
		return []*call.Call{c}, false, nil
	}

	decoder := jsontext.NewDecoder(bytes.NewBuffer(body), jsontext.AllowDuplicateNames(true))
	_, err = decoder.ReadToken()
	for err == nil && decoder.PeekKind() != ']' {
		var text jsontext.Value
		if text, err = decoder.ReadValue(); err == nil {
			c, err := parser.parse(text)
			if err != nil {
				return nil, true, &CallError{len(calls), err}
			}
			calls = append(calls, c)
		}
	}
	if err == nil {
		_, err = decoder.ReadToken()
	}
	switch {
	case err != nil:
		return nil, true, describeSyntax(err)
	case len(bytes.TrimSpace(body[decoder.InputOffset():])) > 0:
		return nil, true, errors.New("text follows the array")
	case len(calls) == 0:
		return nil, true, errors.New("the array has no calls")
	}
	return calls, true, nil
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
}

// NewTargets returns a Targets for the calls of an account.
func NewTargets(node Chain, account common.Address) *Targets {
	return &Targets{node: node, account: account, hasCode: map[common.Address]bool{}}
}

// Check fails with a *CallError for the first call at fault, or with a *LookupError.
func (t *Targets) Check(ctx context.Context, calls []*call.Call) error {
	for i, c := range calls {
		for _, step := range c.Steps {
			if err := checkDestination(step.To, t.account); err != nil {
				return &CallError{i, badValue("to", step.To.Hex(), err)}
			}
		}
	}
	unknown := t.unknown(calls)
	if len(unknown) == 0 {
		return nil
	}
	if err := unknown.fill(ctx, t.node); err != nil {
		return &LookupError{err}
	}
	t.remember(unknown)
	for i, c := range calls {
		if err := unknown.checkCode(c); err != nil {
			return &CallError{i, err}
		}
	}
	return nil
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

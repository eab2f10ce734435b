package bundler

import (
	"context"
	"errors"
	"time"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/userop"
)

// vet asks the EntryPoint whether a trip's bundle would revert, and sets aside the operation that
// it blames. The others go again in the next bundle.
func (e *Engine) vet(ctx context.Context, r *relayer, t *bundleAttempt) (valid bool, err error) {
	data, _ := e.callData(r, t, nil)
	gas := min(t.gas, e.cfg.Chain.Limits().CallGas)
	_, err = e.cfg.Chain.Call(ctx, chain.Message{From: r.Address(), To: contracts.EntryPointAddress, Data: data, Gas: gas}, chain.Latest)
	var reverted *chain.RevertError
	if !errors.As(err, &reverted) {
		if err != nil {
			e.trouble(ctx, "simulate a bundle", err)
			sleep(ctx, retryPause, nil)
		}
		// Recovered bytes may be in a pool, where a second bundle of their operations would revert.
		return ctx.Err() == nil && (err == nil || t.raw != nil), ctx.Err()
	}
	refusal := userop.ParseRefusal(reverted.Data)
	if gas < t.gas && (refusal.Code() == "AA95" || len(reverted.Data) == 0) {
		return true, nil // validation passed, and then the simulation's own cap ran out
	}
	if refusal.Code() != "AA25" {
		e.trouble(ctx, "send a bundle", errors.New(refusal.Reason))
	}
	e.auditSoon.ring()
	err = nil
	e.update(func() {
		blamed := t.ops
		if refusal.Index >= 0 && refusal.Index < len(t.ops) {
			blamed = t.ops[refusal.Index : refusal.Index+1]
		}
		for _, op := range blamed {
			err = errors.Join(err, e.setAside(op, refusal))
		}
	})
	return false, err
}

func (e *Engine) setAside(op *operation, refusal userop.Refusal) error {
	now := time.Now()
	carried, _ := op.carried()
	switch refusal.Code() {
	case "AA25":
		op.handleSetback(setback{kind: slotSeemsUsed}, now)
	case "AA26", "AA23":
		if carried.VerificationGas == e.cfg.Tuning.VerificationGas {
			return &VerificationGasError{Set: carried.VerificationGas}
		}
		e.packer.ValidationFailed(carried.VerificationGas)
		op.handleSetback(setback{kind: validationFailed, reason: refusal.Reason}, now)
	default:
		op.handleSetback(setback{kind: bundleFailed, reason: refusal.Reason}, now)
	}
	return nil
}

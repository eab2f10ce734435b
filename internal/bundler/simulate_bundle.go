package bundler

import (
	"context"
	"errors"
	"time"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/userop"
)

// The EntryPoint's codes for refusing an operation.
const (
	codeValidationReverted = "AA23"
	codeInvalidNonce       = "AA25"
	codeOverVerification   = "AA26"
	codeOutOfGas           = "AA95"
)

// simulateBundle asks the EntryPoint whether the attempt's bundle would revert. If so, the operation
// that it blames has a setback, and the others go again in the next bundle.
func (snd *sender) simulateBundle(ctx context.Context) (valid bool, err error) {
	// Operations that go a second time may have been stopped by a fork.
	if err := snd.checkGasPrices(ctx, gasAgeInTrouble); err != nil {
		return false, err
	}
	a := snd.attempt
	data, _ := snd.callData(nil)
	gas := min(a.gas, snd.cfg.Chain.Limits().CallGas)
	_, err = snd.cfg.Chain.Call(ctx, chain.Message{From: snd.relayer.Address(), To: contracts.EntryPointAddress, Data: data, Gas: gas}, chain.Latest)
	reverted, didRevert := errors.AsType[*chain.RevertError](err)
	if !didRevert {
		if err != nil {
			snd.noteTrouble(ctx, "simulate a bundle", err)
			sleep(ctx, retryPause, nil)
		}
		// A recovered transaction is sent even without an answer. It may be in a mempool already, and a
		// second bundle of the same operations would then revert.
		return ctx.Err() == nil && (err == nil || snd.raw != nil), ctx.Err()
	}
	refusal := userop.ParseRefusal(reverted.Data)
	if gas < a.gas && (refusal.Code() == codeOutOfGas || len(reverted.Data) == 0) {
		return true, nil // validation passed, and then the node's cap on a simulation ran out
	}
	if refusal.Code() != codeInvalidNonce {
		snd.noteTrouble(ctx, "send a bundle", errors.New(refusal.Reason))
	}
	blamed := a.ops
	if refusal.Index >= 0 && refusal.Index < len(a.ops) {
		blamed = a.ops[refusal.Index : refusal.Index+1]
	}
	var fatal error
	snd.auditSoon.signal()
	snd.store.update(func(s *state, now time.Time) {
		for _, op := range blamed {
			fatal = errors.Join(fatal, s.entryPointRefused(op, refusal, now))
		}
	})
	return false, fatal
}

// entryPointRefused handles a refusal in simulation. It fails if the cause is a limit that the user set.
func (s *state) entryPointRefused(op *operation, refusal userop.Refusal, now time.Time) error {
	kind := bundleFailed
	switch refusal.Code() {
	case codeInvalidNonce:
		kind = slotSeemsUsed
	case codeOverVerification, codeValidationReverted:
		carried, _ := op.carried()
		if carried.VerificationGas == s.tuning.VerificationGas {
			return &VerificationGasError{Set: carried.VerificationGas}
		}
		s.packer.ValidationFailed(carried.VerificationGas, s.view.limits.Schedule)
		kind = validationFailed
	}
	op.handleSetback(setback{kind: kind, reason: refusal.Reason}, now)
	return nil
}

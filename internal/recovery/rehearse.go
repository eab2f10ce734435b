package recovery

import (
	"context"
	"errors"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/lane"
)

// Rehearse does to a journal what a real run would before it plans, and fails as that would. It is for a
// journal that keeps its changes in memory, so it shuts nobody out and waits for no block. Adopt says
// whether the user has asked to adopt the account.
func (r Reconciler) Rehearse(ctx context.Context, adopt bool, adoption Adoption) error {
	// An engine may be running beside it. The journal was read after this head, so it has all that the engine
	// had signed by then, and also all that had landed by its own latest block.
	info := r.Node.Info()
	comparison := Comparison{Head: info.Head, AcceptShorter: adopt}
	if tip := r.Journal.OnChain().Tip().Number; tip > info.Head.Number {
		if header, err := r.Node.Header(ctx, chain.At(tip)); err == nil {
			comparison.Head = header
		}
	}
	view, err := r.Reconcile(ctx, comparison)
	if AdoptsItself(info, err) || adopt && errors.As(err, new(*ForeignError)) {
		comparison.Lanes = lane.Max
		if view, err = r.Reconcile(ctx, comparison); errors.As(err, new(*ForeignError)) {
			_, err = r.Recover(ctx, view, adoption)
		}
		return err
	}
	if err == nil {
		err = r.AcceptSince(ctx, adoption.Since)
	}
	if err != nil {
		return err
	}
	return r.LookAgain(ctx, view)
}

package recovery

import (
	"context"
	"errors"

	"github.com/sei-lanes/lanes/internal/lane"
)

// Rehearse does to a journal what a real run would before it plans, and fails as that would. It is for a
// journal that keeps its changes in memory, so it shuts nobody out and waits for no block. Adopt says
// whether to read back the calls that another journal sent.
func (r Reconciler) Rehearse(ctx context.Context, adopt bool, adoption Adoption) error {
	info := r.Node.Info()
	comparison := Comparison{Head: info.Head, BesideWriter: true}
	view, err := r.Reconcile(ctx, comparison)
	if foreign := errors.As(err, new(*ForeignError)); foreign && adopt || !foreign && AdoptsItself(info, err) {
		comparison.Lanes = lane.Max
		if view, err = r.Reconcile(ctx, comparison); errors.As(err, new(*ForeignError)) {
			_, err = r.Recover(ctx, view, adoption)
		}
		return err
	}
	if err != nil {
		return err
	}
	return r.LookAgain(ctx, view)
}

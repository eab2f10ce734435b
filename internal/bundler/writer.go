package bundler

import (
	"context"
	"io"
	"slices"
	"time"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/userop"
)

// writer is this engine's claim on the account's writer lock. The claim names the word and the tally that
// the journal's packs have left there. So the engine's packs run only if no other pack has come between, and
// once one of them has run, no other writer's can.
type writer struct {
	// claim is nil while there is none. One can be made only when no operation is open, since each of those
	// may or may not add to the tally.
	claim *userop.Writer
	// wonAt is a block in which one of its packs ran, or zero.
	wonAt uint64
	// takingOver is set in an engine that is only to land its claim, from any tally. It leaves every other
	// operation to be read once it has won.
	takingOver bool
}

// ownShare picks the open operations that the engine is to send. In a takeover those are only the claim, and
// any that a reorganisation has put back before it on its lane.
func (w *writer) ownShare(open []journal.Operation) []journal.Operation {
	if !w.takingOver {
		return open
	}
	claim := slices.IndexFunc(open, func(op journal.Operation) bool { return userop.HeaderOf(op.Op.CallData).Word == w.claim.Word() })
	return slices.DeleteFunc(slices.Clone(open), func(op journal.Operation) bool { return claim < 0 || op.Op.Slot.Lane != open[claim].Op.Slot.Lane })
}

// settled notes what became of one of the journal's packs, in a block.
func (w *writer) settled(header userop.Header, landing userop.Landing, block uint64) {
	switch {
	case w.claim == nil || header.Word != w.claim.Word():
	case landing.ShutOut && !w.takingOver:
		// Either another writer has won, or a reorganisation has changed which of our earlier packs ran.
		// The tally will tell, once the rest have settled.
		*w = writer{}
	case landing.Report != nil && w.wonAt == 0:
		w.wonAt = block
	}
}

// sawSafe lets packs leave the claim out, once no reorganisation can undo it.
func (w *writer) sawSafe(block uint64) {
	if w.wonAt != 0 && w.wonAt <= block {
		w.claim.Holds = true
	}
}

// wantsClaim reports that the engine has no claim, and could make one.
func (s *state) wantsClaim() bool { return s.writer.claim == nil && s.ops.count() == 0 && !s.draining }

// mayDraft reports whether new calls may be packed.
func (s *state) mayDraft(now time.Time) bool {
	return s.mayStartCalls(now) && s.writer.claim != nil && !s.ops.awaitsFormerWriter(&s.writer.claim.Claim)
}

func (e *Engine) newClaim(former userop.Word, tally uint64) (*userop.Writer, error) {
	claim := &userop.Writer{Claim: userop.Claim{Former: former, Tally: tally}, Secret: e.cfg.Secret}
	_, err := io.ReadFull(e.cfg.Entropy, claim.Salt[:])
	return claim, err
}

// makeClaim claims the lock once the operations of earlier claims have settled.
func (a auditor) makeClaim(ctx context.Context) error {
	var (
		wanted bool
		cursor uint64
	)
	a.store.locked(func(s *state, _ time.Time) { wanted, cursor = s.wantsClaim(), s.view.cursor.Number })
	if !wanted {
		return nil
	}
	lock, err := userop.ReadLock(ctx, a.cfg.Chain, a.domain.Account, chain.At(cursor))
	if err != nil {
		return retryable(err)
	}
	if known := a.cfg.Journal.OnChain(); lock.Tally != known.Sum || len(known.Unsure) > 0 {
		return errSurprised
	}
	claim, err := a.newClaim(lock.Word, lock.Tally)
	if err == nil {
		a.store.update(func(s *state, _ time.Time) { s.writer.claim = claim })
	}
	return err
}

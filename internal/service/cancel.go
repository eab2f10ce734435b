package service

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/journal"
)

// cancelsPerCommit bounds the size of one journal record.
const cancelsPerCommit = 4096

// Cancel withdraws a client's call, and returns its result. If that is final, the call will never run.
// Otherwise it has run, or it still may: a void is competing for its slot, a reorganisation could undo the void, or
// a file that is being sent has it as a row.
func (in *Intake) Cancel(ctx context.Context, scope call.Scope, id string) (result Result, final bool, err error) {
	if err := in.cancelIfSpooled(ctx, scope, id); err != nil {
		return Result{}, false, err
	}
	if err := in.engine.Cancel(ctx, keyOf(scope, id)); err != nil {
		return Result{}, false, err
	}
	// Posting a rejected call again retries it, so no request may come between reading and cancelling one.
	in.deciding.Lock()
	defer in.deciding.Unlock()
	entry, err := lookUp(ctx, in.journal, scope, id)
	if err != nil {
		return Result{}, false, err
	}
	if row := in.reserved.Load().entry(id); row != nil && row.Batch == scope.Stored() {
		return Result{ID: id, Scope: scope, Result: entry.Result}, false, nil // its file may be about to try it again
	}
	if entry.Status == call.Rejected {
		outcomes, err := in.journal.Commit(ctx, journal.Record{Finished: []journal.Entry{cancelled(entry)}})
		if err != nil {
			return Result{}, false, err
		}
		entry.Result = cancelled(entry).Result
		in.onFinished(outcomes)
	}
	return Result{ID: id, Scope: scope, Result: entry.Result}, entry.Status.NoEffect() && !in.journal.CouldBeUndone(entry.Placement), nil
}

// cancelIfSpooled leaves the engine with the call if it is still pending.
func (in *Intake) cancelIfSpooled(ctx context.Context, scope call.Scope, id string) error {
	if in.queue.spoolIsEmpty() {
		return nil
	}
	in.deciding.Lock()
	defer in.deciding.Unlock()
	entry, err := lookUp(ctx, in.journal, scope, id)
	if err != nil || !entry.Spooled {
		return err
	}
	defer in.noteSpool()
	return in.cancelSpooled(ctx, bundler.CancelledOnRequest, entry)
}

func cancelled(entry journal.Entry) journal.Entry {
	return journal.Entry{Ref: entry.Ref, Result: call.Result{Status: call.Cancelled, Reason: bundler.CancelledOnRequest, Placement: entry.Placement}}
}

// UnfinishedRuns lists the runs that began and have not ended, oldest first.
func (s *Service) UnfinishedRuns(ctx context.Context) (runs []journal.Run, err error) {
	err = s.withJournal(ctx, func(history *journal.Journal) error {
		runs = history.State().Runs
		return nil
	})
	return runs, err
}

// CancelRun gives up an unfinished run, and counts by status what became of its pending calls. An
// empty operation competes for the slot of each one that the run has signed. Either may land, so a
// call may yet succeed.
func (s *Service) CancelRun(ctx context.Context, run journal.Run) (map[call.Status]int, error) {
	c := cancellation{run: run.ID, ceiling: run.Ceiling, outcomes: map[call.Status]int{}}
	return c.outcomes, s.withJournal(ctx, func(history *journal.Journal) error {
		if err := s.voidSigned(ctx, history, c); err != nil {
			return err
		}
		released, err := history.Commit(context.WithoutCancel(ctx), journal.Record{RunEnded: run.ID})
		if err != nil {
			return fmt.Errorf("%w: %w", job.ErrUnfinished, err)
		}
		c.count(released)
		return nil
	})
}

// CancelAccepted is CancelRun for every pending call that was accepted while serving.
func (s *Service) CancelAccepted(ctx context.Context) (map[call.Status]int, error) {
	c := cancellation{run: journal.NoRun, outcomes: map[call.Status]int{}}
	return c.outcomes, s.withJournal(ctx, func(history *journal.Journal) error {
		// The unsigned calls go first. That needs no delegation, and keeps the next leader from
		// sending them even if voiding the rest fails.
		for unsigned, err := range history.Waiting(ctx) {
			if err != nil {
				return err
			}
			unsigned = slices.DeleteFunc(unsigned, func(entry journal.Entry) bool { return entry.Origin() != journal.OriginService })
			for i, entry := range unsigned {
				unsigned[i] = cancelled(entry)
			}
			finished, err := history.Commit(ctx, journal.Record{Finished: unsigned})
			if err != nil {
				return err
			}
			c.count(finished)
		}
		return s.voidSigned(ctx, history, c)
	})
}

// cancellation says whose calls are given up, and counts their outcomes.
type cancellation struct {
	run      uint64
	ceiling  *big.Int // that the run has kept, or nil
	outcomes map[call.Status]int
}

func (c cancellation) count(finished []journal.Entry) {
	for _, entry := range finished {
		if entry.Run == c.run && entry.Status != call.Pending {
			c.outcomes[entry.Status]++
		}
	}
}

// voidSigned runs an engine until the signed calls, if there are any, have been voided or have run.
func (s *Service) voidSigned(ctx context.Context, history *journal.Journal, c cancellation) error {
	if history.State().SignedCalls(c.run) == 0 {
		return nil
	}
	if _, err := account.Preflight(ctx, s.cfg.Chain, s.cfg.Roster); err != nil {
		return err
	}
	e, err := s.openAdopting(ctx, history, engineOptions{shape: s.configuredShape(), ceiling: s.cfg.ceiling(c.ceiling), onFinished: c.count}, job.Takeover{})
	if err != nil {
		return err
	}
	e.CancelRun(c.run)
	e.Start(ctx)
	defer e.Stop()
	if err := e.Await(ctx, bundler.Stats.Settled); err != nil {
		return fmt.Errorf("%w: %w", job.ErrUnfinished, err)
	}
	return nil
}

package journal

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
)

// move is stored in both the source and the destination of a move, so that they are never usable at the
// same time.
type move struct {
	Token string `json:"token"`          // the same at both ends
	From  string `json:"from,omitempty"` // set at the destination, until the move is complete
	To    string `json:"to,omitempty"`   // set at the source, for good
}

func (m move) check(location string) error {
	switch {
	case m.To != "":
		return &MovedError{From: location, To: m.To}
	case m.From != "":
		return &InterruptedMoveError{From: m.From, To: location}
	}
	return nil
}

// Moved describes a completed move.
type Moved struct {
	From string `json:"from"`
	To   string `json:"to"`
	Counts
}

// Move copies a whole journal to another store, which must not hold one that is in use. The source then
// refuses to open. After an interruption at most one of the two opens, and Move can be run again.
func Move(ctx context.Context, from, to Options) (moved Moved, err error) {
	if from.Identity != to.Identity {
		return Moved{}, unusable("%v cannot take the journal of %v", to.Identity, from.Identity)
	}
	source, err := open(ctx, from)
	if err != nil {
		return Moved{}, err
	}
	defer func() { err = errors.Join(err, source.Close()) }()
	target, err := open(ctx, to)
	if err != nil {
		return Moved{}, err
	}
	defer func() { err = errors.Join(err, target.Close()) }()

	leaving, arriving := source.state.durable.Move, target.state.durable.Move
	if copied := leaving.To != "" && arriving.From != "" && leaving.Token == arriving.Token; !copied {
		if err := leaving.check(source.Location()); err != nil {
			return Moved{}, err
		}
		if arriving == (move{}) && !target.state.unused() {
			return Moved{}, unusable("%s already has a journal for %v, and two cannot be merged", target.Location(), to.Identity)
		}
		if source.state.unused() && len(source.state.sequences.durable) == 0 {
			return Moved{}, &NothingToMoveError{source.Location()}
		}
		token := rand.Text()
		if err := target.copyFrom(ctx, source, move{Token: token, From: source.Location()}); err != nil {
			return Moved{}, fmt.Errorf("copying the journal: %w", err)
		}
		if err := source.setMove(ctx, move{Token: token, To: target.Location()}); err != nil {
			return Moved{}, err
		}
	}
	return Moved{source.Location(), target.Location(), target.Counts()}, target.setMove(ctx, move{})
}

// unused reports whether the journal knows of nothing that was accepted, signed or charged.
func (s *state) unused() bool {
	return s.durable.Serial == 0 && s.durable.pending+s.durable.Spool.Calls == 0 &&
		len(s.runs.durable)+len(s.operations.durable)+len(s.transactions.durable)+len(s.charges.durable) == 0
}

func (j *Journal) setMove(ctx context.Context, m move) error {
	return j.changeExclusively(ctx, func() error {
		j.state.next.Move = m
		return nil
	})
}

// copyFrom replaces the journal's contents with those of source, and leaves it marked as an unfinished
// move.
func (j *Journal) copyFrom(ctx context.Context, source *Journal, arriving move) error {
	if err := j.setMove(ctx, arriving); err != nil {
		return err
	}
	return j.changeExclusively(ctx, func() error {
		now := source.now()
		if _, err := addPages(j.store.Archive(), now.outcomePages(ctx, span{0, now.Serial}, Filter{})); err != nil {
			return err
		}
		if err := copySpool(ctx, j.store.Archive(), source.Spool()); err != nil {
			return err
		}
		j.sweeper = sweeper{}
		copied := &Replay{identity: j.options.Identity}
		for next := range source.state.snapshot(j.options.Identity).items() {
			if err := copied.Add(next); err != nil {
				return err
			}
		}
		copied.state.next.Move = arriving
		j.publish(copied.state)
		return nil
	})
}

// changeExclusively makes a change that no record describes. It archives every outcome, runs change, and
// stores a snapshot of the resulting state.
func (j *Journal) changeExclusively(ctx context.Context, change func() error) error {
	return j.exclusively(ctx, func() error {
		if err := j.compactNow(); err != nil {
			return err
		}
		if err := change(); err != nil {
			return j.stopWrites(err)
		}
		j.publish(j.state)
		return j.compactNow()
	})
}

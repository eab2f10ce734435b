package bundler

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/userop"
)

// An answer that a lagging node could have given is asked for again this often.
const (
	lagTries = 10
	lagPause = 50 * time.Millisecond
)

// headerAt reads a block that a node has said exists, and that another behind the same balancer may lack.
func (e *Engine) headerAt(ctx context.Context, number uint64) (chain.Header, error) {
	for try := 1; ; try++ {
		header, err := e.cfg.Chain.Header(ctx, atHeight(number))
		if try == lagTries || !errors.Is(err, chain.ErrNotFound) {
			return header, err
		}
		sleep(ctx, lagPause, nil)
	}
}

// checkAnchor fails with a HistoryError if the block of the latest outcome is not in the chain.
func (e *Engine) checkAnchor(ctx context.Context, anchor journal.Anchor, head chain.Header) error {
	if anchor == (journal.Anchor{}) {
		return nil
	}
	if head.Number < anchor.Number {
		return &HistoryError{fmt.Sprintf("an outcome was read from block %d, and the chain ends at block %d", anchor.Number, head.Number)}
	}
	header, err := e.headerAt(ctx, anchor.Number)
	switch {
	case errors.Is(err, chain.ErrPruned), errors.Is(err, chain.ErrNotFound) && head.Number-anchor.Number > mostBlocksBehind:
		return nil // too old to check, and far too old to be reorganised
	case err != nil:
		return err
	case header.Hash != anchor.Hash:
		return &HistoryError{fmt.Sprintf("an outcome was read from block %d with hash %s, and that block now has hash %s", anchor.Number, anchor.Hash, header.Hash)}
	}
	return nil
}

// comparison is how the chain's sequences differ from the journal's.
type comparison struct {
	changed []lane.Slot // idle lanes, at the chain's sequence
	ahead   string      // the first lane that was used without the journal
	behind  string      // the first lane that lacks a use which the journal recorded
}

// compareLanes checks the chain's sequences, from lane first on, against the journal's.
func compareLanes(state journal.State, first uint64, sequences []uint64) (c comparison) {
	open := map[uint64]lane.Slot{}
	for _, op := range state.Operations {
		open[op.Op.Slot.Lane] = op.Op.Slot
	}
	for i, actual := range sequences {
		key := first + uint64(i)
		least, most := state.Sequences[key], state.Sequences[key]
		if slot, busy := open[key]; busy {
			least, most = slot.Sequence, slot.Sequence+1
		} else if actual != least {
			c.changed = append(c.changed, lane.Slot{Lane: key, Sequence: actual})
		}
		switch {
		case actual > most && c.ahead == "":
			c.ahead = fmt.Sprintf("lane %d has been used %d times, and this journal knows of %d", key, actual, most)
		case actual < least && c.behind == "":
			c.behind = fmt.Sprintf("lane %d has been used %d times, and this journal recorded %d", key, actual, least)
		}
	}
	return c
}

// growLanes reads more lanes before the pool runs out.
func (e *Engine) growLanes(ctx context.Context) error {
	e.mu.Lock()
	first, count := e.ops.startReadingLanes(e.cfg.Tuning.Lanes)
	e.mu.Unlock()
	if count == 0 {
		return nil
	}
	var added []uint64
	defer e.update(func() { e.ops.endReadingLanes(added) })

	sequences, err := userop.Sequences(ctx, e.cfg.Chain, e.cfg.Delegate, e.domain.Account, first, count, chain.Latest)
	if err != nil {
		return retryable(err)
	}
	// The pool began with every lane that the journal knows.
	c := compareLanes(journal.State{}, first, sequences)
	if e.info.Development() {
		c.ahead = ""
	}
	err = e.transact(ctx, func() []journal.Record {
		if len(c.changed) == 0 {
			return nil
		}
		return []journal.Record{{Lanes: &journal.Lanes{Next: c.changed, Foreign: c.ahead}}}
	}, func() { added = sequences })
	if err == nil && c.ahead != "" {
		return &ForeignError{c.ahead}
	}
	return err
}

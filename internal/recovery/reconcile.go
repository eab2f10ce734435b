package recovery

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/clock"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/scan"
	"github.com/sei-lanes/lanes/internal/userop"
)

// FirstLanes is how many lanes are always read. Any other process of this tool also starts at lane 1, so
// these show whether one has been at work.
const FirstLanes = 256

// When an answer could have come from a lagging node, the question is asked up to lagTries times.
const (
	lagTries = 10
	lagPause = 50 * time.Millisecond
)

// errMoved means that a comparison must be made again, because the chain or the journal changed under it.
var errMoved = errors.New("the chain kept changing while it was being read")

// View is the account on the chain, at a moment when the journal agreed with it.
type View struct {
	Head chain.Header
	// Cursor is the latest final block. It is never before one that an outcome was read from.
	Cursor    chain.Header
	Sequences []uint64 // at the head, from lane 1
	Lock      userop.Lock
}

// Comparison says how to compare the journal with the chain.
type Comparison struct {
	Head chain.Header // to start from; a later one is read if need be
	// Lanes is how many to read, if that is more than the journal has used.
	Lanes int
	// BesideWriter is set if another process may be adding to the journal, and Head was read before the journal was.
	// The comparison is then made no later than it must be, since a later block could hold operations that were
	// signed after the journal was read.
	BesideWriter bool
	// Alongside, if set, is run in the same round trip as each try. It is given the try's cursor.
	Alongside func(ctx context.Context, cursor chain.Header) error
}

// Reconcile compares the journal with the chain, and mends what it can. It usually takes one round trip.
// With a *ForeignError it still returns the view. Its other findings are *RewindError and *BehindError.
func (r Reconciler) Reconcile(ctx context.Context, c Comparison) (View, error) {
	for try := 1; ; try++ {
		view, err := r.compare(ctx, c, try >= lagTries)
		final := errors.As(err, new(*ForeignError)) || errors.As(err, new(*RewindError)) || errors.As(err, new(*chain.UnreachableError))
		// The last try that allows for lag may mend something, and then needs another.
		if err == nil || final || try >= lagTries && !errors.Is(err, errMoved) || try == 2*lagTries {
			return view, err
		}
		if err := clock.Sleep(ctx, time.Duration(try-1)*lagPause); err != nil {
			return View{}, err
		}
		if c.Head, err = r.nextHead(ctx, c); err != nil {
			return View{}, err
		}
	}
}

func (r Reconciler) nextHead(ctx context.Context, c Comparison) (chain.Header, error) {
	if c.BesideWriter {
		if head, err := r.Node.Header(ctx, chain.At(max(c.Head.Number, r.Journal.OnChain().Tip().Number))); err == nil {
			return head, nil
		}
	}
	return r.Node.Header(ctx, chain.Latest)
}

func (r Reconciler) compare(ctx context.Context, c Comparison, waitedForLag bool) (View, error) {
	known := r.Journal.OnChain()
	if tip := known.Tip(); c.Head.Number < tip.Number && !waitedForLag {
		return View{}, &BehindError{Head: c.Head.Number, Tip: tip.Number}
	}
	view, tipStands, err := r.read(ctx, c, known)
	switch {
	case err != nil:
		return View{}, err
	case !tipStands:
		return View{}, r.followReorganisation(ctx, known, c.Head)
	case view.Cursor.Number == known.Tip().Number && AnchorAt(view.Cursor) != known.Tip() && known.Tip().Number > 0:
		return View{}, errMoved // the head that was given has been replaced
	case known.Foreign != "":
		return view, &ForeignError{known.Foreign}
	}
	records, foreign, err := r.compareLanes(ctx, known, view)
	if err != nil || len(records) == 0 && foreign == "" {
		return view, err
	}
	if err := r.checkUnmoved(ctx, view.Head, known.Tip()); err != nil {
		return View{}, err
	}
	if foreign == "" {
		return view, r.commit(ctx, records...)
	}
	if err := r.commit(ctx, journal.Record{Foreign: foreign}); err != nil {
		return View{}, err
	}
	return view, &ForeignError{foreign}
}

// read reads the cursor before anything else. So if the chain is reorganised meanwhile, whoever follows on
// from the cursor will notice.
func (r Reconciler) read(ctx context.Context, c Comparison, known journal.OnChain) (view View, tipStands bool, err error) {
	head := c.Head.Number
	view.Head, view.Cursor = c.Head, c.Head
	if final := max(head-min(head, r.Confirmations-1), known.Tip().Number); final < head {
		if view.Cursor, err = KnownHeader(ctx, r.Node, final); err != nil {
			return View{}, false, err
		}
	}
	lanes := uint64(max(c.Lanes, FirstLanes))
	for key, next := range known.Sequences {
		if next > 0 {
			lanes = max(lanes, key)
		}
	}
	for _, op := range known.Operations {
		lanes = max(lanes, op.Op.Slot.Lane)
	}

	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		view.Sequences, err = userop.Sequences(ctx, r.Node, r.Delegate, r.Account, 1, int(lanes), chain.At(head))
		return err
	})
	group.Go(func() (err error) {
		view.Lock, err = userop.ReadLock(ctx, r.Node, r.Account, chain.At(head))
		return err
	})
	group.Go(func() (err error) {
		tipStands, err = Stands(ctx, r.Node, known.Tip(), head)
		return err
	})
	if c.Alongside != nil {
		group.Go(func() error { return c.Alongside(ctx, view.Cursor) })
	}
	err = group.Wait()
	return view, tipStands, err
}

// compareLanes returns the records that bring the journal's lanes and tally to the chain's, or else the
// evidence that another writer has run calls.
func (r Reconciler) compareLanes(ctx context.Context, known journal.OnChain, view View) (records []journal.Record, foreign string, err error) {
	// An open operation may or may not have added to the tally, so that is compared once all have settled.
	if len(known.Operations) == 0 && !known.Explains(view.Lock.Tally) {
		foreign = "its writer lock has counted packs that this journal did not send"
	}
	afterOpen := map[uint64]uint64{}
	for _, op := range known.Operations {
		afterOpen[op.Op.Slot.Lane] = op.Op.Slot.Sequence + 1
	}
	var (
		changed []lane.Slot
		ahead   []scan.Span
	)
	for i, actual := range view.Sequences {
		key := uint64(i + 1)
		recorded := known.Sequences[key]
		switch signed := max(recorded, afterOpen[key]); {
		case actual > signed:
			ahead = append(ahead, scan.Span{Lane: key, From: signed, To: actual})
		case actual >= recorded:
			continue
		}
		// A lane can fall behind while every outcome stands, if another writer's harmless operation is undone.
		changed = append(changed, lane.Slot{Lane: key, Sequence: actual})
	}
	if len(ahead) > 0 {
		harmless := foreign == ""
		if harmless {
			if records, harmless, err = r.ranNoCalls(ctx, scan.Search{Spans: ahead, Near: known.Tip().Number, Last: view.Head.Number}); err != nil {
				return nil, "", err
			}
		}
		if first := ahead[0]; !harmless {
			foreign = fmt.Sprintf("lane %d has been used %d times, and this journal knows of %d", first.Lane, first.To, first.From)
		}
	}
	if len(changed) > 0 {
		records = append(records, journal.Record{Lanes: &journal.Lanes{Next: changed}})
	}
	if len(known.Operations) == 0 && len(known.Unsure) > 0 {
		records = append(records, journal.Record{Tally: &journal.Tally{Sum: view.Lock.Tally}})
	}
	return records, foreign, nil
}

// ranNoCalls reports whether every operation on some slots is found, and provably ran no call. If so, it
// returns the records of what they cost.
func (r Reconciler) ranNoCalls(ctx context.Context, search scan.Search) (costs []journal.Record, _ bool, _ error) {
	errRanCalls := errors.New("an operation may have run calls")
	err := r.Scanner().Find(ctx, search, func(op scan.Operation) error {
		if harmless(op) {
			costs = append(costs, revision(op, nil))
			return nil
		}
		return errRanCalls
	})
	if errors.Is(err, errRanCalls) || errors.As(err, new(*scan.MissingError)) {
		return nil, false, nil
	}
	return costs, err == nil, err
}

func harmless(op scan.Operation) bool { return op.RanNoCall() || len(op.CallData) == 0 }

// checkUnmoved fails with errMoved unless some blocks are still in the chain. Reads are made by number, so
// it is what shows that they all came from one history.
func (r Reconciler) checkUnmoved(ctx context.Context, head chain.Header, others ...journal.Anchor) error {
	for _, block := range append(others, AnchorAt(head)) {
		if stands, err := Stands(ctx, r.Node, block, head.Number); err != nil {
			return err
		} else if !stands {
			return errMoved
		}
	}
	return nil
}

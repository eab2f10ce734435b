package job

import (
	"encoding/json"
	"fmt"
	"math/big"
	"slices"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/policy"
)

// KindFile is the kind of a run that sends a file. Any other kind makes its own calls.
const KindFile = "file"

// Rerun holds the flags that say what to do about rows that the journal knows.
type Rerun struct {
	Batch       string
	Resume      bool
	RetryFailed bool
}

// terms are what a run began with, kept as its journal.Run.Recipe so that they bind it to the end.
type terms struct {
	Everywhere  bool          `json:"everywhere,omitempty"`
	RetryFailed bool          `json:"retry_failed,omitempty"`
	Sample      sample        `json:"sample,omitempty"`
	Charged     policy.Totals `json:"charged,omitempty"`
	Recipe      []byte        `json:"recipe,omitempty"`
}

// openRun is an unfinished run.
type openRun struct {
	journal.Run
	terms terms
}

func openRuns(state journal.State, kind string) ([]openRun, error) {
	var runs []openRun
	for _, run := range state.Runs {
		if run.Kind != kind {
			continue
		}
		open := openRun{Run: run}
		if err := json.Unmarshal(run.Recipe, &open.terms); err != nil {
			return nil, fmt.Errorf("reading run %d from the journal: %w; give it up with `lanes journal cancel %[1]d`", run.ID, err)
		}
		runs = append(runs, open)
	}
	return runs, nil
}

// identity says which run a submit is.
type identity struct {
	rules
	goesOn *openRun  // nil for a new run
	akin   []openRun // unfinished runs of which the source is a corrected or extended copy
}

// identify matches a source against the unfinished runs of its kind. Generated calls have a zero
// digest, so they go on with whichever run of their kind is open.
func identify(source Source, digest call.Digest, flags Rerun, open []openRun, lastRun uint64) (identity, error) {
	who := identity{rules: rules{
		run:        lastRun + 1,
		batch:      flags.Batch,
		everywhere: flags.Batch == "",
		resume:     flags.Resume || flags.RetryFailed,
		retryAll:   flags.RetryFailed,
	}}
	for _, run := range open {
		if run.Digest == digest {
			who.goesOn = &run
		} else if run.terms.Sample.foundIn(source) {
			who.akin = append(who.akin, run)
		}
	}

	elsewhere := func(run openRun) bool { return flags.Batch != "" && run.Batch != flags.Batch }
	if run := who.goesOn; run != nil {
		if elsewhere(*run) {
			return identity{}, &UnfinishedError{Run: run.Run, Batch: flags.Batch}
		}
		who.run, who.batch, who.everywhere = run.ID, run.Batch, run.terms.Everywhere
		who.resume, who.retryOlder = true, run.terms.RetryFailed
		return who, nil
	}
	if i := slices.IndexFunc(who.akin, elsewhere); i >= 0 {
		return identity{}, &UnfinishedError{Run: who.akin[i].Run, Batch: flags.Batch}
	}
	if latest := who.latestAkin(); latest != nil {
		who.batch = latest.Batch
	}
	return who, nil
}

func (who identity) latestAkin() *openRun {
	if len(who.akin) == 0 {
		return nil
	}
	return &who.akin[len(who.akin)-1]
}

// keptCeiling is the ceiling of the run that this one continues, or nil. Keeping it stops a retry
// during a price spike from ratcheting the ceiling up.
func (who identity) keptCeiling() *big.Int {
	switch {
	case who.goesOn != nil:
		return who.goesOn.Ceiling
	case len(who.akin) > 0:
		return who.latestAkin().Ceiling
	default:
		return nil
	}
}

// replaced lists the akin runs that end with this one. A run in a batch does not if rows were
// counted as done by another batch, since it has yet to pay those itself.
func (who identity) replaced(doneIn map[string]bool) []uint64 {
	var runs []uint64
	for _, run := range who.akin {
		onlyItsOwn := len(doneIn) == 0 || len(doneIn) == 1 && doneIn[run.Batch]
		if run.terms.Everywhere || onlyItsOwn && (who.everywhere || who.batch == run.Batch) {
			runs = append(runs, run.ID)
		}
	}
	return runs
}

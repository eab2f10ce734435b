package admission

import (
	"encoding/json"
	"math/big"
	"slices"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
)

// Rerun is what the user wants done with the rows that the journal knows.
type Rerun struct {
	Batch       string
	Resume      bool
	RetryFailed bool
	// AssumeDone is Resume, and also counts a row as done if an untagged call equals it.
	AssumeDone bool
}

// terms are what a run began with. They are stored as its journal.Run.Terms, so that they apply
// until it ends.
type terms struct {
	Unnamed     bool        `json:"everywhere,omitempty"`
	RetryFailed bool        `json:"retry_failed,omitempty"`
	AllNew      bool        `json:"all_new,omitempty"` // it began without resuming, so none of its rows was sent before
	Sample      sample      `json:"sample,omitempty"`
	Charged     call.Totals `json:"charged,omitempty"` // only in journal format 1
	CallRecipe  []byte      `json:"recipe,omitempty"`
}

// UnfinishedRun is a run that began and has not ended.
type UnfinishedRun struct {
	journal.Run
	terms terms
}

// CallRecipe is what a run of generated calls stored so that it can make them again.
func (r UnfinishedRun) CallRecipe() []byte { return r.terms.CallRecipe }

// UnfinishedRuns lists the unfinished runs of one kind, oldest first.
func UnfinishedRuns(state journal.State, kind string) ([]UnfinishedRun, error) {
	var runs []UnfinishedRun
	for _, run := range state.Runs {
		if run.Kind != kind {
			continue
		}
		unfinished := UnfinishedRun{Run: run}
		if err := json.Unmarshal(run.Terms, &unfinished.terms); err != nil {
			return nil, &UnreadableRunError{Run: run.ID, Err: err}
		}
		runs = append(runs, unfinished)
	}
	return runs, nil
}

// Submission is one attempt to send a list of calls: which run it is, and under which rules.
type Submission struct {
	Rules
	// Continues is the unfinished run of the very same calls, or nil if this is a new run.
	Continues *UnfinishedRun
	// originals are the unfinished runs of which this list is a corrected or extended copy.
	originals []UnfinishedRun
}

// Identify matches a list against the unfinished runs of its kind. Generated calls have a zero
// digest, so they continue whichever run of their kind is unfinished.
func Identify(source Source, digest call.Digest, asked Rerun, unfinished []UnfinishedRun, lastRun uint64) (Submission, error) {
	s := Submission{Rules: Rules{
		Origin:      journal.OriginRun,
		Run:         lastRun + 1,
		Batch:       asked.Batch,
		Unnamed:     asked.Batch == "",
		Resume:      asked.Resume || asked.RetryFailed || asked.AssumeDone,
		RetryFailed: asked.RetryFailed,

		UntaggedAreDone: asked.AssumeDone || (asked.Resume || asked.RetryFailed) && asked.Batch == "",
	}}
	for _, run := range unfinished {
		if run.Batch == asked.Batch {
			s.NoteBatchBegan(journal.Entry{Time: run.Started})
		}
		if run.Digest == digest {
			s.Continues = &run
		} else if run.terms.Sample.foundIn(source) {
			s.originals = append(s.originals, run)
		}
	}

	related := s.originals
	if run := s.Continues; run != nil {
		related = []UnfinishedRun{*run}
		s.Run, s.GoesOn, s.Unnamed = run.ID, true, run.terms.Unnamed
		s.Resume, s.RetryOlderFailures = true, run.terms.RetryFailed
	}
	if i := slices.IndexFunc(related, func(run UnfinishedRun) bool { return run.Batch != asked.Batch }); i >= 0 {
		return Submission{}, &OtherBatchError{Run: related[i].Run, Batch: asked.Batch}
	}
	return s, nil
}

// predecessor is the run that this one continues, or else the latest that it is a copy of, or nil.
func (s Submission) predecessor() *UnfinishedRun {
	if s.Continues != nil || len(s.originals) == 0 {
		return s.Continues
	}
	return &s.originals[len(s.originals)-1]
}

// KeptCeiling is the fee ceiling of the run that this one takes over from, or nil. Keeping it stops
// a retry during a price spike from ratcheting the ceiling up.
func (s Submission) KeptCeiling() *big.Int {
	if run := s.predecessor(); run != nil {
		return run.Ceiling
	}
	return nil
}

// Replaces lists the unfinished runs that end when this one does, because it is a corrected copy of them.
func (s Submission) Replaces() []uint64 {
	var runs []uint64
	for _, run := range s.originals {
		if run.Batch == s.Batch {
			runs = append(runs, run.ID)
		}
	}
	return runs
}

// Terms encodes what a new run stores as its journal.Run.Terms, for UnfinishedRuns to read back.
func (s Submission) Terms(source Source, callRecipe []byte) ([]byte, error) {
	return json.Marshal(terms{Unnamed: s.Unnamed, RetryFailed: s.RetryFailed, AllNew: !s.Resume, Sample: sampleOf(source), CallRecipe: callRecipe})
}

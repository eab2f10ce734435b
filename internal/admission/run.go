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
	AllBatches  bool        `json:"everywhere,omitempty"`
	RetryFailed bool        `json:"retry_failed,omitempty"`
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
		AllBatches:  asked.Batch == "",
		Resume:      asked.Resume || asked.RetryFailed || asked.AssumeDone,
		RetryFailed: asked.RetryFailed,

		UntaggedAreDone: asked.AssumeDone || (asked.Resume || asked.RetryFailed) && asked.Batch == "",
	}}
	for _, run := range unfinished {
		if run.Digest == digest {
			s.Continues = &run
		} else if run.terms.Sample.foundIn(source) {
			s.originals = append(s.originals, run)
		}
	}

	inOtherBatch := func(run UnfinishedRun) bool { return asked.Batch != "" && run.Batch != asked.Batch }
	if run := s.Continues; run != nil {
		if inOtherBatch(*run) {
			return Submission{}, &OtherBatchError{Run: run.Run, Batch: asked.Batch}
		}
		s.Run, s.Began, s.Batch, s.AllBatches = run.ID, run.Started, run.Batch, run.terms.AllBatches
		s.Resume, s.RetryOlderFailures = true, run.terms.RetryFailed
		return s, nil
	}
	if i := slices.IndexFunc(s.originals, inOtherBatch); i >= 0 {
		return Submission{}, &OtherBatchError{Run: s.originals[i].Run, Batch: asked.Batch}
	}
	if run := s.predecessor(); run != nil {
		s.Batch = run.Batch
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

// BatchForNewRows is the batch that rows go into which were never tried. If neither the user nor an
// unfinished run names one, they join the batch in which the list's other rows were last sent, so
// that a script which resumes that batch finds them.
func (s Submission) BatchForNewRows(lastSentIn string) string {
	if s.AllBatches && s.predecessor() == nil {
		return lastSentIn
	}
	return s.Batch
}

// Replaces lists the unfinished runs that end when this one does, because it is a corrected copy of
// them. DoneIn holds the batches in which it found rows done. A run in a batch is not replaced if
// another batch did some of the rows, because it has yet to pay those itself.
func (s Submission) Replaces(doneIn map[string]bool) []uint64 {
	var runs []uint64
	for _, run := range s.originals {
		onlyItsOwn := len(doneIn) == 0 || len(doneIn) == 1 && doneIn[run.Batch]
		if run.terms.AllBatches || onlyItsOwn && (s.AllBatches || s.Batch == run.Batch) {
			runs = append(runs, run.ID)
		}
	}
	return runs
}

// Terms encodes what a new run stores as its journal.Run.Terms, for UnfinishedRuns to read back.
func (s Submission) Terms(source Source, callRecipe []byte) ([]byte, error) {
	return json.Marshal(terms{AllBatches: s.AllBatches, RetryFailed: s.RetryFailed, Sample: sampleOf(source), CallRecipe: callRecipe})
}

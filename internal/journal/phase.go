package journal

import "github.com/sei-lanes/lanes/internal/call"

// Origin says how a call reached the journal, and so who may send it. It is derived, not stored.
type Origin uint8

const (
	// OriginRun is a row of a file or a generated call. Only submitting that list again sends it.
	OriginRun Origin = iota
	// OriginService is a call that the service accepted. It is stored whole, and the service sends
	// it without being asked again.
	OriginService
)

// NoRun is the run id that is stored for a call of OriginService.
const NoRun uint64 = 0

// Origin says how the call reached the journal.
func (r Ref) Origin() Origin {
	if r.Run == NoRun {
		return OriginService
	}
	return OriginRun
}

// Phase says how far a call has come. It is derived, not stored.
type Phase uint8

const (
	// PhaseWaiting is a pending call that is in no operation: it was accepted and is not yet signed,
	// or its operation landed without running it.
	PhaseWaiting Phase = iota
	// PhaseSigned is a pending call in an operation that is not settled.
	PhaseSigned
	// PhaseFinished is a call that has an outcome.
	PhaseFinished
)

// Phase says how far the call has come.
func (e *Entry) Phase() Phase {
	switch {
	case e.Status != call.Pending:
		return PhaseFinished
	case e.Placement != nil && !e.Placement.Landed():
		return PhaseSigned
	default:
		return PhaseWaiting
	}
}

// SignedCalls counts the calls of a run that are in unsettled operations.
func (s State) SignedCalls(run uint64) int {
	count := 0
	for _, operation := range s.Operations {
		for _, signed := range operation.Calls {
			if signed.Run == run {
				count++
			}
		}
	}
	return count
}

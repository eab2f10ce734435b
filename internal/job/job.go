// Package job takes one finite list of calls through an engine that it is given. It plans which
// rows to send, checks that they can be paid for, feeds them to the engine and reports on each.
//
// Package service runs jobs, and package admission has the rules that they apply. prepare.go holds
// everything that can refuse a run, and send.go everything that follows.
package job

import (
	"context"
	"log/slog"
	"math/big"
	"time"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/policy"
	"github.com/sei-lanes/lanes/internal/recovery"
)

// KindFile is the kind of a run that sends a file. A run of any other kind generates its calls.
const KindFile = "file"

// Setup is the account that a job works on. It holds no key. A dry run may have a read-only journal.
type Setup struct {
	Chain   *chain.Client
	Journal *journal.Journal
	Roster  account.Roster
	Tuning  bundler.Tuning
	Policy  *policy.Policy // nil allows everything
	// Ceiling chooses the fee ceiling, given the one that an unfinished run has kept, or nil.
	Ceiling func(kept *big.Int) *big.Int
	Logger  *slog.Logger
}

// Engine is what a job needs of an engine.
type Engine interface {
	// Start runs the engine until Stop is called, even if ctx ends first.
	Start(ctx context.Context)
	Add(group uint64, items []bundler.Item)
	Stats() bundler.Stats
	// Await returns once the condition holds, or with the reason why it will not.
	Await(ctx context.Context, holds func(bundler.Stats) bool) error
	// Drain signs nothing more, and waits up to a limit for what is signed to settle.
	Drain(limit time.Duration)
	// Stop returns once the engine has stopped. It may be called twice.
	Stop()
}

// Sender is what signs for a job.
type Sender interface {
	// Open makes an engine that is not yet started, and that gives its outcomes to onFinished.
	Open(ctx context.Context, ceiling *big.Int, onFinished func([]journal.Entry)) (Engine, error)
	// Adopt takes the account over, and enters what other journals sent.
	Adopt(ctx context.Context, ceiling *big.Int) error
}

// Takeover says whether to take the account over from any other journal.
type Takeover struct {
	Adopt bool
	// Since, if not zero, is the block before which the user accepts knowing nothing.
	Since uint64
}

// Around runs start, which opens an engine. It runs adopt before that if it is asked for. On a development
// node it also does so unasked, if start shows the need.
func (t Takeover) Around(info chain.Info, adopt, start func() error) error {
	if !t.Adopt {
		if err := start(); !recovery.AdoptsItself(info, err) {
			return err
		}
	}
	if err := adopt(); err != nil {
		return err
	}
	return start()
}

// Work is the calls of a run.
type Work struct {
	Source admission.Source
	// Recipe is journaled with a generated run, and given back to Load while that is unfinished.
	Recipe []byte
}

// Options says what to run. Only Kind and Load are required.
type Options struct {
	// Kind is KindFile, whose Source is a *callfile.File, or else names what generates the calls.
	Kind string
	// Load is called once, while the chain is being read. Its recipe is nil unless a generated run
	// of this kind is unfinished, in which case it must make that run's calls again.
	Load func(ctx context.Context, recipe []byte) (Work, error)
	admission.Rerun
	SendReverting bool
	// AcceptShortDelivery pays tokens whose recipients get less than is sent. It is not journaled, so
	// each attempt at a run needs it.
	AcceptShortDelivery bool
	Takeover
	// Expect, if not nil, is the only plan that may be sent. It is for files.
	Expect *PlanDigest
	// Compare, if not empty, is a batch to compare the file with in the preview.
	Compare string
	// Reviewing marks a dry run on a machine that does not send for the account, and so may lack its journal.
	Reviewing bool
	// Command is journaled with a new run.
	Command *journal.Command

	// Confirm is the last chance to refuse: every check has passed, and nothing new is signed.
	Confirm func(context.Context, *Preview) error
	// Watch is called several times a second once sending has begun.
	Watch func(Progress)
	// Save stores the results. The run counts as finished only once Save has succeeded. A dry run gives it
	// the rows as they would be sent.
	Save func(*Report) error
}

// Progress is a run at one moment.
type Progress struct {
	Done, Failed, Total int   // of the calls that this process sends
	Waiting             error // what holds the run up, or nil
}

// Report says what became of each call.
type Report struct {
	*Plan
	Run     uint64 // journal.NoRun if there was nothing to send
	Stats   bundler.Stats
	Elapsed time.Duration
	// NonceAfter is nil if the chain could not be asked.
	NonceBefore uint64
	NonceAfter  *uint64
}

// Job is one attempt to send a list. Call Prepare, and then Send.
type Job struct {
	setup   Setup
	options Options
	began   time.Time

	work       Work
	digest     call.Digest
	knownPlan  *PlanDigest // nil until planDigest has been called
	comparison *Comparison
	submission admission.Submission
	plan       *Plan
	spends     call.Totals // by the rows to send
	budget     *Budget
	snapshot   account.Snapshot
	ceiling    *big.Int
	engine     Engine
	outcomes   collector
	// unsettled is set while operations of earlier runs are open. The plan is provisional until then.
	unsettled bool
	// notDelegated is set in a dry run for an account that simulations must lend LaneAccount's code.
	notDelegated bool
}

// New returns a job that has read nothing yet.
func New(setup Setup, options Options) *Job {
	return &Job{setup: setup, options: options, began: time.Now()}
}

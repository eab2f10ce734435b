package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/demo"
	"github.com/sei-lanes/lanes/internal/job"
)

func newRound(settings *config.Settings) demo.Round {
	return demo.Round{Started: time.Now().UnixMilli(), Count: settings.Orders, RevertIndex: settings.RevertIndex}
}

// setUpRound prepares a run of generated calls. The caller adds Load to the options.
func (s *session) setUpRound(ctx context.Context, f *submitFlags, kind string) (runSetup, job.Options, error) {
	options := job.Options{Kind: kind, SendReverting: true, Command: s.describeCommand("")}
	setup, err := s.setUpRun(ctx, f, &options, nil)
	return setup, options, err
}

// loadRound sets calls to those of an unfinished run's recipe or, without one, to fresh ones.
func loadRound[T admission.Source](calls *T, recipe []byte, fresh func() (T, error)) (job.Work, error) {
	var err error
	if recipe != nil {
		err = json.Unmarshal(recipe, calls)
	} else if *calls, err = fresh(); err == nil {
		recipe, err = json.Marshal(*calls)
	}
	return job.Work{Source: *calls, Recipe: recipe}, err
}

// roundView is the part of a JSON document that the demo orders and the swaps share.
type roundView struct {
	runSummary
	// Unexpected counts the calls that failed, or were meant to and did not.
	Unexpected int `json:"unexpected"`
}

func viewRound(round demo.Round, report *job.Report) roundView {
	return roundView{summaryOf(report), len(round.Unexpected(report.Results))}
}

// exitError is the error that a round ends with, given those of its run and of printing its report.
func (v roundView) exitError(noun string, runErr, printErr error) error {
	switch {
	case runErr != nil:
		return errors.Join(runErr, printErr)
	case v.Unexpected > 0:
		runErr = failed(fmt.Errorf("%d of %d %s did not end as expected", v.Unexpected, v.Calls, noun))
	case v.NonceAfter != nil && *v.NonceAfter != v.NonceBefore:
		runErr = failed(errors.New("the account's nonce moved, so something else is sending from it"))
	}
	return errors.Join(runErr, failed(printErr))
}

// afterRun is the context for the reads that a report needs. They go on after an interrupt, but do
// not wait long for an unreachable node.
func afterRun(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
}

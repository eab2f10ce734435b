package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/demo"
	"github.com/sei-lanes/lanes/internal/job"
)

func newRound(settings *config.Settings) demo.Round {
	return demo.Round{Started: time.Now().UnixMilli(), Count: settings.Orders, RevertIndex: settings.RevertIndex}
}

// roundJob is the setup and options of a run of generated calls. The caller adds Load.
func (s *session) roundJob(ctx context.Context, f *submitFlags, kind string) (job.Setup, job.Options, error) {
	options := job.Options{Kind: kind, SendReverting: true}
	settings, err := s.Settings()
	if err != nil {
		return job.Setup{}, options, err
	}
	if err := f.apply(&options, settings.PolicyFile, nil); err != nil {
		return job.Setup{}, options, err
	}
	shape := tuning(settings, true)
	shape.Timeout = *f.timeout
	setup, err := s.jobSetup(ctx, shape, f.dryRun)
	return setup, options, err
}

// loadRound sets calls to those of an unfinished run's recipe or, without one, to fresh ones.
func loadRound[T job.Source](calls *T, recipe []byte, fresh func() (T, error)) (job.Work, error) {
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

// verdict is a round's error, given those of its run and of printing its report.
func (v roundView) verdict(noun string, runErr, printErr error) error {
	switch {
	case runErr != nil:
	case v.Unexpected > 0:
		runErr = failed(fmt.Errorf("%d of %d %s did not end as expected", v.Unexpected, v.Calls, noun))
	case v.NonceAfter != nil && *v.NonceAfter != v.NonceBefore:
		runErr = failed(errors.New("the account's nonce moved, so something else is sending from it"))
	}
	return errors.Join(runErr, failed(printErr))
}

// afterRun is for the reads of a report. They outlive an interrupt, but not a node that is away.
func afterRun(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
}

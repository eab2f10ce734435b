package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/service"
)

type cancelView struct {
	Run      *uint64             `json:"run"`
	Outcomes map[call.Status]int `json:"outcomes"` // of the calls that were pending
}

func newJournalCancelCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "cancel [RUN]",
		Short: "Give up an unfinished run, voiding what it has signed",
		Long: `Give up an unfinished run. RUN may be left out when there is only one.

A signed operation never expires, so an empty one is sent to use up its slot. Either may land first:
the report says which calls were cancelled and which ran after all.

With --accepted, give up every pending call that "lanes serve" accepted instead. Stop it first.`,
		Example: "  lanes journal cancel\n  lanes journal cancel 7\n  lanes journal cancel --accepted",
		Args:    cobra.MaximumNArgs(1),
	}
	timeout := addTimeoutFlag(cmd)
	accepted := cmd.Flags().Bool("accepted", false, "cancel all the pending calls that the service accepted")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := checkTimeout(*timeout); err != nil {
			return err
		}
		if *accepted && len(args) > 0 {
			return errors.New("name a run or pass --accepted, not both")
		}
		settings, err := s.Settings()
		if err != nil {
			return err
		}
		tuned := tuning(settings, false)
		tuned.Timeout = *timeout
		svc, _, err := s.newService(cmd.Context(), tuned, nil)
		if err == nil {
			err = explainLocked(svc.Lock(cmd.Context()))
		}
		switch {
		case err != nil:
			return err
		case *accepted:
			return s.cancelAccepted(cmd.Context(), svc)
		default:
			return s.cancelRun(cmd.Context(), svc, args)
		}
	}
	return cmd
}

func (s *session) cancelAccepted(ctx context.Context, svc *service.Service) error {
	outcomes, err := svc.CancelAccepted(ctx)
	if err != nil {
		return unfinished(withHint(err, "signed calls could still land; mend that, and run the same command again before starting `lanes serve`"))
	}
	return failed(s.print(cancelView{Outcomes: outcomes}, func() error {
		s.io.Printf("No call that the service accepted is pending any more%s.\n", describeCounts(outcomes))
		return nil
	}))
}

func (s *session) cancelRun(ctx context.Context, svc *service.Service, named []string) error {
	runs, err := svc.UnfinishedRuns(ctx)
	if err != nil {
		return err
	}
	if len(named) > 0 {
		runs = slices.DeleteFunc(runs, func(run journal.Run) bool { return strconv.FormatUint(run.ID, 10) != named[0] })
	}
	switch {
	case len(runs) == 0 && len(named) > 0:
		return withHint(fmt.Errorf("%q is not the number of an unfinished run", named[0]), "`lanes journal show` lists them")
	case len(runs) > 1:
		return withHint(fmt.Errorf("%d runs are unfinished", len(runs)), "name one by its number; `lanes journal show` lists them")
	case len(runs) == 0:
		return s.print(cancelView{Outcomes: map[call.Status]int{}}, func() error {
			s.io.Printf("No run is unfinished.\n")
			return nil
		})
	}

	run := runs[0]
	outcomes, err := svc.CancelRun(ctx, run)
	if errors.Is(err, job.ErrUnfinished) {
		return withHint(err, "its signed calls could still land; run the same command again to go on")
	}
	if err != nil {
		return err
	}
	return failed(s.print(cancelView{&run.ID, outcomes}, func() error {
		s.io.Printf("Run %d is given up, and its unsigned rows will not be sent.\n", run.ID)
		if len(outcomes) > 0 {
			s.io.Printf("Of the calls that it had signed%s.\n", describeCounts(outcomes))
		}
		s.io.Printf("`lanes journal show --run %d` lists what it sent.\n", run.ID)
		return nil
	}))
}

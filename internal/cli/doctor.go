package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/doctor"
	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/termio"
)

type checkView struct {
	Name   string `json:"name"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail"`
}

type doctorView struct {
	Version string      `json:"version"`
	Checks  []checkView `json:"checks"`
}

func newDoctorCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Try what lanes assumes of this chain and endpoint, and say what speed and cost to expect",
		Long: `Try what lanes assumes of this chain and endpoint, and say what speed and cost to expect.

Without --send it needs no key and signs nothing. It exits 1 if a check fails. Its output shows
only the host of a URL, so it is safe to paste into a bug report.`,
		Example: "  lanes doctor --rpc-url https://evm-rpc-testnet.sei-apis.com\n  lanes doctor --send --json",
		Args:    cobra.NoArgs,
	}
	send := cmd.Flags().Bool("send", false, "also send one real call, which moves nothing and costs only its gas")
	flags := &submitFlags{timeout: addTimeoutFlag(cmd)}
	s.addDevFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := checkTimeout(*flags.timeout); err != nil {
			return err
		}
		if !*send {
			return runDoctor(cmd.Context(), s, cmd.Root().Version, nil)
		}
		return runDoctor(cmd.Context(), s, cmd.Root().Version, func(ctx context.Context) (string, error) { return s.sendNothing(ctx, flags) })
	}
	return cmd
}

func runDoctor(ctx context.Context, s *session, version string, send func(context.Context) (string, error)) error {
	settings, err := s.Settings()
	if err != nil {
		return err
	}
	if send == nil {
		acceptAnyChain(settings)
	}
	view, failures := doctorView{Version: version}, 0
	if !s.json {
		fmt.Fprintln(s.io.Out, "lanes", version)
	}
	found := func(check doctor.Check) {
		row, mark := checkView{check.Name, check.Problem == nil, check.Detail}, "ok"
		if !row.OK {
			row.Detail, mark = explain(check.Problem), "FAIL"
			failures++
		}
		// Behind a rate limit the checks take a while, so each is shown as it ends.
		if view.Checks = append(view.Checks, row); !s.json {
			fmt.Fprintf(s.io.Out, "%-4s  %-15s  %s\n", mark, row.Name, termio.Clean(row.Detail))
		}
	}
	client, err := s.Chain(ctx)
	if err != nil {
		found(doctor.Check{Name: "chain", Problem: err})
	} else {
		tuned := tuning(settings, false)
		err = doctor.Examine(ctx, doctor.Config{
			Chain: client, Implementation: settings.LaneAccountImpl, MaxFee: settings.Engine.MaxFee,
			Relayers: settings.Relayers.Count, Confirmations: tuned.Confirmations, Pace: tuned.Pace, Send: send,
		}, found)
		if err != nil {
			return err
		}
	}
	if err := s.print(view, func() error { return nil }); err != nil || failures == 0 {
		return failed(err)
	}
	return failed(errors.New(termio.Count(failures, "check") + " failed"))
}

// sendNothing takes one empty call through the engine, as any other run would go.
func (s *session) sendNothing(ctx context.Context, flags *submitFlags) (string, error) {
	options := job.Options{Kind: "doctor", Command: s.describeCommand("")}
	setup, err := s.setUpRun(ctx, flags, &options, nil)
	if err != nil {
		return "", err
	}
	var empty doctor.EmptyCall
	options.Load = func(_ context.Context, recipe []byte) (job.Work, error) {
		return loadRound(&empty, recipe, func() (doctor.EmptyCall, error) {
			return doctor.EmptyCall{To: setup.Roster.Relayers[0], Made: time.Now()}, nil
		})
	}
	report, err := s.submitWithProgress(ctx, setup.service.Submit, options)
	if err != nil {
		return "", err
	}
	if result := report.Results[0]; result.Status != call.Succeeded {
		return "", fmt.Errorf("the call is %s: %s", result.Status, result.Reason)
	}
	totals := report.Stats.Totals
	return fmt.Sprintf("an empty call succeeded in block %s after %s, for %s gas",
		termio.Number(int(totals.LastBlock)), report.Elapsed.Round(time.Millisecond), termio.Number(int(totals.GasUsed))), nil
}

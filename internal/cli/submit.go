package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/termio"
)

type submitFlags struct {
	admission.Rerun
	choices                                 callfile.Choices
	takeover                                job.Takeover
	dryRun, sendReverting, acceptShort, yes bool
	results, token, from, server            string
	expect                                  *job.PlanDigest
	compare                                 string
	timeout                                 *time.Duration
}

func newSubmitCommand(s *session) *cobra.Command {
	var f submitFlags
	cmd := &cobra.Command{
		Use:   "submit [FILE]",
		Short: "Send the calls in a file, each exactly once, or the tutorial's orders",
		Long: `Send the calls in FILE, each exactly once. FILE is a payout list (.xlsx or CSV) or JSON calls, and - is
standard input. Without it, send the tutorial's demo orders.

The whole file is checked before anything is signed. Running it again never sends a call twice: an
interrupted run goes on, and a finished one is refused unless --resume or --batch says what is meant.`,
		Example: `  lanes submit --dev
  lanes submit payouts.csv --token 0xTOKEN --dry-run
  lanes submit payouts.csv --token 0xTOKEN --results paid.csv
  lanes submit payroll.csv --token 0xTOKEN --batch 2027-02 --compare 2027-01 --dry-run
  lanes submit payroll.csv --token 0xTOKEN --batch 2027-02 --expect PLAN
  lanes submit payroll.csv --token native --batch 2027-01 --resume --yes
  lanes submit payroll.csv --token 0xTOKEN --batch 2027-03 --server https://lanes.internal:8550`,
		Args: cobra.MaximumNArgs(1),
	}
	f.addRunFlags(s, cmd)
	f.addFileFlags(cmd)
	cmd.Flags().StringVar(&f.server, "server", "", "hand the file to the lanes serve at `URL`, with the key in LANES_API_TOKEN, and follow it")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		flags := cmd.Flags()
		if err := f.check(flags); err != nil {
			return err
		}
		if flags.Changed("server") {
			return s.submitToServer(cmd.Context(), &f, args)
		}
		if len(args) == 1 {
			return s.submitFile(cmd.Context(), &f, args[0])
		}
		for _, name := range append([]string{"token", "batch", "resume", "retry-failed", "assume-done", "accept-short-delivery", "expect", "compare"}, choiceFlags...) {
			if flags.Changed(name) {
				return fmt.Errorf("--%s is for a file, and none was named; without one, submit sends the tutorial's orders", name)
			}
		}
		return runTutorial(cmd.Context(), s, &f)
	}
	return cmd
}

// addFileFlags adds the flags that say how to read a file, and which of its rows to send.
func (f *submitFlags) addFileFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.token, "token", "", "the asset of a payout file that names none: a token's `ADDRESS`, or native")
	addChoiceFlags(cmd, &f.choices)
	addFromFlag(cmd, &f.from, "pay tokens and NFTs out of what `ADDRESS`, such as a Safe, has approved for the account")
	flags.StringVar(&f.Batch, "batch", "", "scope ids to `NAME`: the way to send the same rows again on purpose")
	flags.BoolVar(&f.Resume, "resume", false, "count rows that were sent before as done, and send the rest")
	flags.BoolVar(&f.RetryFailed, "retry-failed", false, "--resume, and send again the calls that reverted, expired or were cancelled")
	flags.BoolVar(&f.AssumeDone, "assume-done", false, "--resume, and count a row as done if --adopt found an equal call whose id could not be read")
	flags.BoolVar(&f.sendReverting, "send-reverting", false, "send calls that fail in simulation, rather than rejecting them")
	flags.BoolVar(&f.acceptShort, "accept-short-delivery", false, "pay a token that delivers less than is sent, and measure what each recipient gets")
	flags.String("expect", "", "send only if the file, chain, account and batch have the `PLAN` that a dry run printed")
	flags.StringVar(&f.compare, "compare", "", "show in the preview who is new, who is gone and whose amount changed since `BATCH`")
}

// check refuses the values that parsing lets through, and reads --expect.
func (f *submitFlags) check(flags *pflag.FlagSet) error {
	if err := checkTimeout(*f.timeout); err != nil {
		return err
	}
	// A script whose variable is unset must not fall back to having no batch.
	if flags.Changed("batch") && (f.Batch == "" || len(f.Batch) > call.MaxNameBytes || !utf8.ValidString(f.Batch)) {
		return fmt.Errorf("--batch needs a name of 1 to %d bytes of text", call.MaxNameBytes)
	}
	if flags.Changed("compare") && f.compare == "" {
		return errors.New("--compare needs the name of an earlier batch")
	}
	if flags.Changed("expect") {
		plan, err := job.ParsePlanDigest(flags.Lookup("expect").Value.String())
		if err != nil {
			return withHint(fmt.Errorf("--expect needs the plan that a dry run printed: %w", err), "copy all that follows the word `plan` in the dry run's preview")
		}
		f.expect = &plan
	}
	return nil
}

// addRunFlags adds the flags that a file and generated calls have in common.
func (f *submitFlags) addRunFlags(s *session, cmd *cobra.Command) {
	s.addDevFlag(cmd)
	s.addAccountFlag(cmd)
	s.addABIFlag(cmd)
	s.addPaceFlag(cmd)
	f.timeout = addTimeoutFlag(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&f.dryRun, "dry-run", false, "check and simulate every call, print totals and the expected fee, and sign nothing")
	flags.StringVar(&f.results, "results", "", "write one record for each call to `FILE`, as .jsonl or .csv; a dry run writes them as they would be sent")
	addYesFlag(cmd, &f.yes)
	addTakeoverFlags(cmd, &f.takeover)
}

func addTakeoverFlags(cmd *cobra.Command, takeover *job.Takeover) {
	cmd.Flags().BoolVar(&takeover.Adopt, "adopt", false, "take the account over from any other journal, and read what it sent back from the chain")
	cmd.Flags().Func("adopt-since", "--adopt, but accept knowing nothing before `BLOCK`, which must precede the batch's first run", func(text string) (err error) {
		if takeover.Since, err = strconv.ParseUint(text, 10, 63); err != nil {
			return errors.New("it must be a block's number")
		}
		takeover.Adopt = true
		return nil
	})
}

// apply sets the options that --adopt and --results stand for. Input is the file being read, if any.
func (f *submitFlags) apply(options *job.Options, input fs.FileInfo, s *session) error {
	options.Takeover = f.takeover
	if f.results == "" {
		return nil
	}
	options.Save = func(report *job.Report) error { return s.writeResults(f.results, report) }
	return callfile.CheckResultsPath(f.results, input)
}

func (s *session) writeResults(path string, report *job.Report) error {
	return callfile.WriteResults(path, len(report.Results), func(i int) (callfile.Record, error) {
		record := recordOf(report.Plan, i)
		record.Batch, record.SentOn, record.ABIs = report.Batch, s.sentOn(), s.abis
		if result := record.Result; result.Status == call.Pending {
			// Nothing sends an unsigned row until its file is submitted again.
			if record.WaitingFor = "submit"; result.Placement != nil && !result.Placement.Landed() {
				record.WaitingFor = string(bundler.ForBlock)
			}
		}
		return record, nil
	})
}

func recordOf(plan *job.Plan, i int) callfile.Record {
	if file, ok := plan.Source.(*callfile.File); ok {
		return file.Record(i, plan.Results[i])
	}
	return callfile.Record{ID: plan.Source.Call(i).ID, Result: plan.Results[i]}
}

func inputName(path string) string {
	if path == "-" {
		return "standard input"
	}
	return path
}

// openInput opens a named file, or standard input for "-". The info is nil if it is not a file.
func (s *session) openInput(path string) (name string, input io.Reader, info fs.FileInfo, err error) {
	name, input = inputName(path), s.io.In
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return "", nil, nil, withHint(err, "name a payout file or a file of JSON calls, or - for standard input")
		}
		s.onClose(file.Close)
		input = file
	}
	if file, ok := input.(*os.File); ok {
		info, err = file.Stat()
	}
	return name, input, info, err
}

func (s *session) submitFile(ctx context.Context, f *submitFlags, path string) error {
	s.collectSooner() // the file's rows are most of the heap and hold no pointers, so it costs little
	name, input, info, err := s.openInput(path)
	if err != nil {
		return err
	}
	options := f.fileOptions(s.describeCommand(path))
	setup, err := s.setUpRun(ctx, f, &options, info)
	if err != nil {
		return err
	}
	return s.sendFile(ctx, f, name, input, setup, setup.service.Submit, options)
}

func (f *submitFlags) fileOptions(command *journal.Command) job.Options {
	return job.Options{
		Kind: job.KindFile, Rerun: f.Rerun, SendReverting: f.sendReverting, AcceptShortDelivery: f.acceptShort,
		Expect: f.expect, Compare: f.compare, Command: command,
	}
}

// sendFile is all that a person sees of a file's run, whether this process was started for it or is serving.
func (s *session) sendFile(ctx context.Context, f *submitFlags, name string, input io.Reader, setup runSetup, submit submitFunc, options job.Options) error {
	options.Load = func(ctx context.Context, _ []byte) (job.Work, error) {
		file, err := callfile.Read(ctx, input, callfile.Options{
			Name: name, Token: f.token, TokenLabel: "--token", From: f.from, FromLabel: "--from", Choices: f.choices,
			Account: setup.Roster.Account, ChainID: setup.Chain.Info().ChainID, Chain: setup.Chain,
		})
		return job.Work{Source: file}, err
	}
	if f.dryRun {
		return s.dryRun(ctx, setup, options, noFailureExpected)
	}

	options.Confirm = func(ctx context.Context, preview *job.Preview) error {
		return s.confirmRun(ctx, preview, !f.yes && !setup.Chain.Info().Development())
	}
	report, err := s.submitWithProgress(ctx, submit, options)
	if report == nil {
		return err
	}
	summary := summaryOf(report)
	printErr := s.print(summary, func() error { return s.printReport(report, summary, f.results) })
	if err != nil {
		return errors.Join(err, printErr) // a lost summary must not make an unfinished run look finished
	}
	return errors.Join(failureOf(report, summary), failed(printErr))
}

// failureOf is the error of a finished run in which some row did not succeed, or nil.
func failureOf(report *job.Report, summary runSummary) error {
	due := summary.Calls - summary.Skipped
	if summary.Succeeded == due {
		return nil
	}
	err := failed(fmt.Errorf("%s of %s did not succeed", termio.Number(due-summary.Succeeded), termio.Count(due, nounOf(report.Source))))
	if summary.Unknown > 0 {
		return withHint(err, "a row that is unknown may have had its effect: look on the chain, then run `lanes journal resolve`")
	}
	return withHint(err, "those rows moved nothing; once the cause is mended, add --retry-failed to the same command, which sends only those")
}

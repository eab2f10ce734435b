package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/history"
	"github.com/sei-lanes/lanes/internal/scan"
	"github.com/sei-lanes/lanes/internal/verify"
)

type verifyFlags struct {
	queryFlags
	token, from string
	choices     callfile.Choices
}

func newVerifyCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify [FILE]",
		Short: "Check a file's rows, or the journal's outcomes, against the chain",
		Long: `Check against the chain that each row of FILE ran exactly once since --since. That needs no key and
no journal, and works at any endpoint that still has the history. Without FILE, check the journal's outcomes,
or those that the filters of lanes history select.

It exits 0 if every call matches, 1 if some call does not, and 2 if the endpoint cannot supply all of
the account's operations.`,
		Example: `  lanes verify payroll.csv --token 0xTOKEN --account 0xACCOUNT --since 2027-01-01 --rpc-url https://archive.example
  lanes verify --batch 2027-01`,
		Args: cobra.MaximumNArgs(1),
	}
	s.addAccountFlag(cmd)
	flags := cmd.Flags()
	f := verifyFlags{queryFlags: queryFlags{takesBlocks: true}}
	f.add(cmd)
	flags.StringVar(&f.token, "token", "", "the asset of a payout file that names none: a token's `ADDRESS`, or native")
	addChoiceFlags(cmd, &f.choices)
	addFromFlag(cmd, &f.from, "also check that each row of FILE was paid out of the funds of `ADDRESS`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		period, err := f.period()
		if err != nil {
			return err
		}
		var report *verify.Report
		if len(args) == 1 {
			report, err = s.verifyFile(cmd.Context(), f, args[0], period)
		} else {
			report, err = s.verifyJournal(cmd.Context(), f, period)
		}
		if err != nil {
			return explainUnverified(err)
		}
		return s.printVerdicts(report, len(args) == 1)
	}
	return cmd
}

func (s *session) verifyFile(ctx context.Context, f verifyFlags, path string, period verify.Period) (*verify.Report, error) {
	for _, name := range []string{"recipient", "asset", "batch", "status"} {
		if f.given(name) {
			return nil, withHint(fmt.Errorf("--%s selects from the journal, and a file was named", name), "a file's rows are matched by their content, between --since and --until")
		}
	}
	if !f.given("since") {
		return nil, withHint(errors.New("a file needs --since, because an equal row may have been paid before"), "name a date before it was sent, such as --since 2027-01-01")
	}
	name, input, _, err := s.openInput(path)
	if err != nil {
		return nil, err
	}
	checker, account, err := s.newChecker(ctx)
	if err != nil {
		return nil, err
	}
	file, err := callfile.Read(ctx, input, callfile.Options{
		Name: name, Token: f.token, TokenLabel: "--token", From: f.from, FromLabel: "--from", Choices: f.choices, AnyStatus: true,
		Account: account, ChainID: s.client.Info().ChainID, Chain: s.client,
	})
	if err != nil {
		return nil, err
	}
	return checker.CheckFile(ctx, file, period)
}

func (s *session) verifyJournal(ctx context.Context, f verifyFlags, period verify.Period) (*verify.Report, error) {
	query, err := f.journalQuery()
	if err != nil {
		return nil, err
	}
	checker, _, err := s.newChecker(ctx)
	if err != nil {
		return nil, err
	}
	j, err := s.ReadJournal(ctx)
	if err != nil {
		return nil, err
	}
	filter, err := filterFor(query, j)
	if err != nil {
		return nil, err
	}
	return checker.CheckJournal(ctx, j, filter, period)
}

func (s *session) newChecker(ctx context.Context) (*verify.Checker, common.Address, error) {
	account, err := s.AccountAddress(ctx)
	if err != nil {
		return nil, account, err
	}
	settings, err := s.Settings()
	if err != nil {
		return nil, account, err
	}
	acceptAnyChain(settings)
	client, err := s.Chain(ctx)
	if err != nil {
		return nil, account, err
	}
	checker, err := verify.New(ctx, client, account, settings.LaneAccountImpl)
	return checker, account, err
}

func (f verifyFlags) journalQuery() (query history.Query, _ error) {
	if f.given("token") {
		return query, withHint(errors.New("--token is for a file, and none was named"), "--asset selects the journal's payments of one token")
	}
	if at := slices.IndexFunc(choiceFlags, f.given); at >= 0 {
		return query, fmt.Errorf("--%s is for a file, and none was named", choiceFlags[at])
	}
	return f.query()
}

func explainUnverified(err error) error {
	switch {
	case has[*scan.MissingError](err):
		return withHint(fmt.Errorf("nothing was verified: %w", err), "pass --rpc-url with an archive endpoint, which keeps the whole history")
	case has[*verify.BehindError](err):
		return withHint(err, "wait for it to catch up, or pass --rpc-url with another endpoint")
	case errors.Is(err, verify.ErrNoOutcomes):
		return withHint(err, "`lanes history` lists its calls; `lanes verify FILE --since DATE` needs no journal")
	}
	return err
}

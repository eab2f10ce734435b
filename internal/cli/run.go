package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/job"
)

// jobSetup gathers what a run needs. One that only looks takes no keys and no lock.
func (s *session) jobSetup(ctx context.Context, tuning bundler.Tuning, onlyLooks bool) (job.Setup, error) {
	setup, err := s.engineSetup(ctx, tuning, onlyLooks)
	if err == nil {
		setup.Journal, err = s.openJournal(ctx, onlyLooks)
	}
	return setup, err
}

// engineSetup is jobSetup without the journal.
func (s *session) engineSetup(ctx context.Context, tuning bundler.Tuning, onlyLooks bool) (setup job.Setup, err error) {
	if setup.Chain, err = s.Chain(ctx); err != nil {
		return setup, err
	}
	setup.MaxFee, setup.Tuning, setup.Logger = s.settings.Engine.MaxFee, tuning, s.log
	if !onlyLooks {
		if setup.Account, err = s.Account(ctx); err != nil {
			return setup, err
		}
		if setup.Relayers, err = s.Relayers(ctx); err != nil {
			return setup, err
		}
	}
	if setup.Roster, err = s.Roster(ctx); err != nil {
		return setup, err
	}
	if !onlyLooks && setup.Roster.Account != setup.Account.Address() {
		return setup, withHint(fmt.Errorf("--account is %s, and the key is that of %s", setup.Roster.Account, setup.Account.Address()),
			"--account is for --dry-run; leave it out to send from the key's account")
	}
	return setup, nil
}

// runJobOn takes calls through the engine and shows progress. The report is nil only if the run was
// refused; beside an error, some of its calls are pending.
func (s *session) runJobOn(ctx context.Context, setup job.Setup, options job.Options) (*job.Report, error) {
	progress := newProgress(s.io)
	defer progress.close()
	options.Watch = progress.show
	report, err := job.Run(ctx, setup, options)
	if errors.Is(err, job.ErrUnfinished) {
		err = withHint(err, "run the same command again to go on, or `lanes journal cancel` to give the run up")
	}
	return report, err
}

func checkTimeout(timeout time.Duration) error {
	if timeout <= 0 {
		return fmt.Errorf("--timeout must be above zero, such as 2m, not %s", timeout)
	}
	return nil
}

// runSummary is the part of a JSON document that every run has.
type runSummary struct {
	Calls       int `json:"calls"`
	Succeeded   int `json:"succeeded"`
	Reverted    int `json:"reverted"`
	Rejected    int `json:"rejected"`
	Expired     int `json:"expired"`
	Cancelled   int `json:"cancelled"`
	Pending     int `json:"pending"`
	Unknown     int `json:"unknown"`
	AlreadyDone int `json:"already_done"`

	GasUsed     uint64  `json:"gas_used"`
	Blocks      int     `json:"blocks"`
	Seconds     float64 `json:"seconds"`
	NonceBefore uint64  `json:"account_nonce_before"`
	NonceAfter  *uint64 `json:"account_nonce_after"`

	Batch      string `json:"batch,omitempty"`
	Operations int    `json:"operations"`
	Bundles    int    `json:"bundles"`
	FirstBlock uint64 `json:"first_block,omitempty"`
	LastBlock  uint64 `json:"last_block,omitempty"`
	Fee        string `json:"fee"` // in wei, paid by the account
}

func summaryOf(report *job.Report) runSummary {
	totals := report.Stats.Totals
	return runSummary{
		Calls: len(report.Results), Succeeded: report.Count(call.Succeeded), Reverted: report.Count(call.Reverted),
		Rejected: report.Count(call.Rejected), Expired: report.Count(call.Expired), Cancelled: report.Count(call.Cancelled),
		Pending: report.Count(call.Pending), Unknown: report.Count(call.Unknown), AlreadyDone: report.AlreadyDone,
		GasUsed: totals.GasUsed, Blocks: totals.Blocks, Seconds: report.Elapsed.Round(time.Millisecond).Seconds(),
		NonceBefore: report.NonceBefore, NonceAfter: report.NonceAfter,
		Batch: report.Batch(), Operations: totals.Operations, Bundles: totals.Bundles,
		FirstBlock: totals.FirstBlock, LastBlock: totals.LastBlock, Fee: totals.Paid.String(),
	}
}

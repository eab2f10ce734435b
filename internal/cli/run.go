package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/recovery"
	"github.com/sei-lanes/lanes/internal/service"
)

// runSetup is the account that a command sends a list of calls from.
type runSetup struct {
	service.Config
	service *service.Service // holds the journal's lock; nil in a dry run
}

// setUpRun applies the flags that files and generated calls have in common to options, and gathers
// what the run needs. A dry run opens no key and takes no lock. Input is the file being read, if any.
func (s *session) setUpRun(ctx context.Context, f *submitFlags, options *job.Options, input fs.FileInfo) (setup runSetup, err error) {
	settings, err := s.Settings()
	if err != nil {
		return setup, err
	}
	rules, err := loadPolicy(settings)
	if err != nil {
		return setup, err
	}
	if err := s.loadABIs(); err != nil {
		return setup, err
	}
	if err := f.apply(options, input, s); err != nil {
		return setup, err
	}
	tuned := tuning(settings, options.Kind != job.KindFile)
	tuned.Timeout = *f.timeout
	if f.dryRun {
		if options.Reviewing = s.accountFlag != "" || settings.Relayers.Mnemonic == nil; options.Reviewing {
			acceptAnyChain(settings)
		}
		setup.Config, err = s.serviceConfig(ctx, tuned, rules)
		setup.Secret = service.SecretOf(s.knownKeys().Mnemonic)
		return setup, err
	}
	if setup.service, setup.Config, err = s.newService(ctx, tuned, rules); err != nil {
		return setup, err
	}
	err = setup.service.Lock(ctx)
	if locked, ok := errors.AsType[*journal.LockedError](err); ok && options.Kind == job.KindFile && locked.HeldBy("lanes serve") {
		return setup, withHint(err, "to have that service send the file, add --server with its URL, and set LANES_API_TOKEN to an admin key")
	}
	return setup, explainLocked(err)
}

// submitFunc is service.Service.Submit, or a variant of it.
type submitFunc func(context.Context, job.Options) (*job.Report, error)

// submitWithProgress sends a list and shows its progress. The report is nil only if the run was
// refused. If there is an error beside it, some of its calls are pending.
func (s *session) submitWithProgress(ctx context.Context, submit submitFunc, options job.Options) (*job.Report, error) {
	progress := newProgress(s.io)
	defer progress.close()
	options.Watch = progress.show
	report, err := submit(ctx, options)
	if errors.Is(err, job.ErrUnfinished) && !has[*recovery.ForeignError](err) && !has[*recovery.RewindError](err) {
		if options.Command != nil {
			here := *options.Command
			here.Dir, options.Command = "", &here // the user is there, though a server is not
		}
		err = withHints(err, "to give the rest up, run `lanes journal cancel`",
			adviseGoingOn(journal.Run{Kind: options.Kind, Batch: options.Batch, Command: options.Command}))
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
	Skipped     int `json:"skipped"`
	AlreadyDone int `json:"already_done"`
	Short       int `json:"short"` // payouts whose recipients got less than was sent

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
		Pending: report.Count(call.Pending), Unknown: report.Count(call.Unknown), Skipped: report.Count(call.Skipped),
		AlreadyDone: report.AlreadyDone, Short: report.ArrivedShort(),
		GasUsed: totals.GasUsed, Blocks: totals.Blocks, Seconds: report.Elapsed.Round(time.Millisecond).Seconds(),
		NonceBefore: report.NonceBefore, NonceAfter: report.NonceAfter,
		Batch: report.Batch, Operations: totals.Operations, Bundles: totals.Bundles,
		FirstBlock: totals.FirstBlock, LastBlock: totals.LastBlock, Fee: totals.Paid.String(),
	}
}

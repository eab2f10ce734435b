// Package job takes one finite list of calls through the engine: it decides which of them earlier
// runs have dealt with, checks that the rest can be paid for, sends them and reports on each.
//
// The rules for running a file again are plain functions, in identity.go, verdict.go and renamed.go.
// prepare.go holds all that can refuse a run, and send.go what follows.
package job

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"math/big"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/policy"
	"github.com/sei-lanes/lanes/internal/signer"
)

// Setup is an account on a chain. A dry run needs no signers, and takes a read-only journal.
type Setup struct {
	Chain    *chain.Client
	Journal  *journal.Journal
	Roster   account.Roster
	Account  signer.Signer
	Relayers []signer.Signer
	MaxFee   *big.Int // nil keeps an unfinished run's ceiling, or else takes the chain's default
	Tuning   bundler.Tuning
	Logger   *slog.Logger
}

// Work is the calls of a run.
type Work struct {
	Source Source
	// Recipe is journaled with a generated run, and given back to Load while that is unfinished.
	Recipe []byte
}

// Options says what to run. Only Kind and Load are required.
type Options struct {
	// Kind is KindFile, whose Source is a *callfile.File, or else names what makes the calls.
	Kind string
	// Load is called once, while the chain is being read. Its recipe is nil unless a generated run
	// of this kind is unfinished, in which case it must make that run's calls again.
	Load func(ctx context.Context, recipe []byte) (Work, error)
	Rerun
	SendReverting bool
	Adopt         bool
	Policy        *policy.Policy

	// Confirm is the last chance to refuse: every check has passed, and nothing new is signed.
	Confirm func(context.Context, *Plan, *Budget) error
	// Watch is called several times a second once sending has begun.
	Watch func(Progress)
	// Save stores the results. The run counts as finished only once it has succeeded.
	Save func(*Report) error
}

// Progress is a run at one moment.
type Progress struct {
	Done, Failed, Total int // of the calls that this process sends
	Waiting             error
}

// Report is what became of each call.
type Report struct {
	*Plan
	Run     uint64 // zero if there was nothing to send
	Stats   bundler.Stats
	Elapsed time.Duration
	// NonceAfter is nil if the chain could not be asked.
	NonceBefore uint64
	NonceAfter  *uint64
}

// Count is the number of calls with a status.
func (p *Plan) Count(status call.Status) int {
	count := 0
	for i := range p.Results {
		if p.Results[i].Status == status {
			count++
		}
	}
	return count
}

// engine is what a run needs of a *bundler.Engine.
type engine interface {
	Run(ctx context.Context) error
	Add(group uint64, items []bundler.Item)
	Drain()
	Wait(ctx context.Context, holds func(bundler.Stats) bool) error
	Stats() bundler.Stats
}

type job struct {
	Setup
	Options

	work       Work
	digest     call.Digest
	who        identity
	plan       *Plan
	spends     policy.Totals // by the rows to send
	budget     *Budget
	snapshot   account.Snapshot
	ceiling    *big.Int
	engine     engine
	outcomes   collector
	nonceAfter func() *uint64
	// unsettled is set while operations of earlier runs are open, which leaves the plan provisional.
	unsettled bool
}

// Run sends the calls. When ctx ends it signs nothing more, and gives what is signed a few seconds
// to settle. It returns a report unless the run was refused; with ErrUnfinished, some calls in it
// are pending.
func Run(ctx context.Context, setup Setup, options Options) (*Report, error) {
	began := time.Now()
	j := &job{Setup: setup, Options: options}
	j.nonceAfter = sync.OnceValue(func() *uint64 { return j.readNonce(ctx) })
	if err := setup.AfreshIfRewound(ctx, func() error { return j.prepare(ctx) }); err != nil {
		return nil, err
	}
	report, err := j.execute(ctx, j.checkFunds)
	if report == nil {
		return nil, err
	}
	report.NonceBefore, report.NonceAfter = j.snapshot.Account.Nonce, j.nonceAfter()
	report.Elapsed = time.Since(began)
	return report, err
}

// readNonce works after an interrupt too, but does not hold up the exit for a node that is away.
func (j *job) readNonce(ctx context.Context) *uint64 {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
	defer cancel()
	wallets, err := j.Chain.Wallets(ctx, []common.Address{j.Roster.Account}, chain.Latest)
	if err != nil {
		j.Logger.Warn("cannot read the account's nonce after the run", "cause", err)
		return nil
	}
	return &wallets[0].Nonce
}

// EngineConfig is an engine for the setup, at a ceiling that MaxFee overrides and nil leaves to
// the chain.
func (s Setup) EngineConfig(kept *big.Int) bundler.Config {
	return bundler.Config{
		Chain: s.Chain, Journal: s.Journal, Account: s.Account, Relayers: s.Relayers,
		Delegate: cmp.Or(s.Roster.Implementation, contracts.LaneAccountDeployment().Address()),
		Ceiling:  cmp.Or(s.MaxFee, kept, fees.DefaultCeiling(s.Chain.Info().Fees)),
		Tuning:   s.Tuning, Logger: s.Logger,
	}
}

// AfreshIfRewound tries open once more on an empty journal, if it finds that a development node
// has lost blocks which the journal took for final.
func (s Setup) AfreshIfRewound(ctx context.Context, open func() error) error {
	err := open()
	rewound, found := errors.AsType[*bundler.HistoryError](err)
	if !found || !s.Chain.Info().Development() {
		return err
	}
	s.Logger.Warn("the development node was rewound, so its journal starts afresh", "cause", rewound.How)
	if err := s.Journal.Reset(ctx); err != nil {
		return err
	}
	return open()
}

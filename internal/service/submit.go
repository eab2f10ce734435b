package service

import (
	"context"
	"fmt"
	"math/big"

	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/journal"
)

// Shape is what a benchmark varies between the runs of one Service.
type Shape struct {
	Relayers int // how many of the relayers to use, from the first
	Tuning   bundler.Tuning
}

func (s *Service) configuredShape() Shape {
	return Shape{Relayers: len(s.keys.Relayers), Tuning: s.cfg.Tuning}
}

// Submit sends a list of calls, each exactly once. When ctx ends it signs nothing more, and gives
// what is signed a few seconds to settle. It returns a report unless the run was refused; with
// job.ErrUnfinished, some calls in the report are pending.
func (s *Service) Submit(ctx context.Context, options job.Options) (*job.Report, error) {
	return s.SubmitInShape(ctx, s.configuredShape(), options)
}

// SubmitInShape is Submit with fewer relayers or another tuning than the Service was given.
func (s *Service) SubmitInShape(ctx context.Context, shape Shape, options job.Options) (report *job.Report, err error) {
	if shape.Relayers < 1 || shape.Relayers > len(s.keys.Relayers) {
		return nil, fmt.Errorf("a run cannot use %d of %d relayers", shape.Relayers, len(s.keys.Relayers))
	}
	cfg := s.cfg
	cfg.Roster.Relayers, cfg.Tuning = cfg.Roster.Relayers[:shape.Relayers], shape.Tuning
	err = s.withJournal(ctx, func(history *journal.Journal) error {
		run := job.New(cfg.jobSetup(history), options)
		if err := run.Prepare(ctx, jobSender{s, history, shape, options.Takeover}); err != nil {
			return err
		}
		report, err = run.Send(ctx)
		return err
	})
	return report, err
}

// jobSender is a Service as one job sees it.
type jobSender struct {
	service  *Service
	history  *journal.Journal
	shape    Shape
	takeover job.Takeover
}

func (j jobSender) Open(ctx context.Context, ceiling *big.Int, onFinished func([]journal.Entry)) (job.Engine, error) {
	return j.service.openEngine(ctx, j.history, engineOptions{shape: j.shape, ceiling: ceiling, onFinished: onFinished})
}

func (j jobSender) Adopt(ctx context.Context, ceiling *big.Int) error {
	return j.service.adopt(ctx, j.history, engineOptions{shape: j.shape, ceiling: ceiling}, j.takeover)
}

// DryRun checks and simulates what Submit would send. It needs no key and takes no lock, so it works
// beside a running Service.
func DryRun(ctx context.Context, cfg Config, options job.Options) (*job.DryRunReport, error) {
	cfg = cfg.withDefaults()
	history, err := cfg.openToRead(ctx)
	if err != nil {
		return nil, err
	}
	defer history.Close()
	return job.DryRun(ctx, cfg.jobSetup(history), options, func(ctx context.Context) error { return cfg.rehearse(ctx, history, options) })
}

func (c Config) jobSetup(history *journal.Journal) job.Setup {
	return job.Setup{Chain: c.Chain, Journal: history, Roster: c.Roster, Tuning: c.Tuning, Policy: c.Policy, Ceiling: c.ceiling, Logger: c.Logger}
}

package service

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"sync"
	"time"

	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/journal"
)

// engineOptions is what differs between the engines that a Service opens.
type engineOptions struct {
	shape   Shape
	ceiling *big.Int
	// These are as in bundler.Config.
	adopt, resume bool
	onFinished    func([]journal.Entry)
}

// engine is a bundler.Engine with the goroutines that keep it running. Every engine has the same
// life: it is opened, started, perhaps drained, and stopped.
type engine struct {
	*bundler.Engine
	// life ends when the engine or one of its tasks fails, or when Stop is called.
	life  context.Context
	end   context.CancelCauseFunc
	tasks sync.WaitGroup
}

// openEngine makes an engine that is not yet started. It signs and sends nothing.
func (s *Service) openEngine(ctx context.Context, history *journal.Journal, options engineOptions) (*engine, error) {
	opened, err := bundler.Open(ctx, bundler.Config{
		Chain: s.cfg.Chain, Journal: history, Logger: s.cfg.Logger,
		Account: s.keys.Account, Relayers: s.keys.Relayers[:options.shape.Relayers], Delegate: s.cfg.Delegate(),
		Ceiling: options.ceiling, Tuning: options.shape.Tuning,
		Adopt: options.adopt, Resume: options.resume, OnFinished: options.onFinished,
	})
	if err != nil {
		return nil, err
	}
	return &engine{Engine: opened}, nil
}

// retryIfRewound runs startUp, which opens an engine. If that finds that a development node has lost
// blocks which the journal took for final, it empties the journal and runs startUp once more.
func (s *Service) retryIfRewound(ctx context.Context, history *journal.Journal, startUp func() error) error {
	err := startUp()
	rewound, found := errors.AsType[*bundler.HistoryError](err)
	if !found || !s.cfg.Chain.Info().Development() {
		return err
	}
	s.cfg.Logger.Warn("the development node was rewound, so its journal starts afresh", "cause", rewound.How)
	if err := history.Reset(ctx); err != nil {
		return err
	}
	return startUp()
}

// Start runs the engine. It outlives ctx, so that it can still drain after an interrupt.
func (e *engine) Start(ctx context.Context) {
	e.life, e.end = context.WithCancelCause(context.WithoutCancel(ctx))
	e.spawn(e.Run)
}

// spawn runs a task beside a started engine. The task must return when its context ends, and the
// engine's life ends when the task returns.
func (e *engine) spawn(task func(context.Context) error) {
	e.tasks.Go(func() { e.end(task(e.life)) })
}

// Await is Wait, except that it fails at once under a changed delegate. Only the user can mend that,
// so there is no point in waiting for the timeout.
func (e *engine) Await(ctx context.Context, holds func(bundler.Stats) bool) error {
	var suspended error
	err := e.Wait(ctx, func(stats bundler.Stats) bool {
		done := holds(stats)
		if !done && stats.Obstacle == bundler.DelegateChanged {
			suspended = stats.Waiting
		}
		return done || suspended != nil
	})
	return cmp.Or(err, suspended)
}

// Drain signs nothing more, and waits up to a limit for what is signed to settle.
func (e *engine) Drain(limit time.Duration) {
	e.Engine.Drain()
	grace, cancel := context.WithTimeout(e.life, limit)
	defer cancel()
	_ = e.Wait(grace, bundler.Stats.Settled) // however the wait ends, Stats says what is left
}

// Stop returns once the engine and its tasks have stopped. It may be called twice.
func (e *engine) Stop() {
	e.end(nil)
	e.tasks.Wait()
}

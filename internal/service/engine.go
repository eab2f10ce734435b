package service

import (
	"context"
	"errors"
	"math/big"
	"sync"
	"time"

	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/recovery"
)

// engineOptions is what differs between the engines that a Service opens.
type engineOptions struct {
	shape   Shape
	ceiling *big.Int
	// These are as in bundler.Config.
	resume     bool
	onFinished func([]journal.Entry)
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

func (s *Service) engineConfig(history *journal.Journal, options engineOptions) bundler.Config {
	return bundler.Config{
		Chain: s.cfg.Chain, Journal: history, Logger: s.cfg.Logger,
		Account: s.keys.Account, Relayers: s.keys.Relayers[:options.shape.Relayers], Delegate: s.cfg.Delegate(), Secret: s.cfg.Secret,
		Ceiling: options.ceiling, Tuning: options.shape.Tuning, Resume: options.resume, OnFinished: options.onFinished,
	}
}

// openEngine makes an engine that is not yet started. It signs and sends nothing.
func (s *Service) openEngine(ctx context.Context, history *journal.Journal, options engineOptions) (*engine, error) {
	if err := s.cfg.Chain.CheckLogs(ctx); err != nil {
		return nil, err
	}
	opened, err := bundler.Open(ctx, s.engineConfig(history, options))
	if rewound, found := errors.AsType[*recovery.RewindError](err); found && rewound.Forgotten {
		s.cfg.Logger.Warn("the development node was rewound", "calls_forgotten", rewound.Calls)
	}
	if err != nil {
		return nil, err
	}
	return &engine{Engine: opened}, nil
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

package service

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math/big"
	"slices"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/journal"
)

// guestPoll is how often a guest looks at the engine. It is far less than the time that a window of rows lasts.
const guestPoll = 20 * time.Millisecond

// LeaderConfig is the Config as the leader now applies it. It fails as Intake does.
func (s *Service) LeaderConfig() (Config, error) {
	l, err := s.writingLeader()
	if err != nil {
		return Config{}, err
	}
	cfg := s.cfg
	cfg.Policy, cfg.MaxFee = l.intake.policy.Load(), l.engine.Stats().Ceiling
	return cfg, nil
}

// SubmitAsGuest is Submit for a Service that is serving: the list goes through the leader's journal and engine, and
// takes turns with posted calls. Cfg comes from LeaderConfig, and may be given the list's own logger and timeout.
// It fails as Intake does, and with ErrBusy while another list is being sent.
func (s *Service) SubmitAsGuest(ctx context.Context, cfg Config, options job.Options) (*job.Report, error) {
	l, err := s.writingLeader()
	if err != nil {
		return nil, err
	}
	g := &guest{
		leader: l, group: s.NewGroup(), timeout: cfg.Tuning.Timeout, unfinished: map[journal.Key]*call.Call{},
		tally: tally{paid: new(big.Int), operations: map[common.Hash]bool{}, bundles: map[common.Hash]bool{}, blocks: map[uint64]bool{}},
	}
	if !l.guest.CompareAndSwap(nil, g) {
		return nil, ErrBusy
	}
	defer l.guest.Store(nil)
	defer l.intake.endReservation()

	run := job.New(cfg.jobSetup(l.journal), l.intake.reserving(options))
	if err := run.Prepare(ctx, g); err != nil {
		return nil, err
	}
	return run.Send(ctx)
}

// reserving has a job reserve its ids before it plans, and its spends before its last check of the caps.
func (in *Intake) reserving(options job.Options) job.Options {
	load, confirm := options.Load, options.Confirm
	options.Load = func(ctx context.Context, recipe []byte) (job.Work, error) {
		work, err := load(ctx, recipe)
		if err == nil {
			err = in.reserveRows(ctx, work.Source, options.Batch)
		}
		return work, err
	}
	options.Confirm = func(ctx context.Context, preview *job.Preview) error {
		if confirm != nil {
			if err := confirm(ctx, preview); err != nil {
				return err
			}
		}
		in.reserveSpends(preview.Send)
		return nil
	}
	return options
}

// guest is a leader's engine as one job sees it: an engine that holds only the rows of runs. Draining or stopping
// it takes the job's rows out, and leaves the rest running.
type guest struct {
	leader  *leader
	group   Group
	timeout time.Duration

	mu         sync.Mutex
	onFinished func([]journal.Entry) // nil before Open and after Stop
	unfinished map[journal.Key]*call.Call
	progressAt time.Time
	tally      tally
}

func (g *guest) Open(_ context.Context, _ *big.Int, onFinished func([]journal.Entry)) (job.Engine, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.onFinished, g.progressAt = onFinished, time.Now()
	return g, nil
}

func (g *guest) Adopt(context.Context, *big.Int) error {
	return errors.New("a service adopts the account only when it starts")
}

func (g *guest) Start(context.Context) {}

func (g *guest) Add(_ uint64, items []bundler.Item) {
	g.mu.Lock()
	if len(g.unfinished) == 0 {
		g.progressAt = time.Now()
	}
	for _, item := range items {
		g.unfinished[item.Key] = item.Call
	}
	g.mu.Unlock()
	g.leader.engine.Add(uint64(g.group), items)
}

// finished is given all of the engine's outcomes. It runs inside the engine, so it touches only memory.
func (g *guest) finished(outcomes []journal.Entry) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.onFinished == nil {
		return
	}
	for i := range outcomes {
		outcome := &outcomes[i]
		if outcome.Origin() != journal.OriginRun || outcome.Status == call.Pending {
			continue
		}
		g.progressAt = time.Now()
		g.tally.add(outcome.Result)
		if row := g.unfinished[outcome.Key]; row != nil {
			delete(g.unfinished, outcome.Key)
			g.leader.intake.reserved.Load().release(row)
		}
	}
	g.onFinished(outcomes)
}

func (g *guest) Stats() bundler.Stats {
	stats := g.leader.engine.Stats()
	if stats.Queued, stats.InFlight = stats.Rows, 0; stats.Rows == 0 {
		stats.Operations = 0 // they carry only posted calls
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	stats.Totals = g.tally.totals()
	return stats
}

// Await goes by the progress of the rows, since posted calls may flow while those are stuck.
func (g *guest) Await(ctx context.Context, holds func(bundler.Stats) bool) error {
	ticker := time.NewTicker(guestPoll)
	defer ticker.Stop()
	for {
		switch stats := g.Stats(); {
		case holds(stats):
			return nil
		case stats.Obstacle == bundler.DelegateChanged:
			return stats.Waiting
		case g.stalled():
			return &bundler.StalledError{After: g.timeout, Waiting: stats.Waiting}
		}
		select {
		case <-ticker.C:
		case <-g.leader.intake.stopped:
			return cmp.Or(ctx.Err(), ErrLeadLost)
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (g *guest) stalled() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return time.Since(g.progressAt) >= g.timeout
}

func (g *guest) Drain(limit time.Duration) {
	g.withdraw()
	grace, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	_ = g.Await(grace, bundler.Stats.Idle) // however the wait ends, the leader goes on settling what is left
}

func (g *guest) Stop() {
	g.withdraw()
	g.mu.Lock()
	defer g.mu.Unlock()
	g.onFinished = nil
}

func (g *guest) withdraw() {
	g.mu.Lock()
	keys := slices.Collect(maps.Keys(g.unfinished))
	clear(g.unfinished)
	g.mu.Unlock()
	if len(keys) > 0 {
		g.leader.engine.Withdraw(keys)
	}
}

// tally works out a job's totals from its outcomes, because the engine's own include posted calls.
type tally struct {
	gas                   uint64
	paid                  *big.Int
	operations, bundles   map[common.Hash]bool
	blocks                map[uint64]bool
	firstBlock, lastBlock uint64
}

func (t *tally) add(outcome call.Result) {
	if cost := outcome.Cost; cost != nil {
		t.gas += cost.Gas
		t.paid.Add(t.paid, cost.Fee)
	}
	if at := outcome.Placement; at.Landed() {
		t.operations[at.OpHash], t.bundles[at.Tx], t.blocks[at.Block] = true, true, true
		t.firstBlock, t.lastBlock = min(cmp.Or(t.firstBlock, at.Block), at.Block), max(t.lastBlock, at.Block)
	}
}

func (t *tally) totals() bundler.Totals {
	return bundler.Totals{
		Operations: len(t.operations), Bundles: len(t.bundles), Blocks: len(t.blocks), FirstBlock: t.firstBlock, LastBlock: t.lastBlock,
		GasUsed: t.gas, Paid: new(big.Int).Set(t.paid),
	}
}

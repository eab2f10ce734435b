package bundler

import (
	"cmp"
	"context"
	"crypto/rand"
	"io"
	"log/slog"
	"math/big"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/recovery"
	"github.com/sei-lanes/lanes/internal/userop"
)

// Open makes an engine from the journal and the chain, once it has brought the one into line with the other.
// It signs and sends nothing, and usually takes one round trip. It fails as recovery.Reconciler.Reconcile does.
func Open(ctx context.Context, cfg Config) (*Engine, error) {
	e, err := newEngine(cfg)
	if err != nil {
		return nil, err
	}
	found, err := e.snapshot(ctx, recovery.Comparison{Head: cfg.Chain.Info().Head})
	if err != nil {
		return nil, err
	}
	if err := e.reconciler.LookAgain(ctx, found.View); err != nil {
		return nil, err
	}
	return e, e.load(ctx, found, writer{})
}

// CheckCeiling fails with ErrCeilingTooHigh.
func CheckCeiling(ceiling *big.Int) error {
	if ceiling.BitLen() > 120 {
		return ErrCeilingTooHigh
	}
	return nil
}

// newEngine makes an engine that has no state yet.
func newEngine(cfg Config) (*Engine, error) {
	if err := CheckCeiling(cfg.Ceiling); err != nil {
		return nil, err
	}
	if most := packing.LargestAllowance(cfg.Chain.Limits(), 0); cfg.Tuning.MinCallGas > most {
		return nil, &CallGasError{Set: cfg.Tuning.MinCallGas, Most: most}
	}
	if set := cfg.Tuning.VerificationGas; set > 0 && set < packing.LeastVerificationGas(cfg.Chain.Limits()) {
		return nil, &VerificationGasError{Set: set}
	}
	cfg.Tuning = cfg.Tuning.withDefaults()
	cfg.Logger = cmp.Or(cfg.Logger, slog.New(slog.DiscardHandler))
	cfg.Entropy = cmp.Or[io.Reader](cfg.Entropy, rand.Reader)
	info := cfg.Chain.Info()
	domain := userop.Domain{ChainID: info.ChainID, Account: cfg.Account.Address(), Delegate: cfg.Delegate}
	rule := finalityOf(info, cfg.Tuning)
	e := &Engine{
		cfg:    cfg,
		domain: domain,
		reader: chainReader{finality: rule, node: cfg.Chain, domain: domain, relayers: newRelayerPool(cfg.Relayers).addresses()},
		reconciler: recovery.Reconciler{
			Node: cfg.Chain, Journal: cfg.Journal, Account: domain.Account, Delegate: cfg.Delegate,
			Confirmations: rule.confirmations, OnFinished: cfg.OnFinished,
		},
		simulator: packing.Simulator{
			Node: cfg.Chain, Account: domain.Account, Market: fees.Market{Fees: info.Fees, BaseFee: info.Head.BaseFee},
			OneCallEach: cfg.Tuning.CallsPerOp == 1, Paths: &packing.Paths{},
		},
		loggingTokens: &userop.LoggingTokens{},
		pollSoon:      newWakeup(),
		auditSoon:     newWakeup(),
		cutoffSoon:    newWakeup(),
	}
	e.ceiling.Store(cfg.Ceiling)
	return e, nil
}

// snapshot is the chain as an engine finds it.
type snapshot struct {
	recovery.View
	parent    chain.Header // of the cursor
	nonces    []uint64     // of the relayers, at the cursor
	balances  balances
	roundTrip time.Duration
}

// snapshot reconciles the journal, and reads what an engine needs beside that. With a *recovery.ForeignError
// the snapshot is still whole.
func (e *Engine) snapshot(ctx context.Context, c recovery.Comparison) (found snapshot, err error) {
	c.Alongside = func(ctx context.Context, cursor chain.Header) error {
		group, ctx := errgroup.WithContext(ctx)
		group.Go(func() (err error) {
			began := time.Now()
			found.parent, err = recovery.KnownHeader(ctx, e.cfg.Chain, cursor.Number-min(cursor.Number, 1))
			found.roundTrip = time.Since(began)
			return err
		})
		group.Go(func() (err error) {
			found.nonces, err = e.cfg.Chain.Nonces(ctx, e.reader.relayers, chain.At(cursor.Number))
			return err
		})
		group.Go(func() (err error) {
			found.balances, err = e.reader.balances(ctx)
			return err
		})
		return group.Wait()
	}
	view, err := e.reconciler.Reconcile(ctx, c)
	found.View = view
	return found, err
}

// load gives a new engine its state.
func (e *Engine) load(ctx context.Context, found snapshot, w writer) error {
	s, err := e.newState(ctx, found, w)
	if err != nil {
		return err
	}
	recorded := e.cfg.Journal.State()
	e.store = newStore(e.cfg, s)
	return s.restore(recorded, found.Sequences, storedCalls(e.cfg.Resume, recorded.Carried, recorded.Waiting), time.Now())
}

// newState makes a state that has no calls or operations yet. It keeps the writer's claim if that can
// still hold, and otherwise makes one if it can.
func (e *Engine) newState(ctx context.Context, found snapshot, w writer) (_ *state, err error) {
	known := e.cfg.Journal.OnChain()
	if w.claim != nil && !w.claim.Holds {
		w.wonAt = 0
	}
	if !w.takingOver && len(known.Operations) == 0 && (w.claim == nil || w.claim.Word() != found.Lock.Word) {
		w = writer{}
		if w.claim, err = e.newClaim(found.Lock.Word, found.Lock.Tally); err != nil {
			return nil, err
		}
	}

	info, relayers := e.cfg.Chain.Info(), newRelayerPool(e.cfg.Relayers)
	relayers.setBalances(found.balances.relayers)
	relayers.raiseNonces(found.nonces)
	if records := relayers.recordsToRewind(e.cfg.Journal.Transactions()); len(records) > 0 {
		if _, err := e.cfg.Journal.Commit(ctx, records...); err != nil {
			return nil, err
		}
	}
	ceiling := e.ceiling.Load()
	s := &state{
		settings: settings{tuning: e.cfg.Tuning, ceiling: ceiling, domain: e.domain, packsByLimit: info.PacksByLimit},
		calls:    newCallQueue(),
		ops:      newOperationTable(found.Sequences),
		relayers: relayers,
		view:     newChainView(info, e.reader.finality, ceiling, found, time.Now()),
		writer:   w,
		progress: newProgress(),
		packer:   packing.NewPacker(e.domain.Account, e.cfg.Tuning.Packing(), found.Lock == userop.Lock{}),
	}
	s.view.limits = e.cfg.Chain.Limits()
	s.gasPrices = s.view.limits.Schedule.GasPrices
	s.view.baseFee = newBaseFeeWatch(info, s.view.limits.BlockGas)
	for _, kept := range known.Unsafe {
		s.keepUnsafe(kept.Anchor, kept.Op.Slot.Lane, kept.Orders)
	}
	return s, nil
}

package bundler

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"math/big"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/userop"
)

// Open makes an engine from the journal and the chain. It signs and sends nothing, and usually
// takes one round trip. If lanes were used without this journal, it records that finding in
// journal.State.Foreign; what to refuse because of it is for the caller to say.
func Open(ctx context.Context, cfg Config) (*Engine, error) {
	if cfg.Ceiling.BitLen() > 120 {
		return nil, ErrCeilingTooHigh
	}
	if most := packing.LargestAllowance(cfg.Chain.Limits(), 0); cfg.Tuning.MinCallGas > most {
		return nil, &CallGasError{Set: cfg.Tuning.MinCallGas, Most: most}
	}
	cfg.Tuning = cfg.Tuning.withDefaults()
	cfg.Logger = cmp.Or(cfg.Logger, slog.New(slog.DiscardHandler))
	info, account := cfg.Chain.Info(), cfg.Account.Address()
	e := &Engine{
		cfg:       cfg,
		info:      info,
		domain:    userop.Domain{ChainID: info.ChainID, Account: account, Delegate: cfg.Delegate},
		simulator: packing.Simulator{Node: cfg.Chain, Account: account},
		view:      chainView{finality: finalityOf(info, cfg.Tuning)},
		ledger:    make(chan struct{}, 1),
		pollSoon:  newBell(),
		auditSoon: newBell(),
		calls:     newCallQueue(),
		totals:    Totals{Paid: new(big.Int), Fees: new(big.Int)},
	}
	e.relayers = newRelayerPool(cfg.Relayers)

	state := cfg.Journal.State()
	view, err := e.surveyUntilAgreed(ctx, state)
	if err != nil {
		return nil, err
	}
	e.simulator.NewSlotGas = view.newSlot
	e.packer = packing.NewPacker(account, cfg.Tuning.Packing(), view.newSlot)
	if set := cfg.Tuning.VerificationGas; set > 0 && set < packing.LeastVerificationGas {
		return nil, &VerificationGasError{Set: set}
	}
	if err := e.reconcile(ctx, state, view); err != nil {
		return nil, err
	}
	e.view = newChainView(info, e.view.finality, view, e.view.anchor, time.Now())
	e.view.limits = cfg.Chain.Limits()
	e.ops = newOperationTable(view.sequences)
	e.relayers.setBalances(view.balances.relayers)
	e.relayers.setNonces(view.relayers)
	return e, e.restore(cfg.Journal.State(), view.sequences)
}

// snapshot is the chain as an engine finds it.
type snapshot struct {
	head, cursor, parent chain.Header // the parent is the cursor's
	relayers             []chain.Wallet
	balances             balances
	sequences            []uint64 // at the head, from lane 1
	newSlot              uint64
	roundTrip            time.Duration
	disagreement         error
}

// surveyUntilAgreed looks again when the chain seems to disagree with the journal, because the
// head from dialling may be old and a node behind a balancer may lag.
func (e *Engine) surveyUntilAgreed(ctx context.Context, state journal.State) (snapshot, error) {
	head := e.info.Head
	for try := 1; ; try++ {
		view, err := e.survey(ctx, state, head)
		if try == lagTries || err == nil && view.disagreement == nil || errors.As(err, new(*chain.UnreachableError)) {
			return view, err
		}
		sleep(ctx, time.Duration(try-1)*lagPause, nil)
		if head, err = e.cfg.Chain.Header(ctx, chain.Latest); err != nil {
			return snapshot{}, err
		}
	}
}

func (e *Engine) survey(ctx context.Context, state journal.State, head chain.Header) (snapshot, error) {
	view := snapshot{head: head, cursor: head}
	final := e.view.resumeAt(head.Number, state.Anchor)
	lanes := uint64(lanesPerRead)
	for key := range state.Sequences {
		lanes = max(lanes, key)
	}
	for _, op := range state.Operations {
		lanes = max(lanes, op.Op.Slot.Lane)
	}
	if e.cfg.Adopt {
		lanes = lane.Max // so that no later scan brings the finding back
	}

	group, ctx := errgroup.WithContext(ctx)
	if final < head.Number {
		group.Go(func() (err error) {
			view.cursor, err = e.headerAt(ctx, final)
			return err
		})
	}
	group.Go(func() (err error) {
		began := time.Now()
		view.parent, err = e.headerAt(ctx, final-min(final, 1))
		view.roundTrip = time.Since(began)
		return err
	})
	group.Go(func() (err error) {
		view.relayers, err = e.cfg.Chain.Wallets(ctx, e.relayers.addresses(), atHeight(final))
		return err
	})
	group.Go(func() (err error) {
		view.balances, err = e.readHoldings(ctx)
		return err
	})
	group.Go(func() (err error) {
		view.sequences, err = userop.Sequences(ctx, e.cfg.Chain, e.cfg.Delegate, e.domain.Account, 1, int(lanes), atHeight(head.Number))
		return err
	})
	group.Go(func() (err error) {
		view.newSlot, err = e.simulator.MeasureNewSlotGas(ctx)
		return err
	})
	group.Go(func() error {
		err := e.checkAnchor(ctx, state.Anchor, head)
		if errors.As(err, new(*HistoryError)) {
			view.disagreement, err = err, nil
		}
		return err
	})
	if err := group.Wait(); err != nil {
		return snapshot{}, err
	}
	if behind := compareLanes(state, 1, view.sequences).behind; behind != "" && view.disagreement == nil {
		view.disagreement = &HistoryError{behind}
	}
	return view, nil
}

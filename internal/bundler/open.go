package bundler

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/userop"
)

// Open makes an engine from the journal and the chain. It signs and sends nothing, and usually takes
// one round trip. If lanes were used without this journal, it records that in journal.State.Foreign.
// The caller decides what to refuse because of it.
func Open(ctx context.Context, cfg Config) (*Engine, error) {
	if cfg.Ceiling.BitLen() > 120 {
		return nil, ErrCeilingTooHigh
	}
	if most := packing.LargestAllowance(cfg.Chain.Limits(), 0); cfg.Tuning.MinCallGas > most {
		return nil, &CallGasError{Set: cfg.Tuning.MinCallGas, Most: most}
	}
	cfg.Tuning = cfg.Tuning.withDefaults()
	cfg.Logger = cmp.Or(cfg.Logger, slog.New(slog.DiscardHandler))
	info, relayers := cfg.Chain.Info(), newRelayerPool(cfg.Relayers)
	domain := userop.Domain{ChainID: info.ChainID, Account: cfg.Account.Address(), Delegate: cfg.Delegate}
	e := &Engine{
		cfg:    cfg,
		domain: domain,
		reader: chainReader{finality: finalityOf(info, cfg.Tuning), node: cfg.Chain, domain: domain, relayers: relayers.addresses()},
		simulator: packing.Simulator{
			Node: cfg.Chain, Account: domain.Account, Market: fees.Market{Fees: info.Fees, BaseFee: info.Head.BaseFee},
			OneCallEach: cfg.Tuning.CallsPerOp == 1, Paths: &packing.Paths{},
		},
		pollSoon:  newWakeup(),
		auditSoon: newWakeup(),
	}

	recorded := cfg.Journal.State()
	found, err := e.snapshotUntilAgreed(ctx, recorded, info.Head)
	if err != nil {
		return nil, err
	}
	if set := cfg.Tuning.VerificationGas; set > 0 && set < packing.LeastVerificationGas {
		return nil, &VerificationGasError{Set: set}
	}
	agreed, err := reconcile(recorded, found, e.reader.relayers, cfg.Adopt, info.Development())
	if err == nil && len(agreed.records) > 0 {
		_, err = cfg.Journal.Commit(ctx, agreed.records...)
	}
	if err != nil {
		return nil, err
	}

	now := time.Now()
	relayers.setBalances(found.balances.relayers)
	relayers.setNonces(found.relayers)
	s := &state{
		settings:      settings{tuning: cfg.Tuning, ceiling: cfg.Ceiling, domain: domain, development: info.Development(), packsByLimit: info.PacksByLimit},
		calls:         newCallQueue(),
		ops:           newOperationTable(found.sequences),
		relayers:      relayers,
		view:          newChainView(info, e.reader.finality, found, agreed.anchor, now),
		progress:      newProgress(),
		loggingTokens: map[common.Address]bool{},
		packer:        packing.NewPacker(domain.Account, cfg.Tuning.Packing(), found.storage),
	}
	e.simulator.NewSlotGas, e.store = found.storage.NewSlotGas, newStore(cfg, s)
	recorded = cfg.Journal.State()
	if cfg.Resume {
		s.resumeAccepted(recorded)
	}
	return e, s.restore(recorded, found.sequences, agreed.adopting, now)
}

// snapshot is the chain as an engine finds it.
type snapshot struct {
	head, cursor chain.Header
	parent       chain.Header   // of the cursor
	relayers     []chain.Wallet // at the cursor
	balances     balances
	sequences    []uint64 // at the head, from lane 1
	storage      packing.Storage
	roundTrip    time.Duration
	// disagreement is a HistoryError if the journal records something that the chain lacks.
	disagreement error
}

// snapshotUntilAgreed looks again when the chain seems to disagree with the journal. The head that was
// read on connecting may be old, and a node behind a load balancer may lag.
func (e *Engine) snapshotUntilAgreed(ctx context.Context, recorded journal.State, head chain.Header) (snapshot, error) {
	for try := 1; ; try++ {
		found, err := e.snapshot(ctx, recorded, head)
		if try == lagTries || err == nil && found.disagreement == nil || errors.As(err, new(*chain.UnreachableError)) {
			return found, err
		}
		sleep(ctx, time.Duration(try-1)*lagPause, nil)
		if head, err = e.cfg.Chain.Header(ctx, chain.Latest); err != nil {
			return snapshot{}, err
		}
	}
}

func (e *Engine) snapshot(ctx context.Context, recorded journal.State, head chain.Header) (snapshot, error) {
	found := snapshot{head: head, cursor: head}
	final := e.reader.resumeAt(head.Number, recorded.Anchor)
	lanes := uint64(lanesPerRead)
	for key := range recorded.Sequences {
		lanes = max(lanes, key)
	}
	for _, op := range recorded.Operations {
		lanes = max(lanes, op.Op.Slot.Lane)
	}
	if e.cfg.Adopt {
		// Every lane is adopted now, so that reading more lanes later finds nothing new to object to.
		lanes = lane.Max
	}

	group, ctx := errgroup.WithContext(ctx)
	if final < head.Number {
		group.Go(func() (err error) {
			found.cursor, err = e.reader.knownHeader(ctx, final)
			return err
		})
	}
	group.Go(func() (err error) {
		began := time.Now()
		found.parent, err = e.reader.knownHeader(ctx, final-min(final, 1))
		found.roundTrip = time.Since(began)
		return err
	})
	group.Go(func() (err error) {
		found.relayers, err = e.cfg.Chain.Wallets(ctx, e.reader.relayers, chain.At(final))
		return err
	})
	group.Go(func() (err error) {
		found.balances, err = e.reader.balances(ctx)
		return err
	})
	group.Go(func() (err error) {
		found.sequences, err = e.reader.sequences(ctx, 1, int(lanes), chain.At(head.Number))
		return err
	})
	group.Go(func() (err error) {
		lock, err := userop.ReadLock(ctx, e.cfg.Chain, e.domain.Account, chain.Latest)
		found.storage.WriterSlotIsNew = lock == userop.Lock{}
		return err
	})
	group.Go(func() (err error) {
		found.storage.NewSlotGas, err = e.simulator.MeasureNewSlot(ctx)
		return err
	})
	group.Go(func() error {
		err := e.reader.checkAnchor(ctx, recorded.Anchor, head)
		if errors.As(err, new(*HistoryError)) {
			found.disagreement, err = err, nil
		}
		return err
	})
	if err := group.Wait(); err != nil {
		return snapshot{}, err
	}
	if behind := compareLanes(recorded, 1, found.sequences).behind; behind != "" && found.disagreement == nil {
		found.disagreement = &HistoryError{behind}
	}
	return found, nil
}

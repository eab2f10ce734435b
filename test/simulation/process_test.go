package simulation

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"math/big"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/recovery"
	"github.com/sei-lanes/lanes/internal/signer"
	"github.com/sei-lanes/lanes/internal/userop"
)

// watchedJournal tells the witness what has become durable.
type watchedJournal struct {
	*journal.Journal
	w *machine
}

func (j watchedJournal) Commit(ctx context.Context, records ...journal.Record) ([]journal.Entry, error) {
	// A commit may be durable although its process dies, so promises are let go before it as well as after.
	j.w.step(func() { j.w.releasePromises(records) })
	j.w.yield()
	finished, err := j.Journal.Commit(ctx, records...)
	j.w.step(func() { j.w.releasePromises(records) })
	j.w.yield()
	if err == nil {
		j.w.step(func() {
			for _, record := range records {
				switch {
				case record.Signed != nil:
					j.w.durable[record.Signed.Hash] = true
				case record.Voided != nil:
					j.w.durable[record.Voided.Hash] = true
				case record.Sent != nil:
					j.w.durable[crypto.Keccak256Hash(record.Sent.Raw)] = true
				}
			}
		})
	}
	return finished, err
}

// releasePromises lets go of what a reorganisation or an adoption entitles a journal to take back.
func (w *machine) releasePromises(records []journal.Record) {
	for _, record := range records {
		switch {
		case record.Undone != nil:
			for _, undone := range record.Undone.Calls {
				delete(w.reported, w.indexOf[undone.ID])
			}
		case record.Abandoned != nil, record.Revised != nil, record.Adopted != nil:
			if w.rules.journals == oneJournal {
				w.violate("a journal that was never lost has been revised")
			}
			w.promises = newPromises()
		}
	}
}

// recovered takes what a journal opens with as durable. If it is not, a later checkRecovered says so.
func (w *machine) recovered(opened *journal.Journal) {
	state := opened.State()
	w.checkRecovered(opened.OnChain())
	for _, op := range opened.OnChain().Unsafe {
		state.Operations = append(state.Operations, op.Operation)
	}
	for _, op := range state.Operations {
		w.durable[op.Hash], w.inherited[op.Hash] = true, w.rules.journals != oneJournal
		if op.Void != nil {
			w.durable[op.Void.Hash] = true
		}
	}
	for _, sent := range state.Transactions {
		for _, tx := range sent {
			w.durable[crypto.Keccak256Hash(tx.Raw)] = true
		}
	}
}

// yield lets every other goroutine run until it blocks. Otherwise Go's scheduler, which takes no
// seed, would decide their order.
func (*simulation) yield() { time.Sleep(time.Microsecond) }

// slowSigner takes a moment, which keeps relayers that were woken together in a fixed order.
type slowSigner struct {
	*signer.Key
	w *simulation
}

func (s slowSigner) SignHash(ctx context.Context, hash common.Hash) ([]byte, error) {
	if err := pause(ctx, time.Duration(s.w.dice("sign", hash).Int64N(int64(5*time.Millisecond)))); err != nil {
		return nil, err
	}
	return s.Key.SignHash(ctx, hash)
}

// process is one start of the tool. Each is given the same calls, and finishes them unless it is killed.
type process struct {
	*machine
	adopts   bool
	chance   *rand.Rand
	journal  *journal.Journal
	engine   *bundler.Engine
	delegate common.Address
}

var secret = userop.Secret{1}

var errDelegateMoved = errors.New("the settings name another delegate now")

func (p *process) run(ctx context.Context) (err error) {
	p.journal, err = journal.Open(ctx, journal.Options{
		Identity: journal.Identity{ChainID: chainID, Account: p.account.Address()},
		StateDir: "/state", FS: p.disk.Mount(), CompactAfter: 20_000,
	})
	if err != nil {
		return err
	}
	defer p.journal.Close()
	defer p.yield()

	n := node{machine: p.machine}
	p.step(func() {
		p.recovered(p.journal)
		p.delegate = p.simulation.delegate
		n.info = chain.Info{
			ChainID: chainID, Confirmations: p.rules.confirmations, Reorganises: p.rules.reorganises,
			Head: p.head().Header, Fees: p.fees(), BlockTime: p.rules.blockTime,
		}
	})
	config := bundler.Config{
		Chain: n, Journal: watchedJournal{p.journal, p.machine}, Account: slowSigner{p.account, p.simulation}, Delegate: p.delegate,
		Ceiling: big.NewInt(ceiling), Tuning: p.rules.tuning, Resume: p.rules.service, Logger: p.logger,
		Secret: secret, Entropy: rand.NewChaCha8(sha256.Sum256(binary.BigEndian.AppendUint64(nil, p.chance.Uint64()))),
		OnFinished:  p.report,
		OnViolation: func(err error) { p.step(func() { p.violate("the engine broke its own invariant: %v", err) }) },
	}
	for _, relayer := range p.ownRelayers {
		config.Relayers = append(config.Relayers, slowSigner{relayer, p.simulation})
	}
	if err := p.adopt(ctx, config); err != nil {
		return err
	}
	if p.engine, err = bundler.Open(ctx, config); err != nil {
		return err
	}

	ctx, stop := context.WithCancel(ctx)
	var running sync.WaitGroup
	defer running.Wait()
	defer stop()
	running.Go(func() { _ = p.engine.Run(ctx) }) // Wait returns the same error
	running.Go(func() { p.cancelAtRandom(ctx) })
	if err := p.feed(ctx); err != nil {
		return err
	}
	if err := p.wait(ctx, bundler.Stats.Idle); err != nil {
		return err
	}
	p.outcomes, err = p.finishedCalls(ctx)
	return err
}

func (p *process) adopt(ctx context.Context, config bundler.Config) error {
	if !p.adopts {
		return nil
	}
	var sentBefore []*transaction
	p.step(func() { sentBefore = slices.Clone(p.public) })
	calls, err := bundler.Adopt(ctx, config, recovery.Adoption{Secret: secret})
	if p.yield(); calls > 0 && err == nil {
		p.step(func() { p.sawTakeover(sentBefore) })
	}
	return err
}

func (p *process) lookUp(ctx context.Context, calls []*call.Call) ([][]journal.Entry, error) {
	var ids []string
	for _, c := range calls {
		ids = append(ids, c.ID)
	}
	return p.journal.Lookup(ctx, ids)
}

// finishedCalls reads the journal's outcomes, by call. As in a file's plan, a call that has yet to be sent is
// given up if a later one with its order key has run.
func (p *process) finishedCalls(ctx context.Context) (map[int]journal.Entry, error) {
	found, err := p.lookUp(ctx, p.calls)
	finished, overtaken := map[int]journal.Entry{}, map[string]bool{}
	for i, entries := range slices.Backward(found) {
		switch order := p.calls[i].Order; {
		case len(entries) > 0 && entries[0].Status != call.Pending:
			finished[i] = entries[0]
			overtaken[order] = overtaken[order] || order != "" && entries[0].Status.Ran()
		case overtaken[order] && p.rules.journals != oneJournal:
			finished[i] = journal.Entry{Result: call.Result{Status: call.Cancelled}}
		}
	}
	return finished, err
}

func (p *process) report(entries []journal.Entry) {
	p.step(func() {
		for _, entry := range entries {
			p.sawOutcome(entry)
		}
	})
}

func (p *process) wait(ctx context.Context, holds func(bundler.Stats) bool) (err error) {
	moved := false
	err = p.engine.Wait(ctx, func(s bundler.Stats) bool {
		p.step(func() { moved = s.Obstacle == bundler.DelegateChanged && p.simulation.delegate != p.delegate })
		return moved || holds(s)
	})
	p.yield()
	if moved {
		return errDelegateMoved
	}
	return err
}

// feed gives the engine the calls that the journal has no outcome for, as submit or serve would.
func (p *process) feed(ctx context.Context) error {
	if !p.rules.service {
		if err := p.wait(ctx, func(s bundler.Stats) bool { return s.Operations+s.Queued == 0 }); err != nil {
			return err
		}
	}
	if p.journal.OnChain().LastRun == 0 {
		if _, err := p.journal.Commit(ctx, journal.Record{RunStarted: &journal.Run{ID: 1}}); err != nil {
			return err
		}
	}
	done, err := p.finishedCalls(ctx)
	if err != nil {
		return err
	}
	const mostIdles = 8 // more would not fit in the time that a seed has
	request, lots := uint64(1<<32), 0
	for calls := range slices.Chunk(p.calls, 1+p.chance.IntN(80)) {
		if err := pause(ctx, time.Duration(p.chance.Int64N(int64(2*time.Second)))); err != nil {
			return err
		}
		items, err := p.due(ctx, calls)
		if err != nil {
			return err
		}
		items = slices.DeleteFunc(items, func(item bundler.Item) bool { return done[p.indexOf[item.ID]].Status != call.Pending })
		if len(items) > 0 {
			if p.rules.idles && lots > 0 && lots <= mostIdles {
				if err := p.idle(ctx); err != nil {
					return err
				}
			}
			lots++
		}
		if p.rules.service && len(items) > 0 {
			var entries []journal.Entry
			for _, item := range items {
				entries = append(entries, journal.Entry{Ref: item.Ref, Call: item.Call})
			}
			if _, err := p.journal.Commit(ctx, journal.Record{Accepted: entries}); err != nil {
				return err
			}
			request++
		}
		p.engine.Add(request, items)
	}
	return nil
}

// idle leaves the engine with no work, so that it follows no blocks. Some of these rests are short
// enough for it to read what it missed, and some long enough for it to look at the chain by itself.
func (p *process) idle(ctx context.Context) error {
	const long = 8 * time.Second // what an engine has seen of the chain lasts no longer
	dice := p.dice("idle")
	if err := p.wait(ctx, bundler.Stats.Idle); err != nil {
		return err
	}
	lasts := time.Duration(dice.Int64N(int64(oneOf(dice, long, 2*long, 3*long, 5*long))))
	var undoneBefore int
	p.step(func() {
		p.note("machine %d idles for %s", p.number, lasts)
		// By chance alone, few would come while the last outcomes can still be undone. This one may come
		// after the faults have stopped, since the calls that follow make the engine look.
		undoneBefore, p.reorganisationDue = p.bundlesUndone, p.rules.undoesFinalBlocks && dice.IntN(4) > 0
	})
	err := pause(ctx, lasts)
	p.step(func() {
		if err == nil && lasts > long {
			p.met("calls after a long idle")
			if p.bundlesUndone > undoneBefore {
				p.met("a reorganisation that drops a bundle during a long idle")
			}
		}
	})
	return err
}

func (p *process) due(ctx context.Context, calls []*call.Call) (items []bundler.Item, err error) {
	found, err := p.lookUp(ctx, calls)
	for i, entries := range found {
		c := calls[i]
		item := bundler.Item{
			Ref:  journal.Ref{Key: journal.Key{ID: c.ID}, Content: c.Content(), Order: c.Order},
			Call: c, SendReverting: p.rules.sendReverting,
		}
		if !p.rules.service {
			item.Run = 1
		}
		switch {
		case len(entries) == 0:
			items = append(items, item)
		case entries[0].Status != call.Pending:
			// A commit that failed may still be on disk, and may have taken this outcome back.
			if _, stopped := p.journal.Commit(ctx); stopped == nil {
				p.report(entries)
			}
		case !p.rules.service && entries[0].Call == nil:
			if at := entries[0].Placement; at != nil {
				item.After = at.Block
			}
			items = append(items, item)
		}
	}
	return items, err
}

// cancelAtRandom cancels calls now and then.
func (p *process) cancelAtRandom(ctx context.Context) {
	dice := p.dice("meddle")
	for p.rules.cancels && pause(ctx, time.Duration(dice.Int64N(int64(2*time.Second)))) == nil {
		index := dice.IntN(len(p.calls))
		p.step(func() { p.cancelled[index] = true })
		_ = p.engine.Cancel(ctx, journal.Key{ID: p.calls[index].ID}) // a failed journal ends the run by itself
	}
}

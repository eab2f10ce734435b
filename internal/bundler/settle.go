package bundler

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/units"
	"github.com/sei-lanes/lanes/internal/userop"
)

// settledOp is the end of one operation.
type settledOp struct {
	op        *operation
	outcomes  []callOutcome
	placement call.Placement
}

// settlement is all that one final block decides.
type settlement struct {
	anchor  journal.Anchor
	rulings []settledOp
	paid    *big.Int // by the account
	foreign string
}

// settle applies the proofs in a final block. The follower passes each block in turn, and the
// auditor those in which it has found a proof that was missed.
func (e *Engine) settle(ctx context.Context, block chain.Block, following bool) error {
	landings := userop.Landings(e.domain.Account, block.Logs)
	var (
		s     settlement
		mined []minedBundle
	)
	err := e.transact(ctx, func() []journal.Record {
		s = e.rule(block, landings)
		records := e.recordsOf(s)
		if following {
			mined = e.relayers.minedIn(block, landings)
		}
		for _, m := range mined {
			records = append(records, journal.Record{Mined: &journal.Mined{Relayer: m.relayer.Address(), Nonce: m.relayer.nonce}})
		}
		return records
	}, func() {
		e.apply(s)
		if following {
			e.pass(block.Header, mined)
		}
	})
	if err == nil && s.foreign != "" {
		return &ForeignError{s.foreign}
	}
	return err
}

func (e *Engine) rule(block chain.Block, landings []userop.Landing) settlement {
	s := settlement{anchor: journal.Anchor{Number: block.Number, Hash: block.Hash}, paid: new(big.Int)}
	for _, landing := range landings {
		slot, _ := lane.SlotOf(landing.Nonce)
		if !e.ops.isNewUse(slot) {
			continue
		}
		op := e.ops.on(slot)
		mine := op != nil && op.stage == opSigned
		if !mine || !op.signedAs(landing.Hash) {
			s.foreign = fmt.Sprintf("an operation that this journal did not sign used %s, in transaction %s", slot, landing.Tx)
		}
		if !mine || slices.ContainsFunc(s.rulings, func(r settledOp) bool { return r.op == op }) {
			continue
		}
		if outcomes := outcomesOf(op, landing); outcomes != nil {
			placement := call.Placement{Lane: slot.Lane, Sequence: slot.Sequence, OpHash: landing.Hash, Tx: landing.Tx, Block: block.Number}
			s.rulings = append(s.rulings, settledOp{op, outcomes, placement})
			s.paid.Add(s.paid, landing.GasCost)
		}
	}
	return s
}

func (e *Engine) recordsOf(s settlement) (records []journal.Record) {
	var lanes journal.Lanes
	for _, r := range s.rulings {
		slot := r.op.slot()
		records = append(records, journal.Record{Settled: &journal.Settled{
			Slot: slot, Placement: r.placement, Anchor: s.anchor, Exceptions: exceptions(r.outcomes),
		}})
		if r.op.laneNext > slot.Sequence+1 {
			lanes.Next = append(lanes.Next, lane.Slot{Lane: slot.Lane, Sequence: r.op.laneNext})
		}
		for i, f := range r.outcomes {
			if f.status != call.Pending {
				e.leaving = append(e.leaving, r.op.pending[i])
			}
		}
	}
	if !e.info.Development() {
		lanes.Foreign = s.foreign
	}
	if len(lanes.Next) > 0 || lanes.Foreign != "" {
		records = append(records, journal.Record{Lanes: &lanes})
	}
	if s.paid.Sign() > 0 {
		records = append(records, journal.Record{Spent: &journal.Spent{By: e.domain.Account, Wei: s.paid}})
	}
	return records
}

// apply frees the slots of a journaled settlement, and queues the calls that it released.
func (e *Engine) apply(s settlement) {
	if s.foreign != "" {
		e.draining = true
	}
	if len(s.rulings) == 0 {
		return
	}
	e.ops.settle(s.rulings)
	for _, r := range s.rulings {
		for i, t := range r.op.pending {
			e.calls.unpack(t, r.outcomes[i], s.anchor.Number)
		}
	}
	e.relayers.endSettledAttempts()
	e.view.settledAt(s.anchor, s.paid)
	e.totals.settled(len(s.rulings), s.paid, s.anchor.Number)
	e.progressAt = time.Now()
}

// pass moves the cursor over a block, and frees the relayers whose nonces it used.
func (e *Engine) pass(header chain.Header, mined []minedBundle) {
	for _, m := range mined {
		m.relayer.mined()
		e.totals.Bundles++
		if e.spawn != nil {
			e.receipts++
			e.spawn(func(ctx context.Context) error { return e.account(ctx, m) })
		}
	}
	e.view.advance(header, mined)
}

// account books what a mined bundle cost its relayer. No outcome depends on the receipt, so one
// that the node withholds is not waited for.
func (e *Engine) account(ctx context.Context, m minedBundle) error {
	const tries, patience = 3, 3 * time.Second
	reading, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	receipt := chain.Receipt{Succeeded: m.billedGas > 0, GasUsed: m.billedGas, Fee: m.repaid}
	for try := range tries {
		sleep(reading, time.Duration(try)*retryPause/4, nil)
		if read, err := e.cfg.Chain.Receipt(reading, m.hash); err == nil {
			receipt = read
			break
		}
	}
	if receipt.Succeeded && m.billedGas == 0 {
		m.repaid = receipt.Fee // the logs were withheld, so what it was repaid is not known
	}
	loss := units.Minus(receipt.Fee, m.repaid)
	return e.transact(ctx, func() []journal.Record {
		if loss.Sign() == 0 {
			return nil
		}
		return []journal.Record{{Spent: &journal.Spent{By: m.relayer.Address(), Wei: loss}}}
	}, func() {
		e.receipts--
		m.relayer.paid(loss)
		e.totals.mined(receipt)
		e.view.sawReceipt(m, receipt)
	})
}

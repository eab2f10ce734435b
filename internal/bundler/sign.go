package bundler

import (
	"context"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/signer"
	"github.com/sei-lanes/lanes/internal/userop"
)

// A remote signer takes tens of milliseconds for each operation.
const mostSignaturesAtOnce = 32

// write is what the journal must learn of a slot before a bundle may carry it.
type write struct {
	signed *journal.Operation
	void   *journal.Void
}

// signOperations signs what a trip lacks, and returns one write for each of its operations. The
// signatures stay out of the engine's state until they are durable.
func (e *Engine) signOperations(ctx context.Context, t *bundleAttempt) ([]write, error) {
	writes := make([]write, len(t.ops))
	e.mu.Lock()
	for i, op := range t.ops {
		switch {
		case op.stage == opDrafted:
			unsigned := op.Operation
			writes[i].signed = &unsigned
		case op.needsVoidRecord() && op.Void != nil:
			writes[i].void = &journal.Void{Op: op.Void.Op, Hash: op.Void.Hash}
		case op.needsVoidRecord():
			empty := e.packer.EmptyOp(op.slot(), e.view.market(), e.cfg.Ceiling)
			writes[i].void = &journal.Void{Op: empty, Hash: e.domain.Hash(&empty)}
		}
	}
	e.mu.Unlock()

	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(mostSignaturesAtOnce)
	for _, w := range writes {
		if op, hash := w.unwritten(); op != nil && op.Signature == nil {
			group.Go(func() (err error) {
				if err = e.cfg.Journal.Hold(ctx); err == nil {
					op.Signature, err = userop.Sign(ctx, e.cfg.Account, hash)
				}
				return err
			})
		}
	}
	return writes, group.Wait()
}

// unwritten is the operation that the write adds, if any, and its hash.
func (w write) unwritten() (*userop.Op, common.Hash) {
	switch {
	case w.void != nil:
		return &w.void.Op, w.void.Hash
	case w.signed != nil:
		return &w.signed.Op, w.signed.Hash
	default:
		return nil, common.Hash{}
	}
}

// callData is a trip's handleOps, and the hashes of the operations in it.
func (e *Engine) callData(r *relayer, t *bundleAttempt, writes []write) ([]byte, []common.Hash) {
	ops, hashes := make([]*userop.Op, len(t.ops)), make([]common.Hash, len(t.ops))
	e.mu.Lock()
	for i, op := range t.ops {
		if i < len(writes) {
			ops[i], hashes[i] = writes[i].unwritten()
		}
		if ops[i] == nil {
			ops[i], hashes[i] = op.carried()
		}
	}
	e.mu.Unlock()
	return userop.Bundle(e.domain.Account, ops, r.Address()), hashes
}

// signedBundle is a transaction that has not been journaled yet.
type signedBundle struct {
	journal.Transaction
	hash common.Hash
}

func (e *Engine) signBundle(ctx context.Context, r *relayer, t *bundleAttempt, writes []write) (*signedBundle, error) {
	if err := e.cfg.Journal.Hold(ctx); err != nil {
		return nil, err
	}
	data, hashes := e.callData(r, t, writes)
	tx, err := signer.SignTx(ctx, r, e.info.ChainID, &types.DynamicFeeTx{
		ChainID:   new(big.Int).SetUint64(e.info.ChainID),
		Nonce:     t.nonce,
		GasTipCap: t.price.Tip,
		GasFeeCap: t.price.Cap,
		Gas:       t.gas,
		To:        &contracts.EntryPointAddress,
		Data:      data,
	})
	if err != nil {
		return nil, err
	}
	raw, err := tx.MarshalBinary()
	return &signedBundle{journal.Transaction{Relayer: r.Address(), Nonce: t.nonce, Raw: raw, Ops: hashes}, tx.Hash()}, err
}

// writeAhead makes signatures durable, and only then puts them where a send can reach them.
func (e *Engine) writeAhead(ctx context.Context, r *relayer, t *bundleAttempt, writes []write, tx *signedBundle) error {
	return e.transact(ctx, func() (records []journal.Record) {
		for i, w := range writes {
			switch op := t.ops[i]; {
			case w.signed != nil:
				records = append(records, journal.Record{Signed: w.signed})
			case w.void != nil && !op.isSettled():
				w.void.Cancel = op.cancelledPositions()
				records = append(records, journal.Record{Voided: &journal.Voided{Lane: op.slot().Lane, Void: *w.void}})
			}
		}
		if tx != nil && !t.nonceUsed {
			records = append(records, journal.Record{Sent: &tx.Transaction})
		}
		return records
	}, func() {
		for i, w := range writes {
			switch op := t.ops[i]; {
			case w.signed != nil:
				op.journaled(w.signed.Op)
			case w.void != nil && !op.isSettled():
				op.voidIsJournaled(w.void)
			}
		}
		if tx == nil || t.nonceUsed {
			return
		}
		t.raw = tx.Raw
		r.noteSigned(signedTx{tx.hash, t.cost.Expected()}, t.price)
		e.cfg.Logger.DebugContext(ctx, "bundle signed", "relayer", r.Address(), "nonce", t.nonce, "tx", tx.hash,
			"operations", len(t.ops), "gas", t.gas, "fee_cap", t.price.Cap)
	})
}

package bundler

import (
	"context"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/signer"
	"github.com/sei-lanes/lanes/internal/userop"
)

// A remote signer takes tens of milliseconds for each operation, so several are signed at once.
const mostSignaturesAtOnce = 32

// unwrittenOp is what the journal lacks for one slot before a bundle may carry it: the operation, its
// void, or nothing. These are copies, so that a signature enters the state only once it is durable.
type unwrittenOp struct {
	op   *journal.Operation
	void *journal.Void
}

// carried is what the bundle is to carry for the slot, and its hash. It is nil if the journal lacks nothing.
func (u unwrittenOp) carried() (*userop.Op, common.Hash) {
	switch {
	case u.void != nil:
		return &u.void.Op, u.void.Hash
	case u.op != nil:
		return &u.op.Op, u.op.Hash
	default:
		return nil, common.Hash{}
	}
}

func (s *state) unwrittenFor(op *operation) unwrittenOp {
	switch {
	case op.stage == opDrafted:
		return unwrittenOp{op: new(op.Operation)}
	case op.needsVoidRecord() && op.Void != nil:
		// A slot has only one void. It is written again with a longer list of cancelled calls.
		return unwrittenOp{void: &journal.Void{Op: op.Void.Op, Hash: op.Void.Hash}}
	case op.needsVoidRecord():
		empty := s.emptyOp(op)
		return unwrittenOp{void: &journal.Void{Op: empty, Hash: s.domain.Hash(&empty)}}
	default:
		return unwrittenOp{}
	}
}

// signOperations signs whatever is unsigned, and returns one unwrittenOp for each operation of the attempt.
func (snd *sender) signOperations(ctx context.Context) ([]unwrittenOp, error) {
	unwritten := make([]unwrittenOp, len(snd.attempt.ops))
	snd.store.locked(func(s *state, _ time.Time) {
		for i, op := range snd.attempt.ops {
			unwritten[i] = s.unwrittenFor(op)
		}
	})

	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(mostSignaturesAtOnce)
	for _, u := range unwritten {
		if op, hash := u.carried(); op != nil && op.Signature == nil {
			group.Go(func() (err error) {
				if err = snd.cfg.Journal.Hold(ctx); err == nil {
					op.Signature, err = userop.Sign(ctx, snd.cfg.Account, hash)
				}
				return err
			})
		}
	}
	return unwritten, group.Wait()
}

// callData is the attempt's call of handleOps, and the hashes of the operations in it.
func (snd *sender) callData(unwritten []unwrittenOp) ([]byte, []common.Hash) {
	ops, hashes := make([]*userop.Op, len(snd.attempt.ops)), make([]common.Hash, len(snd.attempt.ops))
	snd.store.locked(func(*state, time.Time) {
		for i, op := range snd.attempt.ops {
			if i < len(unwritten) {
				ops[i], hashes[i] = unwritten[i].carried()
			}
			if ops[i] == nil {
				ops[i], hashes[i] = op.carried()
			}
		}
	})
	return userop.Bundle(snd.domain.Account, ops, snd.relayer.Address()), hashes
}

// unwrittenTx is a signed transaction that is not in the journal yet.
type unwrittenTx struct {
	journal.Transaction
	hash common.Hash
}

func (snd *sender) signBundle(ctx context.Context, unwritten []unwrittenOp) (*unwrittenTx, error) {
	if err := snd.cfg.Journal.Hold(ctx); err != nil {
		return nil, err
	}
	a := snd.attempt
	data, hashes := snd.callData(unwritten)
	tx, err := signer.SignTx(ctx, snd.relayer, snd.domain.ChainID, &types.DynamicFeeTx{
		ChainID:   new(big.Int).SetUint64(snd.domain.ChainID),
		Nonce:     a.nonce,
		GasTipCap: a.price.Tip,
		GasFeeCap: a.price.Cap,
		Gas:       a.gas,
		To:        &contracts.EntryPointAddress,
		Data:      data,
	})
	if err != nil {
		return nil, err
	}
	raw, err := tx.MarshalBinary()
	return &unwrittenTx{journal.Transaction{Relayer: snd.relayer.Address(), Nonce: a.nonce, Raw: raw, Ops: hashes}, tx.Hash()}, err
}

// writeAhead journals signed operations and their transaction, if there is one. Only then does it put
// them where a send can reach them.
func (snd *sender) writeAhead(ctx context.Context, unwritten []unwrittenOp, tx *unwrittenTx) error {
	a := snd.attempt
	err := snd.store.commit(ctx, func(*state, time.Time) (c change) {
		// While these were being signed, the chain may have used a slot or the nonce.
		for i, u := range unwritten {
			switch op := a.ops[i]; {
			case u.op != nil:
				c.records = append(c.records, journal.Record{Signed: u.op})
			case u.void != nil && !op.isSettled():
				u.void.Cancel = op.cancelledPositions()
				c.records = append(c.records, journal.Record{Voided: &journal.Voided{Lane: op.slot().Lane, Void: *u.void}})
			}
		}
		if a.nonceUsed {
			tx = nil
		}
		if tx != nil {
			c.records = append(c.records, journal.Record{Sent: &tx.Transaction})
		}
		c.apply = func(*state, time.Time) {
			for i, u := range unwritten {
				switch op := a.ops[i]; {
				case u.op != nil:
					op.journaled(u.op.Op)
				case u.void != nil && !op.isSettled():
					op.voidIsJournaled(u.void)
				}
			}
			if tx != nil {
				snd.relayer.noteSigned(signedTx{tx.hash, a.gas, a.cost.Expected()}, a.price)
			}
		}
		return c
	})
	if err != nil || tx == nil {
		return err
	}
	snd.raw = tx.Raw
	snd.cfg.Logger.DebugContext(ctx, "bundle signed", "relayer", snd.relayer.Address(), "nonce", a.nonce, "tx", tx.hash,
		"operations", len(a.ops), "gas", a.gas, "fee_cap", a.price.Cap)
	return nil
}

package bench

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/signer"
)

const defaultPoll = 100 * time.Millisecond

// queue is one wallet's transactions, in nonce order.
type queue struct {
	*Baseline
	from   common.Address
	before account.Tags
	txs    []queued

	signing time.Duration
	sentAt  time.Time // when the last send returned
	gap     *GapRecord
}

type queued struct {
	hash    common.Hash
	raw     []byte
	sent    bool
	refusal error
}

func (b *Baseline) prepare(ctx context.Context, wallet signer.Signer, gas uint64, price fees.Price) (*queue, error) {
	q := &queue{Baseline: b, from: wallet.Address(), txs: make([]queued, b.Txs)}
	state, err := b.Chain.Wallets(ctx, []common.Address{q.from}, chain.Latest)
	if err != nil {
		return nil, err
	}
	if need := new(big.Int).Mul(price.Cap, new(big.Int).SetUint64(gas*uint64(b.Txs))); state[0].Balance.Cmp(need) < 0 {
		return nil, &BalanceError{Wallet: q.from, Txs: b.Txs, Balance: state[0].Balance, Need: need}
	}
	if q.before, err = account.ReadTags(ctx, b.Chain, b.Chain, q.from); err != nil {
		return nil, err
	}

	start, chainID := time.Now(), b.Chain.Info().ChainID
	for i := range q.txs {
		tx, err := signer.SignTx(ctx, wallet, chainID, &types.DynamicFeeTx{
			ChainID: new(big.Int).SetUint64(chainID), Nonce: q.before.Latest + uint64(i),
			GasFeeCap: price.Cap, GasTipCap: price.Tip, Gas: gas, To: &b.To, Data: b.Data(),
		})
		if err != nil {
			return nil, err
		}
		q.txs[i].hash = tx.Hash()
		if q.txs[i].raw, err = tx.MarshalBinary(); err != nil {
			return nil, err
		}
	}
	q.signing = time.Since(start)
	return q, nil
}

// send sends the transactions as mode says. It returns once all that can be mined are, or the
// deadline passes.
func (q *queue) send(ctx context.Context, mode Mode) {
	switch mode {
	case Serial:
		for i := range q.txs {
			if q.pipeline(ctx, q.txs[i:i+1], 1); q.txs[i].refusal != nil || q.await(ctx, i+1, q.Deadline) <= i {
				break
			}
		}
		return
	case Pipelined:
		q.pipeline(ctx, q.txs, max(q.Concurrency, 1))
	case Fleet:
		q.pipeline(ctx, q.txs, 1)
	case Batch:
		q.batch(ctx, q.txs)
	case PipelinedGap:
		q.sendWithGap(ctx)
		return
	}
	q.await(ctx, q.acceptedPrefix(), q.Deadline)
}

func (q *queue) pipeline(ctx context.Context, txs []queued, concurrency int) {
	var sends errgroup.Group
	sends.SetLimit(concurrency)
	for i := 0; i < len(txs) && ctx.Err() == nil; i++ {
		sends.Go(func() error {
			txs[i].answered(q.Chain.Send(ctx, txs[i].raw))
			return nil
		})
	}
	_ = sends.Wait() // each transaction keeps its own answer
	q.sentAt = time.Now()
}

func (q *queue) batch(ctx context.Context, txs []queued) {
	raws := make([][]byte, len(txs))
	for i, tx := range txs {
		raws[i] = tx.raw
	}
	for i, err := range q.Chain.SendAll(ctx, raws) {
		txs[i].answered(err)
	}
	q.sentAt = time.Now()
}

// answered records the node's answer. A transaction that was accepted stays accepted, even if a
// resend is refused.
func (tx *queued) answered(refusal error) {
	if !tx.sent || tx.refusal != nil {
		tx.sent, tx.refusal = true, refusal
	}
}

// sendWithGap holds one transaction back, watches those behind it for a few blocks, and then sends
// it.
func (q *queue) sendWithGap(ctx context.Context) {
	q.gap = &GapRecord{Index: q.GapIndex}
	behind := q.txs[q.GapIndex+1:]
	q.pipeline(ctx, q.txs[:q.GapIndex], 1)
	q.pipeline(ctx, behind, 1)
	for _, tx := range behind {
		if tx.refusal != nil {
			q.gap.Refused++
		}
	}
	q.gap.Admitted = len(behind) - q.gap.Refused
	q.await(ctx, q.acceptedPrefix(), q.Deadline)
	watch := min(max(time.Second, 3*q.Chain.Info().BlockTime), q.Deadline)
	q.gap.Stranded = min(len(behind), len(q.txs)-q.await(ctx, len(q.txs), watch))

	start := time.Now()
	q.pipeline(ctx, q.txs[q.GapIndex:][:1], 1)
	if len(behind) > 0 {
		q.batch(ctx, behind) // the mempool may have dropped them meanwhile
	}
	q.await(ctx, q.acceptedPrefix(), q.Deadline)
	q.gap.RecoveryMs = time.Since(start).Milliseconds()
}

// acceptedPrefix counts the transactions before the first one that is unsent or refused. Only those
// can be mined.
func (q *queue) acceptedPrefix() int {
	for i, tx := range q.txs {
		if !tx.sent || tx.refusal != nil {
			return i
		}
	}
	return len(q.txs)
}

// await polls the confirmed nonce until count transactions are mined, and returns how many are.
func (q *queue) await(ctx context.Context, count int, limit time.Duration) (mined int) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	polls := time.NewTicker(cmp.Or(q.Poll, defaultPoll))
	defer polls.Stop()
	for {
		if state, err := q.Chain.Wallets(ctx, []common.Address{q.from}, chain.Latest); err == nil {
			mined = max(mined, int(state[0].Nonce)-int(q.before.Latest))
		}
		if mined >= count {
			return mined
		}
		select {
		case <-ctx.Done():
			return mined
		case <-polls.C:
		}
	}
}

// readReceipts asks for the receipt of every transaction that was sent. One whose send failed may
// still have been mined.
func (q *queue) readReceipts(ctx context.Context) (WalletRecord, []chain.Receipt, error) {
	record := WalletRecord{Address: q.from, Tally: Tally{Requested: len(q.txs)}, NonceBefore: q.before, MissingNonces: []uint64{}}
	found, err := readAll(ctx, q.txs, func(ctx context.Context, tx queued) (*chain.Receipt, error) {
		if !tx.sent {
			return nil, nil
		}
		receipt, err := q.Chain.Receipt(ctx, tx.hash)
		if errors.Is(err, chain.ErrNotFound) {
			return nil, nil
		}
		return &receipt, err
	})
	if err != nil {
		return record, nil, err
	}
	var receipts []chain.Receipt
	for i, tx := range q.txs {
		switch {
		case !tx.sent:
			record.Skipped++
		case tx.refusal != nil:
			record.Rejected++
		default:
			record.Accepted++
		}
		if found[i] == nil {
			record.MissingNonces = append(record.MissingNonces, q.before.Latest+uint64(i))
			continue
		}
		receipts = append(receipts, *found[i])
		if record.Landed++; !found[i].Succeeded {
			record.Reverted++
		}
	}
	record.NonceAfter, err = account.ReadTags(ctx, q.Chain, q.Chain, q.from)
	return record, receipts, err
}

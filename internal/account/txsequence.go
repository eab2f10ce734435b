package account

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/clock"
	"github.com/sei-lanes/lanes/internal/fees"
)

const (
	// maxInFlight is how many of one sender's transactions geth's mempool guarantees to hold.
	maxInFlight = 16

	defaultTimeout        = 2 * time.Minute
	defaultReceiptTimeout = 12 * time.Second
	defaultPollInterval   = 100 * time.Millisecond
)

var errNotMined = errors.New("it has not been mined")

// pendingTx is one nonce and every transaction that was signed for it. Any of them may be mined.
type pendingTx struct {
	purpose string
	nonce   uint64
	sign    func(context.Context, fees.Price) (*types.Transaction, error) // nil for a transaction that came already signed

	signed      []*types.Transaction
	signedAt    time.Time
	sentAt      time.Time
	usedAt      time.Time // when the nonce was first seen used
	underpriced bool
	delivered   bool // a node may hold one of the signed transactions
}

// txSequence sends one sender's transactions in nonce order, and waits until they are mined.
type txSequence struct {
	*Sender
	from    common.Address
	quote   chain.Fees
	window  int
	pending []*pendingTx // those not yet mined

	sent    []Sent
	waiting error // the latest reason for making no progress
}

func (q *txSequence) run(ctx context.Context) ([]Sent, error) {
	for len(q.pending) > 0 {
		if err := q.landNext(ctx); err != nil {
			return q.sent, err
		}
	}
	return q.sent, nil
}

// landNext sends and polls until at least one more transaction is mined.
func (q *txSequence) landNext(ctx context.Context) error {
	ctx, cancel := q.withTimeout(ctx)
	defer cancel()
	next, interval := q.pending[0], q.pollInterval()
	for len(q.pending) > 0 && q.pending[0] == next {
		err := q.broadcast(ctx)
		if err == nil {
			err = clock.Sleep(ctx, interval)
		}
		if err == nil {
			err = q.collectReceipts(ctx)
		}
		switch {
		case err == nil:
		case ctx.Err() != nil:
			return unfinished(fmt.Errorf("%s: %w, %w", next.purpose, context.Cause(ctx), cmp.Or(q.waiting, errNotMined)))
		case len(q.sent) > 0 || next.delivered:
			return unfinished(err)
		default:
			return err
		}
	}
	return nil
}

func (s *Sender) timeout() time.Duration { return cmp.Or(s.Timeout, defaultTimeout) }

func (s *Sender) withTimeout(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, s.timeout(), fmt.Errorf("no progress for %s", s.timeout()))
}

func (s *Sender) pollInterval() time.Duration {
	return cmp.Or(s.PollInterval, min(max(defaultPollInterval, s.blockTime()/8), time.Second))
}

func (s *Sender) receiptTimeout() time.Duration {
	return cmp.Or(s.ReceiptTimeout, max(defaultReceiptTimeout, 3*s.blockTime()))
}

// blockTime is capped, because a chain that makes blocks on demand looks slow while it is idle.
func (s *Sender) blockTime() time.Duration { return min(s.Chain.Info().BlockTime, 12*time.Second) }

// resendInterval is well under five seconds, after which Sei's mempool drops a transaction.
func (s *Sender) resendInterval() time.Duration { return min(2*time.Second, s.receiptTimeout()/4) }

// broadcast sends the transactions that are due, in nonce order. It stops at the first one that the
// node does not take.
func (q *txSequence) broadcast(ctx context.Context) error {
	for _, p := range q.pending[:min(q.window, len(q.pending))] {
		if p.usedAt.IsZero() && time.Since(p.sentAt) >= q.resendInterval() {
			p.sentAt = time.Now()
			if err := q.reprice(ctx, p); err != nil {
				return err
			}
			if err := q.sendLatest(ctx, p); err != nil {
				return err
			}
		}
		if !p.delivered && p.usedAt.IsZero() {
			break
		}
	}
	return nil
}

// reprice signs the first transaction for a nonce, or a higher-priced one when the last is stuck.
func (q *txSequence) reprice(ctx context.Context, p *pendingTx) error {
	first := len(p.signed) == 0
	if p.sign == nil || !first && !p.underpriced && time.Since(p.signedAt) < q.receiptTimeout() {
		return nil
	}
	price, ok := fees.FirstPrice(q.quote, q.ceiling())
	if !first || !ok {
		if quote, err := q.Chain.Fees(ctx); err == nil { // if the node is down, keep the last quote
			q.quote = quote
		}
		price, ok = fees.FirstPrice(q.quote, q.ceiling())
	}
	if ok && !first {
		last := p.signed[len(p.signed)-1]
		price, ok = fees.Price{Cap: last.GasFeeCap(), Tip: last.GasTipCap()}.Outbid(price, cmp.Or(q.BumpPercent, fees.DefaultBumpPercent), q.ceiling())
	}
	if !ok {
		q.noteWaiting(ctx, &ceilingWaitError{q.ceiling()}, slog.Any("cause", ErrAboveCeiling))
		return nil
	}
	tx, err := p.sign(ctx, price)
	if err != nil {
		return fmt.Errorf("%s: signing: %w", p.purpose, err)
	}
	p.signed, p.signedAt, p.underpriced = append(p.signed, tx), time.Now(), false
	q.waiting = fmt.Errorf("transaction %s may still be mined", tx.Hash())
	q.log().Debug("sending", "purpose", p.purpose, "tx", tx.Hash(), "nonce", p.nonce)
	return nil
}

// sendLatest sends the newest transaction signed for a nonce. A refusal is an error only if waiting
// cannot fix it and no node may hold an earlier transaction with that nonce.
func (q *txSequence) sendLatest(ctx context.Context, p *pendingTx) error {
	if len(p.signed) == 0 {
		return nil
	}
	refusal, err := q.sendOnce(ctx, p.signed[len(p.signed)-1])
	switch {
	case err != nil:
		return err
	case refusal == nil, refusal.Class == chain.AlreadyKnown, refusal.Class == chain.NonceUsed:
		p.delivered = true
		return nil
	case refusal.Class == chain.Transient:
		p.delivered = true
	case refusal.Class == chain.Underpriced:
		p.underpriced = true
	case refusal.Class == chain.ReplacementUnderpriced, refusal.Class == chain.NonceGap:
		// The user's own wallet may have sent a transaction with this nonce. Give that one time to
		// be mined before outbidding it.
	case !p.delivered && p == q.pending[0]:
		return fmt.Errorf("%s: the node refused it: %w", p.purpose, refusal)
	}
	q.noteWaiting(ctx, errors.New("the last send failed: "+refusal.Message))
	return nil
}

// sendOnce sends tx without retrying. It returns a failed send separately from any other error.
func (s *Sender) sendOnce(ctx context.Context, tx *types.Transaction) (*chain.SendError, error) {
	raw, err := tx.MarshalBinary()
	if err != nil {
		return nil, err
	}
	err = s.Chain.Send(ctx, raw)
	if refusal, ok := errors.AsType[*chain.SendError](err); ok {
		return refusal, nil
	}
	return nil, err
}

// noteWaiting records and logs why there is no progress. It ignores a request that failed only
// because the timeout cut it short.
func (q *txSequence) noteWaiting(ctx context.Context, reason error, attrs ...slog.Attr) {
	if ctx.Err() == nil && (q.waiting == nil || q.waiting.Error() != reason.Error()) {
		q.waiting = reason
		q.log().LogAttrs(ctx, slog.LevelWarn, reason.Error(), attrs...)
	}
}

// collectReceipts reads the receipt for each nonce that the chain has used. A failed read is not an
// error, because the next poll tries again.
func (q *txSequence) collectReceipts(ctx context.Context) error {
	wallet, err := q.wallet(ctx, q.from)
	if err != nil {
		q.noteWaiting(ctx, errors.New("cannot read the node: "+err.Error()))
		return ctx.Err()
	}
	for len(q.pending) > 0 && q.pending[0].nonce < wallet.Nonce {
		p := q.pending[0]
		if p.usedAt.IsZero() {
			p.usedAt = time.Now()
		}
		hash, receipt, err := q.receiptOf(ctx, p)
		switch {
		case errors.Is(err, chain.ErrNotFound) && time.Since(p.usedAt) > q.receiptTimeout():
			return unfinished(fmt.Errorf("%s: another transaction of %s seems to have used nonce %d", p.purpose, q.from, p.nonce))
		case err != nil:
			return ctx.Err()
		case !receipt.Succeeded:
			return fmt.Errorf("%s %w: transaction %s reverted in block %d", p.purpose, ErrFailed, hash, receipt.Block)
		}
		q.pending = q.pending[1:]
		q.sent = append(q.sent, Sent{Purpose: p.purpose, Hash: hash, Block: receipt.Block, GasUsed: receipt.GasUsed})
		q.log().Debug("mined", "purpose", p.purpose, "tx", hash, "block", receipt.Block)
	}
	if len(q.pending) > 0 && q.pending[0].nonce >= wallet.Nonce {
		q.pending[0].usedAt = time.Time{} // a reorganisation may have given the nonce back
	}
	return nil
}

func (q *txSequence) receiptOf(ctx context.Context, p *pendingTx) (common.Hash, chain.Receipt, error) {
	failure := chain.ErrNotFound
	for _, tx := range slices.Backward(p.signed) {
		receipt, err := q.Chain.Receipt(ctx, tx.Hash())
		if err == nil {
			return tx.Hash(), receipt, nil
		} else if !errors.Is(err, chain.ErrNotFound) {
			failure = err
		}
	}
	return common.Hash{}, chain.Receipt{}, failure
}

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
	// maxInFlight is the number of pooled transactions that geth guarantees a sender.
	maxInFlight = 16

	defaultTimeout        = 2 * time.Minute
	defaultReceiptTimeout = 12 * time.Second
	defaultPollInterval   = 100 * time.Millisecond
)

var errNotMined = errors.New("it has not been mined")

// flight is one nonce and everything that was signed for it. Any of those may be the one mined.
type flight struct {
	purpose string
	nonce   uint64
	sign    func(context.Context, fees.Price) (*types.Transaction, error) // nil when someone else signed

	signed      []*types.Transaction
	signedAt    time.Time
	sentAt      time.Time
	usedAt      time.Time // when the nonce was first seen used
	underpriced bool
	delivered   bool // some node may hold one of them
}

// convoy takes one sender's consecutive nonces to the chain.
type convoy struct {
	*Sender
	from    common.Address
	quote   chain.Fees
	window  int
	flights []*flight // those not yet mined

	sent    []Sent
	waiting error // the latest reason for making no progress
}

func (c *convoy) run(ctx context.Context) ([]Sent, error) {
	for len(c.flights) > 0 {
		if err := c.landNext(ctx); err != nil {
			return c.sent, err
		}
	}
	return c.sent, nil
}

// landNext sends and polls until at least one more transaction is mined.
func (c *convoy) landNext(ctx context.Context) error {
	ctx, cancel := c.withTimeout(ctx)
	defer cancel()
	next, interval := c.flights[0], c.pollInterval()
	for len(c.flights) > 0 && c.flights[0] == next {
		err := c.broadcast(ctx)
		if err == nil {
			err = clock.Sleep(ctx, interval)
		}
		if err == nil {
			err = c.collect(ctx)
		}
		switch {
		case err == nil:
		case ctx.Err() != nil:
			return unfinished(fmt.Errorf("%s: %w, %w", next.purpose, context.Cause(ctx), cmp.Or(c.waiting, errNotMined)))
		case len(c.sent) > 0 || next.delivered:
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

func (s *Sender) patience() time.Duration {
	return cmp.Or(s.ReceiptTimeout, max(defaultReceiptTimeout, 3*s.blockTime()))
}

// blockTime is bounded because a chain that makes blocks on demand looks slow while it is idle.
func (s *Sender) blockTime() time.Duration { return min(s.Chain.Info().BlockTime, 12*time.Second) }

// resendInterval is well within the five seconds for which Sei pools a transaction.
func (s *Sender) resendInterval() time.Duration { return min(2*time.Second, s.patience()/4) }

// broadcast sends what is due, in nonce order, and stops at the first that the node does not take.
func (c *convoy) broadcast(ctx context.Context) error {
	for _, f := range c.flights[:min(c.window, len(c.flights))] {
		if f.usedAt.IsZero() && time.Since(f.sentAt) >= c.resendInterval() {
			f.sentAt = time.Now()
			if err := c.reprice(ctx, f); err != nil {
				return err
			}
			if err := c.deliver(ctx, f); err != nil {
				return err
			}
		}
		if !f.delivered && f.usedAt.IsZero() {
			break
		}
	}
	return nil
}

// reprice signs a flight's first transaction, or a dearer one when the last is underpriced.
func (c *convoy) reprice(ctx context.Context, f *flight) error {
	first := len(f.signed) == 0
	if f.sign == nil || !first && !f.underpriced && time.Since(f.signedAt) < c.patience() {
		return nil
	}
	price, ok := fees.FirstPrice(c.quote, c.ceiling())
	if !first || !ok {
		if quote, err := c.Chain.Fees(ctx); err == nil { // the last quote serves through an outage
			c.quote = quote
		}
		price, ok = fees.FirstPrice(c.quote, c.ceiling())
	}
	if ok && !first {
		last := f.signed[len(f.signed)-1]
		price, ok = fees.Price{Cap: last.GasFeeCap(), Tip: last.GasTipCap()}.Outbid(price, cmp.Or(c.BumpPercent, fees.DefaultBumpPercent), c.ceiling())
	}
	if !ok {
		c.waitFor(ctx, &ceilingWaitError{c.ceiling()}, slog.Any("cause", ErrAboveCeiling))
		return nil
	}
	tx, err := f.sign(ctx, price)
	if err != nil {
		return fmt.Errorf("%s: signing: %w", f.purpose, err)
	}
	f.signed, f.signedAt, f.underpriced = append(f.signed, tx), time.Now(), false
	c.waiting = fmt.Errorf("transaction %s may still be mined", tx.Hash())
	c.log().Debug("sending", "purpose", f.purpose, "tx", tx.Hash(), "nonce", f.nonce)
	return nil
}

// deliver sends a flight's latest bytes. Only a refusal that waiting cannot mend, of a flight that
// no node can hold, is an error.
func (c *convoy) deliver(ctx context.Context, f *flight) error {
	if len(f.signed) == 0 {
		return nil
	}
	refusal, err := c.offer(ctx, f.signed[len(f.signed)-1])
	switch {
	case err != nil:
		return err
	case refusal == nil, refusal.Class == chain.AlreadyKnown, refusal.Class == chain.NonceUsed:
		f.delivered = true
		return nil
	case refusal.Class == chain.Transient:
		f.delivered = true
	case refusal.Class == chain.Underpriced:
		f.underpriced = true
	case refusal.Class == chain.ReplacementUnderpriced, refusal.Class == chain.NonceGap:
		// The holder of the nonce may be the user's own wallet, so it gets its time before a bump.
	case !f.delivered && f == c.flights[0]:
		return fmt.Errorf("%s: the node refused it: %w", f.purpose, refusal)
	}
	c.waitFor(ctx, errors.New("the last send failed: "+refusal.Message))
	return nil
}

// offer sends once, and returns the failure of the send itself apart from any other.
func (s *Sender) offer(ctx context.Context, tx *types.Transaction) (*chain.SendError, error) {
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

// waitFor notes why there is no progress. A request that the timeout itself cut short is no reason.
func (c *convoy) waitFor(ctx context.Context, reason error, attrs ...slog.Attr) {
	if ctx.Err() == nil && (c.waiting == nil || c.waiting.Error() != reason.Error()) {
		c.waiting = reason
		c.log().LogAttrs(ctx, slog.LevelWarn, reason.Error(), attrs...)
	}
}

// collect takes the receipts of the flights whose nonces are used. It outlasts failed reads.
func (c *convoy) collect(ctx context.Context) error {
	wallet, err := c.wallet(ctx, c.from)
	if err != nil {
		c.waitFor(ctx, errors.New("cannot read the node: "+err.Error()))
		return ctx.Err()
	}
	for len(c.flights) > 0 && c.flights[0].nonce < wallet.Nonce {
		f := c.flights[0]
		if f.usedAt.IsZero() {
			f.usedAt = time.Now()
		}
		hash, receipt, err := c.receiptOf(ctx, f)
		switch {
		case errors.Is(err, chain.ErrNotFound) && time.Since(f.usedAt) > c.patience():
			return unfinished(fmt.Errorf("%s: another transaction of %s seems to have used nonce %d", f.purpose, c.from, f.nonce))
		case err != nil:
			return ctx.Err()
		case !receipt.Succeeded:
			return fmt.Errorf("%s %w: transaction %s reverted in block %d", f.purpose, ErrFailed, hash, receipt.Block)
		}
		c.flights = c.flights[1:]
		c.sent = append(c.sent, Sent{Purpose: f.purpose, Hash: hash, Block: receipt.Block, GasUsed: receipt.GasUsed})
		c.log().Debug("mined", "purpose", f.purpose, "tx", hash, "block", receipt.Block)
	}
	if len(c.flights) > 0 && c.flights[0].nonce >= wallet.Nonce {
		c.flights[0].usedAt = time.Time{} // a reorganisation may have given the nonce back
	}
	return nil
}

func (c *convoy) receiptOf(ctx context.Context, f *flight) (common.Hash, chain.Receipt, error) {
	failure := chain.ErrNotFound
	for _, tx := range slices.Backward(f.signed) {
		receipt, err := c.Chain.Receipt(ctx, tx.Hash())
		if err == nil {
			return tx.Hash(), receipt, nil
		} else if !errors.Is(err, chain.ErrNotFound) {
			failure = err
		}
	}
	return common.Hash{}, chain.Receipt{}, failure
}

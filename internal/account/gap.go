package account

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/clock"
	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/signer"
)

// Verdict is what an RPC path does with a transaction that skips a nonce.
type Verdict string

// The verdicts.
const (
	Rejected Verdict = "rejected" // refused at admission
	Dropped  Verdict = "dropped"  // admitted, and not mined even once the gap was filled
	Queued   Verdict = "queued"   // held, and mined once the gap was filled
	Included Verdict = "included" // mined above the gap
)

// gapOpen is how long the gap stays open on a fast chain. It must be well under the five seconds
// for which Sei pools a transaction, or a node that queues would read as one that drops.
const gapOpen = 1500 * time.Millisecond

// PendingReader reads a nonce at the pending tag. Only the gap probe and the benchmarks may use it.
type PendingReader interface {
	PendingNonce(ctx context.Context, address common.Address) (uint64, error)
}

// Tags is an address's nonce at the latest and pending tags.
type Tags struct {
	Latest  uint64  `json:"latest"`
	Pending *uint64 `json:"pending"` // nil where the node does not answer
}

// Probe is the result of ProbeGap.
type Probe struct {
	Verdict Verdict        `json:"verdict"`
	Message string         `json:"message,omitempty"` // the node's refusal, verbatim
	Sender  common.Address `json:"sender"`
	Gapped  common.Hash    `json:"gapped_tx"`
	Before  Tags           `json:"before"`
	During  Tags           `json:"during"`
	After   Tags           `json:"after"`
}

// ReadTags samples both nonce tags.
func ReadTags(ctx context.Context, node Reader, pending PendingReader, address common.Address) (Tags, error) {
	wallets, err := node.Wallets(ctx, []common.Address{address}, chain.Latest)
	if err != nil {
		return Tags{}, err
	}
	tags := Tags{Latest: wallets[0].Nonce}
	if nonce, err := pending.PendingNonce(ctx, address); err == nil {
		tags.Pending = &nonce
	}
	return tags, nil
}

// ProbeGap sends an empty transfer from a relayer to itself at nonce n + 1, then another at n, and
// reports what became of the first. Once the first may have reached a node, ProbeGap always fills
// nonce n, even if it is interrupted.
func (s *Sender) ProbeGap(ctx context.Context, relayer signer.Signer, pending PendingReader) (Probe, error) {
	probe := Probe{Sender: relayer.Address()}
	gapped, err := s.signGapped(ctx, relayer)
	if err != nil {
		return probe, err
	}
	probe.Gapped = gapped.Hash()
	gap := gapped.Nonce() - 1
	if probe.Before, err = ReadTags(ctx, s.Chain, pending, probe.Sender); err != nil {
		return probe, err
	}
	if tag := probe.Before.Pending; tag != nil && *tag != probe.Before.Latest {
		s.log().Warn("the two nonce tags already differ, so the gap may be no gap and the verdict may mislead", "latest", probe.Before.Latest, "pending", *tag)
	}

	err = s.openGap(ctx, gapped, pending, &probe)
	if closeErr := s.useNonce(context.WithoutCancel(ctx), relayer, gap); err != nil || closeErr != nil {
		return probe, unfinished(errors.Join(err, closeErr))
	}
	if probe.Verdict == "" {
		var mined bool
		if mined, err = s.minedWithin(ctx, probe.Gapped, s.receiptTimeout()); mined {
			probe.Verdict = Queued
		} else if err == nil {
			probe.Verdict = Dropped
			// The node may still hold the transaction, and could mine it later in place of a
			// bundle. Use up its nonce.
			err = s.useNonce(ctx, relayer, gap+1)
		}
	}
	if err == nil {
		probe.After, err = ReadTags(ctx, s.Chain, pending, probe.Sender)
	}
	return probe, unfinished(err)
}

func (s *Sender) signGapped(ctx context.Context, relayer signer.Signer) (*types.Transaction, error) {
	holder, quote, err := s.readSender(ctx, relayer.Address())
	if err != nil {
		return nil, err
	}
	if err := (Snapshot{Relayers: []Holder{holder}}).checkRelayerCode(); err != nil {
		return nil, err
	}
	price, ok := fees.FirstPrice(quote, s.ceiling())
	if !ok {
		return nil, ErrAboveCeiling
	}
	tx := Tx{Purpose: "the probe", To: holder.Address}
	if tx.gas, err = s.estimateGas(ctx, holder.Address, tx); err != nil {
		return nil, err
	}
	if short, ok := errors.AsType[*BalanceError](checkBalance(holder, []Tx{tx, tx}, price, quote)); ok {
		return nil, &ProbeBalanceError{*short}
	}
	return tx.sign(ctx, relayer, s.Chain.Info().ChainID, holder.Nonce+1, price)
}

// openGap sends the transaction that skips a nonce. It sets the verdict if the node refuses it, or
// mines it while the gap is still open.
func (s *Sender) openGap(ctx context.Context, gapped *types.Transaction, pending PendingReader, probe *Probe) error {
	refusal, err := s.sendUntilAnswered(ctx, gapped)
	switch {
	case err != nil:
		return err
	case refusal == nil, refusal.Class == chain.AlreadyKnown:
	case refusal.Class == chain.NonceGap, refusal.Class == chain.Unrecognised:
		// An unrecognised refusal is also taken to be about the gap. The same transfer is about to
		// be mined at the nonce below, which shows that nothing else is wrong with it.
		probe.Verdict, probe.Message = Rejected, refusal.Message
	default:
		return fmt.Errorf("no verdict: the node refused the probe, but not for its gap: %w", refusal)
	}
	if probe.During, err = ReadTags(ctx, s.Chain, pending, probe.Sender); err != nil || probe.Verdict != "" {
		return err
	}
	mined, err := s.minedWithin(ctx, probe.Gapped, min(max(gapOpen, 2*s.blockTime()), s.receiptTimeout()))
	if mined {
		probe.Verdict = Included
	}
	return err
}

func (s *Sender) sendUntilAnswered(ctx context.Context, tx *types.Transaction) (*chain.SendError, error) {
	ctx, cancel := s.withTimeout(ctx)
	defer cancel()
	for {
		refusal, err := s.sendOnce(ctx, tx)
		if refusal == nil || refusal.Class != chain.Transient {
			return refusal, err
		}
		if err := clock.Sleep(ctx, s.resendInterval()); err != nil {
			return nil, fmt.Errorf("no verdict: %w, and the last send failed: %w", err, refusal)
		}
	}
}

// minedWithin reports whether tx is mined within limit. It returns false only when the node answers
// that there is no receipt, so it keeps trying past limit while reads fail.
func (s *Sender) minedWithin(ctx context.Context, tx common.Hash, limit time.Duration) (bool, error) {
	end := time.Now().Add(limit)
	ctx, cancel := context.WithTimeout(ctx, limit+s.timeout())
	defer cancel()
	for {
		if err := clock.Sleep(ctx, s.pollInterval()); err != nil {
			return false, fmt.Errorf("no verdict: reading the receipt of %s: %w", tx, err)
		}
		late := time.Now().After(end)
		if _, err := s.Chain.Receipt(ctx, tx); err == nil || late && errors.Is(err, chain.ErrNotFound) {
			return err == nil, nil
		}
	}
}

// useNonce sends an empty transfer, unless the chain has passed that nonce.
func (s *Sender) useNonce(ctx context.Context, relayer signer.Signer, nonce uint64) error {
	wallet, err := s.wallet(ctx, relayer.Address())
	if err == nil && wallet.Nonce <= nonce {
		_, err = s.Send(ctx, relayer, Tx{Purpose: "close the gap", To: relayer.Address()})
	}
	return err
}

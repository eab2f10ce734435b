package bench

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/signer"
)

// Mode is a way to send plain transactions with sequential nonces.
type Mode string

// The modes.
const (
	Serial       Mode = "serial"        // wait for each before the next
	Pipelined    Mode = "pipelined"     // send in nonce order without waiting
	PipelinedGap Mode = "pipelined-gap" // the same with one lost, and sent late
	Batch        Mode = "batch"         // all in one JSON-RPC batch
	Fleet        Mode = "fleet"         // pipelined from several wallets at once
)

// Modes lists every mode, in the order that they are run.
var Modes = []Mode{Serial, Pipelined, PipelinedGap, Batch, Fleet}

// Chain is what the sequential senders need of a chain.
type Chain interface {
	Reader
	account.Chain
	account.PendingReader
	SendAll(ctx context.Context, raws [][]byte) []error
}

// Baseline sends the same call many times in plain transactions. Unlike account.Sender it never
// resends or raises a fee, because it measures what the node does unaided.
type Baseline struct {
	Chain Chain
	To    common.Address
	// Data makes the data of one more call. It is not called concurrently.
	Data    func() []byte
	Ceiling *big.Int

	Txs         int // from each wallet
	GapIndex    int
	Concurrency int // of sends, in Pipelined alone
	Deadline    time.Duration
	Poll        time.Duration
}

// Tally counts what became of transactions.
type Tally struct {
	Requested int `json:"requested"`
	Accepted  int `json:"accepted"`
	Rejected  int `json:"rejected"`
	Skipped   int `json:"skipped"` // never sent
	Landed    int `json:"landed"`
	Reverted  int `json:"reverted"`
}

// WalletRecord is one wallet's part in a mode.
type WalletRecord struct {
	Address common.Address `json:"address"`
	Tally
	MissingNonces []uint64     `json:"missing_nonces"`
	NonceBefore   account.Tags `json:"nonce_before"`
	NonceAfter    account.Tags `json:"nonce_after"`
}

// GapRecord is what one lost transaction did to those behind it.
type GapRecord struct {
	Index      int   `json:"index"`
	Admitted   int   `json:"admitted_behind"`
	Refused    int   `json:"refused_behind"`
	Stranded   int   `json:"stranded"` // behind the gap and unmined until it was filled
	RecoveryMs int64 `json:"recovery_ms"`
}

// BaselineRecord is one mode's result.
type BaselineRecord struct {
	Stamp
	Mode Mode `json:"mode"`
	Tally
	Rejections map[string]int `json:"rejections"` // by the node's message
	SigningMs  int64          `json:"signing_ms"`
	SendingMs  int64          `json:"sending_ms"`
	LandingMs  int64          `json:"landing_ms"` // from the first send until the last was seen mined
	ClientRate float64        `json:"client_rate"`
	ChainRate  float64        `json:"chain_rate"`
	Span
	GasLimit  uint64         `json:"gas_limit"`
	GasUsed   uint64         `json:"gas_used"`
	FeeCap    *Wei           `json:"fee_cap"`
	Tip       *Wei           `json:"tip"`
	Cost      *Wei           `json:"cost"`
	CostPerTx *Wei           `json:"cost_per_tx"`
	Gap       *GapRecord     `json:"gap,omitempty"`
	Wallets   []WalletRecord `json:"wallets"`
}

// Run measures one mode. It signs everything before it sends anything.
func (b *Baseline) Run(ctx context.Context, mode Mode, wallets []signer.Signer) (BaselineRecord, error) {
	record := BaselineRecord{Mode: mode, Rejections: map[string]int{}}
	gas, price, err := b.quote(ctx, wallets[0].Address())
	if err != nil {
		return record, err
	}
	record.GasLimit, record.FeeCap, record.Tip = gas, (*Wei)(price.Cap), (*Wei)(price.Tip)
	queues := make([]*queue, len(wallets))
	for i, wallet := range wallets {
		if queues[i], err = b.prepare(ctx, wallet, gas, price); err != nil {
			return record, err
		}
		record.SigningMs += queues[i].signing.Milliseconds()
	}

	start := time.Now()
	var senders sync.WaitGroup
	for _, q := range queues {
		senders.Go(func() { q.send(ctx, mode) })
	}
	senders.Wait()
	landing := time.Since(start)
	record.LandingMs = landing.Milliseconds()
	record.SendingMs = slices.MaxFunc(queues, func(a, b *queue) int { return a.sentAt.Compare(b.sentAt) }).sentAt.Sub(start).Milliseconds()
	if err := cmp.Or(context.Cause(ctx), b.addReceipts(ctx, &record, queues)); err != nil {
		return record, fmt.Errorf("%w: %w", account.ErrUnfinished, err)
	}
	record.ClientRate, record.ChainRate = ratio(record.Landed, landing.Seconds()), ratio(record.Landed, record.Seconds)
	return record, nil
}

// Err says why a mode did not land every transaction, or is nil.
func (r BaselineRecord) Err() error {
	if good := r.Landed - r.Reverted; good < r.Requested {
		return fmt.Errorf("%s %w: %d of %d transactions succeeded (%d refused, %d reverted, %d accepted and not mined)",
			r.Mode, account.ErrFailed, good, r.Requested, r.Rejected, r.Reverted, r.Unmined())
	}
	return nil
}

// Unmined counts transactions that the node took and did not mine. They may hold up the next mode.
func (r BaselineRecord) Unmined() int { return max(r.Accepted-r.Landed, 0) }

func (b *Baseline) quote(ctx context.Context, from common.Address) (uint64, fees.Price, error) {
	quote, err := b.Chain.Fees(ctx)
	if err != nil {
		return 0, fees.Price{}, err
	}
	price, ok := fees.FirstPrice(quote, cmp.Or(b.Ceiling, fees.DefaultCeiling(quote)))
	if !ok {
		return 0, price, account.ErrAboveCeiling
	}
	gas, err := b.Chain.EstimateGas(ctx, chain.Message{From: from, To: b.To, Data: b.Data()})
	if err != nil {
		return 0, price, fmt.Errorf("estimating a call to %s: %w", b.To, err)
	}
	return gas + gas/4, price, nil
}

// addReceipts fills the record in from the receipts. It runs after the timing has stopped.
func (b *Baseline) addReceipts(ctx context.Context, record *BaselineRecord, queues []*queue) error {
	cost := new(big.Int)
	var blocks []uint64
	for _, q := range queues {
		wallet, receipts, err := q.readReceipts(ctx)
		if err != nil {
			return err
		}
		for _, receipt := range receipts {
			record.GasUsed += receipt.GasUsed
			cost.Add(cost, receipt.Fee)
			blocks = append(blocks, receipt.Block)
		}
		for _, one := range q.txs {
			if one.refusal != nil {
				record.Rejections[one.refusal.Error()]++
			}
		}
		record.Tally = record.plus(wallet.Tally)
		record.Gap, record.Wallets = q.gap, append(record.Wallets, wallet)
	}
	record.Cost, record.CostPerTx = (*Wei)(cost), per(cost, record.Landed)
	if len(blocks) == 0 {
		return nil
	}
	var err error
	record.Span, err = ReadSpan(ctx, b.Chain, slices.Min(blocks), slices.Max(blocks))
	return err
}

func (t Tally) plus(u Tally) Tally {
	return Tally{
		t.Requested + u.Requested, t.Accepted + u.Accepted, t.Rejected + u.Rejected,
		t.Skipped + u.Skipped, t.Landed + u.Landed, t.Reverted + u.Reverted,
	}
}

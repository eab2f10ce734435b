package account

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"
	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/signer"
	"github.com/sei-lanes/lanes/internal/units"
	"github.com/sei-lanes/lanes/internal/userop"
)

// concurrentReads keeps a pool of 256 relayers from tripping a node's rate limit.
const concurrentReads = 8

// Sender sends plain transactions and sees them mined. It is safe for concurrent use by different
// signers. Zero durations and percentages take their defaults.
type Sender struct {
	Chain   Chain
	Ceiling *big.Int // nil means the chain's default
	// Timeout bounds the wait for the next transaction to be mined.
	Timeout time.Duration
	// ReceiptTimeout is how long a transaction may sit unmined before it counts as underpriced.
	ReceiptTimeout time.Duration
	PollInterval   time.Duration
	BumpPercent    int
	Logger         *slog.Logger
}

// Tx is a plain transaction to send.
type Tx struct {
	Purpose string // for logs and errors, such as "approve the router"
	To      common.Address
	Value   *big.Int // nil is zero
	Data    []byte

	gas      uint64          // zero is estimated
	spends   *big.Int        // what the account's own code pays out, when there is no value
	sweep    bool            // the value is all that the fee leaves
	delegate *common.Address // what the sender authorises by EIP-7702
}

// Sent is a transaction that was mined and succeeded.
type Sent struct {
	Purpose string      `json:"purpose"`
	Hash    common.Hash `json:"tx"`
	Block   uint64      `json:"block"`
	GasUsed uint64      `json:"gas_used"`
}

// Send sends txs in order from the confirmed nonce, and returns those that succeeded. It first
// estimates them all and checks that the balance covers them, so none may depend on another.
// An error that is neither ErrUnfinished nor ErrFailed means that nothing was sent.
func (s *Sender) Send(ctx context.Context, from signer.Signer, txs ...Tx) ([]Sent, error) {
	return s.sendAsOf(ctx, from, math.MaxUint64, txs)
}

// sendAsOf is Send for transactions that were worked out when the sender had that nonce. Any that
// has landed since may be an earlier run's, and have done their work already.
func (s *Sender) sendAsOf(ctx context.Context, from signer.Signer, nonce uint64, txs []Tx) ([]Sent, error) {
	if len(txs) == 0 {
		return nil, nil
	}
	holder, quote, err := s.survey(ctx, from.Address())
	if err != nil {
		return nil, err
	}
	if holder.Nonce > nonce {
		return nil, &NonceMovedError{holder.Address}
	}
	// An estimate fails obscurely when the value alone is too much, so that is checked first.
	price, _ := fees.FirstPrice(quote, s.ceiling())
	if err := affordable(holder, txs, price, quote); err != nil {
		return nil, err
	}
	if txs, err = s.estimate(ctx, from.Address(), txs); err != nil {
		return nil, err
	}
	if err := affordable(holder, txs, price, quote); err != nil {
		return nil, err
	}

	convoy := convoy{Sender: s, from: holder.Address, quote: quote, window: maxInFlight}
	if holder.HasCode {
		convoy.window = 1 // geth pools one transaction of a delegated sender
	}
	for i, tx := range txs {
		nonce := holder.Nonce + uint64(i)
		convoy.flights = append(convoy.flights, &flight{purpose: tx.Purpose, nonce: nonce,
			sign: func(ctx context.Context, price fees.Price) (*types.Transaction, error) {
				if tx.sweep {
					tx.Value = units.Greater(new(big.Int).Sub(holder.Balance, tx.fee(price, quote)), new(big.Int))
				}
				return tx.sign(ctx, from, s.Chain.Info().ChainID, nonce, price)
			}})
	}
	return convoy.run(ctx)
}

func (s *Sender) survey(ctx context.Context, address common.Address) (holder Holder, quote chain.Fees, err error) {
	holder.Address = address
	reads, ctx := errgroup.WithContext(ctx)
	reads.Go(func() (err error) {
		holder.Wallet, err = s.wallet(ctx, address)
		return err
	})
	reads.Go(func() error {
		codes, err := s.Chain.Code(ctx, []common.Address{address}, chain.Latest)
		holder.HasCode = err == nil && len(codes[0]) > 0
		return err
	})
	reads.Go(func() (err error) {
		quote, err = s.Chain.Fees(ctx)
		return err
	})
	err = reads.Wait()
	return holder, quote, err
}

func (s *Sender) wallet(ctx context.Context, address common.Address) (chain.Wallet, error) {
	wallets, err := s.Chain.Wallets(ctx, []common.Address{address}, chain.Latest)
	if err != nil {
		return chain.Wallet{}, err
	}
	return wallets[0], nil
}

// estimate returns a copy of txs with their gas set.
func (s *Sender) estimate(ctx context.Context, from common.Address, txs []Tx) ([]Tx, error) {
	estimated := make([]Tx, len(txs))
	reads, ctx := errgroup.WithContext(ctx)
	reads.SetLimit(concurrentReads)
	for i, tx := range txs {
		reads.Go(func() (err error) {
			if tx.gas == 0 {
				tx.gas, err = s.gasOf(ctx, from, tx)
			}
			estimated[i] = tx
			return err
		})
	}
	return estimated, reads.Wait()
}

// gasOf asks the node even for a transfer, which takes more than 21,000 gas to a delegated
// account or on a rollup.
func (s *Sender) gasOf(ctx context.Context, from common.Address, tx Tx) (uint64, error) {
	message := chain.Message{From: from, To: tx.To, Value: tx.Value, Data: tx.Data}
	var authorization uint64
	if tx.delegate != nil {
		// The old delegate must not run, and a rollup charges for the authorization's bytes.
		message = chain.Message{From: from, Data: make([]byte, 128)}
		rand.Read(message.Data)
		authorization = params.CallNewAccountGas
	}
	gas, err := s.Chain.EstimateGas(ctx, message)
	if revert, ok := errors.AsType[*chain.RevertError](err); ok && len(revert.Data) > 0 {
		return 0, fmt.Errorf("%s would revert: %s", tx.Purpose, userop.Reason(revert.Data))
	} else if err != nil {
		return 0, fmt.Errorf("%s: estimating its gas: %w", tx.Purpose, err)
	}
	if gas += authorization; gas == params.TxGas {
		return gas, nil
	}
	return min(gas+gas/5, max(gas, s.Chain.Limits().TxGas)), nil
}

func (s *Sender) ceiling() *big.Int {
	if s.Ceiling == nil {
		return fees.DefaultCeiling(s.Chain.Info().Fees)
	}
	return s.Ceiling
}

func (s *Sender) log() *slog.Logger {
	if s.Logger == nil {
		return slog.New(slog.DiscardHandler)
	}
	return s.Logger
}

func affordable(holder Holder, txs []Tx, price fees.Price, quote chain.Fees) error {
	need := new(big.Int)
	for _, tx := range txs {
		need.Add(need, tx.fee(price, quote)).Add(need, cmp.Or(tx.Value, tx.spends, new(big.Int)))
	}
	if holder.Balance.Cmp(need) >= 0 {
		return nil
	}
	return &BalanceError{Sender: holder.Address, Balance: holder.Balance, Need: need}
}

// fee is the most that tx can cost, with room for a data fee outside its gas to double.
func (tx Tx) fee(price fees.Price, quote chain.Fees) *big.Int {
	const envelopeBytes = 256
	fee := units.Times(price.Cap, max(tx.gas, params.TxGas))
	if quote.DataFeeInGas {
		return fee
	}
	return fee.Add(fee, units.Times(quote.DataFee, 2*uint64(envelopeBytes+len(tx.Data))))
}

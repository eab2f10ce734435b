package account

import (
	"cmp"
	"context"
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

// Sender sends plain transactions and waits until they are mined. It is safe for concurrent use by
// different signers. Zero durations and percentages take their defaults.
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

	gas      uint64          // zero means that the node estimates it
	spends   *big.Int        // what the account's own code pays out, when Value is nil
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

// sendAsOf is Send for transactions that were planned when the sender had that nonce. It refuses if
// the nonce has moved, because an earlier run's transaction may have done the same work.
func (s *Sender) sendAsOf(ctx context.Context, from signer.Signer, nonce uint64, txs []Tx) ([]Sent, error) {
	if len(txs) == 0 {
		return nil, nil
	}
	holder, quote, err := s.readSender(ctx, from.Address())
	if err != nil {
		return nil, err
	}
	if holder.Nonce > nonce {
		return nil, &NonceMovedError{holder.Address}
	}
	// Estimating gas fails with an obscure error if the balance cannot cover the value, so check
	// the balance both before and after.
	price, _ := fees.FirstPrice(quote, s.ceiling())
	if err := checkBalance(holder, txs, price, quote); err != nil {
		return nil, err
	}
	if txs, err = s.withGas(ctx, from.Address(), txs); err != nil {
		return nil, err
	}
	if err := checkBalance(holder, txs, price, quote); err != nil {
		return nil, err
	}

	sequence := txSequence{Sender: s, from: holder.Address, quote: quote, window: maxInFlight}
	if holder.HasCode {
		sequence.window = 1 // geth's mempool holds only one transaction of a delegated sender
	}
	for i, tx := range txs {
		nonce := holder.Nonce + uint64(i)
		sequence.pending = append(sequence.pending, &pendingTx{purpose: tx.Purpose, nonce: nonce,
			sign: func(ctx context.Context, price fees.Price) (*types.Transaction, error) {
				return tx.sign(ctx, from, s.Chain.Info().ChainID, nonce, price)
			}})
	}
	return sequence.run(ctx)
}

func (s *Sender) readSender(ctx context.Context, address common.Address) (holder Holder, quote chain.Fees, err error) {
	reads, ctx := errgroup.WithContext(ctx)
	reads.Go(func() (err error) {
		holder, err = ReadHolder(ctx, s.Chain, address)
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

// withGas returns a copy of txs with their gas set.
func (s *Sender) withGas(ctx context.Context, from common.Address, txs []Tx) ([]Tx, error) {
	estimated := make([]Tx, len(txs))
	reads, ctx := errgroup.WithContext(ctx)
	reads.SetLimit(concurrentReads)
	for i, tx := range txs {
		reads.Go(func() (err error) {
			if tx.gas == 0 {
				tx.gas, err = s.estimateGas(ctx, from, tx)
			}
			estimated[i] = tx
			return err
		})
	}
	return estimated, reads.Wait()
}

// estimateGas asks the node even for a transfer, which takes more than 21,000 gas to a delegated
// account or on a rollup.
func (s *Sender) estimateGas(ctx context.Context, from common.Address, tx Tx) (uint64, error) {
	message := chain.Message{From: from, To: tx.To, Value: tx.Value, Data: tx.Data}
	var least uint64
	if tx.delegate != nil {
		// Estimate a stand-in for the transaction. It goes to the zero address, so that the old
		// delegate does not run. Its authorization is a throwaway key's, which costs at least what the
		// account's will, and gives the node nothing that it could use.
		standIn, err := authorize(ctx, signer.GenerateKey(), s.Chain.Info().ChainID, *tx.delegate, 0)
		if err != nil {
			return 0, err
		}
		message = chain.Message{From: from, Authorization: &standIn}
		least = params.TxGas + params.CallNewAccountGas // for a node that ignores authorizations in an estimate
	}
	gas, err := s.Chain.EstimateGas(ctx, message)
	if revert, ok := errors.AsType[*chain.RevertError](err); ok && len(revert.Data) > 0 {
		return 0, fmt.Errorf("%s would revert: %s", tx.Purpose, userop.Reason(revert.Data))
	} else if err != nil {
		return 0, fmt.Errorf("%s: estimating its gas: %w", tx.Purpose, err)
	}
	if gas = max(gas, least); gas == params.TxGas {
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

func checkBalance(holder Holder, txs []Tx, price fees.Price, quote chain.Fees) error {
	need := new(big.Int)
	for _, tx := range txs {
		need.Add(need, tx.fee(price, quote)).Add(need, cmp.Or(tx.Value, tx.spends, new(big.Int)))
	}
	if holder.Balance.Cmp(need) >= 0 {
		return nil
	}
	return &BalanceError{Sender: holder.Address, Balance: holder.Balance, Need: need}
}

// fee is the most that tx can cost. Where a rollup charges for data separately from gas, it allows
// for that fee to double.
func (tx Tx) fee(price fees.Price, quote chain.Fees) *big.Int {
	const envelopeBytes = 256
	fee := units.Times(price.Cap, max(tx.gas, params.TxGas))
	if quote.DataFeeInGas {
		return fee
	}
	return fee.Add(fee, units.Times(quote.DataFee, 2*uint64(envelopeBytes+len(tx.Data))))
}

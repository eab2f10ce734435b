package account

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/signer"
	"github.com/sei-lanes/lanes/internal/units"
)

const (
	// sweepPricePercent is added to the gas price. It covers the most that a base fee rises in one block.
	sweepPricePercent = 13
	// sweepBytes is a signed transfer's size, about 115 bytes, with room for a rollup's data fee to rise.
	sweepBytes = 160
	// leastTxGas is less than any transaction takes under any gas schedule.
	leastTxGas = 10_000
)

// sweep sends a wallet's balance less the fee, and returns the wei that it sent. It sends nothing if the
// fee would take it all.
//
// Whatever a transaction offers and does not spend comes back as dust. So a sweep offers the node's
// estimate of its gas with no margin, and its tip equals its fee cap, which makes the cap the price.
func (s *Sender) sweep(ctx context.Context, from signer.Signer, wallet chain.Wallet, to common.Address, purpose string) ([]Sent, *big.Int, error) {
	nothing := new(big.Int)
	if wallet.Balance.Cmp(units.Times(s.Chain.Info().Head.BaseFee, leastTxGas)) <= 0 {
		return nil, nothing, nil
	}
	quote, err := s.Chain.Fees(ctx)
	if err != nil {
		return nil, nothing, err
	}
	first, _ := fees.FirstPrice(quote, s.ceiling())
	first = sweepPrice(first, quote)
	// Half is near enough to the real value, and leaves something for a node that charges for an estimate.
	half := new(big.Int).Rsh(wallet.Balance, 1)
	gas, err := s.Chain.EstimateGas(ctx, chain.Message{From: from.Address(), To: to, Value: half})
	if err != nil {
		return nil, nothing, fmt.Errorf("%s: estimating its gas: %w", purpose, err)
	}
	if wallet.Balance.Cmp(sweepFee(gas, first, quote)) <= 0 {
		return nil, nothing, nil
	}

	transfer := &pendingTx{purpose: purpose, nonce: wallet.Nonce}
	sequence := txSequence{Sender: s, from: from.Address(), quote: quote, window: 1, pending: []*pendingTx{transfer}}
	transfer.sign = func(ctx context.Context, price fees.Price) (*types.Transaction, error) {
		price = sweepPrice(price, sequence.quote)
		value := units.Greater(units.Minus(wallet.Balance, sweepFee(gas, price, sequence.quote)), nothing)
		return Tx{To: to, Value: value, gas: gas}.sign(ctx, from, s.Chain.Info().ChainID, wallet.Nonce, price)
	}
	sent, err := sequence.run(ctx)
	if err != nil {
		return nil, nothing, err
	}
	mined := slices.IndexFunc(transfer.signed, func(tx *types.Transaction) bool { return tx.Hash() == sent[0].Hash })
	return sent, transfer.signed[mined].Value(), nil
}

// sweepPrice is one price for both the cap and the tip, between those of an ordinary transaction.
// It is at least that tip, so it still outbids the sweep that it replaces.
func sweepPrice(ordinary fees.Price, quote chain.Fees) fees.Price {
	price := units.Lesser(units.Greater(ordinary.Tip, units.Raise(quote.GasPrice, sweepPricePercent)), ordinary.Cap)
	return fees.Price{Cap: price, Tip: price}
}

// sweepFee is what a node requires a sweep's sender to hold beside the value.
func sweepFee(gas uint64, price fees.Price, quote chain.Fees) *big.Int {
	fee := units.Times(new(big.Int).Add(price.Cap, quote.OperatorFee), gas)
	if quote.DataFeeInGas {
		return fee
	}
	return fee.Add(fee, units.Times(quote.DataFee, sweepBytes))
}

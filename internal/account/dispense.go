package account

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/sei-lanes/lanes/internal/clock"
	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/signer"
	"github.com/sei-lanes/lanes/internal/units"
)

// balancePoll is how often a balance is read while waiting for a person or a faucet to send coins.
const balancePoll = time.Second

// Dispense shares the coins of source, the roster's first relayer, among the others. It first waits
// until source holds enough to give each a bundle's gas. Every relayer that it pays ends with the
// same balance that source keeps.
func (s *Sender) Dispense(ctx context.Context, source signer.Signer, roster Roster) (Change, error) {
	before, err := s.awaitCoins(ctx, roster)
	if err != nil {
		return Change{}, err
	}
	others := before.Relayers[1:]
	if len(others) == 0 {
		return Change{Before: before, After: before}, nil
	}
	gas, err := s.estimateGas(ctx, source.Address(), Tx{Purpose: "a transfer", To: others[0].Address, Value: big.NewInt(1)})
	if err != nil {
		return Change{}, err
	}
	// Reserve enough for fee bumps, so that they do not come out of the source's share.
	quote := s.Chain.Info().Fees
	fee := Tx{gas: gas}.fee(fees.Price{Cap: units.Lesser(s.ceiling(), fees.DefaultCeiling(quote))}, quote)
	balances := make([]*big.Int, len(others))
	for i, relayer := range others {
		balances[i] = relayer.Balance
	}
	share := equalShare(before.Relayers[0].Balance, balances, fee)

	var txs []Tx
	for i, relayer := range others {
		if lacks := new(big.Int).Sub(share, relayer.Balance); lacks.Cmp(fee) > 0 {
			txs = append(txs, Tx{Purpose: fmt.Sprintf("fund relayer %d", i+1), To: relayer.Address, Value: lacks, gas: gas})
		}
	}
	return s.sendAndInspect(ctx, source, roster, before, txs...)
}

// equalShare is the highest balance that the source can keep while raising every poorer balance to
// match it, and paying fee for each transfer.
func equalShare(source *big.Int, balances []*big.Int, fee *big.Int) *big.Int {
	share, pooled := source, new(big.Int).Set(source)
	for i, balance := range slices.SortedFunc(slices.Values(balances), (*big.Int).Cmp) {
		pooled.Add(pooled, balance).Sub(pooled, fee)
		next := new(big.Int).Div(pooled, big.NewInt(int64(i+2)))
		if next.Cmp(balance) <= 0 {
			return units.Lesser(share, balance)
		}
		share = next
	}
	return share
}

func (s *Sender) awaitCoins(ctx context.Context, roster Roster) (Snapshot, error) {
	snapshot, err := Inspect(ctx, s.Chain, roster)
	if err != nil {
		return Snapshot{}, err
	}
	if err := snapshot.checkRelayerCode(); err != nil {
		return Snapshot{}, err
	}
	source := snapshot.Relayers[0]
	// Ask for twice the minimum for each unfunded relayer, to cover the transfers' own fees.
	shares := 0
	for _, relayer := range snapshot.Relayers[1:] {
		if !snapshot.Funded(relayer) {
			shares += 2
		}
	}
	least := units.Greater(units.Times(snapshot.smallestBundle(), uint64(shares+1)), big.NewInt(1))
	if source.Balance.Cmp(least) >= 0 {
		return snapshot, nil
	}
	s.log().Info(fmt.Sprintf("waiting for relayer 0 to hold at least %s: send coins to %s", Coins(least), source.Address))
	ctx, cancel := s.withTimeout(ctx)
	defer cancel()
	for {
		if err := clock.Sleep(ctx, balancePoll); err != nil {
			return Snapshot{}, unfinished(fmt.Errorf("%w: relayer 0 (%s) holds %s and needs %s", err, source.Address, Coins(source.Balance), Coins(least)))
		}
		if wallet, err := s.wallet(ctx, source.Address); err == nil {
			source.Wallet = wallet
		}
		if source.Balance.Cmp(least) < 0 {
			continue
		}
		// The others may have been sent coins too.
		if snapshot, err := Inspect(ctx, s.Chain, roster); err == nil && snapshot.Relayers[0].Balance.Cmp(least) >= 0 {
			return snapshot, nil
		}
	}
}

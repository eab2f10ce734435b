package account

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/signer"
	"github.com/sei-lanes/lanes/internal/units"
)

// gasPerBatch is about the most that one batch of top-ups uses. Every chain takes so much.
const gasPerBatch = 2_500_000

// Targets are the balances that Fund tops up to. A nil target is derived from the gas price.
type Targets struct {
	Relayer, Deposit *big.Int
}

// Fund tops each relayer and the deposit up to its target. It takes nothing back, and
// sends nothing unless the account can pay for it all. It adds only as many of the spare
// relayers as can have their whole target, since a few rich relayers carry more than many poor ones.
func (s *Sender) Fund(ctx context.Context, owner signer.Signer, roster Roster, set Targets, spares ...common.Address) (Change, error) {
	usual := len(roster.Relayers)
	roster.Relayers = slices.Concat(roster.Relayers, spares)
	before, err := Inspect(ctx, s.Chain, roster)
	if err != nil {
		return Change{}, err
	}
	limits := s.Chain.Limits()
	automatic := automaticTarget(before.AllCoins(), usual, min(limits.BlockGas, params.MaxTxGas), s.ceiling())
	targets := Targets{cmp.Or(set.Relayer, automatic), cmp.Or(set.Deposit, automatic)}
	count := max(affordableRelayers(before, targets), usual)
	roster.Relayers, before.Relayers = roster.Relayers[:count], before.Relayers[:count]
	if err := before.checkRelayerCode(); err != nil {
		return Change{}, err
	}
	if set.Relayer == nil && !before.Funded(Holder{Wallet: chain.Wallet{Balance: automatic}}) {
		return Change{}, &CannotFundError{Account: roster.Account, Balance: before.Account.Balance}
	}

	var txs []Tx
	for _, relayer := range before.Relayers {
		if amount := shortfall(relayer.Balance, targets.Relayer, set.Relayer == nil); amount != nil {
			txs = append(txs, Tx{Purpose: "top up " + relayer.Address.Hex(), To: relayer.Address, Value: amount})
		}
	}
	if amount := shortfall(before.Deposit, targets.Deposit, set.Deposit == nil); amount != nil {
		if err := before.checkEntryPoint(); err != nil {
			return Change{}, err
		}
		txs = append(txs, Tx{
			Purpose: "fund the deposit", To: contracts.EntryPointAddress, Value: amount,
			Data: contracts.NewEntryPoint().PackDepositTo(roster.Account),
		})
	}
	if len(txs) > 1 && before.Delegate != nil && before.Delegate.Code == CodeExpected {
		txs = batched(txs, owner, limits.Schedule.GasPrices)
	}
	return s.sendAndInspect(ctx, owner, roster, before, txs...)
}

// automaticTarget lets each relayer, and the deposit, pay for a full bundle at the fee ceiling. It
// is lowered if necessary, so that the account keeps at least half of all the coins.
func automaticTarget(held *big.Int, relayers int, bundleGas uint64, ceiling *big.Int) *big.Int {
	share := new(big.Int).Div(held, big.NewInt(2*int64(relayers+1)))
	return units.Lesser(units.Times(ceiling, bundleGas), share)
}

// shortfall is how far balance is below target, or nil. If the target drifts with the gas price,
// 90% of it is enough, so that each run does not pay for a trivial top-up.
func shortfall(balance, target *big.Int, drifts bool) *big.Int {
	lacks := new(big.Int).Sub(target, balance)
	if lacks.Sign() <= 0 || drifts && units.Times(lacks, 10).Cmp(target) < 0 {
		return nil
	}
	return lacks
}

// batched groups transfers into calls to the account's own executeBatch. A delegated account can
// have only one transaction in the mempool, so it would otherwise wait a block for each.
func batched(transfers []Tx, owner signer.Signer, prices chain.GasPrices) []Tx {
	var batches []Tx
	transfersPerBatch := int(max(gasPerBatch/(prices.ColdAccount+prices.ValueCall+prices.NewAccount), 1))
	for chunk := range slices.Chunk(transfers, transfersPerBatch) {
		batch := Tx{Purpose: fmt.Sprintf("make %d top-ups", len(chunk)), To: owner.Address(), spends: new(big.Int)}
		calls := make([]contracts.BaseAccountCall, len(chunk))
		for i, transfer := range chunk {
			calls[i] = contracts.BaseAccountCall{Target: transfer.To, Value: transfer.Value, Data: transfer.Data}
			batch.spends.Add(batch.spends, transfer.Value)
		}
		batch.Data = contracts.NewLaneAccount().PackExecuteBatch(calls)
		batches = append(batches, batch)
	}
	return batches
}

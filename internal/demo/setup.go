package demo

import (
	"context"
	"math/big"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/contracts/dex"
	"github.com/sei-lanes/lanes/internal/signer"
)

// SetUpSwaps readies an account for count swaps, with plain transactions. It gives the router a
// bounded allowance and, unless the pair is live, seeds it.
func SetUpSwaps(ctx context.Context, sender *account.Sender, owner signer.Signer, count int, settings config.Swap) ([]account.Sent, error) {
	market, err := ReadMarket(ctx, sender.Chain, chain.Latest)
	if err != nil {
		return nil, err
	}
	held, err := ReadHoldings(ctx, sender.Chain, owner.Address(), chain.Latest)
	if err != nil {
		return nil, err
	}
	txs, err := planSetup(owner.Address(), market, held, count, settings, deadline(sender.Chain, settings))
	if err != nil {
		return nil, err
	}
	// Send one at a time, because each transaction's gas is estimated on the state that the last
	// one left.
	var sent []account.Sent
	for _, tx := range txs {
		mined, err := sender.Send(ctx, owner, tx)
		if sent = append(sent, mined...); err != nil {
			return sent, err
		}
	}
	return sent, nil
}

func planSetup(owner common.Address, market Market, held Holdings, count int, settings config.Swap, deadline uint64) ([]account.Tx, error) {
	_, allowance := totalSold(count, settings)
	if allowance.Cmp(settings.RetainedAllowance) < 0 {
		allowance.Set(settings.RetainedAllowance)
	}
	if market.Live() {
		return approvals(held.Allowance, allowance), nil
	}

	sei, usdc := settings.LiquiditySEI, settings.LiquidityUSDC
	if held.Balance.Cmp(sei) <= 0 || held.USDC.Cmp(usdc) < 0 {
		return nil, &CannotSeedError{NeedSEI: sei, NeedUSDC: usdc, Held: held}
	}
	// The minimum amounts equal the amounts offered, so this reverts if someone else sets a price
	// first.
	seed := router.PackAddLiquiditySEI(dex.USDC, usdc, usdc, sei, owner, new(big.Int).SetUint64(deadline))
	return append(approvals(held.Allowance, allowance.Add(allowance, usdc)),
		account.Tx{Purpose: "seed the pair", To: dex.Router, Value: sei, Data: seed}), nil
}

// approvals changes an allowance by first setting it to zero. Some tokens require that, and it
// keeps a spender from using both the old allowance and the new.
func approvals(current, wanted *big.Int) []account.Tx {
	if current.Cmp(wanted) == 0 {
		return nil
	}
	var txs []account.Tx
	if current.Sign() != 0 {
		txs = append(txs, account.Tx{Purpose: "clear the router's allowance", To: dex.USDC, Data: erc20.PackApprove(dex.Router, new(big.Int))})
	}
	return append(txs, account.Tx{Purpose: "allow the router " + USDC(wanted) + " USDC", To: dex.USDC, Data: erc20.PackApprove(dex.Router, wanted)})
}

// MintStandInUSDC mints the USDC needed to seed the pair and make count swaps. Only the stand-in
// token allows that.
func MintStandInUSDC(ctx context.Context, sender *account.Sender, owner signer.Signer, count int, settings config.Swap) error {
	_, amount := totalSold(count, settings)
	mint := erc20.PackMint(owner.Address(), amount.Add(amount, settings.LiquidityUSDC))
	_, err := sender.Send(ctx, owner, account.Tx{Purpose: "mint stand-in USDC", To: dex.USDC, Data: mint})
	return err
}

package demo

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/contracts/dex"
	"github.com/sei-lanes/lanes/internal/units"
	"github.com/sei-lanes/lanes/internal/userop"
)

var (
	router  = dex.NewSwapRouter()
	factory = dex.NewUniswapV2Factory()
	pair    = dex.NewIUniswapV2Pair()
	erc20   = contracts.NewTestToken()

	sellSEI  = []common.Address{dex.WSEI, dex.USDC}
	sellUSDC = []common.Address{dex.USDC, dex.WSEI}
)

// USDC formats base units as whole USDC.
func USDC(amount *big.Int) string { return units.Format(amount, dex.USDCDecimals) }

// Holdings is what an account has to swap with.
type Holdings struct {
	chain.Wallet
	USDC      *big.Int
	Allowance *big.Int // of USDC, for the router
	Deposit   *big.Int
}

// ReadHoldings reads an account's holdings in one round trip.
func ReadHoldings(ctx context.Context, node account.Reader, owner common.Address, at chain.At) (Holdings, error) {
	var h Holdings
	reads, ctx := errgroup.WithContext(ctx)
	reads.Go(func() error {
		wallets, err := node.Wallets(ctx, []common.Address{owner}, at)
		if err == nil {
			h.Wallet = wallets[0]
		}
		return err
	})
	reads.Go(func() (err error) {
		h.USDC, err = read(ctx, node, at, dex.USDC, erc20.PackBalanceOf(owner), erc20.UnpackBalanceOf)
		return err
	})
	reads.Go(func() (err error) {
		h.Allowance, err = read(ctx, node, at, dex.USDC, erc20.PackAllowance(owner, dex.Router), erc20.UnpackAllowance)
		return err
	})
	reads.Go(func() (err error) {
		h.Deposit, err = userop.Deposit(ctx, node, owner, at)
		return err
	})
	if err := reads.Wait(); err != nil {
		return h, fmt.Errorf("reading the account's SEI and USDC: %w", err)
	}
	return h, nil
}

// Market is the WSEI/USDC pair. Its address and reserves are zero until it is created.
type Market struct {
	Pair                    common.Address
	ReserveSEI, ReserveUSDC *big.Int
}

// Live reports whether the pair can be swapped through.
func (m Market) Live() bool { return m.ReserveSEI.Sign() > 0 && m.ReserveUSDC.Sign() > 0 }

// CheckChain refuses every chain but DragonSwap's. On another chain, anyone could own the same
// addresses.
func CheckChain(chainID uint64) error {
	if chainID == dex.ChainID {
		return nil
	}
	return &WrongChainError{chainID}
}

// ReadMarket checks that the exchange is at its documented addresses, and reads the pair.
func ReadMarket(ctx context.Context, node account.Reader, at chain.At) (Market, error) {
	addresses := []common.Address{dex.Router, dex.Factory, dex.WSEI, dex.USDC}
	codes, err := node.Code(ctx, addresses, at)
	if err != nil {
		return Market{}, err
	}
	if i := slices.IndexFunc(codes, func(code []byte) bool { return len(code) == 0 }); i >= 0 {
		return Market{}, notDragonSwap("there is no %s at %s", []string{"router", "factory", "WSEI", "USDC"}[i], addresses[i])
	}

	market := Market{ReserveSEI: new(big.Int), ReserveUSDC: new(big.Int)}
	var itsFactory, itsWSEI common.Address
	reads, readCtx := errgroup.WithContext(ctx)
	reads.Go(func() (err error) {
		itsFactory, err = read(readCtx, node, at, dex.Router, router.PackFactory(), router.UnpackFactory)
		return err
	})
	reads.Go(func() (err error) {
		itsWSEI, err = read(readCtx, node, at, dex.Router, router.PackWSEI(), router.UnpackWSEI)
		return err
	})
	reads.Go(func() (err error) {
		market.Pair, err = read(readCtx, node, at, dex.Factory, factory.PackGetPair(dex.WSEI, dex.USDC), factory.UnpackGetPair)
		return err
	})
	switch err := reads.Wait(); {
	case err != nil:
		return market, fmt.Errorf("reading the router and the factory: %w", err)
	case itsFactory != dex.Factory || itsWSEI != dex.WSEI:
		return market, notDragonSwap("the router uses factory %s and WSEI %s, not the documented ones", itsFactory, itsWSEI)
	case market.Pair == common.Address{}:
		return market, nil
	}

	reserves, err := read(ctx, node, at, market.Pair, pair.PackGetReserves(), pair.UnpackGetReserves)
	if err != nil {
		return market, fmt.Errorf("reading the pair's reserves: %w", err)
	}
	// A pair orders its tokens by address, and USDC's is the lower.
	market.ReserveUSDC, market.ReserveSEI = reserves.Reserve0, reserves.Reserve1
	return market, nil
}

func notDragonSwap(format string, args ...any) error {
	return &NotDragonSwapError{fmt.Sprintf(format, args...)}
}

// Leg is the input and output of a swap in one direction.
type Leg struct {
	In  *big.Int `json:"in"`
	Out *big.Int `json:"out"`
}

// Quote is what the router would pay now for one swap in each direction.
type Quote struct {
	SellSEI  Leg `json:"sell_sei"`
	SellUSDC Leg `json:"sell_usdc"`
}

// ReadQuote asks the router about both directions at once. The market must be live.
func ReadQuote(ctx context.Context, node userop.Caller, sei, usdc *big.Int, at chain.At) (Quote, error) {
	quote := Quote{Leg{In: sei}, Leg{In: usdc}}
	reads, ctx := errgroup.WithContext(ctx)
	for leg, path := range map[*Leg][]common.Address{&quote.SellSEI: sellSEI, &quote.SellUSDC: sellUSDC} {
		reads.Go(func() error {
			amounts, err := read(ctx, node, at, dex.Router, router.PackGetAmountsOut(leg.In, path), router.UnpackGetAmountsOut)
			if err != nil {
				return fmt.Errorf("asking the router for a quote: %w", err)
			}
			if len(amounts) != len(path) {
				return notDragonSwap("the router quotes %d amounts for a path of %d tokens", len(amounts), len(path))
			}
			leg.Out = amounts[1]
			return nil
		})
	}
	err := reads.Wait()
	return quote, err
}

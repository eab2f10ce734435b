package demo

import (
	"context"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/contracts/dex"
)

// Swaps is a round of swaps that sell SEI and USDC in turn. The one that is meant to revert asks
// for an impossible price.
type Swaps struct {
	Round
	Account common.Address `json:"account"`
	// Least is the input and the minimum output for each direction.
	Least    Quote  `json:"least"`
	Deadline uint64 `json:"deadline"`
}

func sellsSEI(index int) bool { return index%2 == 0 }

// CountSales counts the swaps that succeeded in each direction.
func CountSales(results []call.Result) (ofSEI, ofUSDC int) {
	for i, result := range results {
		switch {
		case result.Status != call.Succeeded:
		case sellsSEI(i):
			ofSEI++
		default:
			ofUSDC++
		}
	}
	return ofSEI, ofUSDC
}

// NewSwaps prices a round. The market must be live.
func NewSwaps(ctx context.Context, node account.Reader, owner common.Address, round Round, settings config.Swap) (*Swaps, error) {
	quote, err := ReadQuote(ctx, node, settings.SEIAmount, settings.USDCAmount, chain.Latest)
	if err != nil {
		return nil, err
	}
	if quote.SellSEI.Out.Sign() == 0 || quote.SellUSDC.Out.Sign() == 0 {
		return nil, &DustError{quote}
	}
	least := Quote{quote.SellSEI.lessSlippage(settings.SlippageBPS), quote.SellUSDC.lessSlippage(settings.SlippageBPS)}
	return &Swaps{round, owner, least, deadline(node, settings)}, nil
}

func (l Leg) lessSlippage(basisPoints int) Leg {
	const whole = 10_000
	out := times(l.Out, whole-basisPoints)
	return Leg{l.In, out.Div(out, big.NewInt(whole))}
}

// deadline counts from the later of the chain's clock and ours. A fork's clock may be ahead, and an
// idle chain's behind.
func deadline(node account.Reader, settings config.Swap) uint64 {
	return max(node.Info().Head.Time, uint64(time.Now().Unix())) + uint64(settings.Deadline/time.Second)
}

// Call is the swap at index.
func (s *Swaps) Call(index int) *call.Call {
	leg := s.Least.SellUSDC
	if sellsSEI(index) {
		leg = s.Least.SellSEI
	}
	if index == s.RevertIndex {
		leg.Out = abi.MaxUint256
	}
	until := new(big.Int).SetUint64(s.Deadline)
	step := call.Step{To: dex.Router}
	if sellsSEI(index) {
		step.Value, step.Data = leg.In, router.PackSwapExactSEIForTokens(leg.Out, sellSEI, s.Account, until)
	} else {
		step.Data = router.PackSwapExactTokensForSEI(leg.In, leg.Out, sellUSDC, s.Account, until)
	}
	swap := s.call("swap", index, step)
	// With a deadline on the call, a round that is resumed too late sends nothing. Without one, it
	// would pay for swaps that the router reverts.
	swap.Deadline = s.Deadline
	return swap
}

// totalSold is how much of each asset count swaps sell.
func totalSold(count int, settings config.Swap) (sei, usdc *big.Int) {
	return times(settings.SEIAmount, (count+1)/2), times(settings.USDCAmount, count/2)
}

// CheckSwaps returns nil if count swaps can all be paid for in whatever order they land, and
// otherwise the reason why not.
func (m Market) CheckSwaps(h Holdings, count int, settings config.Swap) error {
	sei, usdc := totalSold(count, settings)
	switch {
	case !m.Live():
		return ErrNoLiquidity
	case h.Balance.Cmp(sei) <= 0:
		return &SEIBalanceError{Need: sei, Balance: h.Balance}
	case h.USDC.Cmp(usdc) < 0:
		return &USDCBalanceError{Need: usdc, Balance: h.USDC}
	case h.Allowance.Cmp(usdc) < 0:
		return &AllowanceError{Need: usdc, Allowance: h.Allowance}
	}
	return nil
}

func times(amount *big.Int, n int) *big.Int { return new(big.Int).Mul(amount, big.NewInt(int64(n))) }

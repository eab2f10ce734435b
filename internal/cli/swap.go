package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/contracts/dex"
	"github.com/sei-lanes/lanes/internal/demo"
	"github.com/sei-lanes/lanes/internal/devnet"
	"github.com/sei-lanes/lanes/internal/termio"
)

func newSwapCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "swap",
		Short:   "Send small swaps through DragonSwap V1 on Atlantic-2",
		Example: "  lanes swap setup\n  lanes swap submit\n  lanes swap submit --dev",
	}
	cmd.AddCommand(newSwapSetupCommand(s), newSwapSubmitCommand(s))
	return cmd
}

// beginSwaps refuses the wrong chain id before connecting. Under --dev it adds a stand-in for
// DragonSwap to the devnet.
func (s *session) beginSwaps() error {
	s.prepareDev = func(_ *config.Settings, options *devnet.Options) error {
		s.io.Notef("this is a stand-in for DragonSwap on an embedded chain, not Atlantic-2")
		options.ChainID = dex.ChainID
		for address, creation := range dex.StandIn() {
			options.Contracts = append(options.Contracts, devnet.Contract{Address: address, Creation: creation})
		}
		return nil
	}
	settings, err := s.Settings()
	if err != nil {
		return err
	}
	return demo.CheckChain(settings.ChainID)
}

func (s *session) setUpSwaps(ctx context.Context, timeout time.Duration) ([]account.Sent, error) {
	owner, err := s.Account(ctx)
	if err != nil {
		return nil, err
	}
	sender, err := s.Sender(ctx, timeout)
	if err != nil {
		return nil, err
	}
	if s.devnet != nil {
		if err := demo.MintStandInUSDC(ctx, sender, owner, s.settings.Orders, s.settings.Swap); err != nil {
			return nil, err
		}
	}
	sent, err := demo.SetUpSwaps(ctx, sender, owner, s.settings.Orders, s.settings.Swap)
	if len(sent) > 0 && !errors.Is(err, account.ErrFailed) {
		err = unfinished(err)
	}
	return sent, err
}

// marketView has amounts in base units.
type marketView struct {
	StandIn     bool           `json:"stand_in"`
	Pair        common.Address `json:"pair"`
	ReserveSEI  string         `json:"reserve_sei"`
	ReserveUSDC string         `json:"reserve_usdc"`
	USDCOut     string         `json:"usdc_out"` // for SWAP_SEI_AMOUNT
	SEIOut      string         `json:"sei_out"`  // for SWAP_USDC_AMOUNT
	sentView
}

func newSwapSetupCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "setup",
		Short: "Give the router a bounded USDC allowance, and seed the pair if it is empty",
		Long: `Give the router a USDC allowance for ORDERS swaps, and seed the WSEI/USDC pair if it is missing or
empty. It sends plain transactions from the account, and only those that are needed.`,
		Example: "  lanes swap setup\n  ORDERS=3000 lanes swap setup",
		Args:    cobra.NoArgs,
	}
	s.addDevFlag(cmd)
	timeout := addTimeoutFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := s.beginSwaps(); err != nil {
			return err
		}
		sent, err := s.setUpSwaps(cmd.Context(), *timeout)
		noted := s.noteSent(sent)
		if err != nil {
			return err
		}
		if len(sent) == 0 {
			s.io.Notef("nothing to send")
			return s.printMarket(cmd.Context(), chain.Latest, noted)
		}
		return unfinished(s.printMarket(cmd.Context(), chain.At(sent[len(sent)-1].Block), noted))
	}
	return cmd
}

func (s *session) printMarket(ctx context.Context, at chain.At, sent sentView) error {
	market, err := demo.ReadMarket(ctx, s.client, at)
	if err != nil {
		return err
	}
	quote, err := demo.ReadQuote(ctx, s.client, s.settings.Swap.SEIAmount, s.settings.Swap.USDCAmount, at)
	if err != nil {
		return err
	}
	return s.print(marketView{
		s.devnet != nil, market.Pair, market.ReserveSEI.String(), market.ReserveUSDC.String(),
		quote.SellSEI.Out.String(), quote.SellUSDC.Out.String(), sent,
	}, func() error {
		table := termio.NewTable(s.io.Out)
		table.Row("pair", market.Pair)
		table.Row("reserves", fmt.Sprintf("%s SEI, %s USDC", account.Coins(market.ReserveSEI), demo.USDC(market.ReserveUSDC)))
		table.Row("quote", fmt.Sprintf("%s SEI buys %s USDC", account.Coins(quote.SellSEI.In), demo.USDC(quote.SellSEI.Out)))
		table.Row("", fmt.Sprintf("%s USDC buys %s SEI", demo.USDC(quote.SellUSDC.In), account.Coins(quote.SellUSDC.Out)))
		return table.Flush()
	})
}

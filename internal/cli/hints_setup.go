package cli

import (
	"cmp"
	"errors"

	"github.com/sei-lanes/lanes/internal/bench"
	"github.com/sei-lanes/lanes/internal/demo"
	"github.com/sei-lanes/lanes/internal/devnet"
)

// setupHint is the next step after an error in setting an account up, reading a file, or running a
// demo, a benchmark or a devnet. It is empty for any other error.
func setupHint(err error) string {
	return cmp.Or(contractsHint(err), fundsHint(err), fileHint(err), demoHint(err), benchHint(err), devnetHint(err))
}

func demoHint(err error) string {
	const getUSDC = "get testnet USDC from Circle's faucet"
	switch {
	case has[*demo.NoVenueError](err):
		return "run `lanes deploy --demo`, and unset VENUE or set it to the address printed"
	case errors.Is(err, demo.ErrZeroMark):
		return "call setMark on the venue, or set REVERT_ORDER_INDEX=-1"
	case has[*demo.WrongChainError](err):
		return "point the settings at Atlantic-2 or a fork of it, or pass --dev"
	case has[*demo.NotDragonSwapError](err):
		return "use Atlantic-2 or a fork of it; `lanes swap submit --dev` runs on a stand-in"
	case errors.Is(err, demo.ErrNoLiquidity):
		return "run `lanes swap setup`"
	case has[*demo.DustError](err):
		return "raise SWAP_SEI_AMOUNT or SWAP_USDC_AMOUNT"
	case has[*demo.CannotSeedError](err):
		return "send it SEI and " + getUSDC + ", or lower SWAP_LIQUIDITY_SEI and SWAP_LIQUIDITY_USDC"
	case has[*demo.SEIBalanceError](err):
		return "send it SEI, or lower ORDERS or SWAP_SEI_AMOUNT"
	case has[*demo.USDCBalanceError](err):
		return getUSDC + ", or lower ORDERS or SWAP_USDC_AMOUNT"
	case has[*demo.AllowanceError](err):
		return "run `lanes swap setup` with the same ORDERS and SWAP_USDC_AMOUNT"
	}
	return ""
}

func benchHint(err error) string {
	switch {
	case has[*bench.BalanceError](err):
		return "lower BENCH_TXS, or give it more: BENCH_FUND_SEI sets what a derived wallet gets"
	case errors.Is(err, bench.ErrNoBlocks):
		return "set REPORT_FROM_BLOCK and REPORT_TO_BLOCK, or REPORT_TX_HASHES"
	case has[*bench.ReceiptError](err):
		return "check REPORT_TX_HASHES and the chain"
	case has[*bench.RangeError](err):
		return "check REPORT_FROM_BLOCK and REPORT_TO_BLOCK"
	case has[*bench.TooManyBlocksError](err):
		return "narrow it or raise REPORT_MAX_BLOCKS"
	}
	return ""
}

func devnetHint(err error) string {
	return when(has[*devnet.ListenError](err), "choose another --port")
}

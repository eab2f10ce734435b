// Package dex binds DragonSwap V1 on Atlantic-2, and holds a stand-in for it on development chains.
package dex

import (
	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain/profile"
	"github.com/sei-lanes/lanes/internal/contracts"
)

// ChainID is the one chain on which these addresses are DragonSwap's.
const ChainID = profile.SeiTestnet

// USDCDecimals is the precision of USDC.
const USDCDecimals = 6

// The documented addresses.
var (
	Router  = common.HexToAddress("0x527b42CA5e11370259EcaE68561C14dA415477C8")
	Factory = common.HexToAddress("0xeE6Ad607238f8d2C63767245d78520F06c303D31")
	WSEI    = common.HexToAddress("0xF8EB55EC97B59d91fe9E91A1d61147e0d2A7b6F7")
	USDC    = common.HexToAddress("0x4fCF1784B31630811181f670Aea7A7bEF803eaED")
)

// StandIn is the creation code to run at each of DragonSwap's addresses. It puts the router of
// contracts/SwapStandIn.sol in front of Uniswap's real V2 factory. Its USDC is a TestToken, which
// anyone may mint.
func StandIn() map[common.Address][]byte {
	return map[common.Address][]byte{
		Router:  append(common.FromHex(SwapRouterMetaData.Bin), NewSwapRouter().PackConstructor(Factory, WSEI)...),
		Factory: append(common.FromHex(UniswapV2FactoryMetaData.Bin), NewUniswapV2Factory().PackConstructor(common.Address{})...),
		WSEI:    common.FromHex(WrappedSeiMetaData.Bin),
		USDC:    append(common.FromHex(contracts.TestTokenMetaData.Bin), contracts.NewTestToken().PackConstructor(USDCDecimals)...),
	}
}

// Package profile holds what lanes knows about chains without asking a node: one table of chains by
// id, and one of the rules that each family of chains follows. A chain needs no row to be used.
package profile

import (
	"cmp"
	"math/big"

	"github.com/ethereum/go-ethereum/params"
)

// The ids that other packages name.
const (
	SeiTestnet = 1328   // Atlantic-2
	SeiMainnet = 1329   // Pacific-1
	SeiArctic  = 713715 // Arctic-1
	GethDev    = 1337
	NitroDev   = 412346
)

// Profile is what is known about one chain. Callers must not change what it points to.
type Profile struct {
	// Testnet marks a public chain whose coins are worthless. Local ids such as GethDev are not
	// marked, because private chains of value use them too.
	Testnet bool
	// Family is set only where a node gives no sign of it. Nitro and OP Stack chains are recognised
	// by their system contracts instead.
	Family Family
	// ChargesLimit marks a chain whose transactions pay for their gas limit, whatever they use.
	ChargesLimit bool
	// Coin is the symbol of the native coin. It defaults to ETH.
	Coin string
	// ShortNames are the chain's EIP-3770 address prefixes, as in "eth:0x...".
	ShortNames []string
	// Endpoint is a public RPC URL, for users who configure none.
	Endpoint string
	// Explorer is the root URL of a block explorer that has EIP-3091's routes, such as /tx/HASH.
	Explorer string
	// RelayerFunding and Deposit are the default balances, in wei, of each relayer and of the
	// account's EntryPoint deposit. Nil means that they follow the gas price.
	RelayerFunding, Deposit *big.Int
}

var profiles = map[uint64]Profile{
	SeiMainnet: {
		Family: Sei, Coin: "SEI", ShortNames: []string{"sei"}, Endpoint: "https://evm-rpc.sei-apis.com", Explorer: "https://seiscan.io",
		RelayerFunding: big.NewInt(params.Ether / 2), Deposit: big.NewInt(params.Ether),
	},
	SeiTestnet: {
		Testnet: true, Family: Sei, Coin: "SEI", ShortNames: []string{"sei-testnet"}, Endpoint: "https://evm-rpc-testnet.sei-apis.com",
		Explorer:       "https://testnet.seiscan.io",
		RelayerFunding: big.NewInt(params.Ether / 2), Deposit: big.NewInt(params.Ether),
	},
	SeiArctic: {
		Testnet: true, Family: Sei, Coin: "SEI", ShortNames: []string{"sei-devnet"},
		RelayerFunding: big.NewInt(params.Ether / 2), Deposit: big.NewInt(params.Ether),
	},

	1:     {ShortNames: []string{"eth"}, Explorer: "https://etherscan.io"},                          // Ethereum
	10:    {ShortNames: []string{"oeth"}, Explorer: "https://optimistic.etherscan.io"},              // OP Mainnet
	56:    {ShortNames: []string{"bnb"}, Coin: "BNB", Explorer: "https://bscscan.com"},              // BNB Smart Chain
	100:   {ShortNames: []string{"gno"}, Coin: "xDAI", Explorer: "https://gnosisscan.io"},           // Gnosis
	137:   {ShortNames: []string{"pol", "matic"}, Coin: "POL", Explorer: "https://polygonscan.com"}, // Polygon
	143:   {Coin: "MON", ChargesLimit: true, Explorer: "https://monadscan.com"},                     // Monad
	8453:  {ShortNames: []string{"base"}, Explorer: "https://basescan.org"},                         // Base
	42161: {ShortNames: []string{"arb1"}, Explorer: "https://arbiscan.io"},                          // Arbitrum One
	42170: {ShortNames: []string{"arb-nova"}, Explorer: "https://arbitrum-nova.blockscout.com"},     // Arbitrum Nova
	43114: {ShortNames: []string{"avax"}, Coin: "AVAX", Explorer: "https://snowtrace.io"},           // Avalanche C-Chain

	97:       {Testnet: true, Explorer: "https://testnet.bscscan.com"},                                   // BNB Smart Chain testnet
	1301:     {Testnet: true, Explorer: "https://sepolia.uniscan.xyz"},                                   // Unichain Sepolia
	10143:    {Testnet: true, Coin: "MON", ChargesLimit: true},                                           // Monad testnet
	10200:    {Testnet: true, Explorer: "https://gnosis-chiado.blockscout.com"},                          // Gnosis Chiado
	17000:    {Testnet: true},                                                                            // Holesky
	80002:    {Testnet: true, Explorer: "https://amoy.polygonscan.com"},                                  // Polygon Amoy
	84532:    {Testnet: true, ShortNames: []string{"basesep"}, Explorer: "https://sepolia.basescan.org"}, // Base Sepolia
	421614:   {Testnet: true, ShortNames: []string{"arb-sep"}, Explorer: "https://sepolia.arbiscan.io"},  // Arbitrum Sepolia
	560048:   {Testnet: true, Explorer: "https://hoodi.etherscan.io"},                                    // Hoodi
	11155111: {Testnet: true, ShortNames: []string{"sep"}, Explorer: "https://sepolia.etherscan.io"},     // Sepolia
	11155420: {Testnet: true, Explorer: "https://sepolia-optimism.etherscan.io"},                         // OP Sepolia
}

// Of returns a chain's profile. A chain with no row is taken to be like Ethereum, with real funds.
func Of(chainID uint64) Profile {
	p := profiles[chainID]
	p.Coin = cmp.Or(p.Coin, "ETH")
	return p
}

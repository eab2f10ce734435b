package profile

import (
	"time"

	"github.com/ethereum/go-ethereum/common"
)

// Family is a kind of chain with rules of its own.
type Family uint8

// The families. Any chain that is none of the others counts as Ethereum.
const (
	Ethereum Family = iota
	Sei
	Nitro
	OPStack
)

func (f Family) String() string {
	return [...]string{"Ethereum", "Sei", "Arbitrum Nitro", "OP-stack"}[f]
}

// Rules are how the real chains of a family behave. Where a number is zero, the node is asked.
type Rules struct {
	Confirmations uint64 // the default depth at which a block counts as proof
	Reorganises   bool   // a sealed block may be replaced
	PacksByLimit  bool   // transactions fill a block by their gas limit, not by the gas that they use
	SendWaits     bool   // the node answers a send only once the transaction is in a block
	BlockTime     time.Duration

	TxBytes    uint64
	BlockBytes uint64 // zero for no limit
	BlockGas   uint64 // assumed where neither headers nor system contracts give the real limit
	CallGas    uint64 // assumed as the cap of an eth_call where it cannot be measured
	NoTxGasCap bool   // EIP-7825's cap on a transaction's gas does not apply
	NoFeeCap   bool   // nodes lack geth's cap of one coin on a transaction's fee
}

const gethTxBytes = 128 << 10

var rules = [...]Rules{
	Ethereum: {Confirmations: 3, Reorganises: true, TxBytes: gethTxBytes},
	OPStack:  {Confirmations: 1, Reorganises: true, TxBytes: gethTxBytes},
	Sei: {
		Confirmations: 1, PacksByLimit: true, BlockTime: 400 * time.Millisecond,
		TxBytes: 1 << 20, CallGas: 10_000_000, NoTxGasCap: true, NoFeeCap: true,
	},
	Nitro: {
		Confirmations: 1, Reorganises: true, SendWaits: true, BlockTime: 250 * time.Millisecond,
		TxBytes: 95_000, BlockBytes: 95_000, BlockGas: 32_000_000,
	},
}

// Rules returns the family's rules.
func (f Family) Rules() Rules { return rules[f] }

// Sei's own precompiles are at consecutive addresses, from bank to solo.
var firstSeiPrecompile, lastSeiPrecompile = common.HexToAddress("0x1001"), common.HexToAddress("0x100c")

// HasPrecompile reports whether an address is one of the family's own precompiles that shows no code.
func (f Family) HasPrecompile(address common.Address) bool {
	return f == Sei && address.Cmp(firstSeiPrecompile) >= 0 && address.Cmp(lastSeiPrecompile) <= 0
}

package account

import (
	"math/big"

	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/units"
)

// MostSpares bounds the spare relayers. Those are the ones beyond the usual few, which a chain needs if its
// blocks hold many transactions of the largest size. A spare is in the pool once Fund has given it coins.
const MostSpares = 60

// SparesWanted is how many spares it takes to fill a chain's blocks, beside so many relayers. A relayer is busy
// until its bundle is final, which takes at least two blocks when its answer is late.
func SparesWanted(limits chain.Limits, confirmations uint64, relayers int) int {
	perBlock := (limits.BlockGas + params.MaxTxGas - 1) / params.MaxTxGas
	return min(max(int(perBlock*max(confirmations, 2))-relayers, 0), MostSpares)
}

// affordableRelayers is how many relayers can each have the target, beside the deposit's, while the account
// keeps half of all the coins.
func affordableRelayers(setup Snapshot, targets Targets) int {
	if targets.Relayer.Sign() == 0 {
		return 0
	}
	count := units.Minus(new(big.Int).Rsh(setup.AllCoins(), 1), targets.Deposit)
	return int(units.Lesser(count.Div(count, targets.Relayer), big.NewInt(int64(len(setup.Relayers)))).Int64())
}

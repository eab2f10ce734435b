package call

import (
	"math/big"

	"github.com/ethereum/go-ethereum/common"
)

// Cost is what the account paid the EntryPoint for an operation, or one call's share of that. It is never changed.
type Cost struct {
	Gas uint64   `json:"gas"`
	Fee *big.Int `json:"fee"` // in wei
}

// Equal reports whether two costs are the same. Either may be nil.
func (c *Cost) Equal(other *Cost) bool {
	return c == other || c != nil && other != nil && c.Gas == other.Gas && c.Fee.Cmp(other.Fee) == 0
}

// Shares deals the cost out in parts that differ by at most one wei and one gas, and that add up to it. Equal
// parts are one value, so that a million calls cost no memory. The shares of a nil cost are nil.
func (c *Cost) Shares(parts int) (next func() *Cost) {
	if c == nil || parts == 0 {
		return func() *Cost { return nil }
	}
	fee, extraWei := new(big.Int).QuoRem(c.Fee, big.NewInt(int64(parts)), new(big.Int))
	gas, extraGas := c.Gas/uint64(parts), c.Gas%uint64(parts)
	var share *Cost
	var dealt uint64
	return func() *Cost {
		if dealt == 0 || dealt == extraGas || dealt == extraWei.Uint64() {
			share = &Cost{gas, fee}
			if dealt < extraGas {
				share.Gas++
			}
			if dealt < extraWei.Uint64() {
				share.Fee = new(big.Int).Add(fee, common.Big1)
			}
		}
		dealt++
		return share
	}
}

package call

import (
	"maps"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
)

// Native stands for the chain's coin wherever an asset is an address.
var Native common.Address

// Spend is an amount of an asset that a call moves or approves, in base units. Journals store it.
type Spend struct {
	Asset  common.Address `json:"asset,omitzero"`
	Amount *big.Int       `json:"amount"`
}

// Equal reports whether two spends are the same amount of the same asset.
func (s Spend) Equal(other Spend) bool {
	return s.Asset == other.Asset && s.Amount.Cmp(other.Amount) == 0
}

// amountArgument gives the position of the amount in each token function that can be counted.
// An approval counts in full, since the spender may use it at any time.
var amountArgument = map[[4]byte]int{
	transfer20:                           1,
	transferFrom20:                       2,
	Selector("approve(address,uint256)"): 1,
	Selector("increaseAllowance(address,uint256)"): 1,
}

// TokenAmount is what a step moves or approves if its target is an ERC-20 token. It is nil if the data
// does not tell.
func (s Step) TokenAmount() *big.Int {
	if len(s.Data) < 4 || s.To == Native {
		return nil
	}
	// Contracts from old compilers pad short calldata with zeros, so a cut-off amount may be a large one.
	argument, known := amountArgument[[4]byte(s.Data)]
	start := 4 + argument*common.HashLength
	if !known || len(s.Data) < start+common.HashLength {
		return nil
	}
	return new(big.Int).SetBytes(s.Data[start:][:common.HashLength])
}

// Spends lists what a call's steps move or approve. It is what caps count. An asset may be listed twice.
func (c *Call) Spends() (spends []Spend) {
	for _, step := range c.Steps {
		spends = appendSpend(spends, Native, step.Value)
		spends = appendSpend(spends, step.To, step.TokenAmount())
	}
	return spends
}

// Spends is that of a call which makes only this transfer. A nil transfer spends nothing.
func (t *Transfer) Spends() []Spend {
	if t != nil && (t.Standard == Coin || t.Standard == ERC20 && t.Token != Native) {
		return appendSpend(nil, t.Token, t.Amount)
	}
	return nil
}

func appendSpend(spends []Spend, asset common.Address, amount *big.Int) []Spend {
	if amount == nil || amount.Sign() == 0 {
		return spends
	}
	return append(spends, Spend{asset, amount})
}

// Totals holds base units by asset.
type Totals map[common.Address]*big.Int

// Add adds an amount to an asset's total.
func (t Totals) Add(asset common.Address, amount *big.Int) {
	if t[asset] == nil {
		t[asset] = new(big.Int)
	}
	t[asset].Add(t[asset], amount)
}

// Assets lists the assets in a fixed order.
func (t Totals) Assets() []common.Address {
	return slices.SortedFunc(maps.Keys(t), common.Address.Cmp)
}

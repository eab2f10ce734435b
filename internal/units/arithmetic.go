package units

import "math/big"

// Times returns amount x n.
func Times(amount *big.Int, n uint64) *big.Int {
	product := new(big.Int).SetUint64(n)
	return product.Mul(product, amount)
}

// Minus returns a - b.
func Minus(a, b *big.Int) *big.Int { return new(big.Int).Sub(a, b) }

// Raise returns amount plus a percentage of it, rounded up. It always adds at least 1.
func Raise(amount *big.Int, percent int) *big.Int {
	rise := Times(amount, uint64(percent))
	rise.Add(rise, big.NewInt(99)).Div(rise, big.NewInt(100))
	return rise.Add(amount, Greater(rise, big.NewInt(1)))
}

// Lesser returns the smaller of a and b, without copying it.
func Lesser(a, b *big.Int) *big.Int {
	if a.Cmp(b) <= 0 {
		return a
	}
	return b
}

// Greater returns the larger of a and b, without copying it.
func Greater(a, b *big.Int) *big.Int {
	if a.Cmp(b) >= 0 {
		return a
	}
	return b
}

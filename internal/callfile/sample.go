package callfile

import (
	"math/big"
	"slices"
)

// A token's sample has up to spreadPerToken evenly spaced rows, and fewer in a file of so many tokens
// that those would pass spreadPerFile.
const spreadPerToken, spreadPerFile = 8, 256

// TokenSample is a few rows that stand for all those which pay one token: some spread over the file,
// and those with the largest and the smallest amount, since a token's fee may depend on either.
type TokenSample struct {
	Asset *Asset
	Rows  []int // rising
}

// sampler picks the samples in one pass, without knowing how many rows each token has.
type sampler struct {
	spread  int
	tokens  []*tokenSampler
	byAsset map[*Asset]*tokenSampler
}

type tokenSampler struct {
	TokenSample
	seen, stride      int
	largest, smallest rowAmount
}

type rowAmount struct {
	row    int
	amount *big.Int
}

func newSampler(assets int) *sampler {
	return &sampler{spread: min(spreadPerToken, spreadPerFile/max(assets, 1)), byAsset: map[*Asset]*tokenSampler{}}
}

func (s *sampler) add(row int, payout *Payout) {
	if payout.Asset.Kind == Native {
		return
	}
	this, token := rowAmount{row, payout.Amount}, s.byAsset[payout.Asset]
	switch {
	case token == nil:
		token = &tokenSampler{TokenSample: TokenSample{Asset: payout.Asset}, stride: 1, largest: this, smallest: this}
		s.tokens, s.byAsset[payout.Asset] = append(s.tokens, token), token
	case this.amount.Cmp(token.largest.amount) > 0:
		token.largest = this
	case this.amount.Cmp(token.smallest.amount) < 0:
		token.smallest = this
	}
	if s.spread > 0 && token.seen%token.stride == 0 {
		if token.Rows = append(token.Rows, row); len(token.Rows) > s.spread {
			token.thin()
		}
	}
	token.seen++
}

// thin drops every other row of the spread, and takes half as many from here on.
func (t *tokenSampler) thin() {
	kept := t.Rows[:0]
	for i := 0; i < len(t.Rows); i += 2 {
		kept = append(kept, t.Rows[i])
	}
	t.Rows, t.stride = kept, 2*t.stride
}

func (s *sampler) samples() []TokenSample {
	samples := make([]TokenSample, len(s.tokens))
	for i, token := range s.tokens {
		rows := slices.Concat(token.Rows, []int{token.largest.row, token.smallest.row})
		slices.Sort(rows)
		samples[i] = TokenSample{token.Asset, slices.Compact(rows)}
	}
	return samples
}

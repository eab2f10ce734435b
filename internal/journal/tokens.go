package journal

import (
	"maps"
	"slices"

	"github.com/ethereum/go-ethereum/common"
)

// Token is what the chain said of a token when it was last paid, so that amounts can be shown with no node.
type Token struct {
	Address  common.Address `json:"address"`
	Symbol   string         `json:"symbol,omitempty"`
	Decimals uint8          `json:"decimals,omitempty"`
}

// Tokens lists the tokens that Tokens records have described, by address.
func (j *Journal) Tokens() []Token {
	j.mu.RLock()
	defer j.mu.RUnlock()
	return j.state.tokenList()
}

func (s *state) tokenList() []Token {
	return slices.SortedFunc(maps.Values(s.tokens.durable), func(a, b Token) int { return a.Address.Cmp(b.Address) })
}

func (s *state) keepTokens(tokens []Token) {
	for _, token := range tokens {
		s.tokens.set(token.Address, token)
	}
}

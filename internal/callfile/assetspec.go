package callfile

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/ethereum/go-ethereum/common"
)

// assetSpec is how a row describes its asset. A file has few distinct ones, so each is checked
// once.
type assetSpec struct {
	token    common.Address // zero for the coin
	nft      bool
	symbol   string // set if the row names its token by symbol
	decimals string // set if the file has a decimals column
	unit     string // set if the format of the row's amount shows one
}

// defaultAsset is Options.Token, parsed.
type defaultAsset struct {
	set   bool
	token common.Address // zero for the coin
}

func (o Options) parseDefaultAsset() (defaultAsset, error) {
	text := o.Token
	if text == "" || strings.EqualFold(text, Native.String()) {
		return defaultAsset{set: text != ""}, nil
	}
	token, err := parseToken(o.ChainID, text)
	if err != nil {
		return defaultAsset{}, &RowError{Err: badValue(o.TokenLabel, text, err)}
	}
	return defaultAsset{true, token}, nil
}

func parseToken(chainID uint64, text string) (common.Address, error) {
	if !mentionsAddress(text) && isSymbol(text) {
		return common.Address{}, errors.New(`is not an address, and any contract can take a symbol; write the token's address, or "native"`)
	}
	token, err := parseAddressOn(chainID, text)
	if err == nil && token == (common.Address{}) {
		err = errors.New(`is the zero address; write "native" for the chain's coin`)
	}
	return token, err
}

func isSymbol(text string) bool {
	return plainSymbol.MatchString(text) && !spreadsheetNumber.MatchString(text)
}

// assetSpecOf reads the fields that describe a row's asset.
func (p *payoutReader) assetSpecOf(f *fields) (assetSpec, error) {
	c := assetSpec{decimals: f.decimals, unit: f.amountUnit, nft: f.tokenID != ""}
	kind := strings.ReplaceAll(strings.ToLower(f.kind), "-", "")
	switch kind {
	case "":
		if c.nft && p.layout.sharedID {
			return c, errors.New("the row has an id but no token_type; write nft, erc20 or native")
		}
	case "erc20", "native":
		c.nft = false
	case "nft", "erc721", "erc1155":
		c.nft = true
	default:
		return c, p.inColumn(kindColumn, badValue("token_type", f.kind, errors.New("is not native, erc20, nft, erc721 or erc1155")))
	}

	switch {
	case strings.EqualFold(f.token, Native.String()), f.token == "" && kind == "native":
	case f.token == "" && p.layout.columns[tokenColumn] < 0:
		if !p.defaultAsset.set {
			return c, ErrNoToken
		}
		c.token = p.defaultAsset.token
	case f.token == "":
		// In Safe's CSV layouts an empty token means the coin. In any other file, the author may
		// have forgotten to fill the cell in.
		if !p.layout.emptyIsCoin && (!p.defaultAsset.set || p.defaultAsset.token != common.Address{}) {
			return c, p.inColumn(tokenColumn, errors.New(`the token is empty; write its address, or "native"`))
		}
	case p.defaultAsset.set && !mentionsAddress(f.token) && isSymbol(f.token):
		c.token, c.symbol = p.defaultAsset.token, f.token
	default:
		var err error
		if c.token, err = parseToken(p.ChainID, f.token); err != nil {
			return c, p.inColumn(tokenColumn, badValue("token", f.token, err))
		}
	}

	isCoin := c.token == common.Address{}
	switch {
	case kind == "native" && !isCoin:
		return c, fmt.Errorf("token_type is native, yet the token is %s; remove the one that is wrong", c.token)
	case c.nft && isCoin:
		return c, errors.New("an NFT needs its contract's address as the token")
	case p.defaultAsset.set && c.token != p.defaultAsset.token:
		return c, p.inColumn(tokenColumn, &TokenConflictError{RowToken: c.token, TokenLabel: p.TokenLabel})
	}
	return c, nil
}

// check compares the row's symbol and decimals with the asset's on chain.
func (c assetSpec) check(asset *Asset, tokenLabel string) error {
	if c.symbol != "" && !strings.EqualFold(c.symbol, asset.Symbol) {
		return fmt.Errorf("token %s is not the symbol of %s, which is %q", quoted(c.symbol), tokenLabel, asset.Symbol)
	}
	if c.decimals != "" && c.decimals != strconv.Itoa(int(asset.Decimals)) {
		return fmt.Errorf("decimals is %s, but the chain says %d; is the token right?", quoted(c.decimals), asset.Decimals)
	}
	return nil
}

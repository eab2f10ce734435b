package callfile

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/ethereum/go-ethereum/common"
)

// claim is what a row says about its asset. Files make few different ones, so each is checked once.
type claim struct {
	token    common.Address // zero for the coin
	nft      bool
	symbol   string // if the row names its token so
	decimals string // if the file has such a column
}

// assetFlag is Options.Token, parsed.
type assetFlag struct {
	set   bool
	token common.Address // zero for the coin
}

func (o Options) parseAssetFlag() (assetFlag, error) {
	text := o.Token
	if text == "" || strings.EqualFold(text, Native.String()) {
		return assetFlag{set: text != ""}, nil
	}
	token, err := parseToken(o.ChainID, text)
	if err != nil {
		return assetFlag{}, &RowError{Err: badValue(o.TokenLabel, text, err)}
	}
	return assetFlag{true, token}, nil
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

// claimOf reads the fields that describe a row's asset.
func (p *payoutReader) claimOf(f *fields) (claim, error) {
	c := claim{decimals: f.decimals, nft: f.tokenID != ""}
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
		return c, badValue("token_type", f.kind, errors.New("is not native, erc20, nft, erc721 or erc1155"))
	}

	switch {
	case strings.EqualFold(f.token, Native.String()), f.token == "" && kind == "native":
	case f.token == "" && p.layout.columns[tokenColumn] < 0:
		if !p.flag.set {
			return c, ErrNoToken
		}
		c.token = p.flag.token
	case f.token == "":
		// Safe's layouts mean the coin. Elsewhere the cell may just not have been filled down.
		if !p.layout.emptyIsCoin && (!p.flag.set || p.flag.token != common.Address{}) {
			return c, errors.New(`the token is empty; write its address, or "native"`)
		}
	case p.flag.set && !mentionsAddress(f.token) && isSymbol(f.token):
		c.token, c.symbol = p.flag.token, f.token
	default:
		var err error
		if c.token, err = parseToken(p.ChainID, f.token); err != nil {
			return c, badValue("token", f.token, err)
		}
	}

	isCoin := c.token == common.Address{}
	switch {
	case kind == "native" && !isCoin:
		return c, fmt.Errorf("token_type is native, yet the token is %s; remove the one that is wrong", c.token)
	case c.nft && isCoin:
		return c, errors.New("an NFT needs its contract's address as the token")
	case p.flag.set && c.token != p.flag.token:
		return c, &TokenConflictError{RowToken: c.token, TokenLabel: p.TokenLabel}
	}
	return c, nil
}

// verify holds the claim against what the chain says.
func (c claim) verify(asset *Asset, tokenLabel string) error {
	if c.symbol != "" && !strings.EqualFold(c.symbol, asset.Symbol) {
		return fmt.Errorf("token %s is not the symbol of %s, which is %q", quoted(c.symbol), tokenLabel, asset.Symbol)
	}
	if c.decimals != "" && c.decimals != strconv.Itoa(int(asset.Decimals)) {
		return fmt.Errorf("decimals is %s, but the chain says %d; is the token right?", quoted(c.decimals), asset.Decimals)
	}
	return nil
}

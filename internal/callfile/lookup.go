package callfile

import (
	"context"
	"errors"

	"github.com/ethereum/go-ethereum/common"
)

// ParseRecipient reads a recipient that is named outside a file, by the rules for a file's. Errors call it label.
func ParseRecipient(chainID uint64, account common.Address, label, text string) (common.Address, error) {
	recipient, err := parseAddressOn(chainID, text)
	if err == nil {
		err = checkDestination(recipient, account)
	}
	if err != nil {
		return recipient, badValue(label, text, err)
	}
	return recipient, nil
}

// LookUpAsset reads an ERC-20 token's address, or "native", that is named outside a file. Errors call it label.
func LookUpAsset(ctx context.Context, node Chain, chainID uint64, label, text string) (*Asset, error) {
	named, err := Options{Token: text, TokenLabel: label, ChainID: chainID}.parseDefaultAsset()
	switch {
	case err != nil:
		return nil, errors.Unwrap(err) // there is no row to name
	case !named.set:
		return nil, errors.New(label + " is empty")
	case named.token == common.Address{}:
		return coinOf(chainID), nil
	}
	found := &contract{asToken: true}
	if err := (contractSet{named.token: found}).fill(ctx, node); err != nil {
		return nil, err
	}
	if found.erc721 != found.erc1155 {
		return nil, badValue(label, text, errors.New("is an NFT, which only a file of its ids can send"))
	}
	asset, err := found.asset(named.token, false)
	if err != nil {
		return nil, badValue(label, text, err)
	}
	return &asset, nil
}

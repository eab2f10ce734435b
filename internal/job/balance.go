package job

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/userop"
)

// balanceOf reads what a holder has of a token, or of one id of an NFT.
func balanceOf(ctx context.Context, node userop.Caller, holder common.Address, of callfile.Total) (*big.Int, error) {
	view := func(function string, arguments ...common.Hash) (*big.Int, error) {
		selector := call.Selector(function)
		data := selector[:]
		for _, argument := range arguments {
			data = slices.Concat(data, argument[:])
		}
		answer, err := node.Call(ctx, chain.Message{To: of.Asset.Address, Data: data}, chain.Latest)
		if err == nil && len(answer) < common.HashLength {
			err = errors.New("it returned nothing")
		}
		if err != nil {
			return nil, fmt.Errorf("calling %s on token %s: %w", function, of.Asset, err)
		}
		return new(big.Int).SetBytes(answer[:common.HashLength]), nil
	}

	holderWord := common.BytesToHash(holder[:])
	switch of.Asset.Kind {
	case callfile.ERC721:
		owner, err := view("ownerOf(uint256)", common.BigToHash(of.TokenID))
		if err == nil && common.BigToHash(owner) == holderWord {
			return big.NewInt(1), nil
		}
		if errors.As(err, new(*chain.RevertError)) { // the token has no such id
			err = nil
		}
		return new(big.Int), err
	case callfile.ERC1155:
		return view("balanceOf(address,uint256)", holderWord, common.BigToHash(of.TokenID))
	default:
		return view("balanceOf(address)", holderWord)
	}
}

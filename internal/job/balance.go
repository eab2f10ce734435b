package job

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/userop"
)

// readBalances fills in what the account has of each token, or of each id of an NFT. One simulation reads them all.
func readBalances(ctx context.Context, simulator packing.Simulator, needs []*Need) error {
	account := common.BytesToHash(simulator.Account[:])
	questions := make([]call.Step, len(needs))
	for i, need := range needs {
		function, arguments := balanceQuestion(need.Total, account)
		selector := call.Selector(function)
		questions[i] = call.Step{To: need.Asset.Address, Data: slices.Concat(selector[:], arguments)}
	}
	answers, err := simulator.Read(ctx, questions, 0)
	if err != nil {
		return fmt.Errorf("reading the account's token balances: %w", err)
	}
	for i, answer := range answers {
		need := needs[i]
		function, _ := balanceQuestion(need.Total, account)
		switch {
		case need.Asset.Kind == callfile.ERC721 && answer.Outcome == userop.Reverted: // the token has no such id
			need.Balance = new(big.Int)
		case answer.Outcome != userop.Succeeded:
			return fmt.Errorf("calling %s on token %s: %s", function, need.Asset, answer.Reason())
		case len(answer.Output) < common.HashLength:
			return fmt.Errorf("calling %s on token %s: it returned nothing", function, need.Asset)
		case need.Asset.Kind != callfile.ERC721:
			need.Balance = new(big.Int).SetBytes(answer.Output[:common.HashLength])
		case common.Hash(answer.Output) == account:
			need.Balance = big.NewInt(1)
		default:
			need.Balance = new(big.Int)
		}
	}
	return nil
}

func balanceQuestion(of callfile.Total, holder common.Hash) (function string, arguments []byte) {
	switch of.Asset.Kind {
	case callfile.ERC721:
		return "ownerOf(uint256)", common.BigToHash(of.TokenID).Bytes()
	case callfile.ERC1155:
		return "balanceOf(address,uint256)", slices.Concat(holder[:], common.BigToHash(of.TokenID).Bytes())
	default:
		return "balanceOf(address)", holder[:]
	}
}

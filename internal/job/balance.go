package job

import (
	"context"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/userop"
)

// tokenRead is one thing to ask of a token, and what to do with the word that it returns.
type tokenRead struct {
	asset *callfile.Asset
	question
	take func(answer common.Hash)
}

// readsOf lists the reads that fill in a need's balance and, if the holder is not the account, its allowance.
func readsOf(need *Need, holderAddress, accountAddress common.Address) (reads []tokenRead) {
	holder, account := wordOf(holderAddress), wordOf(accountAddress)
	ask := func(take func(common.Hash), function string, arguments ...common.Hash) {
		reads = append(reads, tokenRead{need.Asset, question{function, arguments}, take})
	}
	into := func(field *big.Int) func(common.Hash) {
		return func(answer common.Hash) { field.SetBytes(answer[:]) }
	}
	// An NFT is held or approved in full, or not at all.
	wholeIf := func(field *big.Int, want common.Hash) func(common.Hash) {
		return func(answer common.Hash) {
			if answer == want {
				field.Set(need.Amount)
			}
		}
	}

	need.Balance = new(big.Int)
	switch need.Asset.Kind {
	case callfile.ERC721:
		ask(wholeIf(need.Balance, holder), "ownerOf(uint256)", common.BigToHash(need.TokenID))
	case callfile.ERC1155:
		ask(into(need.Balance), "balanceOf(address,uint256)", holder, common.BigToHash(need.TokenID))
	default:
		ask(into(need.Balance), "balanceOf(address)", holder)
	}
	if holder == account {
		return reads
	}

	need.Allowance = new(big.Int)
	if need.Asset.Kind == callfile.ERC20 {
		ask(into(need.Allowance), "allowance(address,address)", holder, account)
	} else {
		ask(wholeIf(need.Allowance, common.BigToHash(common.Big1)), "isApprovedForAll(address,address)", holder, account)
	}
	if need.Asset.Kind == callfile.ERC721 {
		ask(wholeIf(need.Allowance, account), "getApproved(uint256)", common.BigToHash(need.TokenID))
	}
	return reads
}

// readBalances fills in what the holder has of each token, or of each id of an NFT, and what the account
// may send of that. One simulation reads them all.
func readBalances(ctx context.Context, simulator packing.Simulator, holder common.Address, needs []*Need) error {
	var (
		reads []tokenRead
		steps []call.Step
	)
	for _, need := range needs {
		for _, read := range readsOf(need, holder, simulator.Account) {
			reads, steps = append(reads, read), append(steps, call.Step{To: need.Asset.Address, Data: read.data()})
		}
	}
	answers, err := simulator.Read(ctx, steps, 0)
	if err != nil {
		return fmt.Errorf("reading the token balances of %s: %w", holder, err)
	}
	for i, answer := range answers {
		switch read := reads[i]; {
		case read.asset.Kind == callfile.ERC721 && answer.Outcome == userop.Reverted: // the token has no such id
		case answer.Outcome != userop.Succeeded:
			return fmt.Errorf("calling %s on token %s: %s", read.function, read.asset, answer.Reason())
		case len(answer.Output) < common.HashLength:
			return fmt.Errorf("calling %s on token %s: it returned nothing", read.function, read.asset)
		default:
			read.take(common.Hash(answer.Output))
		}
	}
	return nil
}

// question is a call of a function whose arguments are one word each.
type question struct {
	function  string
	arguments []common.Hash
}

func (q question) data() []byte {
	selector := call.Selector(q.function)
	data := selector[:]
	for _, argument := range q.arguments {
		data = append(data, argument[:]...)
	}
	return data
}

func wordOf(address common.Address) common.Hash { return common.BytesToHash(address[:]) }

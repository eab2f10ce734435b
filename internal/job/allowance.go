package job

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/chain"
)

// Approval is a transaction that the holder must make before the account can pay out of its funds.
type Approval struct {
	Asset   *callfile.Asset
	Spender common.Address
	// Amount is the allowance to set, in base units. It is nil for an NFT, which is approved by the collection.
	Amount *big.Int
}

// Function is the signature of the token's function to call.
func (a Approval) Function() string {
	if a.Amount == nil {
		return "setApprovalForAll(address,bool)"
	}
	return "approve(address,uint256)"
}

// Arguments are the function's, as a signer types them.
func (a Approval) Arguments() []string {
	if a.Amount == nil {
		return []string{a.Spender.Hex(), "true"}
	}
	return []string{a.Spender.Hex(), a.Amount.String()}
}

// Data is the transaction's calldata.
func (a Approval) Data() hexutil.Bytes {
	second := common.Big1
	if a.Amount != nil {
		second = a.Amount
	}
	return question{a.Function(), []common.Hash{wordOf(a.Spender), common.BigToHash(second)}}.data()
}

// Unapproved is the part of the amount that the holder has yet to allow, or zero.
func (n Need) Unapproved() *big.Int {
	if n.Allowance == nil {
		return new(big.Int)
	}
	return excess(n.Amount, n.Allowance)
}

// missingApprovals lists the holder's transactions in the order in which they must run. An approve replaces
// the allowance, so it is for the whole amount and not for the difference.
func (j *Job) missingApprovals(ctx context.Context, holder common.Address, needs []Need) (approvals []Approval, _ error) {
	for _, need := range needs {
		if need.Unapproved().Sign() == 0 || slices.ContainsFunc(approvals, func(a Approval) bool { return a.Asset == need.Asset }) {
			continue
		}
		approval := Approval{Asset: need.Asset, Spender: j.setup.Roster.Account}
		if need.Asset.Kind == callfile.ERC20 {
			approval.Amount = need.Amount
		}
		// Some tokens, such as USDT on Ethereum, refuse to change an allowance that is not zero.
		if need.Allowance.Sign() > 0 {
			answer, err := j.setup.Chain.Call(ctx, chain.Message{From: holder, To: need.Asset.Address, Data: approval.Data()}, chain.Latest)
			reverted := errors.As(err, new(*chain.RevertError))
			if err != nil && !reverted {
				return nil, fmt.Errorf("simulating the approval of token %s: %w", need.Asset, err)
			}
			if reverted || len(answer) > 0 && new(big.Int).SetBytes(answer).Sign() == 0 {
				approvals = append(approvals, Approval{need.Asset, approval.Spender, new(big.Int)})
			}
		}
		approvals = append(approvals, approval)
	}
	return approvals, nil
}

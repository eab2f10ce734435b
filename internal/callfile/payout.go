package callfile

import (
	"bytes"
	"errors"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/units"
)

// Payout is one row of a payout file.
type Payout struct {
	Recipient common.Address
	Asset     *Asset
	Amount    *big.Int // in base units
	TokenID   *big.Int // nil unless the asset is an NFT
}

// payoutRecord is the part of a payout that can be read without asking the chain.
type payoutRecord struct {
	ID            string
	Person        string
	Spec          uint32 // an index into File.assets
	Recipient     common.Address
	Amount        string // a plain decimal, in whole tokens
	TokenID       *big.Int
	AmbiguousMark Mark // the amount's mark, if that could also group thousands
	MaybeCut      bool // an unquoted comma may have split the amount, leaving its rest in the next field
}

var selectTransfer = selectorOf("transfer(address,uint256)")

// payoutIn turns the record into a payout of the asset, and checks the amount against it.
func (r *payoutRecord) payoutIn(asset *Asset) (*Payout, error) {
	amount, err := units.Parse(r.Amount, asset.Decimals)
	switch {
	case err != nil:
		return nil, badValue("amount", r.Amount, fmt.Errorf("%w for this asset; amounts are never rounded", err))
	case amount.Sign() == 0: // the row is skipped, so nothing below can go wrong
	case asset.Kind == Native && amount.BitLen() > call.MaxValueBits:
		return nil, badValue("amount", r.Amount, errors.New("is too large; amounts are in whole coins, not wei"))
	case asset.Kind == ERC721 && amount.Cmp(common.Big1) != 0:
		return nil, badValue("amount", r.Amount, errors.New("is not possible for an ERC-721; write 1 or leave it empty"))
	}
	payout := &Payout{Recipient: r.Recipient, Asset: asset, Amount: amount}
	if asset.Kind == ERC721 || asset.Kind == ERC1155 {
		payout.TokenID = r.TokenID
	}
	return payout, nil
}

// call pays out of the holder's funds, or out of the account's if the holder is zero.
func (p *Payout) call(account, holder common.Address) *call.Call {
	standard := [...]call.Standard{Native: call.Coin, ERC20: call.ERC20, ERC721: call.ERC721, ERC1155: call.ERC1155}[p.Asset.Kind]
	return call.Transfer{Standard: standard, Token: p.Asset.Address, To: p.Recipient, From: holder, ID: p.TokenID, Amount: p.Amount}.Payout(account)
}

// received is what the recipient got, in base units, or nil if the chain did not show it.
func (p *Payout) received(result call.Result) *big.Int {
	switch effects := result.Effects; {
	case p.Asset.Kind == Native && result.Status == call.Succeeded: // the EVM moves all of a value or none
		return p.Amount
	case effects == nil:
		return nil
	case effects.ReceivedInFull:
		return p.Amount
	default:
		return effects.Received
	}
}

// transferred returns the amount of a step that is a plain ERC-20 transfer, or nil. It leaves out
// transferFrom, which may spend the tokens of someone else.
func transferred(step call.Step) *big.Int {
	if transfer, ok := step.Transfer(); ok && bytes.HasPrefix(step.Data, selectTransfer) {
		return transfer.Amount
	}
	return nil
}

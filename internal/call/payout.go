package call

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
)

// Identity is what the rules for reruns know a call by. It is its Content, except that a payout is the same
// payout whoever's funds pay it.
func (c *Call) Identity() Digest {
	if c.OwnFunds != (Digest{}) {
		return c.OwnFunds
	}
	return c.Content()
}

// Holder is whose funds the transfer moves when the account makes it.
func (t Transfer) Holder(account common.Address) common.Address { return cmp.Or(t.From, account) }

// PaysSame reports whether two transfers give one recipient the same, from whichever holders. Either may be nil.
func (t *Transfer) PaysSame(other *Transfer) bool {
	return t != nil && other != nil && t.To == other.To && t.Holding() == other.Holding() && t.Amount.Cmp(other.Amount) == 0
}

// Payout is the call with which the account makes the transfer.
func (t Transfer) Payout(account common.Address) *Call {
	if t.Standard == Coin {
		return &Call{Steps: []Step{{To: t.To, Value: t.Amount}}}
	}
	c := &Call{Steps: []Step{{To: t.Token, Data: t.data(account)}}, Delivery: ByEvents}
	if t.Holder(account) != account {
		t.From = account
		c.OwnFunds = t.Payout(account).Content()
	}
	return c
}

func (t Transfer) data(account common.Address) []byte {
	holder := t.Holder(account)
	from, to, amount := common.BytesToHash(holder[:]), common.BytesToHash(t.To[:]), common.BigToHash(t.Amount)
	switch {
	case t.Standard == ERC721:
		return slices.Concat(transfer721[:], from[:], to[:], common.BigToHash(t.ID).Bytes())
	case t.Standard == ERC1155:
		dataOffset, dataLength := common.BigToHash(big.NewInt(5*common.HashLength)), common.Hash{}
		return slices.Concat(transfer1155[:], from[:], to[:], common.BigToHash(t.ID).Bytes(), amount[:], dataOffset[:], dataLength[:])
	case holder == account:
		return slices.Concat(transfer20[:], to[:], amount[:])
	default:
		return slices.Concat(transferFrom20[:], from[:], to[:], amount[:])
	}
}

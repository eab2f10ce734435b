package call

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
)

// Delivery says how to learn what a payout's recipient got, and what to make of less than was sent.
type Delivery uint8

// The ways. A payout that arrives short when it may not has the status unknown: it had an effect, and
// not the one that was asked for.
const (
	NotAPayout     Delivery = iota
	ByEvents                // the token's own event tells, which costs no gas
	ByBalance               // the account reads the recipient's balance before and after
	ByBalanceShort          // the same, and the user has accepted a short delivery
)

// Measured reports whether the account reads the recipient's balance.
func (d Delivery) Measured() bool { return d == ByBalance || d == ByBalanceShort }

// Standard is the kind of asset that a Transfer moves. Journals store its number.
type Standard uint8

// The standards.
const (
	ERC20 Standard = iota
	ERC721
	ERC1155
	Coin // the chain's own
)

// Transfer is a step that moves an asset.
type Transfer struct {
	Standard Standard       `json:"standard,omitempty"`
	Token    common.Address `json:"token,omitzero"` // zero for the coin
	To       common.Address `json:"to"`
	From     common.Address `json:"from,omitzero"` // zero if it is the caller
	ID       *big.Int       `json:"id,omitempty"`  // nil unless it is an NFT
	Amount   *big.Int       `json:"amount"`        // 1 for an ERC-721
}

// Selector is the four bytes that stand for a function or an error with this signature.
func Selector(signature string) [4]byte { return [4]byte(crypto.Keccak256([]byte(signature))) }

var (
	transfer20     = Selector("transfer(address,uint256)")
	transferFrom20 = Selector("transferFrom(address,address,uint256)")
	transfer721    = Selector("safeTransferFrom(address,address,uint256)")
	transfer1155   = Selector("safeTransferFrom(address,address,uint256,uint256,bytes)")
	balanceOf      = Selector("balanceOf(address)")
	balanceOfID    = Selector("balanceOf(address,uint256)")
)

// Transfer reads a step as one of the transfers of tokens that payouts make.
func (s Step) Transfer() (Transfer, bool) {
	if len(s.Data) < 4 {
		return Transfer{}, false
	}
	words := (len(s.Data) - 4) / common.HashLength
	word := func(i int) []byte { return s.Data[4+i*common.HashLength:][:common.HashLength] }
	address := func(i int) common.Address { return common.BytesToAddress(word(i)) }
	number := func(i int) *big.Int { return new(big.Int).SetBytes(word(i)) }
	switch selector := [4]byte(s.Data); {
	case selector == transfer20 && words >= 2:
		return Transfer{ERC20, s.To, address(0), common.Address{}, nil, number(1)}, true
	case selector == transferFrom20 && words >= 3:
		return Transfer{ERC20, s.To, address(1), address(0), nil, number(2)}, true
	case selector == transfer721 && words >= 3:
		return Transfer{ERC721, s.To, address(1), address(0), number(2), big.NewInt(1)}, true
	case selector == transfer1155 && words >= 4:
		return Transfer{ERC1155, s.To, address(1), address(0), number(2), number(3)}, true
	}
	return Transfer{}, false
}

// Holding is a coin, a token or one NFT. It can be compared.
type Holding struct {
	token common.Address
	id    common.Hash
}

// Holding is what the transfer moves.
func (t Transfer) Holding() Holding {
	return Holding{t.Token, common.BigToHash(cmp.Or(t.ID, common.Big0))}
}

// BalanceQuery is the call data that asks the token for the recipient's balance.
func (t Transfer) BalanceQuery() []byte {
	holder := common.BytesToHash(t.To[:])
	if t.Standard == ERC1155 {
		return slices.Concat(balanceOfID[:], holder[:], common.BigToHash(t.ID).Bytes())
	}
	return slices.Concat(balanceOf[:], holder[:])
}

// LeastReceived is the least that counts as the whole amount. A token that keeps balances as shares can
// lose a unit or two to rounding, but something must arrive.
func (t Transfer) LeastReceived() *big.Int {
	const rounding = 2
	if t.Standard != ERC20 || t.Amount.Sign() == 0 {
		return t.Amount
	}
	if least := new(big.Int).Sub(t.Amount, big.NewInt(rounding)); least.Sign() > 0 {
		return least
	}
	return big.NewInt(1)
}

// IsShort reports whether the recipient got less than was sent.
func (t Transfer) IsShort(received *big.Int) bool { return received.Cmp(t.LeastReceived()) < 0 }

// IsPlainTransfer reports whether the call only moves coins or a token.
func (c *Call) IsPlainTransfer() bool {
	if len(c.Steps) != 1 {
		return false
	}
	_, movesToken := c.Steps[0].Transfer()
	return movesToken || len(c.Steps[0].Data) == 0
}

// Payment says what a call pays to whom. It is nil for a call that does anything else.
func (c *Call) Payment() *Transfer {
	if len(c.Steps) != 1 {
		return nil
	}
	step := c.Steps[0]
	if len(step.Data) == 0 {
		return &Transfer{Standard: Coin, To: step.To, Amount: c.Value()}
	}
	if transfer, ok := step.Transfer(); ok {
		return &transfer
	}
	return nil
}

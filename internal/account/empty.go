package account

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/signer"
	"github.com/sei-lanes/lanes/internal/units"
)

// Departure is what leaves a setup that is being emptied.
type Departure struct {
	To     common.Address
	Tokens []call.Spend
	// Coins is the most wei that may leave. Any that arrive after it was agreed stay in the account.
	Coins *big.Int
}

// TokenTransfer is the step that sends one of the tokens.
func (d Departure) TokenTransfer(token call.Spend) call.Step {
	return call.Step{To: token.Asset, Data: contracts.NewTestToken().PackTransfer(d.To, token.Amount)}
}

// Emptied is what Empty did, even if it then failed.
type Emptied struct {
	Change
	Moved []call.Spend // what was sent to the destination
}

// Empty gathers all the coins in the account, sends the tokens, and sends the coins last. It stops at the
// first failure, so the account always has the gas to try again.
func (s *Sender) Empty(ctx context.Context, owner signer.Signer, relayers []signer.Signer, departure Departure) (Emptied, error) {
	gathered, err := s.Withdraw(ctx, owner, relayers)
	emptied, roster := Emptied{Change: gathered}, rosterOf(owner, relayers)
	if err == nil {
		err = s.sendTokens(ctx, owner, roster, departure, &emptied)
	}
	if err == nil {
		err = s.sendCoins(ctx, owner, roster, departure, &emptied)
	}
	return emptied, unfinishedIfSent(emptied.Sent, err)
}

func (s *Sender) sendTokens(ctx context.Context, owner signer.Signer, roster Roster, departure Departure, emptied *Emptied) error {
	for _, token := range departure.Tokens {
		step := departure.TokenTransfer(token)
		change, err := s.sendAndInspect(ctx, owner, roster, emptied.After, Tx{Purpose: "send token " + step.To.Hex(), To: step.To, Data: step.Data})
		if emptied.Sent = append(emptied.Sent, change.Sent...); err != nil {
			return err
		}
		// A token can refuse by returning false, which a receipt does not show.
		sent := change.Sent[0]
		left, err := TokenBalance(ctx, s.Chain, token.Asset, roster.Account, chain.At(sent.Block))
		if err != nil {
			return err
		}
		if left.Cmp(token.Amount) >= 0 {
			return fmt.Errorf("%s %w: transaction %s left the tokens in the account", sent.Purpose, ErrFailed, sent.Hash)
		}
		emptied.After, emptied.Moved = change.After, append(emptied.Moved, token)
	}
	return nil
}

func (s *Sender) sendCoins(ctx context.Context, owner signer.Signer, roster Roster, departure Departure, emptied *Emptied) error {
	wallet := emptied.After.Account.Wallet
	wallet.Balance = units.Lesser(wallet.Balance, departure.Coins)
	sent, value, err := s.sweep(ctx, owner, wallet, departure.To, "send the coins")
	if len(sent) == 0 {
		return err
	}
	emptied.Sent, emptied.Moved = slices.Concat(emptied.Sent, sent), append(emptied.Moved, call.Spend{Asset: call.Native, Amount: value})
	emptied.After, err = inspectAfter(ctx, s.Chain, roster, sent)
	return err
}

// TokenBalance reads how many base units of an ERC-20 token an address holds.
func TokenBalance(ctx context.Context, node Reader, token, holder common.Address, at chain.At) (*big.Int, error) {
	erc20 := contracts.NewTestToken()
	answer, err := node.Call(ctx, chain.Message{To: token, Data: erc20.PackBalanceOf(holder)}, at)
	var balance *big.Int
	if err == nil {
		balance, err = erc20.UnpackBalanceOf(answer)
	}
	if err != nil {
		return nil, fmt.Errorf("reading the balance of token %s: %w", token, err)
	}
	return balance, nil
}

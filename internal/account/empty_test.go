package account_test

import (
	"math/big"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/devnet"
)

func TestEmptyOutbidsItselfAndSendsNoMoreThanWasAgreed(t *testing.T) {
	t.Parallel()
	f, to := newFixture(t, devnet.Options{}), common.Address{1}
	f.ReceiptTimeout = 2 * time.Second
	var first *types.Transaction
	f.node.send = func(tx *types.Transaction, forward func() error) error {
		if first == nil {
			first = tx
		}
		if tx.GasTipCap().Cmp(first.GasTipCap()) <= 0 {
			return &chain.SendError{Class: chain.Underpriced, Message: "transaction underpriced"}
		}
		return forward()
	}
	before, agreed := f.wallet(t, f.owner.Address()).Balance, big.NewInt(coin)
	emptied := must(f.Empty(t.Context(), f.owner, f.relayers, account.Departure{To: to, Coins: agreed}))

	if arrived := f.wallet(t, to).Balance; arrived.Cmp(emptied.Moved[0].Amount) != 0 || arrived.Cmp(first.Value()) >= 0 {
		t.Errorf("%d arrived, %v is reported, and the refused transaction had %d", arrived, emptied.Moved, first.Value())
	}
	if spent := before.Sub(before, emptied.After.Account.Balance); spent.Cmp(agreed) != 0 {
		t.Errorf("the account spent %d, want %d", spent, agreed)
	}
}

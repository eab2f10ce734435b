package account_test

import (
	"errors"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/devnet"
	"github.com/sei-lanes/lanes/internal/fees"
)

func TestSwallowedAndFailedSendsAreRepeatedUnchanged(t *testing.T) {
	t.Parallel()
	for name, answer := range map[string]error{"swallowed": nil, "timed out": &chain.SendError{Class: chain.Transient, Message: "timeout"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t, devnet.Options{})
			var offered []common.Hash
			f.node.send = func(tx *types.Transaction, forward func() error) error {
				if offered = append(offered, tx.Hash()); len(offered) == 1 {
					return answer
				}
				return forward()
			}
			sent := must(f.Send(t.Context(), f.owner, f.pay(0, 7)))
			if sent[0].Hash != offered[0] || f.wallet(t, f.roster.Relayers[0]).Balance.Int64() != 7 {
				t.Errorf("offered %v and mined %v", offered, sent)
			}
		})
	}
}

func TestUnderpricedIsBumpedAtTheSameNonce(t *testing.T) {
	t.Parallel()
	f := newFixture(t, devnet.Options{})
	f.ReceiptTimeout = 200 * time.Millisecond
	var first, last *types.Transaction
	f.node.send = func(tx *types.Transaction, forward func() error) error {
		if last = tx; first == nil {
			first = tx
		}
		if tx.GasFeeCapCmp(first) == 0 {
			return &chain.SendError{Class: chain.Underpriced, Message: "underpriced", Answered: true}
		}
		return forward()
	}
	must(f.Send(t.Context(), f.owner, f.pay(0, 7)))
	if last.Nonce() != first.Nonce() || last.GasTipCapCmp(first) <= 0 || f.wallet(t, f.owner.Address()).Nonce != 1 {
		t.Errorf("nonce %d tip %d replaced nonce %d tip %d", last.Nonce(), last.GasTipCap(), first.Nonce(), first.GasTipCap())
	}
}

func TestBumpsStopAtTheCeilingAndTheWaitAtTheTimeout(t *testing.T) {
	t.Parallel()
	f := newFixture(t, devnet.Options{})
	f.ReceiptTimeout, f.Timeout = 10*time.Millisecond, 2*time.Second
	ceiling := fees.DefaultCeiling(f.node.Info().Fees)
	caps := map[int64]bool{}
	f.node.send = func(tx *types.Transaction, _ func() error) error {
		if caps[tx.GasFeeCap().Int64()] = true; tx.GasFeeCapIntCmp(ceiling) > 0 {
			t.Errorf("offered %d above the ceiling of %d", tx.GasFeeCap(), ceiling)
		}
		return nil
	}
	_, err := f.Send(t.Context(), f.owner, f.pay(0, 7))
	if !errors.Is(err, account.ErrUnfinished) || !errors.Is(err, account.ErrAboveCeiling) || len(caps) < 2 {
		t.Errorf("got %v after offering %v", err, caps)
	}
}

func TestNothingIsSentAboveTheCeilingOrBeyondTheBalance(t *testing.T) {
	t.Parallel()
	f := newFixture(t, devnet.Options{Profile: devnet.Sei})
	f.node.send = func(*types.Transaction, func() error) error {
		t.Error("something was sent")
		return nil
	}
	all := account.Tx{To: f.roster.Relayers[1], Value: f.wallet(t, f.owner.Address()).Balance}
	_, err := f.Send(t.Context(), f.owner, f.pay(0, 1), all)
	wantError[*account.BalanceError](t, err, "needs")

	f.Ceiling, f.Timeout = big.NewInt(1), 300*time.Millisecond
	if _, err := f.Send(t.Context(), f.owner, f.pay(0, 1)); !errors.Is(err, account.ErrUnfinished) || !strings.Contains(err.Error(), "ceiling") {
		t.Errorf("got %v", err)
	}
}

func TestRefusalForGoodIsNotWaitedOut(t *testing.T) {
	t.Parallel()
	f := newFixture(t, devnet.Options{})
	f.node.send = func(*types.Transaction, func() error) error {
		return &chain.SendError{Class: chain.Forbidden, Message: "not on the whitelist", Answered: true}
	}
	_, err := f.Send(t.Context(), f.owner, f.pay(0, 7))
	if err == nil || errors.Is(err, account.ErrUnfinished) || !strings.Contains(err.Error(), "whitelist") {
		t.Errorf("got %v", err)
	}
}

func TestRevertIsReportedBeforeOrAfterMining(t *testing.T) {
	t.Parallel()
	f := newFixture(t, devnet.Options{})
	mark := new(big.Int).Lsh(big.NewInt(1), 100)
	order := account.Tx{
		Purpose: "order", To: contracts.VenueDeployment().Address(),
		Data: contracts.NewMockPerpVenue().PackPlace(big.NewInt(1), big.NewInt(1), mark),
	}
	// Each passes its estimate alone, and the second reverts on chain as a duplicate.
	sent, err := f.Send(t.Context(), f.owner, order, order)
	if len(sent) != 1 || !errors.Is(err, account.ErrFailed) {
		t.Fatalf("got %v and %v", sent, err)
	}
	if _, err = f.Send(t.Context(), f.owner, order); err == nil || !strings.Contains(err.Error(), "would revert: DuplicateOrder") {
		t.Errorf("got %v", err)
	}
}

func TestNonceTakenByAnotherTransactionIsNotSuccess(t *testing.T) {
	t.Parallel()
	f := newFixture(t, devnet.Options{})
	f.ReceiptTimeout = 200 * time.Millisecond
	f.node.send = func(_ *types.Transaction, forward func() error) error {
		f.node.send = nil
		must((&account.Sender{Chain: f.node.Client}).Send(t.Context(), f.owner, f.pay(1, 1)))
		return forward()
	}
	_, err := f.Send(t.Context(), f.owner, f.pay(0, 7))
	if !errors.Is(err, account.ErrUnfinished) || f.wallet(t, f.owner.Address()).Nonce != 1 {
		t.Errorf("got %v", err)
	}
}

func TestDelegatedSenderHasOneInFlight(t *testing.T) {
	t.Parallel()
	f := newFixture(t, devnet.Options{Profile: devnet.Geth, BlockTime: 100 * time.Millisecond})
	must(f.Delegate(t.Context(), f.owner, common.Address{}, false))
	f.node.send = func(tx *types.Transaction, forward func() error) error {
		if confirmed := f.wallet(t, f.owner.Address()).Nonce; tx.Nonce() > confirmed {
			t.Errorf("sent nonce %d while %d was unmined", tx.Nonce(), confirmed)
		}
		return forward()
	}
	if sent := must(f.Send(t.Context(), f.owner, f.pay(0, 1), f.pay(1, 1), f.pay(2, 1))); len(sent) != 3 {
		t.Errorf("sent %v", sent)
	}
}

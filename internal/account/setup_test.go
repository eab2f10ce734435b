package account_test

import (
	"math/big"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
	"github.com/sei-lanes/lanes/internal/devnet"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/signer"
)

const coin = 1e18

func TestSetUpAndTakeDownOnEveryProfile(t *testing.T) {
	t.Parallel()
	for _, profile := range []devnet.Profile{devnet.Geth, devnet.Sei, devnet.Nitro} {
		t.Run(string(profile), func(t *testing.T) {
			t.Parallel()
			f, ctx := newFixture(t, devnet.Options{Profile: profile, BlockTime: 50 * time.Millisecond}), t.Context()
			_, err := account.Preflight(ctx, f.node, f.roster)
			wantError[*account.NotDelegatedError](t, err, "is not delegated")
			if change := must(f.Delegate(ctx, f.owner, common.Address{}, false)); change.After.Account.Nonce != 2 {
				t.Errorf("delegating left nonce %d", change.After.Account.Nonce)
			}
			must(f.Send(ctx, f.owner, f.pay(0, 1)))
			_, err = account.Preflight(ctx, f.node, f.roster)
			wantError[*account.UnfundedRelayersError](t, err, "no relayer has gas")

			targets := account.Targets{Relayer: big.NewInt(coin), Deposit: big.NewInt(2 * coin)}
			funded, err := f.Fund(ctx, f.owner, f.roster, targets)
			if err != nil || len(funded.Sent) != 1 {
				t.Fatalf("fund sent %v: %v", funded.Sent, err)
			}
			ready := must(account.Preflight(ctx, f.node, f.roster))
			if ready.Deposit.Cmp(targets.Deposit) != 0 || ready.Relayers[0].Balance.Cmp(targets.Relayer) != 0 {
				t.Errorf("deposit %d, relayer %d", ready.Deposit, ready.Relayers[0].Balance)
			}

			emptied := must(f.Withdraw(ctx, f.owner, f.relayers))
			gain := new(big.Int).Sub(emptied.After.Account.Balance, ready.Account.Balance)
			if emptied.After.Deposit.Sign() != 0 || gain.Int64() < 4.9*coin || emptied.After.Relayers[2].Balance.Int64() > coin/100 {
				t.Errorf("withdrawing gained %d and left %+v", gain, emptied.After)
			}
			if again := must(f.Withdraw(ctx, f.owner, f.relayers)); len(again.Sent) != 0 {
				t.Errorf("withdrawing again sent %v", again.Sent)
			}
			if revoked := must(f.Revoke(ctx, f.owner)); revoked.After.Account.HasCode {
				t.Error("the delegation is still there")
			}
		})
	}
}

func TestFundFollowsTheGasPriceAndIsIdempotent(t *testing.T) {
	t.Parallel()
	f := newFixture(t, devnet.Options{})
	f.Ceiling = big.NewInt(3e9)
	change, err := f.Fund(t.Context(), f.owner, f.roster, account.Targets{})
	want := 3e9 * int64(min(f.node.Limits().BlockGas, 1<<24))
	if err != nil || change.After.Relayers[1].Balance.Int64() != want || change.After.Deposit.Int64() != want {
		t.Fatalf("got %v and %v, want %d each", change.After, err, want)
	}
	f.Ceiling = big.NewInt(3.1e9)
	if change, err = f.Fund(t.Context(), f.owner, f.roster, account.Targets{}); err != nil || len(change.Sent) != 0 {
		t.Errorf("funding again sent %v: %v", change.Sent, err)
	}
	_, err = f.Fund(t.Context(), signer.GenerateKey(), account.Roster{Account: common.Address{1}, Relayers: []common.Address{{2}}}, account.Targets{})
	wantError[*account.CannotFundError](t, err, "too little to fund the relayers")
}

func TestTopUpsThatLandLateAreNotPaidAgain(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t, devnet.Options{}), t.Context()
	targets := account.Targets{Relayer: big.NewInt(coin), Deposit: big.NewInt(coin)}
	earlierRun := account.Sender{Chain: f.node.Client}
	f.node.meanwhile = func() { must(earlierRun.Fund(ctx, f.owner, f.roster, targets)) }
	_, err := f.Fund(ctx, f.owner, f.roster, targets)
	if balance := f.wallet(t, f.roster.Relayers[0]).Balance; balance.Cmp(targets.Relayer) != 0 {
		t.Errorf("a relayer holds %s", account.Coins(balance))
	}
	wantError[*account.NonceMovedError](t, err, "another transaction")
}

func TestDispenseCountsWhatArrivedDuringItsWait(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t, devnet.Options{}), t.Context()
	faucet := account.Sender{Chain: f.node.Client}
	f.node.meanwhile = func() { must(faucet.Send(ctx, f.owner, f.pay(1, coin/2), f.pay(0, 2.5*coin))) }
	if pool := must(f.Dispense(ctx, f.relayers[0], f.roster)).After.Relayers; pool[1].Balance.Cmp(pool[2].Balance) != 0 {
		t.Errorf("the pool holds %d, %d and %d", pool[0].Balance, pool[1].Balance, pool[2].Balance)
	}
}

func TestPreflightNamesWhatTheAccountIsDelegatedTo(t *testing.T) {
	t.Parallel()
	plain, foreign, copied, absent := common.Address{0xa}, common.Address{0xb}, common.Address{0xc}, common.Address{0xd}
	alloc := types.GenesisAlloc{
		plain:   {Code: common.FromHex(fixtures.PlainAccountRuntimeHex), Balance: new(big.Int)},
		foreign: {Code: common.FromHex(fixtures.CounterRuntimeHex), Balance: new(big.Int)},
		copied:  {Code: contracts.LaneAccountRuntime(), Balance: new(big.Int)},
	}
	owners := map[common.Address]signer.Signer{}
	for _, delegate := range []common.Address{plain, foreign, copied} {
		owners[delegate] = signer.GenerateKey()
		alloc[owners[delegate].Address()] = types.Account{Code: types.AddressToEIP7702Delegation(delegate), Balance: big.NewInt(coin)}
	}
	f, ctx := newFixture(t, devnet.Options{Alloc: alloc}), t.Context()
	f.node.real = true

	for _, c := range []struct {
		roster account.Roster
		want   func(*testing.T, error, string)
		words  string
	}{
		{account.Roster{Account: owners[plain].Address()}, wantError[*account.WrongDelegateError], "another version"},
		{account.Roster{Account: owners[plain].Address(), Implementation: plain}, wantError[*account.ImplementationError], "another version"},
		{account.Roster{Account: owners[foreign].Address()}, wantError[*account.WrongDelegateError], "which is not LaneAccount"},
		{account.Roster{Account: owners[copied].Address()}, wantError[*account.WrongDelegateError], "another copy"},
		{account.Roster{Account: f.owner.Address(), Implementation: absent}, wantError[*account.ImplementationError], "no LaneAccount is deployed"},
		{account.Roster{Account: owners[copied].Address(), Implementation: copied, Relayers: []common.Address{owners[foreign].Address()}}, wantError[*account.RelayerCodeError], "relayer 0"},
	} {
		_, err := account.Preflight(ctx, f.node, c.roster)
		c.want(t, err, c.words)
	}

	for _, implementation := range []common.Address{plain, foreign, absent} {
		_, err := f.Delegate(ctx, f.owner, implementation, true)
		wantError[*account.ImplementationError](t, err, implementation.Hex())
	}
	_, err := f.Delegate(ctx, owners[foreign], common.Address{}, false)
	wantError[*account.WrongDelegateError](t, err, foreign.Hex())
	if change := must(f.Delegate(ctx, owners[foreign], common.Address{}, true)); !change.After.Delegated() {
		t.Error("the delegate was not replaced")
	}
}

func TestDispenseWaitsForRealMoneyAndLevelsThePool(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t, devnet.Options{}), t.Context()
	must(f.Send(ctx, f.owner, f.pay(0, 1), f.pay(1, coin/2)))
	impatient := account.Sender{Chain: f.node, Timeout: 50 * time.Millisecond}
	if change, err := impatient.Dispense(ctx, f.relayers[0], f.roster); err == nil {
		t.Fatalf("one wei ended the wait: %+v", change)
	}

	must(f.Send(ctx, f.owner, f.pay(0, 2.5*coin)))
	pool := must(f.Dispense(ctx, f.relayers[0], f.roster)).After.Relayers
	share := pool[1].Balance
	if pool[2].Balance.Cmp(share) != 0 || pool[0].Balance.Cmp(share) < 0 || share.Int64() < 0.999*coin {
		t.Errorf("the pool holds %d, %d and %d", pool[0].Balance, share, pool[2].Balance)
	}
	if again := must(f.Dispense(ctx, f.relayers[0], f.roster)); len(again.Sent) != 0 {
		t.Errorf("dispensing again sent %v", again.Sent)
	}
}

func TestOnlyABundleThatCouldStillLandHoldsARelayer(t *testing.T) {
	t.Parallel()
	f, ctx := newFixture(t, devnet.Options{}), t.Context()
	relayers := []common.Address{f.roster.Relayers[0], f.owner.Address()}
	state := journal.State{Transactions: map[common.Address][]journal.Transaction{f.owner.Address(): {{Nonce: 0, Ops: []common.Hash{{1}}}}}}
	if err := account.CheckRelayersIdle(ctx, f.node, state, relayers); err != nil {
		t.Errorf("a bundle whose operation has settled still holds the relayer: %v", err)
	}
	state.Operations = []journal.Operation{{Hash: common.Hash{1}}}
	wantError[*account.UnsettledBundleError](t, account.CheckRelayersIdle(ctx, f.node, state, relayers), "unsettled bundle at nonce 0")
	must(f.Send(ctx, f.owner, f.pay(0, 1)))
	if err := account.CheckRelayersIdle(ctx, f.node, state, relayers); err != nil {
		t.Errorf("a used nonce still holds the relayer: %v", err)
	}
	wantError[*account.UnsettledOperationsError](t, account.CheckSettled(journal.State{Operations: make([]journal.Operation, 2)}), "unsettled operations (2)")
}

package cli

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/chain/profile"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/policy"
	"github.com/sei-lanes/lanes/internal/termio"
	"github.com/sei-lanes/lanes/internal/units"
	"github.com/sei-lanes/lanes/internal/withdrawal"
)

type withdrawToFlags struct {
	to     string
	tokens []string
	yes    bool
}

// agreeWithdrawal checks the flags, shows what will move, and fails unless that is agreed to.
func (s *session) agreeWithdrawal(ctx context.Context, f withdrawToFlags, stored *journal.Journal) (*withdrawal.Plan, error) {
	request, err := s.withdrawalRequest(ctx, f, stored)
	if err != nil {
		return nil, err
	}
	plan, err := withdrawal.Prepare(ctx, request)
	if lost, ok := errors.AsType[*withdrawal.HazardError](err); ok {
		err = &withdrawal.DestinationError{Address: lost.Address, Finding: hazardWords[lost.Hazard].one}
	}
	switch {
	case has[*withdrawal.DestinationError](err):
		return nil, withHint(err, "give --to the address of a wallet or a Safe that you control on this chain")
	case has[*withdrawal.TokenError](err):
		return nil, withHint(err, "choose another --to, or leave that --token out, which leaves it in the account")
	case has[*policy.ViolationError](err):
		return nil, withHint(err, "whoever keeps the file that LANES_POLICY_FILE names must allow these transfers first")
	case err != nil, plan.Empty():
		return plan, err
	}

	terminal, err := s.terminalToAsk(!f.yes)
	if err != nil {
		return nil, err
	}
	if terminal != nil {
		noteWithdrawal(&terminal.Streams, plan)
		return plan, ask(ctx, terminal, fmt.Sprintf("This cannot be undone. Send all of it to %s?", plan.To))
	}
	noteWithdrawal(s.io, plan)
	if !f.yes && isMainnet(s.client.Info()) {
		return nil, withHint(fmt.Errorf("nothing was sent: this cannot be undone, and %w", termio.ErrNoTerminal), "if the above is right, pass --yes")
	}
	return plan, nil
}

func (s *session) withdrawalRequest(ctx context.Context, f withdrawToFlags, stored *journal.Journal) (request withdrawal.Request, err error) {
	request.Chain, request.Journal = s.client, stored
	if request.Roster, err = s.Roster(ctx); err != nil {
		return request, err
	}
	if request.To, err = callfile.ParseRecipient(s.settings.ChainID, request.Roster.Account, "--to", f.to); err != nil {
		return request, err
	}
	for _, text := range f.tokens {
		asset, err := callfile.LookUpAsset(ctx, s.client, s.settings.ChainID, "--token", text)
		if err != nil {
			return request, err
		}
		request.Assets = append(request.Assets, asset)
	}
	request.Policy, err = loadPolicy(s.settings)
	return request, err
}

func noteWithdrawal(streams *termio.Streams, plan *withdrawal.Plan) {
	info, setup := plan.Chain.Info(), plan.Setup
	inRelayers := units.Minus(units.Minus(setup.AllCoins(), setup.Account.Balance), setup.Deposit)
	table := termio.NewTable(streams.Err)
	table.Row("chain", describeChain(info))
	table.Row("from", plan.Roster.Account)
	table.Row("to", fmt.Sprintf("%s, %s", plan.To, describeDestination(plan.Destination)))
	for _, token := range plan.Tokens {
		short := when(token.Arrives.Cmp(token.Amount) < 0, ", of which only "+units.Readable(token.Arrives, token.Decimals)+" will arrive")
		table.Row("token", units.Readable(token.Amount, token.Decimals)+" "+token.Name()+short)
	}
	table.Row("coins", fmt.Sprintf("%s %s, less the fees", readableCoins(setup.AllCoins()), profile.Of(info.ChainID).Coin))
	table.Row("  account", readableCoins(setup.Account.Balance))
	table.Row("  deposit", readableCoins(setup.Deposit))
	table.Row("  "+termio.Count(len(setup.Relayers), "relayer"), readableCoins(inRelayers))
	for _, token := range plan.Staying {
		table.Row("NOT MOVING", units.Readable(token.Amount, token.Decimals)+" "+token.Name()+", which no --token names")
	}
	_ = table.Flush() // there is nowhere to report that standard error is closed
	streams.Notef("Any other token or NFT stays in the account, which will have no coins to send it with.")
	if counts := plan.Journal.Counts(); counts.Runs+counts.Waiting > 0 {
		streams.Notef("Some payments were begun and not finished, and will have no funds; `lanes journal show` names them.")
	}
}

func readableCoins(wei *big.Int) string { return units.Readable(wei, units.Ether) }

func describeDestination(to account.Holder) string {
	switch {
	case to.HasCode:
		return "a contract"
	case to.Nonce == 0:
		return "which has NEVER SENT anything on this chain; if it is meant to be a Safe, it is not deployed here"
	}
	return "a wallet"
}

// movedView is an amount that was sent, in base units. Its asset is a token's address or "native".
type movedView struct {
	Asset  string `json:"asset"`
	Symbol string `json:"symbol"`
	Amount string `json:"amount"`

	whole string
}

func (s *session) printWithdrawal(plan *withdrawal.Plan, emptied account.Emptied, err error) error {
	sent := s.noteSent(emptied.Sent)
	if has[*account.BalanceError](err) {
		return fmt.Errorf("neither a deposit nor a token can pay for the transaction that moves it: %w", err)
	} else if err != nil {
		return err
	}
	coin, moved := profile.Of(s.settings.ChainID).Coin, []movedView{}
	for _, spend := range emptied.Moved {
		view := movedView{callfile.Native.String(), coin, spend.Amount.String(), readableCoins(spend.Amount)}
		for _, token := range plan.Tokens {
			if token.Address == spend.Asset {
				view.Asset, view.Symbol, view.whole = token.String(), token.Symbol, units.Readable(spend.Amount, token.Decimals)
			}
		}
		moved = append(moved, view)
	}
	return s.print(struct {
		To    common.Address `json:"to"`
		Moved []movedView    `json:"moved"`
		fundsView
		sentView
	}{plan.To, moved, viewFunds(emptied.After), sent}, func() error {
		for _, view := range moved {
			s.io.Printf("Sent %s %s to %s.\n", view.whole, view.Symbol, plan.To)
		}
		s.io.Printf("%sThe account, the deposit and the relayers hold %s %s.\n",
			when(len(moved) == 0, "There was nothing to send. "), readableCoins(emptied.After.AllCoins()), coin)
		return nil
	})
}

package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/signer"
	"github.com/sei-lanes/lanes/internal/termio"
)

const defaultTimeout = 2 * time.Minute

// addTimeoutFlag gives a command that sends --timeout.
func addTimeoutFlag(cmd *cobra.Command) *time.Duration {
	return cmd.Flags().Duration("timeout", defaultTimeout, "exit 3 after this long without progress")
}

// Sender returns the sender of plain transactions. Its signers come from Account and Relayers.
func (s *session) Sender(ctx context.Context, timeout time.Duration) (*account.Sender, error) {
	if err := checkTimeout(timeout); err != nil {
		return nil, err
	}
	client, err := s.Chain(ctx)
	if err != nil {
		return nil, err
	}
	engine := s.settings.Engine
	return &account.Sender{
		Chain: client, Ceiling: engine.MaxFee, Timeout: timeout, ReceiptTimeout: engine.ReceiptTimeout,
		PollInterval: engine.PollInterval, BumpPercent: engine.BumpPercent, Logger: s.log,
	}, nil
}

// sentView is the part of a JSON document that lists a command's transactions.
type sentView struct {
	Transactions []account.Sent `json:"transactions"`
}

// noteSent reports mined transactions as progress, so that they show even if the command then fails.
func (s *session) noteSent(sent []account.Sent) sentView {
	for _, tx := range sent {
		s.io.Notef("%s: %s in block %d", tx.Purpose, tx.Hash, tx.Block)
	}
	return sentView{append([]account.Sent{}, sent...)}
}

// holderView is an address with its nonce and its balance in wei.
type holderView struct {
	Address common.Address `json:"address"`
	Nonce   uint64         `json:"nonce"`
	Balance string         `json:"balance"`
}

func viewHolder(holder account.Holder) holderView {
	return holderView{holder.Address, holder.Nonce, holder.Balance.String()}
}

// fundsView is where a setup's coins are.
type fundsView struct {
	Account  holderView   `json:"account"`
	Deposit  string       `json:"deposit"`
	Relayers []holderView `json:"relayers"`
}

func viewFunds(setup account.Snapshot) fundsView {
	view := fundsView{viewHolder(setup.Account), setup.Deposit.String(), []holderView{}}
	for _, relayer := range setup.Relayers {
		view.Relayers = append(view.Relayers, viewHolder(relayer))
	}
	return view
}

// printMove is the result of a command that moves coins between the account, the deposit and the relayers.
func (s *session) printMove(change account.Change, err error) error {
	sent := s.noteSent(change.Sent)
	if err != nil {
		return err
	}
	if len(change.Sent) == 0 {
		s.io.Notef("nothing to send")
	}
	before, after := change.Before, change.After
	return s.print(struct {
		fundsView
		sentView
	}{viewFunds(after), sent}, func() error {
		table := termio.NewTable(s.io.Out, "", "address", "before", "now")
		table.Row("account", after.Account.Address, account.Coins(before.Account.Balance), account.Coins(after.Account.Balance))
		table.Row("deposit", "", account.Coins(before.Deposit), account.Coins(after.Deposit))
		for i, relayer := range after.Relayers {
			table.Row(fmt.Sprint("relayer ", i), relayer.Address, account.Coins(before.Relayers[i].Balance), account.Coins(relayer.Balance))
		}
		return table.Flush()
	})
}

// idleRelayers takes the account's lock, and returns the first count relayers once none of them
// has a bundle that could still land.
func (s *session) idleRelayers(ctx context.Context, count int) ([]signer.Signer, *journal.Journal, error) {
	relayers, err := s.Relayers(ctx)
	if err != nil {
		return nil, nil, err
	}
	roster, err := s.Roster(ctx)
	if err != nil {
		return nil, nil, err
	}
	history, err := s.Journal(ctx)
	if err != nil {
		return nil, nil, err
	}
	return relayers[:count], history, account.CheckRelayersIdle(ctx, s.client, history.State(), roster.Relayers[:count])
}

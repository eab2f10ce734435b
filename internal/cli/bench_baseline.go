package cli

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/bench"
	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/signer"
	"github.com/sei-lanes/lanes/internal/termio"
)

func newBenchBaselineCommand(s *session) *cobra.Command {
	var yes bool
	cmd := &cobra.Command{
		Use:   "baseline",
		Short: "Place the demo orders in plain transactions with sequential nonces",
		Long: `Place the demo orders in plain transactions with sequential nonces, as BENCH_MODE says:

  serial         wait for each before sending the next
  pipelined      send in nonce order without waiting
  pipelined-gap  the same, with one transaction lost and sent late
  batch          send all in one JSON-RPC batch
  fleet          pipelined from several derived wallets at once
  all            each of those in turn

The account's own nonce moves, unless BENCH_SENDER=bench.`,
		Example: "  BENCH_MODE=all BENCH_TXS=20 lanes bench baseline --dev\n  BENCH_MODE=pipelined-gap BENCH_TXS=100 lanes bench baseline",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return runBenchBaseline(cmd.Context(), s, yes) },
	}
	s.addDevFlag(cmd)
	addYesFlag(cmd, &yes)
	return cmd
}

func runBenchBaseline(ctx context.Context, s *session, yes bool) error {
	settings, err := s.benchSettings(0)
	if err != nil {
		return err
	}
	owner, err := s.Account(ctx)
	if err != nil {
		return err
	}
	orders, err := bench.DirectOrders(ctx, s.client, settings.Venue)
	if err != nil {
		return err
	}
	set := settings.Bench
	if err := s.confirmBench(ctx, yes, fmt.Sprintf("%s for each mode and wallet of BENCH_MODE=%s", termio.Count(set.Txs, "demo order"), set.Mode)); err != nil {
		return err
	}
	baseline := bench.Baseline{
		Chain: s.client, To: settings.Venue, Data: orders, Ceiling: settings.Engine.MaxFee, Poll: settings.Engine.PollInterval,
		Txs: set.Txs, GapIndex: set.GapIndex, Concurrency: set.Concurrency, Deadline: set.ReceiptDeadline,
	}

	var records []bench.BaselineRecord
	var failures []error
	for _, mode := range bench.Modes {
		if set.Mode != string(mode) && (set.Mode != "all" || mode == bench.Fleet && set.FleetSize == 0) {
			continue
		}
		record, err := runBaselineMode(ctx, s, &baseline, mode, owner)
		if err != nil && len(records) == 0 {
			return err
		} else if err != nil {
			failures = append(failures, unfinished(err))
			break
		}
		saveRecord(s, "baseline-results.jsonl", record)
		records, failures = append(records, record), append(failures, record.Err())
		if record.Unmined() > 0 {
			break // the next mode would queue behind them
		}
	}
	return errors.Join(append(failures, s.print(struct {
		Records []bench.BaselineRecord `json:"records"`
	}{records}, func() error { return printBaselines(s, records) }))...)
}

func runBaselineMode(ctx context.Context, s *session, baseline *bench.Baseline, mode bench.Mode, owner signer.Signer) (record bench.BaselineRecord, err error) {
	set, wallets := s.settings.Bench, []signer.Signer{owner}
	if mode == bench.Fleet {
		wallets, err = benchWallets(ctx, s, owner, set.WalletStartIndex+1, set.FleetSize)
	} else if set.Sender == "bench" {
		wallets, err = benchWallets(ctx, s, owner, set.WalletStartIndex, 1)
	}
	if err != nil {
		return record, err
	}
	s.io.Notef("%s: sending %d transactions", mode, set.Txs*len(wallets))
	stamp := s.benchStamp()
	record, err = baseline.Run(ctx, mode, wallets)
	record.Stamp = stamp
	return record, err
}

// benchWallets derives wallets from the relayers' mnemonic, and has the account top them up.
func benchWallets(ctx context.Context, s *session, owner signer.Signer, first, count int) ([]signer.Signer, error) {
	relayers, err := s.Relayers(ctx)
	if err != nil {
		return nil, err
	}
	wallets, err := s.settings.Relayers.Mnemonic.Signers(first, count)
	if err != nil {
		return nil, err
	}
	roster := account.Roster{Account: owner.Address(), Implementation: s.settings.LaneAccountImpl}
	for i, wallet := range wallets {
		same := func(other signer.Signer) bool { return other.Address() == wallet.Address() }
		if same(owner) || slices.ContainsFunc(relayers, same) {
			return nil, withHint(fmt.Errorf("index %d of %s is the account or a relayer, so it cannot be a bench wallet", first+i, config.VarMnemonic),
				"move BENCH_WALLET_START_INDEX")
		}
		roster.Relayers = append(roster.Relayers, wallet.Address())
	}
	sender, err := s.Sender(ctx, s.settings.Bench.ReceiptDeadline)
	if err != nil {
		return nil, err
	}
	change, err := sender.Fund(ctx, owner, roster, account.Targets{Relayer: s.settings.Bench.Fund, Deposit: new(big.Int)})
	s.noteSent(change.Sent)
	return wallets, err
}

func printBaselines(s *session, records []bench.BaselineRecord) error {
	var best float64
	for _, record := range records {
		best = max(best, record.ClientRate)
	}
	table := termio.NewTable(s.io.Out, "mode", "accepted", "refused", "landed", "reverted", "blocks", "fill", "chain/s", "client/s", "")
	for _, r := range records {
		table.Row(r.Mode, r.Accepted, r.Rejected, r.Landed, r.Reverted, r.Blocks, percent(r.Fill), tenths(r.ChainRate), tenths(r.ClientRate), bench.Bar(r.ClientRate, best))
	}
	if err := table.Flush(); err != nil {
		return err
	}
	for _, r := range records {
		if gap := r.Gap; gap != nil {
			s.io.Printf("%s: %d stranded behind one lost nonce (%d admitted, %d refused); recovery took %d ms\n",
				r.Mode, gap.Stranded, gap.Admitted, gap.Refused, gap.RecoveryMs)
		}
	}
	return nil
}

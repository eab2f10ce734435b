package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/service"
	"github.com/sei-lanes/lanes/internal/termio"
	"github.com/sei-lanes/lanes/internal/units"
)

const (
	// statusLanes is how many lanes are read when LANE_POOL_SIZE is unset. maxStatusLanes is the
	// most that one eth_call can read on every chain.
	statusLanes, maxStatusLanes = 64, 1024
	lanesListed                 = 8
)

type statusView struct {
	ChainID     uint64 `json:"chain_id"`
	Development bool   `json:"development"`
	RPC         string `json:"rpc"`
	Block       uint64 `json:"block"`
	GasPrice    string `json:"gas_price"`
	FeeCeiling  string `json:"fee_ceiling"`

	EntryPoint      account.Contract  `json:"entry_point"`
	LaneAccountImpl account.Contract  `json:"lane_account_impl"`
	Delegate        *account.Contract `json:"delegate"`
	fundsView
	Sequences []uint64       `json:"lane_sequences"` // from lane 1
	Venue     *venueView     `json:"venue"`
	Journal   *journalStatus `json:"journal"` // null when it cannot be read

	Ready   bool   `json:"ready"`
	Problem string `json:"problem,omitempty"`
	Next    string `json:"next"`
}

type journalStatus struct {
	Location string `json:"location"`
	journal.Counts
	Unfinished []unfinishedView `json:"unfinished"`

	runs []journal.Run
}

type venueView struct {
	Address common.Address `json:"address"`
	Mark    string         `json:"mark"`
	Landed  string         `json:"landed"`
}

func newStatusCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Check the chain, the contracts, the account and the journal, and name the next step",
		Long: `Check the chain, the contracts, the account and the journal, and name the next step.

It sends nothing, needs no key and works beside a running engine. It exits 0 whatever it finds:
scripts read "ready" under --json.`,
		Example: "  lanes status\n  lanes status --account 0x71C7656EC7ab88b098defB751B7401B5f6d8976F --json",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return runStatus(cmd.Context(), s) },
	}
	s.addAccountFlag(cmd)
	return cmd
}

func runStatus(ctx context.Context, s *session) error {
	if _, err := s.AccountAddress(ctx); err != nil { // a mistake in the settings is named before the node is asked
		return err
	}
	client, err := s.Chain(ctx)
	if err != nil {
		return err
	}
	if err := s.enlistSpares(ctx, client, s.sparesWanted(client)); err != nil {
		return err
	}
	roster, err := s.Roster(ctx)
	if err != nil {
		return err
	}
	status, err := account.ReadStatus(ctx, client, roster, s.settings.Venue, min(cmp.Or(s.settings.Engine.Lanes, statusLanes), maxStatusLanes))
	if err != nil {
		return err
	}
	info := client.Info()
	ceiling := cmp.Or(s.settings.Engine.MaxFee, fees.DefaultCeiling(info.Fees))
	view := statusView{
		ChainID: info.ChainID, Development: info.Development(), RPC: client.Hosts(), Block: info.Head.Number,
		GasPrice: status.GasPrice.String(), FeeCeiling: ceiling.String(),
		EntryPoint: status.EntryPoint, LaneAccountImpl: status.Implementation, Delegate: status.Delegate,
		fundsView: viewFunds(status.Snapshot), Sequences: status.Sequences,
	}
	if venue := status.Venue; venue.Mark != nil {
		view.Venue = &venueView{venue.Address, venue.Mark.String(), venue.Landed.String()}
	}
	view.advise(s, status, ceiling, view.readJournal(ctx, s))

	return s.print(view, func() error {
		table := termio.NewTable(s.io.Out)
		table.Row("chain", fmt.Sprintf("%d%s, block %d", view.ChainID, when(view.Development, " (a development node)"), view.Block))
		table.Row("rpc", view.RPC)
		table.Row("gas price", fmt.Sprintf("%s gwei, ceiling %s", units.Format(status.GasPrice, 9), units.Format(ceiling, 9)))
		addSetupRows(table, status, !isMainnet(info))
		if counts := view.Journal; counts != nil {
			table.Row("journal", counts.Location)
			table.Row("", fmt.Sprintf("%s (%d unknown), %s, %s, %s", termio.Count(int(counts.Outcomes), "outcome"), counts.Unknown,
				termio.Count(counts.Signed+counts.Waiting, "pending call"), termio.Count(counts.Operations, "unsettled operation"),
				termio.Count(counts.Runs, "unfinished run")))
			for _, run := range counts.runs {
				table.Row(fmt.Sprint("unfinished run ", run.ID), describeUnfinished(run))
				table.Row("", adviseGoingOn(run))
			}
		}
		if view.Problem != "" {
			table.Row("problem", view.Problem)
		}
		table.Row("next", view.Next)
		return table.Flush()
	})
}

// readJournal fills in the journal's counts. It returns an error if the journal would stop a file
// from being sent.
func (v *statusView) readJournal(ctx context.Context, s *session) error {
	stored, err := s.ReadJournal(ctx)
	if err != nil {
		return withHint(err, "mend the journal before sending anything, and do not delete it")
	}
	state := stored.State()
	v.Journal = &journalStatus{stored.Location(), stored.Counts(), viewUnfinished(state.Runs), state.Runs}
	if finding := state.Foreign; finding != "" {
		return withHint(errors.New(finding), "find the journal that sent those calls, or pass --adopt to `lanes submit`")
	}
	if stored.Paused() {
		s.log.Warn("`lanes serve` is paused, until POST /v1/resume")
	}
	return nil
}

// advise sets Problem to the first thing that would stop a file from being sent, and Next to the
// next step.
func (v *statusView) advise(s *session, status account.Status, ceiling *big.Int, journalErr error) {
	var noKey, noRelayers, tooDear error
	if status.GasPrice.Cmp(ceiling) > 0 {
		tooDear = account.ErrAboveCeiling
	}
	if !s.settings.Trader.Configured() {
		noKey = errNoAccount
	}
	if len(status.Relayers) == 0 {
		noRelayers = errNoRelayers
	}
	info := s.client.Info()
	published := s.explainGuard(service.CheckUnpublished(info, service.Keys{Account: s.account, Mnemonic: s.settings.Relayers.Mnemonic}))
	first := cmp.Or(published, journalErr, status.Problem(), noKey, noRelayers, service.CheckChain(info, s.settings.AllowMainnet), tooDear)
	if first != nil {
		v.Problem, v.Next = first.Error(), strings.Join(hintsFor(first), "; ")
		return
	}
	v.Ready = true
	switch counts := v.Journal; {
	case counts.Runs > 0:
		v.Next = "unless it is still running, repeat the command whose work is unfinished, or give it up with `lanes journal cancel`"
	case counts.Operations+counts.Waiting > 0:
		v.Next = "unless it is still running, repeat the command whose work is unfinished, such as `lanes serve`"
	case counts.Unknown > 0:
		v.Next = "find out what the unknown calls did, and record it with `lanes journal resolve`"
	default:
		v.Next = "run `lanes submit FILE`" + when(v.Venue != nil && !isMainnet(info), ", or `lanes submit` for the demo orders")
	}
}

func addSetupRows(table *termio.Table, status account.Status, suggestDemo bool) {
	table.Row("entry point", describeContract(status.EntryPoint, "v0.8"))
	table.Row("implementation", describeContract(status.Implementation, "this build's LaneAccount"))
	table.Row("account", describeHolder(status.Account))
	if status.Delegate == nil {
		table.Row("delegated to", "nothing")
	} else {
		table.Row("delegated to", describeContract(*status.Delegate, "this build's LaneAccount"))
	}
	table.Row("deposit", account.Coins(status.Deposit))
	for i, relayer := range status.Relayers {
		table.Row(fmt.Sprint("relayer ", i), describeHolder(relayer)+when(!status.Funded(relayer), ", no gas")+when(relayer.HasCode, ", has code"))
	}
	if len(status.Relayers) == 0 {
		table.Row("relayers", "unknown without "+config.VarMnemonic)
	}
	if status.Sequences != nil {
		table.Row("lanes", describeLanes(status.Sequences))
	}
	if venue := status.Venue; venue.Mark != nil {
		table.Row("venue", fmt.Sprintf("%s  mark %s, %s landed", venue.Address, units.Format(venue.Mark, 18), venue.Landed))
	} else if suggestDemo {
		table.Row("venue", fmt.Sprintf("%s  none there; only the demo orders need it (`lanes deploy --demo`)", venue.Address))
	}
}

func describeContract(contract account.Contract, expected string) string {
	return contract.Address.Hex() + "  " + map[account.Code]string{
		account.CodeExpected:     expected,
		account.CodeMissing:      "MISSING",
		account.CodeFirstVersion: "THE FIRST VERSION of LaneAccount",
		account.CodeOtherVersion: "ANOTHER VERSION of LaneAccount",
		account.CodeForeign:      "UNKNOWN CODE",
	}[contract.Code]
}

func describeHolder(holder account.Holder) string {
	return fmt.Sprintf("%s  balance %s, nonce %d", holder.Address, account.Coins(holder.Balance), holder.Nonce)
}

func describeLanes(sequences []uint64) string {
	var used []string
	for i, next := range sequences {
		if next > 0 {
			used = append(used, fmt.Sprintf("%d:%d", i+1, next))
		}
	}
	text := fmt.Sprintf("%d of the first %d used", len(used), len(sequences))
	if len(used) == 0 {
		return text
	}
	return text + "; lane:sequence " + strings.Join(used[:min(len(used), lanesListed)], " ") + when(len(used) > lanesListed, " ...")
}

// when is text if the condition holds, and otherwise nothing.
func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

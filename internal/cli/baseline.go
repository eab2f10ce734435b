package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/termio"
)

var verdictMeanings = map[account.Verdict]string{
	account.Rejected: "REJECTED at admission: the sender learns at once, and no gap forms",
	account.Dropped:  "ADMITTED then dropped: lost with no error, even once the gap was filled",
	account.Queued:   "QUEUED, then included once the gap filled: all behind a lost transaction waits for it",
	account.Included: "ACCEPTED and included above a gap: this path does not enforce nonce order",
}

func newBaselineCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "baseline",
		Short: "Probe how the RPC path treats a nonce gap",
		Long: `Probe how the RPC path treats a nonce gap.

Relayer 0 sends nothing to itself at nonce n + 1, then at n. The verdict is rejected, dropped,
queued or included, and each exits 0. The gap is closed before the command ends.`,
		Example: "  lanes baseline\n  lanes baseline --rpc-url http://127.0.0.1:8545 --json",
		Args:    cobra.NoArgs,
	}
	s.addAccountFlag(cmd)
	timeout := addTimeoutFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ctx := cmd.Context()
		relayers, _, err := s.idleRelayers(ctx, 1)
		if err != nil {
			return err
		}
		sender, err := s.Sender(ctx, *timeout)
		if err != nil {
			return err
		}
		if len(s.settings.Endpoints()) > 1 {
			s.log.Warn("several endpoints are set, and each may treat a gap differently; probe one at a time with --rpc-url")
		}
		probe, err := sender.ProbeGap(ctx, relayers[0], s.client)
		if err != nil {
			return err
		}
		return s.print(probe, func() error {
			table := termio.NewTable(s.io.Out)
			table.Row("rpc", s.client.Hosts())
			table.Row("sender", probe.Sender)
			table.Row("gapped tx", probe.Gapped)
			table.Row("nonce before", describeTags(probe.Before))
			table.Row("nonce during", describeTags(probe.During))
			table.Row("nonce after", describeTags(probe.After))
			if probe.Message != "" {
				table.Row("the node said", probe.Message)
			}
			table.Row("verdict", verdictMeanings[probe.Verdict])
			return table.Flush()
		})
	}
	return cmd
}

func describeTags(tags account.Tags) string {
	if tags.Pending == nil {
		return fmt.Sprintf("latest %d, pending not answered", tags.Latest)
	}
	return fmt.Sprintf("latest %d, pending %d", tags.Latest, *tags.Pending)
}

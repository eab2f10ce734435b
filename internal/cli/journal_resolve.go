package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/service"
)

func newJournalResolveCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "resolve ID... --status succeeded|reverted",
		Short: "Record what an unknown call did",
		Long: `Record what an unknown call did, once you have looked on the chain.

"reverted" says that it had no effect, and lets --retry-failed send it again. "succeeded" cannot be
taken back.`,
		Example: "  lanes journal resolve invoice-17 --status succeeded\n  lanes journal resolve --operation 0xHASH --status reverted",
		Args:    cobra.ArbitraryArgs,
	}
	s.addAccountFlag(cmd)
	flags := cmd.Flags()
	text := flags.String("status", "", "what the call did: `succeeded`, or reverted if it had no effect")
	batch := flags.String("batch", "", "the call's batch `NAME`, if its id is unknown in several")
	operation := flags.String("operation", "", "instead of ids, every unknown call of the operation with this `HASH`")
	cmd.RunE = func(cmd *cobra.Command, ids []string) error {
		var status call.Status
		if status.UnmarshalText([]byte(*text)) != nil || status != call.Succeeded && status != call.Reverted {
			return errors.New("--status must be succeeded, or reverted if the call had no effect")
		}
		if (len(ids) == 0) == (*operation == "") {
			return errors.New("name the calls either by their ids or with --operation")
		}
		history, err := s.Journal(cmd.Context())
		if err != nil {
			return err
		}
		unknown, err := history.UnknownCalls(cmd.Context())
		if err != nil {
			return err
		}
		unknown = slices.DeleteFunc(unknown, func(e journal.Entry) bool { return flags.Changed("batch") && e.Batch != *batch })
		chosen, err := chooseUnknown(unknown, ids, *operation)
		if err != nil {
			return withHint(err, "only an unknown call can be resolved; `lanes journal show` lists them")
		}
		resolved, err := service.Resolve(cmd.Context(), history, chosen, status)
		if has[*service.DeliveredError](err) {
			return withHint(err, "resolve it with --status succeeded, and pay the rest as a new row")
		}
		if err != nil {
			return err
		}
		views := make([]entryView, len(resolved))
		for i, entry := range resolved {
			views[i] = s.viewEntry(entry)
		}
		return failed(s.showEntries(views))
	}
	return cmd
}

func chooseUnknown(unknown []journal.Entry, ids []string, operation string) ([]journal.Entry, error) {
	chosen := slices.DeleteFunc(unknown, func(e journal.Entry) bool {
		return !slices.Contains(ids, e.ID) && (e.Placement == nil || !strings.EqualFold(e.Placement.OpHash.Hex(), operation))
	})
	batches := map[string]int{}
	for _, entry := range chosen {
		batches[entry.ID]++
	}
	for _, id := range ids {
		if batches[id] == 0 {
			return nil, fmt.Errorf("no unknown call has the id %q", id)
		}
		if batches[id] > 1 {
			return nil, fmt.Errorf("the id %q is unknown in %d batches, so --batch must say which", id, batches[id])
		}
	}
	if len(chosen) == 0 {
		return nil, fmt.Errorf("operation %q has no unknown call", operation)
	}
	return chosen, nil
}

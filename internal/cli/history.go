package cli

import (
	"bufio"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/history"
	"github.com/sei-lanes/lanes/internal/journal"
)

type historyFlags struct {
	queryFlags
	name, by, results string
	development       bool
}

func newHistoryCommand(s *session) *cobra.Command {
	var f historyFlags
	cmd := &cobra.Command{
		Use:   "history",
		Short: "Show, total or export what was sent, with no node and no key",
		Long: `Show what the account has sent on every chain: who was paid how much, when, in which transaction and
for what fee, with the names and notes of the sheet. It reads only the journal, and works beside a running engine.

Its fees add up to what the account paid the EntryPoint. What no call carries, such as the fee of an
earlier try, has a row with the status overhead.`,
		Example: `  lanes history --recipient 0xADDRESS
  lanes history --since 2027-03 --until 2027-03 --by recipient
  lanes history --batch 2027-03 --asset USDC --results march.csv`,
		Args: cobra.NoArgs,
	}
	s.addAccountFlag(cmd)
	s.addABIFlag(cmd)
	f.add(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.name, "name", "", "only the rows whose person's name holds `TEXT`, in any case")
	flags.StringVar(&f.by, "by", "", "give totals by `GROUP`: recipient, batch or asset")
	flags.StringVar(&f.results, "results", "", "export the calls, or the totals, to `FILE`, as .csv or .jsonl")
	flags.BoolVar(&f.development, "development", false, "show what was sent on development nodes, and not on real chains")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		query, err := f.check()
		if err != nil {
			return err
		}
		if err := s.loadABIs(); err != nil {
			return err
		}
		journals, err := s.openHistory(cmd.Context(), f.development)
		if err != nil {
			return err
		}
		records, err := query.Records(cmd.Context(), journals, s.abis)
		if err != nil {
			return explainSymbol(err)
		}
		if err := s.noteGaps(cmd.Context(), journals, query); err != nil {
			return err
		}
		listing, show := newHistoryListing(journals, &f), s.showHistory
		if f.by != "" {
			show = s.showTotals
		}
		if err := show(records, listing); err != nil {
			return err
		}
		s.noteBaseUnits(listing)
		if listing.records == 0 && f.batch != "" {
			return s.noteUnknownBatch(cmd.Context(), journals, f.batch)
		}
		return nil
	}
	return cmd
}

func (f *historyFlags) check() (history.Query, error) {
	if f.given("by") && !slices.Contains([]history.Grouping{history.ByRecipient, history.ByBatch, history.ByAsset}, history.Grouping(f.by)) {
		return history.Query{}, fmt.Errorf("--by takes recipient, batch or asset, not %q", f.by)
	}
	if f.given("results") {
		if err := callfile.CheckResultsPath(f.results, nil); err != nil {
			return history.Query{}, err
		}
	}
	query, err := f.query()
	if query.Name = strings.Join(strings.Fields(f.name), " "); f.given("name") && query.Name == "" {
		return query, errors.New("--name needs some of a person's name")
	}
	if err != nil && f.given("recipient") && !strings.HasPrefix(f.recipient, "0") {
		err = withHint(err, "--name finds a person by name")
	}
	return query, err
}

func (s *session) showHistory(records history.Records, l *historyListing) error {
	listed := func(yield func(callfile.Row, error) bool) {
		for record, err := range records {
			if err == nil {
				l.add(&record)
			}
			if !yield(record, err) {
				return
			}
		}
	}
	if l.asked.results != "" {
		if err := callfile.Export(l.asked.results, callfile.Record{Recalled: new(callfile.Recalled)}, listed); err != nil {
			return err
		}
	}
	if s.json {
		return s.streamJSON(l.journals, "calls", listed)
	}
	if l.asked.results == "" {
		for _, err := range listed {
			if err != nil {
				return err
			}
		}
	}
	return s.printHistory(l)
}

func (s *session) showTotals(records history.Records, l *historyListing) error {
	s.collectSooner() // a million recipients' totals are most of the heap
	sums := history.Totals{By: history.Grouping(l.asked.by)}
	for record, err := range records {
		if err != nil {
			return err
		}
		sums.Add(&record)
		l.add(&record)
	}
	totals := sums.List()
	rows := func(yield func(callfile.Row, error) bool) {
		for _, total := range totals {
			if !yield(total, nil) {
				return
			}
		}
	}
	if l.asked.results != "" {
		if err := callfile.Export(l.asked.results, &history.Total{Group: &history.Group{By: sums.By}}, rows); err != nil {
			return err
		}
	}
	if s.json {
		return s.streamJSON(l.journals, "totals", rows)
	}
	return s.printTotals(totals, l)
}

// streamJSON prints the command's document a row at a time, because there may be millions. After an error
// the document is left open, so that no reader takes it for the whole.
func (s *session) streamJSON(journals []*journal.Journal, key string, rows callfile.Rows) error {
	s.printed = true
	out, separator := bufio.NewWriter(s.io.Out), ""
	fmt.Fprintf(out, "{\n  \"account\": %q,\n  %q: [", journals[0].Identity().Account.Hex(), key)
	for row, err := range rows {
		var line []byte
		if err == nil {
			line, err = row.MarshalJSON()
		}
		if err == nil {
			_, err = fmt.Fprintf(out, "%s\n    %s", separator, line)
		}
		if separator = ","; err != nil {
			return err
		}
	}
	fmt.Fprint(out, "\n  ]\n}\n")
	return out.Flush()
}

package cli

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/service"
	"github.com/sei-lanes/lanes/internal/termio"
	"github.com/sei-lanes/lanes/internal/units"
)

// dryRunView is the JSON document of --dry-run. Amounts are in base units.
type dryRunView struct {
	DryRun      bool              `json:"dry_run"`
	Calls       int               `json:"calls"`
	AlreadyDone int               `json:"already_done"`
	Skipped     int               `json:"skipped"`
	InFlight    int               `json:"in_flight"`
	ToSend      int               `json:"to_send"`
	WouldFail   int               `json:"would_fail"`
	Unchecked   int               `json:"unchecked"`
	Failures    []*failureGroup   `json:"failures"`
	Assets      []assetView       `json:"assets"`
	Short       []shortView       `json:"short_deliveries,omitempty"`
	Repeated    int               `json:"repeated"`
	Repeats     []callfile.Repeat `json:"first_repeats,omitempty"`
	Gas         uint64            `json:"expected_gas"`
	Fee         string            `json:"expected_fee"`
	Seconds     float64           `json:"expected_seconds,omitempty"`
	Refusal     string            `json:"refusal,omitempty"`
	Unready     string            `json:"unready,omitempty"`
}

type assetView struct {
	Asset    string `json:"asset"`
	Symbol   string `json:"symbol,omitempty"`
	Decimals uint8  `json:"decimals"`
	TokenID  string `json:"token_id,omitempty"`
	Rows     int    `json:"rows"`
	Total    string `json:"total"`
	Balance  string `json:"balance"`
}

type shortView struct {
	Asset    string `json:"asset"`
	Line     int    `json:"line"`
	Sent     string `json:"sent"`
	Received string `json:"received"`
}

// failureCheck reports whether the rows that fail in simulation are only those that are meant to.
type failureCheck func(failing []int) bool

func noFailureExpected([]int) bool { return false }

// dryRun exits as the real run would: 2 if the calls would be refused, 1 if some would fail. Set-up
// that is still to be done is only noted, since a file can be checked before it.
func (s *session) dryRun(ctx context.Context, setup runSetup, options job.Options, expected failureCheck) error {
	r, err := service.DryRun(ctx, setup.Config, options)
	if err != nil {
		return err
	}
	failing := map[call.Result]bool{}
	for _, row := range r.Failing {
		failing[r.Results[row]] = true
	}
	fails := func(result call.Result) bool { return failing[result] }
	view := dryRunView{
		DryRun: true, Calls: len(r.Results), AlreadyDone: r.AlreadyDone, Skipped: r.Count(call.Skipped), InFlight: len(r.Signed), ToSend: len(r.Send),
		WouldFail: len(r.Failing), Unchecked: r.Unchecked, Failures: s.groupFailures(r.Plan, fails), Assets: []assetView{},
		Gas: r.Gas, Fee: r.Fee.String(), Seconds: r.Duration.Round(time.Millisecond).Seconds(),
	}
	view.Repeated, view.Repeats = repeatsOf(r.Plan)
	for _, need := range r.Needs {
		asset := assetView{need.Asset.String(), need.Asset.Symbol, need.Asset.Decimals, "", need.Rows, need.Amount.String(), need.Balance.String()}
		if need.TokenID != nil {
			asset.TokenID = need.TokenID.String()
		}
		view.Assets = append(view.Assets, asset)
	}
	for _, short := range r.Deliveries.Short {
		view.Short = append(view.Short, shortView{short.Asset.String(), short.Line, short.Sent.String(), short.Received.String()})
	}
	if options.AcceptShortDelivery {
		s.noteShortDeliveries(r.Deliveries.Short)
	}
	if r.Refusal != nil {
		view.Refusal = explain(r.Refusal)
	}
	if r.Unready != nil {
		view.Unready = explain(r.Unready)
		s.io.Notef("before a real run: %s", view.Unready)
	}
	if err := s.print(view, func() error { return s.printDryRun(r, view, fails) }); err != nil {
		return err
	}
	switch {
	case r.Refusal != nil:
		return fmt.Errorf("a real run would be refused: %w", r.Refusal)
	case len(r.Failing) > 0 && !expected(r.Failing):
		return failed(fmt.Errorf("%d of %d calls would fail", len(r.Failing), len(r.Send)))
	}
	return nil
}

func (s *session) printDryRun(r *job.DryRunReport, view dryRunView, fails func(call.Result) bool) error {
	s.io.Printf("Dry run: nothing was signed.\n\n")
	table := termio.NewTable(s.io.Out)
	table.Row("rows", view.Calls)
	if view.AlreadyDone > 0 {
		table.Row("already sent", fmt.Sprintf("%d, the last on %s", view.AlreadyDone, units.Date(r.LastDone)))
	}
	if view.Skipped > 0 {
		table.Row("skipped", fmt.Sprintf("%d, whose amount is zero", view.Skipped))
	}
	if view.InFlight > 0 {
		table.Row("signed, not settled", view.InFlight)
	}
	table.Row("to send", view.ToSend)
	table.Row("would fail", view.WouldFail)
	if view.Unchecked > 0 {
		table.Row("not checked", fmt.Sprintf("%d, whose outcome depends on other calls landing first", view.Unchecked))
	}
	if view.Repeated > 0 {
		var lines []string
		for _, repeat := range view.Repeats {
			lines = append(lines, fmt.Sprintf("line %d repeats line %d", repeat.Line, repeat.First))
		}
		table.Row("repeated rows", fmt.Sprintf("%d, each sent as well: %s", view.Repeated, strings.Join(lines, ", ")))
	}
	table.Row("expected fee", fmt.Sprintf("%s, for %d gas", account.Coins(r.Fee), r.Gas))
	if r.Duration > 0 {
		table.Row("expected time", max(r.Duration.Round(time.Second), time.Second))
	} else {
		table.Row("expected time", "unknown, until the chain has made more blocks")
	}
	if err := table.Flush(); err != nil {
		return err
	}
	if len(r.Needs) > 0 {
		s.io.Printf("\n")
		assets := termio.NewTable(s.io.Out, "asset", "rows", "total", "balance")
		for _, need := range r.Needs {
			assets.Row(need.Name(), need.Rows, need.Format(need.Amount), need.Format(need.Balance))
		}
		if err := assets.Flush(); err != nil {
			return err
		}
	}
	return s.printFailures(r.Plan, fails)
}

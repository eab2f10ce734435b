package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/service"
	"github.com/sei-lanes/lanes/internal/termio"
)

// dryRunView is the JSON document of --dry-run. Amounts are in base units.
type dryRunView struct {
	DryRun      bool              `json:"dry_run"`
	Plan        *job.PlanDigest   `json:"plan,omitempty"`
	Calls       int               `json:"calls"`
	AlreadyDone int               `json:"already_done"`
	Skipped     int               `json:"skipped"`
	InFlight    int               `json:"in_flight"`
	ToSend      int               `json:"to_send"`
	WouldFail   int               `json:"would_fail"`
	Unchecked   int               `json:"unchecked"`
	Failures    []*failureGroup   `json:"failures"`
	Assets      []assetView       `json:"assets"`
	From        string            `json:"from,omitempty"`
	Approvals   []approvalView    `json:"missing_approvals,omitempty"`
	Short       []shortView       `json:"short_deliveries,omitempty"`
	Repeated    int               `json:"repeated"`
	Repeats     []callfile.Repeat `json:"first_repeats,omitempty"`
	Sheet       string            `json:"sheet,omitempty"`
	Columns     []callfile.Column `json:"columns"`
	Warnings    []warning         `json:"warnings"`
	Comparison  *comparisonView   `json:"comparison,omitempty"`
	Gas         uint64            `json:"expected_gas"`
	Fee         string            `json:"expected_fee"`
	Seconds     float64           `json:"expected_seconds,omitempty"`
	priceView
	Refusal string `json:"refusal,omitempty"`
	Unready string `json:"unready,omitempty"`
}

type assetView struct {
	Asset     string `json:"asset"`
	Symbol    string `json:"symbol,omitempty"`
	Decimals  uint8  `json:"decimals"`
	TokenID   string `json:"token_id,omitempty"`
	Rows      int    `json:"rows"`
	Total     string `json:"total"`
	Balance   string `json:"balance"`
	Allowance string `json:"allowance,omitempty"`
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
	failing := r.Failing()
	view := dryRunView{
		DryRun: true, Calls: len(r.Results), AlreadyDone: r.AlreadyDone, Skipped: r.Count(call.Skipped), InFlight: len(r.Signed), ToSend: len(r.Send),
		WouldFail: len(failing), Unchecked: r.Unchecked, Failures: s.groupFailures(r.Source, simulatedFailures(r.Preview)), Assets: []assetView{},
		Gas: r.Gas, Fee: r.Fee.String(), Seconds: r.Duration.Round(time.Millisecond).Seconds(), priceView: priceViewOf(r.Estimate),
		Columns: []callfile.Column{}, Warnings: warningsOf(r.Preview, warningsInJSON), Plan: r.Digest, Comparison: viewComparison(r.Comparison),
	}
	if file, ok := r.Source.(*callfile.File); ok {
		view.Sheet, view.Columns = file.Sheet(), append(view.Columns, file.Columns()...)
	}
	view.From, view.Approvals = holderText(r.Holder), approvalViews(r.Approvals)
	view.Repeated, view.Repeats = repeatsOf(r.Plan)
	for _, need := range r.Needs {
		asset := assetView{need.Asset.String(), need.Asset.Symbol, need.Asset.Decimals, "", need.Rows, need.Amount.String(), need.Balance.String(), ""}
		if need.Allowance != nil {
			asset.Allowance = need.Allowance.String()
		}
		if need.TokenID != nil {
			asset.TokenID = need.TokenID.String()
		}
		view.Assets = append(view.Assets, asset)
	}
	for _, short := range r.Deliveries.Short {
		view.Short = append(view.Short, shortView{short.Asset.String(), short.Line, short.Sent.String(), short.Received.String()})
	}
	if r.Refusal != nil {
		view.Refusal = explain(r.Refusal)
	}
	if r.Unready != nil {
		view.Unready = explain(r.Unready)
		s.io.Notef("before a real run: %s", view.Unready)
	}
	if err := s.print(view, func() error { return s.printDryRun(r) }); err != nil {
		return err
	}
	switch {
	case errors.Is(r.Refusal, job.ErrNoJournal):
		return withHints(r.Refusal, adviseReviewer(r, options)...)
	case r.Refusal != nil:
		return fmt.Errorf("a real run would be refused: %w", &previewedError{r.Refusal})
	case len(failing) > 0 && !expected(failing):
		return failed(fmt.Errorf("%s of %s would fail", termio.Number(len(failing)), termio.Count(len(r.Send), nounOf(r.Source))))
	case r.Digest != nil && len(r.Send) > 0 && !s.json:
		s.io.Notef("")
		s.io.Notef("to send these rows and no others, the sender replaces --dry-run with --expect %s", r.Digest)
	}
	return nil
}

func (s *session) printDryRun(r *job.DryRunReport) error {
	s.io.Printf("Dry run: nothing was signed or sent.\n\n")
	return s.writePreview(s.io.Out, s.io.OutStyle, r.Preview)
}

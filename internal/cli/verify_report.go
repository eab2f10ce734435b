package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/termio"
	"github.com/sei-lanes/lanes/internal/verify"
)

type verifyView struct {
	Calls       int `json:"calls"`
	Matched     int `json:"matched"`
	Missing     int `json:"missing"`
	Repeated    int `json:"repeated"`
	Short       int `json:"short"`
	Unknown     int `json:"unknown"`
	Misrecorded int `json:"misrecorded"`
	Pending     int `json:"pending"`

	ChainID    uint64        `json:"chain_id"`
	FirstBlock uint64        `json:"first_block"`
	LastBlock  uint64        `json:"last_block"`
	Operations int           `json:"operations"`
	Findings   []findingView `json:"findings"`
}

type findingView struct {
	Line     int            `json:"line,omitempty"`
	ID       string         `json:"id"`
	Batch    string         `json:"batch,omitempty"`
	Verdict  verify.Verdict `json:"verdict"`
	Reason   string         `json:"reason"`
	Received string         `json:"received,omitempty"` // in base units
	Txs      []common.Hash  `json:"txs"`
}

func (s *session) viewVerdicts(r *verify.Report) verifyView {
	view := verifyView{
		Calls: r.Calls, Matched: r.Count(verify.Matched), Missing: r.Count(verify.Missing), Repeated: r.Count(verify.Repeated),
		Short: r.Count(verify.Short), Unknown: r.Count(verify.Unknown), Misrecorded: r.Count(verify.Misrecorded), Pending: r.Pending,
		ChainID: s.client.Info().ChainID, FirstBlock: r.First, LastBlock: r.Last, Operations: r.Operations,
		Findings: make([]findingView, len(r.Findings)),
	}
	for i, f := range r.Findings {
		view.Findings[i] = findingView{Line: f.Line, ID: f.ID, Batch: f.Batch, Verdict: f.Verdict, Reason: f.Reason, Txs: append([]common.Hash{}, f.Txs...)}
		if f.Received != nil {
			view.Findings[i].Received = f.Received.String()
		}
	}
	return view
}

// printVerdicts prints a report, and fails unless every call matched.
func (s *session) printVerdicts(report *verify.Report, ofFile bool) error {
	view, noun := s.viewVerdicts(report), "outcome"
	if ofFile {
		noun = "row"
	}
	err := s.print(view, func() error {
		s.io.Printf("%s: %d matched", termio.Count(view.Calls, noun), view.Matched)
		for verdict := verify.Missing; verdict <= verify.Misrecorded; verdict++ {
			if count := report.Count(verdict); count > 0 {
				s.io.Printf(", %d %s", count, verdict)
			}
		}
		if view.FirstBlock <= view.LastBlock {
			s.io.Printf("\nread %s of the account in blocks %d to %d of chain %d", termio.Count(view.Operations, "operation"), view.FirstBlock, view.LastBlock, view.ChainID)
		}
		s.io.Printf("\n%s", when(view.Pending > 0, fmt.Sprintf("not checked: %s\n", termio.Count(view.Pending, "pending call"))))
		return s.printFindings(view.Findings, ofFile)
	})
	if err != nil || len(view.Findings) == 0 {
		return err
	}
	err = failed(fmt.Errorf("the chain does not match %d of %s", len(view.Findings), termio.Count(view.Calls, noun)))
	switch {
	case ofFile && view.Operations == 0:
		return withHint(err, "the account sent nothing in that period: check --account, --since and the endpoint's chain")
	case ofFile && view.Repeated > 0:
		return withHint(err, "an equal row of another file counts too: --since and --until can leave it out")
	}
	return err
}

func (s *session) printFindings(findings []findingView, ofFile bool) error {
	if len(findings) == 0 {
		return nil
	}
	s.io.Printf("\n")
	table := termio.NewTable(s.io.Out)
	for _, f := range findings[:min(len(findings), callsListed)] {
		name := fmt.Sprintf("%q%s", f.ID, when(f.Batch != "", fmt.Sprintf(" in batch %q", f.Batch)))
		txs := make([]string, len(f.Txs))
		for i, tx := range f.Txs {
			txs[i] = tx.Hex()
		}
		table.Row(cmp.Or(when(ofFile, fmt.Sprint("line ", f.Line)), name), f.Verdict, f.Reason+when(len(txs) > 0, "; tx "+strings.Join(txs, ", ")))
	}
	if err := table.Flush(); err != nil {
		return err
	}
	if more := len(findings) - callsListed; more > 0 {
		s.io.Printf("and %d more; --json lists them all\n", more)
	}
	return nil
}

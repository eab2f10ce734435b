package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/service"
	"github.com/sei-lanes/lanes/internal/termio"
)

// Simulating more rows than this can take long enough to need a word of explanation.
const quicklySimulated = 2000

func addYesFlag(cmd *cobra.Command, yes *bool) {
	cmd.Flags().BoolVarP(yes, "yes", "y", false, "do not ask before sending")
}

// isMainnet reports whether a chain's funds may be real. Generated calls are asked about only there.
func isMainnet(info chain.Info) bool { return service.CheckChain(info, false) != nil }

// terminalToAsk is nil if no question is wanted, or there is nobody to ask.
func (s *session) terminalToAsk(wanted bool) (*termio.Terminal, error) {
	if !wanted {
		return nil, nil
	}
	terminal, err := s.openTerminal()
	switch {
	case errors.Is(err, termio.ErrNoTerminal):
		return nil, nil
	case err != nil:
		return nil, notAsked(err)
	}
	s.onClose(terminal.Close)
	return terminal, nil
}

func notAsked(cause error) error {
	return withHint(fmt.Errorf("nothing was sent: %w", cause), "run it in the foreground, or pass --yes to send without the question")
}

// ask fails unless the person agrees.
func ask(ctx context.Context, terminal *termio.Terminal, question string) error {
	switch agreed, err := terminal.Confirm(ctx, question); {
	case errors.Is(err, termio.ErrBackground):
		return notAsked(err)
	case err == nil && !agreed:
		return errors.New("nothing was sent")
	default:
		return err
	}
}

// confirmRun writes the preview to standard error. If a question is wanted and there is a person to ask,
// it completes the preview first, and fails unless they agree to it.
func (s *session) confirmRun(ctx context.Context, preview *job.Preview, wanted bool) error {
	terminal, err := s.terminalToAsk(wanted && len(preview.Send) > 0)
	if err != nil {
		return err
	}
	if terminal == nil {
		s.notePreview(s.io, preview)
		return nil
	}
	return s.askAboutRun(ctx, terminal, preview)
}

func (s *session) askAboutRun(ctx context.Context, terminal *termio.Terminal, preview *job.Preview) error {
	if len(preview.Send) > quicklySimulated {
		terminal.Notef("checking %s, to see which would fail", countRows(preview.Plan, len(preview.Send)))
	}
	if err := preview.Complete(ctx); err != nil {
		return err
	}
	s.notePreview(&terminal.Streams, preview)
	if !terminal.ShowsErr {
		// The log gets its copy after the answer. Through tee it reaches the screen too, and would bury the question.
		defer func() {
			s.io.Notef("for the log, this is the preview that was shown on the terminal:")
			s.notePreview(s.io, preview)
		}()
	}
	return ask(ctx, terminal, questionAbout(preview))
}

func questionAbout(p *job.Preview) string {
	action := "Send " + countRows(p.Plan, len(p.Send))
	if payoutsOf(p.Source) != nil {
		totals := make([]callfile.Total, len(p.Needs))
		for i, need := range p.Needs {
			totals[i] = need.Total
		}
		action = "Pay " + describeTotals(totals) + " in " + termio.Count(len(p.Send), "payment")
	}
	if failing := len(p.Failures); failing > 0 {
		action += ", of which " + termio.Number(failing) + " will fail"
	}
	return "This is a real chain. " + action + "?"
}

// confirmBench asks once for a whole benchmark, so that no run's time includes the question.
func (s *session) confirmBench(ctx context.Context, yes bool, what string) error {
	terminal, err := s.terminalToAsk(!yes && isMainnet(s.client.Info()))
	if terminal == nil {
		return err
	}
	return ask(ctx, terminal, fmt.Sprintf("Chain %d is a mainnet, and %s pays the fees. Send %s?", s.settings.ChainID, s.account.Address(), what))
}

package cli

import (
	"context"
	"time"

	"github.com/sei-lanes/lanes/internal/apikey"
	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/webhook"
)

// loadReceivers lists the webhooks of the settings and of some keys.
func (s *session) loadReceivers(settings *config.Settings, keys []*apikey.Key) ([]webhook.Receiver, error) {
	operator := apikey.Webhook{URL: settings.WebhookURL.Reveal(), Secret: settings.WebhookSecret.Reveal()}
	if s.devnet != nil && settings.InFile(config.VarWebhookURL) {
		// The real receiver would take a throwaway chain's payments for real ones.
		s.log.Warn("--dev ignores " + settings.Describe(config.VarWebhookURL) + "; set it in the environment to try a receiver")
		operator = apikey.Webhook{}
	}
	receivers, err := webhook.Receivers(operator, keys)
	return receivers, withHint(err, "this makes a value for %s: echo whsec_$(openssl rand -base64 32)", config.VarWebhookSecret)
}

// warnOfUndelivered says why a prune has kept outcomes from before a time.
func (s *session) warnOfUndelivered(ctx context.Context, j *journal.Journal, before time.Time) {
	for _, cursor := range j.Cursors() {
		if next, _ := j.Outcomes(ctx, cursor.After, 1); !cursor.Parked && len(next) > 0 && next[0].Time.Before(before) {
			s.log.Warn("some calls are kept until `lanes serve` has delivered them, or has run without their webhook", "reader", cursor.Reader)
		}
	}
}

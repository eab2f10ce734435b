package server

import (
	"github.com/prometheus/client_golang/prometheus"

	"github.com/sei-lanes/lanes/internal/apikey"
	"github.com/sei-lanes/lanes/internal/webhook"
)

// Webhooks delivers results in the API's form. Give it its receivers, and make it the service's Subscriber.
func (s *SenderAPI) Webhooks() *webhook.Dispatcher { return s.webhooks }

// WebhookStatus is one receiver of outcomes.
type WebhookStatus struct {
	Name       string  `json:"name" doc:"That of its key, or LANES_WEBHOOK_URL"`
	Healthy    bool    `json:"healthy" doc:"Its last attempt did not fail"`
	Error      string  `json:"error,omitempty" doc:"Why that attempt failed"`
	Delivered  uint64  `json:"delivered" doc:"Outcomes that it has taken from this leader"`
	LagSeconds float64 `json:"lag_seconds" doc:"The age of the oldest outcome that it has yet to take"`
}

// webhooksFor shows a send key only its own.
func (s *SenderAPI) webhooksFor(key *apikey.Key) (statuses []WebhookStatus) {
	for _, state := range s.webhooks.States() {
		if key.Can(apikey.SeeAll) || state.Name == key.Name {
			statuses = append(statuses, WebhookStatus{state.Name, state.Failing == 0, state.LastError, state.Delivered, state.Lag().Seconds()})
		}
	}
	return statuses
}

// webhookScrape reads the state of each receiver.
type webhookScrape struct{ *webhook.Dispatcher }

func (webhookScrape) Describe(chan<- *prometheus.Desc) {}

func (s webhookScrape) Collect(out chan<- prometheus.Metric) {
	for _, state := range s.States() {
		receiver := seriesOf(out, prometheus.Labels{"webhook": state.Name})
		receiver.counter("lanes_webhook_outcomes_total", "Outcomes that it has taken.", float64(state.Delivered))
		receiver.counter("lanes_webhook_failures_total", "Attempts to deliver to it that failed.", float64(state.Failures))
		receiver.gauge("lanes_webhook_healthy", "1 unless the last attempt failed.", oneIf(state.Failing == 0))
		receiver.gauge("lanes_webhook_lag_seconds", "The age of the oldest outcome that it has yet to take.", state.Lag().Seconds())
	}
}

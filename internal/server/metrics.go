package server

import (
	"math/big"
	"strconv"
	"time"

	"github.com/ethereum/go-ethereum/params"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/service"
)

// metrics holds what is counted as it happens, as the service's observer. The rest is read at each scrape.
type metrics struct {
	registry         *prometheus.Registry
	outcomes, topUps *prometheus.CounterVec
	timeToOutcome    prometheus.Histogram
	atCeiling        prometheus.Counter
}

func newMetrics(sender string, scrapes ...prometheus.Collector) *metrics {
	registry := prometheus.NewRegistry()
	labelled := forSender(sender, registry)
	labelled.MustRegister(scrapes...)
	with := promauto.With(labelled)
	counters := func(name, help string, labels ...string) *prometheus.CounterVec {
		return with.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	m := &metrics{
		registry: registry,
		outcomes: counters("lanes_outcomes_total", "Calls that have finished.", "status"),
		topUps:   counters("lanes_top_ups_total", "Top-ups that have finished.", "status"),
		timeToOutcome: with.NewHistogram(prometheus.HistogramOpts{
			Name: "lanes_time_to_outcome_seconds", Help: "From accepting a call to its outcome.",
			Buckets: prometheus.ExponentialBuckets(0.125, 2, 14),
		}),
		atCeiling: with.NewCounter(prometheus.CounterOpts{Name: "lanes_at_ceiling_seconds_total", Help: "Time for which gas cost more than the ceiling."}),
	}
	// A series that first appears at 1 shows no increase, so an alert on it would stay silent.
	for status := call.Succeeded; status <= call.Unknown; status++ {
		m.outcomes.WithLabelValues(status.String())
		m.topUps.WithLabelValues(status.String())
	}
	return m
}

func (m *metrics) CallFinished(status call.Status, waited time.Duration) {
	m.outcomes.WithLabelValues(status.String()).Inc()
	m.timeToOutcome.Observe(waited.Seconds())
}

func (m *metrics) TopUpFinished(status call.Status) { m.topUps.WithLabelValues(status.String()).Inc() }

func (m *metrics) AboveCeiling(elapsed time.Duration) { m.atCeiling.Add(elapsed.Seconds()) }

// scrape reads the service's present state. It declares no series in advance, because a standby has
// fewer than a leader.
type scrape struct{ service *service.Service }

func (scrape) Describe(chan<- *prometheus.Desc) {}

func (s scrape) Collect(out chan<- prometheus.Metric) {
	labelled := func(labels prometheus.Labels) series { return seriesOf(out, labels) }
	plain := labelled(nil)
	for i, health := range s.service.Chain().Health() {
		endpoint := labelled(prometheus.Labels{"endpoint": strconv.Itoa(i), "host": health.Host})
		endpoint.gauge("lanes_endpoint_healthy", "1 if its last request was served.", oneIf(health.Healthy))
		endpoint.gauge("lanes_endpoint_round_trip_seconds", "Its recent round trip.", health.RoundTrip.Seconds())
		endpoint.counter("lanes_endpoint_requests_total", "Requests sent to it.", float64(health.Requests))
		endpoint.counter("lanes_endpoint_failures_total", "Requests that it failed.", float64(health.Failures))
	}
	status, leading := s.service.Status()
	if !leading {
		return
	}

	plain.gauge("lanes_queue_calls", "Accepted calls without an outcome.", float64(status.Queue.Calls))
	plain.gauge("lanes_queue_bytes", "The size of those calls.", float64(status.Queue.Bytes))
	plain.gauge("lanes_queue_limit_calls", "The most calls that may wait.", float64(status.Capacity.Calls))
	plain.gauge("lanes_queue_limit_bytes", "The most bytes that may wait.", float64(status.Capacity.Bytes))
	plain.gauge("lanes_oldest_call_age_seconds", "How long the oldest of them has waited.", status.LongestWait.Seconds())
	plain.gauge("lanes_signed_calls", "Calls in operations that have not settled.", float64(status.Signed))
	plain.gauge("lanes_unknown_calls", "Calls whose effect a person has yet to resolve.", float64(status.Unknown))
	plain.gauge("lanes_head_block", "The latest block seen.", float64(status.Head))
	plain.gauge("lanes_gas_price_gwei", "What gas costs now.", inUnits(status.GasPrice, params.GWei))
	plain.gauge("lanes_fee_ceiling_gwei", "The most that gas may cost.", inUnits(status.Ceiling, params.GWei))
	plain.gauge("lanes_account_balance_coins", "The account's balance.", inUnits(status.Balance, params.Ether))
	plain.gauge("lanes_deposit_coins", "The account's deposit at the EntryPoint.", inUnits(status.Deposit, params.Ether))
	plain.counter("lanes_bundles_total", "Bundles mined.", float64(status.Bundles))
	plain.counter("lanes_reverted_bundles_total", "Bundles that reverted.", float64(status.RevertedBundles))
	plain.counter("lanes_gas_used_total", "Gas used by bundles.", float64(status.GasUsed))
	plain.counter("lanes_relayer_fees_coins_total", "Fees that the relayers paid for bundles.", inUnits(status.RelayerFees, params.Ether))
	plain.counter("lanes_account_fees_coins_total", "Fees that the account paid for operations.", inUnits(status.AccountFees, params.Ether))
	for _, relayer := range status.Relayers {
		labelled(prometheus.Labels{"relayer": relayer.Address.Hex()}).
			gauge("lanes_relayer_balance_coins", "A relayer's balance.", inUnits(relayer.Balance, params.Ether))
	}
	for _, obstacle := range service.Obstacles() {
		labelled(prometheus.Labels{"obstacle": string(obstacle)}).gauge("lanes_obstacle", "1 while this keeps the engine from sending.", oneIf(status.Obstacle == obstacle))
	}
}

// series reports values under one set of labels.
type series func(kind prometheus.ValueType, name, help string, value float64)

func seriesOf(out chan<- prometheus.Metric, labels prometheus.Labels) series {
	return func(kind prometheus.ValueType, name, help string, value float64) {
		out <- prometheus.MustNewConstMetric(prometheus.NewDesc(name, help, nil, labels), kind, value)
	}
}

func (s series) gauge(name, help string, value float64) { s(prometheus.GaugeValue, name, help, value) }

func (s series) counter(name, help string, value float64) {
	s(prometheus.CounterValue, name, help, value)
}

func oneIf(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// inUnits rounds, which suits a graph and nothing else.
func inUnits(wei *big.Int, unit float64) float64 {
	value, _ := wei.Float64()
	return value / unit
}

package server

import (
	"context"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// getMetrics gathers only from the registries that the key may see. The process's own series add all senders up, so
// a limited key gets none of them.
func (s *Server) getMetrics(ctx context.Context, _ *struct{}) (*huma.StreamResponse, error) {
	var registries prometheus.Gatherers
	if sender := senderOf(ctx); !keyOf(ctx).Limited() && (sender == nil || sender.name == "") {
		registries = append(registries, s.registry)
	}
	for _, sender := range s.reached(ctx) {
		registries = append(registries, sender.registry)
		if api, absent := sender.api(); absent == nil {
			registries = append(registries, api.metrics.registry)
		}
	}
	return &huma.StreamResponse{Body: func(ctx huma.Context) {
		r, w := humago.Unwrap(ctx)
		promhttp.HandlerFor(registries, promhttp.HandlerOpts{}).ServeHTTP(w, r)
	}}, nil
}

func newProcessRegistry(cfg Config) *prometheus.Registry {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	promauto.With(registry).NewCounterFunc(
		prometheus.CounterOpts{Name: "lanes_log_lines_dropped_total", Help: "Log lines lost because standard error was full or closed."},
		func() float64 { return float64(cfg.DroppedLogLines()) })
	return registry
}

// registerMetrics adds the series that a sender has even while it is absent.
func (s *Sender) registerMetrics() {
	labelled := forSender(s.name, s.registry)
	promauto.With(labelled).NewGaugeFunc(prometheus.GaugeOpts{Name: "lanes_ready", Help: "1 while this process accepts calls."},
		func() float64 { return oneIf(s.whyNotReady() == nil) })
	if s.name != "" {
		s.requests = newRequestCounter(labelled)
	}
}

// forSender labels all that is registered through it with a sender's name, if it has one.
func forSender(name string, registry prometheus.Registerer) prometheus.Registerer {
	if name == "" {
		return registry
	}
	return prometheus.WrapRegistererWith(prometheus.Labels{"sender": name}, registry)
}

func newRequestCounter(registry prometheus.Registerer) *prometheus.CounterVec {
	requests := promauto.With(registry).NewCounterVec(
		prometheus.CounterOpts{Name: "lanes_http_requests_total", Help: "Requests answered, by status code."}, []string{"code"})
	// An alert watches these for an increase, which a series that first appears at 1 does not show.
	requests.WithLabelValues("401")
	requests.WithLabelValues("403")
	return requests
}

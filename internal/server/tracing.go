package server

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"strings"
	"time"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/sdk/resource"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"
	"go.opentelemetry.io/otel/trace/noop"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/service"
	"github.com/sei-lanes/lanes/internal/userop"
)

// flushTimeout is how long the last spans get to reach the collector.
const flushTimeout = 2 * time.Second

// NewTracer exports spans by OTLP over HTTP if the environment names a collector, and otherwise
// records nothing. Flush sends the last spans.
func NewTracer(ctx context.Context, version string, log *slog.Logger) (tracer trace.Tracer, flush func() error, err error) {
	named := os.Getenv("OTEL_EXPORTER_OTLP_ENDPOINT") != "" || os.Getenv("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT") != ""
	if !named || strings.EqualFold(os.Getenv("OTEL_SDK_DISABLED"), "true") || os.Getenv("OTEL_TRACES_EXPORTER") == "none" {
		return noop.Tracer{}, func() error { return nil }, nil
	}
	otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) { log.Warn("cannot export traces", "cause", err) }))
	exporter, err := otlptracehttp.New(ctx)
	if err != nil {
		return nil, nil, fmt.Errorf("the OTEL_EXPORTER_OTLP variables: %w", err)
	}
	process, err := resource.New(ctx,
		resource.WithAttributes(attribute.String("service.name", "lanes"), attribute.String("service.version", version)),
		resource.WithFromEnv())
	if err != nil {
		return nil, nil, fmt.Errorf("OTEL_RESOURCE_ATTRIBUTES: %w", err)
	}
	provider := sdktrace.NewTracerProvider(sdktrace.WithBatcher(exporter), sdktrace.WithResource(process))
	return provider.Tracer("lanes"), func() error {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), flushTimeout)
		defer cancel()
		return provider.Shutdown(ctx)
	}, nil
}

// traced gives a request to the API a span, under the caller's if it sent a traceparent.
func (s *Server) traced(routes http.Handler, w *response, r *http.Request) {
	ctx := propagation.TraceContext{}.Extract(r.Context(), propagation.HeaderCarrier(r.Header))
	ctx, span := s.Tracer.Start(ctx, "request", trace.WithSpanKind(trace.SpanKindServer))
	defer span.End()
	r = r.WithContext(ctx)
	routes.ServeHTTP(w, r)
	span.SetName(r.Pattern)
	span.SetAttributes(attribute.Int("http.response.status_code", w.status))
	if w.status >= http.StatusInternalServerError {
		span.SetStatus(codes.Error, "")
	}
}

// callTracer returns a function that records each finished call as a span under the request's. The
// span is made only then, so that a waiting call holds none. It is nil unless the request is traced.
func (s *Server) callTracer(ctx context.Context) func(service.Result, time.Time) {
	request := trace.SpanFromContext(ctx)
	if !request.IsRecording() {
		return nil
	}
	parent := trace.ContextWithSpanContext(context.Background(), request.SpanContext())
	return func(outcome service.Result, accepted time.Time) {
		_, span := s.Tracer.Start(parent, "call", trace.WithTimestamp(accepted),
			trace.WithAttributes(attribute.String("lanes.id", outcome.ID), attribute.Stringer("lanes.status", outcome.Status)))
		if p := outcome.Placement; p != nil {
			span.SetAttributes(attribute.Int64("lanes.lane", int64(p.Lane)), attribute.Stringer("lanes.tx", p.Tx), attribute.Int64("lanes.block", int64(p.Block)))
		}
		if outcome.Status != call.Succeeded {
			span.SetStatus(codes.Error, userop.Reword(outcome.Reason, s.ABIs))
		}
		span.End()
	}
}

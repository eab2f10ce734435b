package server

import (
	"context"
	"net/http"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/service"
	"github.com/sei-lanes/lanes/internal/userop"
)

// traced gives a request to the API a span, under the caller's if it sent a traceparent.
func (s *Server) traced(routes http.Handler, w *response, r *http.Request) {
	ctx := propagation.TraceContext{}.Extract(r.Context(), propagation.HeaderCarrier(r.Header))
	ctx, span := s.Tracer.Start(ctx, "request", trace.WithSpanKind(trace.SpanKindServer))
	defer span.End()
	if sender := senderOf(ctx); sender != nil && sender.name != "" {
		span.SetAttributes(attribute.String("lanes.sender", sender.name))
	}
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
func (s *SenderAPI) callTracer(ctx context.Context) func(service.Result, time.Time) {
	request := trace.SpanFromContext(ctx)
	if !request.IsRecording() {
		return nil
	}
	parent := trace.ContextWithSpanContext(context.Background(), request.SpanContext())
	return func(outcome service.Result, accepted time.Time) {
		_, span := s.sender.server.Tracer.Start(parent, "call", trace.WithTimestamp(accepted),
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

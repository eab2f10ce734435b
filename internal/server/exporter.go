package server

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/go-logr/logr"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/sdk/resource"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"
	"go.opentelemetry.io/otel/trace/noop"

	"github.com/sei-lanes/lanes/internal/redact"
)

// flushTimeout is how long the last spans get to reach the collector.
const flushTimeout = 2 * time.Second

// NewTracer exports spans by OTLP over HTTP if the environment names a collector, and otherwise
// records nothing. Flush sends the last spans.
func NewTracer(ctx context.Context, version string, log *slog.Logger) (tracer trace.Tracer, flush func(), err error) {
	endpoint := strings.TrimSpace(cmp.Or(os.Getenv("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT"), os.Getenv("OTEL_EXPORTER_OTLP_ENDPOINT")))
	if endpoint == "" || strings.EqualFold(os.Getenv("OTEL_SDK_DISABLED"), "true") || os.Getenv("OTEL_TRACES_EXPORTER") == "none" {
		return noop.Tracer{}, func() {}, nil
	}
	collector, err := url.Parse(endpoint)
	if err != nil || collector.Host == "" {
		log.Warn("no traces are exported, because the OTEL_EXPORTER_OTLP endpoint is not a URL such as http://localhost:4318")
		return noop.Tracer{}, func() {}, nil //nolint:nilerr // the error quotes the URL, and calls matter more than traces
	}
	redactor := redact.New(collector, headerSecrets()...)
	warn := func(err error) { log.Warn("cannot export traces", "cause", redactor.Message(err.Error())) }
	otel.SetErrorHandler(otel.ErrorHandlerFunc(warn))
	otel.SetLogger(logr.New(settingsSink{log}))

	exporter, err := otlptracehttp.New(ctx)
	if err != nil {
		return nil, nil, fmt.Errorf("the OTEL_EXPORTER_OTLP variables: %s", redactor.Message(err.Error()))
	}
	process, err := resource.New(ctx,
		resource.WithAttributes(attribute.String("service.name", "lanes"), attribute.String("service.version", version)),
		resource.WithFromEnv())
	if err != nil {
		return nil, nil, fmt.Errorf("OTEL_RESOURCE_ATTRIBUTES: %w", err)
	}
	provider := sdktrace.NewTracerProvider(sdktrace.WithBatcher(exporter), sdktrace.WithResource(process))
	return provider.Tracer("lanes"), func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), flushTimeout)
		defer cancel()
		if err := provider.Shutdown(ctx); err != nil {
			warn(err)
		}
	}, nil
}

// headerSecrets lists the words of the exporter's headers, which a collector may quote when it refuses them.
func headerSecrets() []string {
	headers := os.Getenv("OTEL_EXPORTER_OTLP_HEADERS") + "," + os.Getenv("OTEL_EXPORTER_OTLP_TRACES_HEADERS")
	decoded, _ := url.PathUnescape(headers) // the exporter does not send what it cannot decode
	return strings.FieldsFunc(headers+","+decoded, func(r rune) bool { return strings.ContainsRune(",= ", r) })
}

// settingsSink takes the library's complaints about its settings. It keeps only their fixed text, because
// their errors and values quote the setting.
type settingsSink struct{ log *slog.Logger }

func (s settingsSink) Error(_ error, step string, _ ...any) {
	s.log.Warn("part of an OTEL variable is malformed, and is ignored", "step", step)
}

func (settingsSink) Init(logr.RuntimeInfo)            {}
func (settingsSink) Enabled(int) bool                 { return false }
func (settingsSink) Info(int, string, ...any)         {}
func (s settingsSink) WithValues(...any) logr.LogSink { return s }
func (s settingsSink) WithName(string) logr.LogSink   { return s }

package server

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/sei-lanes/lanes/internal/web"
)

const maxBodyBytes = 16 << 20

// withinBudget bounds the bodies that all routes together work on. No route reads that of a GET or of a
// stranger, so those take no room.
func withinBudget(routes http.Handler) http.Handler {
	limited := web.NewBudget(maxBodyBytes).Limit(routes, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		writeProblem(w, refuse(http.StatusTooManyRequests, codeBusy, "other large requests have kept this one waiting; send it again, or in smaller parts"))
	}))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet || keyOf(r.Context()) == nil {
			routes.ServeHTTP(w, r)
		} else {
			limited.ServeHTTP(w, r)
		}
	})
}

// BodyInput lets a handler read its own body. Huma would keep the bytes for as long as the handler waits.
type BodyInput struct {
	body      io.Reader
	mediaType string
}

// Resolve implements huma.Resolver.
func (in *BodyInput) Resolve(ctx huma.Context) []error {
	in.body = ctx.BodyReader()
	in.mediaType, _, _ = strings.Cut(ctx.Header("Content-Type"), ";")
	return nil
}

func (in *BodyInput) read() ([]byte, error) {
	switch body, err := io.ReadAll(io.LimitReader(in.body, maxBodyBytes+1)); {
	case errors.Is(err, os.ErrDeadlineExceeded):
		return nil, refuse(http.StatusRequestTimeout, codeTimeout, fmt.Sprintf("the body took over %s to arrive", web.BodyTimeout))
	case err != nil:
		return nil, refuse(http.StatusBadRequest, codeBadRequest, "the body was cut short")
	case len(body) == 0:
		return nil, refuse(http.StatusBadRequest, codeBadRequest, "a body is required")
	case len(body) > maxBodyBytes:
		return nil, refuse(http.StatusRequestEntityTooLarge, codeTooLarge, fmt.Sprintf("the body is too large: the limit is %d bytes; split it", maxBodyBytes))
	default:
		return body, nil
	}
}

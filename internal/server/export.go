package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"

	"github.com/danielgtaylor/huma/v2"

	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/service"
)

const (
	maxExported = 100_000
	exportPage  = 1000
)

// exportCalls writes the whole sheet before it answers, since its header depends on every row. So a sheet
// that arrives is complete.
func (s *SenderAPI) exportCalls(ctx context.Context, input *FilterInput) (*huma.StreamResponse, error) {
	filter, err := input.filterFor(keyOf(ctx))
	if err != nil {
		return nil, err
	}
	if !s.exporting.TryLock() {
		return nil, refuse(http.StatusTooManyRequests, codeBusy, "another export is being made; ask again when it is done")
	}
	defer s.exporting.Unlock()
	sheet, err := writeSheet(s.rowsOf(ctx, filter))
	if problem, refused := errors.AsType[*Problem](err); refused {
		return nil, problem
	} else if err != nil {
		s.Logger.Error("cannot make an export", "cause", err)
		return nil, refuse(http.StatusInternalServerError, codeInternal, "cannot write the export to a temporary file; the log says why")
	}
	return &huma.StreamResponse{Body: func(ctx huma.Context) {
		defer sheet.Close()
		ctx.SetHeader("Content-Type", "text/csv; charset=utf-8")
		ctx.SetHeader("Content-Disposition", `attachment; filename="calls.csv"`)
		_, _ = io.Copy(ctx.BodyWriter(), sheet) // the client may have gone
	}}, nil
}

// writeSheet returns a file that has no name, so closing it frees its space.
func writeSheet(rows callfile.Rows) (*os.File, error) {
	dir, err := os.MkdirTemp("", "lanes-export-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "calls.csv")
	if err := callfile.Export(path, callfile.Record{Recalled: new(callfile.Recalled)}, rows); err != nil {
		return nil, err
	}
	return os.Open(path)
}

// rowsOf yields every page of a listing. A call that moves on between two pages is left out of the second, so
// that no amount is summed twice.
func (s *SenderAPI) rowsOf(ctx context.Context, filter service.Filter) callfile.Rows {
	return func(yield func(callfile.Row, error) bool) {
		type name struct{ batch, id string }
		written := map[name]bool{}
		for cursor, more := "", true; more; more = cursor != "" {
			records, next, err := s.service.List(ctx, filter, cursor, exportPage)
			if err = errors.Join(err, ctx.Err()); err != nil {
				yield(nil, s.unavailable(err))
				return
			}
			for _, record := range records {
				if written[name{record.Batch, record.ID}] {
					continue
				}
				if written[name{record.Batch, record.ID}] = true; len(written) > maxExported {
					yield(nil, refuse(http.StatusRequestEntityTooLarge, codeTooLarge,
						fmt.Sprintf("an export has at most %d calls; narrow the search, or run `lanes history --results FILE`", maxExported)))
					return
				}
				if record.SentOn = s.SentOn; !yield(record, nil) {
					return
				}
			}
			cursor = next
		}
	}
}

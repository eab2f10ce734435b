package server

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/service"
)

// heartbeat keeps proxies from closing a quiet stream, and finds the readers that have gone.
const heartbeat = 15 * time.Second

type eventsInput struct {
	LastEventID string `header:"Last-Event-ID" doc:"The last id received. 0 replays all that is kept; without it, the stream starts now"`
	ScopeInput
}

func (s *SenderAPI) getEvents(ctx context.Context, input *eventsInput) (*huma.StreamResponse, error) {
	if _, err := input.scopeFor(keyOf(ctx)); err != nil {
		return nil, err
	}
	after, err := s.service.LatestSerial(ctx)
	if err != nil {
		return nil, s.unavailable(err)
	}
	if input.LastEventID != "" {
		last, err := strconv.ParseUint(input.LastEventID, 10, 64)
		if err != nil {
			return nil, refuse(http.StatusBadRequest, codeInvalidParameter, "Last-Event-ID must be the id of an event, or 0 for all that are kept")
		}
		if last > after {
			return nil, refuse(http.StatusConflict, codeOtherJournal,
				fmt.Sprintf("the latest event is %d, so Last-Event-ID %d came from another journal; start again from 0", after, last))
		}
		after = last
	}
	return &huma.StreamResponse{Body: func(ctx huma.Context) {
		r, w := humago.Unwrap(ctx)
		w.Header().Set("Content-Type", "text/event-stream")
		w.Header().Set("X-Accel-Buffering", "no")
		s.stream(ctx.Context(), w, r, input.ScopeInput, after)
	}}, nil
}

// selects reports whether a stream with these parameters has an outcome. Files reuse their ids in each batch,
// so their named batches are left out unless one is asked for.
func (in ScopeInput) selects(outcome service.Outcome) bool {
	if in.Key != "" && in.Key != outcome.Scope.Key {
		return false
	}
	return in.Batch == outcome.Scope.Batch || in.Batch == "" && !outcome.FromFile
}

// stream ends at any failure, since the reader loses nothing by connecting again, and when its key is revoked.
func (s *SenderAPI) stream(ctx context.Context, w http.ResponseWriter, r *http.Request, wanted ScopeInput, after uint64) {
	// An id without data is not an event. It tells a reader that is cut off early where to resume.
	text := fmt.Appendf(nil, "id: %d\n\n", after)
	beat := time.NewTicker(heartbeat)
	defer beat.Stop()
	for closing := false; ; {
		if len(text) > 0 {
			if _, err := w.Write(text); err != nil || http.NewResponseController(w).Flush() != nil {
				return
			}
		}
		text = text[:0]

		key, reloaded := s.presentKey(r)
		page, err := s.service.OutcomesAfter(ctx, after)
		if err != nil || key == nil {
			return
		}
		if page.Last != after {
			outcomes := slices.DeleteFunc(page.Outcomes, func(o service.Outcome) bool { return !key.Sees(o.Scope) || !wanted.selects(o) })
			text, after = s.appendEvents(text, outcomes), page.Last
			continue
		}
		if closing {
			return
		}
		select {
		case <-page.Changed:
		case <-reloaded:
		case <-beat.C:
			text = append(text, ":\n\n"...)
		case <-s.closing:
			closing = true
		case <-ctx.Done():
			return
		}
	}
}

func (s *SenderAPI) appendEvents(text []byte, outcomes []service.Outcome) []byte {
	for _, outcome := range outcomes {
		data, _ := s.recordOf(outcome.Result).MarshalJSON() // strings and numbers cannot fail
		if outcome.Status == call.Pending {
			// It has a type of its own, so that a reader of outcomes alone does not take it for a failure.
			text = append(text, "event: undone\n"...)
		}
		text = fmt.Appendf(text, "id: %d\ndata: %s\n\n", outcome.Serial, data)
	}
	return text
}

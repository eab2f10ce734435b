package server

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/journal"
)

const (
	outcomesPerRead = 1024
	// heartbeat keeps proxies from closing a quiet stream, and finds the readers that have gone.
	heartbeat = 15 * time.Second
)

// news wakes those who follow the journal. It carries nothing, so a slow reader costs nothing.
type news struct {
	mu      sync.Mutex
	waiting chan struct{}
}

// next is closed at the next announcement. Take it before reading the journal.
func (n *news) next() <-chan struct{} {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.waiting == nil {
		n.waiting = make(chan struct{})
	}
	return n.waiting
}

func (n *news) announce() {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.waiting != nil {
		close(n.waiting)
		n.waiting = nil
	}
}

type eventsInput struct {
	LastEventID string `header:"Last-Event-ID" doc:"The last id received. 0 replays all that is kept; without it, the stream starts now"`
}

func (s *Server) getEvents(ctx context.Context, input *eventsInput) (*huma.StreamResponse, error) {
	store, err := s.current(ctx)
	if err != nil {
		return nil, err
	}
	after := store.Serial()
	if input.LastEventID != "" {
		last, err := strconv.ParseUint(input.LastEventID, 10, 64)
		if err != nil {
			return nil, huma.Error400BadRequest("Last-Event-ID must be the id of an event, or 0 for all that are kept")
		}
		if last > after {
			return nil, huma.Error409Conflict(fmt.Sprintf("the latest event is %d, so Last-Event-ID %d came from another journal; start again from 0", after, last))
		}
		after = last
	}
	return &huma.StreamResponse{Body: func(ctx huma.Context) {
		_, w := humago.Unwrap(ctx)
		w.Header().Set("Content-Type", "text/event-stream")
		w.Header().Set("X-Accel-Buffering", "no")
		s.stream(ctx.Context(), w, after)
	}}, nil
}

// stream ends at any failure: the reader loses nothing by connecting again.
func (s *Server) stream(ctx context.Context, w http.ResponseWriter, after uint64) {
	// An id without data is no event, but gives a reader that is cut off early a place to go on from.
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

		more, shown := s.news.next(), s.role.Load()
		if shown == nil {
			return
		}
		outcomes, err := shown.journal.Outcomes(ctx, after, outcomesPerRead)
		if err != nil {
			return
		}
		if len(outcomes) > 0 {
			text, after = appendEvents(text, outcomes), outcomes[len(outcomes)-1].Serial
			continue
		}
		if closing {
			return
		}
		select {
		case <-more:
		case <-beat.C:
			text = append(text, ":\n\n"...)
		case <-s.closing:
			closing = true
		case <-ctx.Done():
			return
		}
	}
}

func appendEvents(text []byte, outcomes []journal.Entry) []byte {
	for _, outcome := range outcomes {
		if outcome.Batch == userBatch {
			data, _ := callfile.Record{ID: outcome.ID, Result: outcome.Result}.MarshalJSON() // strings and numbers cannot fail
			text = fmt.Appendf(text, "id: %d\ndata: %s\n\n", outcome.Serial, data)
		}
	}
	return text
}

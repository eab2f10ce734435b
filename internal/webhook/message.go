package webhook

import (
	"bytes"
	"fmt"
	"time"

	"github.com/sei-lanes/lanes/internal/apikey"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/service"
)

const (
	// MaxBodyBytes is what the standard advises.
	MaxBodyBytes = 20_000
	// maxDataBytes leaves room for what surrounds the results.
	maxDataBytes = MaxBodyBytes - 120 - apikey.MaxSenderNameBytes
)

// Render gives a result the form that it has in the API.
type Render func(service.Result) callfile.Record

// message is a run of outcomes of one type.
type message struct {
	first, last service.Outcome
	results     int
	data        []byte // the results, with commas between them
}

// typeOf keeps a receiver that knows only outcomes from taking the undoing of one for a failure.
func typeOf(outcome service.Outcome) string {
	if outcome.Status == call.Pending {
		return "calls.undone"
	}
	return "calls.finished"
}

// takes reports whether a message may grow by an outcome, whose result is given.
func (m *message) takes(outcome service.Outcome, result []byte) bool {
	return m.results == 0 || typeOf(outcome) == typeOf(m.first) && len(m.data)+len(",")+len(result) <= maxDataBytes
}

func (m *message) add(outcome service.Outcome, result []byte) {
	if m.results == 0 {
		m.first = outcome
	} else {
		m.data = append(m.data, ',')
	}
	m.last, m.results, m.data = outcome, m.results+1, append(m.data, result...)
}

// body depends only on the outcomes, so it is the same whenever it is made again.
func (m *message) body(sender string) []byte {
	body := fmt.Appendf(nil, `{"type":%q,"timestamp":%q,`, typeOf(m.first), m.last.Time.UTC().Format(time.RFC3339Nano))
	if sender != "" {
		body = fmt.Appendf(body, `"sender":%q,`, sender)
	}
	return fmt.Appendf(body, `"data":[%s]}`, m.data)
}

// encode leaves out the logs and the output of a result that would not fit a body by itself, and says so.
func (render Render) encode(result service.Result) []byte {
	text, _ := render(result).MarshalJSON() // strings and numbers cannot fail
	if len(text) <= maxDataBytes {
		return text
	}
	result.Effects = nil
	text, _ = render(result).MarshalJSON()
	return append(bytes.TrimSuffix(text, []byte("}")), `,"truncated":true}`...)
}

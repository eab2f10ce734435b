package server

import (
	"errors"
	"fmt"
	"log/slog"
	"testing"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/policy"
)

func TestTheWordsOfRefusals(t *testing.T) {
	s := &SenderAPI{Logger: slog.New(slog.DiscardHandler)}
	conflict := func(verdict admission.Verdict) error {
		return &admission.CallError{Index: 1, Err: &admission.ConflictError{ID: "a", Verdict: verdict}}
	}
	for _, c := range []struct {
		err     error
		isArray bool
		want    string
	}{
		{conflict(admission.OtherContent), false, `409 id_conflict the id "a" is known with another target, value, data or order key; give this call an id of its own`},
		{conflict(admission.HeldByRun), true, `409 held_by_run call 2: the id "a" is pending in a file's unfinished run; unless that file is being sent, submit it again, or run ` + "`lanes journal cancel`"},
		{&policy.ViolationError{Reason: "says no"}, true, "403 policy the policy says no"},
		{&admission.QueueFullError{}, true, "429 queue_full 0 calls of 0 bytes are waiting, and this request would pass the limit of 0 calls or 0 bytes; send it again later"},
		{&admission.CallError{Err: errors.New("no id")}, false, "400 invalid_call no id"},
		{&callfile.CallError{Index: 2, Err: errors.New("no code")}, true, "400 invalid_call call 3: no code"},
		{&callfile.LookupError{Err: errors.New("down")}, true, "503 node_unavailable cannot ask the chain about a new target; send the request again: down"},
		{errors.New("/a/secret/path"), true, "503 journal_unavailable the journal is out of reach; send the request again"},
	} {
		answer := s.refusal(c.err, c.isArray)
		if got := fmt.Sprint(answer.Status, " ", answer.Code, " ", answer.Detail); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

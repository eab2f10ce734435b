package admission

import (
	"cmp"
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/journal/journaltest"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/userop"
)

// The ways in which the rules for a file and those for an HTTP request differ.
const (
	repeat          = "a repeated request is answered with the call's result, while a repeated file needs a flag"
	retryFlag       = "only a file can ask for a failed call to be tried again"
	contentIsFixed  = "over HTTP an id keeps its content for good, while a file may correct a call that had no effect"
	orderIsContent  = "over HTTP a changed order key counts as other content, while a file ignores it"
	batchesSeen     = "a request has no batch, while a file may name one"
	forgottenBatch  = "a file that names no batch is refused if any has its ids, and a request only if it would send a batch's call again"
	otherSender     = "a pending call can be taken further only by the way that it came in"
	queuedSuccessor = "HTTP counts a later call with the order key from its acceptance, and a file only from its signing"
)

// An earlierCall is a call that the journal knows. Its id is the presented call's unless it is set.
type earlierCall struct {
	id, order, batch string
	otherContent     bool
	run              uint64 // left out for a call that came over HTTP
	status           call.Status
	// A pending call is only accepted, unless it is signed, or was signed and then released.
	signed, released bool
}

// A ruleCase presents one call, both as a row of a file and in a request.
type ruleCase struct {
	earlier []earlierCall
	order   string

	// These are the file's flags. A request has none.
	batch               string
	resume, retryFailed bool
	// continues is set if the file is that of unfinished run 2, and holds that run's stored terms.
	continues string

	file, http string
	difference string
}

const (
	succeeded, reverted, rejected = call.Succeeded, call.Reverted, call.Rejected
	expired, cancelled, unknown   = call.Expired, call.Cancelled, call.Unknown
)

type history = []earlierCall

var ruleCases = map[string]ruleCase{
	"a new id": {file: "send", http: "send"},

	"succeeded":                 {earlier: history{{run: 1, status: succeeded}}, file: "sent before", http: "keep", difference: repeat},
	"succeeded over HTTP":       {earlier: history{{status: succeeded}}, file: "sent before", http: "keep", difference: repeat},
	"succeeded, resumed":        {earlier: history{{run: 1, status: succeeded}}, resume: true, file: "keep", http: "keep"},
	"succeeded, with retry":     {earlier: history{{run: 1, status: succeeded}}, retryFailed: true, file: "keep", http: "keep"},
	"unknown, with retry":       {earlier: history{{run: 1, status: unknown}}, retryFailed: true, file: "keep", http: "keep"},
	"rejected":                  {earlier: history{{run: 1, status: rejected}}, file: "send", http: "send"},
	"rejected over HTTP":        {earlier: history{{status: rejected}}, file: "send", http: "send"},
	"reverted":                  {earlier: history{{run: 1, status: reverted}}, file: "sent before", http: "keep", difference: repeat},
	"reverted, resumed":         {earlier: history{{run: 1, status: reverted}}, resume: true, file: "keep", http: "keep"},
	"reverted, with retry":      {earlier: history{{run: 1, status: reverted}}, retryFailed: true, file: "send", http: "keep", difference: retryFlag},
	"expired, with retry":       {earlier: history{{status: expired}}, retryFailed: true, file: "send", http: "keep", difference: retryFlag},
	"cancelled, with retry":     {earlier: history{{status: cancelled}}, retryFailed: true, file: "send", http: "keep", difference: retryFlag},
	"reverted before a retry":   {earlier: history{{run: 1, status: reverted}}, continues: `{"everywhere":true,"retry_failed":true}`, file: "send", http: "keep", difference: retryFlag},
	"reverted during the retry": {earlier: history{{run: 2, status: reverted}}, continues: `{"everywhere":true,"retry_failed":true}`, file: "keep", http: "keep"},

	"accepted over HTTP":        {earlier: history{{}}, resume: true, file: "held by the service", http: "await", difference: otherSender},
	"released to the service":   {earlier: history{{released: true}}, resume: true, file: "held by the service", http: "await", difference: otherSender},
	"signed over HTTP":          {earlier: history{{signed: true}}, file: "sent before", http: "await", difference: repeat},
	"signed over HTTP, resumed": {earlier: history{{signed: true}}, resume: true, file: "await", http: "await"},
	"signed in a run":           {earlier: history{{run: 1, signed: true}}, file: "sent before", http: "held by a run", difference: otherSender},
	"signed in this run":        {earlier: history{{run: 2, signed: true}}, continues: `{"everywhere":true}`, file: "await", http: "held by a run", difference: otherSender},
	"released to a run":         {earlier: history{{run: 1, released: true}}, resume: true, file: "send", http: "held by a run", difference: otherSender},

	"other content succeeded":    {earlier: history{{run: 1, status: succeeded, otherContent: true}}, resume: true, file: "other content", http: "other content"},
	"other content is unknown":   {earlier: history{{run: 1, status: unknown, otherContent: true}}, retryFailed: true, file: "other content", http: "other content"},
	"other content is signed":    {earlier: history{{run: 1, signed: true, otherContent: true}}, file: "other content", http: "other content"},
	"other content is accepted":  {earlier: history{{otherContent: true}}, file: "other content", http: "other content"},
	"other content reverted":     {earlier: history{{run: 1, status: reverted, otherContent: true}}, file: "send", http: "other content", difference: contentIsFixed},
	"other content was rejected": {earlier: history{{status: rejected, otherContent: true}}, file: "send", http: "other content", difference: contentIsFixed},
	"other content was released": {earlier: history{{run: 1, released: true, otherContent: true}}, file: "send", http: "other content", difference: contentIsFixed},

	"another order key succeeded":    {earlier: history{{status: succeeded, order: "old"}}, order: "new", resume: true, file: "keep", http: "other content", difference: orderIsContent},
	"another order key was rejected": {earlier: history{{status: rejected, order: "old"}}, file: "send", http: "other content", difference: orderIsContent},

	"succeeded in a batch":         {earlier: history{{run: 1, batch: "jan", status: succeeded}}, resume: true, file: "other batch", http: "other batch"},
	"reverted in a batch":          {earlier: history{{run: 1, batch: "jan", status: reverted}}, retryFailed: true, file: "other batch", http: "other batch"},
	"succeeded in this batch":      {earlier: history{{run: 1, batch: "jan", status: succeeded}}, batch: "jan", resume: true, file: "keep", http: "other batch", difference: batchesSeen},
	"succeeded in another batch":   {earlier: history{{run: 1, batch: "jan", status: succeeded}}, batch: "feb", file: "send", http: "other batch", difference: batchesSeen},
	"succeeded in a like batch":    {earlier: history{{run: 1, batch: "jan", status: succeeded}}, batch: "Jan ", file: "other batch", http: "other batch"},
	"succeeded outside this batch": {earlier: history{{run: 1, status: succeeded}}, batch: "feb", file: "send", http: "keep", difference: batchesSeen},
	"other content in a batch":     {earlier: history{{run: 1, batch: "jan", status: succeeded, otherContent: true}}, file: "other batch", http: "send", difference: forgottenBatch},
	"sent with no batch since this one began": {
		earlier: history{{id: "b", run: 1, batch: "jan", status: succeeded}, {status: succeeded}}, batch: "jan", resume: true, file: "other batch", http: "keep", difference: batchesSeen,
	},
	"sent with no batch before this one began": {
		earlier: history{{status: succeeded}, {id: "b", run: 1, batch: "jan", status: succeeded}}, batch: "jan", resume: true, file: "send", http: "keep", difference: batchesSeen,
	},
	"done in another batch before a run of the release joined this one": {
		earlier: history{{run: 1, batch: "dec", status: succeeded}}, batch: "jan", continues: `{"everywhere":true}`, file: "other batch", http: "other batch",
	},
	"reverted here, succeeded in a batch": {
		earlier: history{{run: 1, batch: "jan", status: succeeded}, {run: 3, status: reverted}}, retryFailed: true, file: "other batch", http: "keep", difference: forgottenBatch,
	},
	"succeeded here, and in a batch": {
		earlier: history{{run: 1, status: succeeded}, {run: 3, batch: "jan", status: succeeded}}, resume: true, file: "other batch", http: "keep", difference: forgottenBatch,
	},

	"rejected after a predecessor ran": {
		earlier: history{{id: "b", order: "k", status: succeeded}, {order: "k", status: rejected}}, order: "k", file: "send", http: "send",
	},
	"rejected, and a successor ran": {
		earlier: history{{order: "k", status: rejected}, {id: "b", order: "k", status: reverted}}, order: "k", file: "superseded", http: "superseded",
	},
	"rejected, and a successor is signed": {
		earlier: history{{order: "k", status: rejected}, {id: "b", order: "k", run: 1, signed: true}}, order: "k", file: "superseded", http: "superseded",
	},
	"rejected, and a successor was cancelled": {
		earlier: history{{order: "k", status: rejected}, {id: "b", order: "k", status: cancelled}}, order: "k", file: "send", http: "send",
	},
	"rejected, and a successor is accepted": {
		earlier: history{{order: "k", status: rejected}, {id: "b", order: "k"}}, order: "k", file: "send", http: "superseded", difference: queuedSuccessor,
	},
	"reverted, and a successor ran": {
		earlier: history{{order: "k", status: reverted}, {id: "b", order: "k", status: succeeded}}, order: "k", retryFailed: true,
		file: "superseded", http: "keep", difference: retryFlag,
	},
}

func TestTheRulesForFilesAndForHTTP(t *testing.T) {
	for name, c := range ruleCases {
		t.Run(name, func(t *testing.T) {
			if (c.file != c.http) != (c.difference != "") {
				t.Error("a case must name a difference if, and only if, its verdicts differ")
			}
			store, presented := c.journal(t), earlierCall{order: c.order}.call()
			if got := fileVerdict(t, store, presented, c); got != c.file {
				t.Errorf("in a file: got %q, want %q", got, c.file)
			}
			if got := httpVerdict(t, store, presented); got != c.http {
				t.Errorf("over HTTP: got %q, want %q", got, c.http)
			}
		})
	}
}

func (e earlierCall) call() *call.Call {
	wei := int64(1)
	if e.otherContent {
		wei = 2
	}
	return &call.Call{ID: cmp.Or(e.id, "a"), Order: e.order, Steps: []call.Step{{To: common.Address{1}, Value: big.NewInt(wei)}}}
}

// journal returns a real journal that holds the case's earlier calls.
func (c ruleCase) journal(t *testing.T) *journal.Journal {
	store, err := journal.Open(t.Context(), journal.Options{Identity: journal.Identity{ChainID: 1}, StateDir: "/state", FS: journaltest.NewDisk().Mount()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = store.Close() })

	var records []journal.Record
	if c.continues != "" {
		records = append(records, journal.Record{RunStarted: &journal.Run{ID: 2, Kind: "file", Batch: c.batch, Terms: []byte(c.continues)}})
	}
	records = append(records, journal.Record{RunStarted: &journal.Run{ID: 9}}, journal.Record{RunEnded: 9}) // a new run is number 10
	for i, earlier := range c.earlier {
		records = append(records, earlier.records(lane.Slot{Lane: uint64(i + 1)})...)
	}
	if _, err := store.Commit(t.Context(), records...); err != nil {
		t.Fatal(err)
	}
	return store
}

func (e earlierCall) records(slot lane.Slot) (records []journal.Record) {
	c := e.call()
	ref := journal.Ref{Key: journal.Key{ID: c.ID, Batch: e.batch}, Run: e.run, Content: c.Content(), Order: c.Order}
	if e.status != call.Pending {
		return []journal.Record{{Finished: []journal.Entry{{Ref: ref, Result: call.Result{Status: e.status}}}}}
	}
	if ref.Origin() == journal.OriginService {
		records = append(records, journal.Record{Accepted: []journal.Entry{{Ref: ref, Call: c}}})
	}
	if e.signed || e.released {
		records = append(records, journal.Record{Signed: &journal.Operation{Op: userop.Op{Slot: slot}, Calls: []journal.SignedCall{{Ref: ref}}}})
	}
	if e.released {
		records = append(records, journal.Record{Settled: &journal.Settled{
			Slot: slot, Placement: call.Placement{Lane: slot.Lane, Block: 1}, Exceptions: []journal.Exception{{Status: call.Pending}},
		}})
	}
	return records
}

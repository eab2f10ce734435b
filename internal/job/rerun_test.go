package job

import (
	"context"
	"encoding/hex"
	"errors"
	"strings"
	"testing"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/policy"
)

// An attempt is one submit, and what it must come to.
type attempt struct {
	file     string
	flags    admission.Rerun
	outcomes map[string]call.Status // the other rows succeed
	dies     int                    // after so many steps, two to a row; zero runs to the end

	pays    string
	refusal string
	open    int // unfinished runs afterwards
}

var (
	resume   = admission.Rerun{Resume: true}
	retry    = admission.Rerun{RetryFailed: true}
	jan      = admission.Rerun{Batch: "jan"}
	feb      = admission.Rerun{Batch: "feb"}
	janAgain = admission.Rerun{Batch: "jan", Resume: true}

	unnamed = call.RowID(call.Digest{}, 1)
)

func outcome(status call.Status, ids ...string) map[string]call.Status {
	outcomes := map[string]call.Status{}
	for _, id := range ids {
		outcomes[id] = status
	}
	return outcomes
}

func (f *fixture) play(t *testing.T, attempts []attempt) {
	t.Helper()
	for i, attempt := range attempts {
		f.outcome = func(id string) call.Status {
			if status, set := attempt.outcomes[id]; set {
				return status
			}
			return call.Succeeded
		}
		if f.steps = attempt.dies; attempt.dies == 0 {
			f.steps = -1
		}
		before := len(f.paid)
		report, err := f.submit(attempt.file, attempt.flags)
		var paid []string
		for _, ref := range f.paid[before:] {
			name, _, _ := strings.Cut(ref.ID, "-"+hex.EncodeToString(ref.Content[:])) // "row" if it has no id
			paid = append(paid, name)
		}
		switch {
		case attempt.refusal != "" && (report != nil || !strings.Contains(err.Error(), attempt.refusal)):
			t.Fatalf("attempt %d: got %v, want a refusal with %q", i, err, attempt.refusal)
		case attempt.refusal == "" && (errors.Is(err, ErrUnfinished) != (attempt.dies > 0) || report == nil):
			t.Fatalf("attempt %d: got %v", i, err)
		case strings.Join(paid, " ") != attempt.pays:
			t.Fatalf("attempt %d paid %q, want %q", i, paid, attempt.pays)
		case f.job.setup.Journal.Counts().Runs != attempt.open:
			t.Fatalf("attempt %d left %d runs unfinished, want %d", i, f.job.setup.Journal.Counts().Runs, attempt.open)
		}
	}
}

func TestRunningAFileAgain(t *testing.T) {
	for name, attempts := range map[string][]attempt{
		"a finished file needs a flag": {
			{file: "a b", pays: "a b"},
			{file: "b a", refusal: "2 of 2 rows were sent before"},
			{file: "a b c", refusal: "2 of 3 rows were sent before"},
			{file: "a b c", flags: resume, pays: "c"},
			{file: "a b c", flags: jan, pays: "a b c"},
			{file: "a b c", flags: jan, refusal: `in batch "jan"`},
		},
		"an unfinished run goes on, in any order": {
			{file: "a b c", dies: 3, pays: "a", open: 1},
			{file: "c b a", flags: jan, refusal: "while run 1, begun on", open: 1},
			{file: "c b a", pays: "b c"},
		},
		"a signed call counts as sent": {
			{file: "a b", dies: 1, open: 1},
			{file: "a x y", refusal: "1 of 3 rows were sent before", open: 1},
			{file: "a=2 b", flags: resume, refusal: "other content", open: 1},
		},
		"a released call goes out again": {
			{file: "a b", outcomes: outcome(call.Pending, "a"), dies: 2, open: 1},
			{file: "a b", pays: "a b"},
		},
		"a corrected file ends the run that it replaces": {
			{file: "a b c d", dies: 2, pays: "a", open: 1},
			{file: "a b c=2 e", flags: feb, refusal: "has not finished", open: 1},
			{file: "a b c=2 e", flags: resume, dies: 2, pays: "b", open: 2},
			{file: "a b c=2 e", pays: "c e"},
			{file: "a b c d", flags: feb, pays: "a b c d"},
		},
		"a file that shares one row does not, and leaves that row in doubt": {
			{file: "a b c d", flags: jan, dies: 2, pays: "a", open: 1},
			{file: "d x y", pays: "d x y", open: 1},
			{file: "a b c d", flags: jan, refusal: "1 of 4 rows may have been sent with no batch since this batch began", open: 1},
			{file: "a b c", flags: janAgain, pays: "b c"},
		},
		"a batch goes on only under its name": {
			{file: "a b", flags: jan, pays: "a b"},
			{file: "a b", flags: feb, dies: 2, pays: "a", open: 1},
			{file: "a b c", flags: resume, refusal: `a run with no batch would send these rows again while run 2 in batch "feb"`, open: 1},
			{file: "a b", flags: resume, refusal: `in batch "feb"`, open: 1},
			{file: "a b", flags: feb, pays: "b"},
		},
		"last month's success does not stand for this month's failure": {
			{file: "a b", pays: "a b"},
			{file: "a b", flags: jan, pays: "a b"},
			{file: "a b", flags: feb, outcomes: outcome(call.Reverted, "b"), pays: "a"},
			{file: "a b", flags: retry, refusal: `in batch "feb", and before that in ["jan"]`},
			{file: "b c", flags: retry, refusal: "1 of 2 rows may belong to one"},
			{file: "a b c", flags: admission.Rerun{Batch: "feb", RetryFailed: true}, pays: "b c"},
		},
		"ids are scoped to a batch": {
			{file: "a", flags: jan, pays: "a"},
			{file: "a=2", flags: janAgain, refusal: "other content"},
			{file: "a=2", flags: resume, refusal: `in batch "jan"`},
			{file: "a=2", flags: feb, pays: "a"},
		},
		"a changed amount is refused, and the difference can be appended": {
			{file: ":ann=3236.46 :bob=5", flags: jan, pays: "row row"},
			{file: ":ann=3336.46 :bob=5", flags: jan, refusal: "pays 3336.46 to " + addressOf("ann").Hex() + ", who was sent 3236.46 on"},
			{file: ":ann=3336.46", flags: janAgain, refusal: "look like corrections"},
			{file: ":ann=3336.46", flags: resume, refusal: `no batch is named, and 1 of 1 rows may belong to one`},
			{file: ":ann=3236.46 :bob=5 :ann=100 :cy", flags: janAgain, pays: "row row"},
			{file: ":ann=3336.46 :bob=5", flags: feb, pays: "row row"},
		},
		"an amount that was not paid may change, once": {
			{file: ":ann=1 :bob", flags: jan, outcomes: outcome(call.Reverted, sheetOf(":ann=1")[0].ID), pays: "row"},
			{file: ":ann=2 :bob", flags: janAgain, pays: "row"},
			{file: ":ann=1 :bob", flags: admission.Rerun{Batch: "jan", RetryFailed: true}, refusal: "who was sent 2 on"},
		},
		"nor may a paid amount become that of a row which failed": {
			{file: ":ann=1 :ann=1.25", flags: jan, outcomes: outcome(call.Reverted, sheetOf(":ann=1")[0].ID), pays: "row"},
			{file: ":ann=1", flags: admission.Rerun{Batch: "jan", RetryFailed: true}, refusal: "who was sent 1.25 on"},
		},
		"with no batch or flag, only a related file is a correction": {
			{file: ":ann=10.25 :bob=5", pays: "row row"},
			{file: ":ann=11 :bob=5", refusal: "look like corrections"},
			{file: ":ann=10.3", refusal: "look like corrections"},
			{file: ":ann=10", refusal: "look like corrections"},
			{file: ":ann=11", flags: resume, refusal: "look like corrections"},
			{file: ":ann=11 :bob=6", dies: 2, pays: "row", open: 1},
			{file: ":ann=11 :bob=6", pays: "row"},
			{file: ":ann=12", outcomes: outcome(call.Reverted, sheetOf(":ann=12")[0].ID)},
			{file: ":ann=12", flags: retry, pays: "row"},
			{file: ":cy=1234567.89", pays: "row"},
			{file: ":cy=1234570", refusal: "look like corrections"},
		},
		"some of several equal rows are refused until all are paid": {
			{file: ":ann :bob :ann :bob", flags: jan, dies: 4, pays: "row row", open: 1},
			{file: ":ann :bob", flags: janAgain, refusal: `1 of the 2 equal rows that an earlier file had in batch "jan", of which 1 were paid`, open: 1},
			{file: ":ann :bob :ann :bob", flags: jan, dies: 2, pays: "row", open: 1},
			{file: ":ann :bob :bob", flags: janAgain, pays: "row"},
			{file: ":bob", flags: janAgain},
		},
		"a signed equal row is not counted as unpaid": {
			{file: ":ann :ann", flags: jan, dies: 1, open: 1},
			{file: ":ann", flags: janAgain, refusal: "of which 0 were paid and 1 more may have been", open: 1},
		},
		"a corrected copy of an unrelated file is unrelated too": {
			{file: ":ann=1 :bob=1 :cy=1", pays: "row row row"},
			{file: ":ann=3 :bob=3 :cy=3", dies: 2, pays: "row", open: 1},
			{file: ":ann=5 :bob=3 :cy=3", flags: resume, refusal: "who was sent 3 on", open: 1},
			{file: ":ann=3 :bob=3 :di=3", flags: resume, pays: "row row"},
		},
		"an equal row counts although it was appended and never signed": {
			{file: ":ann :bob :cy", pays: "row row row"},
			{file: ":ann :bob :cy :di :ann", flags: resume, dies: 1, open: 1},
			{file: ":ann", flags: resume, refusal: "no telling whether they were paid", open: 1},
		},
		"an id that had no effect may change": {
			{file: "a", outcomes: outcome(call.Reverted, "a")},
			{file: "a=2", pays: "a"},
		},
		"a rejected row was never sent": {
			{file: "a b", outcomes: outcome(call.Rejected, "a", "b")},
			{file: "a b", outcomes: outcome(call.Rejected, "b"), pays: "a"},
			{file: "a b", flags: resume, pays: "b"},
		},
		"only --retry-failed sends failures again, and never an unknown call": {
			{file: "a b c", outcomes: map[string]call.Status{"a": call.Reverted, "b": call.Expired, "c": call.Unknown}, pays: "c"},
			{file: "a b c", flags: resume},
			{file: "a b c", flags: retry, dies: 2, outcomes: outcome(call.Reverted, "a"), open: 1},
			{file: "a b c", pays: "b"},
			{file: "c=2", flags: retry, refusal: "whose status is unknown"},
		},
		"no retry behind a later call of the order key": {
			{file: "a/k b/k c/k", outcomes: map[string]call.Status{"a": call.Reverted, "c": call.Reverted}, pays: "b"},
			{file: "a/k", flags: retry},
			{file: "a/k b/k c/k", flags: retry, outcomes: outcome(call.Reverted, "c")},
			{file: "d/k", pays: "d"},
			{file: "a/k b/k c/k", flags: retry},
		},
		"a retried predecessor is not a later call": {
			{file: "a/k b/k", outcomes: outcome(call.Rejected, "a", "b")},
			{file: "a/k b/k", dies: 2, pays: "a", open: 1},
			{file: "a/k b/k", pays: "b"},
		},
		"a spreadsheet's changes to ids pay nobody twice": {
			{file: "007:ann 100:bob 2027-01-05:cy", pays: "007 100 2027-01-05"},
			{file: "7:ann 100:bob 2027-01-05:cy", refusal: `1 of 3 rows repeat a payment that was made under another id`},
			{file: "007:ann 100:bob 46392:cy 101:di", flags: resume, refusal: `under the id "2027-01-05"`},
			{file: "7:ann 46392:cy", flags: jan, pays: "7 46392"},
		},
		"nor beside a row that is not tried again": {
			{file: "a/k b/k 007:ann", outcomes: outcome(call.Reverted, "a"), pays: "b 007"},
			{file: "a/k b/k 7:ann", flags: retry, refusal: "another id"},
		},
		"nor does a dropped or added id column": {
			{file: "a:ann " + unnamed + ":bob", pays: "a " + unnamed},
			{file: unnamed + "0:ann", flags: retry, refusal: "another id"},
			{file: "b:bob", flags: resume, refusal: "another id"},
		},
		"nor a copy that is re-saved in mid-run": {
			{file: "01:ann 02:bob 03:cy", flags: jan, dies: 1, open: 1},
			{file: "1:ann 2:bob 3:cy", flags: admission.Rerun{Batch: "jan", Resume: true}, refusal: "another id", open: 1},
			{file: "01:ann 02:bob 03:cy", flags: jan, pays: "01 02 03"},
		},
		"nor the original, after its copy overtook it": {
			{file: "01:ann 02:bob", flags: jan, dies: 2, outcomes: outcome(call.Reverted, "01"), open: 1},
			{file: "1:ann 2:bob", pays: "1 2", open: 1},
			{file: "01:ann 02:bob", flags: jan, refusal: "another id", open: 1},
		},
		"the same payment under a fresh id is a new one": {
			{file: "inv-1:ann 1:bob 01:cy", pays: "inv-1 1 01"},
			{file: "inv-2:ann 2:bob", pays: "inv-2 2"},
			{file: "01:cy 02:cy", flags: resume, pays: "02"},
			{file: "03:cy", flags: admission.Rerun{Batch: "feb", Resume: true}, pays: "03"},
			{file: "03:cy", flags: admission.Rerun{Batch: "feb", Resume: true}},
		},
		"an empty source": {{file: "", refusal: "no calls"}},
	} {
		t.Run(name, func(t *testing.T) { newFixture(t).play(t, attempts) })
	}
}

func TestARowThatFormat1StoredMayHaveBeenCorrected(t *testing.T) {
	for _, flags := range []admission.Rerun{resume, janAgain} {
		f := newFixture(t)
		records := []journal.Record{{RunStarted: &journal.Run{ID: 1}}, {RunEnded: 1}}
		for _, c := range sheetOf(":ann=1.25 :bob=2.25") {
			ref := journal.Ref{Key: journal.Key{ID: c.ID, Batch: flags.Batch}, Run: 1, Content: c.Content()}
			records = append(records, journal.Record{Finished: []journal.Entry{{Ref: ref, Result: call.Result{Status: call.Succeeded}}}})
		}
		if _, err := f.open().Commit(t.Context(), records...); err != nil {
			t.Fatal(err)
		}
		f.play(t, []attempt{
			{file: ":ann=1 :bob=2", flags: flags, refusal: "whose recipient the journal did not record"},
			{file: ":ann=1 :bob=2.25", flags: flags, refusal: "whose recipient the journal did not record"},
			{file: ":ann=1.25 :bob=2.25 :cy", flags: flags, pays: "row"},
			{file: ":ann=1 :bob=2", flags: feb, pays: "row row"},
		})
	}
}

// Before there were payouts out of an allowance, those were JSON calls of transferFrom, named by that content.
func TestAPayoutFromAHolderMayBeACallThatFormat1Stored(t *testing.T) {
	content := sheetOf(":ann=5@safe")[0].Content()
	for _, id := range []string{call.RowID(content, 1), "ann-march"} {
		f := newFixture(t)
		paid := journal.Entry{Ref: journal.Ref{Key: journal.Key{ID: id}, Run: 1, Content: content}, Result: call.Result{Status: call.Succeeded}}
		_, err := f.open().Commit(t.Context(), journal.Record{RunStarted: &journal.Run{ID: 1}}, journal.Record{Finished: []journal.Entry{paid}}, journal.Record{RunEnded: 1})
		if err != nil {
			t.Fatal(err)
		}
		f.play(t, []attempt{
			{file: ":ann=5@safe", refusal: "another id"},
			{file: "bob=5@safe", pays: "bob"},
			{file: "a:ann=5@safe", flags: feb, pays: "a"},
		})
	}
}

func TestARunEndsOnlyOnceItsResultsAreSaved(t *testing.T) {
	f := newFixture(t)
	f.save = func(*Report) error { return errors.New("disk full") }
	if _, err := f.submit("a b", admission.Rerun{}); !errors.Is(err, ErrUnfinished) {
		t.Fatalf("got %v", err)
	}
	saved := 0
	f.save = func(report *Report) error { saved = report.Count(call.Succeeded); return nil }
	f.play(t, []attempt{{file: "a b"}})
	if saved != 2 {
		t.Errorf("saved %d successes, want 2", saved)
	}
}

func TestPendingRowsNameTheirOperation(t *testing.T) {
	f := newFixture(t)
	for _, steps := range []int{3, 0} { // stopped while sending, then while settling
		f.steps = steps
		report, _ := f.submit("a b c", admission.Rerun{})
		a, b, c := report.Results[0], report.Results[1], report.Results[2]
		if a.Status != call.Succeeded || b.Status != call.Pending || b.Placement == nil || b.Placement.Sequence != 1 || c != (call.Result{}) {
			t.Errorf("after %d steps: %+v", steps, report.Results)
		}
	}
}

func TestRerunsKeepTheCeiling(t *testing.T) {
	f := newFixture(t)
	f.play(t, []attempt{{file: "a b", dies: 1, open: 1}})
	for file, kept := range map[string]bool{"b a": true, "a b c": true, "x y": false} {
		open, err := admission.UnfinishedRuns(f.open().State(), KindFile)
		if err != nil {
			t.Fatal(err)
		}
		submission, err := admission.Identify(sheetOf(file), sheetOf(file).Digest(), resume, open, 1)
		if err != nil || (submission.KeptCeiling() == open[0].Ceiling) != kept {
			t.Errorf("%q: ceiling %v, error %v; want kept: %t", file, submission.KeptCeiling(), err, kept)
		}
	}
}

func TestCallsThatTheServiceHoldsAreRefused(t *testing.T) {
	f := newFixture(t)
	accepted := sheetOf("a").Call(0)
	entry := journal.Entry{Ref: journal.Ref{Key: journal.Key{ID: "a"}, Content: accepted.Content()}, Call: accepted}
	if _, err := f.open().Commit(context.Background(), journal.Record{Accepted: []journal.Entry{entry}}); err != nil {
		t.Fatal(err)
	}
	f.play(t, []attempt{{file: "a b", flags: resume, refusal: "calls that the service accepted"}})
}

func TestDailyCapCountsARunOnce(t *testing.T) {
	f := newFixture(t)
	var err error
	if f.policy, err = policy.Parse(`{"caps": [{"asset": "native", "per_day": "4"}]}`); err != nil {
		t.Fatal(err)
	}
	f.play(t, []attempt{
		{file: "a b c d e", refusal: "this would add 5"},
		{file: "a b c", dies: 1, open: 1},
		{file: "a b c", dies: 2, pays: "a", open: 1},
		{file: "a b c", pays: "b c"},
		{file: "x y", refusal: "count for 3, and this would add 2"},
		{file: "a b c d", flags: resume, pays: "d"},
	})
}

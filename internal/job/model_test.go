package job

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
)

// TestNoRowIsPaidTwice submits overlapping files under every flag, kills them at every step and
// gives some runs up.
func TestNoRowIsPaidTwice(t *testing.T) {
	rows := rapid.SampledFrom([]string{"a", "a=2", "b", "c", "d/k", "e/k", "f"})
	files := rapid.SliceOfNDistinct(rows, 1, 5, func(row string) byte { return row[0] })
	outcomes := rapid.SampledFrom([]call.Status{
		call.Succeeded, call.Succeeded, call.Succeeded, call.Reverted, call.Rejected, call.Expired, call.Unknown, call.Pending,
	})
	rapid.Check(t, func(t *rapid.T) {
		f := newFixture(t)
		f.outcome = func(string) call.Status { return outcomes.Draw(t, "outcome") }
		f.onSign = func(row journal.Ref) {
			for _, paid := range f.paid {
				askedFor := row.Batch != "" && paid.Batch != row.Batch
				if paid.ID == row.ID && !askedFor {
					t.Fatalf("%+v is signed, and %+v was paid", row, paid)
				}
			}
		}
		// Beside any files, two that overlap too little to be copies of each other.
		few := append([][]string{{"p", "q", "r"}, {"r"}}, rapid.SliceOfN(files, 0, 3).Draw(t, "files")...)
		var text string
		var flags admission.Rerun
		var begun bool // the last submit left its run unfinished

		submit := func(t *rapid.T) (refused bool) {
			f.steps = rapid.SampledFrom([]int{1, 0, 2, -1, 3, 4, 5, -1}).Draw(t, "steps")
			report, err := f.submit(text, flags)
			begun = report != nil && report.Run != journal.NoRun && err != nil
			switch {
			case errors.As(err, new(*admission.RerunError)), errors.As(err, new(*admission.OtherBatchError)):
				return true
			case err == nil:
				checkFinished(t, f, report, flags)
			case !errors.Is(err, errKilled):
				t.Fatal(err)
			}
			return false
		}
		t.Repeat(map[string]func(*rapid.T){
			"submit": func(t *rapid.T) {
				text = strings.Join(rapid.Permutation(rapid.SampledFrom(few).Draw(t, "file")).Draw(t, "rows"), " ")
				flags = admission.Rerun{
					Batch:  rapid.SampledFrom([]string{"", "", "jan", "feb"}).Draw(t, "batch"),
					Resume: rapid.Bool().Draw(t, "resume"), RetryFailed: rapid.Bool().Draw(t, "retry"),
				}
				submit(t)
			},
			"same command": func(t *rapid.T) {
				if mustGoOn := begun; text != "" && submit(t) && mustGoOn {
					t.Fatal("the same command did not go on with its run")
				}
			},
			"cancel": func(t *rapid.T) {
				history := f.open()
				// Seldom, or runs would hardly ever be unfinished side by side.
				if state := history.State(); len(state.Runs) > 0 && len(state.Operations) == 0 && rapid.IntRange(0, 7).Draw(t, "dice") == 5 {
					begun = false
					if _, err := history.Commit(context.Background(), journal.Record{RunEnded: state.Runs[0].ID}); err != nil {
						t.Fatal(err)
					}
				}
			},
		})
	})
}

func checkFinished(t *rapid.T, f *fixture, report *Report, flags admission.Rerun) {
	for i, result := range report.Results {
		row := report.Source.Call(i)
		paid := slices.ContainsFunc(f.paid, func(ref journal.Ref) bool { return ref.Content == row.Content() })
		if result.Status == call.Pending || result.Status == call.Succeeded && !paid {
			t.Fatalf("row %s is %s in a finished run; paid: %t", row.ID, result.Status, paid)
		}
	}
	if !flags.Resume && !flags.RetryFailed && report.Continues() == nil && report.AlreadyDone > report.Superseded {
		t.Fatalf("%d rows were skipped without a flag", report.AlreadyDone)
	}
	for _, run := range f.job.setup.Journal.State().Runs {
		if run.Digest == f.job.digest {
			t.Fatalf("run %d of the same file is still unfinished", run.ID)
		}
	}
}

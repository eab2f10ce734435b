package job

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
)

// TestNoRowIsPaidTwice submits overlapping files under every flag, kills them at every step and
// gives some runs up.
func TestNoRowIsPaidTwice(t *testing.T) {
	rows := rapid.SampledFrom([]string{"a", "a=corrected", "b", "c", "d/k", "e/k", "f"})
	files := rapid.SliceOfNDistinct(rows, 1, 5, func(row string) byte { return row[0] })
	fates := rapid.SampledFrom([]call.Status{
		call.Succeeded, call.Succeeded, call.Succeeded, call.Reverted, call.Rejected, call.Expired, call.Unknown, call.Pending,
	})
	rapid.Check(t, func(t *rapid.T) {
		w := newWorld(t)
		w.fate = func(string) call.Status { return fates.Draw(t, "fate") }
		inABatch := map[uint64]bool{} // the runs that were begun with --batch
		w.onSign = func(row journal.Ref) {
			for _, paid := range w.paid {
				askedFor := inABatch[row.Run] && paid.Batch != row.Batch && (paid.Batch != "" || paid.Run < row.Run)
				if paid.ID == row.ID && !askedFor {
					t.Fatalf("%+v is signed, and %+v was paid", row, paid)
				}
			}
		}
		// Beside any files, two that overlap too little to be copies of each other.
		few := append([][]string{{"p", "q", "r"}, {"r"}}, rapid.SliceOfN(files, 0, 3).Draw(t, "files")...)
		var text string
		var flags Rerun
		var begun bool // the last submit left its run unfinished

		submit := func(t *rapid.T) (refused bool) {
			inABatch[w.open().State().LastRun+1] = flags.Batch != ""
			w.steps = rapid.SampledFrom([]int{1, 0, 2, -1, 3, 4, 5, -1}).Draw(t, "steps")
			report, err := w.submit(text, flags)
			begun = report != nil && report.Run != 0 && err != nil
			switch {
			case errors.As(err, new(*RerunError)), errors.As(err, new(*UnfinishedError)):
				return true
			case err == nil:
				checkFinished(t, w, report, flags)
			case !errors.Is(err, errKilled):
				t.Fatal(err)
			}
			return false
		}
		t.Repeat(map[string]func(*rapid.T){
			"submit": func(t *rapid.T) {
				text = strings.Join(rapid.Permutation(rapid.SampledFrom(few).Draw(t, "file")).Draw(t, "rows"), " ")
				flags = Rerun{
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
				book := w.open()
				// Seldom, or runs would hardly ever be unfinished side by side.
				if state := book.State(); len(state.Runs) > 0 && len(state.Operations) == 0 && rapid.IntRange(0, 7).Draw(t, "dice") == 5 {
					begun = false
					if _, err := Cancel(context.Background(), Setup{Journal: book}, state.Runs[0]); err != nil {
						t.Fatal(err)
					}
				}
			},
		})
	})
}

func checkFinished(t *rapid.T, w *world, report *Report, flags Rerun) {
	for i, result := range report.Results {
		row := report.Source.Call(i)
		paid := slices.ContainsFunc(w.paid, func(ref journal.Ref) bool { return ref.Content == row.Content() })
		if result.Status == call.Pending || result.Status == call.Succeeded && !paid {
			t.Fatalf("row %s is %s in a finished run; paid: %t", row.ID, result.Status, paid)
		}
	}
	if !flags.Resume && !flags.RetryFailed && report.GoesOn() == nil && report.AlreadyDone > report.Superseded {
		t.Fatalf("%d rows were skipped without a flag", report.AlreadyDone)
	}
	for _, run := range w.job.Journal.State().Runs {
		if run.Digest == w.job.digest {
			t.Fatalf("run %d of the same file is still unfinished", run.ID)
		}
	}
}

package wallet

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func TestQuestionsShareOnlyBatchesThatHaveNotBegun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var sizes []int
		b := &batcher[int, int]{size: 40, atOnce: 1, run: func(_ context.Context, questions []int) ([]int, error) {
			sizes = append(sizes, len(questions))
			time.Sleep(time.Second)
			return questions, nil
		}}
		var askers sync.WaitGroup
		for i := range 51 {
			askers.Go(func() {
				if answer, err := b.ask(t.Context(), i); answer != i || err != nil {
					t.Errorf("question %d got %d (%v)", i, answer, err)
				}
			})
			synctest.Wait()
		}
		impatient, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		if _, err := b.ask(impatient, 0); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a caller that gave up got %v", err)
		}
		if askers.Wait(); !slices.Equal(sizes, []int{1, 40, 10}) {
			t.Errorf("the batches had the sizes %v", sizes)
		}
	})
}

package scan

import (
	"context"
	"sync"
)

// sideBySide is how many reads are under way at once. It also bounds how many answers are held.
const sideBySide = 16

// readEach reads items side by side, and uses the answers in order on the caller's goroutine. It stops at
// the first error of either.
func readEach[Item, Answer any](ctx context.Context, items []Item, read func(context.Context, Item) (Answer, error), use func(Item, Answer) error) error {
	type result struct {
		answer Answer
		err    error
	}
	var group sync.WaitGroup
	defer group.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	var pending []chan result
	for i, item := range items {
		for _, next := range items[i+len(pending) : min(i+sideBySide, len(items))] {
			done := make(chan result, 1)
			pending = append(pending, done)
			group.Go(func() {
				answer, err := read(ctx, next)
				done <- result{answer, err}
			})
		}
		first := <-pending[0]
		if pending = pending[1:]; first.err != nil {
			return first.err
		}
		if err := use(item, first.answer); err != nil {
			return err
		}
	}
	return nil
}

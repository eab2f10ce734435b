package wallet

import (
	"context"
	"slices"
	"sync"
)

// batcher lets concurrent callers share one slow step, such as a round trip to the node. A question goes at
// once if a worker is free. It never joins a batch that has begun, so no answer is older than its question.
type batcher[Question, Answer any] struct {
	// run answers each question, in order. It must end by itself, since no caller's context bounds it.
	run          func(context.Context, []Question) ([]Answer, error)
	size, atOnce int // of batches

	mu      sync.Mutex
	waiting []*inquiry[Question, Answer]
	workers int
}

type inquiry[Question, Answer any] struct {
	question  Question
	abandoned <-chan struct{}

	done   chan struct{}
	answer Answer
	err    error
}

// ask returns the answer to one question, or the error of its batch.
func (b *batcher[Question, Answer]) ask(ctx context.Context, question Question) (none Answer, _ error) {
	asked := &inquiry[Question, Answer]{question: question, abandoned: ctx.Done(), done: make(chan struct{})}
	b.mu.Lock()
	if b.waiting = append(b.waiting, asked); b.workers < b.atOnce {
		b.workers++
		go b.work(context.WithoutCancel(ctx))
	}
	b.mu.Unlock()
	select {
	case <-asked.done:
		return asked.answer, asked.err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

func (b *batcher[Question, Answer]) work(ctx context.Context) {
	for batch := b.take(); len(batch) > 0; batch = b.take() {
		questions := make([]Question, len(batch))
		for i, asked := range batch {
			questions[i] = asked.question
		}
		answers, err := b.run(ctx, questions)
		for i, asked := range batch {
			if asked.err = err; err == nil {
				asked.answer = answers[i]
			}
			close(asked.done)
		}
	}
}

// take gives a worker its next batch. If there is none, the worker must end.
func (b *batcher[Question, Answer]) take() []*inquiry[Question, Answer] {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.waiting = slices.DeleteFunc(b.waiting, (*inquiry[Question, Answer]).isAbandoned)
	batch := slices.Clone(b.waiting[:min(len(b.waiting), b.size)])
	if b.waiting = slices.Delete(b.waiting, 0, len(batch)); len(batch) == 0 {
		b.workers--
	}
	return batch
}

func (i *inquiry[Question, Answer]) isAbandoned() bool {
	select {
	case <-i.abandoned:
		return true
	default:
		return false
	}
}

package termio

import (
	"fmt"
	"io"
	"testing"
	"testing/synctest"
)

func TestAQueueDropsWholeLinesAndSaysSoOnceItsStreamMoves(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reader, writer := io.Pipe()
		var q *Queue
		q = NewQueue(writer, 20, func(dropped uint64) { fmt.Fprintln(q, "lost", dropped) })
		fmt.Fprintln(q, "stuck")
		synctest.Wait()
		for i := range 5 {
			fmt.Fprintln(q, "line", i)
		}
		go func() {
			q.Flush(t.Context())
			writer.Close()
		}()
		text, _ := io.ReadAll(reader)
		fmt.Fprintln(q, "to nobody")
		q.Flush(t.Context())
		if want := "stuck\nline 0\nline 1\nlost 3\n"; string(text) != want || q.Dropped() != 4 {
			t.Fatalf("got %q and dropped %d lines, want %q and 4", text, q.Dropped(), want)
		}
	})
}

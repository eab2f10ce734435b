package cli

import (
	"fmt"
	"sync/atomic"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/termio"
)

const (
	// A run that ends within progressAfter shows no bar. Off a terminal, progressLines separates the lines.
	progressAfter = time.Second
	progressLines = 5 * time.Second
)

// progress is a bar on a terminal, and a line now and then elsewhere.
type progress struct {
	io           *termio.Streams
	began, noted time.Time
	bars         *mpb.Progress
	bar          *mpb.Bar
	text         atomic.Pointer[string]
}

func newProgress(io *termio.Streams) *progress { return &progress{io: io} }

func (p *progress) show(now job.Progress) {
	if p.began.IsZero() {
		p.began, p.noted = time.Now(), time.Now()
	}
	text := describeProgress(now, time.Since(p.began))
	switch {
	case !p.io.ErrTerminal && time.Since(p.noted) >= progressLines:
		p.noted = time.Now()
		p.io.Notef("%s", text)
	case p.io.ErrTerminal && time.Since(p.began) >= progressAfter:
		text = " " + termio.Clean(text)
		p.text.Store(&text)
		if p.bar == nil {
			p.bars = mpb.New(mpb.WithOutput(p.io.Err))
			p.bar = p.bars.AddBar(int64(now.Total), mpb.BarWidth(24), mpb.BarRemoveOnComplete(),
				mpb.AppendDecorators(decor.Any(func(decor.Statistics) string { return *p.text.Load() })))
		}
		p.bar.SetCurrent(int64(now.Done))
	}
}

func (p *progress) close() {
	if p.bar != nil {
		p.bar.Abort(true)
		p.bars.Wait()
		p.bar = nil
	}
}

func describeProgress(now job.Progress, elapsed time.Duration) string {
	text := fmt.Sprintf("%d of %d done", now.Done, now.Total)
	if now.Failed > 0 {
		text += fmt.Sprintf(", %d failed", now.Failed)
	}
	if now.Waiting != nil {
		return text + "; " + explain(now.Waiting)
	}
	if now.Done > 0 {
		left := elapsed / time.Duration(now.Done) * time.Duration(now.Total-now.Done)
		text += fmt.Sprintf(", %.0f a second, %s left", float64(now.Done)/elapsed.Seconds(), left.Round(time.Second))
	}
	return text
}

package bench

import (
	"math"
	"testing"
	"time"

	"github.com/sei-lanes/lanes/internal/chain"
)

func TestSpanCountsTheFirstBlocksInterval(t *testing.T) {
	for _, c := range []struct {
		stamps    []uint64
		blockTime time.Duration
		want      float64
	}{
		{[]uint64{12, 24, 36}, 0, 36},
		{[]uint64{12}, 12 * time.Second, 12},
		{[]uint64{5, 5}, 0, 1},
		{[]uint64{5, 5, 6, 6}, 500 * time.Millisecond, 2},
		{[]uint64{5, 6, 7}, 500 * time.Millisecond, 3},
		{[]uint64{5, 6}, time.Hour, 4},                // a chain that was idle when dialled
		{[]uint64{0, 10}, 500 * time.Millisecond, 20}, // one that stalled
	} {
		var headers []chain.Header
		for _, stamp := range c.stamps {
			headers = append(headers, chain.Header{Time: stamp, GasUsed: 8, GasLimit: 1 << 50})
		}
		if span := spanOf(headers, c.blockTime, 32); math.Abs(span.Seconds-c.want) > 1e-9 || span.Fill != 0.25 {
			t.Errorf("%+v: got %+v", c, span)
		}
	}
}

func TestPercentile(t *testing.T) {
	var samples []time.Duration
	for ms := range 10 {
		samples = append(samples, time.Duration(ms+1)*time.Millisecond)
	}
	for share, want := range map[float64]float64{0: 1, 0.5: 5, 0.9: 9, 1: 10} {
		if got := percentile(samples, share); got != want {
			t.Errorf("percentile %v is %v, want %v", share, got, want)
		}
	}
}

func TestBar(t *testing.T) {
	for value, want := range map[float64]string{-1: "", 0: "", 0.5: "▌", 2.125: "██▏"} {
		if got := Bar(value, barWidth); got != want {
			t.Errorf("Bar(%v) is %q, want %q", value, got, want)
		}
	}
	if Bar(9, 1) != Bar(1, 1) || Bar(1, 0) != "" {
		t.Error("a bar is not bounded")
	}
}

func TestParseShape(t *testing.T) {
	for text, want := range map[string]Shape{
		"1 1": {1, 1, 32}, " 4  4 ": {4, 4, 128}, "32 8": {32, 8, 1024}, "2 2 5000": {2, 2, 5000}, "2 auto": {2, 0, 1024},
		"": {}, "4": {}, "4 4 4 4": {}, "0 4": {}, "257 4": {}, "4 x": {},
	} {
		if got, err := ParseShape(text); got != want || (err == nil) == (want == Shape{}) {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
}

func FuzzParseShape(f *testing.F) {
	f.Add("16 8 100")
	f.Fuzz(func(t *testing.T, text string) {
		if shape, err := ParseShape(text); err == nil && min(shape.Relayers, shape.Width+1, shape.Orders) < 1 {
			t.Errorf("%q gives %v", text, shape)
		}
	})
}

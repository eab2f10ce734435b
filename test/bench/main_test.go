// Package bench is `make bench`: the built binary against the standard rig and its variations.
// Every run gets a fresh chain, account and journal, and every result is checked against the chain.
package bench

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/termio"
)

var (
	scale     = flag.Float64("scale", 1, "multiply each case's number of calls, for a quick check")
	runs      = flag.Int("runs", 3, "report the median of this many runs")
	chartPath = flag.String("chart", "", "draw the comparison, if all of it ran, to this SVG file")
)

// tables collects the results, which would be lost among the benchmark lines if printed at once.
var tables strings.Builder

func TestMain(m *testing.M) {
	rig.Main(m)
	fmt.Print(tables.String())
}

func newTable(b *testing.B, title string, header ...any) *termio.Table {
	fmt.Fprintf(&tables, "\n%s (median of %d, scale %g)\n\n", title, *runs, *scale)
	table := termio.NewTable(&tables, header...)
	b.Cleanup(func() { _ = table.Flush() }) // a Builder cannot fail
	return table
}

func scaled(calls int) int { return max(int(float64(calls)**scale), 8) }

// median runs a case as a sub-benchmark. It reports false if the case failed or was not selected.
func median(b *testing.B, name string, measure func(*testing.B) result) (middle result, ok bool) {
	b.Run(name, func(b *testing.B) {
		results := make([]result, *runs)
		for i := range results {
			results[i] = measure(b)
		}
		slices.SortFunc(results, func(x, y result) int { return cmp.Compare(x.seconds, y.seconds) })
		middle, ok = results[len(results)/2], true
		b.ReportMetric(middle.seconds*1e9, "ns/op")
		b.ReportMetric(middle.rate(), "calls/s")
	})
	return middle, ok
}

func must[T any](value T, err error) T {
	if err != nil {
		fmt.Fprint(os.Stderr, tables.String())
		panic(err)
	}
	return value
}

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

func whole(value float64) string { return fmt.Sprintf("%.0f", value) }

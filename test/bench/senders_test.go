package bench

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/server/servertest"
)

// BenchmarkSenders runs one process for the three devnet profiles. Its cases run once, whatever -runs says.
func BenchmarkSenders(b *testing.B) {
	table := newTable(b, "Three senders in one process", "case", "result")
	b.Run("outage", func(b *testing.B) {
		calls := scaled(5000)
		others, returned := servertest.SendThroughAKillAndAnOutage(b, calls, time.Duration(*scale*float64(time.Minute)))
		table.Row(fmt.Sprintf("%d calls on each, through a kill and an outage", calls), "each ran once")
		table.Row("from the restart until the other two had finished", others.Round(100*time.Millisecond))
		table.Row("from the node's return until its sender had", returned.Round(100*time.Millisecond))
	})
	b.Run("idle", func(b *testing.B) {
		const most = 20e6
		u := rig.Bare(b)
		devnets := servertest.StartDevnets(b, u)
		one, three := idleMemory(b, u, devnets[:1]), idleMemory(b, u, devnets)
		each := (three - one) / 2
		table.Row("resident with one idle sender, and with three", fmt.Sprintf("%.1f MB, %.1f MB", one/1e6, three/1e6))
		table.Row("what an idle sender adds", fmt.Sprintf("%.1f MB", each/1e6))
		if each >= most {
			b.Errorf("an idle sender adds %.0f bytes", each)
		}
	})
}

// idleMemory is the most that a process has resident in half a minute of following its chains.
func idleMemory(b *testing.B, u *rig.User, devnets []*servertest.Devnet) float64 {
	s := servertest.StartOn(u, devnets)
	defer s.Kill()
	for _, d := range devnets {
		s.Sender(d.Name).AwaitReady(b)
	}
	samples := make([]float64, 10)
	for i := range samples {
		time.Sleep(3 * time.Second)
		samples[i] = s.Metric(b, "process_resident_memory_bytes")
	}
	return slices.Max(samples)
}

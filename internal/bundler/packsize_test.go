package bundler

import (
	"math/rand/v2"
	"testing"
	"time"
)

const fullPackGas = 8_000_000

// smallestPack runs simulations for so long, and returns the lowest limit that packs were given.
func smallestPack(p *packSizer, now *time.Time, span time.Duration, seconds func(millions float64) float64) uint64 {
	smallest := uint64(fullPackGas)
	for end := now.Add(span); now.Before(end); *now = now.Add(500 * time.Millisecond) {
		gas := p.simulationGas(fullPackGas, *now)
		p.sawSimulation(int(gas/25_000), gas, time.Duration(seconds(float64(gas)/1e6)*float64(time.Second)), *now)
		if limit := p.packGas(*now); limit > 0 {
			smallest = min(smallest, limit)
		}
	}
	return smallest
}

func TestPacksShrinkOnAQuadraticNodeAndGrowBack(t *testing.T) {
	var p packSizer
	now := time.Now()
	if got := smallestPack(&p, &now, time.Minute, func(m float64) float64 { return 0.02*m*m + 0.005*m }); got != 2_000_000 {
		t.Errorf("packs shrank to %d gas", got)
	}
	smallestPack(&p, &now, verdictLasts, func(m float64) float64 { return 0.01 * m })
	if limit := p.packGas(now); limit != 0 {
		t.Errorf("packs are still held to %d gas", limit)
	}
}

func TestPacksStayWholeOnASlowNoisyLinearNode(t *testing.T) {
	var p packSizer
	now, rng, load := time.Now(), rand.New(rand.NewPCG(1, 2)), 1.0
	got := smallestPack(&p, &now, 10*time.Hour, func(m float64) float64 {
		if rng.IntN(10) == 0 {
			load = 1 + 4*rng.Float64()
		}
		return 0.05*m*load*(1+rng.Float64()) + 0.1*rng.ExpFloat64()
	})
	if got != fullPackGas {
		t.Errorf("packs shrank to %d gas", got)
	}
}

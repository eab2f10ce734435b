package bundler

import (
	"slices"
	"time"
)

const (
	// A simulation that takes the node less than this is no trouble, however its time grows.
	slowSimulation = 200 * time.Millisecond
	// Below these, a smaller pack would spend too much on its own overhead.
	fewestCallsToShrink = 32
	smallestPackGas     = 1_000_000

	samplesPerSize = 5
	longestTrial   = time.Minute
	// verdictLasts is how long packs stay small, or are left alone, after a trial.
	verdictLasts = 3 * time.Minute
)

// packSizer shrinks packs on a node whose time grows faster than they do. Sei's stacks a cache layer for each
// call of a transaction, so its time is quadratic. After a slow simulation, the sizer compares simulations
// of that size with ones of half the size, in turns, so that a change in the node's load affects both.
type packSizer struct {
	limit      uint64 // of a pack's gas
	limitUntil time.Time
	nextTrial  time.Time

	trialGas    uint64
	trialUntil  time.Time
	whole, half []float64 // seconds for each gas
}

// packGas is the most gas that a pack should take, or zero for any amount.
func (p *packSizer) packGas(now time.Time) uint64 {
	if now.Before(p.limitUntil) {
		return p.limit
	}
	return 0
}

// simulationGas is how much of the wanted gas to put in the next simulations.
func (p *packSizer) simulationGas(wanted uint64, now time.Time) uint64 {
	if now.Before(p.trialUntil) && len(p.half) < len(p.whole) {
		return min(wanted, p.trialGas/2)
	}
	if limit := p.packGas(now); limit > 0 {
		return min(wanted, limit)
	}
	return wanted
}

// sawSimulation notes how long the node worked on one.
func (p *packSizer) sawSimulation(calls int, gas uint64, took time.Duration, now time.Time) {
	if !now.Before(p.trialUntil) {
		if took < slowSimulation || calls < fewestCallsToShrink || gas < 2*smallestPackGas || now.Before(p.nextTrial) {
			return
		}
		p.trialGas, p.trialUntil, p.whole, p.half = gas, now.Add(longestTrial), nil, nil
	}
	switch share, each := float64(gas)/float64(p.trialGas), took.Seconds()/float64(gas); {
	case share > 0.8 && share < 1.25:
		p.whole = append(p.whole, each)
	case share > 0.4 && share < 0.6:
		p.half = append(p.half, each)
	}
	if min(len(p.whole), len(p.half)) < samplesPerSize {
		return
	}
	// For each gas, a linear node takes as long at either size, and a quadratic one twice as long. Noise only
	// adds time, so the quickest whole simulation is compared with one of the slowest halves.
	const clearlySlower = 1.4
	slices.Sort(p.half)
	if p.trialUntil = now; slices.Min(p.whole) > clearlySlower*p.half[len(p.half)*3/4] {
		p.limit, p.limitUntil = p.trialGas/2, now.Add(verdictLasts)
	} else {
		p.nextTrial = now.Add(verdictLasts)
	}
}

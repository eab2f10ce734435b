package journal

import "github.com/sei-lanes/lanes/internal/call"

// effectsByPosition spreads the spans of a settled operation over its calls.
func effectsByPosition(spans []EffectsSpan, calls int) ([]*call.Effects, error) {
	effects, next := make([]*call.Effects, calls), 0
	for _, span := range spans {
		if span.Position < next || span.Count < 1 || span.Count > calls-span.Position {
			return nil, invalid("the effects at position %d are out of order or range", span.Position)
		}
		next = span.Position + span.Count
		for i := span.Position; i < next; i++ {
			effects[i] = span.Effects
		}
	}
	return effects, nil
}

// shareEffects replaces a copy of call.PaidInFull, such as decoding makes, with the shared one.
func shareEffects(effects *call.Effects) *call.Effects {
	if effects != nil && *effects == *call.PaidInFull {
		return call.PaidInFull
	}
	return effects
}

package journal

import (
	"context"
	"math"

	"github.com/sei-lanes/lanes/internal/call"
)

// Naming gives the call of a recovered outcome its real names.
type Naming struct {
	Serial uint64
	Key    Key
}

// Name renames recovered calls, and returns once that is durable. It may be repeated. It does nothing
// during a rehearsal.
func (j *Journal) Name(ctx context.Context, namings []Naming) error {
	if len(namings) == 0 || j.rehearsing.Load() {
		return nil
	}
	return j.changeExclusively(ctx, doNothing, func() error {
		all, err := j.Outcomes(ctx, 0, math.MaxInt32)
		if err != nil {
			return err
		}
		bySerial, byKey := map[uint64]Key{}, map[Key]Key{}
		for _, naming := range namings {
			bySerial[naming.Serial] = naming.Key
		}
		for _, outcome := range all {
			if key, named := bySerial[outcome.Serial]; named {
				byKey[outcome.Key] = key
			}
		}
		outcomes := make([]IndexedOutcome, len(all))
		for i := range all {
			if key, named := byKey[all[i].Key]; named {
				all[i].Key = key
			}
			outcomes[i] = indexed(&all[i])
		}
		for _, old := range j.state.unknown.list() {
			if key, named := byKey[old.Key]; named {
				j.state.unknown.remove(call.TagOf(old.ID), old.Key)
				j.state.unknown.add(call.TagOf(key.ID), unresolved{key, old.Serial})
			}
		}
		if _, err := j.store.Forget(EndOfTime, nil); err != nil {
			return err
		}
		return j.store.Archive(outcomes)
	})
}

package journal

import (
	"cmp"
	"context"
	"slices"

	"github.com/sei-lanes/lanes/internal/call"
)

// Naming gives the call of a recovered outcome its real names, and its notes if it has none.
type Naming struct {
	Serial uint64     `json:"serial"`
	Key    Key        `json:"key"`
	Notes  call.Notes `json:"notes,omitempty"`
}

func (n Naming) apply(outcome *Entry) {
	outcome.Key, outcome.Notes = n.Key, cmp.Or(outcome.Notes, n.Notes)
}

// Name renames recovered calls, in all their outcomes, and returns once that is durable. It may be
// repeated. It does nothing during a rehearsal.
func (j *Journal) Name(ctx context.Context, namings []Naming) error {
	if len(namings) == 0 || j.rehearsing.Load() {
		return nil
	}
	return j.exclusively(ctx, func() error {
		stored, err := j.archiveCallsOf(ctx, namings)
		if err != nil {
			return err
		}
		changes, err := j.renamings(ctx, namings, stored)
		if err != nil || len(changes) == 0 {
			return err
		}
		if err = j.store.Archive().Rename(changes); err == nil {
			err = j.reviewUnknown(context.WithoutCancel(ctx))
		}
		if err != nil {
			return j.stopWrites(err)
		}
		return nil
	})
}

// archiveCallsOf returns the keys that the named calls have now. Only the archive is renamed, so it also
// compacts if any of their outcomes is still in the log.
func (j *Journal) archiveCallsOf(ctx context.Context, namings []Naming) ([]Key, error) {
	serials, stored := make([]uint64, len(namings)), make([]Key, len(namings))
	for i, naming := range namings {
		if err := checkRef(Ref{Key: naming.Key}); err != nil {
			return nil, err
		}
		serials[i] = naming.Serial
	}
	if slices.Max(serials) > j.state.durable.archived() || j.outdated.Load() {
		if err := j.compactNow(); err != nil {
			return nil, err
		}
	}
	err := j.archive().BySerial(ctx, serials, func(i int, outcome Entry) {
		if outcome.Recovered {
			stored[i] = outcome.Key
		}
	})
	if err != nil {
		return nil, err
	}
	if at := slices.Index(stored, Key{}); at >= 0 {
		return nil, invalid("outcome %d is not that of a recovered call", serials[at])
	}
	if slices.ContainsFunc(stored, func(key Key) bool { return j.state.find(key) != nil }) {
		return stored, j.compactNow()
	}
	return stored, nil
}

// renamings extends namings to every outcome of their calls, and leaves out those that change nothing.
func (j *Journal) renamings(ctx context.Context, namings []Naming, stored []Key) (changes []Naming, err error) {
	err = j.findArchived(ctx, tagsOf(idsOf(stored)), j.state.durable.archived(), func(i int, outcome Entry) {
		named := outcome
		if namings[i].apply(&named); outcome.Same(stored[i]) && named.Ref != outcome.Ref {
			changes = append(changes, Naming{outcome.Serial, named.Key, named.Notes})
		}
	})
	return changes, err
}

// reviewUnknown brings the unknown calls into line with the archive, where Name may have renamed one, or
// given its name to a later outcome. The log learns of that only with its next snapshot.
func (j *Journal) reviewUnknown(ctx context.Context) error {
	through := j.state.durable.archived()
	archived := slices.DeleteFunc(j.state.unknown.list(), func(u unresolved) bool { return u.Serial > through })
	if len(archived) == 0 || j.outdated.Load() || j.state.durable.Move != (move{}) {
		return nil
	}
	keys := make([]Key, len(archived))
	for i, unknown := range archived {
		keys[i] = unknown.Key
	}
	if err := j.archive().BySerial(ctx, serialsOf(archived), func(i int, outcome Entry) { keys[i] = outcome.Key }); err != nil {
		return err
	}
	latest, err := j.latestOf(ctx, keys)
	if err != nil {
		return err
	}
	for _, unknown := range archived {
		j.state.unknown.remove(call.TagOf(unknown.ID), unknown.Key)
	}
	for i, unknown := range archived {
		if latest[i] != nil && latest[i].Serial == unknown.Serial {
			j.state.unknown.add(call.TagOf(keys[i].ID), unresolved{keys[i], unknown.Serial})
		}
	}
	j.publish(j.state)
	return nil
}

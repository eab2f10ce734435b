package journal

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"sync/atomic"

	"github.com/sei-lanes/lanes/internal/journal/disk"
	"github.com/sei-lanes/lanes/internal/journal/wal"
)

// logArchive is the Archive on a simulated disk, which SQLite cannot use. It keeps its outcomes in memory,
// and a log of its changes in a file.
type logArchive struct {
	memoryArchive
	fs       disk.FS
	path     string
	readOnly bool
	log      *wal.Log[archiveChange]      // nil until the file exists, and when read-only
	current  atomic.Pointer[outcomeIndex] // nil once closed
	spooled  atomic.Pointer[[]*Entry]     // by place
}

// archiveChange has one field set.
type archiveChange struct {
	Add    *addedOutcomes     `json:"add,omitempty"`
	Rename []Naming           `json:"rename,omitempty"`
	Forget *forgottenOutcomes `json:"forget,omitempty"`
	Spool  *addedCalls        `json:"spool,omitempty"`
	Sweep  uint64             `json:"sweep,omitempty"`
}

type addedOutcomes struct {
	After    uint64   `json:"after"`
	Outcomes []*Entry `json:"outcomes"`
}

type forgottenOutcomes struct {
	Through uint64   `json:"through"`
	Keep    []uint64 `json:"keep"`
}

func newLogArchive(options Options, path string) *logArchive {
	a := &logArchive{fs: options.FS, path: path, readOnly: options.ReadOnly}
	a.indexed = func(context.Context) (*outcomeIndex, error) {
		if index := a.current.Load(); index != nil {
			return index, nil
		}
		return nil, fs.ErrClosed
	}
	return a
}

func (a *logArchive) load(context.Context) error {
	var outcomes, spooled []*Entry
	replay := func(change archiveChange) error {
		outcomes, spooled = change.apply(outcomes), change.applyToSpool(spooled)
		return nil
	}
	found, err := a.fs.Exists(a.path)
	if found && a.readOnly {
		err = wal.Read(a.fs, a.path, replay)
	} else if found {
		a.log, err = wal.Open(a.fs, a.path, replay)
	}
	if err != nil {
		return err
	}
	for _, outcome := range outcomes {
		outcome.Effects = shareEffects(outcome.Effects)
	}
	a.spooled.Store(&spooled)
	a.current.Store(newOutcomeIndex(outcomes))
	return nil
}

// apply leaves the list that it is given as it was, since readers may be using it.
func (c archiveChange) apply(outcomes []*Entry) []*Entry {
	outcomes = slices.DeleteFunc(slices.Clone(outcomes), func(e *Entry) bool {
		return c.Add != nil && e.Serial > c.Add.After || c.Forget != nil && e.Serial <= c.Forget.Through && !slices.Contains(c.Forget.Keep, e.Serial)
	})
	if c.Add != nil {
		outcomes = append(outcomes, c.Add.Outcomes...)
	}
	for _, naming := range c.Rename {
		if at := slices.IndexFunc(outcomes, func(e *Entry) bool { return e.Serial == naming.Serial }); at >= 0 {
			outcomes[at] = new(*outcomes[at])
			naming.apply(outcomes[at])
		}
	}
	return outcomes
}

func (a *logArchive) write(change archiveChange) (err error) {
	if a.log == nil {
		if a.log, err = wal.Open(a.fs, a.path, func(archiveChange) error { return errors.New("another process has written it") }); err != nil {
			return err
		}
	}
	if err := a.log.Append(change); err != nil {
		return err
	}
	a.spooled.Store(new(change.applyToSpool(*a.spooled.Load())))
	a.current.Store(newOutcomeIndex(change.apply(a.current.Load().outcomes)))
	return nil
}

func (a *logArchive) Add(after uint64, outcomes []*Entry) error {
	return a.write(archiveChange{Add: &addedOutcomes{after, outcomes}})
}

func (a *logArchive) Rename(namings []Naming) error { return a.write(archiveChange{Rename: namings}) }

func (a *logArchive) Forget(through uint64, keep []uint64) error {
	return a.write(archiveChange{Forget: &forgottenOutcomes{through, keep}})
}

func (a *logArchive) Close() error {
	if a.current.Store(nil); a.log == nil {
		return nil
	}
	return a.log.Close()
}

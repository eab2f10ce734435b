package journal

import (
	"context"
	"iter"
	"time"
)

// A Database keeps journals somewhere that several processes can share, in place of a file.
type Database interface {
	// Open returns the store of the journal that the options identify. The options have their
	// defaults filled in. Unless they say ReadOnly, Open first makes this process the journal's
	// one writer. While another process is the writer, it fails with ErrLocked, or waits if they
	// say Standby.
	Open(ctx context.Context, options Options) (Store, error)
}

// A Store keeps one journal: a log of items, and an archive of the outcomes that compaction has
// taken out of the log. It does not interpret what it keeps, except that an outcome which was archived
// with call.PaidInFull must come back with that same pointer.
//
// A store retries whatever is worth retrying, so its errors are final. It refuses writes once
// another process has become the writer. Append, Archive or Forget, a rewrite, and any number of
// look-ups may all run at the same time.
type Store interface {
	// Location names the store in messages. It holds no credentials.
	Location() string

	// Read passes the log to a replay: the latest snapshot, then each later commit. A second call
	// may pass only the commits that were added since the first. A journal that does not exist
	// reads as EmptySnapshot, which a writer also stores. Damage is reported as ErrUnusable.
	Read(ctx context.Context, into *Replay) error
	// Append adds commits to the log, all or none, and returns once they are durable. Calls do not
	// overlap. After an error the commits may or may not be stored.
	Append(commits []Item) error
	// Mark notes where the log ends now; it does not overlap with Append. The function that it
	// returns atomically and durably replaces everything before that point with a snapshot.
	Mark() (rewrite func(snapshot iter.Seq[Item]) error)

	// Archive stores outcomes, which come in rising order of serial. After a crash, the same ones
	// may come again. Neither Archive nor Forget need be durable before the next rewrite.
	Archive(outcomes []IndexedOutcome) error
	// Forget drops the archived outcomes from before a time, except those whose serials are in
	// keep, which is sorted.
	Forget(before time.Time, keep []uint64) (Forgotten, error)

	// Find passes visit the latest archived outcome of each id in each batch, with the id's index.
	// It may pass earlier outcomes of the same call first. An id that is absent is not an error.
	Find(ctx context.Context, ids []string, visit func(index int, outcome Entry)) error
	// FindByContent passes visit every archived outcome that has one of the content keys, with the
	// key's index. That includes outcomes that later ones have replaced.
	FindByContent(ctx context.Context, keys []string, visit func(index int, outcome Entry)) error
	// LastRan returns, for each order key, the highest serial archived with that RanOrder, or zero.
	LastRan(ctx context.Context, orders []string) ([]uint64, error)
	// Outcomes returns the first archived outcomes after a serial, in order, up to a limit.
	Outcomes(ctx context.Context, afterSerial uint64, limit int) ([]Entry, error)

	// Held returns nil while this process is the one writer, and ErrLapsed while that is in doubt.
	// It is called before every signature, so it must be cheap.
	Held() error
	// Interrupt makes current and later calls give up, instead of waiting for a store that is out
	// of reach.
	Interrupt()
	// Close lets another process become the writer. Look-ups fail afterwards.
	Close() error
}

// IndexedOutcome is a finished call, with the keys other than its id that a store must find it by.
// An empty key is not indexed.
type IndexedOutcome struct {
	*Entry
	RanOrder   string // the call's order key, if it ran
	ContentKey string // the call's content, if it belongs to a run and may have had an effect
}

func indexed(e *Entry) IndexedOutcome {
	outcome := IndexedOutcome{Entry: e}
	if e.Status.Ran() {
		outcome.RanOrder = e.Order
	}
	if e.foundByContent() {
		outcome.ContentKey = string(e.Content[:])
	}
	return outcome
}

// Forgotten counts what Store.Forget dropped. A call that was tried again has several outcomes,
// and counts as forgotten only when its latest one is dropped.
type Forgotten struct{ Outcomes, Calls int }

package journal

import (
	"context"
	"iter"
)

// A Database keeps journals somewhere that several processes can share, in place of a file.
type Database interface {
	// Open returns the store of the journal that the options identify. The options have their
	// defaults filled in. Unless they say ReadOnly, Open first makes this process the journal's
	// one writer. While another process is the writer, it fails with ErrLocked, or waits if they
	// say Standby.
	Open(ctx context.Context, options Options) (Store, error)
	// List says whose journals it has, the latest first.
	List(ctx context.Context) ([]Identity, error)
}

// A Store keeps one journal: a log of items, and an archive of the outcomes that compaction has
// taken out of the log. It does not interpret the items.
//
// A store retries whatever is worth retrying, so its errors are final. It refuses writes once
// another process has become the writer. Append, a rewrite, and uses of the archive
// may all run at the same time.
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
	// returns atomically and durably replaces everything before that point with a snapshot. It also
	// deletes what Format1 reads.
	Mark() (rewrite func(snapshot iter.Seq[Item]) error)

	// Archive returns the archive. Nothing may use it before Read has succeeded.
	Archive() Archive
	// Format1 returns the outcomes that the latest Read found archived in format 1.
	Format1() Format1Outcomes

	// Held returns nil while this process is the one writer, and ErrLapsed while that is in doubt.
	// It is called before every signature, so it must be cheap.
	Held() error
	// Interrupt makes current and later calls give up, instead of waiting for a store that is out
	// of reach.
	Interrupt()
	// Close lets another process become the writer. Look-ups fail afterwards.
	Close() error
}

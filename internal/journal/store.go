package journal

import (
	"context"
	"iter"
	"time"

	"github.com/sei-lanes/lanes/internal/journal/archive"
)

// store keeps a journal's items and its archived outcomes. It knows nothing of what records mean.
// Its errors are final: whatever is worth retrying, it has retried.
type store interface {
	// read replays the stored items. When called again it may pass only the commits since.
	read(ctx context.Context, into *replay) error
	// append makes commits durable, all or none. Calls do not overlap.
	append(commits []item) error
	// mark notes the end of what has been appended, and returns a function that atomically
	// replaces everything before it with a snapshot, while appends go on.
	mark() (rewrite func(snapshot iter.Seq[item]) error)

	// keep archives outcomes, by rising serial. Neither it nor forget need be durable before the
	// next rewrite.
	keep(outcomes []*held) error
	// forget drops the archived outcomes from before a time, except those with spared serials.
	forget(before time.Time, spared []uint64) (archive.Dropped, error)

	// find passes visit the latest archived outcome of each id in each batch, perhaps after
	// earlier ones.
	find(ctx context.Context, ids []string, visit func(index int, outcome Entry)) error
	// findEffects passes visit the archived outcomes that have each effect, even replaced ones.
	findEffects(ctx context.Context, effects []string, visit func(index int, outcome Entry)) error
	lastRan(ctx context.Context, orders []string) ([]uint64, error)
	outcomes(ctx context.Context, afterSerial uint64, limit int) ([]Entry, error)

	// held fails unless this process is the one writer.
	held() error
	// interrupt makes calls give up instead of waiting for a store that is out of reach.
	interrupt()
	close() error
}

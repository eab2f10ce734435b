package journal

import (
	"context"
	"fmt"
)

// checkArchive fails unless the archive has the outcomes that the log counts on. The two are separate
// files or tables, so a backup may hold them from different moments.
func (j *Journal) checkArchive(ctx context.Context) error {
	seen := j.state.durable
	last := seen.archived()
	if last == 0 || seen.Move != (move{}) || j.outdated.Load() {
		return nil
	}
	count, err := j.archive().Count(ctx, last)
	if want := last - seen.Pruned; err == nil && count < want {
		err = fmt.Errorf("the database holds %d of the %d that the log counts on", count, want)
	}
	sameHistory := true
	if err == nil && !seen.LastArchived.IsZero() {
		err = j.archive().BySerial(ctx, []uint64{last}, func(_ int, outcome Entry) { sameHistory = outcome.Time.Equal(seen.LastArchived) })
	}
	if !sameHistory {
		err = fmt.Errorf("outcome %d in the database is not the one that this log wrote", last)
	}
	return j.archiveError(ctx, err)
}

func (j *Journal) archiveError(ctx context.Context, err error) error {
	if err == nil || ctx.Err() != nil {
		return err
	}
	return &ArchiveError{InFile: j.options.Database == nil, Err: err}
}

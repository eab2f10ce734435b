package journal

import (
	"context"
	"iter"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
)

// An Archive holds the outcomes that compaction has taken out of the log. The log says up to which serial
// they count. Any beyond it were left by an interrupted compaction, or by a later life of a restored log.
//
// Each change is all or nothing, and durable when it returns. Changes do not overlap with each other, but
// do with any number of look-ups.
type Archive interface {
	archiveReader
	spoolTable
	// Add replaces whatever follows a serial with outcomes, which come by rising serial.
	Add(after uint64, outcomes []*Entry) error
	// Rename gives outcomes other keys and notes.
	Rename(namings []Naming) error
	// Forget drops the outcomes up to a serial, except those in keep, which is sorted.
	Forget(through uint64, keep []uint64) error
}

// archiveReader finds outcomes. Its indexes hold hashes, so any look-up but BySerial may also give outcomes
// that were not asked for, and ByContent may give one twice.
type archiveReader interface {
	// ByID passes visit the outcomes of the ids that have some tags, in no order, each with its tag's index.
	ByID(ctx context.Context, tags []call.Tag, visit func(index int, outcome Entry)) error
	// ByContent does the same for the outcomes that a search by content covers.
	ByContent(ctx context.Context, contents []call.Digest, visit func(index int, outcome Entry)) error
	// ByRecipient does the same for payments.
	ByRecipient(ctx context.Context, recipients []common.Address, visit func(index int, outcome Entry)) error
	// BySerial does the same for serials.
	BySerial(ctx context.Context, serials []uint64, visit func(index int, outcome Entry)) error
	// LastRan returns, for each order key, the highest serial up to a limit of a call that ran, or zero.
	LastRan(ctx context.Context, orders []string, through uint64) ([]uint64, error)
	// Scan yields the outcomes in a span that a filter selects, by serial, in pages of a size.
	Scan(ctx context.Context, within span, filter Filter, size int) iter.Seq2[[]Entry, error]
	// ShortKeys lists the keys of the outcomes up to a serial: those of a batch and perhaps others, or with nil all.
	ShortKeys(ctx context.Context, through uint64, batch *string) ([]shortKey, error)
	// LastOfBatches lists, in no order, the highest serial up to a limit of each named batch.
	LastOfBatches(ctx context.Context, through uint64) ([]uint64, error)
	// Count counts the outcomes up to a serial.
	Count(ctx context.Context, through uint64) (uint64, error)
}

// span is the serials above after, up to and including through.
type span struct{ after, through uint64 }

// archive returns where the outcomes that have left memory are read. Call it after reading the state.
func (j *Journal) archive() archiveReader {
	if old := j.format1.Load(); old != nil {
		return old
	}
	return j.store.Archive()
}

// addPages replaces all that an archive holds, and returns the number of outcomes.
func addPages(archive Archive, pages iter.Seq2[[]Entry, error]) (count uint64, err error) {
	// Large transactions are much cheaper for each outcome than small ones.
	const perTransaction = 8 * pageSize
	var outcomes []*Entry
	var after uint64
	for page, err := range pages {
		if err != nil {
			return 0, err
		}
		for i := range page {
			outcomes = append(outcomes, &page[i])
		}
		if count += uint64(len(page)); len(outcomes) >= perTransaction {
			if err := archive.Add(after, outcomes); err != nil {
				return 0, err
			}
			after, outcomes = outcomes[len(outcomes)-1].Serial, nil
		}
	}
	return count, archive.Add(after, outcomes)
}

package journal

import (
	"cmp"
	"errors"
	"iter"
	"maps"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal/format1"
)

// formatVersion rises with any change that an earlier release would misread. Format 2 keeps finished calls
// in SQL tables with their payments, and has the records that follow the chain.
const oldestFormat, formatVersion = 1, 2

// pendingPerItem keeps the lines of a snapshot short, however many calls wait.
const pendingPerItem = 512

// Item is one element of a journal's log, which a store keeps as JSON without looking inside.
// A log is a snapshot (a header, then its pending calls) followed by commits.
type Item struct {
	Header  *header     `json:"header,omitempty"`
	Pending []*memEntry `json:"pending,omitempty"`
	Commit  *commit     `json:"commit,omitempty"`
}

// EmptySnapshot is the whole log of a new journal.
func EmptySnapshot(identity Identity) Item {
	return Item{Header: &header{Version: formatVersion, Identity: identity}}
}

// header begins a snapshot. Every outcome up to its Serial is in the archive, and so is every spooled call.
type header struct {
	Version int `json:"version"`
	Identity
	totals
	Tables       []format1.Table                  `json:"tables,omitempty"` // only in format 1, in a file
	Pending      int                              `json:"pending,omitempty"`
	Runs         []Run                            `json:"runs,omitempty"`
	EqualRows    []EqualRows                      `json:"equal_rows,omitempty"`
	Tokens       []Token                          `json:"tokens,omitempty"`
	Cursors      []Cursor                         `json:"cursors,omitempty"`
	Operations   []Operation                      `json:"operations,omitempty"`
	Unsafe       []UnsafeOperation                `json:"unsafe,omitempty"`
	Transactions map[common.Address][]Transaction `json:"transactions,omitempty"`
	Sequences    map[uint64]uint64                `json:"sequences,omitempty"`
	Spent        map[common.Address]*big.Int      `json:"spent,omitempty"`
	Charges      []Charged                        `json:"charges,omitempty"`
	HeldInSpool  map[common.Address]*big.Int      `json:"held_in_spool,omitempty"`
	Unknown      []unresolved                     `json:"unknown,omitempty"`
}

// snapshot is the durable state at one moment. It shares nothing that can change.
type snapshot struct {
	header
	calls []*memEntry // pending and not spooled, in no order
}

func (s *state) snapshot(identity Identity) *snapshot {
	h := header{
		Version: formatVersion, Identity: identity, totals: s.durable, Pending: s.durable.pending,
		Runs: byKey(s.runs.durable), EqualRows: byKey(s.equalRows.durable), Tokens: s.tokenList(), Cursors: byKey(s.cursors.durable),
		Operations: bySlot(s.operations.durable), Unsafe: s.unsafeByBlock(),
		Transactions: s.sentTransactions(),
		Sequences:    map[uint64]uint64{},
		Spent:        map[common.Address]*big.Int{},
	}
	if last := len(h.recent) - 1; last >= 0 {
		h.LastArchived = h.recent[last].Time
	}
	if last := len(h.Spool.unstored) - 1; last >= 0 {
		h.Spool.LastStored = h.Spool.unstored[last].Time
	}
	h.HeldInSpool = maps.Clone(s.heldInSpool.durable)
	maps.Copy(h.Sequences, s.sequences.durable)
	maps.Copy(h.Spent, s.spent.durable)
	for _, b := range s.charges.durable {
		h.Charges = append(h.Charges, b.list()...)
	}
	h.Unknown = s.unknown.list()
	return &snapshot{h, pendingIn(maps.Values(s.calls.durable))}
}

func byKey[K cmp.Ordered, V any](values map[K]*V) []V {
	var sorted []V
	for _, key := range slices.Sorted(maps.Keys(values)) {
		sorted = append(sorted, *values[key])
	}
	return sorted
}

func (s *snapshot) items() iter.Seq[Item] {
	return func(yield func(Item) bool) {
		if !yield(Item{Header: &s.header}) {
			return
		}
		for calls := range slices.Chunk(byArrival(s.calls), pendingPerItem) {
			if !yield(Item{Pending: calls}) {
				return
			}
		}
	}
}

// Replay rebuilds a journal's state from stored items. Readers see none of it until it is complete.
type Replay struct {
	identity Identity
	state    *state // nil before the first header
	shared   bool   // readers use this state, so only the Journal may publish its changes
	missing  int    // pending calls that the header counts and that have not been read yet
	logSize  logSize
	outdated bool // the header has an earlier format
}

// Add applies the next item of the log. A header starts the state afresh.
func (r *Replay) Add(next Item) (err error) {
	switch {
	case next.Header != nil:
		err = r.restore(next.Header)
	case r.state == nil:
		return errors.New("the header is missing")
	case next.Commit != nil && r.missing == 0:
		r.logSize.commits += next.Commit.estimatedBytes()
		err = r.state.replay(next.Commit)
	case len(next.Pending) > 0 && !slices.Contains(next.Pending, nil):
		r.missing -= len(next.Pending)
		r.logSize.snapshot += estimateEntries(next.Pending)
		for _, m := range next.Pending {
			r.state.put(&memEntry{Entry: m.Entry, Signed: m.Signed})
		}
	default:
		return errors.New("a record is empty or out of place")
	}
	if err == nil && !r.shared {
		r.state.calls.begin()
		r.state.publish()
	}
	return err
}

func (r *Replay) restore(h *header) error {
	if h.Version < oldestFormat || h.Version > formatVersion {
		return unusable("it has format %d and this release reads formats %d to %d; upgrade lanes", h.Version, oldestFormat, formatVersion)
	}
	if h.Identity != r.identity {
		return unusable("it belongs to %v, not to %v; give each account and chain its own journal", h.Identity, r.identity)
	}
	s := &state{account: h.Account, next: h.totals}
	s.next.pending, s.next.recent, s.next.Spool.unstored = 0, nil, nil
	s.restoreHeldInSpool(h.HeldInSpool)
	*r = Replay{identity: r.identity, state: s, missing: h.Pending, logSize: logSize{snapshot: h.estimatedBytes()}, outdated: h.Version < formatVersion || len(h.Tables) > 0}
	for _, run := range h.Runs {
		s.runs.set(run.ID, &run)
	}
	for _, equal := range h.EqualRows {
		s.keepEqualRows(equal)
	}
	s.keepTokens(h.Tokens)
	for _, cursor := range h.Cursors {
		s.cursors.set(cursor.Reader, &cursor)
	}
	for _, operation := range h.Operations {
		s.operations.set(operation.Op.Slot, &operation)
		s.holdOperation(&operation, +1)
	}
	for _, kept := range h.Unsafe {
		s.setUnsafe(kept.Op.Slot, &kept)
	}
	for lane, sequence := range h.Sequences {
		s.sequences.set(lane, sequence)
	}
	for by, wei := range h.Spent {
		s.spent.set(by, wei)
	}
	for _, unknown := range h.Unknown {
		s.unknown.add(call.TagOf(unknown.ID), unknown)
	}
	var err error
	for _, sent := range h.Transactions {
		for _, tx := range sent {
			err = cmp.Or(err, s.recordSent(tx))
		}
	}
	return cmp.Or(err, s.charge(h.Charges...))
}

// end checks that the items were a whole journal.
func (r *Replay) end() error {
	if r.state == nil || r.missing != 0 {
		return unusable("its snapshot is cut short; restore it from a backup")
	}
	return nil
}

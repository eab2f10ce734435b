package verify

import (
	"context"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
)

// audit pairs a journal's outcomes with the calls that ran. Each call that ran answers for one outcome at most.
type audit struct {
	ran *executions
	// recorded holds the effective calls that the journal has on the same slot, and extra the others.
	recorded map[slotted][]execution
	extra    map[call.Digest][]execution
}

// newAudit goes through the whole journal, because a call that was not selected, such as last month's equal
// payout, also accounts for a call that ran. No call before the block first is extra.
func newAudit(ctx context.Context, history *journal.Journal, ran *executions, first uint64) (*audit, error) {
	known := make(map[slotted]int, len(ran.effective))
	for entry, err := range history.Find(ctx, journal.Filter{}) {
		if err != nil {
			return nil, err
		}
		if entry.Placement != nil && !entry.Status.NoEffect() && len(withContent(ran.effective, entry.Content)) > 0 {
			known[slotted{slotOf(entry.Placement), entry.Content}]++
		}
	}
	a := &audit{ran: ran, recorded: make(map[slotted][]execution, len(known)), extra: map[call.Digest][]execution{}}
	for _, e := range ran.effective {
		if key := (slotted{e.slot, e.content}); len(a.recorded[key]) < known[key] {
			a.recorded[key] = append(a.recorded[key], e)
		} else if e.block >= first {
			a.extra[e.content] = append(a.extra[e.content], e)
		}
	}
	return a, nil
}

// judge returns the findings by the index of their outcomes.
func (a *audit) judge(outcomes []outcome) map[int]Finding {
	findings := map[int]Finding{}
	for i, o := range outcomes {
		if finding := a.judgeOne(o); finding.Verdict != Matched {
			findings[i] = finding
		}
	}
	// An extra call that no outcome has claimed repeats one that ran.
	for i, o := range outcomes {
		if extra := a.extra[o.content]; len(extra) > 0 && o.at.Landed() && !o.status.NoEffect() && findings[i].Verdict != Missing {
			a.extra[o.content] = extra[1:]
			findings[i] = Finding{
				Verdict: Repeated, Reason: "an equal call ran too, and the journal does not have it", Txs: []common.Hash{o.at.Tx, extra[0].tx},
			}
		}
	}
	return findings
}

func (a *audit) judgeOne(o outcome) Finding {
	if o.status.NoEffect() {
		if e, found := a.takeExtra(o, func(e execution) bool { return o.at != nil && e.slot == slotOf(o.at) }); found {
			return misrecorded(e, "the journal says %s, and it had an effect", o.status)
		}
		return Finding{}
	}
	e, found := a.takeRecorded(o)
	if !found {
		e, found = a.takeExtra(o, func(execution) bool { return true })
	}
	switch {
	case !found:
		_, failed := a.ran.of(o.content)
		return missing(slices.DeleteFunc(slices.Clone(failed), func(e execution) bool { return o.at == nil || e.slot != slotOf(o.at) }))
	case e.flaw != nil:
		return e.finding()
	case o.status == call.Unknown:
		return misrecorded(e, "the journal says unknown, and it succeeded")
	case o.at.Landed() && (e.tx != o.at.Tx || e.block != o.at.Block):
		return misrecorded(e, "the journal has it in transaction %s of block %d, and it ran in block %d", o.at.Tx, o.at.Block, e.block)
	}
	return Finding{}
}

func (a *audit) takeRecorded(o outcome) (execution, bool) {
	if o.at == nil {
		return execution{}, false
	}
	key := slotted{slotOf(o.at), o.content}
	left := a.recorded[key]
	if len(left) == 0 {
		return execution{}, false
	}
	a.recorded[key] = left[1:]
	return left[0], true
}

func (a *audit) takeExtra(o outcome, fits func(execution) bool) (execution, bool) {
	extra := a.extra[o.content]
	i := slices.IndexFunc(extra, fits)
	if i < 0 {
		return execution{}, false
	}
	e := extra[i]
	extra[i], a.extra[o.content] = extra[0], extra[1:]
	return e, true
}

func misrecorded(e execution, format string, args ...any) Finding {
	return Finding{Verdict: Misrecorded, Reason: fmt.Sprintf(format, args...), Txs: []common.Hash{e.tx}}
}

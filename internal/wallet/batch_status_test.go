package wallet

import (
	"testing"

	"github.com/sei-lanes/lanes/internal/call"
)

func TestABatchFailsOnlyOnceNoCallIsInDoubt(t *testing.T) {
	for want, batches := range map[batchCode][][]call.Status{
		batchPending:        {{call.Pending}, {call.Reverted, call.Pending}, {call.Succeeded, call.Unknown}, {call.Rejected, call.Unknown}},
		batchConfirmed:      {{call.Succeeded, call.Succeeded}},
		batchFailedOffChain: {{call.Rejected}, {call.Expired, call.Cancelled}},
		batchReverted:       {{call.Reverted}, {call.Rejected, call.Reverted}},
		batchPartlyReverted: {{call.Reverted, call.Succeeded}, {call.Succeeded, call.Cancelled}},
	} {
		for _, statuses := range batches {
			if got := batchCodeOf(statuses); got != want {
				t.Errorf("%v: want %d, got %d", statuses, want, got)
			}
		}
	}
}

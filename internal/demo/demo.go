// Package demo makes the calls of the two demonstrations, venue orders and swaps, and checks their
// results. It does not send them.
package demo

import (
	"context"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/userop"
)

// Round holds what orders and swaps have in common. It is saved as JSON with the run, so that an
// interrupted run can make the same calls again.
type Round struct {
	// Started, in Unix milliseconds, makes this round's ids differ from those of any other round.
	Started int64 `json:"started"`
	Count   int   `json:"count"`
	// RevertIndex is the call that is made to revert, or -1.
	RevertIndex int `json:"revert_index"`
}

// Len is the number of calls.
func (r Round) Len() int { return r.Count }

// Expected is the status that the call at index is meant to end with.
func (r Round) Expected(index int) call.Status {
	if index == r.RevertIndex {
		return call.Reverted
	}
	return call.Succeeded
}

// Unexpected lists the calls that did not end as they were meant to.
func (r Round) Unexpected(results []call.Result) []int {
	var indexes []int
	for i, result := range results {
		if result.Status != r.Expected(i) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// OnlyExpectedFailure reports whether the only call that failed in a simulation is the one that is
// meant to revert.
func (r Round) OnlyExpectedFailure(failing []int) bool {
	return slices.Equal(failing, []int{r.RevertIndex})
}

func (r Round) call(kind string, index int, step call.Step) *call.Call {
	return &call.Call{ID: fmt.Sprintf("%s-%d-%d", kind, r.Started, index), Steps: []call.Step{step}}
}

// read calls a view function and decodes its answer.
func read[T any](ctx context.Context, node userop.Caller, at chain.At, to common.Address, data []byte, unpack func([]byte) (T, error)) (T, error) {
	output, err := node.Call(ctx, chain.Message{To: to, Data: data}, at)
	if err != nil {
		var zero T
		return zero, err
	}
	return unpack(output)
}

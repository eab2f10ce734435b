// Package demo makes the calls of the two demonstrations, venue orders and swaps, and judges how
// they went. Sending them is left to package job.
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

// Round is what any run of generated calls has. As JSON it is part of the run's recipe, from which
// an interrupted run makes the same calls again.
type Round struct {
	// Started, in Unix milliseconds, keeps the ids of this round apart from those of any other.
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

// Foresees reports whether the calls that fail in a simulation are just the one that is meant to.
func (r Round) Foresees(failing []int) bool { return slices.Equal(failing, []int{r.RevertIndex}) }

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

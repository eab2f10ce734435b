package server

import (
	"context"

	"github.com/sei-lanes/lanes/internal/service"
	"github.com/sei-lanes/lanes/internal/userop"
)

// Simulation is what one call would do.
type Simulation struct {
	ID     string  `json:"id" doc:"As given. A simulated call needs none"`
	Status string  `json:"status" enum:"succeeded,rejected,expired,unknown" doc:"Unknown if it depends on how the other calls fare"`
	Reason string  `json:"reason" doc:"May hold a contract's text"`
	Gas    *uint64 `json:"gas" doc:"What the call itself would use"`
	Fee    *string `json:"fee" doc:"Its share, in wei, of what this request would cost if it were sent alone now"`
}

type simulateOutput struct {
	Body shaped[Simulation, Simulation]
}

func (s *SenderAPI) simulate(ctx context.Context, input *BodyInput) (*simulateOutput, error) {
	calls, isArray, err := s.readCalls(input)
	if err != nil {
		return nil, err
	}
	key := keyOf(ctx)
	scope, _ := ScopeInput{}.scopeFor(key) // a key's own scope cannot be refused
	results, err := s.service.Simulate(ctx, service.Request{Scope: scope, Policy: key.Policy, Calls: calls})
	if err != nil {
		return nil, s.refusal(err, isArray)
	}
	simulations := make([]Simulation, len(results))
	for i, result := range results {
		simulations[i] = Simulation{ID: calls[i].ID, Status: result.Status.String(), Reason: userop.Reword(result.Reason, s.ABIs)}
		if cost := result.Cost; cost != nil {
			simulations[i].Gas, simulations[i].Fee = &cost.Gas, new(cost.Fee.String())
		}
	}
	return &simulateOutput{shaped[Simulation, Simulation]{simulations, isArray}}, nil
}

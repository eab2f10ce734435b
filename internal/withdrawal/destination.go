package withdrawal

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/signer"
)

// DestinationError means that the funds would be lost at an address, or could not reach it.
type DestinationError struct {
	Address common.Address
	Finding string // the rest of a sentence that starts with the address
}

func (e *DestinationError) Error() string { return e.Address.Hex() + " " + e.Finding }

// HazardError means that the destination has one of the hazards that a file's preview names.
type HazardError struct {
	Address common.Address
	Hazard  job.Hazard
}

func (e *HazardError) Error() string { return fmt.Sprintf("funds sent to %s would be lost", e.Address) }

// checkDestination refuses what a file's preview only warns of, because here everything is at stake.
func (p *Plan) checkDestination(ctx context.Context) error {
	switch hazard, found, err := job.HazardOf(ctx, p.simulator(), p.Roster, p.To); {
	case err != nil:
		return err
	case found:
		return &HazardError{p.To, hazard}
	case slices.Contains(p.Roster.Relayers, p.To):
		return &DestinationError{p.To, "is one of the relayers, which are being emptied"}
	case !p.Chain.Info().Development() && signer.PublishedAddress(p.To):
		return &DestinationError{p.To, "has a published test key, so anyone could take the funds"}
	}
	var err error
	if p.Destination, err = account.ReadHolder(ctx, p.Chain, p.To); err != nil || !p.Destination.HasCode {
		return err
	}
	// The account may have no coins yet, so the trial is made from whichever wallet has the most.
	richest := slices.MaxFunc(append([]account.Holder{p.Setup.Account}, p.Setup.Relayers...), func(a, b account.Holder) int {
		return a.Balance.Cmp(b.Balance)
	})
	_, err = p.Chain.Call(ctx, chain.Message{From: richest.Address, To: p.To, Value: richest.Balance}, chain.Latest)
	if _, reverted := errors.AsType[*chain.RevertError](err); reverted {
		return &DestinationError{p.To, "is a contract that does not accept coins"}
	} else if err != nil {
		return fmt.Errorf("simulating a payment to %s: %w", p.To, err)
	}
	return nil
}

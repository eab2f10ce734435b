package job

import (
	"context"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/packing"
)

// Deliveries is what simulating a sample of a file's payouts showed of its tokens.
type Deliveries struct {
	// Short has the first short row of each token that has one.
	Short []ShortDelivery
	// inexact holds the tokens that delivered anything but what was sent. Their events may not say
	// what arrives, so the account measures it.
	inexact map[common.Address]bool
}

// ShortDelivery is a row whose recipient would get less than is sent.
type ShortDelivery struct {
	Asset          *callfile.Asset
	Line           int
	Sent, Received *big.Int // in base units
}

func (d ShortDelivery) String() string {
	return fmt.Sprintf("line %d sends %s of %s, and its recipient would get %s", d.Line, d.Asset.Format(d.Sent), d.Asset.Name(), d.Asset.Format(d.Received))
}

// simulateDeliveries takes one round trip. A row that would fail shows nothing of its token.
func simulateDeliveries(ctx context.Context, simulator packing.Simulator, file *callfile.File, samples []callfile.TokenSample) (Deliveries, error) {
	var steps []call.Step
	for _, sample := range samples {
		for _, row := range sample.Rows {
			steps = append(steps, file.Call(row).Steps[0])
		}
	}
	if len(steps) == 0 {
		return Deliveries{}, nil
	}
	received, err := simulator.Deliveries(ctx, steps)
	if err != nil {
		return Deliveries{}, fmt.Errorf("simulating what recipients get: %w", err)
	}

	found, next := Deliveries{inexact: map[common.Address]bool{}}, 0
	for _, sample := range samples {
		listed := false
		for _, row := range sample.Rows {
			transfer, _ := steps[next].Transfer()
			got := received[next]
			if next++; got == nil || got.Cmp(transfer.Amount) == 0 {
				continue
			}
			found.inexact[transfer.Token] = true
			if transfer.IsShort(got) && !listed {
				found.Short, listed = append(found.Short, ShortDelivery{sample.Asset, file.Line(row), transfer.Amount, got}), true
			}
		}
	}
	return found, nil
}

// checkDeliveries refuses the tokens that deliver short, unless the user has accepted that.
func (j *Job) checkDeliveries(found Deliveries) error {
	if len(found.Short) == 0 || j.options.AcceptShortDelivery {
		return nil
	}
	return &ShortDeliveryError{Short: found.Short}
}

// callToSend is a row's call, with the way to learn what a payout's recipient gets.
func (j *Job) callToSend(row int) *call.Call {
	c := j.work.Source.Call(row)
	switch {
	case c.Delivery == call.NotAPayout:
	case j.options.AcceptShortDelivery:
		// Every token is measured, because a sample can miss a fee, and such a row would end as unknown.
		c.Delivery = call.ByBalanceShort
	case j.budget != nil && j.budget.Deliveries.inexact[c.Steps[0].To]:
		c.Delivery = call.ByBalance
	}
	return c
}

// ArrivedShort counts the payouts whose recipients got less than was sent.
func (p *Plan) ArrivedShort() int {
	count := 0
	for row := range p.Results {
		effects := p.Results[row].Effects
		if effects == nil || effects.Received == nil {
			continue
		}
		if transfer, ok := p.Source.Call(row).Steps[0].Transfer(); ok && transfer.IsShort(effects.Received) {
			count++
		}
	}
	return count
}

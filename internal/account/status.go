package account

import (
	"context"
	"fmt"
	"math/big"
	"sync"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/userop"
)

// Status is a setup with its lanes and the demo venue.
type Status struct {
	Snapshot
	// Sequences holds the next sequence of lanes 1 and up. It is nil until the EntryPoint and the
	// implementation, which reads them, are deployed.
	Sequences []uint64
	Venue     Venue
}

// Venue is the state of the demo venue. Its figures are nil when no venue is at its address.
type Venue struct {
	Address      common.Address
	Mark, Landed *big.Int
}

// ReadStatus reads a setup, the venue and the first lanes concurrently, so it takes no longer than
// Inspect. A zero venue means where Deploy puts it.
func ReadStatus(ctx context.Context, node Reader, roster Roster, venue common.Address, lanes int) (status Status, err error) {
	if status.Venue.Address = venue; venue == (common.Address{}) {
		status.Venue.Address = contracts.VenueDeployment().Address()
	}
	read := func(data []byte) *big.Int {
		word, err := node.Call(ctx, chain.Message{To: status.Venue.Address, Data: data}, chain.Latest)
		if err != nil || len(word) != common.HashLength {
			return nil
		}
		return new(big.Int).SetBytes(word)
	}
	var lanesErr error
	var reads sync.WaitGroup
	reads.Go(func() { status.Snapshot, err = Inspect(ctx, node, roster) })
	reads.Go(func() { status.Venue.Mark = read(contracts.NewMockPerpVenue().PackMarkPx()) })
	reads.Go(func() { status.Venue.Landed = read(contracts.NewMockPerpVenue().PackLandedCount()) })
	reads.Go(func() {
		status.Sequences, lanesErr = userop.Sequences(ctx, node, roster.implementation(), roster.Account, 1, lanes, chain.Latest)
	})
	reads.Wait()

	if status.Venue.Mark == nil || status.Venue.Landed == nil {
		status.Venue.Mark, status.Venue.Landed = nil, nil
	}
	switch {
	case err != nil:
	case status.EntryPoint.Code != CodeExpected || status.Implementation.Code != CodeExpected:
		status.Sequences = nil
	case lanesErr != nil:
		err = fmt.Errorf("reading the lanes: %w", lanesErr)
	}
	return status, err
}

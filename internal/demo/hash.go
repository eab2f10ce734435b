package demo

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/userop"
)

// ErrHashDiffers means that the chain would accept none of this build's signatures.
var ErrHashDiffers = errors.New("the EntryPoint and this build hash an operation differently")

// CheckHash proves that this build hashes an operation as the chain's EntryPoint does. The
// operation carries c and is never signed. The account must be delegated.
func CheckHash(ctx context.Context, node userop.Caller, domain userop.Domain, c *call.Call) error {
	// Every field has a different value, so that a field in the wrong place changes the hash.
	op := userop.Op{
		Slot:            lane.Slot{Lane: 1, Sequence: 2},
		CallData:        userop.Pack{}.With(userop.EntryFor(domain.Account, c, 3)).CallData(userop.Reserves{}, &userop.Writer{}, lane.Slot{}),
		VerificationGas: 4, CallGas: 5, PreVerificationGas: 6,
		FeeCap: big.NewInt(8), Tip: big.NewInt(7),
	}
	entryPoint := contracts.NewEntryPoint()
	theirs, err := read(ctx, node, chain.Latest, contracts.EntryPointAddress,
		entryPoint.PackGetUserOpHash(op.Packed(domain.Account)), entryPoint.UnpackGetUserOpHash)
	if err != nil {
		return fmt.Errorf("asking the EntryPoint for an operation's hash: %w", err)
	}
	if ours := domain.Hash(&op); ours != theirs {
		return fmt.Errorf("%w: %#x against %s", ErrHashDiffers, theirs, ours)
	}
	return nil
}

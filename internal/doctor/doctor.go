// Package doctor tries what the engine assumes of a chain and its endpoints, and says what to expect of them.
// It signs nothing. Its report holds no part of a URL but the host.
package doctor

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/fees"
)

// Config is what to examine, and the settings that the forecast should assume.
type Config struct {
	Chain          *chain.Client
	Implementation common.Address // zero means where Deploy puts it
	MaxFee         *big.Int       // nil means the default ceiling
	Relayers       int
	Confirmations  uint64
	Pace           fees.Pace
	// Send, if set, sends one real call and describes what became of it.
	Send func(context.Context) (string, error)
}

// Check is one finding. Problem is nil if all is well, and Detail then says what was found.
type Check struct {
	Name    string
	Detail  string
	Problem error
}

// nobody is an address with no key, code or history on any chain.
var nobody = madeUpAddress("nobody")

func madeUpAddress(name string) common.Address {
	return common.BytesToAddress(crypto.Keccak256([]byte("lanes.doctor." + name)))
}

type examination struct {
	Config
	ceiling *big.Int
	// callRate is the calls a second that the endpoint allows, or zero if it showed no limit.
	callRate float64
}

// Examine runs every check, and passes each to found as it ends. One that fails does not stop the others.
func Examine(ctx context.Context, cfg Config, found func(Check)) error {
	x := &examination{Config: cfg, ceiling: cmp.Or(cfg.MaxFee, fees.DefaultCeiling(cfg.Chain.Info().Fees))}
	type step struct {
		name string
		run  func(context.Context) (string, error)
	}
	// The later checks report what the client has learned from the earlier ones.
	for _, step := range slices.DeleteFunc([]step{
		{"chain", x.chain}, {"EIP-7702", x.delegation}, {"contracts", x.contracts}, {"state overrides", x.overrides},
		{"gas schedule", x.gasSchedule}, {"logs", x.logs}, {"log history", x.history}, {"send", cfg.Send},
		{"minimum tip", x.tip}, {"caps", x.caps}, {"rate limit", x.rateLimit}, {"endpoints", x.endpoints}, {"expect", x.forecast},
	}, func(s step) bool { return s.run == nil }) {
		detail, problem := step.run(ctx)
		if ctx.Err() != nil {
			return fmt.Errorf("checking %s: %w", step.name, context.Cause(ctx))
		}
		found(Check{step.name, detail, problem})
	}
	return nil
}

// Package verify checks a file's rows, or a journal's outcomes, against what the chain shows. It needs no key.
// It gives a verdict only from a whole history: otherwise it fails with a *scan.MissingError.
package verify

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/scan"
)

// Verdict is what the chain shows of one call.
type Verdict uint8

// The verdicts.
const (
	Matched     Verdict = iota // it ran once; or the journal says that it had no effect, and it had none
	Missing                    // it had no effect
	Repeated                   // it ran more often than the file or the journal has it
	Short                      // a payout that arrived short
	Unknown                    // it ran, and its logs do not show what it did
	Misrecorded                // it ran once, and the journal gives another status or another place; or another holder paid it
)

func (v Verdict) String() string {
	return [...]string{"matched", "missing", "repeated", "short", "unknown", "misrecorded"}[v]
}

// MarshalText writes the verdict's name.
func (v Verdict) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// Finding is a call that did not match.
type Finding struct {
	Line    int // in the file, if there is one
	ID      string
	Batch   string
	Verdict Verdict
	Reason  string // may hold a contract's text: escape it on output
	// Received is what the recipient of a short payout got, in base units.
	Received *big.Int
	// Txs holds each transaction in which such a call ran, or failed.
	Txs []common.Hash
}

// Report is the result of a check.
type Report struct {
	Calls int
	// Findings is in the order of the file or the journal. Every other call matched.
	Findings []Finding
	// Pending counts the journal's selected calls that have no outcome yet. They are not among Calls.
	Pending int
	// The blocks from First to Last were read, and held this many of the account's operations.
	First, Last uint64
	Operations  int
}

// Count is how many calls have a verdict.
func (r *Report) Count(verdict Verdict) (n int) {
	if verdict == Matched {
		return r.Calls - len(r.Findings)
	}
	for _, finding := range r.Findings {
		if finding.Verdict == verdict {
			n++
		}
	}
	return n
}

// Checker checks the calls of one account.
type Checker struct{ reader scan.Reader }

// New returns a Checker for an account that may have used the LaneAccount at impl, besides its present delegate.
func New(ctx context.Context, client *chain.Client, account, impl common.Address) (*Checker, error) {
	code, err := client.Code(ctx, []common.Address{account}, chain.Latest)
	if err != nil {
		return nil, fmt.Errorf("read the account's delegate: %w", err)
	}
	delegates := []common.Address{impl}
	if present, ok := types.ParseDelegation(code[0]); ok {
		delegates = slices.Compact([]common.Address{present, impl})
	}
	return &Checker{scan.Reader{Node: client, Account: account, Delegates: delegates}}, nil
}

package account

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/units"
)

// smallestBundle is the gas that a relayer, and the account, must afford to count as funded.
const smallestBundle = 300_000

// Problem is why an account cannot send yet, and what mends that.
type Problem struct { //nolint:errname // status shows one as a finding, not as an error
	Cause string
	Next  string
}

func (p *Problem) Error() string { return p.Cause }

// Hint is the next step.
func (p *Problem) Hint() string { return p.Next }

// Preflight reads a setup in one round trip, and fails with a *Problem unless it is ready to send.
func Preflight(ctx context.Context, node Reader, roster Roster) (Snapshot, error) {
	snapshot, err := Inspect(ctx, node, roster)
	if err != nil {
		return Snapshot{}, err
	}
	if problem := snapshot.Problem(); problem != nil {
		return snapshot, problem
	}
	return snapshot, nil
}

// Problem is the first thing to mend, in the order of setting up, or nil. A roster without
// relayers is judged without them.
func (s Snapshot) Problem() *Problem {
	return cmp.Or(s.entryPointProblem(), s.implementationProblem(), s.delegationProblem(), s.relayerProblem(), s.fundsProblem())
}

// Funded reports whether a relayer can pay for at least a small bundle.
func (s Snapshot) Funded(relayer Holder) bool {
	return relayer.Balance.Cmp(units.Times(s.GasPrice, smallestBundle)) >= 0
}

func (s Snapshot) entryPointProblem() *Problem {
	switch s.EntryPoint.Code {
	case CodeExpected:
		return nil
	case CodeMissing:
		return &Problem{
			fmt.Sprintf("this chain has no EntryPoint v0.8 at %s", s.EntryPoint.Address),
			"check that it is the chain you meant, then run `lanes deploy`",
		}
	default:
		return &Problem{
			fmt.Sprintf("the code at %s is not EntryPoint v0.8", s.EntryPoint.Address),
			"check LANES_RPC_URL: this chain cannot be used",
		}
	}
}

func (s Snapshot) implementationProblem() *Problem {
	address := s.Implementation.Address
	deploy := "run `lanes deploy`"
	if address != contracts.LaneAccountDeployment().Address() {
		deploy += ", set LANE_ACCOUNT_IMPL to the address that it prints"
	}
	if s.Delegate != nil && s.Implementation.Code != CodeMissing {
		deploy += ", then run `lanes delegate --replace`"
	}
	switch s.Implementation.Code {
	case CodeExpected:
		return nil
	case CodeMissing:
		if s.Delegate != nil && !s.Delegated() {
			delegation := s.delegationProblem()
			return &Problem{delegation.Cause, deploy + ", then `lanes delegate --replace` if that delegate is no longer needed"}
		}
		return &Problem{fmt.Sprintf("no LaneAccount is deployed at %s", address), deploy}
	case CodeOtherVersion:
		return &Problem{fmt.Sprintf("LANE_ACCOUNT_IMPL %s %s", address, otherVersion), deploy}
	default:
		return &Problem{fmt.Sprintf("the code at LANE_ACCOUNT_IMPL %s is not this build's LaneAccount", address), deploy}
	}
}

const otherVersion = "is another version of LaneAccount, which cannot be trusted to run this build's packs"

func (s Snapshot) delegationProblem() *Problem {
	switch {
	case s.Delegated():
		return nil
	case s.Delegate == nil && s.Account.HasCode:
		return &Problem{fmt.Sprintf("%s is a contract", s.Account.Address), "use an externally owned account"}
	case s.Delegate == nil:
		return &Problem{fmt.Sprintf("account %s is not delegated", s.Account.Address), "run `lanes delegate`"}
	}
	delegated := fmt.Sprintf("account %s is delegated to %s", s.Account.Address, s.Delegate.Address)
	switch s.Delegate.Code {
	case CodeExpected:
		return &Problem{
			fmt.Sprintf("%s, another copy of LaneAccount than %s", delegated, s.Implementation.Address),
			fmt.Sprintf("set LANE_ACCOUNT_IMPL=%s, or run `lanes delegate --replace`", s.Delegate.Address),
		}
	case CodeOtherVersion:
		return &Problem{delegated + ", which " + otherVersion, "run `lanes deploy` and `lanes delegate --replace`"}
	default:
		return &Problem{
			delegated + ", which is not LaneAccount",
			"find out who set that delegate, and if it is no longer needed run `lanes delegate --replace`",
		}
	}
}

// relayerProblem refuses a relayer with code: published keys are delegated to sweepers.
func (s Snapshot) relayerProblem() *Problem {
	for i, relayer := range s.Relayers {
		if relayer.HasCode {
			return &Problem{
				fmt.Sprintf("relayer %d (%s) has code or a delegation, which could take its gas", i, relayer.Address),
				"set a fresh RELAYER_MNEMONIC, or move RELAYER_START_INDEX past it",
			}
		}
	}
	return nil
}

func (s Snapshot) fundsProblem() *Problem {
	least := units.Times(s.GasPrice, smallestBundle)
	switch {
	case new(big.Int).Add(s.Account.Balance, s.Deposit).Cmp(least) < 0:
		return &Problem{
			fmt.Sprintf("account %s has less than the %s that one operation takes, deposit included", s.Account.Address, Coins(least)),
			"send it coins, then run `lanes fund`",
		}
	case len(s.Relayers) > 0 && !slices.ContainsFunc(s.Relayers, s.Funded):
		return &Problem{
			fmt.Sprintf("no relayer has gas: a bundle takes at least %s", Coins(least)),
			fmt.Sprintf("run `lanes fund`, or send coins to %s and run `lanes dispense`", s.Relayers[0].Address),
		}
	}
	return nil
}

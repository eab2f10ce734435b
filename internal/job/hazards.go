package job

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/userop"
)

const (
	// MostProbed bounds the recipients that are asked whether they are tokens.
	MostProbed = 10_000
	// This many probes fit within a cap of 10M gas on a simulation.
	probesPerRead = 500
	// probeGas is ample for a token behind a proxy, and keeps one recipient from using up a simulation.
	probeGas = 100_000

	suspectsKept = 100 // of each hazard
)

// Hazard is a reason to look at a recipient again. None of them refuses a run.
type Hazard uint8

// The hazards, worst first.
const (
	BurnAddress  Hazard = iota
	Precompile          // or another address that the chain reserves
	OwnContract         // one that lanes deploys or uses
	Token               // a token's own contract
	SharedWallet        // several rows pay it
	hazards
)

// Suspect is a recipient with a hazard.
type Suspect struct {
	Address common.Address
	Rows    []int // those to send that pay it, rising
}

// Suspects are the recipients with one hazard.
type Suspects struct {
	Count int
	First []Suspect // by their first rows
}

// Recipients is what is known of those whom the rows to send pay.
type Recipients struct {
	Suspects [hazards]Suspects // by Hazard
	// Unprobed counts those who come after the first MostProbed.
	Unprobed int

	toProbe []Suspect
}

var burnAddresses = []common.Address{
	{},
	common.HexToAddress("0x000000000000000000000000000000000000dEaD"),
	common.HexToAddress("0xdEad000000000000000000000000000000000000"),
	common.HexToAddress("0xdEAD000000000000000042069420694206942069"),
	common.HexToAddress("0xEeeeeEeeeEeEeeEeEeEeeEEEeeeeEeeeeeeeEEeE"), // stands for the coin in many lists
	common.MaxAddress,
}

// isReserved covers the addresses below 2^16, where Ethereum, Sei and Arbitrum keep their precompiles,
// and the OP Stack's predeploys at 0x42...
func isReserved(address common.Address) bool {
	var zeros [common.AddressLength - 3]byte
	return (address[0] == 0 || address[0] == 0x42) && bytes.HasPrefix(address[1:], zeros[:])
}

// knownHazards are the addresses whose hazard needs no question to the chain.
func knownHazards(roster account.Roster, totals []callfile.Total) map[common.Address]Hazard {
	known := map[common.Address]Hazard{}
	for _, total := range totals {
		known[total.Asset.Address] = Token
	}
	for _, address := range []common.Address{
		contracts.EntryPointAddress, contracts.Create2Deployer, roster.Implementation,
		contracts.LaneAccountDeployment().Address(), contracts.VenueDeployment().Address(),
	} {
		known[address] = OwnContract
	}
	// These come last, because the zero address also stands for the coin and for no implementation.
	for _, address := range burnAddresses {
		known[address] = BurnAddress
	}
	return known
}

// HazardOf reviews one recipient as a preview does, and reports whether it has a hazard.
func HazardOf(ctx context.Context, simulator packing.Simulator, roster account.Roster, recipient common.Address) (Hazard, bool, error) {
	review := reviewRecipients([]callfile.Payee{{Address: recipient}}, knownHazards(roster, nil))
	err := review.findTokens(ctx, simulator)
	for hazard := range hazards {
		if review.Suspects[hazard].Count > 0 {
			return hazard, true, err
		}
	}
	return 0, false, err
}

// reviewRecipients makes no request. It reorders payees, because sorting a large file takes less memory than a map.
func reviewRecipients(payees []callfile.Payee, known map[common.Address]Hazard) Recipients {
	sortByWallet(payees)
	// Each wallet is a stretch of payees. They are visited in the order of the file.
	type stretch struct{ firstRow, start, end uint32 }
	wallets := make([]stretch, 0, len(payees))
	for i, payee := range payees {
		if i == 0 || payee.Address != payees[i-1].Address {
			wallets = append(wallets, stretch{firstRow: payee.Row, start: uint32(i)})
		}
		wallets[len(wallets)-1].end = uint32(i + 1)
	}
	slices.SortFunc(wallets, func(a, b stretch) int { return cmp.Compare(a.firstRow, b.firstRow) })

	var r Recipients
	for _, wallet := range wallets {
		paid := payees[wallet.start:wallet.end]
		switch hazard, isKnown := known[paid[0].Address]; {
		case isKnown:
			r.Suspects[hazard].add(suspectOf(paid))
		case isReserved(paid[0].Address):
			r.Suspects[Precompile].add(suspectOf(paid))
		case len(r.toProbe) < MostProbed:
			r.toProbe = append(r.toProbe, suspectOf(paid))
		default:
			r.Unprobed++
		}
		if len(paid) > 1 {
			r.Suspects[SharedWallet].add(suspectOf(paid))
		}
	}
	return r
}

// sortByWallet puts each wallet's rows together, in the order of the file.
func sortByWallet(payees []callfile.Payee) {
	slices.SortFunc(payees, func(a, b callfile.Payee) int { return cmp.Or(a.Address.Cmp(b.Address), cmp.Compare(a.Row, b.Row)) })
}

func suspectOf(paid []callfile.Payee) Suspect {
	suspect := Suspect{Address: paid[0].Address, Rows: make([]int, len(paid))}
	for i, payee := range paid {
		suspect.Rows[i] = int(payee.Row)
	}
	return suspect
}

func (s *Suspects) add(suspect Suspect) {
	if s.Count++; len(s.First) < suspectsKept {
		s.First = append(s.First, suspect)
	}
}

// findTokens takes one simulation for each probesPerRead recipients, and another if some are contracts.
func (r *Recipients) findTokens(ctx context.Context, simulator packing.Simulator) error {
	isToken := make([]bool, len(r.toProbe))
	reads, ctx := errgroup.WithContext(ctx)
	reads.SetLimit(packing.MostSimulationsAtOnce)
	for start := 0; start < len(r.toProbe); start += probesPerRead {
		end := min(start+probesPerRead, len(r.toProbe))
		reads.Go(func() error { return probeTokens(ctx, simulator, r.toProbe[start:end], isToken[start:end]) })
	}
	if err := reads.Wait(); err != nil {
		return fmt.Errorf("asking whether recipients are tokens: %w", err)
	}
	tokens := &r.Suspects[Token]
	for i, recipient := range r.toProbe {
		if isToken[i] {
			tokens.add(recipient)
		}
	}
	slices.SortFunc(tokens.First, func(a, b Suspect) int { return cmp.Compare(a.Rows[0], b.Rows[0]) })
	return nil
}

// probeTokens asks each recipient for a balance. An ERC-20 or an ERC-721 gives one, and an ordinary wallet
// returns nothing. A contract that refuses may still be an ERC-1155, whose balances are by id.
func probeTokens(ctx context.Context, simulator packing.Simulator, recipients []Suspect, isToken []bool) error {
	undecided := make([]int, len(recipients))
	for i := range undecided {
		undecided[i] = i
	}
	for _, standard := range []call.Standard{call.ERC20, call.ERC1155} {
		question := call.Transfer{Standard: standard, To: simulator.Account, ID: common.Big0}.BalanceQuery()
		steps := make([]call.Step, len(undecided))
		for n, i := range undecided {
			steps[n] = call.Step{To: recipients[i].Address, Data: question}
		}
		answers, err := simulator.Read(ctx, steps, probeGas)
		if err != nil {
			return err
		}
		var refused []int
		for n, answer := range answers {
			if answer.Outcome == userop.Succeeded {
				isToken[undecided[n]] = len(answer.Output) >= common.HashLength
			} else {
				refused = append(refused, undecided[n])
			}
		}
		undecided = refused
	}
	return nil
}

package userop

import (
	"context"
	"errors"
	"math/big"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
)

const (
	// trialHeadSize is the length of a trial in a report, without its output.
	trialHeadSize = 16
	// mostOutput is the most of a call's return value that the account keeps.
	mostOutput = 1024

	// Where the node's cap leaves less than ample gas, a call must still have this many 16ths of the cap.
	// A function's first call needs nearly all of it. A later one is tried with half, and packing.Paths
	// decides whether to believe it.
	firstCallShare, laterCallShare = 15, 8
)

// ErrNoPacks means that the account did not answer a simulation, because its delegate is not LaneAccount.
var ErrNoPacks = errors.New("the account is not delegated to a LaneAccount that runs packs")

// Simulation is calls to try in order, with no signature. contracts/PackSimulator.sol says how.
type Simulation struct {
	Account common.Address
	Calls   []*call.Call
	// Ample is the gas of the first run of a call that does not set its own.
	Ample    uint64
	Reserves Reserves
	// HarmlessExcess is gas that an allowance may have to spare, so that it can equal its neighbour's.
	HarmlessExcess uint64
	// Separately undoes each call before the next, and finds no allowances.
	Separately bool
	// Rough asks no more gas for a function's first call than for a later one, so one report covers more calls.
	Rough bool

	At    chain.At
	Gas   uint64
	Price *chain.CallPrice
	Code  map[common.Address][]byte
}

// Trial is how one call did in a simulation.
type Trial struct {
	Ending
	Gas uint64
	// Ample is the gas of its most generous run.
	Ample uint64
	// Allowance is gas on which it did the same. If Unchecked is set, none was found before the
	// simulation's gas ran out, and this is the next to try. Such a trial is the only one.
	Allowance uint64
	Unchecked bool
}

// Simulate makes one eth_call. It reports on as many of the first calls as its gas allowed.
func Simulate(ctx context.Context, caller Caller, s Simulation) ([]Trial, error) {
	pack, previous := s.Reserves.header(Word{}, make([]byte, stampSize), nil, nil), common.Address{}
	for _, c := range s.Calls {
		e := EntryFor(s.Account, c, c.Gas)
		pack, previous = e.appendTo(pack, previous, 0), e.To
	}
	// There is room for an average output of four words. A report that needs more ends early.
	reportSize := mostOutput + len(s.Calls)*trialHeadSize + min(len(s.Calls), 512)*4*common.HashLength
	firstShare := int64(firstCallShare)
	if s.Rough {
		firstShare = laterCallShare
	}
	// The call comes from the EntryPoint. If it came from the account, a target that requires tx.origin
	// to be msg.sender would pass here and fail on chain.
	output, err := caller.Call(ctx, chain.Message{
		From: contracts.EntryPointAddress, To: s.Account, Gas: s.Gas, Price: s.Price, Code: s.Code,
		Data: laneAccount.PackSimulatePack(pack, contracts.PackSimulatorTerms{
			Ample: new(big.Int).SetUint64(s.Ample), FirstShare: big.NewInt(firstShare), LaterShare: big.NewInt(laterCallShare),
			HarmlessExcess: new(big.Int).SetUint64(s.HarmlessExcess), ReportSize: big.NewInt(int64(reportSize)), Separately: s.Separately,
		}),
	}, s.At)
	if err != nil {
		return nil, err
	}
	report, err := laneAccount.UnpackSimulatePack(output)
	if err != nil {
		return nil, ErrNoPacks
	}
	return readTrials(report, len(s.Calls))
}

func readTrials(report []byte, most int) ([]Trial, error) {
	r, trials := packReader{rest: report}, make([]Trial, 0, most)
	for len(r.rest) > 0 {
		t := Trial{Ending: Ending{Outcome: Outcome(r.number(1))}, Unchecked: r.number(1) != 0}
		t.Gas, t.Allowance, t.Ample = r.number(4), r.number(4), r.number(4)
		t.Output = r.bytes(int(r.number(2)))
		if trials = append(trials, t); r.failed || len(trials) > most || t.Outcome > NotTrue {
			return nil, ErrNoPacks
		}
	}
	return trials, nil
}

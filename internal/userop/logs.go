package userop

import (
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
)

var (
	// EventTopic is the first topic of a UserOperationEvent.
	EventTopic        = entryPoint.GetABI().Events[contracts.EntryPointUserOperationEventEventName].ID
	callFailedTopic   = laneAccount.GetABI().Events[contracts.LaneAccountCallFailedEventName].ID
	packExecutedTopic = laneAccount.GetABI().Events[contracts.LaneAccountPackExecutedEventName].ID
)

// ProofFilter selects every log that Landings needs. It is a single filter, so that one answer from
// one node holds both an operation's event and the account's logs before it.
func ProofFilter(account common.Address) chain.Filter {
	return chain.Filter{
		Addresses: []common.Address{contracts.EntryPointAddress, account},
		Topics:    [][]common.Hash{{EventTopic, callFailedTopic, packExecutedTopic}},
	}
}

// EventFilter selects the account's UserOperationEvents alone.
func EventFilter(account common.Address) chain.Filter {
	return chain.Filter{
		Addresses: []common.Address{contracts.EntryPointAddress},
		Topics:    [][]common.Hash{{EventTopic}, nil, {common.BytesToHash(account[:])}},
	}
}

// Event is a UserOperationEvent, which the EntryPoint logs for each operation that uses its slot.
type Event struct {
	Hash    common.Hash
	Sender  common.Address
	Nonce   *big.Int
	Success bool
	GasCost *big.Int // what the sender paid
	GasUsed uint64
}

// ParseEvent reads a log as a UserOperationEvent, whichever contract emitted it.
func ParseEvent(log chain.Log) (Event, bool) {
	event, err := entryPoint.UnpackUserOperationEventEvent(&types.Log{Topics: log.Topics, Data: log.Data})
	if err != nil || len(log.Data) == 0 {
		return Event{}, false
	}
	return Event{event.UserOpHash, event.Sender, event.Nonce, event.Success, event.ActualGasCost, event.ActualGasUsed.Uint64()}, true
}

// Failure is a call of a pack that did not succeed.
type Failure struct {
	Position int
	Ending
}

// Report is what the account logged about a pack. Its first Ran calls ran, and all but Failures succeeded.
type Report struct {
	Ran      int
	Failures []Failure
}

// Landing is one operation of the account in a block.
type Landing struct {
	Event
	Tx common.Hash
	// Report is nil unless the pack's summary and every failure that it counts were read.
	Report *Report
}

// Landings finds the account's operations in the logs of one block, which must be in order.
func Landings(account common.Address, logs []chain.Log) []Landing {
	var (
		landings []Landing
		tx       common.Hash
		failures []Failure
		report   *Report
	)
	for _, log := range logs {
		if log.Tx != tx {
			tx, failures, report = log.Tx, nil, nil
		}
		if len(log.Topics) == 0 || len(log.Data) == 0 {
			continue
		}
		raw := &types.Log{Topics: log.Topics, Data: log.Data}
		switch {
		case log.Address == contracts.EntryPointAddress && log.Topics[0] == EventTopic:
			if event, ok := ParseEvent(log); ok && event.Sender == account {
				landings = append(landings, Landing{event, tx, report})
			}
			failures, report = nil, nil
		case log.Address == account && log.Topics[0] == callFailedTopic:
			if failed, err := laneAccount.UnpackCallFailedEvent(raw); err == nil && failed.Position.BitLen() < 32 {
				failures = append(failures, Failure{int(failed.Position.Int64()), Ending{Outcome(failed.Outcome), failed.Output}})
			}
		case log.Address == account && log.Topics[0] == packExecutedTopic:
			failures, report = nil, summarise(raw, failures)
		}
	}
	return landings
}

// summarise joins a pack's summary to the failures before it, unless the two disagree.
func summarise(log *types.Log, failures []Failure) *Report {
	summary, err := laneAccount.UnpackPackExecutedEvent(log)
	if err != nil || summary.Ran.BitLen() >= 32 || summary.Failed.Cmp(big.NewInt(int64(len(failures)))) != 0 {
		return nil
	}
	report := &Report{Ran: int(summary.Ran.Int64()), Failures: failures}
	previous := -1
	for _, failure := range failures {
		if failure.Position <= previous || failure.Position >= report.Ran || failure.Outcome == Succeeded || failure.Outcome > NotTrue {
			return nil
		}
		previous = failure.Position
	}
	return report
}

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
	callStartedTopic  = laneAccount.GetABI().Events[contracts.LaneAccountCallStartedEventName].ID
	callEndedTopic    = laneAccount.GetABI().Events[contracts.LaneAccountCallEndedEventName].ID
	notTheWriterTopic = laneAccount.GetABI().Events[contracts.LaneAccountNotTheWriterEventName].ID
)

// ProofFilter selects every log that Landings needs. It is a single filter, so that one answer from one node
// holds both an operation's event and the logs before it. Without its addresses, it selects tokens' transfers too.
func ProofFilter(account common.Address) chain.Filter {
	return chain.Filter{
		Addresses: []common.Address{contracts.EntryPointAddress, account},
		Topics: [][]common.Hash{{
			EventTopic, callFailedTopic, callEndedTopic, packExecutedTopic, notTheWriterTopic, transferTopic, transferSingleTopic,
		}},
	}
}

// topicOf is a log's first topic, or zero if it has none.
func topicOf(log chain.Log) common.Hash {
	if len(log.Topics) == 0 {
		return common.Hash{}
	}
	return log.Topics[0]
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
	// ShutOut is set if the pack ran nothing, because another sender has taken the account over.
	ShutOut bool
	// Logs are those that came before its event, back to the previous operation's or the transaction's start.
	Logs []chain.Log
	// Whole is set if those are all that it made, as in a receipt, and not only those that a filter matched.
	Whole bool
}

// Landings finds the account's operations in the logs of one block, which must be in order.
func Landings(account common.Address, logs []chain.Log) []Landing {
	var landings []Landing
	start := 0
	for i, log := range logs {
		if log.Tx != logs[start].Tx {
			start = i
		}
		if log.Address != contracts.EntryPointAddress || topicOf(log) != EventTopic {
			continue
		}
		if event, ok := ParseEvent(log); ok && event.Sender == account {
			landing := Landing{Event: event, Tx: log.Tx, Logs: logs[start:i]}
			landing.readReport(account)
			landings = append(landings, landing)
		}
		start = i + 1
	}
	return landings
}

// readReport reads the account's own logs. Each summary replaces any before it, so the last one counts.
// If the node lost the previous operation's event, the logs begin with that operation's.
func (l *Landing) readReport(account common.Address) {
	if !l.Success { // whatever it logged was undone
		return
	}
	var failures []Failure
	for _, log := range l.Logs {
		if log.Address != account || len(log.Data) == 0 {
			continue
		}
		switch raw := (&types.Log{Topics: log.Topics, Data: log.Data}); topicOf(log) {
		case callFailedTopic:
			if failed, err := laneAccount.UnpackCallFailedEvent(raw); err == nil && failed.Position.BitLen() < 32 {
				failures = append(failures, Failure{int(failed.Position.Int64()), Ending{Outcome(failed.Outcome), failed.Output}})
			}
		case packExecutedTopic:
			failures, l.Report, l.ShutOut = nil, summarise(raw, failures), false
		case notTheWriterTopic:
			l.Report, l.ShutOut = nil, true
		}
	}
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
		if failure.Position <= previous || failure.Position >= report.Ran || failure.Outcome == Succeeded || failure.Outcome > Starved {
			return nil
		}
		previous = failure.Position
	}
	return report
}

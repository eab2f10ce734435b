package userop

import (
	"fmt"
	"math/big"
	"slices"
	"sync"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
)

// NoEventMatched is the reason of a payout that is unknown because its token's events were not all found.
const NoEventMatched = "it ran, and no event of the token could be matched to it"

// LoggingTokens holds the tokens that have been seen to log their transfers. A payout of one of those
// is not a success without its event. The zero value is empty, and it is safe for concurrent use.
type LoggingTokens struct{ seen sync.Map }

// Note looks for the transfers of the tokens that some calls pay.
func (t *LoggingTokens) Note(calls []*call.Call, logs []chain.Log) {
	for _, token := range tokensPaid(calls) {
		if !t.has(token) && hasTransferOf(token, logs) {
			t.seen.Store(token, true)
		}
	}
}

func (t *LoggingTokens) has(token common.Address) bool {
	_, found := t.seen.Load(token)
	return found
}

// tokensPaid lists the tokens whose events must show what some calls delivered.
func tokensPaid(calls []*call.Call) (tokens []common.Address) {
	listed := map[common.Address]bool{}
	for _, c := range calls {
		if token := c.Steps[0].To; c.Delivery == call.ByEvents && !listed[token] {
			tokens, listed[token] = append(tokens, token), true
		}
	}
	return tokens
}

// Reading is what an operation's logs show of its calls.
type Reading struct {
	// Results has no placements. A call that never ran is pending.
	Results []call.Result
	// WantsReceipt is set if the logs are not Whole, and the rest of them could show more.
	WantsReceipt bool
}

// RanNoCall reports that the logs prove that the operation ran none of its calls.
func (l Landing) RanNoCall() bool { return !l.Success || l.ShutOut }

// RanOutOfGas reports whether the call at a position of the pack did.
func (l Landing) RanOutOfGas(position int) bool {
	if l.Report == nil {
		return false
	}
	i, failed := slices.BinarySearchFunc(l.Report.Failures, position, func(f Failure, position int) int { return f.Position - position })
	return failed && l.Report.Failures[i].Outcome == OutOfGas
}

// Read says what became of the operation's calls. It reports false if the logs are incomplete, since they
// then prove nothing.
func (l Landing) Read(account common.Address, calls []*call.Call, tokens *LoggingTokens) (Reading, bool) {
	r := Reading{Results: make([]call.Result, len(calls))}
	switch {
	case l.RanNoCall() || len(calls) == 0 && l.Report == nil: // a void has no report
		return r, true
	case l.Report == nil || l.Report.Ran > len(calls):
		return Reading{}, false
	}
	for i := range l.Report.Ran {
		r.Results[i].Status = call.Succeeded
	}
	for _, failure := range l.Report.Failures {
		r.Results[failure.Position] = call.Result{Status: failure.status(), Reason: failure.Reason()}
	}
	if !r.addTraces(account, calls, l) {
		return Reading{}, false
	}
	tokens.Note(calls, l.Logs)
	r.addEvents(account, calls, l, tokens)
	return r, true
}

func (f Failure) status() call.Status {
	switch f.Outcome {
	case Expired:
		return call.Expired
	case NotTrue, Starved:
		return call.Unknown
	default:
		return call.Reverted
	}
}

// addTraces reads the account's markers. It reports false if that of a measured payout is missing.
func (r *Reading) addTraces(account common.Address, calls []*call.Call, l Landing) bool {
	var traces map[int]*call.Trace
	for i, c := range calls[:l.Report.Ran] {
		wantsLogs, measured := c.Logs && c.Delivery == call.NotAPayout, c.Delivery.Measured() && r.Results[i].Status == call.Succeeded
		if traces == nil && (wantsLogs || measured) {
			traces = Traces(account, l.Logs)
		}
		switch {
		case measured && traces[i] == nil:
			return false
		case measured:
			transfer, _ := c.Steps[0].Transfer()
			delivered(&r.Results[i], transfer, new(big.Int).SetBytes(traces[i].Output), c.Delivery)
		case wantsLogs && !l.Whole:
			r.WantsReceipt = true
		case wantsLogs && traces[i] != nil:
			r.Results[i].Effects = &call.Effects{Trace: traces[i]}
		}
	}
	return true
}

// addEvents reads from tokens' events what the successful payouts delivered.
func (r *Reading) addEvents(account common.Address, calls []*call.Call, l Landing, tokens *LoggingTokens) {
	var (
		transfers []call.Transfer
		results   []*call.Result
	)
	for i, c := range calls {
		if c.Delivery == call.ByEvents && r.Results[i].Status == call.Succeeded {
			transfer, _ := c.Steps[0].Transfer()
			transfers, results = append(transfers, transfer), append(results, &r.Results[i])
		}
	}
	for i, received := range Received(account, transfers, l.Logs) {
		inDoubt := received == nil || received.Sign() == 0 && !l.Whole
		r.WantsReceipt = r.WantsReceipt || inDoubt && !l.Whole
		switch {
		case !tokens.has(transfers[i].Token): // its return value is all there is to go by
		case inDoubt:
			results[i].Status, results[i].Reason = call.Unknown, NoEventMatched
		default:
			delivered(results[i], transfers[i], received, call.ByEvents)
		}
	}
}

// delivered notes what a successful payout's recipient got.
func delivered(result *call.Result, transfer call.Transfer, received *big.Int, delivery call.Delivery) {
	if received.Cmp(transfer.Amount) == 0 {
		result.Effects = call.PaidInFull
		return
	}
	result.Effects = &call.Effects{Received: received}
	if transfer.IsShort(received) && delivery != call.ByBalanceShort {
		result.Status, result.Reason = call.Unknown, fmt.Sprintf("it ran, and the recipient got %s of %s base units", received, transfer.Amount)
	}
}

package bundler

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/userop"
)

const (
	// The follower asks for the transfers of this many tokens with each block. Any others come from receipts.
	mostTokensFollowed = 16
	// An outcome waits this long for the logs that only describe it. It is then journaled without them.
	patienceForEffects = 10 * time.Second
)

// wantedEffects is what an operation's calls want to learn from its logs, besides their outcomes.
type wantedEffects struct {
	payouts map[int]call.Transfer // by position
	tokens  []common.Address      // whose events say what arrived
	traces  bool                  // some call asked for its own logs
}

// effectsWantedBy reads an operation's own pack, because a file's calls are not stored whole. A pack of
// the account's first version wants none.
func effectsWantedBy(signed journal.Operation) (w wantedEffects) {
	entries, err := userop.DecodePack(signed.Op.CallData)
	if err != nil || len(entries) != len(signed.Calls) {
		return w
	}
	w.payouts = map[int]call.Transfer{}
	for i, entry := range entries {
		delivery := signed.Calls[i].Delivery
		if delivery == call.NotAPayout {
			w.traces = w.traces || entry.Logged
		} else if transfer, ok := entry.Payout(); ok {
			w.payouts[i] = transfer
			if delivery == call.ByEvents && !slices.Contains(w.tokens, transfer.Token) {
				w.tokens = append(w.tokens, transfer.Token)
			}
		}
	}
	return w
}

// blockProof is a final block, and what was read with it.
type blockProof struct {
	chain.Block
	// tokens lists the tokens whose transfers are among its logs.
	tokens []common.Address
	// receipts holds all the logs of some transactions, which may or may not be in the block.
	receipts map[common.Hash][]chain.Log
}

// landing is one of the account's operations in a block.
type landing struct {
	userop.Landing
	// fromReceipt is set if its Logs are all that it made, and not only those that a filter matched.
	fromReceipt bool
}

// landings finds the account's operations. It takes an operation's logs from its receipt if it has that.
func (p blockProof) landings(account common.Address) []landing {
	inReceipts := map[common.Hash]userop.Landing{}
	for tx, logs := range p.receipts {
		if p.hasReceipt(tx) {
			for _, whole := range userop.Landings(account, logs) {
				inReceipts[whole.Hash] = whole
			}
		}
	}
	var landings []landing
	for _, filtered := range userop.Landings(account, p.Logs) {
		if whole, found := inReceipts[filtered.Hash]; found {
			landings = append(landings, landing{whole, true})
		} else {
			landings = append(landings, landing{filtered, false})
		}
	}
	return landings
}

func (p blockProof) hasReceipt(tx common.Hash) bool {
	logs := p.receipts[tx]
	return len(logs) > 0 && logs[0].BlockHash == p.Hash
}

// readReceipts reads the logs of transactions. It leaves out those that the node does not give.
func (e *Engine) readReceipts(ctx context.Context, txs []common.Hash) map[common.Hash][]chain.Log {
	logs := make([][]chain.Log, len(txs))
	var group errgroup.Group
	for i, tx := range txs {
		group.Go(func() error {
			logs[i], _ = e.cfg.Chain.ReceiptLogs(ctx, tx) // the auditor asks again
			return nil
		})
	}
	_ = group.Wait()
	receipts := make(map[common.Hash][]chain.Log, len(txs))
	for i, tx := range txs {
		receipts[tx] = logs[i]
	}
	return receipts
}

// lacksReceipt reports that an open operation's landing has too few of its logs. Some call wants all of its
// own, or a token's events were not asked for, or fewer came than there are payouts.
func (p blockProof) lacksReceipt(op *operation, landing landing) bool {
	if landing.fromReceipt || landing.Hash != op.Hash || landing.Report == nil {
		return false
	}
	missing := -len(landing.Report.Failures)
	for _, signed := range op.Calls[:min(landing.Report.Ran, len(op.Calls))] {
		if signed.Delivery == call.ByEvents {
			missing++
		}
	}
	for _, log := range landing.Logs {
		if slices.Contains(op.wanted.tokens, log.Address) {
			missing--
		}
	}
	return op.wanted.traces || missing > 0 || slices.ContainsFunc(op.wanted.tokens, func(token common.Address) bool { return !slices.Contains(p.tokens, token) })
}

// addEffects adds to the outcomes what the operation's logs show of each call that ran. Traces are
// added only if the logs are a receipt's. It reports false if a marker is missing, so the logs are incomplete.
func (s *state) addEffects(outcomes []callOutcome, op *operation, landing landing) bool {
	account := s.domain.Account
	traces := userop.Traces(account, landing.Logs)
	var (
		byEvents  []call.Transfer
		positions []int
	)
	for i := range outcomes {
		switch transfer, isPayout := op.wanted.payouts[i]; {
		case outcomes[i].status == call.Pending:
		case !isPayout:
			if traces[i] != nil && landing.fromReceipt {
				outcomes[i].effects = &call.Effects{Trace: traces[i]}
			}
		case outcomes[i].status != call.Succeeded:
		case !op.Calls[i].Delivery.Measured():
			byEvents, positions = append(byEvents, transfer), append(positions, i)
		case traces[i] == nil:
			return false
		default:
			outcomes[i].delivered(transfer, new(big.Int).SetBytes(traces[i].Output), op.Calls[i].Delivery)
		}
	}
	received := userop.Received(account, byEvents, landing.Logs)
	logsTransfers := map[common.Address]bool{}
	for n, transfer := range byEvents {
		logsTransfers[transfer.Token] = logsTransfers[transfer.Token] || s.loggingTokens[transfer.Token] || received[n] != nil && received[n].Sign() > 0
	}
	for n, transfer := range byEvents {
		// The lack of an event shows that nothing arrived only in a whole receipt, from a token that does log transfers.
		if received[n] != nil && (received[n].Sign() > 0 || landing.fromReceipt && logsTransfers[transfer.Token]) {
			outcomes[positions[n]].delivered(transfer, received[n], call.ByEvents)
		}
	}
	return true
}

// noteLoggingTokens remembers the tokens whose events showed what a settled operation's payouts received.
func (s *state) noteLoggingTokens(settled settledOp) {
	for i, transfer := range settled.op.wanted.payouts {
		if settled.outcomes[i].effects != nil && settled.op.Calls[i].Delivery == call.ByEvents {
			s.loggingTokens[transfer.Token] = true
		}
	}
}

// delivered notes what a successful payout's recipient got.
func (o *callOutcome) delivered(transfer call.Transfer, received *big.Int, delivery call.Delivery) {
	if received.Cmp(transfer.Amount) == 0 {
		o.effects = call.PaidInFull
		return
	}
	o.effects = &call.Effects{Received: received}
	if transfer.IsShort(received) && delivery != call.ByBalanceShort {
		o.status, o.reason = call.Unknown, fmt.Sprintf("it ran, and the recipient got %s of %s base units", received, transfer.Amount)
	}
}

// effectsSpans lists the outcomes' effects as the journal stores them.
func effectsSpans(outcomes []callOutcome) (spans []journal.EffectsSpan) {
	for i, outcome := range outcomes {
		switch last := len(spans) - 1; {
		case outcome.effects == nil:
		case last >= 0 && spans[last].Effects == outcome.effects && spans[last].Position+spans[last].Count == i:
			spans[last].Count++
		default:
			spans = append(spans, journal.EffectsSpan{Position: i, Count: 1, Effects: outcome.effects})
		}
	}
	return spans
}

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
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/userop"
)

const (
	// The follower asks for the transfers of this many tokens with each block. Any others come from receipts.
	mostTokensFollowed = 16
	// An outcome waits this long for its receipt. It is then journaled from the logs that were found.
	patienceForEffects = 10 * time.Second
	// One attempt to read receipts holds up the blocks after it for no longer than this.
	receiptsTimeout = 5 * time.Second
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
		} else if transfer, ok := entry.Call(entry.To).Steps[0].Transfer(); ok {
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
	// receipts holds all the logs of some transactions, which may or may not be in the block.
	receipts map[common.Hash][]chain.Log
}

// landing is one of the account's operations in a block.
type landing struct {
	userop.Landing
	// fromReceipt is set if its Logs are all that it made, and not only those that a filter matched.
	fromReceipt bool
}

func (l landing) slot() lane.Slot {
	slot, _ := lane.SlotOf(l.Nonce)
	return slot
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
	ctx, cancel := context.WithTimeout(ctx, receiptsTimeout)
	defer cancel()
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
// own, or they do not show what a payout delivered.
func (s *state) lacksReceipt(op *operation, landing landing) bool {
	if landing.fromReceipt || landing.Hash != op.Hash || landing.Report == nil {
		return false
	}
	if op.wanted.traces || len(op.wanted.tokens) == 0 {
		return op.wanted.traces
	}
	transfers, _ := op.paidByEvents(outcomesOf(op, landing.Landing))
	return slices.ContainsFunc(userop.Received(s.domain.Account, transfers, landing.Logs), isUnseen)
}

func isUnseen(received *big.Int) bool { return received == nil || received.Sign() == 0 }

// paidByEvents lists the successful payouts whose token's events must show what arrived, with their positions.
func (op *operation) paidByEvents(outcomes []callOutcome) (transfers []call.Transfer, positions []int) {
	for i, outcome := range outcomes {
		if transfer, ok := op.wanted.payouts[i]; ok && outcome.status == call.Succeeded && op.Calls[i].Delivery == call.ByEvents {
			transfers, positions = append(transfers, transfer), append(positions, i)
		}
	}
	return transfers, positions
}

// addEffects adds to the outcomes what the operation's logs show of each call that ran. Traces are
// added only if the logs are a receipt's. It reports false if a marker is missing, so the logs are incomplete.
func (s *state) addEffects(outcomes []callOutcome, op *operation, landing landing) bool {
	traces := userop.Traces(s.domain.Account, landing.Logs)
	for i := range outcomes {
		switch transfer, isPayout := op.wanted.payouts[i]; {
		case outcomes[i].status == call.Pending:
		case !isPayout:
			if traces[i] != nil && landing.fromReceipt {
				outcomes[i].effects = &call.Effects{Trace: traces[i]}
			}
		case outcomes[i].status != call.Succeeded || !op.Calls[i].Delivery.Measured():
		case traces[i] == nil:
			return false
		default:
			outcomes[i].delivered(transfer, new(big.Int).SetBytes(traces[i].Output), op.Calls[i].Delivery)
		}
	}
	transfers, positions := op.paidByEvents(outcomes)
	for n, received := range userop.Received(s.domain.Account, transfers, landing.Logs) {
		switch outcome := &outcomes[positions[n]]; {
		case !s.loggingTokens[transfers[n].Token]: // its return value is all there is to go by
		case received == nil || received.Sign() == 0 && !landing.fromReceipt:
			outcome.status, outcome.reason = call.Unknown, "it ran, and no event of the token could be matched to it"
		default:
			outcome.delivered(transfers[n], received, call.ByEvents)
		}
	}
	return true
}

// noteLoggingTokens remembers which of an operation's tokens are seen to log their transfers.
func (s *state) noteLoggingTokens(op *operation, landing landing) {
	for _, token := range op.wanted.tokens {
		if !s.loggingTokens[token] && userop.HasTransferOf(token, landing.Logs) {
			s.loggingTokens[token] = true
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

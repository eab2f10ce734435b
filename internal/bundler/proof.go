package bundler

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/userop"
)

// One attempt to read receipts holds up the blocks after it for no longer than this.
const receiptsTimeout = 5 * time.Second

// landing is one of the account's operations in a block, and what its logs prove.
type landing struct {
	userop.Landing
	slot lane.Slot
	// op is the signed operation that was open on its slot, or nil.
	op *operation
	// reading says what became of that one's calls. It is nil if the logs do not show.
	reading *userop.Reading
	// mayHaveRunCalls is set if it is known to be more than an empty or shut-out operation.
	mayHaveRunCalls bool
}

func (l landing) wantsReceipt() bool {
	return l.op != nil && !l.Whole && (l.reading == nil || l.reading.WantsReceipt)
}

// receipts holds all the logs of some transactions, which may be in any block.
type receipts map[common.Hash][]chain.Log

// readReceipts leaves out those that the node does not give. The auditor asks again.
func (e *Engine) readReceipts(ctx context.Context, txs []common.Hash) receipts {
	ctx, cancel := context.WithTimeout(ctx, receiptsTimeout)
	defer cancel()
	logs := make([][]chain.Log, len(txs))
	var reading sync.WaitGroup
	for i, tx := range txs {
		reading.Go(func() { logs[i], _ = e.cfg.Chain.ReceiptLogs(ctx, tx) })
	}
	reading.Wait()
	read := receipts{}
	for i, tx := range txs {
		if len(logs[i]) > 0 {
			read[tx] = logs[i]
		}
	}
	return read
}

// landingsIn finds the account's operations in a block. It takes a transaction's from its receipt if it has that.
func (r receipts) landingsIn(block chain.Block, account common.Address) []userop.Landing {
	inBlock := func(tx common.Hash) bool { return len(r[tx]) > 0 && r[tx][0].BlockHash == block.Hash }
	landings := slices.DeleteFunc(userop.Landings(account, block.Logs), func(l userop.Landing) bool { return inBlock(l.Tx) })
	for _, tx := range slices.SortedFunc(maps.Keys(r), common.Hash.Cmp) {
		if !inBlock(tx) {
			continue
		}
		for _, whole := range userop.Landings(account, r[tx]) {
			whole.Whole = true
			landings = append(landings, whole)
		}
	}
	return landings
}

// examine reads what a block proves. Where its logs are too few, or lack operations of a bundle of ours
// that it holds, that takes receipts. Some may have been read already.
func (e *Engine) examine(ctx context.Context, block chain.Block, read receipts) []landing {
	landings := e.readLandings(ctx, read.landingsIn(block, e.domain.Account))
	var wanted []common.Hash
	e.store.locked(func(s *state, _ time.Time) {
		for _, m := range s.relayers.minedIn(block.Header, landings) {
			if m.landed < m.operations {
				wanted = append(wanted, m.hash)
			}
		}
	})
	for _, l := range landings {
		if l.wantsReceipt() && !slices.Contains(wanted, l.Tx) {
			wanted = append(wanted, l.Tx)
		}
	}
	if len(wanted) == 0 {
		return landings
	}
	more := receipts{}
	maps.Copy(more, read)
	maps.Copy(more, e.readReceipts(ctx, wanted))
	return e.readLandings(ctx, more.landingsIn(block, e.domain.Account))
}

// readLandings reads the logs of operations against the open ones. It holds no lock meanwhile, since a
// block may have thousands of calls.
func (e *Engine) readLandings(ctx context.Context, found []userop.Landing) []landing {
	landings, ours := make([]landing, len(found)), make([]bool, len(found))
	e.store.locked(func(s *state, _ time.Time) {
		for i := range found {
			slot, _ := lane.SlotOf(found[i].Nonce)
			landings[i] = landing{Landing: found[i], slot: slot, mayHaveRunCalls: found[i].Report != nil}
			if op := s.ops.on(slot); op != nil && op.stage == opSigned {
				landings[i].op, ours[i] = op, op.signedAs(found[i].Hash)
			}
		}
	})
	for _, l := range landings {
		if l.op != nil && len(l.op.tokens) > 0 {
			e.loggingTokens.Note(l.op.calls, l.Logs)
		}
	}
	for i := range landings {
		l := &landings[i]
		if l.op == nil {
			continue
		}
		ranNone := &userop.Reading{Results: make([]call.Result, len(l.op.Calls))}
		switch ownPack := l.Hash == l.op.Hash && len(l.op.Op.CallData) > 0; {
		case l.RanNoCall() || ours[i] && !ownPack:
			l.reading = ranNone
		case ownPack && l.Report != nil:
			if reading, complete := l.Read(e.domain.Account, l.op.calls, e.loggingTokens); complete {
				l.reading = &reading
			}
		case !ownPack && l.Report == nil:
			// Only its call data tells another writer's void from another tool's call. If that cannot be read
			// now, the auditor tries again.
			switch callData, err := e.reconciler.Scanner().CallData(ctx, l.Landing); {
			case err == nil && len(callData) == 0:
				l.reading = ranNone
			case err == nil:
				l.mayHaveRunCalls = l.Whole
			}
		}
	}
	return landings
}

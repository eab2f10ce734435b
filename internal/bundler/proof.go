package bundler

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/userop"
)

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

// blockProof is what has been read of one final block.
type blockProof struct {
	block    chain.Header
	ours     []signedTx  // the relayers' transactions in it
	logs     []chain.Log // those that the proof filter matches, if they were needed
	receipts receipts
	landings []landing
}

// found lists the account's operations in the block. It takes a transaction's from its receipt if that has logs.
func (p blockProof) found(account common.Address) (landings []userop.Landing) {
	filtered := userop.Landings(account, p.logs)
	for _, tx := range p.block.Transactions {
		receipt, inBlock := p.receipts.in(p.block, tx)
		if !inBlock || len(receipt.Logs) == 0 {
			continue
		}
		filtered = slices.DeleteFunc(filtered, func(l userop.Landing) bool { return l.Tx == tx })
		for _, whole := range userop.Landings(account, receipt.Logs) {
			whole.Whole = true
			landings = append(landings, whole)
		}
	}
	return append(landings, filtered...)
}

// gather reads what a block can prove: the receipts of our bundles in it, and its logs if another
// transaction may hold an operation of the account. It reads nothing that is in the guess.
func (e *Engine) gather(ctx context.Context, block chain.Header, ahead guess) (blockProof, error) {
	proof := blockProof{block: block, logs: block.Own(slices.Clone(ahead.logs)), receipts: receipts{}}
	e.store.locked(func(s *state, _ time.Time) {
		for _, m := range s.relayers.minedIn(block) {
			proof.ours = append(proof.ours, m.signedTx)
		}
	})
	var unread []common.Hash
	for _, tx := range proof.ours {
		if receipt, found := ahead.receipts.in(block, tx.hash); found {
			proof.receipts[tx.hash] = receipt
		} else {
			unread = append(unread, tx.hash)
		}
	}
	readLogs := func(needed bool) (err error) {
		if needed && len(proof.logs) == 0 {
			proof.logs, err = e.cfg.Chain.LogsIn(ctx, block, userop.ProofFilter(e.domain.Account))
		}
		return err
	}

	var reading sync.WaitGroup
	reading.Go(func() { e.readReceipts(ctx, proof.receipts, unread, receiptTries) })
	shared := len(block.Transactions) > len(proof.ours) && block.MayHaveTopic(common.BytesToHash(e.domain.Account[:]))
	err := readLogs(shared)
	reading.Wait()
	if err != nil || shared {
		return proof, err
	}
	// The logs stand in for a receipt that the node has withheld or emptied.
	err = readLogs(slices.ContainsFunc(proof.ours, func(tx signedTx) bool {
		receipt, found := proof.receipts.in(block, tx.hash)
		return !found || receipt.Succeeded && len(receipt.Logs) == 0
	}))
	return proof, err
}

// examine reads a block's landings. Those in another sender's transaction may need its receipt.
func (e *Engine) examine(ctx context.Context, proof blockProof) blockProof {
	proof.landings = e.readLandings(ctx, proof.found(e.domain.Account))
	var wanted []common.Hash
	for _, l := range proof.landings {
		if l.wantsReceipt() && !slices.Contains(wanted, l.Tx) {
			wanted = append(wanted, l.Tx)
		}
	}
	if len(wanted) > 0 {
		e.readReceipts(ctx, proof.receipts, wanted, 1)
		proof.landings = e.readLandings(ctx, proof.found(e.domain.Account))
	}
	return proof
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
		if l.op != nil {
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

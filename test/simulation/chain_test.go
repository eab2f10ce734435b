package simulation

import (
	"encoding/binary"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/sei-lanes/lanes/internal/chain"
)

const (
	chainID   = 77
	blockGas  = 3_000_000
	usualBase = 100
	usualTip  = 10
	ceiling   = 4 * (usualBase + usualTip)
	plenty    = 1 << 50
	safeLag   = 6
)

// laneAccounts are two deployments of LaneAccount. The third delegate is something else.
var (
	laneAccounts  = []common.Address{{0xd1}, {0xd2}}
	otherDelegate = common.Address{0xd3}
)

type transaction struct {
	hash             common.Hash
	from             common.Address // zero for a stranger
	nonce            uint64
	gas, tip, feeCap uint64
	ops              []*operation
	pooled           time.Time
}

type block struct {
	chain.Header
	Logs     []chain.Log
	state    *state
	txs      []*transaction
	receipts map[common.Hash]chain.Receipt
	wasFinal bool // it has had its confirmations, even if it was replaced since
}

// replacement is a node's rule for a second transaction at one nonce.
type replacement int

const (
	bothByATenth replacement = iota // geth
	higherTip                       // Sei
	silentLoser                     // older Sei: the loser is given a hash too
	never                           // Autobahn
	replacementRules
)

func (w *simulation) head() *block { return w.blocks[len(w.blocks)-1] }

// final is the block at the greatest height that has ever had its confirmations.
func (w *simulation) final() *block { return w.blocks[w.finalHeight] }

func (w *simulation) safeHeight() uint64 { return w.finalHeight - min(w.finalHeight, safeLag) }

func refuse(class chain.Class, message string) error {
	return &chain.SendError{Class: class, Message: message, Answered: true}
}

// admit is the node's pool.
func (w *simulation) admit(tx *transaction) error {
	s := w.head().state
	rival := slices.IndexFunc(w.pool, func(other *transaction) bool { return other.from == tx.from && other.nonce == tx.nonce })
	switch {
	case tx.nonce < s.nonces[tx.from]:
		return refuse(chain.NonceUsed, "nonce too low")
	case tx.gas > w.txGasCap:
		w.learnedGasCap = w.txGasCap
		return refuse(chain.OverLimit, "transaction gas limit too high")
	case tx.gas*tx.feeCap > s.balances[tx.from]:
		return refuse(chain.InsufficientFunds, "insufficient funds")
	case tx.feeCap < w.base && w.rules.replacement != bothByATenth:
		return refuse(chain.Underpriced, "insufficient fee")
	case rival < 0:
	case w.pool[rival].hash == tx.hash:
		return refuse(chain.AlreadyKnown, "already known")
	default:
		old := w.pool[rival]
		switch rule := w.rules.replacement; {
		case rule == never:
			return refuse(chain.NonceUsed, "bad nonce")
		case rule == silentLoser && tx.tip <= old.tip:
			return nil
		case tx.tip <= old.tip, rule == bothByATenth && (10*tx.tip < 11*old.tip || 10*tx.feeCap < 11*old.feeCap):
			return refuse(chain.ReplacementUnderpriced, "replacement transaction underpriced")
		}
		w.pool = slices.Delete(w.pool, rival, rival+1)
	}
	admitted := *tx
	admitted.pooled = time.Now()
	w.pool = append(w.pool, &admitted)
	return nil
}

// mine seals a block, after the changes that were asked for.
func (w *simulation) mine(changes ...func(*state)) {
	parent := w.head()
	w.sealed++
	b := &block{state: parent.state, receipts: map[common.Hash]chain.Receipt{}}
	b.Header = chain.Header{
		Number: parent.Number + 1, Parent: parent.Hash, Hash: crypto.Keccak256Hash(binary.BigEndian.AppendUint64(nil, w.sealed)),
		GasLimit: blockGas, BaseFee: new(big.Int).SetUint64(w.base),
	}
	// The odd quiet block lets through a call that is too expensive to share one.
	if w.crowd > 0 && b.Number%60 != 0 {
		b.GasUsed, b.Transactions = w.crowd, []common.Hash{{0xc0}}
	}
	if len(changes)+len(w.pool) > 0 {
		b.state = parent.state.clone()
	}
	for _, change := range changes {
		change(b.state)
	}
	w.pool = slices.DeleteFunc(w.pool, func(tx *transaction) bool {
		stranger := tx.from == common.Address{}
		switch {
		case !stranger && tx.nonce < b.state.nonces[tx.from], w.rules.shortPool && time.Since(tx.pooled) > 5*time.Second,
			w.rules.replacement == never && time.Since(tx.pooled) > time.Minute:
			return true
		case tx.gas > blockGas-b.GasUsed:
			return false
		case !stranger && (tx.nonce > b.state.nonces[tx.from] || tx.feeCap < w.base || tx.tip < w.leastTip || tx.gas*tx.feeCap > b.state.balances[tx.from]):
			return false
		}
		w.include(b, tx)
		return true
	})
	w.blocks = append(w.blocks, b)
	w.everMined[b.Hash] = b
	confirmed := w.blocks[b.Number+1-min(w.rules.confirmations, b.Number+1)]
	w.finalHeight, confirmed.wasFinal = max(w.finalHeight, confirmed.Number), true
	for relayer, nonce := range confirmed.state.nonces {
		w.finalNonces[relayer] = max(w.finalNonces[relayer], nonce)
	}
}

func (w *simulation) include(b *block, tx *transaction) {
	gas, repaid := uint64(30_000), uint64(0)
	var logs []chain.Log
	valid := w.validate(b.state, tx.ops) == nil && !w.happens(w.faults.bundleReverts)
	if valid {
		attempt := b.state.clone()
		for _, op := range tx.ops {
			if valid = tx.gas-min(gas, tx.gas) >= op.CallGas+opGas; !valid {
				break // AA95
			}
			opLogs, used, paid := w.execute(attempt, op, tx.hash, w.base, w.happens(w.faults.operationFails))
			w.note("operation %.4x lands with %d logs", op.hash[:], len(opLogs))
			logs, gas, repaid = append(logs, opLogs...), gas+used, repaid+paid
		}
		if valid {
			*b.state = *attempt
		}
	}
	if !valid {
		logs, repaid = nil, 0
		w.met("a reverted bundle")
	}
	fee := gas * min(tx.feeCap, w.base+tx.tip)
	if tx.from != (common.Address{}) {
		b.state.nonces[tx.from]++
		b.state.balances[tx.from] += repaid - fee
	} else if valid {
		w.met("a stranger landing our operations")
	}
	for _, log := range logs {
		log.Block, log.BlockHash, log.Tx, log.Index = b.Number, b.Hash, tx.hash, uint64(len(b.Logs))
		b.Logs = append(b.Logs, log)
	}
	b.GasUsed += gas
	b.Transactions, b.txs = append(b.Transactions, tx.hash), append(b.txs, tx)
	b.receipts[tx.hash] = chain.Receipt{Succeeded: valid, Block: b.Number, BlockHash: b.Hash, GasUsed: gas, Fee: new(big.Int).SetUint64(fee)}
}

// reorganise replaces the blocks that are not final or, on some chains, any that are not safe. Some of their
// transactions return to the pool, in any order.
func (w *simulation) reorganise() {
	kept := w.finalHeight
	if w.rules.undoesFinalBlocks {
		kept -= w.chance.Uint64N(w.finalHeight - w.safeHeight() + 1)
	}
	dropped := slices.Clone(w.blocks[kept+1:])
	w.note("the blocks after %d are replaced", kept)
	w.blocks = w.blocks[:kept+1]
	returning := oneOf(w.chance, 0, 50, 50, 100)
	for _, b := range dropped {
		for _, tx := range b.txs {
			w.met("a reorganisation that drops a bundle")
			w.bundlesUndone++
			if w.happens(returning) {
				w.pool = slices.Insert(w.pool, w.chance.IntN(len(w.pool)+1), tx)
			}
		}
	}
	for range dropped {
		w.mine()
	}
}

// replay is a stranger's transaction, which carries operations that were once sent.
func (w *simulation) replay(ops []*operation) *transaction {
	return &transaction{hash: crypto.Keccak256Hash(ops[0].hash[:], w.head().Hash[:]), gas: blockGas, ops: ops, pooled: time.Now()}
}

// replayAll lands every operation that was ever sent, and still can land.
func (w *simulation) replayAll() {
	w.crowd = 0
	for landed := true; landed; {
		landed = false
		for _, tx := range w.public {
			for _, op := range tx.ops {
				if alone := []*operation{op}; w.validate(w.head().state, alone) == nil {
					w.pool, landed = []*transaction{w.replay(alone)}, true
					w.mine()
					w.met("a former writer's operation that is replayed at the end")
				}
			}
		}
	}
}

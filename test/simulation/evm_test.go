package simulation

import (
	"encoding/binary"
	"maps"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/userop"
)

var (
	callTarget    = common.Address{0xca}
	entryPointABI = contracts.NewEntryPoint().GetABI()
	accountABI    = contracts.NewLaneAccount().GetABI()
)

// behaviour is what a call does when it runs. A call's data is its index, then this.
type behaviour byte

const (
	works          behaviour = iota
	alwaysReverts            // and so is rejected, unless reverting calls are sent
	revertsOnChain           // but passes in simulation
	needsExtraGas            // needs more gas on chain than any first allowance, and says so once it has run out
	returnsFalse             // on chain, after having its effect
	onlyWorksFirst           // in a simulation, and so is tried alone; on chain it always works
)

const (
	callGas  = 30_000
	extraGas = 250_000
	opGas    = 22_000
)

// state is the model chain after a block. Once sealed in one, it is never changed.
type state struct {
	lanes            map[uint64]uint64
	nonces, balances map[common.Address]uint64
	deposit          uint64
	delegate         common.Address
	lock             userop.Lock
	// leastVerification is the gas under which an operation is invalid.
	leastVerification uint64
	effects           map[int]common.Hash // the transaction in which each call had its effect
	ranOutOfGas       map[int]bool
	lastRun           map[string]int // of each order key
}

func (s *state) clone() *state {
	c := *s
	c.lanes, c.nonces, c.balances = maps.Clone(s.lanes), maps.Clone(s.nonces), maps.Clone(s.balances)
	c.effects, c.ranOutOfGas, c.lastRun = maps.Clone(s.effects), maps.Clone(s.ranOutOfGas), maps.Clone(s.lastRun)
	return &c
}

type entry struct {
	index     int
	behaviour behaviour
	allowance uint64
	logged    bool
}

// decodePack reads the call data of runPack or simulatePack.
func decodePack(callData []byte) (entries []entry) {
	for _, decoded := range must(userop.DecodePack(callData)) {
		e := entry{index: -1, allowance: decoded.Allowance, logged: decoded.Logged}
		if len(decoded.Data) == 9 {
			e.index, e.behaviour = int(binary.BigEndian.Uint32(decoded.Data[4:])), behaviour(decoded.Data[8])
		}
		entries = append(entries, e)
	}
	return entries
}

// operation is a signed operation as the chain sees it.
type operation struct {
	userop.Op
	marked  bool
	header  userop.Header
	entries []entry
	// signedFor is the delegate under which the signature is the account's.
	signedFor common.Address
	hash      common.Hash
}

func (w *simulation) decodeBundle(data []byte) (ops []*operation) {
	values := must(entryPointABI.Methods["handleOps"].Inputs.Unpack(data[4:]))
	for _, packed := range *abi.ConvertType(values[0], new([]contracts.PackedUserOperation)).(*[]contracts.PackedUserOperation) {
		if known := w.decoded[string(packed.Signature)]; known != nil {
			ops = append(ops, known)
			continue
		}
		slot, _ := lane.SlotOf(packed.Nonce)
		op := &operation{marked: len(packed.InitCode) > 0, Op: userop.Op{
			Slot: slot, CallData: packed.CallData, PreVerificationGas: packed.PreVerificationGas.Uint64(),
			VerificationGas: binary.BigEndian.Uint64(packed.AccountGasLimits[8:]), CallGas: binary.BigEndian.Uint64(packed.AccountGasLimits[24:]),
			Tip: new(big.Int).SetBytes(packed.GasFees[:16]), FeeCap: new(big.Int).SetBytes(packed.GasFees[16:]), Signature: packed.Signature,
		}}
		if len(op.CallData) > 0 {
			op.header, op.entries = userop.HeaderOf(op.CallData), decodePack(op.CallData)
		}
		signature := slices.Clone(packed.Signature)
		signature[crypto.RecoveryIDOffset] -= 27
		for _, delegate := range laneAccounts {
			hash := userop.Domain{ChainID: chainID, Account: w.account.Address(), Delegate: delegate}.Hash(&op.Op)
			if key, err := crypto.SigToPub(hash[:], signature); err == nil && crypto.PubkeyToAddress(*key) == w.account.Address() {
				op.signedFor, op.hash = delegate, hash
				break
			}
		}
		w.decoded[string(packed.Signature)] = op
		ops = append(ops, op)
	}
	return ops
}

func (op *operation) prefund() uint64 {
	return (op.VerificationGas + op.CallGas + op.PreVerificationGas) * op.FeeCap.Uint64()
}

// validate is the EntryPoint's first phase. It returns the revert data of a bundle that fails it.
func (w *simulation) validate(s *state, ops []*operation) []byte {
	funds, taken := s.deposit+s.balances[w.account.Address()], map[uint64]uint64{}
	for i, op := range ops {
		reason := ""
		switch {
		case op.prefund() > funds:
			reason = "AA21 didn't pay prefund"
		case s.lanes[op.Slot.Lane]+taken[op.Slot.Lane] != op.Slot.Sequence:
			reason = "AA25 invalid account nonce"
		case op.VerificationGas < s.leastVerification:
			reason = "AA26 over verificationGasLimit"
		case op.hash == (common.Hash{}) || op.marked && op.signedFor != s.delegate:
			reason = "AA24 signature error"
		}
		if reason != "" {
			return failedOp(i, reason)
		}
		funds -= op.prefund()
		taken[op.Slot.Lane]++
	}
	return nil
}

func failedOp(index int, reason string) []byte {
	failure := entryPointABI.Errors["FailedOp"]
	return append(failure.ID[:4:4], must(failure.Inputs.Pack(big.NewInt(int64(index)), reason))...)
}

func (w *simulation) accountLog(event string, values ...any) chain.Log {
	return chain.Log{Address: w.account.Address(), Topics: []common.Hash{accountABI.Events[event].ID}, Data: must(accountABI.Events[event].Inputs.Pack(values...))}
}

// eventOfCall is the one event that a successful call causes.
func eventOfCall(index int) chain.Log {
	return chain.Log{Address: callTarget, Topics: []common.Hash{common.BigToHash(big.NewInt(int64(index)))}}
}

// admit is contracts/WriterLock.sol.
func (s *state) admit(header userop.Header) bool {
	if claim := header.Claim; s.lock.Word != header.Word {
		if claim == nil || claim.Former != s.lock.Word || claim.Tally != s.lock.Tally && claim.Tally != userop.AnyTally {
			return false
		}
		s.lock.Word = header.Word
	}
	s.lock.Tally += header.Stamp
	return true
}

// execute runs a valid operation, and returns its logs, its gas and what the account paid.
func (w *simulation) execute(s *state, op *operation, tx common.Hash, base uint64, sabotaged bool) (logs []chain.Log, gas, paid uint64) {
	s.lanes[op.Slot.Lane]++
	switch {
	case len(op.CallData) == 0 || sabotaged:
	case !s.admit(op.header):
		w.met("a pack that is shut out")
		logs = append(logs, w.accountLog("NotTheWriter", s.lock.Word, s.lock.Tally))
	default:
		if w.shutOut[op] {
			w.violate("operation %s ran, although the account was adopted after it was sent", op.hash)
		}
		ran, failed := 0, 0
		for _, e := range op.entries {
			if op.CallGas-gas < e.allowance+18_000 {
				break
			}
			outcome, used := w.run(s, e, tx)
			if e.logged {
				logs = append(logs, w.accountLog("CallStarted"))
			}
			if outcome == userop.Succeeded {
				logs = append(logs, eventOfCall(e.index))
			} else {
				failed++
				logs = append(logs, w.accountLog("CallFailed", big.NewInt(int64(ran)), uint8(outcome), []byte{}))
			}
			if e.logged {
				logs = append(logs, w.accountLog("CallEnded", big.NewInt(int64(ran)), new(big.Int).SetUint64(used), new(big.Int), []byte{}))
			}
			gas += used
			ran++
		}
		logs = append(logs, w.accountLog("PackExecuted", big.NewInt(int64(ran)), big.NewInt(int64(failed))))
	}
	gas += opGas
	paid = (gas + op.PreVerificationGas) * min(op.FeeCap.Uint64(), base+op.Tip.Uint64())
	fromDeposit := min(paid, s.deposit)
	s.deposit -= fromDeposit
	s.balances[w.account.Address()] -= paid - fromDeposit
	return append(logs, chain.Log{
		Address: contracts.EntryPointAddress,
		Topics:  []common.Hash{userop.EventTopic, op.hash, common.BytesToHash(w.account.Address().Bytes()), {}},
		Data: must(entryPointABI.Events["UserOperationEvent"].Inputs.NonIndexed().Pack(
			op.Slot.Nonce(), !sabotaged, new(big.Int).SetUint64(paid), new(big.Int).SetUint64(gas))),
	}), gas, paid
}

// run is one call on chain.
func (w *simulation) run(s *state, e entry, tx common.Hash) (userop.Outcome, uint64) {
	if order := w.calls[e.index].Order; order != "" {
		if e.index < s.lastRun[order] {
			w.violate("call %d ran after call %d, which follows it under key %s", e.index, s.lastRun[order], order)
		}
		s.lastRun[order] = e.index
	}
	switch {
	case e.behaviour == alwaysReverts || e.behaviour == revertsOnChain:
		return userop.Reverted, callGas / 2
	case e.behaviour == needsExtraGas && e.allowance < extraGas:
		s.ranOutOfGas[e.index] = true
		return userop.OutOfGas, e.allowance
	}
	if _, before := s.effects[e.index]; before {
		w.violate("call %d ran twice", e.index)
	}
	s.effects[e.index] = tx
	switch e.behaviour {
	case returnsFalse:
		return userop.NotTrue, callGas
	case needsExtraGas:
		return userop.Succeeded, extraGas
	default:
		return userop.Succeeded, callGas
	}
}

// simulatePack reports on as many calls as the gas allows, as contracts/PackSimulator.sol does.
func simulatePack(s *state, callData []byte, gas uint64) (report []byte) {
	terms := abi.ConvertType(must(accountABI.Methods["simulatePack"].Inputs.Unpack(callData[4:]))[1], new(contracts.PackSimulatorTerms)).(*contracts.PackSimulatorTerms)
	anySucceeded := false
	for _, e := range decodePack(callData) {
		outcome, used := userop.Succeeded, uint64(callGas)
		switch {
		case e.index < 0:
			used = 25_400 // the engine measures a new storage slot
		case e.behaviour == alwaysReverts, e.behaviour == onlyWorksFirst && anySucceeded && !terms.Separately:
			outcome, used = userop.Reverted, callGas/2
		case s.ranOutOfGas[e.index]:
			used = extraGas
		}
		if used > gas {
			break
		}
		gas -= used
		anySucceeded = anySucceeded || outcome == userop.Succeeded
		report = append(report, byte(outcome), 0)
		for _, number := range []uint64{used, used + used/4, terms.Ample.Uint64()} {
			report = binary.BigEndian.AppendUint32(report, uint32(number))
		}
		report = append(report, 0, 0)
	}
	return report
}

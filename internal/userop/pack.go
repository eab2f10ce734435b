package userop

import (
	"encoding/binary"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/lane"
)

// The flags of an entry. contracts/Pack.sol gives the encoding.
const (
	hasTarget = 1 << iota
	hasValue
	hasDeadline
	needsTrue
	logged
	needsCode
	isRun
	watchGas
)

// Sizes in a pack, in bytes.
const (
	headerSize    = 32
	claimSize     = 24
	entryHeadSize = 8
	valueSize     = call.MaxValueBits / 8
	deadlineSize  = 8
	runHeadSize   = 15
)

// Some tokens answer these with false where others revert.
var tokenSelectors = [][4]byte{
	call.Selector("transfer(address,uint256)"),
	call.Selector("transferFrom(address,address,uint256)"),
	call.Selector("approve(address,uint256)"),
	call.Selector("increaseAllowance(address,uint256)"),
	call.Selector("decreaseAllowance(address,uint256)"),
}

func mustReturnTrue(data []byte) bool {
	return len(data) >= 4 && slices.Contains(tokenSelectors, [4]byte(data))
}

// Entry is one call as a pack holds it. A list of steps, or a transfer that is measured, is one
// message to the account itself.
type Entry struct {
	call.Step
	Allowance uint64 // it must fit 32 bits
	Deadline  uint64
	// Logged asks the account for markers around the call, with its gas and return value.
	Logged bool
	// WatchGas says that what the call does may depend on the gas in hand.
	WatchGas bool
	// Label goes into the pack's notes.
	Label Label
}

// EntryFor is the entry that makes a call of the account.
func EntryFor(account common.Address, c *call.Call, allowance uint64) Entry {
	e := Entry{Step: c.Steps[0], Allowance: allowance, Deadline: c.Deadline, Logged: c.Logs}
	// A user who sets the gas may mean the call to use all of it.
	e.WatchGas = c.Gas == 0 && !c.IsPlainTransfer()
	if len(c.Steps) > 1 {
		var steps []byte
		var previous common.Address
		for _, step := range c.Steps {
			steps, previous = Entry{Step: step}.appendTo(steps, previous, 0), step.To
		}
		e.Step = call.Step{To: account, Data: laneAccount.PackExecuteAtomic(steps)}
	} else if c.Delivery.Measured() {
		transfer, _ := e.Transfer()
		least := transfer.LeastReceived()
		if c.Delivery == call.ByBalanceShort {
			least = new(big.Int)
		}
		e.Step = call.Step{To: account, Data: laneAccount.PackExecuteMeasured(e.To, transfer.BalanceQuery(), e.Data, mustReturnTrue(e.Data), least)}
		e.Logged = true
	}
	return e
}

// MovesValue reports whether the entry sends coins.
func (e Entry) MovesValue() bool { return e.Value != nil && e.Value.Sign() > 0 }

func (e Entry) flags(previous common.Address) (flags byte) {
	for i, set := range [...]bool{
		e.To != previous || previous == common.Address{}, e.MovesValue(), e.Deadline > 0, mustReturnTrue(e.Data), e.Logged, e.NeedsCode,
		false, e.WatchGas, // only a run sets isRun
	} {
		if set {
			flags |= 1 << i
		}
	}
	return flags
}

// appendTo encodes the entry after one whose target was previous.
func (e Entry) appendTo(out []byte, previous common.Address, moreFlags byte) []byte {
	flags := e.flags(previous) | moreFlags
	out = binary.BigEndian.AppendUint64(out, uint64(flags)<<56|e.Allowance<<24|uint64(len(e.Data)))
	if flags&hasTarget != 0 {
		out = append(out, e.To[:]...)
	}
	if flags&hasValue != 0 {
		out = append(out, e.Value.FillBytes(make([]byte, valueSize))...)
	}
	if flags&hasDeadline != 0 {
		out = binary.BigEndian.AppendUint64(out, e.Deadline)
	}
	return append(out, e.Data...)
}

// Reserves is the gas that the account keeps back from each call. Header in contracts/Pack.sol says what for.
type Reserves struct{ Call, Value uint64 }

// header starts a pack. The claim is left out if it is empty.
func (r Reserves) header(word Word, stamp, claim, notes []byte) []byte {
	flags := []byte{byte(min(len(claim), 1))}
	return slices.Concat(appendUint24(appendUint24(appendUint24(flags, int(r.Call)), int(r.Value)), len(notes)), word[:], stamp, claim, notes)
}

func appendUint24(out []byte, n int) []byte { return append(out, byte(n>>16), byte(n>>8), byte(n)) }

// Contents counts what a pack holds, for working out its gas.
type Contents struct {
	Bytes, NonZeroBytes int
	Entries             int // calls that are in no run
	Runs, Rows          int
	// RowsReserveValue is set if some run makes the account keep back the reserve for value.
	RowsReserveValue bool
}

func (c Contents) plus(more Contents) Contents {
	return Contents{
		c.Bytes + more.Bytes, c.NonZeroBytes + more.NonZeroBytes, c.Entries + more.Entries,
		c.Runs + more.Runs, c.Rows + more.Rows, c.RowsReserveValue || more.RowsReserveValue,
	}
}

// Pack is calls encoded for the account. Neighbours that are alike become a run. The zero Pack is empty.
//
// With works like append: the result may share memory with the original. So if With is called twice
// on one Pack, only the second result may be used.
type Pack struct {
	closed   []byte // all but the last run
	contents Contents
	last     run
	notes    notes
}

// With returns the pack with one more call.
func (p Pack) With(e Entry) Pack {
	p.notes = p.notes.with(e.Label)
	if longer, joins := p.last.with(e); joins {
		p.last = longer
		return p
	}
	p.closed, p.contents = p.last.appendTo(p.closed), p.contents.plus(p.last.contents)
	p.last = newRun(e, p.last.first.To)
	return p
}

// Contents counts what the pack holds, with its writer's header.
func (p Pack) Contents(w *Writer) Contents {
	const zerosInHeader = 4
	size := headerSize + p.notes.size()
	if !w.Holds {
		size += claimSize
	}
	return Contents{Bytes: size, NonZeroBytes: size - zerosInHeader}.plus(p.contents).plus(p.last.contents)
}

// CallData is what the operation on a slot sends to the account to run the pack.
func (p Pack) CallData(reserves Reserves, w *Writer, slot lane.Slot) []byte {
	named, claim := w.Word(), []byte(nil)
	sealed := p.notes.seal(w.Secret, named, slot)
	if !w.Holds {
		named, claim = w.Former, w.encode()[len(named):]
	}
	header := reserves.header(named, sealed[:stampSize], claim, sealed[stampSize:])
	return laneAccount.PackRunPack(p.last.appendTo(append(header, p.closed...)))
}

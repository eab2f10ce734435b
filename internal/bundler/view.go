package bundler

import (
	"cmp"
	"errors"
	"math"
	"math/big"
	"slices"
	"sort"
	"time"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/units"
)

const (
	// A chain that has made no block for this long may make none until someone sends a transaction.
	quietAfter = 1500 * time.Millisecond
	// On a node with no safe tag, a block this deep counts as safe.
	safeDepth = 128
)

// finality is the rule for when a block's logs may be believed.
type finality struct {
	confirmations uint64
	// safeWillDo lets a safe block count as final on a quiet chain, where more confirmations may never come.
	safeWillDo bool
	// reorganises is set if even a final block may be undone until it is safe.
	reorganises bool
}

func finalityOf(info chain.Info, tuning Tuning) finality {
	return finality{
		confirmations: cmp.Or(tuning.Confirmations, info.Confirmations, 1),
		safeWillDo:    tuning.Confirmations == 0,
		reorganises:   info.Reorganises,
	}
}

// confirmed is the highest block that has its confirmations under a head.
func (f finality) confirmed(head uint64) uint64 { return head - min(head, f.confirmations-1) }

// funds is what the account can pay with.
type funds struct {
	balance, deposit *big.Int
	delegated        bool // to the delegate that operations are signed for
}

func (f funds) total() *big.Int { return new(big.Int).Add(f.balance, f.deposit) }

// chainView is what the engine last saw of the chain.
//
// The head is the latest block that the node has named. The cursor is the last final block whose logs
// were read.
type chainView struct {
	finality
	head, cursor chain.Header
	comparedAt   uint64 // the head when the journal was compared with the chain
	safe         uint64
	hasSafeTag   bool
	// unsafe holds, in order, the blocks that gave outcomes and that the journal has yet to mark as safe.
	unsafe []journal.Anchor

	headAt, polledAt time.Time // when the head last rose, and when it was last read
	// The calls numbered up to arrivedBeforeHead had arrived when the head was requested.
	arrivedBeforeHead uint64
	// outOfDate is set when work comes after a long idle. Nothing is started until the state is made afresh.
	outOfDate bool

	pace    pace
	baseFee baseFeeWatch
	limits  chain.Limits
	quote   chain.Fees
	ceiling *big.Int
	funds   funds
	fundsAt time.Time
	// coinsMoved is set when a call has changed balances in a way that the engine does not track.
	coinsMoved bool
}

func newChainView(info chain.Info, rule finality, ceiling *big.Int, found snapshot, now time.Time) chainView {
	v := chainView{
		finality: rule, head: found.Head, cursor: found.Cursor, comparedAt: found.Head.Number, headAt: now, polledAt: now, quote: info.Fees,
		ceiling: ceiling, pace: pace{blockTime: cmp.Or(info.BlockTime, 500*time.Millisecond), roundTrip: found.roundTrip},
	}
	v.pace.timetable.headAt = now.Add(-v.pace.blockTime)
	v.pace.sawOthers(found.parent.GasUsed)
	v.pace.sawOthers(found.Cursor.GasUsed)
	v.sawFunds(found.balances.account, now)
	return v
}

func (v *chainView) market() fees.Market {
	return fees.Market{Fees: v.quote, BaseFee: v.head.BaseFee}.WithMinTip(v.limits.MinTip, v.ceiling)
}

// finalUnder is the highest block that counts as final under a head.
func (v *chainView) finalUnder(head uint64, now time.Time) uint64 {
	if v.safeWillDo && now.Sub(v.headAt) > quietAfter {
		return max(v.confirmed(head), min(v.safe, head))
	}
	return v.confirmed(head)
}

// safeBlock is the highest block up to which no reorganisation can undo an outcome. The node's safe tag is
// not enough, because the outcomes below it may have come from blocks that were replaced.
func (v *chainView) safeBlock() uint64 {
	switch {
	case !v.reorganises:
		return math.MaxUint64
	case len(v.unsafe) > 0:
		return min(v.safe, v.unsafe[0].Number-1)
	default:
		return v.safe
	}
}

func (v *chainView) unsafeAfter(number uint64) int {
	return sort.Search(len(v.unsafe), func(i int) bool { return v.unsafe[i].Number > number })
}

func (v *chainView) keepUnsafe(block journal.Anchor) {
	if i := v.unsafeAfter(block.Number); i == 0 || v.unsafe[i-1] != block {
		v.unsafe = slices.Insert(v.unsafe, i, block)
	}
}

// latestUnsafe is the last block that gave an outcome and is not safe yet, or zero.
func (v *chainView) latestUnsafe() journal.Anchor {
	if len(v.unsafe) == 0 {
		return journal.Anchor{}
	}
	return v.unsafe[len(v.unsafe)-1]
}

// dueToBeSafe is the latest unsafe block that the node's safe tag has passed, or zero.
func (v *chainView) dueToBeSafe() journal.Anchor {
	if i := v.unsafeAfter(v.safe); i > 0 {
		return v.unsafe[i-1]
	}
	return journal.Anchor{}
}

// markSafe is told that the journal has marked a block as safe.
func (v *chainView) markSafe(block journal.Anchor) { v.unsafe = v.unsafe[v.unsafeAfter(block.Number):] }

// headersDue is how many headers after the cursor to ask for, beside the head: those that are final, or
// should be by now. Asking for them with the head saves a round trip.
func (v *chainView) headersDue(now time.Time) uint64 {
	const mostGuessed = 4
	head := v.head.Number + min(max(v.pace.timetable.blocksDue(now, v.pace.blockTime), 1), mostGuessed)
	last := min(max(v.finalUnder(v.head.Number, now), v.confirmed(head)), head-1)
	return last - min(v.cursor.Number, last)
}

// cycle is how many blocks pass between one bundle of a relayer and its next. It includes at least one
// spare block, so that a late answer does not leave a block empty.
func (v *chainView) cycle() uint64 {
	const ownWork = 50 * time.Millisecond
	// One sends the bundle, one finds its block and one reads its receipt. The follower may first spend one on
	// the block before.
	const roundTrips = 4
	missed := (roundTrips*v.pace.roundTrip + ownWork) / max(v.pace.blockTime, ownWork)
	return v.confirmations + uint64(max(missed, 1))
}

// cyclePlus is the time that a cycle and some more blocks take.
func (v *chainView) cyclePlus(blocks uint64) time.Duration {
	return v.pace.blockTime * time.Duration(v.cycle()+blocks)
}

// overdueAfter is how long a bundle may take to settle before the auditor looks into it.
func (v *chainView) overdueAfter() time.Duration { return max(v.pace.resendAfter(), v.cyclePlus(1)) }

// headIsFresh reports whether the head was read just now.
func (v *chainView) headIsFresh(now time.Time) bool {
	return now.Sub(v.polledAt) < v.pace.roundTrip+100*time.Millisecond
}

// headIsFreshFor reports whether the head was read just now, and after a call arrived.
func (v *chainView) headIsFreshFor(arrival uint64, now time.Time) bool {
	return v.headIsFresh(now) && arrival <= v.arrivedBeforeHead
}

// headPoll is one answer to a request for the head.
type headPoll struct {
	head     chain.Header
	asked    time.Time
	arrivals uint64 // the calls that had arrived by then
}

func (v *chainView) sawHead(p headPoll, now time.Time) {
	v.pace.roundTrip, v.polledAt, v.arrivedBeforeHead = smooth(v.pace.roundTrip, now.Sub(p.asked)), now, p.arrivals
	if p.head.Number > v.head.Number {
		blocks := p.head.Number - v.head.Number
		// An idle chain may make no blocks, and the first head was read at no particular time.
		if !v.outOfDate && v.head.Number > v.comparedAt {
			v.pace.sawBlocks(blocks, now.Sub(v.headAt))
		}
		v.pace.timetable.found(blocks, p.asked, v.pace.blockTime)
		v.headAt = now
	} else {
		v.pace.timetable.missed(p.asked)
	}
	v.raiseHead(p.head)
}

// raiseHead ignores a lower head, which may be from a node that lags.
func (v *chainView) raiseHead(head chain.Header) {
	if head.Number >= v.head.Number {
		v.head = head
	}
}

// sawSafe takes the answer to a request for the safe block. An outage does not show that the node lacks the tag.
func (v *chainView) sawSafe(header chain.Header, err error) {
	switch {
	case err == nil:
		v.safe, v.hasSafeTag = max(v.safe, header.Number), true
	case !v.hasSafeTag && !errors.As(err, new(*chain.UnreachableError)):
		v.safe = v.cursor.Number - min(v.cursor.Number, safeDepth)
	}
}

func (v *chainView) sawFunds(f funds, now time.Time) { v.funds, v.fundsAt = f, now }

// sawBundleMade notes how much gas a new bundle has for its size.
func (v *chainView) sawBundleMade(cost packing.BundleCost) {
	v.pace.gasPerByte = cost.Expected() / cost.Size()
}

func (v *chainView) sawQuote(quote chain.Fees) { v.quote = quote }

// sawReceipt learns from a bundle's receipt. Small bundles say little about large ones, so they are ignored.
func (v *chainView) sawReceipt(m minedBundle) {
	if m.billedGas > 0 && m.expectedGas > v.limits.BlockGas/16 {
		v.pace.sawUsage(m.receipt.GasUsed, m.expectedGas)
	}
}

// accountPaid notes what some operations cost. The EntryPoint takes that from the deposit first.
func (v *chainView) accountPaid(paid *big.Int) {
	fromDeposit := units.Lesser(paid, v.funds.deposit)
	v.funds.deposit = units.Minus(v.funds.deposit, fromDeposit)
	v.funds.balance = units.Minus(v.funds.balance, units.Minus(paid, fromDeposit))
}

// advance moves the cursor to the next block, which holds the given bundles of ours.
func (v *chainView) advance(header chain.Header, ours []minedBundle) {
	others := header.GasUsed
	for _, m := range ours {
		others -= min(others, v.pace.leastUsed(m.expectedGas))
	}
	if len(ours) == len(header.Transactions) {
		others = 0
	}
	v.pace.sawOthers(others)
	v.baseFee.sawBlock(v.cursor, header, others)
	v.cursor = header
}

// checkInvariants checks that the named blocks are in order.
func (v *chainView) checkInvariants() error {
	var broken violations
	for _, block := range v.unsafe {
		if block.Number > v.cursor.Number || block.Number == v.cursor.Number && block.Hash != v.cursor.Hash {
			broken.add("an outcome was read from block %d, which the cursor at %d does not follow", block.Number, v.cursor.Number)
		}
	}
	if v.cursor.Number > v.head.Number {
		broken.add("the cursor is at block %d, and the head at %d", v.cursor.Number, v.head.Number)
	}
	if v.funds.deposit.Sign() < 0 {
		broken.add("the deposit is %s", v.funds.deposit)
	}
	return errors.Join(broken...)
}

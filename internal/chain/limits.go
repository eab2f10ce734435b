package chain

import (
	"math"
	"math/big"
	"slices"
	"sync/atomic"
	"time"

	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/units"
)

// maxBlockGas replaces a block gas limit so large that it means "none". A pack has only 32 bits for a
// gas allowance.
const maxBlockGas = 1 << 31

// endpointLimits is what one endpoint's refusals have shown.
type endpointLimits struct {
	batch, body, logRange     learnedLimit
	txGas, txBytes, txFeeGwei learnedLimit
	callGas                   learnedLimit
	tip                       learnedLimit // see invertTip
	tipNamed                  atomic.Bool
}

// newEndpointLimits sets the floors. A refusal of less than its floor has some other cause than size.
func newEndpointLimits() *endpointLimits {
	return &endpointLimits{
		batch: learnedLimit{floor: 1}, body: learnedLimit{floor: 16 << 10}, logRange: learnedLimit{floor: 1},
		txGas: learnedLimit{floor: 1_000_000}, txBytes: learnedLimit{floor: 8 << 10}, txFeeGwei: learnedLimit{floor: params.GWei / 100},
		callGas: learnedLimit{floor: 2_000_000}, tip: learnedLimit{floor: invertTip(highestMinTip)},
	}
}

// Rate is the calls a second, batch items included, that the endpoint in use is held to. It is zero
// while that endpoint has shown no rate limit.
func (c *Client) Rate() float64 {
	candidates, err := c.candidates()
	if err != nil {
		return 0
	}
	return candidates[0].pacer.rate(time.Now())
}

// Limits is what may be sent now: the most that any working endpoint is thought to take.
func (c *Client) Limits() Limits {
	usual, now := c.usualLimits(), time.Now()
	limits := c.lowered(usual, func(l *learnedLimit) limitState { return l.at(now) })
	firm := c.lowered(usual, func(l *learnedLimit) limitState {
		s := l.at(now)
		s.inForce = s.confirmed
		return s
	})
	limits.firm = &firm
	for i, e := range c.working() {
		if tip := e.limits.minTip(now); i == 0 || tip.Wei < limits.MinTip.Wei {
			limits.MinTip = tip
		}
	}
	return limits
}

// Firm leaves out the limits that may be a passing fault of an endpoint. Only the rest may decide a
// call's outcome. A limit becomes firm when the endpoint, having served less, refuses more a second time.
func (l Limits) Firm() Limits {
	if l.firm == nil {
		return l
	}
	return *l.firm
}

// usualLimits are those of the chain itself.
func (c *Client) usualLimits() Limits {
	c.mu.Lock()
	defer c.mu.Unlock()
	limits := c.limits
	limits.BlockGas = min(limits.BlockGas, maxBlockGas)
	limits.TxGas = min(limits.TxGas, limits.BlockGas)
	return limits.under(c.gas.get())
}

// lowered applies the limits that every working endpoint has.
func (c *Client) lowered(limits Limits, read func(*learnedLimit) limitState) Limits {
	var txGas, txBytes, feeGwei, callGas, body uint64
	for _, e := range c.working() {
		widen := func(most *uint64, l *learnedLimit) { *most = max(*most, read(l).bound(math.MaxUint64)) }
		widen(&txGas, &e.limits.txGas)
		widen(&txBytes, &e.limits.txBytes)
		widen(&feeGwei, &e.limits.txFeeGwei)
		widen(&callGas, &e.limits.callGas)
		widen(&body, &e.limits.body)
	}
	limits.TxGas, limits.TxBytes = min(limits.TxGas, txGas), min(limits.TxBytes, txBytes)
	limits.CallGas, limits.CallBytes = min(limits.CallGas, callGas), min(limits.CallBytes, body/2) // hex doubles it
	if fee := units.Times(big.NewInt(params.GWei), feeGwei); feeGwei < math.MaxUint64 && (limits.TxFee == nil || fee.Cmp(limits.TxFee) < 0) {
		limits.TxFee = fee
	}
	return limits
}

// working lists the endpoints whose last request was served, or all if there are none.
func (c *Client) working() []*endpoint {
	if healthy := slices.DeleteFunc(slices.Clone(c.endpoints), func(e *endpoint) bool { return !e.state().healthy }); len(healthy) > 0 {
		return healthy
	}
	return c.endpoints
}

// learnFromSend notes an endpoint's answer to a transaction, where nil means that it took it. It reports
// false if the endpoint called the transaction too large, although it is under the floor of that limit.
func (c *Client) learnFromSend(e *endpoint, raw []byte, refusal *NodeError) (believable bool) {
	var tx types.Transaction
	if tx.UnmarshalBinary(raw) != nil {
		return true
	}
	l, size, now := e.limits, uint64(len(raw)), time.Now()
	fee := gweiIn(units.Times(tx.GasFeeCap(), tx.Gas()))
	switch {
	case refusal == nil:
		l.txGas.passed(tx.Gas())
		l.txBytes.passed(size)
		l.txFeeGwei.passed(fee)
		l.tip.passed(invertTip(tipOf(&tx)))
	case refusal.fault == tipTooLow:
		l.tipRefused(&tx, refusal.Message, now)
	case refusal.fault == gasCap || refusal.fault == outOfGas:
		return l.txGas.refused(tx.Gas(), gasBelow(tx.Gas(), c.usualLimits().BlockGas), now)
	case refusal.fault == feeCap:
		return l.txFeeGwei.refused(fee, feeBelow(refusal.Message, fee), now)
	case refusal.fault == bytesCap || refusal.fault == bodyCap:
		return l.txBytes.refused(size, bytesBelow(size), now)
	}
	return true
}

// gweiIn rounds up, so that a fee which is over a limit stays over it.
func gweiIn(wei *big.Int) uint64 {
	return units.Lesser(divideUp(wei, params.GWei), big.NewInt(math.MaxInt64)).Uint64()
}

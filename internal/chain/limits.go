package chain

import (
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/chain/profile"
)

// maxBlockGas replaces a block gas limit so large that it means "none". A pack has only 32 bits for a
// gas allowance.
const maxBlockGas = 1 << 31

// endpointLimits is what one endpoint's refusals have shown.
type endpointLimits struct {
	batch, body learnedLimit
}

func newEndpointLimits() *endpointLimits {
	return &endpointLimits{batch: learnedLimit{floor: 1}, body: learnedLimit{floor: smallestBodyCap}}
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

// Limits is what may be sent now.
func (c *Client) Limits() Limits {
	c.mu.Lock()
	defer c.mu.Unlock()
	limits := c.limits
	limits.BlockGas = min(limits.BlockGas, maxBlockGas)
	limits.TxGas = min(limits.TxGas, limits.BlockGas)
	return limits.under(c.gas.get())
}

func (c *Client) changeLimits(change func(*Limits)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change(&c.limits)
}

// learnFromSend lowers the limit that a refused transaction exceeded.
func (c *Client) learnFromSend(raw []byte, refusal *NodeError) {
	var tx types.Transaction
	if refusal.fault.class() != OverLimit || tx.UnmarshalBinary(raw) != nil {
		return
	}
	c.changeLimits(func(l *Limits) {
		switch refusal.fault {
		case gasCap, outOfGas:
			l.TxGas = min(l.TxGas, gasBelow(tx.Gas(), l.BlockGas))
		case feeCap:
			allowed := feeBelow(refusal.Message, new(big.Int).Mul(tx.GasFeeCap(), new(big.Int).SetUint64(tx.Gas())))
			if l.TxFee == nil || allowed.Cmp(l.TxFee) < 0 {
				l.TxFee = allowed
			}
		default:
			l.TxBytes = min(l.TxBytes, bytesBelow(uint64(len(raw))))
		}
	})
}

func gasBelow(refused, blockGas uint64) uint64 {
	return stepBelow(refused, blockGas, params.MaxTxGas)
}

func bytesBelow(refused uint64) uint64 {
	const nitroL3Bytes = 85_000
	return stepBelow(refused, profile.Ethereum.Rules().TxBytes, profile.Nitro.Rules().TxBytes, nitroL3Bytes)
}

// stepBelow guesses the limit behind a refusal: the largest of the usual limits that is below the
// refused value, or else three quarters of that value.
func stepBelow(refused uint64, usual ...uint64) uint64 {
	if usual = slices.DeleteFunc(usual, func(limit uint64) bool { return limit >= refused }); len(usual) > 0 {
		return slices.Max(usual)
	}
	return refused - refused/4
}

var configuredCap = regexp.MustCompile(`configured cap \((\d{1,9}(?:\.\d{1,18})?) `)

func feeBelow(message string, refused *big.Int) *big.Int {
	if match := configuredCap.FindStringSubmatch(message); match != nil {
		coins, _ := new(big.Rat).SetString(match[1])
		wei := new(big.Int).Mul(coins.Num(), big.NewInt(params.Ether))
		if wei.Div(wei, coins.Denom()); wei.Sign() > 0 && wei.Cmp(refused) < 0 {
			return wei
		}
	}
	return new(big.Int).Rsh(refused, 1)
}

// capBelow returns the cap that a refusal names, or else half of what was refused, and at least 1. Of
// several numbers it takes the largest, because a guess that is too high is corrected by the next
// refusal.
func capBelow(message string, refused uint64) uint64 {
	named := slices.DeleteFunc(numbersIn(message), func(n uint64) bool { return n < 2 || n >= refused })
	if len(named) == 0 {
		return max(refused/2, 1)
	}
	return slices.Max(named)
}

var decimalNumber = regexp.MustCompile(`\b\d+(,\d{3})*\b`)

func numbersIn(text string) []uint64 {
	var numbers []uint64
	for _, digits := range decimalNumber.FindAllString(text, -1) {
		if n, err := strconv.ParseUint(strings.ReplaceAll(digits, ",", ""), 10, 64); err == nil {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

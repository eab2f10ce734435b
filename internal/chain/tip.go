package chain

import (
	"math"
	"math/big"
	"regexp"
	"strconv"
	"time"

	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"
)

// MinTip is the lowest tip that the endpoints take, where a refusal has shown one.
type MinTip struct {
	Wei uint64
	// Named is set if the refusal gave the figure. Otherwise it is a guess, and may be up to twice too high.
	Named bool
	// OnTrial is set when that refusal is old, so the next transaction should try the suggested tip again.
	OnTrial bool
}

// invertTip lets a minimum be kept as a learnedLimit, which is a maximum. It is its own inverse.
func invertTip(wei uint64) uint64 { return math.MaxUint64 - wei }

// highestMinTip is far above the minimum of any known chain. The fee ceiling usually binds sooner.
const highestMinTip = 100_000 * params.GWei

// namedTip finds the minimum in the refusals of geth and its forks, and of Reth.
var namedTip = regexp.MustCompile(`(?i)(?:minimum needed|tip needed|minimum required priority fee):? (\d+)\b`)

// tipRefused learns the minimum that a refusal names. If it names none, it guesses twice the refused tip.
func (l *endpointLimits) tipRefused(tx *types.Transaction, message string, now time.Time) {
	const leastGuess = params.GWei / 1000
	refused := tipOf(tx)
	if match := namedTip.FindStringSubmatch(message); match != nil {
		if named, err := strconv.ParseUint(match[1], 10, 64); err == nil && named > refused {
			l.tip.learn(invertTip(named), now)
			l.tipNamed.Store(true)
			return
		}
	}
	l.tipNamed.Store(false)
	l.tip.refused(invertTip(refused), invertTip(max(2*refused, leastGuess)), now)
}

func tipOf(tx *types.Transaction) uint64 {
	if tx.GasTipCapIntCmp(big.NewInt(highestMinTip)) > 0 {
		return highestMinTip
	}
	return tx.GasTipCap().Uint64()
}

func (l *endpointLimits) minTip(now time.Time) MinTip {
	s := l.tip.at(now)
	if s.value == 0 {
		return MinTip{}
	}
	return MinTip{Wei: invertTip(s.value), Named: l.tipNamed.Load(), OnTrial: !s.inForce}
}

// raiseTip makes a quote offer the minimum.
func (f *Fees) raiseTip(least MinTip) {
	if wei := new(big.Int).SetUint64(least.Wei); !least.OnTrial && wei.Cmp(f.Tip) > 0 {
		f.GasPrice, f.Tip = new(big.Int).Add(f.GasPrice, new(big.Int).Sub(wei, f.Tip)), wei
	}
}

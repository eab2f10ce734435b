package fees

import (
	"encoding/binary"
	"math/big"

	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/chain/profile"
	"github.com/sei-lanes/lanes/internal/units"
)

// million is the whole, for changes of the base fee that are given in millionths.
const million = 1_000_000

// Rule is how a chain's base fee answers the gas that a block uses. The fee moves in proportion to the
// block's distance from a target, with one slope above the target and another below it.
type Rule struct {
	BlockGas, Target uint64
	// Rise is what a full block adds to the base fee, and Fall what an empty one takes off, in millionths.
	Rise, Fall uint64
	// Floor is the lowest base fee, in wei.
	Floor uint64
}

// RuleOf is the rule of a chain's family, corrected by what the chain's latest blocks show.
func RuleOf(info chain.Info, blockGas uint64) Rule {
	return familyRule(info, blockGas).Learn(StepsOf(info.Fees.History, blockGas))
}

func familyRule(info chain.Info, blockGas uint64) Rule {
	switch info.Family {
	case profile.Sei:
		return Rule{BlockGas: blockGas, Target: min(850_000, blockGas/2), Rise: 7_500, Fall: 3_900, Floor: 50 * params.GWei}
	case profile.Nitro:
		// The fee rests on its floor until the chain has run above its speed limit for a while.
		return Rule{BlockGas: blockGas, Target: blockGas / 2}
	case profile.OPStack:
		return opStackRule(info.Head.Extra, blockGas)
	default:
		return elasticRule(blockGas, params.DefaultElasticityMultiplier, params.DefaultBaseFeeChangeDenominator)
	}
}

// elasticRule is EIP-1559.
func elasticRule(blockGas, elasticity, denominator uint64) Rule {
	return Rule{BlockGas: blockGas, Target: blockGas / elasticity, Rise: million * (elasticity - 1) / denominator, Fall: million / denominator}
}

// opStackRule reads a header's extra data. Since Holocene that holds a version, the denominator and the
// elasticity, and since Jovian the floor as well. Without them, the rule is OP Mainnet's before Holocene.
func opStackRule(extra []byte, blockGas uint64) Rule {
	const holoceneBytes, jovianBytes = 9, 17
	rule := elasticRule(blockGas, 6, 250)
	if len(extra) >= holoceneBytes {
		if denominator, elasticity := binary.BigEndian.Uint32(extra[1:]), binary.BigEndian.Uint32(extra[5:]); denominator > 0 && elasticity > 0 {
			rule = elasticRule(blockGas, uint64(elasticity), uint64(denominator))
		}
	}
	if len(extra) >= jovianBytes {
		rule.Floor = binary.BigEndian.Uint64(extra[holoceneBytes:])
	}
	return rule
}

// Resized is the rule after the chain has changed the size of its blocks.
func (r Rule) Resized(blockGas uint64) Rule {
	r.BlockGas, r.Target = blockGas, part(new(big.Int).SetUint64(r.Target), million, blockGas, max(r.BlockGas, 1)).Uint64()
	return r
}

// Next is the base fee that follows a block.
func (r Rule) Next(baseFee *big.Int, gasUsed uint64) *big.Int {
	gasUsed = min(gasUsed, r.BlockGas)
	switch {
	case gasUsed > r.Target && r.rises(baseFee):
		// EIP-1559 adds at least one wei, which is what lifts a fee that has decayed to almost nothing.
		rise := units.Greater(part(baseFee, r.Rise, gasUsed-r.Target, r.BlockGas-r.Target), big.NewInt(1))
		return rise.Add(rise, baseFee)
	case gasUsed < r.Target:
		fallen := units.Minus(baseFee, part(baseFee, r.Fall, r.Target-gasUsed, r.Target))
		return units.Greater(fallen, units.Lesser(baseFee, r.floor()))
	default:
		return baseFee
	}
}

// mostGas is the most that a block may use if the base fee after it is not to exceed limit. It is zero
// if not even an empty block would do.
func (r Rule) mostGas(baseFee, limit *big.Int) uint64 {
	gap := units.Minus(limit, baseFee)
	switch {
	case r.Next(baseFee, r.BlockGas).Cmp(limit) <= 0:
		return r.BlockGas
	case r.Next(baseFee, 0).Cmp(limit) > 0:
		return 0
	case gap.Sign() >= 0:
		return r.Target + gasToMove(baseFee, gap, r.Rise, r.BlockGas-r.Target)
	default:
		return r.Target - min(gasToMove(baseFee, gap.Neg(gap), r.Fall, r.Target)+1, r.Target)
	}
}

// rises reports whether load can raise this base fee. Chains that have none give it as zero.
func (r Rule) rises(baseFee *big.Int) bool { return r.Rise > 0 && baseFee.Sign() > 0 }

// fallsFaster reports that gas left unused under the target takes far more off the fee than the same gas
// over the target adds. Full blocks with empty ones between them then carry more than even blocks do.
func (r Rule) fallsFaster() bool { return r.Fall*(r.BlockGas-r.Target) > 2*r.Rise*r.Target }

func (r Rule) floor() *big.Int { return new(big.Int).SetUint64(r.Floor) }

// part is the change of a base fee after so much gas, where a whole span of gas changes it by so many millionths.
func part(baseFee *big.Int, millionths, gas, span uint64) *big.Int {
	change := units.Times(units.Times(baseFee, millionths), gas)
	return change.Div(change, units.Times(big.NewInt(million), span))
}

// gasToMove is the inverse of part.
func gasToMove(baseFee, change *big.Int, millionths, span uint64) uint64 {
	return min(GasFor(units.Times(units.Times(change, million), span), units.Times(baseFee, millionths)), span)
}

package chain

import (
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/chain/profile"
	"github.com/sei-lanes/lanes/internal/units"
)

// These functions guess a limit from a refusal: from its words, or from the limits that nodes usually have.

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

// feeBelow returns the cap that a refusal names, or else half of the refused fee, in gwei.
func feeBelow(message string, refused uint64) uint64 {
	if match := configuredCap.FindStringSubmatch(message); match != nil {
		coins, _ := new(big.Rat).SetString(match[1])
		gwei := units.Times(coins.Num(), params.Ether/params.GWei)
		if named := gwei.Div(gwei, coins.Denom()).Uint64(); named > 0 && named < refused {
			return named
		}
	}
	return refused / 2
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

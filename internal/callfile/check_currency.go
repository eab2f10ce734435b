package callfile

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/currency"
	"golang.org/x/text/width"
)

const (
	dollars = "usd us$ usdollar usdollars unitedstatesdollar"
	euros   = "eur € euro euros"
)

// currencies holds, as keys, the symbols under which each well-known asset appears on a chain, its
// other names, and the names of the money that it is pegged to one for one.
var currencies = []struct{ symbols, names, peg string }{
	{"usdc usdce usdbc usdcn", "usdcoin", dollars},
	{"usdt usdte usdt0 usd₮ usd₮0", "tether tetherusd", dollars},
	{"dai daie xdai", "", dollars},
	{"pyusd", "paypalusd", dollars},
	{"usds", "", dollars},
	{"usdp", "paxdollar", dollars},
	{"usdg", "globaldollar", dollars},
	{"gusd", "geminidollar", dollars},
	{"rlusd", "rippleusd", dollars},
	{"eurc euroc", "eurocoin", euros},
	{"eure", "", euros},
	{"eth", "ether ethereum", ""},
	{"weth wethe", "wrappedeth wrappedether wrappedethereum", ""},
	{"wbtc", "wrappedbtc wrappedbitcoin", ""},
	{"btc", "bitcoin", ""},
	{"sol", "solana", ""},
	{"sei", "", ""},
	{"pol matic", "polygon", ""},
	{"bnb", "binancecoin", ""},
	{"avax", "avalanche", ""},
}

var (
	currencyFillers = strings.Fields("$ token tokens stablecoin native bridged on")
	baseUnits       = strings.Fields("wei gwei raw cents sats satoshi satoshis baseunits")
)

var currencyNames = func() (all []string) {
	for _, known := range currencies {
		all = append(all, strings.Fields(known.symbols+" "+known.names+" "+known.peg)...)
	}
	return all
}()

// isCalled reports whether text names the asset on that chain, as "USD Coin", "usdc (Base)" and "USD" may.
func (a *Asset) isCalled(text string, on network) bool {
	if address := fullAddress.FindString(text); address != "" {
		return strings.EqualFold(address, a.Address.Hex())
	}
	text, symbol := width.Fold.String(text), keyOf(a.Symbol)
	names := []string{symbol, strings.TrimPrefix(symbol, "$")}
	for _, known := range currencies {
		if slices.Contains(strings.Fields(known.symbols), symbol) {
			names = strings.Fields(known.symbols + " " + known.names + " " + known.peg)
		}
	}
	if a.Kind == Native && keyOf(text) == Native.String() {
		return true
	}
	// A name that is not on record may come with its symbol, as in "Uniswap (UNI)".
	if name, bracketed, found := strings.Cut(text, "("); found && symbol != "" && keyOf(bracketed) == symbol && !mentionsCurrency(name) {
		return true
	}
	return spells(keyOf(text), names, slices.Concat(currencyFillers, on.names, on.fillers))
}

// isKnownCurrency reports whether text is the name of a well-known asset, of a country's money or of a base unit.
func isKnownCurrency(text string) bool {
	key := keyOf(text)
	_, err := currency.ParseISO(key)
	return err == nil || slices.Contains(currencyNames, key) || slices.Contains(baseUnits, key)
}

func mentionsCurrency(text string) bool {
	return isKnownCurrency(text) || slices.ContainsFunc(words(text), isKnownCurrency)
}

// checkShownUnit refuses an amount that a workbook shows in one currency and that would be paid in another, as
// "$5,000" would be in ETH. Nothing is known of what an unfamiliar token is worth, so any format suits it.
func checkShownUnit(unit string, asset *Asset, on network) error {
	name := unit
	if keyOf(unit) == "$" {
		name = "usd"
	}
	isMoney := mentionsCurrency(name) || strings.ContainsFunc(name, func(r rune) bool { return unicode.Is(unicode.Sc, r) })
	if !isMoney || asset.Kind != Native && !isKnownCurrency(asset.Symbol) || asset.isCalled(name, on) {
		return nil
	}
	return fmt.Errorf("the amount is shown in %s, but the row would be paid in %s; convert it, or format it as a plain number if it is right", quoted(unit), asset.Name())
}

// currencyJudge objects to a cell that names something other than the row's asset. In a column that
// surely holds currencies, so does any name that it does not know.
func currencyJudge(chainID uint64, sure bool) judge {
	here := networkOf(chainID)
	return eachAlone(func(c *tally) error {
		isNFT := c.asset.Kind == ERC721 || c.asset.Kind == ERC1155 // its currency is that of its price
		if isNFT || isBlank(c.text) || c.asset.isCalled(c.text, here) || !sure && !isKnownCurrency(c.text) && !fullAddress.MatchString(c.text) {
			return nil
		}
		return fmt.Errorf("but the row would be paid in %s", c.asset.Name())
	})
}

package callfile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sei-lanes/lanes/internal/chain/profile"
)

// networkNames holds what people and exchanges call each chain, as keys.
var networkNames = map[uint64]string{
	1:      "ethereum ethereumone mainnet erc20 l1 homestead",
	10:     "optimism op optimisticethereum",
	56:     "bsc bep20 binance binancesmart bnbsmart",
	100:    "gnosis xdai",
	130:    "unichain",
	137:    "polygon polygonpos",
	146:    "sonic",
	250:    "fantom ftm fantomopera",
	324:    "zksync zksyncera",
	480:    "world wld",
	999:    "hyperevm hyperliquid",
	1101:   "polygonzkevm",
	5000:   "mantle mnt",
	8453:   "base",
	42161:  "arbitrum arbitrumone arb arbone",
	42170:  "arbitrumnova",
	42220:  "celo",
	43114:  "avalanche avalanchec avaxc cchain",
	59144:  "linea",
	81457:  "blast",
	534352: "scroll",

	97:       "bsctestnet bnbtestnet bnbchaintestnet bnbsmartchaintestnet chapel",
	1301:     "unichainsepolia",
	10200:    "chiado gnosischiado",
	17000:    "holesky ethereumholesky",
	80002:    "amoy polygonamoy",
	84532:    "basesepolia basetestnet",
	421614:   "arbitrumsepolia arbsepolia arbitrumtestnet",
	560048:   "hoodi ethereumhoodi",
	713715:   "sei arctic arctic1",
	11155111: "sepolia ethereumsepolia ethsepolia",
	11155420: "opsepolia optimismsepolia",

	profile.SeiMainnet: "pacific pacific1",
	profile.SeiTestnet: "sei atlantic atlantic2",
}

var (
	// otherNetworks cannot be paid on at all.
	otherNetworks = strings.Fields("bitcoin btc lightning solana sol spl tron trx trc20 ton stellar xlm ripple xrp cardano cosmos " +
		"near aptos sui algorand starknet polkadot bep2 ach sepa swift wire bank paypal")
	networkFillers = strings.Fields("network chain blockchain evm erc20 l2 id eip155")
)

// network recognises the ways to write one chain.
type network struct {
	id             uint64
	names, fillers []string
}

func networkOf(id uint64) network {
	known, kind := profile.Of(id), []string{"mainnet", "main"}
	if known.Testnet {
		kind = []string{"testnet", "devnet"}
	}
	n := network{id: id, names: strings.Fields(networkNames[id]), fillers: slices.Concat(networkFillers, kind)}
	for _, name := range known.ShortNames {
		n.names = append(n.names, keyOf(name))
	}
	return n
}

func (n network) isCalled(text string) bool {
	rest := wordsBesides(text, []string{strconv.FormatUint(n.id, 10), "0x" + strconv.FormatUint(n.id, 16)})
	key, hasID := strings.Join(rest, ""), len(rest) < len(words(text))
	return spells(key, n.names, n.fillers) || spells(keyOf(text), n.names, n.fillers) ||
		hasID && (key == "" || spells(key, n.fillers, nil))
}

func isKnownNetwork(text string) bool {
	for id := range networkNames {
		if networkOf(id).isCalled(text) {
			return true
		}
	}
	return hasWord(text, otherNetworks)
}

// networkJudge objects to a cell that names a chain other than the one in use. In a column that
// surely holds networks, so does any name that it does not know.
func networkJudge(chainID uint64, sure bool) judge {
	here := networkOf(chainID)
	return func(cells []*tally) func(*tally) error {
		// A chain with no names on record goes by the file's first name that is no other chain's.
		if len(here.names) == 0 {
			unknown := func(c *tally) bool { return !isBlank(c.text) && !isNumeric(c.text) && !isKnownNetwork(c.text) }
			if at := slices.IndexFunc(cells, unknown); at >= 0 {
				here.names = []string{keyOf(cells[at].text)}
			}
		}
		return func(c *tally) error {
			if isBlank(c.text) || keyOf(c.text) == "evm" || here.isCalled(c.text) || !sure && !isKnownNetwork(c.text) {
				return nil
			}
			return fmt.Errorf("but the row would be paid on chain %d", chainID)
		}
	}
}

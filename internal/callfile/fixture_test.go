package callfile

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/big"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
	"github.com/sei-lanes/lanes/internal/devnet"
)

// addresses holds the addresses that the tests' files refer to as $NAME.
var addresses = map[string]common.Address{
	"ANN":   common.HexToAddress("0xa11ce00000000000000000000000000000abcdef"),
	"BOB":   common.HexToAddress("0xb0b0000000000000000000000000000000fedcba"),
	"CAT":   common.HexToAddress("0xca70000000000000000000000000000000faceb0"),
	"SELF":  common.HexToAddress("0x5e1f000000000000000000000000000000000001"),
	"ENTRY": contracts.EntryPointAddress,
	"ZERO":  {},
	"USD":   common.HexToAddress("0x7000000000000000000000000000000000000006"), // 6 decimals
	"WAD":   devnet.Token,                                                      // 18 decimals
	"ART":   common.HexToAddress("0x7000000000000000000000000000000000000721"),
	"ITEM":  common.HexToAddress("0x7000000000000000000000000000000000001155"),
	"VENUE": contracts.VenueDeployment().Address(),
	"YES":   common.HexToAddress("0x7000000000000000000000000000000000000001"), // answers 1 to everything
	"ART0":  common.HexToAddress("0x7000000000000000000000000000000000000000"), // an ERC-721 whose decimals() is 0
}

// node is a real chain that holds the contracts among those addresses.
var node *chain.Client

func TestMain(m *testing.M) {
	network, err := devnet.Start(devnet.Options{
		Alloc: types.GenesisAlloc{
			addresses["YES"]: {Code: common.FromHex("60015f5260205ff3")},
			// return(calldataload(4) >> 224 == 0x80ac58cd)
			addresses["ART0"]: {Code: common.FromHex("60043560e01c6380ac58cd145f5260205ff3")},
		},
		Contracts: []devnet.Contract{
			{Address: addresses["USD"], Creation: append(common.FromHex(contracts.TestTokenMetaData.Bin), contracts.NewTestToken().PackConstructor(6)...)},
			{Address: addresses["ART"], Creation: common.FromHex(fixtures.TestERC721MetaData.Bin)},
			{Address: addresses["ITEM"], Creation: common.FromHex(fixtures.TestERC1155MetaData.Bin)},
		},
	})
	if err == nil {
		node, err = chain.Dial(context.Background(), chain.Options{URLs: []string{network.URL}})
	}
	if err != nil {
		log.Fatal(err)
	}
	m.Run()
	node.Close()
	if err := network.Close(); err != nil {
		log.Fatal(err)
	}
}

// expandNames replaces each $NAME in text with its address, and name replaces addresses with names.
var expandNames, name = func() (func(string) string, func(string) string) {
	to, from := []string{"$ART0", addresses["ART0"].Hex()}, []string{}
	for name, address := range addresses {
		to, from = append(to, "$"+name, address.Hex()), append(from, address.Hex(), name)
	}
	return strings.NewReplacer(to...).Replace, strings.NewReplacer(from...).Replace
}()

func options(token string) Options {
	return Options{Name: "file", Token: expandNames(token), TokenLabel: "--token", Account: addresses["SELF"], ChainID: 1329, Chain: node}
}

func read(tb testing.TB, text, token string) (*File, error) {
	tb.Helper()
	return Read(tb.Context(), strings.NewReader(expandNames(text)), options(token))
}

func mustRead(tb testing.TB, text, token string) *File {
	tb.Helper()
	file, err := read(tb, text, token)
	if err != nil {
		tb.Fatal(err)
	}
	return file
}

// wantRefusal checks that the file is refused for exactly one problem, on that line and with those
// words.
func wantRefusal(t *testing.T, text, token string, line int, cause string) {
	t.Helper()
	file, err := read(t, text, token)
	var refused *Error
	if !errors.As(err, &refused) {
		t.Fatalf("got %v and %v, want a refusal with %q", payouts(file), err, cause)
	}
	if got := refused.Problems[0]; refused.Count != 1 || got.Line != line || !strings.Contains(name(got.Err.Error()), cause) {
		t.Fatalf("got %v, want only line %d with %q", err, line, cause)
	}
}

// payouts describes each row as "recipient amount asset", in base units.
func payouts(file *File) string {
	var rows []string
	for i := 0; file != nil && file.IsPayout() && i < file.Len(); i++ {
		p := file.Payout(i)
		rows = append(rows, p.Recipient.Hex()+" "+holdingText(p.Amount, p.Asset, p.TokenID))
	}
	return name(strings.Join(rows, ", "))
}

func totals(sums []Total) string {
	var parts []string
	for _, total := range sums {
		parts = append(parts, fmt.Sprintf("%s in %d", holdingText(total.Amount, total.Asset, total.TokenID), total.Rows))
	}
	return name(strings.Join(parts, ", "))
}

func holdingText(amount *big.Int, asset *Asset, tokenID *big.Int) string {
	if tokenID != nil {
		return fmt.Sprintf("%v %v#%v", amount, asset, tokenID)
	}
	return fmt.Sprintf("%v %v", amount, asset)
}

func equal[T comparable](tb testing.TB, got, want T) {
	tb.Helper()
	if got != want {
		tb.Errorf("got  %v\nwant %v", got, want)
	}
}

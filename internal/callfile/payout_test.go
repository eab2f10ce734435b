package callfile

import (
	"bytes"
	"cmp"
	"fmt"
	"math/big"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
)

const plainFile = "recipient,amount\n$ANN,7.25\n$BOB,4096\n$CAT,0.000003\n"

func utf16File(endianness unicode.Endianness, text string) string {
	encoded, err := unicode.UTF16(endianness, unicode.UseBOM).NewEncoder().String(expandNames(text))
	mustRoundTrip(err)
	return encoded
}

// samePayouts holds ways of saving plainFile.
var samePayouts = map[string]string{
	"no last line end":   strings.TrimSpace(plainFile),
	"BOM and CRLF":       "\ufeff" + strings.ReplaceAll(plainFile, "\n", "\r\n"),
	"CR alone":           strings.ReplaceAll(plainFile, "\n", "\r"),
	"UTF-16 with tabs":   utf16File(unicode.LittleEndian, strings.ReplaceAll(plainFile, ",", "\t")),
	"UTF-16 big-endian":  utf16File(unicode.BigEndian, plainFile),
	"lower case":         strings.ToLower(expandNames(plainFile)),
	"upper case":         strings.ToUpper(expandNames(plainFile)),
	"bars":               strings.ReplaceAll(plainFile, ",", " | "),
	"8-bit notes":        "name,wallet,amount\nRen\xe9,$ANN,7.25\n\xd6z,$BOB,4096\n,$CAT,0.000003\n",
	"German":             "sep=;\nAdresse;Wallet;Amount\nHof 1;$ANN;7,25\n;$BOB;4.096,00\n;$CAT;3,00E-06\n",
	"a comma in a name":  "Wallet;Name, first;Amount\n$ANN;A, B;7,25\n$BOB;;4096\n$CAT;;0,000003\n",
	"French":             "to;amount\n$ANN;7,25\n$BOB;4\u202f096\n$CAT;0,000003\n",
	"Swiss":              "to;amount\n$ANN;7.25\n$BOB;4'096.00\n$CAT;0.000003\n",
	"quoted commas":      "to,amount\n$ANN,\"7,25\"\n$BOB,\"4,096.0\"\n$CAT,\"0,000003\"\n",
	"all quoted":         "\"Amount\",\"To\"\n\"7.25\",\"$ANN\"\n\"4096\", \"$BOB\"\n\".000003\",\"$CAT\"\n",
	"kept as text":       "to,amount\n=\"$ANN\",=\"7.25\"\n\"=\"\"$BOB\"\"\",4096\n$CAT,3e-6\n",
	"invisible padding":  "\u00a0Wallet Address\u00a0,amount\n\u200b$ANN\u00a0,7.25\n$BOB\u200e, 4096 \n$CAT,0.000003\n",
	"titles and blanks":  "Payroll, week 9\n,,\n\n,Payee,Qty\n,$ANN,7.25\n,,\n,$BOB,4096\n\n,$CAT,0.000003\n,,\n",
	"comments":           "# by hand\nto,amount\n$ANN,7.25\n# second team\n$BOB,4096\n$CAT,0.000003\n",
	"joined files":       "to,amount\n$ANN,7.25\n\ufeffto,amount\n$BOB,4096\n$CAT,0.000003\n",
	"trailing commas":    "to,amount\n$ANN,7.25,\n$BOB,4096,,\n$CAT,0.000003,\n",
	"a right total":      plainFile + "Total,\"4,103.250003\"\n",
	"notes":              "to,amount,note\n$ANN,7.25,\"two\nlines, really\"\n$BOB,4096,5\" disk\n$CAT,0.000003\n",
	"numbers beside":     "to,amount,invoice\n$ANN,7.25,1\n$BOB,4096,200\n$CAT,0.000003,\n",
	"a named recipient":  "Recipient,Address,Amount\nAnn,$ANN,7.25\nBob,$BOB,4096\nCat,$CAT,0.000003\n",
	"amount beats value": "to,value,amount\n$ANN,1,7.25\n$BOB,2,4096\n$CAT,3,0.000003\n",
	"value":              strings.Replace(plainFile, "amount", "Value", 1),
	"the token's unit":   strings.Replace(plainFile, "amount", "\"Amount\n(TEST)\"", 1),
	"amount beats USD":   "to,Amount (USD),Amount\n$ANN,1,7.25\n$BOB,2,4096\n$CAT,3,0.000003\n",
	"the token's symbol": "to,amount,token\n$ANN,7.25,TEST\n$BOB,4096,test\n$CAT,0.000003,$USD\n",
	"symbol and address": "to,amount,token,token address\n$ANN,7.25,x,$USD\n$BOB,4096,y,$USD\n$CAT,0.000003,z,$USD\n",
	"chain prefixes":     "receiver,amount\nsei:$ANN,7.25\nSEI:$BOB,4096\n$CAT,0.000003\n",
	"Safe":               "token_type,token_address,receiver,amount,id\nerc20,$USD,$ANN,7.25,\nERC20,$USD,$BOB,4096,9\n,$USD,$CAT,3e-6,\n",
	"Safe with value":    "token_type,token_address,receiver,value,id\nerc20,$USD,$ANN,7.25,\nerc20,$USD,$BOB,4096,\nerc20,$USD,$CAT,0.000003,\n",
	"Safe with decimals": "receiver,amount,token_address,decimals\n$ANN,7.25,$USD,6\n$BOB,4096,$USD,6\n$CAT,0.000003,$USD,\n",
	"Disperse":           "$ANN 7.25\nsei:$BOB:4096\n\n  $CAT =\t.000003;\n",
	"Gaslite":            "address amount\n$ANN, 7.25\n$BOB=4096\n$CAT 0.000003",
	"a quoted list":      "\"$ANN\",\"7.25\"\n\"$BOB\",\"4,096.00\"\n\"$CAT\",\"0.000003\"\n",
	"a pasted list":      "Payouts March 2027\n$ANN\t7,25\n$BOB\t4 096\n$CAT\t0,000003\n",
	"a foreign header":   "Empfänger;Betrag\n$ANN;7,25\n$BOB;4096\n$CAT;0,000003\n",
	"a list's total":     "$ANN\t7.25\n$BOB\t4096\n$CAT\t0.000003\nTotal:\t4103.250003\n",
	"a longer name":      "10x bonus\nFrom address,Employee wallet,Amount\n$SELF,$ANN,7.25\n$SELF,$BOB,4096\n$SELF,$CAT,0.000003\n",
	"a bracketed title":  "[Draft] March\n" + plainFile,
}

func TestWaysOfSavingOneFileGiveTheSameCalls(t *testing.T) {
	want := mustRead(t, plainFile, "$USD")
	for way, text := range samePayouts {
		t.Run(way, func(t *testing.T) {
			file := mustRead(t, text, "$USD")
			equal(t, payouts(file), "ANN 7250000 USD, BOB 4096000000 USD, CAT 3 USD")
			equal(t, file.Digest(), want.Digest())
		})
	}
}

const mixedFile = `token_type,token_address,receiver,amount,id
native,,$ANN,0.5,
erc20,,$BOB,0.25,
erc20,$USD,$ANN,2,
nft,$ART,$BOB,,7
erc1155,$ART,$CAT,1,0
erc721,$ITEM,$CAT,3,0x10
nft,$ITEM,$ANN,,16
erc20,$USD,$CAT,1.125,
`

func TestMixedAssets(t *testing.T) {
	file := mustRead(t, mixedFile, "")
	equal(t, payouts(file), "ANN 500000000000000000 native, BOB 250000000000000000 native, ANN 2000000 USD, "+
		"BOB 1 ART#7, CAT 1 ART#0, CAT 3 ITEM#16, ANN 1 ITEM#16, CAT 1125000 USD")
	equal(t, totals(file.Totals()), "750000000000000000 native in 2, 3125000 USD in 2, 1 ART#7 in 1, 1 ART#0 in 1, 4 ITEM#16 in 2")
	equal(t, totals(file.Summarize(func(i int) bool { return i > 5 }).Totals), "1 ITEM#16 in 1, 1125000 USD in 1")
	equal(t, *file.Payout(0).Asset, Asset{Kind: Native, Symbol: "SEI", Decimals: 18})
	equal(t, *file.Payout(2).Asset, Asset{Kind: ERC20, Address: addresses["USD"], Symbol: "TEST", Decimals: 6})

	coin := file.Call(0).Steps[0]
	if coin.To != addresses["ANN"] || coin.Value.Int64() != 5e17 || coin.Data != nil {
		t.Errorf("the coin's step is %+v", coin)
	}
	for row, want := range map[int][]byte{
		2: contracts.NewTestToken().PackTransfer(addresses["ANN"], big.NewInt(2e6)),
		3: fixtures.NewTestERC721().PackSafeTransferFrom(addresses["SELF"], addresses["BOB"], big.NewInt(7)),
		5: fixtures.NewTestERC1155().PackSafeTransferFrom(addresses["SELF"], addresses["CAT"], big.NewInt(16), big.NewInt(3), nil),
	} {
		if step := file.Call(row).Steps[0]; step.To != file.Payout(row).Asset.Address || step.Value != nil || !bytes.Equal(step.Data, want) {
			t.Errorf("row %d is %+v, want data %x", row, step, want)
		}
	}
}

func TestLayoutsThatDecideTheMeaning(t *testing.T) {
	for _, test := range []struct{ what, text, token, want string }{
		{"early Safe", "token_address,receiver,amount\n,$ANN,1\n$USD,$BOB,1", "", "ANN 1000000000000000000 native, BOB 1000000 USD"},
		{"the word native", "token,to,amount\nNative,$ANN,1e-18\n$WAD,$BOB,1e-18", "", "ANN 1 native, BOB 1 WAD"},
		{"the flag native", "$ANN 123456789.123456789123456789", "native", "ANN 123456789123456789123456789 native"},
		{"NFTs by the flag", "to,token id\n$ANN,5", "$ART", "ANN 1 ART#5"},
		{"editions", "to,tokenId,quantity\n$ANN,5,200", "$ITEM", "ANN 200 ITEM#5"},
		{"a point in a comma file", "to,amount\n$ANN,1.243", "$USD", "ANN 1243000 USD"},
		{"points after semicolons", "to;amount\n$ANN;1.243\n$BOB;0.5", "$USD", "ANN 1243000 USD, BOB 500000 USD"},
		{"commas after semicolons", "to;amount\n$ANN;1,243\n$BOB;0,5", "$USD", "ANN 1243000 USD, BOB 500000 USD"},
	} {
		t.Run(test.what, func(t *testing.T) { equal(t, payouts(mustRead(t, test.text, test.token)), test.want) })
	}
}

func TestBadRowsAreRefusedByLine(t *testing.T) {
	ann := addresses["ANN"].Hex()
	for row, cause := range map[string]string{
		`$ANN,"1,243"`:       "could be 1243 or 1.243",
		`$ANN,1,243.00`:      "3 fields and the header has 2",
		`$ANN,1.23457E+11`:   "may have rounded",
		`$ANN,0.0000001`:     "has 7 decimals, and only 6",
		`$ANN,-5`:            "is negative",
		`$ANN,$5`:            "is not a number",
		`$ANN,#N/A`:          "is not a number",
		`$ANN,`:              "amount is empty",
		`,5`:                 "recipient is empty",
		`#$ANN,5`:            "is not an address",
		`Total,3`:            "is not the sum of the rows, 2",
		`ann.eth,5`:          "ENS name",
		`7.31E+47,5`:         "turned into a number",
		`sei1qqqq,5`:         "Cosmos address",
		`eth:$ANN,5`:         "does not name chain 1329",
		`$ZERO,5`:            "zero address",
		`$SELF,5`:            "sending account",
		`$ENTRY,5`:           "EntryPoint",
		`$USD,5`:             "token's own contract",
		"\x1b[2J,5":          `"\x1b[2J" is not an address`,
		"$ANN,\"5\n$BOB,6":   "quote is left open",
		ann[:41] + ",5":      "has 39 digits",
		ann[2:] + ",5":       "lacks the 0x",
		ann[:41] + "O,5":     "only the digits",
		ann[:41] + "0,5":     "fails its checksum",
		"$ANN,1" + zeros(80): "too large",
	} {
		t.Run(cause, func(t *testing.T) { wantRefusal(t, "to,amount\n$CAT,2\n"+row+"\n", "$USD", 3, cause) })
	}
}

func zeros(count int) string { return strings.Repeat("0", count) }

func TestFilesThatCouldBeMisreadAreRefused(t *testing.T) {
	const safe = "token_type,token_address,receiver,amount,id\n"
	for _, test := range []struct {
		text, token string
		line        int
		cause       string
	}{
		{"", "", 0, "no rows"},
		{" \r\n\r\n", "", 0, "no rows"},
		{"to,amount\n,\n", "$USD", 0, "no rows"},
		{"PK\x03\x04\x14", "$USD", 0, "workbook"},
		{"t\x00o\x00,\x00", "$USD", 0, "not UTF-8 text"},

		{plainFile, "", 0, "does not say what to pay in"},
		{plainFile, "USDC", 0, `--token "USDC" is not an address`},
		{plainFile, "$ZERO", 0, `write "native"`},
		{plainFile, "$BOB", 0, "--token BOB has no code"},
		{plainFile, "$VENUE", 0, "has no decimals()"},
		{"$ANN=7", "$ART", 0, "is an NFT"},
		{"$ANN=7", "$ART0", 0, "is an NFT"},
		{"to,amount,token\n$ANN,1,$WAD", "$USD", 2, "--token names another asset"},
		{"to,amount,token\n$ANN,1,DAI", "$USD", 2, `"DAI" is not the symbol`},
		{"to,amount,token\n$ANN,1,DAI", "", 2, "write the token's address"},
		{"to,amount,token\n$ANN,1,$USD\n$BOB,1,", "", 3, "token is empty"},
		{"to,amount,token_address\n$ANN,1,", "$USD", 2, "pays the chain's coin"},
		{"to,amount,token_address,decimals\n$ANN,1,$USD,18", "", 2, "the chain says 6"},
		{"$ANN 1" + zeros(21), "native", 1, "not wei"},

		{safe + "native,$USD,$ANN,1,", "", 2, "token_type is native"},
		{safe + "erc777,$USD,$ANN,1,", "", 2, "is not native, erc20"},
		{safe + ",$ART,$ANN,1,7", "", 2, "no token_type"},
		{safe + "nft,,$ANN,,7", "", 2, "needs its contract"},
		{safe + "nft,$ART,$ANN,1,", "", 2, "id is empty"},
		{safe + "nft,$ART,$ANN,,1.2E+21", "", 2, "written out in full"},
		{safe + "nft,$ART,$ANN,2,7", "", 2, "write 1"},
		{safe + "nft,$ITEM,$ANN,1.5,7", "", 2, "not a whole number"},
		{safe + "nft,$USD,$ANN,,7", "", 2, "neither an ERC-721 nor"},
		{safe + "nft,$YES,$ANN,,7", "", 2, "neither an ERC-721 nor"},
		{safe + "nft,$ART,$ANN,,7\nnft,$ART,$BOB,,7", "", 3, "also sent on line 2"},

		{"to,amount,quantity\n$ANN,1,2", "$USD", 1, `"amount" and "quantity"`},
		{"to,value,Amount (TEST)\n$ANN,1,2", "$USD", 1, "could mean the same"},
		{"to,amount_wei\n$ANN,1", "$USD", 1, "base units"},
		{"to,Amount ($)\n$ANN,1", "$USD", 1, "not known to hold amounts of TEST"},
		{"to,amount,value\n$ANN,,2", "$USD", 2, `is empty while "value" is not`},
		{"account,to,amount\n$ANN,$BOB,1", "$USD", 2, "both hold addresses"},
		{"wallet,address,amount\n$ANN,,1\n,$BOB,1", "$USD", 3, "both hold addresses"},
		{"$ANN,1\nto,amount\n$BOB,1", "$USD", 1, "above the header"},
		{"id,to,amount\na,$ANN,1\na,$BOB,1", "$USD", 3, "also on line 2"},
		{"id,to,amount\n\xe9,$ANN,1", "$USD", 2, "not UTF-8"},
		{"address,id\n$ANN,7", "$USD", 1, "not known to hold amounts"},
		{"who,what,why\n$ANN,7,rent\n$BOB,8,rent", "$USD", 1, "is known to hold the recipients"},
		{"Rewards in wei\n$ANN 7", "$USD", 1, "not whole tokens"},

		{"to,amount,note\n$ANN,1,243.00,", "$USD", 2, "4 fields"},
		{"to,amount,\n$ANN,1,243.00", "$USD", 2, "3 fields"},
		{"to,amount,note\n$ANN,1,243.00\n$BOB,5", "$USD", 2, "cut short at a comma"},
		{"to;amount\n$ANN;1.243\n$BOB;5", "$USD", 2, "ambiguous"},
		{"to;amount\n$ANN;1,243\n$BOB;5", "$USD", 2, "ambiguous"},
		{"$ANN\t1.243\n$BOB\t0,5\n$CAT\t0.5", "$USD", 1, "line 3 has a decimal point and line 2 a decimal comma; write 1243 or 1.2430"},
		{"to,amount\n$ANN,1.243\n$BOB,\"0,5\"", "$USD", 2, "ambiguous"},

		{"$ANN 1,243.00", "$USD", 1, "more fields"},
		{"$ANN, 7, 3", "$USD", 1, "more fields"},
		{"$ANN 1 243", "$USD", 1, "more fields"},
		{"$ANN;,5", "$USD", 1, "is not a number"},
		{"to,amount,note\n$BOB,5,\nann.eth,5,Total", "$USD", 3, "ENS name"},
		{"$ANN 1e6", "$USD", 1, "may have rounded"},
		{"$ANN12", "$USD", 1, "has 42 digits"},
		{"$ANN12.5", "$USD", 1, "only the digits"},
		{"$ANN", "$USD", 1, "amount is empty"},
		{"ann.eth,5\n$BOB,1", "$USD", 1, "ENS name"},
		{"7.31E+47,5\n$BOB,1", "$USD", 1, "turned into a number"},
		{"Ann,5\n$BOB,1", "$USD", 1, "is not an address"},
		{"$BOB,1\nand Ann", "$USD", 2, "is not an address"},
	} {
		t.Run(test.cause, func(t *testing.T) { wantRefusal(t, test.text, test.token, test.line, test.cause) })
	}
}

func TestLinesCountFromTheTopOfTheFile(t *testing.T) {
	file := mustRead(t, "March\r\n\r\nto,amount,note\r\n$ANN,1,\"a\r\nb\"\r\n\r\n$BOB,2,\r\n", "$USD")
	equal(t, [2]int{file.Line(0), file.Line(1)}, [2]int{4, 7})
}

func TestEachTokenIsSampledAcrossTheFileAndAtItsExtremes(t *testing.T) {
	text := "recipient,token,amount\n$ANN,native,1\n$ANN,$WAD,1\n$ANN,$USD,1000\n"
	for row := 3; row < 103; row++ {
		text += "$BOB,$USD," + cmp.Or(map[int]string{10: "900", 77: "0.1"}[row], "5") + "\n"
	}
	var got []string
	for _, sample := range mustRead(t, text, "").Summarize(func(row int) bool { return row != 2 }).Samples {
		got = append(got, name(fmt.Sprint(sample.Asset, " ", sample.Rows)))
	}
	equal(t, strings.Join(got, ", "), "WAD [1], USD [3 10 19 35 51 67 77 83 99]")
}

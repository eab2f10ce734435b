package callfile

import (
	"fmt"
	"strings"
	"testing"
)

// sheet pays Ann 1 in each row, and has one more column with these cells.
func sheet(column string, cells ...string) string {
	return "Wallet,Amount," + column + "\n$ANN,1," + strings.Join(cells, "\n$ANN,1,") + "\n"
}

// contradictions are a column's name and its cells, of which only the last speaks against paying.
var contradictions = [][]string{
	{"Currency", "TEST", "JPY"}, {"Currency", "USD"}, {"payout_ccy", "Points"}, {"TokenSymbol", "DAI"}, {"Coin", "$WAD"},
	{"Invoice currency", "EUR"}, {"Unit", "wei"}, {"Contract", "$WAD"}, {"Currency", "TEST (Base)"},
	{"Network", "Sei", "Polygon"}, {"Chain ID", "1329", "1"}, {"Blockchain", "Sei testnet"}, {"network", "TRC20"}, {"Chain", "Zora"},
	{"Preferred network", "Solana"},
	{"Status", "approved", "HOLD"}, {"Status", "On hold"}, {"Status", "approved", "pending"}, {"Status", "Approved", ""},
	{"Payment status", "Pending", "Paid 2027-01-03"}, {"Status", "Active", "Terminated"}, {"KYC Status", "Verified", "Verified - pending ID"},
	{"Status", "frei", "frei", "gesperrt"}, {"Approval", "Not approved"}, {"Approved?", "TRUE", "FALSE"}, {"Approved", "✅", "❌"},
	{"Approved", "2027-01-03", "2027-01-04", ""}, {"Paid", "no", "", "yes"}, {"On hold", "", "x"}, {"Notes", "rent", "DON'T PAY!"},
	{"Notes", "rent", "DO NOT PAY - left company"}, {"Notes", "", "Hold until Friday"}, {"Status", "Pending approval"},
}

func TestAColumnThatContradictsThePaymentStopsTheFile(t *testing.T) {
	for _, test := range contradictions {
		t.Run(strings.Join(test, " "), func(t *testing.T) {
			text := sheet(test[0], test[1:]...)
			wantRefusal(t, text, "$USD", len(test), fmt.Sprintf("column %q says", test[0]))
			_, cause := refusalAs[*ContradictionError](t, text, Choices{})
			file, err := readWith(t, text, Choices{IgnoredColumns: []string{cause.Column.Name}})
			equal(t, err, nil)
			equal(t, file.Digest(), mustRead(t, sheet("other", test[1:]...), "$USD").Digest())
		})
	}
}

func TestOrdinaryColumnsNeedNoChoice(t *testing.T) {
	for _, text := range []string{
		sheet("Currency", "TEST", "test", "$TEST", "Test token", "TEST (Sei)", "test-erc20", "Trial Coin (TEST)", "$USD", "", "-", "N/A"),
		sheet("Network", "Sei", "SEI EVM", "sei-mainnet", "Pacific-1", "Sei Network (1329)", "1329", "0x531", "eip155:1329", "EVM", ""),
		sheet("Status", "Approved", "approved ", "OK", "Ready to pay", "Approved by Kim 2027-01-03", "not paid"),
		sheet("Status", "Pending", "pending"), sheet("Status", "", ""), sheet("Status", "Full-time", "Contractor"),
		sheet("Employment status", "Active", "On leave"), sheet("Marital status", "single", "married"), sheet("State", "CA", "NY"),
		sheet("Approved by", "Kim", "Lee"), sheet("Status date", "2027-01-03", ""), sheet("Paid", "", "no", "not yet"),
		sheet("Notes", "was on hold in May", "paid in EUR before"), sheet("Fee currency", "ETH"), sheet("Social network", "X", "Farcaster"),
		sheet("Unit", "Sales"), sheet("Department", "Supply chain"), sheet("Contract", "Permanent"), sheet("YTD total", "12"),
		sheet("Fee,Total", "1,2"), "Wallet,Total,Tax,Amount\n$ANN,5,1,4", "Wallet;Betrag\n$ANN;1.250\n$BOB;0,5\nSumme;1.250,5",
		sheet("Local amount,Local currency", "150,JPY"), sheet("Price,Value", "3,3"), sheet("Price,Total (USD)", "3,3"),
		sheet("Hours,Rate,Gross pay", "2,1,2"), "Wallet,Qty,Rate,Total\n$ANN,5,1,5.00", "Address,Quantity,Percentage,Value\n$ANN,5,1%,$12.00",
		"Wallet,Net amount\n$ANN,1", "Name,Wallet,Gross,Net pay\nAnn,$ANN,2,1", "Address,Employee wallet,Amount\n1 High St,$ANN,1",
		"Payroll, 9th week\n$ANN,1", "Wallets for March\n$ANN 1", "Who,Amount,Note\n$ANN,1,",
	} {
		if _, err := read(t, text, "$USD"); err != nil {
			t.Errorf("%q gave %v", text, err)
		}
	}
	mustRead(t, "to,token_id,qty,price,total,currency\n$ANN,5,2,10,20,EUR", "$ITEM")
	mustRead(t, "to,token,amount,currency\n$ANN,native,1,SEI\n$ANN,$USD,1,TEST", "")
	mustRead(t, "Name,Wallet,Total (SEI)\nAnn,$ANN,1", "native")
}

func TestEveryContradictedRowIsCounted(t *testing.T) {
	_, err := read(t, sheet("Status", strings.Fields(strings.Repeat("ok HOLD ", 30))...), "$USD")
	if text := fmt.Sprint(err); !strings.Contains(text, "30 bad rows") || !strings.Contains(text, "line 41:") || !strings.HasSuffix(text, "and 10 more") {
		t.Error(text)
	}
}

func TestAFileThatIsNotPaidMayHaveAnyStatus(t *testing.T) {
	o := options("$USD")
	o.AnyStatus = true
	_, err := Read(t.Context(), strings.NewReader(expandNames(sheet("Status", "paid"))), o)
	equal(t, err, nil)
}

func TestNamesOfAssets(t *testing.T) {
	for symbol, names := range map[string][2]string{
		"USDC":  {"usdc|ＵＳＤＣ|USD Coin|USD|US Dollar|USDC.e|USDC on Base|USD Coin (USDC)|Native USDC", "USDT|EUR|USDC (Polygon)|USDe|Base|$|AUD|ETH (USDC)"},
		"USD₮0": {"USDT|Tether|Tether USD|USD", "USDC|USD Coin"},
		"ETH":   {"eth|Ether|Ethereum|ETH (Base)", "WETH|Wrapped ETH|USDC (ETH)|USD"},
		"sUSDe": {"SUSDE", "USD|USDe"},
		"":      {"", "USDC|token|(…)"},
	} {
		asset := Asset{Kind: ERC20, Symbol: symbol}
		for side, list := range names {
			for text := range strings.SplitSeq(list, "|") {
				if got := asset.isCalled(text, networkOf(8453)); text != "" && got != (side == 0) {
					t.Errorf("%q names %q: got %v", text, symbol, got)
				}
			}
		}
	}
}

func TestNamesOfNetworks(t *testing.T) {
	for id, names := range map[uint64][2]string{
		1:        {"Ethereum|ETH|Mainnet|ERC-20|Ethereum (ERC20)|eth-mainnet|1|Chain 1", "Ethereum Classic|Sepolia|Base Mainnet|11|Arbitrum (ERC20)"},
		56:       {"BSC|BNB Smart Chain (BEP20)|Binance Smart Chain|BNB Chain", "opBNB|BEP2|BSC testnet"},
		137:      {"Polygon PoS|MATIC|polygon-mainnet", "Polygon zkEVM|Polygon Amoy"},
		8453:     {"BASE|Base Mainnet|Base (ERC20)|Base (8453)|0x2105", "Base Sepolia|Mainnet|ERC20|Ethereum|Base (1)"},
		42161:    {"Arbitrum One|ARB|arb1|Arbitrum (ARB)", "Arbitrum Nova"},
		43114:    {"Avalanche C-Chain|AVAXC", "Avalanche X-Chain"},
		11155111: {"Sepolia|Ethereum Sepolia testnet", "Ethereum|Base Sepolia"},
	} {
		for side, list := range names {
			for text := range strings.SplitSeq(list, "|") {
				if got := networkOf(id).isCalled(text); got != (side == 0) {
					t.Errorf("%q names chain %d: got %v", text, id, got)
				}
			}
		}
	}
}

func TestAChainWithNoNamesOnRecordTakesOneName(t *testing.T) {
	o := options("native")
	o.ChainID = 31337
	_, err := Read(t.Context(), strings.NewReader(expandNames(sheet("Network", "Base", "Anvil", "anvil", "31337", "Zora", "5"))), o)
	equal(t, strings.ReplaceAll(fmt.Sprint(err), ", but the row would be paid on chain 31337", ""), `file has 3 bad rows:
  line 2: column "Network" says "Base"
  line 6: column "Network" says "Zora"
  line 7: column "Network" says "5"`)
}

// A column that is not read may stop a file, but never changes what is paid, and ignoring it lets the file through.
func FuzzExtraColumn(f *testing.F) {
	for _, test := range contradictions {
		f.Add(test[0], test[1], test[len(test)-1])
	}
	want := mustRead(f, "$ANN 1\n$ANN 1", "$USD").Digest()
	f.Fuzz(func(t *testing.T, column, first, second string) {
		text := sheet(column, first, second)
		all := expandNames(column + " " + first + " " + second)
		if strings.ContainsAny(all, ",;|\t\"\r\n\x00") || mentionsAddress(expandNames(column)) || len(all) > 1000 {
			return
		}
		if file := fuzzRead(t, expandNames(text), "$USD"); file != nil && file.Columns()[len(file.Columns())-1].Use == Ignored {
			equal(t, file.Digest(), want)
		}
		file, err := readWith(t, text, Choices{IgnoredColumns: []string{"column 3"}})
		if err != nil || file.Digest() != want {
			t.Fatalf("got %q and %v", payouts(file), err)
		}
	})
}

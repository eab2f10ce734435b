package callfile

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func readWith(t *testing.T, text string, choices Choices) (*File, error) {
	o := options("$USD")
	o.Choices = choices
	return Read(t.Context(), strings.NewReader(expandNames(text)), o)
}

func wantPayouts(t *testing.T, text string, choices Choices, want string) {
	t.Helper()
	file, err := readWith(t, text, choices)
	if err != nil {
		t.Fatal(err)
	}
	equal(t, payouts(file), want)
}

// refusalAs returns the line and the cause of a file's first problem, which must be an E.
func refusalAs[E error](t *testing.T, text string, choices Choices) (line int, cause E) {
	t.Helper()
	file, err := readWith(t, text, choices)
	refused, ok := errors.AsType[*Error](err)
	if !ok || !errors.As(refused.Problems[0].Err, &cause) {
		t.Fatalf("got %q and %v, want a %T", payouts(file), err, cause)
	}
	return refused.Problems[0].Line, cause
}

func TestColumnsSayWhatEachWasTakenFor(t *testing.T) {
	for text, want := range map[string]string{
		"Recipient,Wallet,\"Amount\n(TEST)\",Currency,Status,Note,\nAnn,$ANN,1,TEST,ok,x,": "[{Recipient ignored} {Wallet recipient} " +
			"{Amount (TEST) amount} {Currency currency} {Status status} {Note ignored}]",
		"token_type,token_address,receiver,amount,id\nerc20,$USD,$ANN,1,": "[{token_type token_type} {token_address token} {receiver recipient} {amount amount} {id token_id}]",
		"to,amount,\x1b[2J\n$ANN,1,x":                                     `[{to recipient} {amount amount} {\x1b[2J ignored}]`,
		"Who;TEST\n$ANN;1":                                                "[{Who recipient} {TEST amount}]",
		"$ANN 1":                                                          "[]",
	} {
		equal(t, fmt.Sprint(mustRead(t, text, "$USD").Columns()), want)
	}
}

func TestRowsAreNamedForTheirPeople(t *testing.T) {
	for text, want := range map[string]string{
		"Name,Wallet,Amount\nAnn Lee,$ANN,1":                      "Ann Lee",
		"Last name,First name,Wallet,Amount\nLee,Ann,$ANN,1":      "Ann Lee",
		"Recipient,Wallet,Amount\nAnn,$ANN,1":                     "Ann",
		"Recipient,Amount,Token name,Note\n$ANN,1,Test coin,rent": "",
		"Name,Wallet,Amount\n\"A\x1b[2J\nB\",$ANN,1":              `A\x1b[2J B`,
		"$ANN 1": "",
	} {
		equal(t, mustRead(t, text, "$USD").Name(0), want)
	}
	long := mustRead(t, "name,to,amount\n"+strings.Repeat("Ann,$ANN,1\n", namedRows+1), "$USD")
	equal(t, [2]string{long.Name(namedRows - 1), long.Name(namedRows)}, [2]string{"Ann", ""})
}

func TestRowsOfZeroAreSkipped(t *testing.T) {
	file := mustRead(t, "to,amount,status\n$ANN,0.00,HOLD\n$BOB,2,ok\n$ANN,0,\n$ZERO,0,\n$USD,\"0,00\",\n,0.00,\n", "$USD")
	var skipped []bool
	for i := range file.Len() {
		skipped = append(skipped, file.Skipped(i))
	}
	equal(t, fmt.Sprint(skipped), "[true false true true true]")
	equal(t, totals(file.Totals()), "2000000 USD in 1")
	equal(t, file.Digest(), mustRead(t, "$BOB 2", "$USD").Digest())
	repeats, _ := file.Repeats()
	equal(t, repeats, 0)
	wantRefusal(t, "to,amount,note\n$ANN,0,50\n$BOB,5", "$USD", 2, "cut short at a comma")
}

// doubtfulHeaders are files that pay Ann 4000 once a column is named.
var doubtfulHeaders = []struct {
	text       string
	line       int
	candidates string
	choices    Choices
}{
	{"Wallet,Qty,Rate,Total\n$ANN,40,100,4000", 2, "amount [Total Qty]", Choices{AmountColumn: "total"}},
	{"Wallet,Quantity,Unit price,Value\n$ANN,40,$100.00,\"4,000.00\"", 2, "amount [Value Quantity]", Choices{AmountColumn: "Value"}},
	{"Wallet,Qty,Subtotal,Tax,LineTotal\n$ANN,40,3600,400,4000", 2, "amount [LineTotal Qty]", Choices{AmountColumn: "line total"}},
	{"Wallet;Amount;FX rate;Payout\n$ANN;600000;0,006667;4000", 2, "amount [Payout Amount]", Choices{AmountColumn: "Payout"}},
	{"Wallet,Hours,Rate,Total,Amount\n$ANN,40,100,4000,7", 2, "amount [Total Amount]", Choices{AmountColumn: "Total"}},
	{"Wallet,Amount,Tax,Net pay\n$ANN,5000,1000,4000", 2, "amount [Net pay Amount]", Choices{AmountColumn: "net_pay"}},
	{"Wallet,Amount,Amount (TEST)\n$ANN,600000,4000", 2, "amount [Amount (TEST) Amount]", Choices{AmountColumn: "Amount (TEST)"}},
	{"Wallet,Amount,Bonus,Total\n$ANN,3000,1000,4000", 2, "amount [Total Amount]", Choices{AmountColumn: "Total"}},
	{"Wallet,Qty,Rate\n$ANN,4000,1", 1, "amount [Qty]", Choices{AmountColumn: "Qty"}},
	{"Wallet,Amount,Deductions,Net\n$ANN,5000,1000,4000", 2, "amount [Net Amount]", Choices{AmountColumn: "net"}},
	{"Wallet,Gross amount,Net amount\n$ANN,5000,4000", 1, "amount [Gross amount Net amount]", Choices{AmountColumn: "Net amount"}},
	{"Wallet,Amount,Amount\n$ANN,1,4000", 1, "amount [column 2 column 3]", Choices{AmountColumn: "column 3"}},
	{"Wallet,Amount (EUR)\n$ANN,4000", 1, "amount [Amount (EUR)]", Choices{AmountColumn: "Amount (EUR)"}},
	{"address,percentage\n$ANN,4000", 1, "amount [percentage]", Choices{AmountColumn: "percentage"}},
	{"March\nwho\tshare\n$ANN\t4000", 2, "amount [share]", Choices{AmountColumn: "share"}},
	{"wallet address weight\n$ANN 4000", 1, "amount [weight]", Choices{AmountColumn: "weight"}},
	{"address,Q1 2027 points\n$ANN,4000", 1, "amount [Q1 2027 points]", Choices{AmountColumn: "Q1 2027 points"}},
	{"\"HolderAddress\",\"Balance\",\"PendingBalanceUpdate\"\n\"$ANN\",\"4,000.0\",\"No\"", 1, "amount [Balance]", Choices{AmountColumn: "Balance"}},
	{"Rank,Address,Balance wei,Balance\n1,$ANN,4000000000,4000", 1, "amount [Balance]", Choices{AmountColumn: "Balance"}},
	{"Name,Konto,Amount\nAnn,$ANN,4000", 1, "recipient [Konto]", Choices{RecipientColumn: "konto"}},
	{"From,Amount\n$ANN,4000", 1, "recipient [From]", Choices{RecipientColumn: "From"}},
	{"Account,To,Amount\n$BOB,$ANN,4000", 2, "recipient [Account To]", Choices{RecipientColumn: "To"}},
	{"Wallet,New wallet,Amount\n$BOB,$ANN,4000", 2, "recipient [Wallet New wallet]", Choices{RecipientColumn: "New wallet"}},
	{"Wallet,Amount,Token,Asset\n$ANN,4000,$USD,cash", 1, "token [Token Asset]", Choices{IgnoredColumns: []string{"Asset"}}},
}

func TestADoubtfulColumnMustBeNamed(t *testing.T) {
	for _, test := range doubtfulHeaders {
		t.Run(test.candidates, func(t *testing.T) {
			line, choice := refusalAs[*ColumnChoiceError](t, test.text, Choices{})
			equal(t, fmt.Sprint(line, " ", choice.Use, " ", choice.Candidates), fmt.Sprint(test.line, " ", test.candidates))
			wantPayouts(t, test.text, test.choices, "ANN 4000000000 USD")
		})
	}
}

func TestAnIDColumnCanBeChosenOrIgnored(t *testing.T) {
	const text = "ID,Invoice,Wallet,Amount\n7,a,$ANN,1\n7,b,$ANN,2"
	file, err := readWith(t, text, Choices{IDColumn: "invoice"})
	equal(t, err, nil)
	equal(t, fmt.Sprint(ids(file)), "[a b]")
	file, err = readWith(t, text, Choices{IgnoredColumns: []string{"id"}})
	equal(t, err, nil)
	equal(t, file.Digest(), mustRead(t, "$ANN 1\n$ANN 2", "$USD").Digest())
}

func TestChoicesThatDoNotFitAreRefused(t *testing.T) {
	for _, test := range []struct {
		text    string
		choices Choices
		cause   string
	}{
		{plainFile, Choices{AmountColumn: "Net"}, `line 1: the header has no column "Net"; it has "recipient" and "amount"`},
		{plainFile, Choices{IgnoredColumns: []string{"Status"}}, `no column "Status"`},
		{"address,balance\n$ANN,1", Choices{AmountColumn: "blance"}, `no column "blance"`},
		{"address,balance\n$ANN,1", Choices{IgnoredColumns: []string{"balance"}}, "is known to hold the amounts"},
		{plainFile, Choices{AmountColumn: "amount", IDColumn: "amount"}, "two uses"},
		{plainFile, Choices{AmountColumn: "amount", IgnoredColumns: []string{"amount"}}, "two uses"},
		{"to,x,x\n$ANN,1,2", Choices{AmountColumn: "x"}, "several columns"},
		{"to,balanceWei\n$ANN,1", Choices{AmountColumn: "balanceWei"}, "base units"},
		{"$ANN,1", Choices{AmountColumn: "amount"}, "no header"},
		{`{"to":"$ANN"}`, Choices{DecimalMark: Point}, "JSON calls"},
	} {
		if _, err := readWith(t, test.text, test.choices); err == nil || !strings.Contains(err.Error(), test.cause) {
			t.Errorf("%q with %+v gave %v, want %q", test.text, test.choices, err, test.cause)
		}
	}
}

// Whatever a refusal offers as a column's name must name that column.
func FuzzColumnLabels(f *testing.F) {
	f.Add("Amount,amount,,column 1, Net\tpay ,#,\xff")
	f.Add("column 2,,x,x")
	f.Fuzz(func(t *testing.T, header string) {
		l, _ := layoutOf(strings.Split(header, ","), 1, Choices{})
		for column := range l.names {
			if label := l.label(column); fmt.Sprint(l.columnsCalled(label)) != fmt.Sprint([]int{column}) || strings.ContainsFunc(label, isInvisible) {
				t.Fatalf("column %d is offered as %q, which names %v", column, label, l.columnsCalled(label))
			}
		}
	})
}

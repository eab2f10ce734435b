package callfile

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestOtherAmountsSettleAnAmbiguousOne(t *testing.T) {
	for text, want := range map[string]string{
		"to,amount\n$ANN,\"1,000\"\n$BOB,\"2,500.5\"":    "ANN 1000000000 USD, BOB 2500500000 USD",
		"to,amount\n$ANN,\"1,250\"\n$BOB,980.75":         "ANN 1250000000 USD, BOB 980750000 USD",
		"to,amount\n$ANN,\"1,250\"\n$BOB,\"0,5\"":        "ANN 1250000 USD, BOB 500000 USD",
		"to,amount\n$ANN,\"1,250\"\n$BOB,0.00":           "ANN 1250000000 USD, BOB 0 USD",
		"$ANN\t1.243\n$BOB\t0,5":                         "ANN 1243000000 USD, BOB 500000 USD",
		"$ANN\t1.243\n$BOB\t1.000.000":                   "ANN 1243000000 USD, BOB 1000000000000 USD",
		"$ANN,1.243\n$BOB, 950":                          "ANN 1243000 USD, BOB 950000000 USD",
		"note,to,amount\n\n\"a\n\"\"b\",\"$ANN\", 1.243": "ANN 1243000 USD",
	} {
		wantPayouts(t, text, Choices{}, want)
	}
}

func TestAGivenMarkSettlesWhatTheFileDoesNot(t *testing.T) {
	for _, text := range []string{
		"$ANN\t1.243\n$BOB\t950", "$ANN 1.243\n$BOB=950", "to\tamount\n$ANN\t1.243\n$BOB\t950", "to;amount\n$ANN;1.243\n$BOB;950",
		"to,amount\n$ANN,\"1.243\"\n$BOB,950", "note,to,amount\n\"a\nb\",$ANN, \"1.243\"\n,$BOB,950", "$ANN,\"1.243\"\n$BOB,950",
	} {
		_, doubt := refusalAs[*AmbiguousAmountError](t, text, Choices{})
		equal(t, *doubt, AmbiguousAmountError{Written: "1.243", Mark: Point, AsDecimal: "1.243", AsThousands: "1243"})
		wantPayouts(t, text, Choices{DecimalMark: Point}, "ANN 1243000 USD, BOB 950000000 USD")
		wantPayouts(t, text, Choices{DecimalMark: Comma}, "ANN 1243000000 USD, BOB 950000000 USD")
	}
}

func TestAMarkThatTheFileContradictsIsRefused(t *testing.T) {
	for text, mark := range map[string]Mark{
		"$ANN\t1.243\n$BOB\t0.5": Comma, "$ANN;1,000,000": Comma, "to,amount\n$ANN,1.243": Comma, "$ANN,1.243": Comma, "$ANN;12,5": Point,
	} {
		if _, err := readWith(t, text, Choices{DecimalMark: mark}); !errors.Is(err, ErrOtherMark) {
			t.Errorf("%q with a decimal %s gave %v", text, mark, err)
		}
	}
}

// However a locale writes two amounts, they are paid as meant or refused, and naming its mark pays them.
func FuzzLocales(f *testing.F) {
	f.Add(uint32(1243000), uint32(950000), true, true, uint8(0))
	f.Add(uint32(1243), uint32(2500500), false, false, uint8(2))
	f.Fuzz(func(t *testing.T, ann, bob uint32, comma, grouped bool, form uint8) {
		mark := Point
		if comma {
			mark = Comma
		}
		write := func(thousandths uint32) string {
			text := fmt.Sprint(thousandths / 1000)
			for at := len(text) - 3; grouped && at > 0; at -= 3 {
				text = text[:at] + string(mark.Other()) + text[at:]
			}
			return text + strings.TrimRight(fmt.Sprintf("%c%03d", mark, thousandths%1000), "0.,")
		}
		forms := []string{"$ANN\t%s\n$BOB\t%s", "to;amount\n$ANN;%s\n$BOB;%s", "to,amount\n$ANN,%q\n$BOB,%q"}
		text := fmt.Sprintf(forms[int(form)%len(forms)], write(ann), write(bob))
		want := fmt.Sprintf("ANN %d USD, BOB %d USD", 1000*uint64(ann), 1000*uint64(bob))
		if file, err := readWith(t, text, Choices{}); err == nil {
			equal(t, payouts(file), want)
		} else if !errors.As(err, new(*AmbiguousAmountError)) {
			t.Fatalf("%q: %v", text, err)
		}
		wantPayouts(t, text, Choices{DecimalMark: mark}, want)
	})
}

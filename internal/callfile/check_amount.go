package callfile

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
	"unicode"
)

// productTries is how many rows are multiplied out before a column is taken not to be a product.
const productTries = 200

var (
	quantityWords   = strings.Fields("quantity qty hours hrs days units count")
	rateWords       = strings.Fields("rate price hourly fx cost")
	totalWords      = strings.Fields("total subtotal sum amount payout payment pay due owed payable earnings reward net gross value")
	adjustmentWords = strings.Fields("bonus overtime commission tip tips allowance expenses reimbursement adjustment deduction deductions discount tax vat")
	// finalNames say that a column is what a row is to get.
	finalNames = strings.Fields("net netsalary netwage netwages nettotal netdue netpay netamount netpayout netpayable amountdue totaldue amounttopay totaltopay topay amountpayable")
)

// A rivalAmount watches a column that may be the one to pay, in place of the one that was taken by
// its name: a total beside a quantity, or net pay beside an amount.
type rivalAmount struct {
	column  int
	factors [][2]int // pairs of columns that it may be the product of
	tries   int
	// differs is the first row in which it is not the amount, and product the first such row in which it is a product.
	differs, product *rivalRow
}

type rivalRow struct {
	line          int
	amount, rival string
	spec          uint32
	factors       [2]int
}

func (l *layout) takesQuantity() bool {
	return !l.chosen[amountColumn] && hasWord(cellAt(l.names, l.columns[amountColumn]), quantityWords)
}

// unreadWith returns the columns that are not read and have one of the words in their names.
func (l *layout) unreadWith(among []string) []int {
	found := l.where(func(i int) bool {
		return l.isUnread(i) && (hasWord(l.names[i], among) || spells(l.keys[i], among, []string{"unit", "pay", "exchange", "worked"}))
	})
	return found[:min(len(found), maxListed)]
}

// rivals is empty if the user chose the amounts.
func (l *layout) rivals() (rivals []*rivalAmount) {
	taken := l.columns[amountColumn]
	if taken < 0 || l.chosen[amountColumn] {
		return nil
	}
	rates, quantities := l.unreadWith(rateWords), l.unreadWith(quantityWords)
	for _, column := range l.where(l.mayBeTotal) {
		rival := &rivalAmount{column: column}
		for _, rate := range rates {
			rival.factors = append(rival.factors, [2]int{taken, rate})
			// Gross pay is hours times rate too, and rightly differs from what is paid.
			if hasWord(l.names[column], []string{"total", "sum"}) && !hasWord(l.names[column], []string{"gross"}) {
				for _, quantity := range quantities {
					rival.factors = append(rival.factors, [2]int{quantity, rate})
				}
			}
		}
		if rivals = append(rivals, rival); len(rivals) == maxListed {
			break
		}
	}
	return rivals
}

func (l *layout) mayBeTotal(column int) bool {
	name := l.names[column]
	return l.isUnread(column) &&
		(hasWord(name, totalWords) || spells(l.keys[column], totalWords, []string{"line", "grand", "to"})) &&
		!hasWord(name, []string{"id", "no", "number", "ref", "reference", "date", "period", "rate"})
}

// sumsAdjustments reports whether a column is a total that follows the amount and something such as a bonus.
func (l *layout) sumsAdjustments(column int) bool {
	between := func(other int) bool { return l.columns[amountColumn] < other && other < column }
	return spells(l.keys[column], []string{"total"}, []string{"grand", "line", "pay", "payout", "amount"}) &&
		slices.ContainsFunc(l.unreadWith(adjustmentWords), between)
}

func (r *rivalAmount) observe(line int, cells []string, amount string, spec uint32) {
	text := cellAt(cells, r.column)
	if text == amount || r.product != nil || r.differs != nil && (r.factors == nil || r.tries >= productTries) {
		return
	}
	totals, amounts := readings(text), readings(amount)
	if totals == nil || slices.ContainsFunc(totals, func(total string) bool { return slices.Contains(amounts, total) }) {
		return
	}
	row := &rivalRow{line: line, amount: amount, rival: text, spec: spec}
	if r.tries++; r.differs == nil {
		r.differs = row
	}
	for _, pair := range r.factors {
		if isProduct(totals, readings(cellAt(cells, pair[0])), readings(cellAt(cells, pair[1]))) {
			row.factors, r.product = pair, row
			return
		}
	}
}

// fault says why the column should perhaps be paid instead, or is nil.
func (r *rivalAmount) fault(l *layout, assets []*Asset, here network) *RowError {
	if r.differs == nil {
		return nil
	}
	name, asset, row, why := l.names[r.column], assets[r.differs.spec], r.differs, ""
	unit := strings.Join(wordsBesides(name, totalWords), " ")
	// An export often gives the worth of an amount as well.
	isWorth := hasWord(name, []string{"value"}) || mentionsCurrency(unit) && !asset.isCalled(unit, here)
	switch {
	case r.product != nil && (l.takesQuantity() || !isWorth):
		row = r.product
		why = fmt.Sprintf(", which is %s times %s", quoted(l.label(row.factors[0])), quoted(l.label(row.factors[1])))
	case l.takesQuantity() && !hasWord(name, []string{"value"}), l.sumsAdjustments(r.column):
	case slices.Contains(finalNames, l.keys[r.column]), unit != "" && keyOf(unit) == keyOf(asset.Symbol):
	default:
		return nil
	}
	taken := l.columns[amountColumn]
	return &RowError{row.line, l.choiceError(amountColumn, []int{r.column, taken}, fmt.Errorf("column %s says %s%s, but the row would be paid %s, from column %s",
		quoted(l.label(r.column)), quoted(row.rival), why, quoted(row.amount), quoted(l.label(taken))))}
}

// readings returns what a cell such as "$4,000" may stand for, as decimals without spare zeros.
func readings(text string) []string {
	parsed, err := parseNumber(strings.TrimFunc(text, func(r rune) bool { return !unicode.IsDigit(r) && r != '.' }))
	if err != nil {
		return nil
	}
	whole, fraction, _ := strings.Cut(parsed.plain, ".")
	found := []string{"0" + strings.TrimLeft(whole, "0") + "." + strings.TrimRight(fraction, "0")}
	if parsed.ambiguous {
		found = append(found, "0"+whole+fraction+".")
	}
	return found
}

// isProduct allows one part in a hundred, for rounding.
func isProduct(totals, quantities, rates []string) bool {
	value := func(text string) *big.Rat {
		exact, _ := new(big.Rat).SetString(text + "0")
		return exact
	}
	for _, total := range totals {
		slack := new(big.Rat).Mul(value(total), big.NewRat(1, 100))
		for _, quantity := range quantities {
			for _, rate := range rates {
				gap := new(big.Rat).Mul(value(quantity), value(rate))
				if gap.Sub(gap, value(total)).Abs(gap).Cmp(slack) < 0 {
					return true
				}
			}
		}
	}
	return false
}

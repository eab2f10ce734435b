package callfile

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// maxCellValues bounds the memory of a checked column. Real ones have a handful of values.
const maxCellValues = 10_000

// A columnCheck watches a column that is not read, but that can contradict the payment: a currency, a
// network or a status. It counts the column's values, and has each judged once when the file is read.
type columnCheck struct {
	column int
	use    Use
	sure   bool              // the header leaves no doubt of the use
	counts func(string) bool // which cells to count; nil counts all
	judge  judge

	tallies  []*tally // in order of appearance
	byValue  map[cellValue]*tally
	overflow int // the first line whose value found no room
}

// A judge is shown all of a column's values. It returns a function that says what is wrong with one,
// as the end of a sentence that starts with the value.
type judge func(all []*tally) func(*tally) error

func eachAlone(fault func(*tally) error) judge {
	return func([]*tally) func(*tally) error { return fault }
}

type cellValue struct {
	text string
	spec uint32 // of the row's asset
}

// tally is the rows that have one value.
type tally struct {
	cellValue
	asset *Asset
	rows  int
	lines []int // the first few
}

var (
	currencyWords = strings.Fields("currency ccy curr cryptocurrency coin symbol ticker denomination denom währung devise moneda moeda valuta")
	networkWords  = strings.Fields("network chain blockchain chainid networkid netzwerk réseau")
	statusWords   = strings.Fields("status approval approved statut estado")
	// A header that has only these words besides is surely about the row's payment.
	paymentWords = strings.Fields("pay payment payout transfer withdrawal settlement token asset crypto wallet destination target to " +
		"code name id type")
	// A header with one of these is about something else, such as a fee or a person.
	asideWords = strings.Fields("fee fees gas from source origin marital employment employee tax filing visa residency immigration")

	maybeCurrencyNames = strings.Fields("token asset tokenname assetname crypto unit units contract paidin payin")
	clearanceNames     = strings.Fields("eligible include ready verified confirmed authorised authorized kyc")
	stopNames          = strings.Fields("paid alreadypaid ispaid sent hold onhold blocked exclude excluded skip donotpay cancelled canceled rejected")
	noteNames          = strings.Fields("note notes comment comments remark remarks memo action state")

	camelCase = strings.NewReplacer("Currency", " currency", "Symbol", " symbol", "Network", " network", "Chain", " chain", "Status", " status")
)

// checksOf returns a check for each column that is not read and whose name calls for one.
func (l *layout) checksOf(o Options) (checks []*columnCheck) {
	for _, column := range l.where(l.isUnread) {
		if check := l.checkOf(column, o.ChainID); check != nil && (check.use != UseStatus || !o.AnyStatus) {
			check.column, check.byValue = column, map[cellValue]*tally{}
			checks = append(checks, check)
		}
	}
	return checks
}

func (l *layout) checkOf(column int, chainID uint64) *columnCheck {
	name, key := camelCase.Replace(l.names[column]), l.keys[column]
	isOnly := func(subject []string) bool {
		return spells(key, subject, slices.Concat(paymentWords, words(cellAt(l.names, l.columns[amountColumn]))))
	}
	aside, parts := hasWord(name, asideWords), words(name)
	switch {
	case isOnly(currencyWords):
		return &columnCheck{use: UseCurrency, sure: true, judge: currencyJudge(chainID, true)}
	case isOnly(networkWords):
		return &columnCheck{use: UseNetwork, sure: true, judge: networkJudge(chainID, true)}
	case slices.Contains(stopNames, key):
		return &columnCheck{use: UseStatus, sure: true, counts: isTicked, judge: objectToAll}
	case slices.Contains(noteNames, key), aside && hasWord(name, statusWords):
		return &columnCheck{use: UseStatus, counts: isHold, judge: objectToAll}
	case aside:
		return nil
	case isOnly(statusWords), slices.Contains(statusWords, parts[len(parts)-1]), slices.Contains(clearanceNames, key):
		return &columnCheck{use: UseStatus, sure: true, judge: judgeStatuses}
	case slices.Contains(maybeCurrencyNames, key), hasWord(name, currencyWords) && !l.describesOtherAmount(column):
		return &columnCheck{use: UseCurrency, counts: isName, judge: currencyJudge(chainID, false)}
	case hasWord(name, networkWords):
		return &columnCheck{use: UseNetwork, counts: isName, judge: networkJudge(chainID, false)}
	}
	return nil
}

// describesOtherAmount reports whether a column such as "Local currency" belongs to one such as
// "Local amount" that is not paid.
func (l *layout) describesOtherAmount(column int) bool {
	subject := wordsBesides(l.names[column], currencyWords)
	return l.where(func(other int) bool {
		return other != column && other != l.columns[amountColumn] &&
			slices.Equal(subject, wordsBesides(l.names[other], []string{"amount", "value", "total", "price"}))
	}) != nil
}

func (c *columnCheck) observe(line int, cells []string, spec uint32) {
	value := cellValue{cellAt(cells, c.column), spec}
	if c.counts != nil && !c.counts(value.text) {
		return
	}
	t := c.byValue[value]
	if t == nil {
		if len(c.tallies) == maxCellValues {
			if c.overflow == 0 {
				c.overflow = line
			}
			return
		}
		value.text = strings.Clone(value.text) // it shares memory with its whole row
		t = &tally{cellValue: value}
		c.byValue[value], c.tallies = t, append(c.tallies, t)
	}
	if t.rows++; len(t.lines) < maxListed {
		t.lines = append(t.lines, line)
	}
}

// report adds a problem for each row that the column contradicts.
func (c *columnCheck) report(label string, assets []*Asset, problems *Error) {
	contradiction := func(format string, args ...any) error {
		return &cellError{c.column, &ContradictionError{Column{label, c.use}, fmt.Errorf("column %s %w", quoted(label), fmt.Errorf(format, args...))}}
	}
	faultOf := c.judge(c.tallies)
	for _, t := range c.tallies {
		t.asset = assets[t.spec]
		if fault := faultOf(t); fault != nil {
			for _, line := range t.lines {
				problems.add(line, contradiction("says %s, %w", quoted(t.text), fault))
			}
			problems.Count += t.rows - len(t.lines)
		}
	}
	if c.overflow > 0 && c.sure {
		problems.add(c.overflow, contradiction("has over %d different values, which is too many to check", maxCellValues))
	}
}

func isBlank(text string) bool {
	key := keyOf(text)
	return key == "" && strings.Trim(text, "-–— ") == "" || key == "na"
}

func isNumeric(text string) bool { return !strings.ContainsFunc(text, unicode.IsLetter) }

func isName(text string) bool { return !isNumeric(text) }

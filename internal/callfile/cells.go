package callfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/sei-lanes/lanes/internal/termio"
	"github.com/sei-lanes/lanes/internal/units"
)

// Cells is one row of a CSV file that is being written. A column that no earlier row had goes at the end.
type Cells struct {
	columns []string
	index   map[string]int
	texts   []string
	next    int // the column that most likely comes next
}

// Plain adds a cell that this tool made, such as a number or an address.
func (c *Cells) Plain(column, text string) {
	if c.next == len(c.columns) || c.columns[c.next] != column {
		c.next = c.find(column)
	}
	c.texts[c.next] = text
	c.next++
}

func (c *Cells) find(column string) int {
	at, known := c.index[column]
	if !known {
		if at = len(c.columns); at == 0 {
			c.index = map[string]int{}
		}
		c.index[column], c.columns, c.texts = at, append(c.columns, column), append(c.texts, "")
	}
	return at
}

// Count adds a number, or with nil an empty cell.
func (c *Cells) Count(column string, number *uint64) {
	if number == nil {
		c.Plain(column, "")
	} else {
		c.Plain(column, strconv.FormatUint(*number, 10))
	}
}

// Rare adds a cell unless it is empty, so that a file has no such column if no row needs it.
func (c *Cells) Rare(column, text string) {
	if text != "" {
		c.Plain(column, text)
	}
}

// Amount adds whole tokens as a number that can be summed, or if they are not known, an empty cell.
func (c *Cells) Amount(column string, amount *string) { c.Plain(column, orEmpty(amount)) }

// ExactAmount repeats an amount as text, if it has more digits than a spreadsheet keeps of a number.
func (c *Cells) ExactAmount(amount *string, symbol string) {
	const digitsKept = 15
	if digits := strings.Trim(strings.Replace(orEmpty(amount), ".", "", 1), "0"); len(digits) > digitsKept {
		c.Plain("exact_amount", inert(*amount+" "+cmp.Or(symbol, "tokens")))
	}
}

// Fee adds wei as a number of coins that can be summed, and the coin's symbol. Both are empty for nil.
func (c *Cells) Fee(on SentOn, wei *big.Int) {
	var coins, symbol string
	if wei != nil {
		coins, symbol = units.Format(wei, units.Ether), on.Coin()
	}
	c.Plain("fee_in_coins", coins)
	c.Plain("fee_symbol", symbol)
}

const (
	// A spreadsheet drops leading zeros, and writes long numbers and the likes of 12E3 with an exponent.
	lostDigits = `0\d+([.,]\d+)?|\d{12,}|\d+([.,]\d+)?e[-+]?\d+`
	month      = `(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?`
	// It also drops trailing zeros, and guesses at dates, times and truth values. 2027-01 keeps its meaning.
	guessed = `\d*[.,]\d+|\d{1,2}[-/.]\d{1,4}([-/.]\d{1,4})?|\d+(:\d+)+|(\d+[-/ ]?)?` + month + `[-/ ]?\d+|\d+[-/ ]?` + month + `|true|false`
)

var (
	losesDigits = regexp.MustCompile(`(?i)^(` + lostDigits + `)$`)
	isRespelled = regexp.MustCompile(`(?i)^(` + lostDigits + `|` + guessed + `)$`)
	// A spreadsheet in a locale with decimal commas starts a new cell at each semicolon.
	formulaStart = regexp.MustCompile(`(^|;)([\s\pZ"]*[=+\-@＝＋－＠])`)
)

// inert keeps what a user or a contract wrote from acting as a terminal escape sequence or a formula.
func inert(text string) string {
	if text = termio.Clean(text); text == "" || isWordStart(text[0]) && !strings.Contains(text, ";") {
		return text
	}
	return formulaStart.ReplaceAllString(text, "$1'$2")
}

// sheetText is inert text for a spreadsheet, which may take it for a number or a date if that loses no digit.
func sheetText(text string) string { return keepFrom(losesDigits, text) }

// SheetName is inert text that identifies something, so that a spreadsheet must not even spell it another way.
func SheetName(text string) string { return keepFrom(isRespelled, text) }

// keepFrom guards text that a spreadsheet would change. It shows ="007" as the text 007, and Read takes it so too.
func keepFrom(change *regexp.Regexp, text string) string {
	if text != "" && change.MatchString(text) {
		return `="` + text + `"`
	}
	return inert(text)
}

func isWordStart(b byte) bool {
	return b <= unicode.MaxASCII && (unicode.IsLetter(rune(b)) || unicode.IsDigit(rune(b)))
}

// SafeJSON is json.Marshal, with invisible characters escaped. The output is safe to show in a terminal, and
// still decodes to the same text.
func SafeJSON(value any) ([]byte, error) {
	encoded, err := json.Marshal(value)
	if !bytes.ContainsFunc(encoded, isInvisible) {
		return encoded, err
	}
	// encoding/json lets DEL, the C1 controls and direction overrides through.
	escaped := make([]byte, 0, len(encoded))
	for _, c := range string(encoded) {
		if !isInvisible(c) {
			escaped = append(escaped, string(c)...)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, c) {
			escaped = fmt.Appendf(escaped, `\u%04x`, unit)
		}
	}
	return escaped, err
}

func isInvisible(r rune) bool { return !unicode.IsGraphic(r) }

package callfile

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// role is what a column means.
type role int

const (
	recipientColumn role = iota
	amountColumn
	tokenColumn
	kindColumn
	tokenIDColumn
	idColumn
	decimalsColumn
	roles
)

func (r role) String() string {
	return [roles]string{"recipient", "amount", "token", "token_type", "token_id", "id", "decimals"}[r]
}

// columnNames gives the header names of each role, in lower case and without spaces or punctuation.
// The names come in groups, best first. Two columns named from the best group are an error.
var columnNames = [roles][][]string{
	amountColumn: {
		{"amount", "amounts", "amt", "quantity", "qty", "tokenamount"},
		{"value"},
		{"tokens", "payout", "payment", "reward", "rewards", "allocation", "sum", "total"},
	},
	tokenColumn: {
		{"tokenaddress", "tokenaddr", "tokencontract", "tokencontractaddress", "contractaddress", "assetaddress"},
		{"token", "asset"},
	},
	kindColumn:     {{"tokentype", "assettype"}},
	tokenIDColumn:  {{"tokenid", "nftid"}},
	idColumn:       {{"rowid"}, {"id"}},
	decimalsColumn: {{"decimals", "tokendecimals"}},
}

var (
	// A column with any of these names may hold the recipients. Its content decides, because a
	// "recipient" column often holds a person's name, next to a "wallet" column.
	recipientNames = []string{
		"recipient", "recipients", "receiver", "to", "address", "addresses", "addr", "wallet", "wallets", "account",
		"destination", "beneficiary", "payee", "holder", "recipientaddress", "recipientwallet", "receiveraddress",
		"receivingaddress", "toaddress", "walletaddress", "accountaddress", "destinationaddress", "beneficiaryaddress",
		"payeeaddress", "payoutaddress", "holderaddress", "useraddress", "ethaddress", "ethereumaddress", "evmaddress",
		"seiaddress",
	}
	recipientWords    = []string{"address", "wallet", "recipient", "receiver"}
	notRecipientWords = []string{"amount", "token", "contract", "asset", "from", "sender", "source", "refund"}

	// These words may stand beside "amount" in a header without naming a unit.
	amountFillers = []string{"amount", "in", "of", "to", "token", "tokens", "send", "pay", "payout", "payment", "transfer", "due"}

	delimiters = []rune{',', ';', '\t', '|'}
)

// layout says which column of a payout file holds what.
type layout struct {
	delimiter   rune
	line        int      // of the header
	names       []string // the header's fields
	columns     [roles]int
	recipients  []int   // every column that may hold the recipients
	outranked   []int   // amount columns that lost to a better name
	persons     [][]int // see personColumns
	unit        string  // the unit in the amount's header, as in "Amount (USDC)"
	sharedID    bool    // the id column is Safe's: it holds an NFT's id, and is empty on other rows
	emptyIsCoin bool
}

func emptyLayout() layout {
	var l layout
	for i := range l.columns {
		l.columns[i] = -1
	}
	return l
}

// findHeader looks near the start of a file for a header: a line that names a recipient column and
// an amount or NFT id column. It picks the delimiter that gives the header the most columns. If
// there is no header, the layout's delimiter is zero.
func findHeader(head []byte) (best layout, fault error) {
	best = emptyLayout()
	for _, delimiter := range delimiters {
		records := newCSVReader(bytes.NewReader(head), delimiter)
		for names, err := records.Read(); err == nil; names, err = records.Read() {
			if slices.ContainsFunc(names, mentionsAddress) {
				continue
			}
			line, _ := records.FieldPos(0)
			if l, isHeader, clash := layoutOf(names, line); isHeader {
				if l.delimiter = delimiter; len(l.names) > len(best.names) {
					best, fault = l, clash
				}
				break
			}
		}
	}
	return best, fault
}

func layoutOf(names []string, line int) (l layout, isHeader bool, err error) {
	l = emptyLayout()
	l.line = line
	keys := make([]string, len(names))
	for i, name := range names {
		l.names, keys[i] = append(l.names, clean(name)), keyOf(name)
	}
	l.recipients, l.persons = recipientColumns(names), personColumns(keys)

	var clash []int
	for role := amountColumn; role < roles; role++ {
		groups := columnsNamed(keys, columnNames[role])
		if role == amountColumn {
			groups = l.rankAmounts(groups)
		}
		if len(groups) == 0 {
			continue
		}
		l.columns[role] = groups[0][0]
		if len(groups[0]) > 1 {
			clash = groups[0]
		}
	}
	if l.columns[kindColumn] >= 0 && l.columns[tokenIDColumn] < 0 {
		l.shareID(keys)
	}
	l.emptyIsCoin = l.columns[kindColumn] >= 0 || slices.Contains(keys, "tokenaddress")

	if len(l.recipients) == 0 || l.columns[amountColumn] < 0 && l.columns[tokenIDColumn] < 0 {
		return l, false, nil
	}
	if clash != nil {
		err = &RowError{line, fmt.Errorf("columns %s and %s could mean the same; rename or remove the one that is not meant",
			quoted(l.names[clash[0]]), quoted(l.names[clash[1]]))}
	}
	return l, true, err
}

// recipientColumns returns the columns with a usual name for recipients. If there are none, it
// falls back on names such as "Employee wallet".
func recipientColumns(names []string) []int {
	var usual, likely []int
	for i, name := range names {
		if slices.Contains(recipientNames, keyOf(name)) {
			usual = append(usual, i)
		} else if hasWord(name, recipientWords) && !hasWord(name, notRecipientWords) {
			likely = append(likely, i)
		}
	}
	if usual == nil {
		return likely
	}
	return usual
}

// columnsNamed returns, for each group of names, the columns that match it. Groups with no match
// are left out.
func columnsNamed(keys []string, groups [][]string) [][]int {
	var found [][]int
	for _, group := range groups {
		var columns []int
		for i, key := range keys {
			if slices.Contains(group, key) {
				columns = append(columns, i)
			}
		}
		if columns != nil {
			found = append(found, columns)
		}
	}
	return found
}

// rankAmounts ranks headers such as "Amount (USDC)" against the plainly named amount columns. Only
// a name from the best group, such as "amount", beats them. They tie with "value" or "total",
// because then neither is clearly the column to pay.
func (l *layout) rankAmounts(groups [][]int) [][]int {
	var qualified []int
	for i, name := range l.names {
		if parts := words(name); len(parts) > 1 && slices.Contains(parts, "amount") && !slices.Contains(slices.Concat(groups...), i) {
			qualified = append(qualified, i)
		}
	}
	switch {
	case len(groups) > 0 && slices.Contains(columnNames[amountColumn][0], keyOf(l.names[groups[0][0]])):
		l.outranked = slices.Concat(groups[1:]...)
		return groups
	case len(groups) == 0 && len(qualified) == 1:
		unit := slices.DeleteFunc(words(l.names[qualified[0]]), func(word string) bool { return slices.Contains(amountFillers, word) })
		l.unit = strings.Join(unit, "")
	case len(groups) == 0 && len(qualified) == 0:
		return nil
	}
	return [][]int{append(slices.Concat(groups...), qualified...)}
}

// shareID treats the id column as an NFT's id, which is what it means in a file with a token_type
// column.
func (l *layout) shareID(keys []string) {
	at := slices.Index(keys, "id")
	if at < 0 {
		return
	}
	l.columns[tokenIDColumn], l.sharedID = at, true
	if l.columns[idColumn] == at {
		l.columns[idColumn] = -1
	}
}

func keyOf(name string) string { return strings.Join(words(name), "") }

func hasWord(text string, among []string) bool {
	return slices.ContainsFunc(words(text), func(word string) bool { return slices.Contains(among, word) })
}

// words splits a name, in lower case. A currency sign or a percent sign counts as a word.
func words(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return r != '%' && !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Sc)
	})
}

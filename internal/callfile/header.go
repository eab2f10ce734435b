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

// columnNames gives each role's names, in lower case and without spaces or punctuation. A column
// named in an earlier group beats one in a later group; two in the same group are an error.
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
	// Any column with one of these names may be the recipients'. What it holds decides, since
	// "recipient" is as often a person's name beside a "wallet".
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

// layout says where a payout file keeps what.
type layout struct {
	delimiter   rune
	line        int      // of the header
	names       []string // the header's fields
	columns     [roles]int
	recipients  []int  // every column that may hold them
	outranked   []int  // amount columns that lost to a better name
	unit        string // that the amount's header names, as in "Amount (USDC)"
	sharedID    bool   // Safe's id column: an NFT's id, and nothing on other rows
	emptyIsCoin bool
}

func emptyLayout() layout {
	var l layout
	for i := range l.columns {
		l.columns[i] = -1
	}
	return l
}

// findHeader looks in the head of a file for a line that names a recipient and what it gets, and
// takes the delimiter that gives it the most columns. The layout has no delimiter if there is none.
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
	l.recipients = recipientColumns(names)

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

// recipientColumns falls back on names such as "Employee wallet" where none is a usual one.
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

// columnsNamed returns the columns of each group of names that has any.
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

// rankAmounts weighs headers such as "Amount (USDC)" against the plainly named columns. Only the
// best plain names beat them: beside a "value" or a "total", neither is clearly the one to pay.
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

// shareID gives the id column the meaning that it has beside token_type.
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

package callfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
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

func (r role) use() Use {
	return [roles]Use{UseRecipient, UseAmount, UseToken, UseTokenType, UseTokenID, UseID, UseDecimals}[r]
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
	recipientWords    = []string{"address", "wallet", "recipient", "receiver", "adresse", "empfänger", "destinataire", "destinatario"}
	notRecipientWords = []string{"amount", "token", "contract", "asset", "from", "sender", "source", "refund"}

	// These words may stand beside "amount" in a header without naming a unit.
	amountFillers = []string{
		"amount", "in", "of", "to", "token", "tokens", "send", "pay", "payout", "payment", "transfer", "due",
		"net", "total", "final", "payable", "owed", "reward", "bonus", "airdrop", "claim", "grant", "invoice",
	}
	// These name the amounts only in a header that has no other name for them.
	lastAmountNames = strings.Fields("netpay topay pay payouts payments airdrop betrag montant importe monto importo valor bedrag belopp kwota сумма 金额 金額 금액")
)

// layout says which column of a payout file holds what.
type layout struct {
	line            int      // of the header
	names           []string // the header's fields
	keys            []string // of the names; empty for a column that the user chose or ignored
	columns         [roles]int
	chosen          [roles]bool // by the user
	recipients      []int       // every column that may hold the recipients
	spareRecipients []int       // those with less usual names, in case the others hold no addresses
	outranked       []int       // amount columns that lost to a better name
	persons         [][]int     // see personColumns
	unit            string      // the unit in the amount's header, as in "Amount (USDC)"
	sharedID        bool        // the id column is Safe's: it holds an NFT's id, and is empty on other rows
	emptyIsCoin     bool
}

func emptyLayout() layout {
	var l layout
	for i := range l.columns {
		l.columns[i] = -1
	}
	return l
}

// asHeader returns the layout of a row that names a recipient column and an amount or NFT id column. It
// returns nil for any other row.
func asHeader(names []string, line int, choices Choices) (*layout, error) {
	if slices.ContainsFunc(names, mentionsAddress) {
		return nil, nil
	}
	switch l, err := layoutOf(names, line, choices); {
	case len(l.recipients) == 0 || !l.hasAmounts():
		return nil, nil
	case err != nil:
		return &l, &RowError{line, err}
	default:
		return &l, nil
	}
}

func layoutOf(names []string, line int, choices Choices) (layout, error) {
	l := emptyLayout()
	l.line = line
	for _, name := range names {
		l.names, l.keys = append(l.names, clean(name)), append(l.keys, keyOf(name))
	}
	l.persons = personColumns(l.keys)
	fault := l.choose(choices)
	l.findRecipients()
	for role := amountColumn; role < roles; role++ {
		if l.chosen[role] {
			continue
		}
		groups := columnsNamed(l.keys, columnNames[role])
		if role == amountColumn {
			groups = l.rankAmounts(groups)
		}
		if len(groups) > 0 {
			fault = cmp.Or(fault, l.take(role, groups[0]))
		}
	}
	if l.columns[kindColumn] >= 0 && l.columns[tokenIDColumn] < 0 {
		l.shareID()
	}
	l.emptyIsCoin = l.columns[kindColumn] >= 0 || slices.Contains(l.keys, "tokenaddress")
	if !l.hasAmounts() {
		fault = cmp.Or(fault, l.takeLastAmounts())
	}
	return l, cmp.Or(fault, l.checkAmountName())
}

func (l *layout) hasAmounts() bool {
	return l.columns[amountColumn] >= 0 || l.columns[tokenIDColumn] >= 0
}

// where lists the columns that match.
func (l *layout) where(matches func(column int) bool) (columns []int) {
	for i := range l.names {
		if matches(i) {
			columns = append(columns, i)
		}
	}
	return columns
}

func (l *layout) all() []int { return l.where(func(i int) bool { return l.names[i] != "" }) }

// isUnread reports whether a column has a name and no role, and the user did not ask to ignore it.
func (l *layout) isUnread(column int) bool {
	return l.keys[column] != "" && !slices.Contains(l.columns[:], column)
}

// take gives a role to the first of the columns. It is an error if there is another.
func (l *layout) take(r role, columns []int) error {
	if l.columns[r] = columns[0]; len(columns) == 1 {
		return nil
	}
	return l.choiceError(r, columns, fmt.Errorf("columns %s could mean the same", quotedList(l.labels(columns))))
}

// findRecipients lists the columns with a usual name for recipients. If there are none, it falls back
// on names such as "Employee wallet".
func (l *layout) findRecipients() {
	if l.chosen[recipientColumn] {
		l.recipients = []int{l.columns[recipientColumn]}
		return
	}
	for i, name := range l.names {
		switch {
		case l.keys[i] == "" || !namesRecipients(name):
		case slices.Contains(recipientNames, l.keys[i]):
			l.recipients = append(l.recipients, i)
		default:
			l.spareRecipients = append(l.spareRecipients, i)
		}
	}
	if l.recipients == nil {
		l.recipients, l.spareRecipients = l.spareRecipients, nil
	}
	// A wallet that replaces another must not be passed over.
	for _, column := range l.spareRecipients {
		if hasWord(l.names[column], []string{"new", "updated", "corrected"}) {
			l.recipients = append(l.recipients, column)
		}
	}
}

func namesRecipients(name string) bool {
	return slices.Contains(recipientNames, keyOf(name)) || hasWord(name, recipientWords) && !hasWord(name, notRecipientWords)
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
		if parts := words(name); l.keys[i] != "" && len(parts) > 1 && slices.Contains(parts, "amount") && !slices.Contains(slices.Concat(groups...), i) {
			qualified = append(qualified, i)
		}
	}
	switch {
	case len(groups) > 0 && slices.Contains(columnNames[amountColumn][0], keyOf(l.names[groups[0][0]])):
		l.outranked = slices.Concat(groups[1:]...)
		return groups
	case len(groups) == 0 && len(qualified) == 1:
		l.unit = strings.Join(wordsBesides(l.names[qualified[0]], amountFillers), " ")
	case len(groups) == 0 && len(qualified) == 0:
		return nil
	}
	return [][]int{append(slices.Concat(groups...), qualified...)}
}

// takeLastAmounts looks for the less usual names of the amounts, and for the likes of "Total (USDC)".
func (l *layout) takeLastAmounts() error {
	names := slices.Concat(slices.Concat(columnNames[amountColumn][1:]...), lastAmountNames)
	unitOf := func(column int) string {
		return strings.Join(slices.DeleteFunc(words(l.names[column]), func(word string) bool { return !isKnownCurrency(word) }), " ")
	}
	found := l.where(func(i int) bool {
		return l.keys[i] != "" && slices.Contains(names, strings.Join(wordsBesides(l.names[i], words(unitOf(i))), ""))
	})
	if found == nil {
		return nil
	}
	l.unit = unitOf(found[0])
	return l.take(amountColumn, found)
}

// checkAmountName refuses a column whose name says that it does not hold whole tokens.
func (l *layout) checkAmountName() error {
	taken := l.columns[amountColumn]
	if taken < 0 {
		return nil
	}
	if inBaseUnits(l.names[taken]) {
		return fmt.Errorf(`column %s is in base units, and amounts are whole tokens; convert it, and name it "amount"`, quoted(l.label(taken)))
	}
	rates := l.unreadWith([]string{"rate"})
	if l.takesQuantity() && rates != nil && l.columns[tokenIDColumn] < 0 && l.where(l.mayBeTotal) == nil {
		return l.unlikelyAmounts([]int{taken}, fmt.Errorf("column %s stands beside %s, so it may count something other than tokens",
			quoted(l.label(taken)), quoted(l.label(rates[0]))))
	}
	return nil
}

func inBaseUnits(name string) bool {
	key := keyOf(name)
	return hasWord(name, baseUnits) || spells(key, baseUnits, []string{"amount", "balance", "value", "token", "in"})
}

// checkUnit refuses a header that names a unit other than the asset.
func (l *layout) checkUnit(asset *Asset, on network) error {
	if l.unit == "" || asset.isCalled(l.unit, on) {
		return nil
	}
	taken := l.columns[amountColumn]
	return &RowError{l.line, l.unlikelyAmounts([]int{taken}, fmt.Errorf("column %s is not known to hold amounts of %s", quoted(l.label(taken)), asset.Name()))}
}

// unlikelyAmounts asks for the amounts to be named. It does not offer a column in base units.
func (l *layout) unlikelyAmounts(candidates []int, cause error) error {
	err := l.choiceError(amountColumn, slices.DeleteFunc(candidates, func(i int) bool { return inBaseUnits(l.names[i]) }), cause)
	err.Unlikely = true
	return err
}

// shareID treats the id column as an NFT's id, which is what it means in a file with a token_type
// column.
func (l *layout) shareID() {
	at := slices.Index(l.keys, "id")
	if at < 0 {
		return
	}
	l.columns[tokenIDColumn], l.sharedID = at, true
	if l.columns[idColumn] == at {
		l.columns[idColumn] = -1
	}
}

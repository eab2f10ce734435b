package callfile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sei-lanes/lanes/internal/termio"
)

// Column says what one column of a payout file was taken for.
type Column struct {
	Name string `json:"name"` // safe to print
	Use  Use    `json:"use"`
}

// Use is what a column was taken for.
type Use string

// The uses. A currency, a network and a status are not read, but only checked against the payment.
const (
	UseRecipient Use = "recipient"
	UseAmount    Use = "amount"
	UseToken     Use = "token"
	UseTokenType Use = "token_type"
	UseTokenID   Use = "token_id"
	UseID        Use = "id"
	UseDecimals  Use = "decimals"
	UseCurrency  Use = "currency"
	UseNetwork   Use = "network"
	UseStatus    Use = "status"
	Ignored      Use = "ignored"
)

// Names are only for a person to look at, so a large file keeps those of its first rows.
const namedRows, longestName = 100_000, 60

var (
	// personNames are the headers of a row's person or label, best first.
	personNames = []string{
		"name", "fullname", "employeename", "recipientname", "payeename", "beneficiaryname", "contractorname", "vendorname",
		"workername", "contributorname", "membername", "displayname", "legalname", "employee", "contractor", "contributor", "vendor", "supplier",
		"worker", "person", "member",
		"recipient", "receiver", "payee", "beneficiary", "holder", "user", "username", "handle", "label", "nametag",
	}
	givenNames  = []string{"firstname", "givenname", "forename"}
	familyNames = []string{"lastname", "familyname", "surname"}
)

// describe lists the columns that have a name or a use.
func (l *layout) describe(checks []*columnCheck) []Column {
	var columns []Column
	for i, name := range l.names {
		use := Ignored
		if at := slices.Index(l.columns[:], i); at >= 0 {
			use = role(at).use()
		} else if at := slices.IndexFunc(checks, func(c *columnCheck) bool { return c.column == i && c.sure }); at >= 0 {
			use = checks[at].use
		} else if name == "" {
			continue
		}
		columns = append(columns, Column{cmp.Or(printable(name), placeLabel(i)), use})
	}
	return columns
}

// personColumns returns the ways in which a row may give its person's name, best first. Each is one
// column, or two that are joined.
func personColumns(keys []string) [][]int {
	var ways [][]int
	among := func(names []string) int {
		return slices.IndexFunc(keys, func(key string) bool { return slices.Contains(names, key) })
	}
	if given, family := among(givenNames), among(familyNames); given >= 0 || family >= 0 {
		ways = append(ways, []int{given, family})
	}
	for _, name := range personNames {
		if at := slices.Index(keys, name); at >= 0 {
			ways = append(ways, []int{at})
		}
	}
	return ways
}

func (l *layout) personOf(cells []string) string {
	for _, way := range l.persons {
		name := cellAt(cells, way[0])
		if len(way) > 1 {
			name = strings.TrimSpace(name + " " + cellAt(cells, way[1]))
		}
		if name != "" && !mentionsAddress(name) {
			return name[:min(len(name), longestName)]
		}
	}
	return ""
}

// printable puts a user's text on one line that is safe for a terminal.
func printable(text string) string {
	return termio.Clean(strings.Join(strings.Fields(strings.ToValidUTF8(text, "?")), " "))
}

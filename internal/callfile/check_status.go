package callfile

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	yesCells = strings.Fields("yes y true 1 x ✓ ✔ ✅ ja oui si sí sim")
	noCells  = strings.Fields("no n false 0 ✗ ✘ ❌ nein non não")
	// holdCells stop a row even as the first clause of a note.
	holdCells = strings.Fields("hold onhold donotpay dontpay donotsend dontsend")
	// dueCells say that a row is to be paid, though they hold a stop word.
	dueCells = strings.Fields("notpaid notyetpaid notsent notyetsent tobepaid tobesent readytobepaid readytobesent")

	stopWords = strings.Fields("hold onhold held not dont never stop skip paid sent rejected reject denied declined refused unapproved " +
		"cancelled canceled cancel void voided blocked frozen suspended paused failed error disputed duplicate excluded ineligible " +
		"sanctioned flagged fraud revoked reversed refunded withheld draft review")
	waitingWords  = strings.Fields("pending awaiting waiting needs partially partial conditionally if unless until")
	approvalWords = strings.Fields("approval approvals authorisation authorization verification signoff kyc")
	// A status that starts with one of these clears a row, or only says what kind of worker it pays.
	clearingWords = strings.Fields("approved approve ok okay ready confirmed verified cleared accepted authorised authorized passed " +
		"eligible valid reviewed pay payable unpaid due overdue send active complete completed done success successful " +
		"full part fulltime parttime ft pt employee contractor freelancer intern permanent temporary exempt")

	noApostrophes = strings.NewReplacer("'", "", "’", "")
)

// statusKey drops a status's spelling and any date in it. It keeps a lone digit or a tick.
func statusKey(text string) string {
	parts := words(noApostrophes.Replace(text))
	if len(parts) == 0 || len(text) == 1 {
		return strings.ToLower(strings.Trim(text, "\ufe0f-"))
	}
	if parts = slices.DeleteFunc(parts, isNumeric); len(parts) == 0 {
		return "a date or a number"
	}
	return strings.Join(parts, " ")
}

func stops(status string) bool {
	key := keyOf(status)
	awaitsApproval := hasWord(status, waitingWords) && hasWord(status, approvalWords)
	return awaitsApproval || slices.Contains(noCells, status) || slices.Contains(holdCells, key) || hasWord(status, stopWords) && !slices.Contains(dueCells, key)
}

func clears(status string) bool {
	first, _, _ := strings.Cut(status, " ")
	return slices.Contains(yesCells, status) || slices.Contains(dueCells, keyOf(status)) || status == "to pay" || status == "non exempt" ||
		slices.Contains(clearingWords, first) && !stops(status) && !hasWord(status, waitingWords)
}

var errNotToBePaid = errors.New("so the row may not be meant to be paid")

// judgeStatuses objects to a status that stops a row, and to one that is unlike those which clear
// the other rows. Where none is known to clear a row, the most common one stands in.
func judgeStatuses(cells []*tally) func(*tally) error {
	var usual *tally
	rows := map[string]int{}
	for _, c := range cells {
		status := statusKey(c.text)
		if rows[status] += c.rows; stops(status) {
			continue
		}
		if usual == nil || !clears(statusKey(usual.text)) && (clears(status) || rows[status] > rows[statusKey(usual.text)]) {
			usual = c
		}
	}
	return func(c *tally) error {
		switch status := statusKey(c.text); {
		case stops(status):
			return errNotToBePaid
		case clears(status) || status == statusKey(usual.text):
			return nil
		}
		return fmt.Errorf("unlike %s on line %d, %w", quoted(usual.text), usual.lines[0], errNotToBePaid)
	}
}

// isHold reports whether a note's first clause stops its row. It is asked of every note in a file, so it turns
// most down by their first letter or length.
func isHold(note string) bool {
	note = strings.TrimLeftFunc(note, func(r rune) bool { return !unicode.IsLetter(r) })
	if note == "" || strings.IndexByte("hHoOdD", note[0]) < 0 {
		return false
	}
	clause := note[:endOfClause.FindStringIndex(note)[0]]
	return len(clause) < 24 && slices.Contains(holdCells, keyOf(clause))
}

var endOfClause = regexp.MustCompile(`[.,;:!(–—]| -| until |$`)

// isTicked is for a column such as "Paid" or "On hold", in which a yes stops the row.
func isTicked(text string) bool {
	if text == "" {
		return false
	}
	status := statusKey(text)
	return slices.Contains(yesCells, status) || stops(status) && !slices.Contains(noCells, status) && !strings.HasPrefix(status, "not ")
}

var objectToAll = eachAlone(func(*tally) error { return errNotToBePaid })

package termio

import (
	"strconv"
	"strings"
)

// Clean makes untrusted text safe to show on one line. Control characters, line breaks, direction
// overrides and other invisible characters become escapes, and invalid bytes become U+FFFD.
func Clean(text string) string {
	var safe strings.Builder
	for _, r := range text {
		if strconv.IsGraphic(r) {
			safe.WriteRune(r)
		} else {
			safe.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return safe.String()
}

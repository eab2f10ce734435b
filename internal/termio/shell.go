package termio

import (
	"fmt"
	"regexp"
	"strings"
)

var plainWord = regexp.MustCompile(`^[\pL\pN_./:@+,-]+$`)

// ShellWord quotes text so that a shell takes it as one word and expands nothing in it. The result is safe to print.
func ShellWord(text string) string {
	switch {
	case plainWord.MatchString(text):
		return text
	case Clean(text) == text:
		return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
	}
	// Invisible characters become octal escapes, which a shell reads between $' and '.
	var escaped strings.Builder
	for i := range len(text) {
		if b := text[i]; b < ' ' || b > '~' || b == '\'' || b == '\\' || b == '!' {
			fmt.Fprintf(&escaped, `\%03o`, b)
		} else {
			escaped.WriteByte(b)
		}
	}
	return "$'" + escaped.String() + "'"
}

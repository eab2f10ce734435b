package callfile

import (
	"slices"
	"strings"
	"unicode"
)

// words splits a name, in lower case. A currency sign or a percent sign counts as a letter.
func words(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return r != '%' && !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Sc)
	})
}

// keyOf is a name without its letter case, spaces and punctuation.
func keyOf(name string) string { return strings.Join(words(name), "") }

func hasWord(text string, among []string) bool {
	return slices.ContainsFunc(words(text), func(word string) bool { return slices.Contains(among, word) })
}

// wordsBesides returns the words of text that are not among the given ones.
func wordsBesides(text string, among []string) []string {
	return slices.DeleteFunc(words(text), func(word string) bool { return slices.Contains(among, word) })
}

// spells reports whether a key is made up of names and fillers alone, with at least one name. So
// "Arbitrum One", "ARBITRUM_MAINNET" and "Arbitrum (ARB)" need no entries of their own.
func spells(key string, names, fillers []string) bool {
	if len(key) > longestName {
		return false
	}
	const onlyFillers, named = 1, 2
	reached := make([]int, len(key)+1) // the best way to spell the key up to each byte
	reached[0] = onlyFillers
	for at := range len(key) {
		if reached[at] == 0 {
			continue
		}
		extend := func(parts []string, way int) {
			for _, part := range parts {
				if part != "" && strings.HasPrefix(key[at:], part) {
					reached[at+len(part)] = max(reached[at+len(part)], way)
				}
			}
		}
		extend(fillers, reached[at])
		extend(names, named)
	}
	return reached[len(key)] == named
}

package termio

import "github.com/dustin/go-humanize"

// Number writes a count with separators, as in "20,000".
func Number(number int) string { return humanize.Comma(int64(number)) }

// Count formats a number with a noun whose plural adds an s, as in "1 call" and "2 calls".
func Count(number int, noun string) string {
	if number == 1 {
		return "1 " + noun
	}
	return Number(number) + " " + noun + "s"
}

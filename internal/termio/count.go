package termio

import "fmt"

// Count formats a number with a noun whose plural adds an s, as in "1 call" and "2 calls".
func Count(number int, noun string) string {
	if number == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", number, noun)
}

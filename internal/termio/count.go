package termio

import "fmt"

// Count writes a number of things whose plural adds an s, as in "1 call" and "2 calls".
func Count(number int, noun string) string {
	if number == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", number, noun)
}

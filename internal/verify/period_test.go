package verify

import (
	"testing"
	"time"
)

func FuzzAPeriodIncludesTheDayOrBlockThatEndsIt(f *testing.F) {
	for _, text := range []string{"0", "1234", "2027-01-31", "2027-01-31T09:00:00.5+02:00", "0001-01-01", "-1", "18446744073709551615", ""} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		since, err := ParseSince(text)
		if err != nil {
			return
		}
		until, err := ParseUntil(text)
		_, notATime := time.Parse(time.RFC3339, text)
		if err != nil || until == (Moment{}) || (Period{since, until}).IsEmpty() != (notATime == nil) {
			t.Errorf("%q is the period from %v until %v; error %v", text, since, until, err)
		}
	})
}

package units

import "time"

// Date writes a time for a person, in UTC and to the minute.
func Date(t time.Time) string { return t.UTC().Format("2006-01-02 15:04 UTC") }

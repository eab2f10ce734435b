package devnet

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"time"

	"golang.org/x/time/rate"
)

// RateLimit is a public endpoint's limit on HTTP requests. The zero value is no limit.
type RateLimit struct {
	// Calls may be made each second, and as many at once. So a longer batch never passes.
	Calls int
	// BatchCountsOnce makes a batch one call, whatever it holds.
	BatchCountsOnce bool
}

// around refuses what is over the limit with a plain-text 429, as Sei's node does.
func (l RateLimit) around(next http.Handler) http.Handler {
	if l.Calls == 0 {
		return next
	}
	const maxBody = 5 << 20
	bucket := rate.NewLimiter(rate.Limit(l.Calls), l.Calls)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
		if err != nil {
			http.Error(w, "request body too large", http.StatusRequestEntityTooLarge)
			return
		}
		calls := 1
		if batch := []json.RawMessage{}; !l.BatchCountsOnce && json.Unmarshal(body, &batch) == nil {
			calls = max(len(batch), 1)
		}
		if !bucket.AllowN(time.Now(), calls) {
			http.Error(w, "too many requests", http.StatusTooManyRequests)
			return
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		next.ServeHTTP(w, r)
	})
}

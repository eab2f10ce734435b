package webhook

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strconv"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

const (
	attemptTimeout = 15 * time.Second
	firstPause     = 250 * time.Millisecond
	longestPause   = 15 * time.Second
	// longestRetryAfter keeps one mistaken answer from silencing a receiver for days.
	longestRetryAfter = time.Hour
	// maxAnswerBytes is how much of an answer is read, only so that its connection can be used again.
	maxAnswerBytes = 64 << 10
)

func newClient() *http.Client {
	return &http.Client{Timeout: attemptTimeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
}

// refusalError is an answer other than 2xx. It holds none of the receiver's own words.
type refusalError struct {
	status     int
	retryAfter time.Duration
}

func (e *refusalError) Error() string {
	if e.status/100 == 3 {
		return fmt.Sprintf("it answered %d, and redirects are not followed", e.status)
	}
	return fmt.Sprintf("it answered %d", e.status)
}

// post makes one attempt. Its error shows no more of the URL than the host.
func (r Receiver) post(ctx context.Context, client *http.Client, id string, body []byte) error {
	response, err := r.request(ctx, client, id, body)
	if err != nil {
		if withURL, found := errors.AsType[*url.Error](err); found {
			err = withURL.Err
		}
		return errors.New(r.redactor.Message(err.Error()))
	}
	defer response.Body.Close()
	_, _ = io.CopyN(io.Discard, response.Body, maxAnswerBytes) // the status alone decides
	if response.StatusCode/100 != 2 {
		return &refusalError{response.StatusCode, retryAfter(response.Header.Get("Retry-After"))}
	}
	return nil
}

func (r Receiver) request(ctx context.Context, client *http.Client, id string, body []byte) (*http.Response, error) {
	now := time.Now()
	signature, err := r.signer.Sign(id, now, body)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, r.key.Webhook.URL, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "lanes")
	request.Header.Set(standardwebhooks.HeaderWebhookID, id)
	request.Header.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	request.Header.Set(standardwebhooks.HeaderWebhookSignature, signature)
	return client.Do(request)
}

// retryAfter reads a number of seconds or a date. Anything else is zero.
func retryAfter(header string) time.Duration {
	if seconds, err := strconv.ParseUint(header, 10, 32); err == nil || errors.Is(err, strconv.ErrRange) {
		return time.Duration(seconds) * time.Second
	}
	if date, err := http.ParseTime(header); err == nil {
		return time.Until(date)
	}
	return 0
}

// pauseAfter is the wait after some failures in a row. Its random part keeps the receivers that share a
// server from coming back together.
func pauseAfter(failures int, last error) time.Duration {
	pause := min(firstPause<<min(failures-1, 16), longestPause)
	pause -= rand.N(pause / 4)
	if refusal, refused := errors.AsType[*refusalError](last); refused {
		return max(pause, min(refusal.retryAfter, longestRetryAfter))
	}
	return pause
}

package web

import (
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

const largest = 1 << 20

func TestLargeBodiesTakeTurnsAndLeaveRoomForSmallerOnes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var admitted, refused atomic.Int64
		proceed, end := make(chan struct{}), make(chan struct{})
		handler := NewBudget(largest).Limit(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			admitted.Add(1)
			if body, _ := io.ReadAll(r.Body); r.Header.Get("Want") != string(body) {
				t.Errorf("the handler read %d bytes", len(body))
			}
			select {
			case <-proceed:
				BodyDone(r.Context())
				<-end
			case <-end:
			}
		}), http.HandlerFunc(func(http.ResponseWriter, *http.Request) { refused.Add(1) }))
		post := func(count, size int, stated bool) {
			for range count {
				body := strings.Repeat("x", size)
				r := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body))
				if r.Header.Set("Want", body); !stated {
					r.ContentLength = -1
				}
				go handler.ServeHTTP(httptest.NewRecorder(), r)
			}
		}
		want := func(when string, in, out int64) {
			t.Helper()
			if synctest.Wait(); admitted.Load() != in || refused.Load() != out {
				t.Errorf("%s, %d are admitted and %d refused; want %d and %d", when, admitted.Load(), refused.Load(), in, out)
			}
		}

		post(4, largest, true)
		post(4, smallBody+1, false)
		want("with eight that may be large", 3, 0)
		proceed <- struct{}{}
		want("once one is done with its body", 4, 0)
		post(1, largest/2, true)
		want("with one of half the size", 5, 0)
		post(50, smallBody, true)
		post(50, smallBody, false)
		want("with many small ones", 105, 0)
		time.Sleep(RoomTimeout)
		want("after the timeout", 105, 4)
		close(end)
		post(1, largest, true)
		want("afterwards", 106, 4)
	})
}

// The streams that wait for room must not use up the window of the connection that they share with the others.
func TestBodiesThatWaitDoNotStallHTTP2(t *testing.T) {
	handler := NewBudget(largest).Limit(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, err := io.Copy(io.Discard, r.Body); err != nil {
			w.WriteHeader(http.StatusRequestTimeout)
		}
	}), http.NotFoundHandler())
	server := httptest.NewUnstartedServer(nil)
	server.Config, server.EnableHTTP2 = NewServer(handler, slog.New(slog.DiscardHandler)), true
	server.StartTLS()
	defer server.Close()
	body := strings.Repeat("x", largest)
	post := func() {
		response, err := server.Client().Post(server.URL, "text/plain", strings.NewReader(body))
		if err != nil {
			t.Error(err)
			return
		}
		if response.Body.Close(); response.StatusCode != http.StatusOK || response.ProtoMajor != 2 {
			t.Errorf("got %s over %s", response.Status, response.Proto)
		}
	}
	post()
	var posts sync.WaitGroup
	for range 64 {
		posts.Go(post)
	}
	posts.Wait()
}

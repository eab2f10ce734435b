//go:build linux

package e2e

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/server/servertest"
)

func TestServeBoundsTheMemoryOfBodies(t *testing.T) {
	t.Parallel()
	s := serve(t, rig.Ready(t, rig.Anvil(t)))
	peak := make(chan int64)
	go func() { peak <- s.PeakMemory() }()

	// Each request waits for its outcome, which comes only once all of them have been accepted.
	const clients = 64
	s.holdSigned(s.hit(clients))
	padding := strings.Repeat(" ", 15<<20)
	var posts sync.WaitGroup
	for i := range clients {
		posts.Go(func() {
			body := io.MultiReader(strings.NewReader(s.hit(i)), strings.NewReader(padding))
			request, _ := http.NewRequestWithContext(t.Context(), http.MethodPost, s.URL+"/v1/calls?wait=true&timeout=600", body)
			request.ContentLength = int64(len(s.hit(i)) + len(padding))
			request.Header.Set("Authorization", "Bearer "+servertest.Token)
			response, err := s.HTTP.Do(request)
			if err != nil {
				t.Error(err)
				return
			}
			if response.Body.Close(); response.StatusCode != http.StatusOK {
				t.Errorf("client %d got %s", i, response.Status)
			}
		})
	}
	rig.Eventually(t, fmt.Sprint(clients, " calls to be accepted"), func() bool { return s.Metric(t, "lanes_queue_calls") > clients })
	s.mineAgain()
	posts.Wait()
	s.Signal(syscall.SIGTERM)
	used := <-peak
	if t.Logf("it took %d MB", used/1e6); used > 1e9 {
		t.Error("that is over 1 GB")
	}
}

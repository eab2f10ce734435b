//go:build unix

package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/server/servertest"
)

// fullPipe returns a pipe in which the next write blocks.
func fullPipe(t *testing.T) (reader, writer *os.File) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { reader.Close(); writer.Close() })
	_ = writer.SetWriteDeadline(time.Now().Add(time.Second))
	if written, _ := writer.Write(make([]byte, 4<<20)); written == 0 {
		t.Fatal("the pipe took nothing")
	}
	return reader, writer
}

func TestServersOutlastTheReaderOfTheirLog(t *testing.T) {
	t.Parallel()
	for _, state := range []string{"full", "closed"} {
		t.Run(state, func(t *testing.T) {
			t.Parallel()
			reader, writer := fullPipe(t)
			if state == "closed" {
				reader.Close()
			}
			user := rig.Ready(t, rig.Anvil(t)).Stderr(writer)
			s := serve(t, user, "--verbose")
			s.statuses(200, postAndWait, s.hit(0), "succeeded")
			s.statuses(200, postAndWait, s.hit(1), "succeeded")
			s.Want(t, 200, "GET /healthz", "")
			if state == "closed" {
				rig.Eventually(t, "lost lines to be counted", func() bool { return s.Metric(t, "lanes_log_lines_dropped_total") >= 2 })
			}
			s.stop()

			relay, _ := startRelay(user)
			relay.Signal(syscall.SIGTERM) // it answers that on standard error
			relay.Wait().Want(0)
			user.Run("relay", "--max-held", "0").Want(2)
		})
	}
}

func TestServeLogsNoKeyOfItsCollector(t *testing.T) {
	t.Parallel()
	const key = "s3cretKey"
	collector := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.Error(w, fmt.Sprint("refused ", r.URL, r.Header), http.StatusForbidden)
	}))
	defer collector.Close()
	host, user := collector.Listener.Addr().String(), rig.Ready(t, rig.Anvil(t))
	for _, c := range []struct{ endpoint, headers, warning string }{
		{"http://me:" + key + "@" + host + "/" + key + "?key=" + key, "", "403 Forbidden"},
		{"http://" + host + "/%zz" + key, "", "is not a URL"},
		{"http://" + host, "Authorization: Bearer " + key + ",a b " + key + "=1,x=%zz" + key, "parse headers"},
		{"http://" + host, "Authorization=Bearer%20" + key, "403 Forbidden"},
	} {
		s := servertest.Start(user.With("OTEL_EXPORTER_OTLP_ENDPOINT="+c.endpoint, "OTEL_EXPORTER_OTLP_HEADERS="+c.headers), "--verbose")
		s.Want(t, 404, "GET /v1/calls/traced", "")
		s.Signal(syscall.SIGTERM)
		if ended := s.Wait().Want(0, c.warning); strings.Contains(ended.Stderr, key) {
			t.Errorf("the key is in the log: %s", ended)
		}
	}
}

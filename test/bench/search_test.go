package bench

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"syscall"
	"testing"
	"time"

	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/server/servertest"
)

// timeSearches asks a service what the console does, about a journal in which one row paid a given holder.
func timeSearches(b *testing.B, u *rig.User, paid int) {
	s := servertest.Start(u.With("MAX_FEE_GWEI=1000"))
	s.AwaitReady(b)
	// Like the console, it follows short pages until it has 50 calls or there are no more.
	search := func(name, query string, want int) (found []servertest.Result) {
		began := time.Now()
		for cursor, more := "", true; more; {
			var page struct {
				Calls []servertest.Result
				Next  string
			}
			if err := json.Unmarshal([]byte(s.Want(b, http.StatusOK, "GET /v1/calls?limit=50"+query+cursor, "").Body), &page); err != nil {
				b.Fatal(err)
			}
			found = append(found, page.Calls...)
			cursor, more = "&cursor="+page.Next, page.Next != "" && len(found) < 50
		}
		if len(found) != want {
			b.Fatalf("%s: found %d calls, want %d", name, len(found), want)
		}
		fmt.Fprintf(&tables, "%-34s %21.3f s\n", "the service, "+name, time.Since(began).Seconds())
		return found
	}
	search("the newest 50", "", 50)
	row := search("by recipient", fmt.Sprint("&recipient=", holder(paid)), 1)[0]
	search("by id", "&id="+url.QueryEscape(row.ID), 1)
	search("by a rare status", "&status=unknown", 0)
	search("by a rare contract", fmt.Sprint("&to=", holder(paid)), 0)
	s.Signal(syscall.SIGTERM)
	s.Wait().Want(0)
}

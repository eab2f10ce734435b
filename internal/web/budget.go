package web

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"slices"
	"sync"
	"time"
)

const (
	// smallBody is the most that needs no room. It is about what a connection costs anyway.
	smallBody = 64 << 10
	// RoomTimeout is how long a body may wait for room.
	RoomTimeout = time.Minute
)

// Budget bounds the bytes of the request bodies that are being read or worked on. A body may take at most half
// of the room that is left. So however large or slow some senders are, a body of half their size finds room.
type Budget struct {
	largest int64

	mu      sync.Mutex
	free    int64
	waiting []*claim // by arrival
}

type claim struct {
	bytes   int64
	granted chan struct{}
}

// NewBudget returns a budget with room for three bodies of the largest size at once, and for smaller ones
// beside them. Handlers must read no more than that size.
func NewBudget(largest int64) *Budget { return &Budget{largest: largest, free: 4 * largest} }

type releaseKey struct{}

// Limit makes each request wait, unread, until there is room for its body. One that waits too long goes to
// busy. The room is given back when the handler returns, or calls BodyDone.
func (b *Budget) Limit(next, busy http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		size := b.sizeOf(r)
		if size <= smallBody {
			next.ServeHTTP(w, r)
			return
		}
		// The time that a body has to arrive starts when it is asked for. Only a test's writer has no deadline.
		control := http.NewResponseController(w)
		_ = control.SetReadDeadline(time.Time{})
		granted := b.take(r.Context(), size)
		_ = control.SetReadDeadline(time.Now().Add(BodyTimeout))
		if !granted {
			_, _ = io.CopyN(io.Discard, r.Body, size) // many clients read no answer until they have sent it all
			busy.ServeHTTP(w, r)
			return
		}
		release := sync.OnceFunc(func() { b.give(size) })
		defer release()
		inner := r.WithContext(context.WithValue(r.Context(), releaseKey{}, release))
		next.ServeHTTP(w, inner)
		r.Pattern = inner.Pattern // a router sets it, and outer handlers read it
	})
}

// BodyDone gives a request's room back. A handler calls it before a long wait, once it has let the body go.
func BodyDone(ctx context.Context) {
	if release, found := ctx.Value(releaseKey{}).(func()); found {
		release()
	}
}

// sizeOf is the most that a request's body can take. If no length is stated, it looks far enough to tell
// whether the body is small.
func (b *Budget) sizeOf(r *http.Request) int64 {
	if r.ContentLength >= 0 {
		return min(r.ContentLength, b.largest)
	}
	start, _ := io.ReadAll(io.LimitReader(r.Body, smallBody+1)) // the handler's read fails in the same way
	r.Body = struct {
		io.Reader
		io.Closer
	}{io.MultiReader(bytes.NewReader(start), r.Body), r.Body}
	if len(start) <= smallBody {
		return int64(len(start))
	}
	return b.largest
}

func (b *Budget) take(ctx context.Context, size int64) bool {
	ours := &claim{size, make(chan struct{})}
	b.change(func() { b.waiting = append(b.waiting, ours) })
	select {
	case <-ours.granted:
		return true
	case <-ctx.Done():
	case <-time.After(RoomTimeout):
	}
	b.change(func() {
		if i := slices.Index(b.waiting, ours); i >= 0 {
			b.waiting = slices.Delete(b.waiting, i, i+1)
		} else {
			b.free += size // it was granted meanwhile
		}
	})
	return false
}

func (b *Budget) give(size int64) { b.change(func() { b.free += size }) }

// change applies a change, and then grants the claims that fit.
func (b *Budget) change(apply func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	apply()
	b.waiting = slices.DeleteFunc(b.waiting, func(c *claim) bool {
		fits := c.bytes <= b.free/2
		if fits {
			b.free -= c.bytes
			close(c.granted)
		}
		return fits
	})
}

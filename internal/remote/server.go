package remote

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"time"

	"github.com/gorilla/websocket"

	"github.com/sei-lanes/lanes/internal/termio"
)

// Handler does a run, and returns its exit code. Its context ends when the user interrupts it or is lost.
type Handler func(ctx context.Context, request Request, file []byte, user User) int

var errClientLost = errors.New("the connection to the client was lost")

// Speaks reports whether a request comes from a client that Serve can answer.
func Speaks(r *http.Request) bool {
	return websocket.IsWebSocketUpgrade(r) && slices.Contains(websocket.Subprotocols(r), protocol)
}

// Serve takes over the connection of a request that Speaks, and has handle do the run. It fails only if the run did
// not begin. A file that did not arrive whole begins none.
func Serve(ctx context.Context, w http.ResponseWriter, r *http.Request, handle Handler) error {
	socket, err := (&websocket.Upgrader{Subprotocols: []string{protocol}}).Upgrade(hijacker{w}, r, nil)
	if err != nil {
		return err
	}
	defer socket.Close()
	c := &client{conn: newConn(socket), replies: make(chan reply, 1), gone: make(chan struct{})}
	abandon := context.AfterFunc(ctx, func() { _ = socket.Close() })
	request, file, err := c.receiveUpload()
	if abandon(); err != nil {
		return err
	}

	ctx, interrupt := context.WithCancel(ctx)
	defer interrupt()
	go c.listen(interrupt)
	code := handle(ctx, request, file, User{
		Out: stream{c.conn, kindOut}, Err: stream{c.conn, kindErr}, Screen: stream{c.conn, kindScreen},
		Watch: c.watch, Confirm: c.confirm, Save: c.save,
	})
	// The client closes first. Otherwise a ping that is still on its way could reset the connection, and lose the last messages.
	if sendJSON(c.conn, kindExit, code) == nil {
		select {
		case <-c.gone:
		case <-time.After(silenceLimit):
		}
	}
	return nil
}

// hijacker reaches the connection through any wrappers of a ResponseWriter.
type hijacker struct{ http.ResponseWriter }

func (h hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	return http.NewResponseController(h.ResponseWriter).Hijack()
}

// client is the other end, as a server sees it.
type client struct {
	*conn
	replies chan reply
	gone    chan struct{}
}

func (c *client) receiveUpload() (request Request, file []byte, err error) {
	body, err := c.receiveOnly(kindRequest)
	if err == nil {
		request, err = decode[Request](body)
	}
	if err == nil {
		body, err = c.receiveOnly(kindFile)
	}
	if err == nil {
		file, err = ReadFile(body)
	}
	return request, file, err
}

// ReadFile reads all of a file, or fails with ErrTooLarge.
func ReadFile(input io.Reader) ([]byte, error) {
	file, err := io.ReadAll(io.LimitReader(input, MaxFileBytes+1))
	if len(file) > MaxFileBytes {
		return nil, ErrTooLarge
	}
	return file, err
}

// listen takes a client that is lost, or that breaks the protocol, for one that has interrupted its run.
func (c *client) listen(interrupt func()) {
	defer close(c.gone)
	defer c.socket.Close()
	defer interrupt()
	for {
		k, body, err := c.receive()
		if err != nil {
			return
		}
		if k == kindInterrupt {
			interrupt()
			continue
		}
		answer, err := decode[reply](body)
		if err != nil || k != kindReply || len(c.replies) > 0 {
			return
		}
		c.replies <- answer
	}
}

func (c *client) watch(now Progress) { _ = sendJSON(c.conn, kindProgress, now) } // listen notices a lost client

func (c *client) confirm(ctx context.Context, question string) (bool, error) {
	if err := sendJSON(c.conn, kindQuestion, question); err != nil {
		return false, fmt.Errorf("%w: %w", errClientLost, err)
	}
	select {
	case answer := <-c.replies:
		return answer.Agreed, answer.err()
	case <-ctx.Done():
		return false, ctx.Err()
	}
}

// save has no context, because an interrupted run has results too.
func (c *client) save(results io.Reader) error {
	if err := c.send(kindResults, results); err != nil {
		return fmt.Errorf("sending the results: %w", err)
	}
	select {
	case answer := <-c.replies:
		return answer.err()
	case <-c.gone:
		return errClientLost
	}
}

func (r reply) err() error {
	switch {
	case r.Background:
		return termio.ErrBackground
	case r.Failure != "":
		return errors.New(r.Failure)
	}
	return nil
}

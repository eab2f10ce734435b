package remote

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/gorilla/websocket"

	"github.com/sei-lanes/lanes/internal/termio"
	"github.com/sei-lanes/lanes/internal/web"
)

var (
	// ErrBadURL refuses an address that is not that of a server. It does not repeat the address, which may hold a key.
	ErrBadURL = errors.New("it must be an http:// or https:// URL with no user, password or query")
	// ErrInTheClear refuses plain HTTP to another machine.
	ErrInTheClear = errors.New("the key and the file would cross the network in the clear")
	// ErrUnreachable means that no server answered, so nothing was sent.
	ErrUnreachable = errors.New("cannot reach the server")
	// ErrLost means that the run may have begun, and that its end is not known.
	ErrLost = errors.New("the connection to the server was lost")
)

// RefusedError is an answer that began no run. A redirect is one, because none is followed.
type RefusedError struct {
	Status int
	Detail string // empty if the answer gave none
}

func (e *RefusedError) Error() string {
	return strings.TrimSuffix(fmt.Sprintf("the server answered %d %s: %s", e.Status, http.StatusText(e.Status), e.Detail), ": ")
}

// Server is where a file can be sent.
type Server struct{ route *url.URL }

// ParseServer fails with ErrBadURL or ErrInTheClear.
func ParseServer(address string) (Server, error) {
	base, err := url.Parse(address)
	switch {
	case err != nil || base.Scheme != "http" && base.Scheme != "https" || base.Hostname() == "" || base.User != nil || strings.ContainsAny(address, "?#"):
		return Server{}, ErrBadURL
	case base.Scheme == "http" && !web.IsLoopback(base.Host):
		return Server{}, ErrInTheClear
	}
	base.Scheme = strings.Replace(base.Scheme, "http", "ws", 1)
	return Server{base.JoinPath(Path)}, nil
}

// Submit hands a file over, follows its run and returns the exit code. When ctx ends it interrupts the run, and
// still follows it to its end.
func (s Server) Submit(ctx context.Context, key string, request Request, file []byte, user User) (int, error) {
	socket, err := s.dial(ctx, key)
	if err != nil {
		return 0, err
	}
	defer socket.Close()
	c := newConn(socket)
	abandon := context.AfterFunc(ctx, func() { _ = socket.Close() })
	if err = sendJSON(c, kindRequest, request); err == nil {
		err = c.send(kindFile, bytes.NewReader(file))
	}
	if !abandon() {
		return 0, ctx.Err()
	}
	if err != nil {
		return 0, fmt.Errorf("%w: %w", ErrLost, err)
	}

	defer context.AfterFunc(ctx, func() { _ = c.send(kindInterrupt, http.NoBody) })()
	code, err := follow(ctx, c, user)
	if err != nil {
		return 0, fmt.Errorf("%w: %w", ErrLost, err)
	}
	return code, nil
}

func (s Server) dial(ctx context.Context, key string) (*websocket.Conn, error) {
	dialer := websocket.Dialer{Proxy: http.ProxyFromEnvironment, HandshakeTimeout: 2 * silenceLimit, Subprotocols: []string{protocol}}
	socket, answer, err := dialer.DialContext(ctx, s.route.String(), http.Header{"Authorization": {"Bearer " + key}})
	if answer == nil {
		return nil, fmt.Errorf("%w: %w", ErrUnreachable, err)
	}
	defer answer.Body.Close()
	if err != nil {
		problem, _ := decode[struct{ Detail string }](answer.Body) // a proxy's answer is no problem document
		return nil, &RefusedError{answer.StatusCode, problem.Detail}
	}
	return socket, nil
}

// follow does what the server says, until it gives the exit code.
func follow(ctx context.Context, c *conn, user User) (int, error) {
	endQuestion := func() {}
	for {
		k, body, err := c.receive()
		endQuestion() // if one is open, the run has ended without the answer
		if err != nil {
			return 0, err
		}
		switch k {
		case kindOut:
			show(user.Out, body)
		case kindErr:
			show(user.Err, body)
		case kindScreen:
			show(user.Screen, body)
		case kindProgress:
			var now Progress
			if now, err = decode[Progress](body); err == nil {
				user.Watch(now)
			}
		case kindQuestion:
			var question string
			if question, err = decode[string](body); err == nil {
				endQuestion = ask(ctx, c, user, question)
			}
		case kindResults:
			err = sendJSON(c, kindReply, replyOf(false, user.Save(body)))
		case kindExit:
			return decode[int](body)
		default:
			err = unexpected(k)
		}
		if err != nil {
			return 0, err
		}
	}
}

// show goes on if output is lost, as a local run does. A failure to read comes again at the next receive.
func show(to io.Writer, text io.Reader) { _, _ = io.Copy(to, text) }

// ask leaves the connection free to be read, so that a question ends with its run.
func ask(ctx context.Context, c *conn, user User, question string) (end func()) {
	ctx, cancel := context.WithCancel(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		if agreed, err := user.Confirm(ctx, question); ctx.Err() == nil {
			_ = sendJSON(c, kindReply, replyOf(agreed, err)) // follow notices a lost server
		}
	}()
	return func() {
		cancel()
		<-done
	}
}

func replyOf(agreed bool, err error) reply {
	if err != nil {
		return reply{Background: errors.Is(err, termio.ErrBackground), Failure: err.Error()}
	}
	return reply{Agreed: agreed}
}

package remote

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/gorilla/websocket"
)

// protocol changes whenever the messages do, so that two versions never misread each other.
const protocol = "lanes.submit.1"

const (
	// Each end pings by itself, so a run that is quiet is told apart from an end that has gone.
	pingInterval = 3 * time.Second
	silenceLimit = 15 * time.Second
	// maxMessageBytes bounds every message of a client but its file.
	maxMessageBytes = 64 << 10
)

// kind is the first byte of a message.
type kind byte

// A client sends its request and its file, and then replies and at most one interrupt. A server sends the rest.
const (
	kindRequest   kind = 'q' // a Request
	kindFile      kind = 'f'
	kindReply     kind = 'a' // a reply, to a question or to results
	kindInterrupt kind = 'i'

	kindOut      kind = 'o'
	kindErr      kind = 'e'
	kindScreen   kind = 's'
	kindProgress kind = 'p' // a Progress
	kindQuestion kind = '?' // a string
	kindResults  kind = 'r'
	kindExit     kind = 'x' // the exit code, which is the last message
)

type reply struct {
	Agreed     bool   `json:"agreed"`
	Background bool   `json:"background"` // the failure is termio.ErrBackground
	Failure    string `json:"failure"`
}

// conn is one end. Any goroutine may send, and one may receive.
type conn struct {
	socket  *websocket.Conn
	sending sync.Mutex
}

// newConn pings until the socket is closed.
func newConn(socket *websocket.Conn) *conn {
	c := &conn{socket: socket}
	socket.SetPingHandler(func(string) error { return c.expectMore() })
	go func() {
		for socket.WriteControl(websocket.PingMessage, nil, time.Time{}) == nil {
			time.Sleep(pingInterval)
		}
	}()
	return c
}

func (c *conn) expectMore() error { return c.socket.SetReadDeadline(time.Now().Add(silenceLimit)) }

// send streams one message. If it fails it closes the connection, so that half a message is never taken for the whole.
func (c *conn) send(k kind, body io.Reader) error {
	c.sending.Lock()
	defer c.sending.Unlock()
	message, err := c.socket.NextWriter(websocket.BinaryMessage)
	if err == nil {
		_, err = io.Copy(timedWriter{c, message}, io.MultiReader(bytes.NewReader([]byte{byte(k)}), body))
	}
	if err == nil {
		err = message.Close()
	}
	if err != nil {
		_ = c.socket.Close()
	}
	return err
}

func sendJSON[T any](c *conn, k kind, value T) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return c.send(k, bytes.NewReader(text))
}

// receive returns the next message, whose body can be read until the next call.
func (c *conn) receive() (kind, io.Reader, error) {
	if err := c.expectMore(); err != nil {
		return 0, nil, err
	}
	_, message, err := c.socket.NextReader()
	if err != nil {
		return 0, nil, err
	}
	var first [1]byte
	_, err = io.ReadFull(message, first[:])
	return kind(first[0]), timedReader{c, message}, err
}

// receiveOnly is receive where the protocol allows one kind.
func (c *conn) receiveOnly(want kind) (io.Reader, error) {
	got, body, err := c.receive()
	if err == nil && got != want {
		err = unexpected(got)
	}
	return body, err
}

func unexpected(k kind) error { return fmt.Errorf("a message of kind %q is out of place", k) }

func decode[T any](body io.Reader) (value T, err error) {
	err = json.NewDecoder(io.LimitReader(body, maxMessageBytes)).Decode(&value)
	return value, err
}

// timedWriter and timedReader time each part of a message, since a whole file may take long.
type (
	timedWriter struct {
		*conn
		message io.Writer
	}
	timedReader struct {
		*conn
		message io.Reader
	}
)

func (w timedWriter) Write(data []byte) (written int, err error) {
	for part := range slices.Chunk(data, 32<<10) {
		_ = w.socket.SetWriteDeadline(time.Now().Add(2 * silenceLimit)) // it only stores the time
		if _, err := w.message.Write(part); err != nil {
			return written, err
		}
		written += len(part)
	}
	return written, nil
}

func (r timedReader) Read(data []byte) (int, error) {
	if err := r.expectMore(); err != nil {
		return 0, err
	}
	return r.message.Read(data)
}

// stream sends each write as a message of one kind.
type stream struct {
	*conn
	kind kind
}

func (s stream) Write(data []byte) (int, error) {
	if err := s.send(s.kind, bytes.NewReader(data)); err != nil {
		return 0, err
	}
	return len(data), nil
}

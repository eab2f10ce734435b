// Package port reserves loopback ports for test servers that stop, or stop and start again.
//
// The kernel hands a free port to the next program that asks for any port. So while a server is
// down, another test's server may take its port, and then answer its clients or keep it from
// starting again.
package port

import (
	"errors"
	"net"
	"time"
)

// Reservation keeps the kernel from handing out a port. A server can still listen on the port by
// its number, if it sets SO_REUSEADDR as Go and PostgreSQL do. While none listens, connections to
// the port are refused.
type Reservation struct {
	Port int
	// The two ends of an idle connection to the port keep it in use.
	dialled, accepted net.Conn
}

// Reserve picks a free port on 127.0.0.1, and holds it until Release.
func Reserve() (*Reservation, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	defer closeAndWait(listener)
	r := &Reservation{Port: listener.Addr().(*net.TCPAddr).Port}
	if r.dialled, err = net.Dial("tcp", listener.Addr().String()); err != nil {
		return nil, err
	}
	if r.accepted, err = listener.Accept(); err != nil {
		return nil, errors.Join(err, r.dialled.Close())
	}
	return r, nil
}

// closeAndWait returns once the port refuses connections. A process that is being started just now
// holds a copy of the listener until it has loaded its program.
func closeAndWait(listener net.Listener) {
	_ = listener.Close()
	for {
		probe, err := net.Dial("tcp", listener.Addr().String())
		if err != nil {
			return
		}
		_ = probe.Close()
		time.Sleep(time.Millisecond)
	}
}

// Release lets the kernel hand out the port again.
func (r *Reservation) Release() {
	// Nothing was sent, so a failed close loses nothing.
	_, _ = r.dialled.Close(), r.accepted.Close()
}

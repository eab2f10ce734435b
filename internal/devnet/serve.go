package devnet

import (
	"context"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/ethereum/go-ethereum/core/types"
	gethnode "github.com/ethereum/go-ethereum/node"
	"github.com/ethereum/go-ethereum/rpc"
	"github.com/gorilla/websocket"
)

// localHosts are the only hosts and origins that are served, so that other web sites cannot reach
// the chain.
var localHosts = []string{"localhost", "127.0.0.1"}

// serveRPC offers a node's eth, net, txpool and web3 methods over HTTP and WebSocket on one port,
// with sends going to submit. It returns the server and its HTTP URL.
func (d *Devnet) serveRPC(port int, n *node, submit submitter) (*rpc.Server, string, error) {
	server, geth := rpc.NewServer(), n.stack.Attach()
	d.onClose(func() { server.Stop(); geth.Close() })
	server.SetBatchLimits(gethnode.DefaultConfig.BatchRequestLimit, gethnode.DefaultConfig.BatchResponseMaxSize)

	// A send may wait for a block, and must not outlive the sequencer that would make it.
	untilClosed := func(ctx context.Context, tx *types.Transaction) error {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(d.lifetime, cancel)()
		return submit(ctx, tx)
	}
	// A method registered later replaces an earlier one of the same name.
	var err error
	for _, api := range append(n.backend.APIs(),
		rpc.API{Namespace: "eth", Service: n.filters},
		rpc.API{Namespace: "eth", Service: &ethAPI{node: n, geth: geth, submit: untilClosed}},
		rpc.API{Namespace: "anvil", Service: anvilAPI{n}},
		rpc.API{Namespace: "web3", Service: web3API{n.store.rules.client}},
	) {
		if api.Namespace != "admin" && api.Namespace != "debug" && api.Namespace != "miner" {
			err = errors.Join(err, server.RegisterName(api.Namespace, api.Service))
		}
	}
	if r := n.store.rules; r.sei {
		err = errors.Join(err, server.RegisterName("eth", seiAPI{geth, r.autobahn}))
	}
	if err != nil {
		return nil, "", err
	}
	address, err := d.listen(port, n.store.rules.rateLimit.around(bothTransports(server)))
	return server, "http://" + address, err
}

func bothTransports(server *rpc.Server) http.Handler {
	plain := gethnode.NewHTTPHandlerStack(server, []string{"http://localhost:*", "http://127.0.0.1:*"}, localHosts, nil, true)
	socket := server.WebsocketHandler(localHosts)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if websocket.IsWebSocketUpgrade(r) {
			socket.ServeHTTP(w, r)
		} else {
			plain.ServeHTTP(w, r)
		}
	})
}

// ListenError means that a port could not be opened.
type ListenError struct{ Err error }

func (e *ListenError) Error() string { return e.Err.Error() }
func (e *ListenError) Unwrap() error { return e.Err }

// listen serves on loopback until the devnet closes, and returns the host and port.
func (d *Devnet) listen(port int, handler http.Handler) (string, error) {
	listener, err := new(net.ListenConfig).Listen(d.lifetime, "tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return "", &ListenError{err}
	}
	// There is no write timeout: a send to the Nitro profile waits for its block.
	server := &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute, ErrorLog: log.New(io.Discard, "", 0)}
	d.run(func(ctx context.Context) error {
		context.AfterFunc(ctx, func() { _ = server.Close() }) // Serve reports what matters
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	return listener.Addr().String(), nil
}

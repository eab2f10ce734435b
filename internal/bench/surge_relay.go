package bench

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/rpc"
	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/devnet"
)

const (
	surgeClients = 16
	surgeBatch   = 100
)

// RelayedSurge is a surge sent through `lanes relay`.
type RelayedSurge struct {
	Landing
	Accepted          int     `json:"accepted"`
	AcceptedPerSecond float64 `json:"accepted_per_second"` // the restart included
	KilledAt          int     `json:"killed_at"`           // how many had been accepted
}

// Relayed sends every transaction through a relay in front of a new sequencer. The relay runs as
// `program relay`, and is killed and restarted once it has accepted half. A transaction that it
// accepted is never sent again.
func (s *Surge) Relayed(ctx context.Context, program string) (RelayedSurge, error) {
	var result RelayedSurge
	dir, err := os.MkdirTemp("", "lanes-surge")
	if err != nil {
		return result, err
	}
	defer os.RemoveAll(dir)
	relay := &relayProcess{program: program, dir: dir, capacity: len(s.raws)}
	defer relay.kill()
	result.Landing, err = s.onFreshChain(ctx, func(ctx context.Context, d *devnet.Devnet, begin func()) (int, error) {
		relay.upstream = d.WebSocketURL
		if err := relay.start(); err != nil {
			return 0, err
		}
		begin()
		began := time.Now()
		var accepted atomic.Int64
		var killing sync.Once
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(surgeClients)
		for batch := range slices.Chunk(s.raws, surgeBatch) {
			group.Go(func() (err error) {
				if err := relay.offer(ctx, batch); err != nil {
					return err
				}
				if count := int(accepted.Add(int64(len(batch)))); count >= len(s.raws)/2 {
					killing.Do(func() { result.KilledAt, err = count, relay.start() })
				}
				return err
			})
		}
		err := group.Wait()
		result.Accepted = int(accepted.Load())
		result.AcceptedPerSecond = float64(result.Accepted) / time.Since(began).Seconds()
		return result.Accepted, err
	})
	return result, err
}

// relayProcess runs the relay as a separate process, so that it can be killed.
type relayProcess struct {
	program, dir, upstream string
	capacity               int

	mu     sync.Mutex
	cmd    *exec.Cmd
	client *rpc.Client
}

// start kills the running relay, if there is one, and starts another on the same log.
func (p *relayProcess) start() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.kill()
	cmd := exec.Command(p.program, "relay", "--json", "--listen", "127.0.0.1:0", "--max-held", fmt.Sprint(p.capacity),
		"--rpc-url", p.upstream, "--chain-id", fmt.Sprint(surgeChainID))
	cmd.Dir, cmd.Env = p.dir, []string{"LANES_STATE_DIR=" + p.dir}
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	p.cmd = cmd
	var report struct{ URL, Error string }
	if err := json.NewDecoder(stdout).Decode(&report); err != nil || report.URL == "" {
		return fmt.Errorf("the relay did not start: %s", cmp.Or(report.Error, fmt.Sprint(err)))
	}
	p.client, err = rpc.DialHTTP(report.URL)
	return err
}

func (p *relayProcess) kill() {
	if p.cmd != nil {
		_ = p.cmd.Process.Kill() // it may have ended already
		_ = p.cmd.Wait()         // which reports the kill
		p.cmd = nil
	}
}

func (p *relayProcess) current() *rpc.Client {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.client
}

// offer sends a batch, and sends it again only if the relay was killed before it answered.
func (p *relayProcess) offer(ctx context.Context, raws []hexutil.Bytes) error {
	for repeat := false; ; repeat = true {
		batch := make([]rpc.BatchElem, len(raws))
		for i, raw := range raws {
			batch[i] = rpc.BatchElem{Method: "eth_sendRawTransaction", Args: []any{raw}, Result: new(string)}
		}
		client := p.current()
		if err := client.BatchCallContext(ctx, batch); err != nil {
			if client == p.current() {
				return err
			}
			continue
		}
		for _, elem := range batch {
			// The killed relay may have stored and forwarded a transaction without answering for
			// it.
			if elem.Error != nil && (!repeat || !strings.Contains(elem.Error.Error(), "nonce too low")) {
				return fmt.Errorf("the relay refused a transaction: %w", elem.Error)
			}
		}
		return nil
	}
}

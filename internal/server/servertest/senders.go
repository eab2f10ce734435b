package servertest

import (
	"fmt"
	"math/big"
	"net/http"
	"syscall"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/signer"
)

// Sender returns a client of one sender's routes.
func (s Service) Sender(name string) *Service {
	s.URL += "/senders/" + name
	return &s
}

// AwaitReady waits until /readyz passes.
func (s *Service) AwaitReady(t testing.TB) {
	t.Helper()
	rig.Eventually(t, s.URL+" to be ready", func() bool { return s.Ready(t.Context()) })
}

// Devnet is a `lanes devnet` that a sender is named after, with a contract that counts its calls.
type Devnet struct {
	*rig.Process
	Name    string
	node    *rig.Node
	counter common.Address
}

// StartDevnets starts one of each profile, and writes their settings in the user's directory.
func StartDevnets(t testing.TB, u *rig.User) (devnets []*Devnet) {
	t.Helper()
	deployer := signer.GenerateKey()
	for _, name := range []string{"sei", "nitro", "geth"} {
		flags := []string{"devnet", "--port", "0", "--json", "--write-env", name + ".env", "--profile", name, "--fund", deployer.Address().Hex()}
		if name == "geth" {
			flags = append(flags, "--block-time", "300ms")
		}
		devnets = append(devnets, &Devnet{Process: u.Start(flags...), Name: name})
	}
	for _, d := range devnets {
		d.node = rig.Attach(t, d.Await(`"rpc_url": "([^"]+)"`), deployer)
		d.counter = d.node.Deploy(t, fixtures.CounterMetaData.Bin)
	}
	return devnets
}

// StartOn is Start with a sender for each devnet.
func StartOn(u *rig.User, devnets []*Devnet) *Service {
	var flags []string
	for _, d := range devnets {
		flags = append(flags, "--sender", d.Name+"="+d.Name+".env")
	}
	return Start(u, flags...)
}

func (d *Devnet) hit(i int) string {
	return Call(fmt.Sprint(i), d.counter, fixtures.NewCounter().PackHit(big.NewInt(int64(i))), "")
}

func (d *Devnet) ran(t testing.TB) (total, distinct int) {
	view := func(data []byte) int { return int(d.node.ViewInt(t, d.counter, data).Int64()) }
	return view(fixtures.NewCounter().PackTotal()), view(fixtures.NewCounter().PackDistinct())
}

// SendThroughAKillAndAnOutage has one process take so many calls for each of three chains. It is killed with calls
// pending, and starts again while one node is stopped, which lasts at least as long as outage. The test ends unless
// the other two finish meanwhile, and every call runs once. The times are from the restart until those two had
// finished, and from the node's return until its sender had.
func SendThroughAKillAndAnOutage(t testing.TB, calls int, outage time.Duration) (others, returned time.Duration) {
	t.Helper()
	u := rig.Bare(t)
	devnets := StartDevnets(t, u)
	s, stopped := StartOn(u, devnets), devnets[1]
	for _, d := range devnets {
		s.Sender(d.Name).AwaitReady(t)
		s.Sender(d.Name).Want(t, http.StatusAccepted, "POST /v1/calls", Array(0, calls/2, d.hit))
	}
	rig.Eventually(t, "a call to run", func() bool { total, _ := stopped.ran(t); return total > 0 })
	stopped.Signal(syscall.SIGSTOP)
	stoppedAt := time.Now()
	for _, d := range devnets {
		s.Sender(d.Name).Want(t, http.StatusAccepted, "POST /v1/calls", Array(calls/2, calls, d.hit))
	}
	s.Kill()

	s = StartOn(u, devnets)
	restarted := time.Now()
	// Nothing is posted again until all has run, so the calls can only have come from the journal.
	finish := func(d *Devnet) {
		rig.Eventually(t, "the calls on "+d.Name, func() bool { total, _ := d.ran(t); return total >= calls })
		s.Sender(d.Name).AwaitReady(t)
		s.Sender(d.Name).Want(t, http.StatusOK, "POST /v1/calls?wait=true", Array(0, calls, d.hit))
	}
	finish(devnets[0])
	finish(devnets[2])
	others = time.Since(restarted)
	if !s.Ready(t.Context()) || s.Sender(stopped.Name).Ready(t.Context()) {
		t.Fatal("want the process to be ready, and the sender whose node is stopped not to be")
	}
	time.Sleep(outage - time.Since(stoppedAt))
	stopped.Signal(syscall.SIGCONT)
	returnedAt := time.Now()
	finish(stopped)
	returned = time.Since(returnedAt)

	s.Signal(syscall.SIGTERM)
	s.Wait().Want(0)
	for _, d := range devnets {
		if total, distinct := d.ran(t); total != calls || distinct != calls {
			t.Fatalf("of %d calls on %s, %d ran, %d times in all", calls, d.Name, distinct, total)
		}
	}
	return others, returned
}

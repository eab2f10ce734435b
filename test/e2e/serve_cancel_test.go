package e2e

import (
	"fmt"
	"math/big"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/server/servertest"
)

func TestAcceptedCallsCanBeCancelledWhileServeIsStopped(t *testing.T) {
	t.Parallel()
	user := rig.Ready(t, rig.Anvil(t))
	s := serve(t, user)
	const ordered = `,"order":"k"`
	s.holdSigned(s.hitWith(0, ordered))
	s.statuses(202, postCalls, s.hitWith(1, ordered), "pending")
	s.Kill()
	s.node.RPC(t, nil, "anvil_dropAllTransactions")
	s.mineAgain()

	user.Run("journal", "cancel", "--accepted").Want(0, "2 cancelled")
	s.Service = servertest.Start(user)
	s.statuses(200, postAndWait, servertest.Array(0, 3, func(i int) string { return s.hitWith(i, ordered) }), "cancelled cancelled succeeded")
	wantEqual(t, "calls that ran", s.total(t), 1)
}

func TestCancellingARejectedCallIsFinal(t *testing.T) {
	t.Parallel()
	s := serve(t, rig.Ready(t, rig.Anvil(t)))
	owner := s.user.Account.Address()
	token := s.node.DeployToken(t, 18, owner, big.NewInt(1))
	withdrawal := servertest.Call("w", token, contracts.NewTestToken().PackTransfer(payee(0), big.NewInt(100)), "")
	s.statuses(200, postAndWait, withdrawal, "rejected")
	s.statuses(200, "DELETE /v1/calls/w", "", "cancelled")
	s.node.Mint(t, token, owner, big.NewInt(100))
	s.Kill()
	s.Service = servertest.Start(s.user)
	s.statuses(200, postAndWait, withdrawal, "cancelled")
	wantEqual(t, "tokens paid", s.node.TokenBalance(t, token, payee(0)).Int64(), 0)
}

func TestAVoidReplacesItsBundleAndIsFinalOnlyOnceSafe(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t, "--chain-id", "11155111")
	wire := node.Proxy(t, proxy.Options{HideDevelopment: true})
	s := serve(t, rig.Ready(t, node).Via(wire.URL).With("MAX_FEE_GWEI=100"))
	s.holdSigned(s.hit(0))
	inPool := func() (hashes string) {
		var pool struct {
			Pending map[string]map[string]struct{ Hash string }
		}
		node.RPC(t, &pool, "txpool_content")
		return fmt.Sprint(pool.Pending)
	}
	bundle := inPool()
	wantEqual(t, "it waits for", s.statuses(202, "DELETE /v1/calls/hit-0", "", "pending")[0].WaitingFor, "block")
	rig.Eventually(t, "the void in the pool", func() bool { return inPool() != bundle })
	wantEqual(t, "transactions in the pool", strings.Count(inPool(), "{"), 1)

	rig.Eventually(t, "the void to settle", func() bool {
		node.RPC(t, nil, "evm_mine")
		time.Sleep(300 * time.Millisecond)
		return strings.Contains(s.Want(t, 200, "GET /v1/calls/hit-0", "").Body, `"cancelled"`)
	})
	s.statuses(202, "DELETE /v1/calls/hit-0", "", "cancelled")
	s.mineAgain()
	node.RPC(t, nil, "anvil_mine", 100)
	s.statuses(202, postCalls, s.hit(1), "pending") // an idle engine seldom reads the safe block
	rig.Eventually(t, "a final answer", func() bool {
		reply, _ := s.Try(t.Context(), http.MethodDelete, "/v1/calls/hit-0", "")
		return reply.Code == http.StatusOK
	})
}

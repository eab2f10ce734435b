package e2e

import (
	"testing"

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

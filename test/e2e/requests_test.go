package e2e

import (
	"net/http"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
)

// longIdle is longer than an engine believes what it last saw of the chain.
const longIdle = 9 * time.Second

func TestAnIdleServiceFollowsNoBlocksAndThenCatchesUp(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	endpoint := node.Proxy(t, proxy.Options{})
	s := serve(t, rig.Ready(t, node).Via(endpoint.URL))
	s.statuses(http.StatusOK, postAndWait, s.hit(0), "succeeded")

	endpoint.ResetCounts()
	node.RPC(t, nil, "anvil_mine", 200)
	time.Sleep(longIdle)
	s.statuses(http.StatusOK, postAndWait, s.hit(1), "succeeded")
	s.wantOnceEach(t, 2)
	if asked := endpoint.Counts().ByMethod; asked["eth_getBlockByNumber"] >= 100 || asked["eth_getLogs"] > 0 {
		t.Errorf("it asked for %v", asked)
	}
}

func TestAServiceSignsNothingForAnAccountThatWasTakenWhileItRested(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	user, endpoint := rig.Ready(t, node), node.Proxy(t, proxy.Options{HideDevelopment: true})
	s := serve(t, user.Via(endpoint.URL).With("CONFIRMATIONS=1", "MAX_FEE_GWEI=100"))
	s.statuses(http.StatusOK, postAndWait, s.hit(0), "succeeded")

	user.With("LANES_STATE_DIR="+t.TempDir()).Run("submit", user.Write("other.jsonl", s.hits(1, 1)), "--adopt").Want(0)
	endpoint.ResetCounts()
	time.Sleep(longIdle)
	s.Want(t, http.StatusAccepted, postCalls, s.hit(2))
	s.Wait().Want(3, "used without this journal", "--adopt")
	s.wantOnceEach(t, 2)
	wantEqual(t, "sends", endpoint.Counts().ByMethod["eth_sendRawTransaction"], 0)
}

func TestFundAddsRelayersForLargeBlocksAndWithdrawEmptiesThem(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t, "--gas-limit", "150000000", "--enable-tx-gas-limit")
	user, counter := rig.Ready(t, node, "RELAYER_COUNT=4").With("RELAYER_COUNT"), newHitCounter(t, node)
	relayers := func(u *rig.User) (addresses []common.Address) {
		var status struct {
			Relayers []struct{ Address common.Address }
		}
		u.Run("status", "--json").Want(0).JSON(&status)
		for _, relayer := range status.Relayers {
			addresses = append(addresses, relayer.Address)
		}
		return addresses
	}
	submitFile(t, user, 0, user.Write("first.jsonl", counter.hits(0, 10)))
	wantEqual(t, "relayers after a run", len(relayers(user)), 4)

	// Half of the account's 1,000 coins pays for the deposit and six of these.
	user.With("RELAYER_FUNDING=75").Run("fund").Want(0)
	wantEqual(t, "relayers that the account could fund", len(relayers(user)), 6)
	user.Run("fund").Want(0)
	all := relayers(user)
	wantEqual(t, "relayers for two blocks of nine bundles", len(all), 18)
	wantEqual(t, "relayers that the user chose", len(relayers(user.With("RELAYER_COUNT=4"))), 4)

	submitFile(t, user.With("MAX_CALLS_PER_OP=1", "MAX_OPS_PER_BUNDLE=1"), 0, user.Write("second.jsonl", counter.hits(10, 40)))
	counter.wantOnceEach(t, 50)
	if node.Nonce(t, all[len(all)-1]) == 0 {
		t.Error("the last spare carried nothing")
	}
	user.With("RELAYER_COUNT=4").Run("withdraw").Want(0)
	for _, relayer := range all {
		if left := node.Balance(t, relayer); left.BitLen() > 50 {
			t.Errorf("%s keeps %s wei", relayer, left)
		}
	}
}

package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/devnet"
	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/signer"
)

func startRelay(user *rig.User) (process *rig.Process, url string) {
	process = user.Start("relay", "--listen", "127.0.0.1:0")
	return process, process.Await(`relaying (http://\S+) `)
}

func castAt(user *rig.User, url string, args ...string) rig.Result {
	return user.StartProgram(rig.Tool("cast"), append(args, "--rpc-url", url)...).Wait()
}

func TestRelayServesCastAndViem(t *testing.T) {
	onEachDevnet(t, devnetProfiles, func(t *testing.T, flags string) {
		wallet := signer.GenerateKey()
		d := startDevnet(t, rig.Bare(t), flags+" --fund "+wallet.Address().Hex())
		process, url := startRelay(d.User)
		token, payee := devnet.Token.Hex(), common.Address{0xca}.Hex()
		castAt(d.User, url, "send", "--private-key", wallet.Reveal(), token, "transfer(address,uint256)", payee, "421").Want(0, "1 (success)")
		castAt(d.User, url, "call", token, "balanceOf(address)(uint256)", payee).Want(0, "421")

		d.With("URL="+url, "WS_URL="+d.report.WebSocketURL, "KEY="+wallet.Reveal(), "TOKEN="+token, "NODE_PATH="+rig.Path("lib", "node_modules")).
			StartProgram("node", rig.Path("test", "e2e", "testdata", "viem.cjs")).Wait().
			Want(0, `{"statuses":["success","success"],"coins":5,"tokens":7,"inBlock":true,"logged":true,"pushed":true}`)
		process.Signal(os.Interrupt)
		process.Wait().Want(0)
	})
}

func TestRelayKeepsWhatItAcceptedThroughAKill(t *testing.T) {
	t.Parallel()
	const token = "a-long-enough-relay-token-0123456789"
	node := rig.Geth(t)
	upstream := node.Proxy(t, proxy.Options{SwallowSends: 1})
	user := rig.NewUser(t, node).Via(upstream.URL).With("TRADER_PRIVATE_KEY", "RELAYER_MNEMONIC", "LANES_API_TOKEN="+token, "CONFIRMATIONS=1")
	process, url := startRelay(user)
	castAt(user, url, "chain-id").Want(1, "401")

	payee, wallet := common.Address{0xca}, user.With("ETH_RPC_HEADERS=Authorization: Bearer "+token)
	var hash string
	for range 3 {
		nonce := strings.TrimSpace(castAt(wallet, url, "nonce", "--block", "pending", user.Account.Address().Hex()).Want(0).Stdout)
		sent := castAt(wallet, url, "send", "--async", "--nonce", nonce, "--private-key", user.Account.Reveal(), payee.Hex(), "--value", "5")
		hash = strings.TrimSpace(sent.Want(0).Stdout)
	}
	user.Run("relay", "--listen", "127.0.0.1:0").Want(2, "another LANES_STATE_DIR")
	process.Kill()

	upstream.Set(proxy.Options{})
	_, url = startRelay(user)
	rig.Eventually(t, "three payments", func() bool { return node.Balance(t, payee).Int64() == 15 })
	withPassword := strings.Replace(url, "//", "//anyone:"+token+"@", 1)
	castAt(user, withPassword, "receipt", hash).Want(0, "1 (success)")
	castAt(user, withPassword, "rpc", "relay_getTransactionStatus", hash).Want(0, `"status":"landed"`)
}

func TestRelayRefusesToStart(t *testing.T) {
	t.Parallel()
	hidden := rig.Anvil(t, "--chain-id", "77").Proxy(t, proxy.Options{HideDevelopment: true})
	user := rig.Bare(t).Via(hidden.URL).With("LANES_CHAIN_ID=77")
	for flags, words := range map[string]string{
		"--listen :0":          "set LANES_API_TOKEN",
		"--listen 0.0.0.0:0":   "set LANES_API_TOKEN",
		"--listen 8551":        "a host and a port",
		"--max-held 0":         "at least 1",
		"--listen 127.0.0.1:0": "ALLOW_MAINNET=1",
	} {
		user.Run(strings.Fields("relay "+flags)...).Want(2, words)
	}
}

func TestSurgeIsShedDirectlyAndLandsThroughTheRelay(t *testing.T) {
	t.Parallel()
	const offered = 3000
	var report struct {
		Direct, Relay struct{ Landed, Shed, Failed, Repeated int }
	}
	// The timeout is less than one block interval, so that the sequencer sheds load however slowly
	// the surge arrives.
	rig.Bare(t).Run("bench", "surge", "--json", "--transactions", fmt.Sprint(offered), "--queue-timeout", "200ms").Want(0).JSON(&report)
	if d := report.Direct; d.Shed == 0 || d.Landed+d.Shed != offered {
		t.Errorf("directly: %+v", d)
	}
	if r := report.Relay; r.Landed != offered || r.Repeated > 0 {
		t.Errorf("through the relay: %+v", r)
	}
}

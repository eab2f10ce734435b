package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/accounts/keystore"
	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
)

func TestInitOnAMainnetAsksAndItsStepsLeadToAPayout(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t, "--chain-id", "1")
	wire := node.Proxy(t, proxy.Options{HideDevelopment: true})
	u := withLanesOnPath(t, rig.Bare(t))
	existing, err := keystore.StoreKey(u.Dir, "open sesame", keystore.LightScryptN, keystore.LightScryptP)
	if err != nil {
		t.Fatal(err)
	}
	keyFile := filepath.Base(existing.URL.Path)
	encrypted := u.Read(keyFile)
	u.Write("password", "open sesame\n")
	u.Write("wrong", "close sesame\n")
	u.Write("FILE", "recipient,token,amount\n"+payee(0).Hex()+",native,2\n")
	command := "lanes init --env-file 'main net.env' --chain-id 1 --rpc-url " + wire.URL + " --keystore " + keyFile + " --password-file "
	answer := func(keys string) rig.Result {
		terminal := u.StartAtTerminal(command + "password")
		terminal.Await(`funds may be real.*\[y/N\]`)
		terminal.Type(keys)
		return terminal.Wait()
	}

	u.StartProgram("sh", "-c", command+"password").Wait().Want(2, "pass --yes")
	u.StartProgram("sh", "-c", command+"wrong --yes").Wait().Want(2, "the password is wrong")
	answer("\n").Want(2, "nothing was written")
	if _, err := os.Stat(filepath.Join(u.Dir, "main net.env")); err == nil {
		t.Fatal("a refusal wrote the settings")
	}

	steps := answer("y\n").Want(0, "already in "+keyFile).Stdout
	account := common.HexToAddress(regexp.MustCompile(`Send ETH for fees to (0x\w+)`).FindStringSubmatch(steps)[1])
	wantEqual(t, "the account", account, existing.Address)
	wantEqual(t, "the keystore", u.Read(keyFile), encrypted)
	node.Fund(t, account, rig.Coins(10))
	for _, step := range regexp.MustCompile(`\d\. (lanes [^\r\n]*)`).FindAllStringSubmatch(steps, -1) {
		// The variable only spares the test from mining blocks.
		steps += u.With("CONFIRMATIONS=1").StartProgram("sh", "-c", step[1]).Wait().Want(0).String()
	}
	wantEqual(t, "the payout", node.Balance(t, payee(0)).String(), rig.Coins(2).String())
	if steps += u.Run("status", "--env-file", "main net.env").Want(0).Stdout; strings.Contains(steps, "demo") {
		t.Errorf("a demo was suggested:\n%s", steps)
	}
}

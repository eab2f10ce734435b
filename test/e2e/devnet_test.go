package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/joho/godotenv"

	"github.com/sei-lanes/lanes/internal/devnet"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/signer"
)

// runningDevnet is `lanes devnet --write-env .env`, and the user in whose directory it runs.
type runningDevnet struct {
	*rig.User
	process *rig.Process
	report  struct {
		URL          string `json:"rpc_url"`
		WebSocketURL string `json:"ws_url"`
		ForwarderURL string `json:"forwarder_url"`
	}
}

func startDevnet(t *testing.T, user *rig.User, flags string) *runningDevnet {
	t.Helper()
	d := &runningDevnet{User: user, process: user.Start(strings.Fields("devnet --port 0 --json --write-env .env " + flags)...)}
	if err := json.Unmarshal([]byte(d.process.Await(`(?s)(\{.*\n\})`)), &d.report); err != nil {
		t.Fatal(err)
	}
	return d
}

func (d *runningDevnet) stop() rig.Result {
	d.process.Signal(os.Interrupt)
	return d.process.Wait().Want(0)
}

func onEachDevnet(t *testing.T, flagSets []string, test func(t *testing.T, flags string)) {
	t.Parallel()
	for _, flags := range flagSets {
		t.Run(flags, func(t *testing.T) {
			t.Parallel()
			test(t, flags)
		})
	}
}

var devnetProfiles = []string{"--profile sei", "--profile nitro", "--profile geth --block-time 300ms"}

func TestDevnetServesCastAndViem(t *testing.T) {
	onEachDevnet(t, devnetProfiles, func(t *testing.T, flags string) {
		wallet := signer.GenerateKey()
		d := startDevnet(t, rig.Bare(t), flags+" --fund "+wallet.Address().Hex())
		cast := func(url string, args ...string) rig.Result {
			return d.StartProgram(rig.Tool("cast"), append(args, "--rpc-url", url)...).Wait()
		}
		token, payee := devnet.Token.Hex(), common.Address{0xca}.Hex()
		url := cmp.Or(d.report.ForwarderURL, d.report.URL)
		cast(url, "send", "--private-key", wallet.Reveal(), token, "transfer(address,uint256)", payee, "421").Want(0, "1 (success)")
		cast(d.report.WebSocketURL, "call", token, "balanceOf(address)(uint256)", payee).Want(0, "421")
		cast(url, "block", "--full").Want(0, "baseFeePerGas")

		d.With("URL="+url, "WS_URL="+d.report.WebSocketURL, "KEY="+wallet.Reveal(), "TOKEN="+token, "NODE_PATH="+rig.Path("lib", "node_modules")).
			StartProgram("node", rig.Path("test", "e2e", "testdata", "viem.cjs")).Wait().
			Want(0, `{"statuses":["success","success"],"coins":5,"tokens":7,"inBlock":true,"logged":true,"pushed":true}`)
	})
}

func TestDevnetBaselineVerdicts(t *testing.T) {
	verdicts := map[string]string{
		"":                "rejected",
		"--gap hold":      "queued",
		"--gap drop":      "dropped",
		"--profile nitro": "rejected",
		"--profile geth":  "queued",
	}
	onEachDevnet(t, slices.Collect(maps.Keys(verdicts)), func(t *testing.T, flags string) {
		startDevnet(t, rig.Bare(t), flags).Run("baseline", "--json").Want(0, fmt.Sprintf(`"verdict": %q`, verdicts[flags]))
	})
}

func TestDevnetTakesPayoutsExactlyOnce(t *testing.T) {
	onEachDevnet(t, append([]string{"--gap drop", "--profile nitro --fork amsterdam", "--profile geth --block-time 300ms --fork amsterdam --fork-after 2s"}, devnetProfiles...), func(t *testing.T, flags string) {
		const rows = 1000 // more than a block of Sei's gas or of Nitro's bytes
		d := startDevnet(t, rig.Bare(t), flags)
		owed := map[common.Hash]*big.Int{}
		var file strings.Builder
		for i := range int64(rows) {
			payee := common.BigToAddress(big.NewInt(1<<40 + i))
			owed[common.BytesToHash(payee[:])] = rig.Coins(i + 1)
			fmt.Fprintf(&file, "%s,%d\n", payee, i+1)
		}
		submit := []string{"submit", d.Write("pay.csv", "recipient,amount\n"+file.String()), "--token", devnet.Token.Hex(), "--json"}
		d.Run(submit...).Want(0, fmt.Sprintf(`"succeeded": %d`, rows))
		d.Run(append(submit, "--resume")...).Want(0, fmt.Sprintf(`"already_done": %d`, rows))

		node := rig.Attach(t, d.report.URL, nil)
		transfers, err := node.Eth.FilterLogs(t.Context(), ethereum.FilterQuery{FromBlock: common.Big0, Addresses: []common.Address{devnet.Token}})
		if err != nil || len(transfers) != rows {
			t.Fatalf("the chain has %d transfers (%v), want %d", len(transfers), err, rows)
		}
		for _, transfer := range transfers {
			payee, paid := transfer.Topics[2], new(big.Int).SetBytes(transfer.Data)
			if owed[payee] == nil || owed[payee].Cmp(paid) != 0 {
				t.Fatalf("%s got %s, and was owed %s", payee, paid, owed[payee])
			}
			delete(owed, payee)
		}
	})
}

func TestDevnetReplacesOnlyItsOwnUneditedEnvFile(t *testing.T) {
	t.Parallel()
	user := rig.Bare(t)
	output := startDevnet(t, user, "").stop()
	first := user.Read(".env")
	settings, err := godotenv.Unmarshal(first)
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"TRADER_PRIVATE_KEY", "RELAYER_MNEMONIC"} {
		if strings.Contains(output.Stdout+output.Stderr, settings[name]) {
			t.Errorf("%s is missing from the file, or was printed", name)
		}
	}
	if info, err := os.Stat(filepath.Join(user.Dir, ".env")); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the file is %v (%v), want mode 0600", info, err)
	}

	second := startDevnet(t, user, "--chain-id 99 --relayers 2")
	second.Run("status").Want(0, "99")
	second.stop()
	if user.Read(".env") == first {
		t.Error("a restart kept the old keys")
	}

	for _, content := range []string{first + "MAX_FEE_GWEI=9\n", "LANES_CHAIN_ID=1\n", ""} {
		user.Write(".env", content)
		user.Run("devnet", "--port", "0", "--write-env", ".env").Want(2, "is not an unedited file")
		if user.Read(".env") != content {
			t.Errorf("%q was overwritten", content)
		}
	}
}

func TestDevnetRefusesBadFlags(t *testing.T) {
	t.Parallel()
	user := rig.Bare(t)
	for flags, words := range map[string]string{
		"--profile op":                     "use sei, nitro or geth",
		"--gap keep":                       "use reject, hold or drop",
		"--queue-size 5":                   "needs --profile nitro",
		"--profile geth --gap hold":        "needs --profile sei",
		"--profile nitro --block-time 1s":  "use --max-block-speed",
		"--profile nitro --express-lane 0": "--express-lane: want 0x",
		"--fund 0x12":                      "--fund: want 0x",
		"--chain-id 0":                     "--chain-id: want a whole number",
		"--relayers 0":                     "use 1 to 256",
		"--env-file x":                     "use --write-env",
		"--write-env no/such/dir":          "cannot write in the directory",
		"--write-env .":                    "is not an unedited file",
	} {
		user.Run(strings.Fields("devnet --port 0 "+flags)...).Want(2, words)
	}
}

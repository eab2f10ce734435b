package config

import (
	"encoding/json"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/contracts"
)

const (
	testKey      = "ac0974bec39a17e36ba4a6b4d238ff944bacb478cbed5efcae784d7bf4f2ff80"
	testAddress  = "0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266"
	testMnemonic = "test test test test test test test test test test test junk"
)

type environment map[string]string

func loadFrom(t *testing.T, file string, env environment, from Sources) (*Settings, error) {
	t.Helper()
	from.EnvFile = filepath.Join(t.TempDir(), ".env")
	from.Getenv = func(name string) string { return env[name] }
	if err := os.WriteFile(from.EnvFile, []byte(file), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(from)
}

func mustLoad(t *testing.T, file string, env environment, from Sources) *Settings {
	t.Helper()
	s, err := loadFrom(t, file, env, from)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func TestDefaults(t *testing.T) {
	example, err := os.ReadFile("../../.env.example")
	if err != nil {
		t.Fatal(err)
	}
	s := mustLoad(t, string(example), environment{"XDG_STATE_HOME": "/state"}, Sources{})
	equal(t, "endpoints", s.Endpoints(), []string{"https://evm-rpc-testnet.sei-apis.com"})
	equal(t, "trader", s.Trader, Trader{})
	equal(t, "relayers", s.Relayers, Relayers{Count: 4})
	equal(t, "engine", s.Engine, Engine{Pace: "fast", ReceiptTimeout: 12 * time.Second, MaxAttempts: 3, BumpPercent: 25})
	equal(t, "orders, revert and gap", []int{s.Orders, s.RevertIndex, s.Bench.GapIndex}, []int{24, 2, 25})
	equal(t, "implementation", s.LaneAccountImpl, contracts.LaneAccountDeployment().Address())
	equal(t, "report venue", s.Report.Venue, contracts.VenueDeployment().Address())
	equal(t, "swap inputs", fmt.Sprint(s.Swap.SEIAmount, s.Swap.USDCAmount), "100000000000000 100")
	equal(t, "state directory", s.StateDir, "/state/lanes")
	equal(t, "warnings", s.Warnings, nil)
	equal(t, "revert index of two orders", mustLoad(t, "ORDERS=2", nil, Sources{}).RevertIndex, -1)
	equal(t, "endpoints of chain 1", len(mustLoad(t, "LANES_CHAIN_ID=1", nil, Sources{}).Endpoints()), 0)
}

func TestValues(t *testing.T) {
	s := mustLoad(t, `
SEI_RPC_URL=https://a.example/k, wss://b.example
TRADER_PRIVATE_KEY=0x
RELAYER_FUNDING=0
VENUE=`+testAddress+`
ORDERS=3000
LANE_POOL_SIZE=32
MAX_CALLS_PER_OP=auto
MAX_OPS_PER_BUNDLE=16
REVERT_ORDER_INDEX=0
MAX_FEE_GWEI=0.05
RECEIPT_POLLING_INTERVAL_MS=250
REPORT_FROM_BLOCK=0
REPORT_TO_BLOCK=0
REPORT_TX_HASHES=0x`+testKey, nil, Sources{})
	equal(t, "endpoints", s.Endpoints(), []string{"https://a.example/k", "wss://b.example"})
	equal(t, "a key of 0x alone", s.Trader.Configured(), false)
	equal(t, "funding and deposit", fmt.Sprint(s.Relayers.Funding, s.Deposit), "0 <nil>")
	equal(t, "report venue", s.Report.Venue, common.HexToAddress(testAddress))
	equal(t, "shape", []int{s.Engine.CallsPerOp.Or(1), s.Engine.OpsPerBundle.Or(4), s.RevertIndex}, []int{0, 16, 0})
	equal(t, "ceiling", s.Engine.MaxFee, big.NewInt(50_000_000))
	equal(t, "polling", s.Engine.PollInterval, 250*time.Millisecond)
	equal(t, "first block", s.Report.FromBlock, Optional[uint64]{Set: true})
	equal(t, "hashes", s.Report.TxHashes, []common.Hash{common.HexToHash(testKey)})
}

func TestPrecedence(t *testing.T) {
	for name, c := range map[string]struct {
		file, flag string
		env        environment
		want       uint64
		warnings   int
	}{
		"old name in the file":         {file: "SEI_CHAIN_ID=1", want: 1},
		"old name in the environment":  {file: "LANES_CHAIN_ID=1", env: environment{"SEI_CHAIN_ID": "2"}, want: 2},
		"new name in the environment":  {file: "SEI_CHAIN_ID=1", env: environment{"LANES_CHAIN_ID": "2"}, want: 2},
		"flag over a bad value":        {env: environment{"LANES_CHAIN_ID": "x"}, flag: "3", want: 3},
		"blank is unset":               {file: "SEI_CHAIN_ID=1", env: environment{"LANES_CHAIN_ID": " "}, want: 1},
		"both names in the same place": {file: "LANES_CHAIN_ID=1\nSEI_CHAIN_ID=2", want: 1, warnings: 1},
		"the last line":                {file: "SEI_CHAIN_ID=1\nSEI_CHAIN_ID=2", want: 2},
	} {
		s := mustLoad(t, c.file, c.env, Sources{ChainID: c.flag})
		equal(t, name, s.ChainID, c.want)
		equal(t, name+" warnings", len(s.Warnings), c.warnings)
	}
	s := mustLoad(t, "TRADER_PRIVATE_KEY="+testKey, environment{VarKMSKeyID: "alias/a"}, Sources{})
	equal(t, "trader", s.Trader, Trader{KMSKeyID: "alias/a"})
}

func TestPaths(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("HOME", "/home/u")
	s := mustLoad(t, "LANES_STATE_DIR=state\nTRADER_KEYSTORE=~/k.json", environment{"LANES_POLICY_FILE": "p.json"}, Sources{})
	cwd, _ := os.Getwd()
	equal(t, "from the file", s.StateDir, filepath.Join(filepath.Dir(s.EnvFile), "state"))
	equal(t, "from the environment", s.PolicyFile, filepath.Join(cwd, "p.json"))
	equal(t, "in the home directory", s.Trader.Keystore, "/home/u/k.json")

	s = mustLoad(t, "LANES_ABI_FILES=my abis/a.json, ~/b.json,", nil, Sources{})
	equal(t, "a list", s.ABIFiles, []string{filepath.Join(filepath.Dir(s.EnvFile), "my abis", "a.json"), "/home/u/b.json"})
	if _, err := loadFrom(t, "LANES_ABI_FILES=a.json,"+testKey, nil, Sources{}); err == nil {
		t.Error("a key was taken for a path in a list")
	}
}

func TestOnlyANamedFileMustExist(t *testing.T) {
	t.Chdir(t.TempDir())
	none := func(string) string { return "" }
	if _, err := Load(Sources{Getenv: none, EnvFile: ".env"}); err == nil {
		t.Error("a missing --env-file was accepted")
	}
	if _, err := Load(Sources{Getenv: none}); err != nil {
		t.Errorf("with no .env: %v", err)
	}
	if err := os.Mkdir(".env", 0o700); err != nil {
		t.Fatal(err)
	}
	if _, err := Load(Sources{Getenv: none}); err != nil {
		t.Errorf("with a directory called .env: %v", err)
	}
}

func TestRefusals(t *testing.T) {
	for file, want := range map[string]string{
		"\nRELAYER_COUNT=257":                           "RELAYER_COUNT (.env line 2) must be a whole number from 1 to 256",
		"SEI_CHAIN_ID=sei":                              "SEI_CHAIN_ID (.env line 1) must be a whole number",
		"ORDERS=0\nBENCH_TXS=1e3":                       "from 1 to 100000\nBENCH_TXS (.env line 2)",
		"ALLOW_MAINNET=yes":                             "must be 1, 0, true or false",
		"MAX_CALLS_PER_OP=0":                            "must be auto or a whole number from 1",
		"MAX_FEE_GWEI=0":                                "gwei above 0",
		"SWAP_USDC_AMOUNT=0.0000001":                    "a decimal amount of USDC",
		"RELAYER_FUNDING=0,5":                           "a decimal amount of native coins",
		"SEI_RPC_URL=localhost:8545":                    "item 1 is not one",
		"SEI_RPC_URL=https://a.example/${KEY}":          "is not expanded",
		"JOURNAL_URL=mysql://db":                        "a postgres:// URL",
		"LANES_API_TOKEN=short":                         "at least 32",
		"VENUE=0xF" + testAddress[3:]:                   "checksum is wrong",
		"TRADER_PRIVATE_KEY=" + strings.Repeat("0", 64): "not zero",
		"TRADER_KMS_KEY_ID=0x" + testKey:                "pasted in the wrong place",
		"RELAYER_MNEMONIC=" + testMnemonic + "s":        "word 12 is not in",
		"TRADER_KEYSTORE=a\nTRADER_KMS_KEY_ID=b":        "keep one",
		"ORDERS=2\nREVERT_ORDER_INDEX=2":                "must be from -1 to 1, below ORDERS (.env line 1)",
		"LANE_POOL_SIZE=4\nMAX_OPS_PER_BUNDLE=5":        "must be from 1 to 4",
		"RELAYER_START_INDEX=2147483645":                "must be from 0 to 2147483644",
		"BENCH_GAP_INDEX=50":                            "must be from 0 to 49",
		"BENCH_MODE=fleet\nBENCH_FLEET_SIZE=0":          "must be from 1 to 64",
		"REPORT_TO_BLOCK=5":                             "set together with",
		"REPORT_FROM_BLOCK=6\nREPORT_TO_BLOCK=5":        "at most REPORT_TO_BLOCK",
		strings.Repeat("#", maxFileBytes+1):             "larger than 256 KiB",
	} {
		t.Chdir(t.TempDir())
		if err := os.WriteFile(".env", []byte(file), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := Load(Sources{Getenv: func(string) string { return "" }})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q gave %v, want %q", file, err, want)
		}
	}
}

func TestUnusedVariablesAreReported(t *testing.T) {
	s := mustLoad(t, "SABOTAGE_INDEX=5\nRELAYER_CUONT=9\norders=1\nETHERSCAN_KEY=x\nDEPLOYER_PRIVATE_KEY=x",
		environment{"SENDER_RUN_LOCK_PATH": "a", "SWAP_OPERATION_JOURNAL_PATH": "b", "BENCH_OPERATION_JOURNAL_PATH": "c"}, Sources{})
	var named []string
	for _, warning := range s.Warnings {
		named = append(named, strings.Fields(warning)[0])
	}
	equal(t, "warned of", named, []string{
		"BENCH_OPERATION_JOURNAL_PATH", "SABOTAGE_INDEX", "SENDER_RUN_LOCK_PATH", "SWAP_OPERATION_JOURNAL_PATH", "RELAYER_CUONT", "orders",
	})
	equal(t, "revert index", s.RevertIndex, 2)
}

func TestDevIgnoresTheUsersChain(t *testing.T) {
	s := mustLoad(t, "TRADER_PRIVATE_KEY=0x...\nJOURNAL_URL=postgres://db\nLANES_POLICY_FILE=p\nORDERS=7\nVENUE="+testAddress,
		environment{"OPERATION_JOURNAL_PATH": "j", "MAX_FEE_GWEI": "0.01"}, Sources{Dev: true, RPCURL: "https://a.example"})
	equal(t, "kept", s.Orders, 7)
	equal(t, "venue", s.Venue, contracts.VenueDeployment().Address())
	equal(t, "ignored", slices.Contains([]bool{
		s.RPCURL.IsSet(), s.JournalURL.IsSet(), s.JournalPath != "", s.PolicyFile != "", s.Engine.MaxFee != nil,
	}, true), false)
}

// Whichever variable a secret is pasted into, it comes out of no error, warning or printed value.
func TestSecretsAreNeverEchoed(t *testing.T) {
	secrets := map[string]string{
		"0x" + testKey: testKey[:12], testKey[:63]: testKey[:12], testMnemonic: "junk", "\"" + testMnemonic: "junk",
		"https://u:hunter2@a.example/%zz": "hunter2", "postgres://u:hunter2@db/lanes": "hunter2",
	}
	for _, section := range table(&Settings{}) {
		for _, v := range section.variables {
			for secret, telltale := range secrets {
				s, err := loadFrom(t, v.name+"="+secret+"\nJUST_AFTER="+testKey, nil, Sources{})
				output := fmt.Sprint(err)
				if err == nil {
					output = fmt.Sprint(s.Warnings)
				}
				if strings.Contains(output, telltale) {
					t.Errorf("%s echoes its value: %s", v.name, output)
				}
			}
		}
	}

	s := mustLoad(t, "", environment{
		VarPrivateKey: testKey, VarMnemonic: testMnemonic, VarRPCURL: "https://a.example/hunter2",
		"JOURNAL_URL": "postgres://u:hunter2@db", "LANES_API_TOKEN": strings.Repeat("hunter2", 5),
	}, Sources{})
	encoded, err := json.Marshal(s)
	if err != nil {
		t.Fatal(err)
	}
	printed := string(encoded)
	for _, verb := range []string{"%v", "%+v", "%#v", "%s", "%q"} {
		printed += fmt.Sprintf(verb, s)
	}
	for _, telltale := range []string{testKey[:12], "junk", "hunter2"} {
		if strings.Contains(printed, telltale) {
			t.Errorf("printing the settings shows %q", telltale)
		}
	}
}

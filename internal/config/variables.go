package config

import (
	"math"
	"strconv"
	"time"

	"github.com/sei-lanes/lanes/internal/chain/profile"
)

// The names that other code refers to.
const (
	VarChainID       = "LANES_CHAIN_ID"
	VarRPCURL        = "LANES_RPC_URL"
	VarAllowMainnet  = "ALLOW_MAINNET"
	VarPrivateKey    = "TRADER_PRIVATE_KEY"
	VarKeystore      = "TRADER_KEYSTORE"
	VarPasswordFile  = "TRADER_KEYSTORE_PASSWORD_FILE"
	VarKMSKeyID      = "TRADER_KMS_KEY_ID"
	VarMnemonic      = "RELAYER_MNEMONIC"
	VarRelayerCount  = "RELAYER_COUNT"
	VarImpl          = "LANE_ACCOUNT_IMPL"
	VarVenue         = "VENUE"
	VarABIFiles      = "LANES_ABI_FILES"
	VarStateDir      = "LANES_STATE_DIR"
	VarAPIToken      = "LANES_API_TOKEN"
	VarAPIKeysFile   = "LANES_API_KEYS_FILE"
	VarWebhookURL    = "LANES_WEBHOOK_URL"
	VarWebhookSecret = "LANES_WEBHOOK_SECRET"
	VarPolicyFile    = "LANES_POLICY_FILE"
	VarMaxFee        = "MAX_FEE_GWEI"
	VarPace          = "LANES_PACE"
)

const (
	maxOrders = 100_000
	maxLanes  = 4096
	maxGas    = math.MaxUint32
	maxBlock  = 1<<53 - 1 // JSON readers hold integers exactly up to here
	maxIndex  = math.MaxInt32
	dayMillis = 86_400_000
)

type variable struct {
	name     string
	kind     kind
	initial  string // the default, parsed like any value
	unset    string // describes the default, where initial is empty
	meaning  string
	alias    string // a second name; if both are set, name wins
	realOnly bool   // it concerns the user's real chain or keys, so --dev ignores it
}

type section struct {
	title     string
	variables []variable
}

// retired maps each variable of the TypeScript implementation that has no effect to the reason.
var retired = map[string]string{
	"SABOTAGE_INDEX":               "set `REVERT_ORDER_INDEX` instead",
	"SENDER_RUN_LOCK_PATH":         "an account has one lock, which is beside its journal",
	"SWAP_OPERATION_JOURNAL_PATH":  "every command shares the account's one journal",
	"BENCH_OPERATION_JOURNAL_PATH": "every command shares the account's one journal",
}

// table binds every variable to its field of s.
func table(s *Settings) []section {
	return []section{
		{"Chain", chainVariables(s)},
		{"Keys", keyVariables(&s.Trader, &s.Relayers)},
		{"Funds and contracts", accountVariables(s)},
		{"Journal and service", stateVariables(s)},
		{"Engine", engineVariables(&s.Engine)},
		{"Demo orders and swaps", demoVariables(s)},
		{"Benchmarks", benchVariables(&s.Bench)},
		{"Block report", reportVariables(&s.Report)},
	}
}

func chainVariables(s *Settings) []variable {
	return []variable{
		{name: VarChainID, alias: "SEI_CHAIN_ID", kind: integer(&s.ChainID, 1, maxBlock), initial: strconv.Itoa(profile.SeiTestnet), realOnly: true,
			meaning: "The chain that the node must report. 1328 is Sei's testnet and 1329 its mainnet"},
		{name: VarRPCURL, alias: "SEI_RPC_URL", kind: endpoints(&s.RPCURL), unset: "the public endpoint of chain 1328 or 1329", realOnly: true,
			meaning: "The node. Further URLs are for failover"},
		{name: VarAllowMainnet, kind: toggle(&s.AllowMainnet), initial: "0", realOnly: true,
			meaning: "Permits writes to a chain that is neither a known testnet nor a development node"},
	}
}

func keyVariables(t *Trader, r *Relayers) []variable {
	return []variable{
		{name: VarPrivateKey, kind: privateKey(&t.Key), realOnly: true,
			meaning: "The funded account's key. Set this, a keystore or a KMS key"},
		{name: VarKeystore, kind: path(&t.Keystore), realOnly: true,
			meaning: "The account's encrypted keystore, as geth and `cast wallet` write it"},
		{name: VarPasswordFile, kind: path(&t.PasswordFile), unset: "ask on the terminal", realOnly: true,
			meaning: "A file whose first line is the keystore's password"},
		{name: VarKMSKeyID, kind: plainText(&t.KMSKeyID), realOnly: true,
			meaning: "The id, ARN or alias of the account's key in AWS KMS"},
		{name: VarMnemonic, kind: mnemonic(&r.Mnemonic), realOnly: true,
			meaning: "Derives the relayers, which hold only gas, at `m/44'/60'/0'/0/i`. It also encrypts ids on chain, so `--adopt` needs the same one"},
		{name: VarRelayerCount, kind: integer(&r.Count, 1, 256), initial: "4",
			meaning: "Relayers in the pool. Each has one bundle in flight. If this is unset, `fund` adds spare ones where blocks are large"},
		{name: "RELAYER_START_INDEX", kind: integer(&r.StartIndex, 0, maxIndex), initial: "0", realOnly: true,
			meaning: "The first relayer's `i`. Raise it if the mnemonic also holds the account"},
	}
}

func accountVariables(s *Settings) []variable {
	return []variable{
		{name: "RELAYER_FUNDING", kind: amount(&s.Relayers.Funding, coins), unset: "0.5 on Sei, else follows the gas price", realOnly: true,
			meaning: "The balance that `lanes fund` brings each relayer up to"},
		{name: "ENTRYPOINT_DEPOSIT", kind: amount(&s.Deposit, coins), unset: "1 on Sei, else follows the gas price", realOnly: true,
			meaning: "The EntryPoint deposit that `lanes fund` brings the account up to"},
		{name: VarImpl, kind: address(&s.LaneAccountImpl), unset: "where `lanes deploy` puts it", realOnly: true,
			meaning: "The `LaneAccount` contract that the account delegates to"},
		{name: VarVenue, kind: address(&s.Venue), unset: "where `lanes deploy --demo` puts it", realOnly: true,
			meaning: "The venue of the demo orders and benchmarks"},
		{name: VarABIFiles, kind: pathList(&s.ABIFiles),
			meaning: "ABIs, or Foundry or Hardhat artifacts, that decode errors and events. `--abi` adds to them"},
	}
}

func stateVariables(s *Settings) []variable {
	return []variable{
		{name: VarStateDir, kind: path(&s.StateDir), unset: "`$XDG_STATE_HOME/lanes`, else `~/.local/state/lanes`", realOnly: true,
			meaning: "Holds journals, locks and benchmark records"},
		{name: "OPERATION_JOURNAL_PATH", kind: path(&s.JournalPath), unset: "in the state directory", realOnly: true,
			meaning: "The account's journal file. A development node always has a journal of its own"},
		{name: "JOURNAL_URL", kind: databaseURL(&s.JournalURL), realOnly: true,
			meaning: "Keeps the journal in PostgreSQL instead of a file"},
		{name: VarAPIToken, kind: bearerToken(&s.APIToken),
			meaning: "An admin key of `lanes serve`, and the bearer token of `lanes relay`"},
		{name: VarAPIKeysFile, kind: path(&s.APIKeysFile), unset: "`api-keys.json` in the state directory",
			meaning: "Where `lanes api-key` keeps the keys of `lanes serve`"},
		{name: VarWebhookURL, kind: httpURL(&s.WebhookURL),
			meaning: "Where `lanes serve` delivers every outcome. `--dev` takes it only from the environment"},
		{name: VarWebhookSecret, kind: secret(&s.WebhookSecret, "`whsec_` and then base64", func(string) error { return nil }).allowingKeys(),
			meaning: "Signs those deliveries"},
		{name: VarPolicyFile, kind: path(&s.PolicyFile), realOnly: true,
			meaning: "JSON that limits the targets, selectors and amounts of `lanes submit` and `lanes serve`"},
	}
}

func engineVariables(e *Engine) []variable {
	return []variable{
		{name: "MAX_CALLS_PER_OP", kind: autoOr(&e.CallsPerOp, 65_535), unset: "`auto`; 1 for demo orders and swaps",
			meaning: "Calls packed into one operation"},
		{name: "MAX_OPS_PER_BUNDLE", kind: autoOr(&e.OpsPerBundle, maxLanes), unset: "`auto`; 4 for demo orders and swaps",
			meaning: "Operations in one bundle, at most `LANE_POOL_SIZE`"},
		{name: "LANE_POOL_SIZE", kind: integer(&e.Lanes, 1, maxLanes), unset: "grows with need",
			meaning: "Lanes, and so operations in flight. Lanes are reused"},
		{name: VarMaxFee, kind: positiveAmount(&e.MaxFee, gwei), unset: "4 x the larger of `eth_gasPrice` and the recent median", realOnly: true,
			meaning: "The fee ceiling for each unit of gas. `lanes serve` requires it on a real chain"},
		{name: VarPace, kind: oneOf(&e.Pace, "fast", "cheap"), initial: "fast",
			meaning: "`fast` fills blocks. `cheap` keeps its own load from raising the price of gas"},
		{name: "CONFIRMATIONS", kind: integer(&e.Confirmations, 1, 1000), unset: "1 on Sei, Nitro, OP-stack and development chains, else 3",
			meaning: "Blocks, counting its own, before an outcome is reported"},
		{name: "VERIFICATION_GAS_LIMIT", kind: integer(&e.VerificationGas, 1, maxGas), unset: "measured",
			meaning: "Signed into every operation as given"},
		{name: "PRE_VERIFICATION_GAS", kind: integer(&e.PreVerificationGas, 1, maxGas), unset: "measured",
			meaning: "Signed into every operation as given"},
		{name: "CALL_GAS_LIMIT", kind: integer(&e.MinCallGas, 1, maxGas), unset: "measured",
			meaning: "A floor under each operation's call gas"},
		{name: "BUNDLE_RECEIPT_TIMEOUT_MS", kind: duration(&e.ReceiptTimeout, time.Millisecond, 1, dayMillis), initial: "12000",
			meaning: "How long the node may hold a bundle unmined before it counts as underpriced"},
		{name: "BUNDLE_MAX_ATTEMPTS", kind: integer(&e.MaxAttempts, 1, 1_000_000), initial: "3",
			meaning: "Prices tried for one bundle, the first included. Resending the same bytes does not count, and a takeover may try more"},
		{name: "REPLACEMENT_FEE_BUMP_PERCENT", kind: integer(&e.BumpPercent, 10, 1000), initial: "25",
			meaning: "How much each replacement raises the fee cap and the tip"},
		{name: "RECEIPT_POLLING_INTERVAL_MS", kind: duration(&e.PollInterval, time.Millisecond, 10, 60_000), unset: "adapts to the chain's blocks",
			meaning: "Time between polls of the node"},
	}
}

func demoVariables(s *Settings) []variable {
	return []variable{
		{name: "ORDERS", kind: integer(&s.Orders, 1, maxOrders), initial: "24",
			meaning: "Orders or swaps in a run"},
		{name: "REVERT_ORDER_INDEX", kind: integer(&s.RevertIndex, -1, maxOrders-1), unset: "2, or -1 if `ORDERS` is under 3",
			meaning: "The order, counted from 0, that is made to revert; -1 for none"},
		{name: "SWAP_SEI_AMOUNT", kind: positiveAmount(&s.Swap.SEIAmount, coins), initial: "0.0001",
			meaning: "Input of each swap that sells SEI"},
		{name: "SWAP_USDC_AMOUNT", kind: positiveAmount(&s.Swap.USDCAmount, usdc), initial: "0.0001",
			meaning: "Input of each swap that sells USDC"},
		{name: "SWAP_LIQUIDITY_SEI", kind: positiveAmount(&s.Swap.LiquiditySEI, coins), initial: "100",
			meaning: "SEI that seeds a missing or empty pair"},
		{name: "SWAP_LIQUIDITY_USDC", kind: positiveAmount(&s.Swap.LiquidityUSDC, usdc), initial: "100",
			meaning: "USDC that seeds a missing or empty pair"},
		{name: "SWAP_RETAINED_USDC_ALLOWANCE", kind: positiveAmount(&s.Swap.RetainedAllowance, usdc), initial: "10",
			meaning: "The least allowance that `lanes swap setup` leaves the router"},
		{name: "SWAP_SLIPPAGE_BPS", kind: integer(&s.Swap.SlippageBPS, 0, 5000), initial: "500",
			meaning: "How far under the quote a swap may fill, in basis points"},
		{name: "SWAP_DEADLINE_SECONDS", kind: duration(&s.Swap.Deadline, time.Second, 300, 86_400), initial: "7200",
			meaning: "Lifetime of a router call"},
	}
}

func benchVariables(b *Bench) []variable {
	return []variable{
		{name: "BENCH_LABEL", kind: plainText(&b.Label),
			meaning: "Tags each record"},
		{name: "BENCH_RESULTS_PATH", kind: path(&b.ResultsPath), unset: "in the state directory",
			meaning: "The file that records are appended to"},
		{name: "BENCH_MODE", kind: oneOf(&b.Mode, "serial", "pipelined", "pipelined-gap", "batch", "fleet", "all"), initial: "pipelined",
			meaning: "How `lanes bench baseline` sends"},
		{name: "BENCH_TXS", kind: integer(&b.Txs, 1, 5000), initial: "50",
			meaning: "Transactions for each sender"},
		{name: "BENCH_GAP_INDEX", kind: integer(&b.GapIndex, 0, 4999), unset: "half of `BENCH_TXS`",
			meaning: "The transaction that `pipelined-gap` holds back"},
		{name: "BENCH_SENDER", kind: oneOf(&b.Sender, "trader", "bench"), initial: "trader",
			meaning: "The sender outside `fleet`: the account, whose nonce then moves, or a derived wallet"},
		{name: "BENCH_WALLET_START_INDEX", kind: integer(&b.WalletStartIndex, 32, maxIndex-64), initial: "100",
			meaning: "The `bench` wallet's index in the relayers' mnemonic. The fleet starts one above"},
		{name: "BENCH_FLEET_SIZE", kind: integer(&b.FleetSize, 0, 64), initial: "4",
			meaning: "Wallets in `fleet`. 0 drops it from `all`"},
		{name: "BENCH_FUND_SEI", kind: amount(&b.Fund, coins), initial: "3",
			meaning: "The balance that the account brings each derived wallet up to"},
		{name: "BENCH_CONCURRENCY", kind: integer(&b.Concurrency, 1, 64), initial: "1",
			meaning: "Sends in flight in `pipelined`"},
		{name: "BENCH_RECEIPT_DEADLINE_MS", kind: duration(&b.ReceiptDeadline, time.Millisecond, 1000, 3_600_000), initial: "90000",
			meaning: "How long a mode may take to land; in `serial`, each transaction"},
		{name: "BENCH_LATENCY_ROUNDS", kind: integer(&b.LatencyRounds, 2, 10_000), initial: "15",
			meaning: "Samples of each method in `lanes bench latency`. The first is dropped"},
		{name: "SWEEP_PAUSE_SECONDS", kind: duration(&b.SweepPause, time.Second, 0, 3600), initial: "5",
			meaning: "Pause between the shapes of `lanes bench sweep`"},
		{name: "SWEEP_REVERT_INDEX", kind: integer(&b.SweepRevertIndex, -1, maxOrders-1), initial: "-1",
			meaning: "`REVERT_ORDER_INDEX` for every shape"},
	}
}

func reportVariables(r *Report) []variable {
	return []variable{
		{name: "REPORT_FROM_BLOCK", kind: optional(&r.FromBlock, 0, maxBlock),
			meaning: "The first block of `lanes bench report`. A range beats the hashes"},
		{name: "REPORT_TO_BLOCK", kind: optional(&r.ToBlock, 0, maxBlock),
			meaning: "The last block. Set both or neither"},
		{name: "REPORT_TX_HASHES", kind: hashList(&r.TxHashes),
			meaning: "Transactions whose lowest and highest blocks give the range"},
		{name: "REPORT_TX_HASHES_FILE", kind: path(&r.TxHashesFile),
			meaning: "A file of more such hashes"},
		{name: "REPORT_PAD_BLOCKS", kind: integer(&r.PadBlocks, 0, maxBlock), initial: "0",
			meaning: "Widens both ends of the range"},
		{name: "REPORT_MAX_BLOCKS", kind: integer(&r.MaxBlocks, 1, maxBlock), initial: "5000",
			meaning: "A longer range is refused"},
		{name: "REPORT_ENTRY_POINT", kind: address(&r.EntryPoint), unset: "the canonical v0.8 EntryPoint", realOnly: true,
			meaning: "The source of operation logs"},
		{name: "REPORT_VENUE", kind: address(&r.Venue), unset: "`VENUE`", realOnly: true,
			meaning: "The source of order logs"},
		{name: "REPORT_SENDER", kind: address(&r.Sender), realOnly: true,
			meaning: "Counts only this account, with everyone's totals beside"},
		{name: "REPORT_LOG_CHUNK", kind: integer(&r.LogChunk, 1, 5000), initial: "500",
			meaning: "Blocks in one log query"},
		{name: "REPORT_JSON", kind: toggle(&r.JSON), initial: "0",
			meaning: "The same as `--json`"},
	}
}

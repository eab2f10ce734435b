// Package config turns .env, the environment and flags into one checked value.
// The table in variables.go drives the loading, docs/settings.md and .env.example.
package config

import (
	"maps"
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain/profile"
	"github.com/sei-lanes/lanes/internal/signer"
)

// Settings is every variable, checked. Where a default is automatic and zero is not a valid
// value, zero or nil means unset. Amounts are in base units.
type Settings struct {
	ChainID      uint64
	RPCURL       Secret // see Endpoints
	AllowMainnet bool

	Trader          Trader
	Relayers        Relayers
	Deposit         *big.Int // nil follows the chain
	LaneAccountImpl common.Address
	Venue           common.Address

	StateDir      string // empty only when there is no home directory
	JournalPath   string
	JournalURL    Secret
	APIToken      Secret
	WebhookURL    Secret
	WebhookSecret Secret
	APIKeysFile   string // empty for the default, which is in StateDir
	PolicyFile    string
	ABIFiles      []string

	Orders      int
	RevertIndex int // -1 for none

	Engine Engine
	Swap   Swap
	Bench  Bench
	Report Report

	// EnvFile is the file that was read, if any.
	EnvFile string
	// Warnings are about variables that are set and have no effect.
	Warnings []string

	given map[string]userValue
}

// Trader says where the account's key is. At most one of Key, Keystore and KMSKeyID is set.
type Trader struct {
	Key          *signer.Key
	Keystore     string
	PasswordFile string
	KMSKeyID     string
}

// Configured reports whether any source of the key is set.
func (t Trader) Configured() bool { return t.Key != nil || t.Keystore != "" || t.KMSKeyID != "" }

// Relayers describes the pool of gas-only senders.
type Relayers struct {
	Mnemonic   *signer.Mnemonic
	Count      int
	StartIndex int
	Funding    *big.Int // nil follows the chain
}

// Engine shapes operations and bundles.
type Engine struct {
	// CallsPerOp and OpsPerBundle are set to zero by "auto".
	CallsPerOp, OpsPerBundle Optional[int]

	Lanes              int
	VerificationGas    uint64
	PreVerificationGas uint64
	MinCallGas         uint64
	Confirmations      uint64
	MaxFee             *big.Int
	Pace               string
	ReceiptTimeout     time.Duration
	PollInterval       time.Duration
	MaxAttempts        int
	BumpPercent        int
}

// Swap is the DragonSwap demo's settings.
type Swap struct {
	SEIAmount, USDCAmount       *big.Int
	LiquiditySEI, LiquidityUSDC *big.Int
	RetainedAllowance           *big.Int
	SlippageBPS                 int
	Deadline                    time.Duration
}

// Bench is the benchmarks' settings.
type Bench struct {
	Label            string
	ResultsPath      string
	Mode             string
	Txs              int
	GapIndex         int
	Sender           string
	WalletStartIndex int
	FleetSize        int
	Fund             *big.Int
	Concurrency      int
	ReceiptDeadline  time.Duration
	LatencyRounds    int
	SweepPause       time.Duration
	SweepRevertIndex int
}

// Report is the settings of the block report.
type Report struct {
	FromBlock, ToBlock Optional[uint64] // both or neither
	TxHashes           []common.Hash
	TxHashesFile       string // its content is for ParseHashes
	PadBlocks          uint64
	MaxBlocks          uint64
	EntryPoint         common.Address
	Venue              common.Address
	Sender             common.Address // zero counts everyone
	LogChunk           uint64
	JSON               bool
}

// Optional is a setting for which zero is a valid value, so that zero cannot mean unset.
type Optional[T any] struct {
	Value T
	Set   bool
}

// Or returns the value, or fallback when it is unset.
func (o Optional[T]) Or(fallback T) T {
	if o.Set {
		return o.Value
	}
	return fallback
}

// Secret is text that only Reveal gives out. Its zero value is unset.
type Secret struct {
	text func() string // a closure, so that fmt cannot reach it by reflection
}

// NewSecret wraps text.
func NewSecret(text string) Secret { return Secret{func() string { return text }} }

// IsSet reports whether there is a value.
func (s Secret) IsSet() bool { return s.text != nil }

// Reveal returns the text, which is empty when unset.
func (s Secret) Reveal() string {
	if !s.IsSet() {
		return ""
	}
	return s.text()
}

func (s Secret) String() string { return "(hidden)" }

// Endpoints returns the configured URLs, or else the chain's public one, or else none.
// They may hold credentials.
func (s *Settings) Endpoints() []string {
	if s.RPCURL.IsSet() {
		return splitList(s.RPCURL.Reveal())
	}
	return strings.Fields(profile.Of(s.ChainID).Endpoint)
}

// IsSet reports whether the user set a variable, under either of its names.
func (s *Settings) IsSet(name string) bool {
	_, set := s.given[name]
	return set
}

// Describe names a variable for a message, with where it was set: "SEI_CHAIN_ID (.env line 3)".
func (s *Settings) Describe(name string) string {
	if value, set := s.given[name]; set {
		return value.label
	}
	return name + " (unset)"
}

// ChangedSince names the variables that the user has set, unset or changed since earlier settings were loaded.
func (s *Settings) ChangedSince(earlier *Settings) []string {
	either := maps.Clone(earlier.given)
	maps.Copy(either, s.given)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(either)), func(name string) bool {
		return s.given[name].text.Reveal() == earlier.given[name].text.Reveal()
	})
}

// InFile reports whether a variable's value came from the file.
func (s *Settings) InFile(name string) bool { return s.given[name].layer == fromFile }

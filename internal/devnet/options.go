package devnet

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
)

// Profile names the chain whose admission, ordering and block timing a devnet follows.
type Profile string

// The profiles.
const (
	// OnDemand makes a block as soon as there is a transaction, and answers the send after it.
	OnDemand Profile = ""
	Geth     Profile = "geth"
	Sei      Profile = "sei"
	Nitro    Profile = "nitro"
)

// Gap is what the Sei profile does with a transaction that skips a nonce.
type Gap string

// The gap behaviours.
const (
	GapReject Gap = "reject" // refuse with "bad nonce", as for a resend or a replacement
	GapHold   Gap = "hold"   // keep until the gap closes or the transaction expires
	GapDrop   Gap = "drop"   // return a hash and keep nothing
)

// Fork names the Ethereum fork whose gas schedule a devnet has.
type Fork string

// The forks. Prague's schedule is also Osaka's.
const (
	Prague    Fork = "prague"
	Amsterdam Fork = "amsterdam"
)

// DefaultRelayers is how many relayers are funded unless Options says otherwise.
const DefaultRelayers = 4

// Options describe a devnet. The zero value is a chain with blocks on demand, on a free port.
type Options struct {
	Profile Profile
	// Port is on loopback; zero picks a free one. The Nitro profile also takes the next three.
	Port int
	// ChainID and BlockTime replace the profile's, if set.
	ChainID   uint64
	BlockTime time.Duration
	// Fork defaults to Prague. ForkAfter, if set, keeps the chain on Prague for that long first.
	Fork      Fork
	ForkAfter time.Duration
	// ChargeLimit makes each transaction pay for its gas limit and take that much of its block, as on Monad.
	ChargeLimit bool
	// Gap is for the Sei profile, where it defaults to GapReject.
	Gap Gap
	// RateLimit is for the Sei profile.
	RateLimit RateLimit
	// Nitro is for the Nitro profile, where the zero value means DefaultNitro.
	Nitro NitroOptions

	// Relayers are funded from index RelayerStart of a fresh mnemonic.
	Relayers, RelayerStart int
	// Fund lists more addresses to be given coins and test tokens.
	Fund []common.Address
	// Alloc is put in the genesis block as it is, and then Contracts are constructed in order.
	Alloc     types.GenesisAlloc
	Contracts []Contract
}

// Contract is creation code, with any arguments, to be run at a chosen address. Its constructor
// sees the devnet's account as the sender.
type Contract struct {
	Address  common.Address
	Creation []byte
}

// NitroOptions are the Nitro profile's settings, under the names that Nitro gives them.
type NitroOptions struct {
	QueueSize               int
	QueueTimeout            time.Duration
	MaxBlockSpeed           time.Duration // the least time between blocks
	ReadFromTxQueueTimeout  time.Duration // the fill window
	MaxTxDataSize           uint64        // bytes, of one transaction and of a block's together
	NonceFailureCacheSize   int
	NonceFailureCacheExpiry time.Duration
	// ExpressLane, if set, turns Timeboost on: every other sender waits for ExpressLaneAdvantage.
	ExpressLane          common.Address
	ExpressLaneAdvantage time.Duration
	// BatchPosterMaxDelay is the time between batches.
	BatchPosterMaxDelay time.Duration
	ParentBlockTime     time.Duration
}

// DefaultNitro returns Nitro's defaults, except that batches and the parent chain take seconds.
func DefaultNitro() NitroOptions {
	return NitroOptions{
		QueueSize:               1024,
		QueueTimeout:            12 * time.Second,
		MaxBlockSpeed:           250 * time.Millisecond,
		ReadFromTxQueueTimeout:  10 * time.Millisecond,
		MaxTxDataSize:           95_000,
		NonceFailureCacheSize:   1024,
		NonceFailureCacheExpiry: time.Second,
		ExpressLaneAdvantage:    200 * time.Millisecond,
		BatchPosterMaxDelay:     time.Second,
		ParentBlockTime:         time.Second,
	}
}

const (
	maxQueueSize = 1 << 20
	// maxTxDataSize keeps a block small enough to be posted in one transaction on the parent chain.
	maxTxDataSize = 120_000
	maxPort       = 1<<16 - 1
	// minPeriod keeps a loop that runs without transactions from spinning.
	minPeriod = 10 * time.Millisecond
)

func (n NitroOptions) check() error {
	switch {
	case n.QueueSize < 1 || n.QueueSize > maxQueueSize:
		return fmt.Errorf("queue-size is %d: use 1 to %d", n.QueueSize, maxQueueSize)
	case n.MaxTxDataSize < 1 || n.MaxTxDataSize > maxTxDataSize:
		return fmt.Errorf("max-tx-data-size is %d: use 1 to %d, so that a block fits in a batch", n.MaxTxDataSize, maxTxDataSize)
	case n.NonceFailureCacheSize < 0:
		return fmt.Errorf("nonce-failure-cache-size is %d: use zero or more", n.NonceFailureCacheSize)
	case min(n.QueueTimeout, n.BatchPosterMaxDelay, n.ParentBlockTime) < minPeriod:
		return fmt.Errorf("queue-timeout, batch-poster-max-delay and parent-block-time must be at least %s", minPeriod)
	case min(n.MaxBlockSpeed, n.ReadFromTxQueueTimeout, n.NonceFailureCacheExpiry, n.ExpressLaneAdvantage) < 0:
		return errors.New("max-block-speed, read-from-tx-queue-timeout, nonce-failure-cache-expiry and express-lane-advantage must be zero or more")
	}
	return nil
}

func (o Options) withDefaults() Options {
	o.Gap, o.Fork = cmp.Or(o.Gap, GapReject), cmp.Or(o.Fork, Prague)
	o.Nitro = cmp.Or(o.Nitro, DefaultNitro())
	o.Relayers = cmp.Or(o.Relayers, DefaultRelayers)
	return o
}

// rules checks the options and returns the rules of their profile.
func (o Options) rules() (rules, error) {
	var r rules
	switch o.Profile {
	case OnDemand:
		r = onDemandRules()
	case Geth:
		r = gethRules()
	case Sei:
		r = seiRules(o.Gap)
		r.rateLimit = o.RateLimit
	case Nitro:
		r = nitroRules(o.Nitro)
	default:
		return r, fmt.Errorf("there is no profile %q: use sei, nitro or geth", o.Profile)
	}
	r.chainID, r.interval = cmp.Or(o.ChainID, r.chainID), cmp.Or(o.BlockTime, r.interval)
	r.amsterdam, r.amsterdamAfter, r.chargesLimit = o.Fork == Amsterdam, o.ForkAfter, o.ChargeLimit
	switch {
	case o.Fork != Prague && o.Fork != Amsterdam:
		return r, fmt.Errorf("there is no fork %q: use prague or amsterdam", o.Fork)
	case o.ForkAfter != 0 && o.Fork != Amsterdam:
		return r, errors.New("fork-after delays a fork, and a chain starts on prague: set fork to amsterdam")
	case o.ForkAfter != 0 && o.ForkAfter < time.Second:
		return r, fmt.Errorf("fork-after is %s: use at least 1s", o.ForkAfter)
	case o.Gap != GapReject && o.Gap != GapHold && o.Gap != GapDrop:
		return r, fmt.Errorf("there is no gap behaviour %q: use reject, hold or drop", o.Gap)
	case o.RateLimit.Calls < 0:
		return r, fmt.Errorf("rate-limit is %d: use 1 or more, or 0 for no limit", o.RateLimit.Calls)
	case o.Port < 0 || o.Port > maxPort:
		return r, fmt.Errorf("there is no port %d: use 1 to %d, or 0 for any free one", o.Port, maxPort)
	case o.Profile == Nitro && o.Port > maxPort-rollupPorts:
		return r, fmt.Errorf("the nitro profile needs the %d ports after %d too: use a lower one", rollupPorts, o.Port)
	case o.BlockTime != 0 && o.BlockTime < minPeriod:
		return r, fmt.Errorf("block-time is %s: use at least %s", o.BlockTime, minPeriod)
	}
	return r, o.Nitro.check()
}

package devnet

import (
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/consensus/misc/eip1559"
	"github.com/ethereum/go-ethereum/core/txpool"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/eth/ethconfig"
	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/chain/profile"
)

// rules hold everything that differs between profiles.
type rules struct {
	client      string // for web3_clientVersion
	chainID     uint64
	osaka       bool // Osaka caps a transaction's gas; without it the chain is at Prague
	newTxSource func(*blockStore, *txpool.TxPool) txSource

	amsterdam      bool
	amsterdamAfter time.Duration // from the genesis block
	chargesLimit   bool

	interval      time.Duration // the least time between attempts at a block
	emptyBlocks   bool
	finalityLag   uint64 // blocks by which the finalized tag trails the head
	finalOnParent bool   // the batch poster moves the safe and finalized tags instead

	blockGas  uint64
	headerGas uint64 // what headers say, if not blockGas
	txBytes   uint64

	baseFee     int64 // of the genesis block, in wei
	nextBaseFee func(parent *types.Header) *big.Int
	tip         int64 // what the node suggests, in wei

	callGas  uint64 // the cap of eth_call and eth_estimateGas
	feeCap   bool   // refuse a transaction that could cost more than one coin
	logRange uint64 // the most blocks in one eth_getLogs; zero is no limit
	syncSend bool   // eth_sendRawTransactionSync exists

	rateLimit RateLimit
	// sei adds Sei's precompile, and autobahn its headers with no parent hash.
	sei, autobahn bool
}

const gethTxBytes = 128 << 10

func gethRules() rules {
	return rules{
		client:      "Geth/lanes-devnet",
		chainID:     profile.GethDev,
		osaka:       true,
		newTxSource: func(store *blockStore, pool *txpool.TxPool) txSource { return gethPool{store, pool} },
		interval:    time.Second,
		emptyBlocks: true,
		finalityLag: 2,
		blockGas:    ethconfig.Defaults.Miner.GasCeil,
		txBytes:     gethTxBytes,
		baseFee:     params.InitialBaseFee,
		nextBaseFee: func(parent *types.Header) *big.Int {
			return eip1559.CalcBaseFee(params.AllDevChainProtocolChanges, parent)
		},
		tip:      params.GWei,
		callGas:  ethconfig.Defaults.RPCGasCap,
		feeCap:   true,
		syncSend: true,
	}
}

func seiRules(gap Gap) rules {
	return rules{
		client:      "sei/lanes-devnet",
		chainID:     profile.SeiTestnet,
		newTxSource: func(store *blockStore, _ *txpool.TxPool) txSource { return newSeiPool(store, gap) },
		interval:    500 * time.Millisecond,
		emptyBlocks: true,
		blockGas:    12_500_000,
		txBytes:     1 << 20,
		baseFee:     seiFeeFloor,
		nextBaseFee: seiBaseFee,
		tip:         params.GWei,
		callGas:     10_000_000,
		logRange:    2000,
		sei:         true,
		autobahn:    gap == GapReject,
	}
}

func nitroRules(options NitroOptions) rules {
	return rules{
		client:        "nitro/lanes-devnet",
		chainID:       profile.NitroDev,
		newTxSource:   func(store *blockStore, _ *txpool.TxPool) txSource { return newNitroQueue(store, options) },
		interval:      options.MaxBlockSpeed,
		finalOnParent: true,
		blockGas:      32_000_000,
		headerGas:     1 << 50,
		txBytes:       options.MaxTxDataSize,
		baseFee:       params.GWei / 10,
		nextBaseFee:   flatBaseFee,
		callGas:       ethconfig.Defaults.RPCGasCap,
		feeCap:        true,
		syncSend:      true,
	}
}

// onDemandRules use Nitro's queue with none of its waits. The base fee is constant, because there
// are no empty blocks to bring it down again.
func onDemandRules() rules {
	options := DefaultNitro()
	options.ReadFromTxQueueTimeout, options.QueueTimeout, options.MaxTxDataSize = 0, time.Minute, params.MaxBlockSize
	return rules{
		client:      "lanes-devnet",
		chainID:     profile.GethDev,
		newTxSource: func(store *blockStore, _ *txpool.TxPool) txSource { return newNitroQueue(store, options) },
		blockGas:    30_000_000,
		txBytes:     gethTxBytes,
		baseFee:     params.InitialBaseFee,
		nextBaseFee: flatBaseFee,
		callGas:     ethconfig.Defaults.RPCGasCap,
		syncSend:    true,
	}
}

// parentRules are for the Nitro profile's parent chain. Its base fee is constant, so that batches
// cannot raise it.
func parentRules(options NitroOptions) rules {
	r := gethRules()
	r.interval, r.nextBaseFee = options.ParentBlockTime, flatBaseFee
	return r
}

func flatBaseFee(parent *types.Header) *big.Int { return new(big.Int).Set(parent.BaseFee) }

const (
	seiFeeFloor  = 50 * params.GWei
	seiTargetGas = 850_000
	// What a full block adds to the base fee and an empty one takes off, in ten-thousandths.
	seiMaxRise, seiMaxFall = 75, 39
)

// seiBaseFee moves the fee in proportion to the parent's distance from the target.
func seiBaseFee(parent *types.Header) *big.Int {
	excess := int64(parent.GasUsed) - seiTargetGas
	rate, span := int64(seiMaxRise), int64(parent.GasLimit)-seiTargetGas
	if excess <= 0 {
		rate, span = seiMaxFall, seiTargetGas
	}
	fee := new(big.Int).Mul(parent.BaseFee, big.NewInt(rate*excess))
	fee.Quo(fee, big.NewInt(10_000*span)).Add(fee, parent.BaseFee)
	if floor := big.NewInt(seiFeeFloor); fee.Cmp(floor) < 0 {
		return floor
	}
	return fee
}

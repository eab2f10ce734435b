// Package chain does all the JSON-RPC with nodes: failover between endpoints, classifying errors,
// learning limits and quoting fees. It hides the differences between chains from its callers.
package chain

import (
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/rpc"

	"github.com/sei-lanes/lanes/internal/chain/profile"
)

// At names a block for a read: a height, Latest or Safe. Pending is deliberately absent.
type At = rpc.BlockNumber

// The tags that reads may use.
const (
	Latest At = rpc.LatestBlockNumber
	Safe   At = rpc.SafeBlockNumber
)

// Info is what dialling learned about the chain.
type Info struct {
	ChainID uint64
	Family  profile.Family
	// Instance identifies a development node. It is empty on a real chain.
	Instance string
	// FirstOwnBlock is the first that a development node made after forking another chain. Otherwise it is zero.
	FirstOwnBlock uint64
	// Confirmations is how many blocks, counting its own, make an outcome final by default.
	Confirmations uint64
	// Reorganises is set where a sealed block may be replaced. There, a call may move to a new slot
	// only once the proof is behind the safe tag.
	Reorganises bool
	// PacksByLimit is set where a block admits transactions by their limits or estimates, not by gas used.
	PacksByLimit bool
	// SendWaits is set where there is no pool, and a send returns once its transaction is in a block.
	SendWaits bool
	// Head and Fees are as they were when dialling, at DialledAt.
	DialledAt time.Time
	Head      Header
	Fees      Fees
	// BlockTime is a first estimate, zero when the chain is too young to tell.
	BlockTime time.Duration
}

// Development reports whether the node says that it is a development node.
func (i Info) Development() bool { return i.Instance != "" }

// Limits bound what may be sent. They start at the chain's known values, and shrink for a while when the
// endpoints refuse something for being over one.
type Limits struct {
	BlockGas   uint64   // the real limit, which on Nitro is not the header's
	BlockBytes uint64   // of all of a block's transactions; zero is no limit
	TxGas      uint64   // of one transaction
	TxBytes    uint64   // of one signed transaction
	CallGas    uint64   // of one eth_call
	CallBytes  uint64   // of one eth_call's data
	TxFee      *big.Int // the node's cap on gas limit x fee cap; nil is no limit
	MinTip     MinTip

	firm *Limits // nil if all are
	// Schedule is the latest measure of what gas costs.
	Schedule GasSchedule
}

// EndpointHealth is how one URL has been doing.
type EndpointHealth struct {
	Host      string
	Healthy   bool // it is the right chain, its last request was served, and reads are not hanging
	Requests  uint64
	Failures  uint64
	RoundTrip time.Duration
	Rate      float64 // the calls a second that it is held to, or zero
	LastError string
	// BatchCap and LogRangeCap are the latest that its refusals have shown, or zero.
	BatchCap, LogRangeCap uint64
}

// Header is a sealed block as the node reports it. The hash is read, never recomputed.
type Header struct {
	Number       uint64
	Hash         common.Hash
	Parent       common.Hash
	Time         uint64
	GasUsed      uint64
	GasLimit     uint64
	BaseFee      *big.Int // never nil
	Extra        []byte
	Transactions []common.Hash
	Bloom        *types.Bloom // of its logs; nil if the node gave none
}

// Follows reports whether h is the child of parent. Sei's Autobahn consensus, which never replaces a
// block, leaves every parent hash zero. There the numbers decide.
func (h Header) Follows(parent Header) bool {
	return h.Number == parent.Number+1 && (h.Parent == parent.Hash || h.Parent == common.Hash{})
}

// Log is one event of a sealed block.
type Log struct {
	Address   common.Address
	Topics    []common.Hash
	Data      []byte
	Block     uint64
	BlockHash common.Hash
	Tx        common.Hash
	TxIndex   uint64
	Index     uint64
}

// Filter selects logs, as eth_getLogs does.
type Filter struct {
	Addresses []common.Address
	Topics    [][]common.Hash
}

// Receipt is a sealed transaction's result.
type Receipt struct {
	From      common.Address
	Succeeded bool
	Block     uint64
	BlockHash common.Hash
	GasUsed   uint64
	Fee       *big.Int // all that the sender paid, L1 and operator fees included
	Logs      []Log
}

// Transaction is what a sealed transaction sent, and where to.
type Transaction struct {
	To    common.Address // zero if it created a contract
	Input []byte
}

// Message is an eth_call or eth_estimateGas.
type Message struct {
	From, To common.Address
	Value    *big.Int
	Data     []byte
	Gas      uint64                    // zero leaves it to the node
	Code     map[common.Address][]byte // code overrides
	// Authorization, if set, makes it an EIP-7702 transaction.
	Authorization *types.SetCodeAuthorization
	// Price, if set, is what the call offers for gas. Otherwise contracts see a gas price and a base fee of zero.
	Price *CallPrice
}

// CallPrice is a transaction's price, for an eth_call. The sender is lent the coins to pay it.
type CallPrice struct{ Cap, Tip *big.Int }

// Wallet is an address's confirmed nonce and balance at one block.
type Wallet struct {
	Nonce   uint64
	Balance *big.Int
}

// Fees is a price quote. No amount is nil.
type Fees struct {
	GasPrice *big.Int // eth_gasPrice
	Tip      *big.Int // the suggested tip
	Median   *big.Int // the recent median of base fee plus tip; GasPrice where the node cannot tell
	// DataFee is the wei that a rollup charges for each byte of an incompressible transaction,
	// zero elsewhere. DataFeeInGas says that it is taken out of the gas limit, as on Nitro.
	DataFee      *big.Int
	DataFeeInGas bool
	// OperatorFee is the wei that an OP-stack chain adds to each unit of gas used, outside the gas price.
	OperatorFee *big.Int
	// History is the latest blocks, oldest first. It is empty where the node cannot tell.
	History []PastBlock
}

// PastBlock is how full a block was, from 0 to 1, with its base fee and that of the block after it.
type PastBlock struct {
	Fullness             float64
	BaseFee, NextBaseFee *big.Int
}

package chain

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/params"
)

// family is a kind of chain with rules of its own.
type family uint8

const (
	ethereum family = iota
	sei
	nitro
	opStack
)

const (
	gethTxBytes = 128 << 10
	gethCallGas = 50_000_000

	seiTxBytes   = 1 << 20
	seiCallGas   = 10_000_000
	seiBlockTime = 400 * time.Millisecond

	nitroHeaderGas  = 1 << 50
	nitroBlockGas   = 32_000_000
	nitroBlockBytes = 95_000
	nitroBlockTime  = 250 * time.Millisecond
)

var (
	seiChainIDs = []uint64{1328, 1329}
	arbGasInfo  = common.HexToAddress("0x6c")

	// gasMeter is creation code that returns the gas it starts with: GAS, MSTORE, RETURN.
	// It shows the cap of a node that lowers an eth_call's gas without saying so.
	gasMeter = hexutil.Bytes{0x5a, 0x60, 0x00, 0x52, 0x60, 0x20, 0x60, 0x00, 0xf3}
)

// gasMeterCost is what is spent before the meter reads: a creation, its nine bytes, and GAS itself.
const gasMeterCost = 53_124

// survey is what one endpoint says about its chain.
type survey struct {
	identity identity
	family   family
	head     Header
	fees     Fees
	callGas  uint64 // zero where the node would not run the meter

	arbBlockGas, arbTxGas uint64
}

func surveyRequests() []request {
	return slices.Concat(identityRequests(), []request{
		headerRequest(Latest),
		newRequest("eth_call", callArgs{Data: gasMeter, Gas: gethCallGas}, Latest).asProbe(),
		viewRequest(arbGasInfo, "getGasAccountingParams()"),
		viewRequest(arbGasInfo, "getMaxTxGasLimit()"),
	}, priceRequests(), []request{nitroFeeRequest()}, opFeeRequests())
}

func readSurvey(replies []reply) (survey, error) {
	next := func(n int) []reply {
		taken := replies[:n]
		replies = replies[n:]
		return taken
	}
	var s survey
	var err error
	if s.identity, err = readIdentity(next(len(identityRequests()))); err != nil {
		return s, err
	}
	if s.head, err = readHeader(next(1)[0]); err != nil {
		return s, fmt.Errorf("the latest block: %w", err)
	}
	if left := readGas(next(1)[0], 0); left > 0 {
		s.callGas = min(left+gasMeterCost, gethCallGas)
	}
	s.arbBlockGas, s.arbTxGas = readGas(next(1)[0], 2), readGas(next(1)[0], 0)
	if s.fees, err = readPrices(next(len(priceRequests()))); err != nil {
		return s, err
	}
	nitroFee, opFees := next(1)[0], replies
	switch {
	case s.arbBlockGas > 0 || s.head.GasLimit == nitroHeaderGas:
		s.family = nitro
		s.fees.addNitro(nitroFee)
	case readWord(opFees[0], 0) != nil:
		s.family = opStack
		s.fees.addOP(opFees)
	// A development node may borrow Sei's chain id without its rules. One that has them shows the simulation cap.
	case slices.Contains(seiChainIDs, s.identity.chainID) && (s.identity.instance == "" || s.callGas == seiCallGas):
		s.family = sei
	}
	return s, nil
}

func (s survey) info() Info {
	info := Info{
		ChainID: s.identity.chainID, Instance: s.identity.instance, Confirmations: 1,
		PacksByLimit: s.family == sei, SendWaits: s.family == nitro,
		Head: s.head, Fees: s.fees, BlockTime: s.blockTime(),
	}
	info.Reorganises = s.family != sei && !info.Development()
	if s.family == ethereum && !info.Development() {
		info.Confirmations = 3
	}
	return info
}

// blockTime is the mean over the chain's life, which is all that one round trip can show.
func (s survey) blockTime() time.Duration {
	// Timestamps are whole seconds, and a chain that makes blocks on demand is idle for most of its life.
	const shortestSpan, longestMean = 4, 15
	first := s.identity.first
	switch {
	case s.family == nitro:
		return nitroBlockTime
	case s.family == sei:
		return seiBlockTime
	case first.Number == 0 || s.head.Number <= first.Number || s.head.Time < first.Time+shortestSpan:
		return 0
	}
	seconds, blocks := s.head.Time-first.Time, s.head.Number-first.Number
	if seconds/blocks >= longestMean {
		return 0
	}
	return time.Duration(seconds*1000/blocks) * time.Millisecond
}

func (s survey) limits() Limits {
	limits := Limits{BlockGas: s.head.GasLimit, TxGas: math.MaxUint64, TxBytes: gethTxBytes, CallBytes: firstBodyCap / 4}
	if s.identity.instance == "" {
		limits.TxGas, limits.TxFee = params.MaxTxGas, big.NewInt(params.Ether)
	}
	assumedCallGas := min(limits.BlockGas, gethCallGas)
	switch s.family {
	case sei:
		limits.TxGas, limits.TxBytes, assumedCallGas = math.MaxUint64, seiTxBytes, seiCallGas
	case nitro:
		limits.BlockGas = cmp.Or(s.arbBlockGas, nitroBlockGas)
		limits.TxGas = cmp.Or(s.arbTxGas, limits.BlockGas)
		limits.BlockBytes, limits.TxBytes = nitroBlockBytes, nitroBlockBytes
	case ethereum, opStack:
	}
	limits.CallGas = cmp.Or(s.callGas, assumedCallGas)
	return limits
}

// viewRequest calls a system contract that only some chains have. Each argument is whole ABI words.
func viewRequest(to common.Address, signature string, args ...[]byte) request {
	data := slices.Concat(crypto.Keccak256([]byte(signature))[:4], slices.Concat(args...))
	return newRequest("eth_call", callArgs{To: &to, Data: data}, Latest).asProbe()
}

func word(n int64) []byte { return common.BigToHash(big.NewInt(n)).Bytes() }

// readWord is nil where the call failed or returned too little, as one to an empty address does.
func readWord(r reply, index int) *big.Int {
	data, err := decode[hexutil.Bytes](r)
	if err != nil || len(data) < 32*(index+1) {
		return nil
	}
	return new(big.Int).SetBytes(data[32*index : 32*(index+1)])
}

func readGas(r reply, index int) uint64 {
	if gas := readWord(r, index); gas != nil && gas.IsInt64() {
		return gas.Uint64()
	}
	return 0
}

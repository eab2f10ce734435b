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

	"github.com/sei-lanes/lanes/internal/chain/profile"
)

const (
	gethCallGas = 50_000_000
	// nitroHeaderGas is the placeholder that Nitro puts in a header as its gas limit.
	nitroHeaderGas = 1 << 50
)

var (
	arbGasInfo = common.HexToAddress("0x6c")

	// gasMeter is creation code that returns the gas it starts with: GAS, MSTORE, RETURN.
	// It shows the cap of a node that lowers an eth_call's gas without saying so.
	gasMeter = hexutil.Bytes{0x5a, 0x60, 0x00, 0x52, 0x60, 0x20, 0x60, 0x00, 0xf3}
)

// gasMeterCost is what is spent before the meter reads: a creation, its nine bytes, and GAS itself.
const gasMeterCost = 53_124

// survey is what one endpoint says about its chain.
type survey struct {
	identity identity
	family   profile.Family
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
		s.family = profile.Nitro
		s.fees.addNitro(nitroFee)
	case readWord(opFees[0], 0) != nil:
		s.family = profile.OPStack
		s.fees.addOP(opFees)
	// A development node may borrow Sei's chain id without its rules. One that has them shows the simulation cap.
	case profile.Of(s.identity.chainID).Family == profile.Sei && (s.identity.instance == "" || s.callGas == profile.Sei.Rules().CallGas):
		s.family = profile.Sei
	}
	return s, nil
}

func (s survey) info() Info {
	rules := s.family.Rules()
	info := Info{
		ChainID: s.identity.chainID, Instance: s.identity.instance, Confirmations: 1,
		PacksByLimit: rules.PacksByLimit, SendWaits: rules.SendWaits,
		Head: s.head, Fees: s.fees, BlockTime: s.blockTime(),
	}
	if !info.Development() {
		info.Confirmations, info.Reorganises = rules.Confirmations, rules.Reorganises
	}
	return info
}

// blockTime is the mean over the chain's life, which is all that one round trip can show.
func (s survey) blockTime() time.Duration {
	// Timestamps are whole seconds, and a chain that makes blocks on demand is idle for most of its life.
	const shortestSpan, longestMean = 4, 15
	first := s.identity.first
	switch known := s.family.Rules().BlockTime; {
	case known != 0:
		return known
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
	rules := s.family.Rules()
	limits := Limits{
		BlockGas: s.head.GasLimit, BlockBytes: rules.BlockBytes, TxGas: math.MaxUint64, TxBytes: rules.TxBytes,
		CallGas: cmp.Or(s.callGas, rules.CallGas, min(s.head.GasLimit, gethCallGas)), CallBytes: firstBodyCap / 4,
	}
	if s.identity.instance == "" {
		limits.TxFee = big.NewInt(params.Ether)
		if !rules.NoTxGasCap {
			limits.TxGas = params.MaxTxGas
		}
	}
	if s.family == profile.Nitro {
		limits.BlockGas = cmp.Or(s.arbBlockGas, rules.BlockGas)
		limits.TxGas = cmp.Or(s.arbTxGas, limits.BlockGas)
	}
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

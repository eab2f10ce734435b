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

	// gasMeter is creation code that returns the gas that it starts with: GAS, MSTORE, RETURN. It
	// reveals the cap of a node that silently lowers an eth_call's gas.
	gasMeter = hexutil.Bytes{0x5a, 0x60, 0x00, 0x52, 0x60, 0x20, 0x60, 0x00, 0xf3}
)

// chainFacts is what one endpoint says about its chain when it is dialled.
type chainFacts struct {
	identity   identity
	family     profile.Family
	head       Header
	fees       Fees
	servesLogs bool
	callGas    uint64 // zero where the node would not run the meter

	arbBlockGas, arbTxGas uint64
	gasReplies            []reply // to gasRequests
}

func factRequests() []request {
	return slices.Concat(identityRequests(), []request{
		headerRequest(Latest),
		logProbe().asOptional(),
		newRequest("eth_call", callArgs{Data: gasMeter, Gas: gethCallGas}, Latest).asOptional(),
		viewRequest(arbGasInfo, "getGasAccountingParams()"),
		viewRequest(arbGasInfo, "getMaxTxGasLimit()"),
	}, gasRequests(), priceRequests(), []request{nitroFeeRequest()}, opFeeRequests())
}

func readFacts(replies []reply) (chainFacts, error) {
	next := func(n int) []reply {
		taken := replies[:n]
		replies = replies[n:]
		return taken
	}
	var f chainFacts
	var err error
	if f.identity, err = readIdentity(next(len(identityRequests()))); err != nil {
		return f, err
	}
	if f.head, err = readHeader(next(1)[0]); err != nil {
		return f, fmt.Errorf("the latest block: %w", err)
	}
	f.servesLogs = next(1)[0].err == nil
	meter := next(1)[0]
	f.arbBlockGas, f.arbTxGas = readGas(next(1)[0], 2), readGas(next(1)[0], 0)
	f.gasReplies = next(len(gasRequests()))
	f.callGas = readCallCap(meter, f.gasReplies)
	if f.fees, err = readPrices(next(len(priceRequests()))); err != nil {
		return f, err
	}
	nitroFee, opFees := next(1)[0], replies
	switch {
	case f.arbBlockGas > 0 || f.head.GasLimit == nitroHeaderGas:
		f.family = profile.Nitro
		f.fees.addNitro(nitroFee)
	case readWord(opFees[0], 0) != nil:
		f.family = profile.OPStack
		f.fees.addOP(opFees)
	// A development node may use Sei's chain id without following Sei's rules. One that does follow
	// them also has Sei's cap on eth_call.
	case profile.Of(f.identity.chainID).Family == profile.Sei && (f.identity.instance == "" || f.callGas == profile.Sei.Rules().CallGas):
		f.family = profile.Sei
	}
	return f, nil
}

func (f chainFacts) info() Info {
	rules := f.family.Rules()
	info := Info{
		ChainID: f.identity.chainID, Family: f.family, Instance: f.identity.instance, FirstOwnBlock: f.identity.firstOwnBlock, Confirmations: 1,
		PacksByLimit: rules.PacksByLimit, SendWaits: rules.SendWaits,
		DialledAt: time.Now(), Head: f.head, Fees: f.fees, BlockTime: cmp.Or(f.identity.blockTime, rules.BlockTime, f.meanBlockTime()),
	}
	if !info.Development() {
		info.Confirmations, info.Reorganises = rules.Confirmations, rules.Reorganises
	}
	return info
}

// meanBlockTime is over the chain's life, which is all that one round trip can show. It is zero where it would mislead.
func (f chainFacts) meanBlockTime() time.Duration {
	// Both are in seconds. Timestamps are too coarse for a shorter span, and a longer mean suggests a
	// chain that makes blocks on demand and is mostly idle.
	const shortestSpan, longestMean = 4, 15
	first := f.identity.first
	if first.Number == 0 || f.head.Number <= first.Number || f.head.Time < first.Time+shortestSpan {
		return 0
	}
	seconds, blocks := f.head.Time-first.Time, f.head.Number-first.Number
	if seconds/blocks >= longestMean {
		return 0
	}
	return time.Duration(seconds*1000/blocks) * time.Millisecond
}

func (f chainFacts) limits() Limits {
	rules := f.family.Rules()
	limits := Limits{
		BlockGas: f.head.GasLimit, BlockBytes: rules.BlockBytes, TxGas: math.MaxUint64, TxBytes: rules.TxBytes,
		CallGas: cmp.Or(f.callGas, rules.CallGas, min(f.head.GasLimit, gethCallGas)), CallBytes: usualBodyCap / 4,
	}
	if f.identity.instance == "" {
		if !rules.NoFeeCap {
			limits.TxFee = big.NewInt(params.Ether)
		}
		if !rules.NoTxGasCap {
			limits.TxGas = params.MaxTxGas
		}
	}
	if f.family == profile.Nitro {
		limits.BlockGas = cmp.Or(f.arbBlockGas, rules.BlockGas)
		limits.TxGas = cmp.Or(f.arbTxGas, limits.BlockGas)
	}
	return limits
}

// viewRequest calls a system contract that only some chains have. Each argument is whole ABI words.
func viewRequest(to common.Address, signature string, args ...[]byte) request {
	data := slices.Concat(crypto.Keccak256([]byte(signature))[:4], slices.Concat(args...))
	return newRequest("eth_call", callArgs{To: &to, Data: data}, Latest).asOptional()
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

package chain

import (
	"context"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/sei-lanes/lanes/internal/chain/profile"
)

const (
	medianBlocks = 20
	// A rollup is asked for the fee of this many bytes and this much gas. Dividing gives the fee of
	// one.
	sampleBytes = 2048
	sampleGas   = 1_000_000
)

var (
	nodeInterface  = common.HexToAddress("0xc8")
	gasPriceOracle = common.HexToAddress("0x420000000000000000000000000000000000000F")
)

// Fees quotes the current prices.
func (c *Client) Fees(ctx context.Context) (Fees, error) {
	reqs := priceRequests()
	prices := len(reqs)
	switch c.family {
	case profile.Nitro:
		reqs = append(reqs, nitroFeeRequest())
	case profile.OPStack:
		reqs = append(reqs, opFeeRequests()...)
	case profile.Ethereum, profile.Sei:
	}
	replies, err := c.read(ctx, reqs...)
	if err != nil {
		return Fees{}, err
	}
	fees, err := readPrices(replies[:prices])
	if err != nil {
		return Fees{}, err
	}
	switch c.family {
	case profile.Nitro:
		fees.addNitro(replies[prices])
	case profile.OPStack:
		fees.addOP(replies[prices:])
	case profile.Ethereum, profile.Sei:
	}
	fees.raiseTip(c.Limits().MinTip)
	return fees, nil
}

func priceRequests() []request {
	return []request{
		newRequest("eth_gasPrice"),
		newRequest("eth_maxPriorityFeePerGas").asOptional(),
		newRequest("eth_feeHistory", hexutil.Uint(medianBlocks), Latest, []int{50}).asOptional().allowMissing(),
	}
}

type feeHistory struct {
	BaseFeePerGas []bigQuantity // one more than the blocks: the last is the next block's
	GasUsedRatio  []float64
	Reward        [][]bigQuantity
}

func (h feeHistory) blocks() (blocks []PastBlock) {
	for i := 0; i < len(h.GasUsedRatio) && i+1 < len(h.BaseFeePerGas); i++ {
		blocks = append(blocks, PastBlock{Fullness: h.GasUsedRatio[i], BaseFee: h.BaseFeePerGas[i].ToInt(), NextBaseFee: h.BaseFeePerGas[i+1].ToInt()})
	}
	return blocks
}

func readPrices(replies []reply) (Fees, error) {
	price, err := decode[*bigQuantity](replies[0])
	if err != nil {
		return Fees{}, fmt.Errorf("eth_gasPrice: %w", err)
	}
	fees := Fees{GasPrice: price.ToInt(), Median: price.ToInt(), DataFee: new(big.Int), OperatorFee: new(big.Int)}
	history, _ := decode[feeHistory](replies[2]) // optional
	fees.History = history.blocks()
	var paid []*big.Int
	for i, rewards := range history.Reward[:min(len(history.Reward), len(history.BaseFeePerGas))] {
		if len(rewards) > 0 {
			paid = append(paid, new(big.Int).Add(history.BaseFeePerGas[i].ToInt(), rewards[0].ToInt()))
		}
	}
	if len(paid) > 0 {
		slices.SortFunc(paid, (*big.Int).Cmp)
		fees.Median = paid[len(paid)/2]
	}
	if tip, err := decode[*bigQuantity](replies[1]); err == nil {
		fees.Tip = tip.ToInt()
		return fees, nil
	}
	// Without that method, the tip is what the gas price holds beyond the base fee.
	fees.Tip = new(big.Int).Set(fees.GasPrice)
	if n := len(history.BaseFeePerGas); n > 0 && fees.Tip.Sub(fees.Tip, history.BaseFeePerGas[n-1].ToInt()).Sign() < 0 {
		fees.Tip = new(big.Int)
	}
	return fees, nil
}

// incompressible is an ABI-encoded byte string that no rollup can shorten.
func incompressible() []byte {
	noise := make([]byte, sampleBytes)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise) // it cannot fail
	return append(word(sampleBytes), noise...)
}

func nitroFeeRequest() request {
	return viewRequest(nodeInterface, "gasEstimateL1Component(address,bool,bytes)", word(0), word(0), word(96), incompressible())
}

func (f *Fees) addNitro(quote reply) {
	f.DataFeeInGas = true
	f.History = nil // Nitro measures fullness against its speed limit, and not against a block
	if gas, baseFee := readWord(quote, 0), readWord(quote, 1); baseFee != nil {
		f.DataFee = divideUp(gas.Mul(gas, baseFee), sampleBytes)
	}
}

func opFeeRequests() []request {
	return []request{
		viewRequest(gasPriceOracle, "getL1Fee(bytes)", word(32), incompressible()),
		viewRequest(gasPriceOracle, "getOperatorFee(uint256)", word(sampleGas)),
	}
}

func (f *Fees) addOP(quotes []reply) {
	if fee := readWord(quotes[0], 0); fee != nil {
		f.DataFee = divideUp(fee, sampleBytes)
	}
	if fee := readWord(quotes[1], 0); fee != nil { // from Isthmus on
		f.OperatorFee = divideUp(fee, sampleGas)
	}
}

func divideUp(n *big.Int, by int64) *big.Int {
	sum := new(big.Int).Add(n, big.NewInt(by-1))
	return sum.Div(sum, big.NewInt(by))
}

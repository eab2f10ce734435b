package bench

import (
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
)

// A row is an address and a number, which is an amount or an NFT's id.
type row struct {
	to     common.Address
	number *big.Int
}

// A rowCall is a call that differs from row to row in two of its arguments. The zero value pays coins.
type rowCall struct {
	token common.Address
	pack  func(to common.Address, number *big.Int) []byte
	// addressArgument and numberArgument say which arguments those are, counting from zero.
	addressArgument, numberArgument int64
}

func (c rowCall) paysCoins() bool { return c.pack == nil }

// bareLoop is a deployed fixtures.BareLoop.
type bareLoop struct {
	*fixture
	address common.Address
}

func (s *fixture) deployBareLoop() bareLoop {
	return bareLoop{s, s.Node.Deploy(s.b, fixtures.BareLoopMetaData.Bin)}
}

// run makes a call for each row, in transactions that nearly fill a block, and returns the gas that they used.
func (l bareLoop) run(c rowCall, rows []row) (gas uint64) {
	sample := rows[:min(len(rows), 128)]
	sampleGas := must(l.Node.Eth.EstimateGas(l.b.Context(), ethereum.CallMsg{To: &l.address, Data: encodeLoop(c, sample)}))
	// The rig adds a tenth to a transaction's estimate, and that too must fit the block.
	rowsPerBlock := l.blockGas * 89 / 100 * uint64(len(sample)) / sampleGas
	for part := range slices.Chunk(rows, int(rowsPerBlock)) {
		gas += l.Node.Transact(l.b, &l.address, nil, encodeLoop(c, part)).GasUsed
	}
	return gas
}

// encodeLoop gives each number only as many bytes as the largest needs.
func encodeLoop(c rowCall, rows []row) []byte {
	width := 0
	for _, r := range rows {
		width = max(width, len(r.number.Bytes()))
	}
	var packed []byte
	for _, r := range rows {
		packed = append(append(packed, r.to[:]...), r.number.FillBytes(make([]byte, width))...)
	}
	if c.paysCoins() {
		return fixtures.NewBareLoop().PackPay(big.NewInt(int64(width)), packed)
	}
	offset := func(argument int64) *big.Int { return big.NewInt(4 + argument*common.HashLength) }
	template := c.pack(common.Address{}, common.Big0)
	return fixtures.NewBareLoop().PackSend(c.token, template, offset(c.addressArgument), offset(c.numberArgument), big.NewInt(int64(width)), packed)
}

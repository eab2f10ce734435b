package wallet

import (
	"crypto/rand"
	"encoding/binary"
	"maps"
	"math/big"
	"strconv"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/sei-lanes/lanes/internal/call"
)

// Clients take a transaction to be replaced once another has its sender and nonce. So a stand-in's nonce is
// one that no account reaches, and it is below 2^53, which JavaScript still counts exactly.
const leastStandInNonce = 1 << 52

// standIn is the transaction that clients are shown for a call. Nobody signs it, so no chain can take it.
// Its hash is the call's own, and is that of its fields, because go-ethereum works a hash out from those.
type standIn struct {
	call.Step
	nonce, gas uint64
}

// newStandIn draws a nonce, which tells equal calls apart.
func newStandIn(step call.Step, gas uint64) standIn {
	var random [8]byte
	rand.Read(random[:])
	return standIn{step, leastStandInNonce + binary.BigEndian.Uint64(random[:])%leastStandInNonce, gas}
}

func (s standIn) transaction(chainID uint64) *types.Transaction {
	return types.NewTx(&types.DynamicFeeTx{
		ChainID: new(big.Int).SetUint64(chainID), Nonce: s.nonce, Gas: s.gas, To: &s.To, Value: s.Value, Data: s.Data,
	})
}

// callID has a prefix, so that an id which a client of /v1/calls took from a real transaction is not mistaken for one.
func callID(hash common.Hash) string { return "tx-" + hash.Hex() }

// The journal drops a call's steps once it is finished, and keeps its notes. Journals hold these names.
var standInNotes = []string{"to", "value", "data", "nonce", "gas_limit"}

func (s standIn) notes() call.Notes {
	value := "0"
	if s.Value != nil {
		value = s.Value.String()
	}
	texts := []string{s.To.Hex(), value, hexutil.Encode(s.Data), strconv.FormatUint(s.nonce, 10), strconv.FormatUint(s.gas, 10)}
	return call.NotesOf(standInNotes, strings.Join(texts, call.NoteSeparator))
}

// standInOf undoes notes. It reports false for a call that has none, such as one read back from the chain.
func standInOf(notes call.Notes) (standIn, bool) {
	texts := maps.Collect(notes.All())
	value, isNumber := new(big.Int).SetString(texts["value"], 10)
	data, dataErr := hexutil.Decode(texts["data"])
	nonce, nonceErr := strconv.ParseUint(texts["nonce"], 10, 64)
	gas, gasErr := strconv.ParseUint(texts["gas_limit"], 10, 64)
	step := call.Step{To: common.HexToAddress(texts["to"]), Value: value, Data: data}
	return standIn{step, nonce, gas}, common.IsHexAddress(texts["to"]) && isNumber && value.Sign() >= 0 && dataErr == nil && nonceErr == nil && gasErr == nil
}

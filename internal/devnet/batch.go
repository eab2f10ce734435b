package devnet

import (
	"bytes"
	"compress/zlib"
	"errors"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/core/vm"
	"github.com/ethereum/go-ethereum/core/vm/program"
	"github.com/ethereum/go-ethereum/rlp"
)

// Inbox is the contract on the parent chain that takes the Nitro profile's batches.
var Inbox = common.HexToAddress("0x1b0c000000000000000000000000000000000001")

// A message holds the inputs that make one block from its parent. As in Nitro, it holds no results,
// so a reader must execute it.
type message struct {
	Number uint64
	Time   uint64
	Txs    types.Transactions
}

func messageOf(block *types.Block) message {
	return message{block.NumberU64(), block.Time(), block.Transactions()}
}

// encodeBatch gives the calldata for the inbox: the messages as an RLP list, under zlib.
func encodeBatch(messages []message) ([]byte, error) {
	var batch bytes.Buffer
	compressor := zlib.NewWriter(&batch)
	err := errors.Join(rlp.Encode(compressor, messages), compressor.Close())
	return batch.Bytes(), err
}

func decodeBatch(batch []byte) ([]message, error) {
	const maxDecompressed = 1 << 20
	plain, err := zlib.NewReader(bytes.NewReader(batch))
	if err != nil {
		return nil, err
	}
	var messages []message
	err = rlp.NewStream(plain, maxDecompressed).Decode(&messages)
	return messages, err
}

// parentGenesis funds the poster and deploys an inbox that accepts only its batches, and logs
// the hash of each.
func parentGenesis(r rules, poster common.Address) *core.Genesis {
	accept := program.New().
		Op(vm.CALLDATASIZE).Push(0).Push(0).Op(vm.CALLDATACOPY).
		Op(vm.CALLDATASIZE).Push(0).Op(vm.KECCAK256).
		Push(0).Push(0).Op(vm.LOG1, vm.STOP)
	inbox := program.New().Push(poster).Op(vm.CALLER, vm.EQ)
	when(inbox, accept)

	genesis := newGenesis(r)
	genesis.Alloc[Inbox] = types.Account{Code: inbox.Push(0).Push(0).Op(vm.REVERT).Bytes(), Nonce: 1}
	genesis.Alloc[poster] = types.Account{Balance: whole(fundedCoins).ToBig()}
	return genesis
}

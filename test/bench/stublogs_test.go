package bench

import (
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
)

// stubTransfer is the arguments of a transfer: the recipient as a word, and then the amount.
type stubTransfer [2 * common.HashLength]byte

// stubOperation is what an operation logged: an event for each transfer, and then the logs that end it.
type stubOperation struct {
	transfers []stubTransfer
	ending    []types.Log
}

// logsJSON gives a block's logs with every field that a node gives. It writes the text itself, because the
// stub shares the processor with the tool, and encoding/json would take much of it.
func (b *stubBlock) logsJSON(account common.Address) []byte {
	if len(b.operations) == 0 {
		return []byte("[]")
	}
	const logSize = 640
	place := fmt.Sprintf(`","blockNumber":"%s","blockHash":"%s","blockTimestamp":"0x0","transactionHash":"%s","transactionIndex":"0x0","removed":false,"logIndex":"0x`,
		b.Number, b.Hash, b.Transactions[0])
	transferStart := fmt.Sprintf(`{"address":"%#x","topics":["%s","%s","0x`, stubToken, tokenABI.Events["Transfer"].ID, common.BytesToHash(account[:]))

	text, index := []byte{'['}, int64(0)
	endLog := func(data []byte) {
		text = append(hex.AppendEncode(append(text, `"],"data":"0x`...), data), place...)
		text = append(strconv.AppendInt(text, index, 16), `"},`...)
		index++
	}
	for _, op := range b.operations {
		text = slices.Grow(text, (len(op.transfers)+len(op.ending))*logSize)
		for _, transfer := range op.transfers {
			text = hex.AppendEncode(append(text, transferStart...), transfer[:common.HashLength])
			endLog(transfer[common.HashLength:])
		}
		for _, log := range op.ending {
			text = fmt.Appendf(text, `{"address":"%#x","topics":["%s`, log.Address, log.Topics[0])
			for _, topic := range log.Topics[1:] {
				text = fmt.Appendf(text, `","%s`, topic)
			}
			endLog(log.Data)
		}
	}
	text[len(text)-1] = ']'
	return text
}

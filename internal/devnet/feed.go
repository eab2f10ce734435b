package devnet

import (
	"bytes"
	"context"
	"encoding/binary"
	"net/http"
	"sort"
	"strconv"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/gorilla/websocket"
)

// Nitro's constants for what a feed carries.
const (
	feedVersion      = 1
	kindL2Message    = 3 // of a header
	l2Batch          = 3 // first byte of a list of nested messages
	l2SignedTx       = 4 // first byte of one transaction
	startingAtHeader = "Arbitrum-Requested-Sequence-Number"
)

var sequencerAddress = common.HexToAddress("0xA4b000000000000000000073657175656e636572")

type feedFrame struct {
	Version   int            `json:"version"`
	Messages  []feedEntry    `json:"messages,omitempty"`
	Confirmed *feedConfirmed `json:"confirmedSequenceNumberMessage,omitempty"`
}

type feedConfirmed struct {
	SequenceNumber uint64 `json:"sequenceNumber"`
}

type feedEntry struct {
	SequenceNumber uint64 `json:"sequenceNumber"`
	Message        struct {
		Message struct {
			Header feedHeader `json:"header"`
			L2Msg  []byte     `json:"l2Msg"`
		} `json:"message"`
		DelayedMessagesRead uint64 `json:"delayedMessagesRead"`
	} `json:"message"`
	BlockHash common.Hash `json:"blockHash"`
	Signature []byte      `json:"signatureV2"` // null: the feed is not signed
}

type feedHeader struct {
	Kind        uint8          `json:"kind"`
	Sender      common.Address `json:"sender"`
	BlockNumber uint64         `json:"blockNumber"` // of the parent chain
	Timestamp   uint64         `json:"timestamp"`
	RequestID   *common.Hash   `json:"requestId"` // this and BaseFeeL1 are null except in delayed messages
	BaseFeeL1   *uint64        `json:"baseFeeL1"`
}

// A feed sends each block's transactions over WebSocket as they are sequenced. A client starts
// at the block that it asks for, or else at the first that is not yet on the parent chain.
type feed struct {
	lifetime      context.Context
	child, parent *blockStore
}

func (f feed) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	confirmed := f.child.CurrentSafeBlock().Number.Uint64()
	next := confirmed + 1
	if text := r.Header.Get(startingAtHeader); text != "" {
		requested, err := strconv.ParseUint(text, 10, 64)
		if err != nil {
			http.Error(w, startingAtHeader+" must be a block number in decimal", http.StatusBadRequest)
			return
		}
		next = max(requested, 1)
	}
	conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return // Upgrade has answered
	}
	ctx, hangUp := context.WithCancel(f.lifetime)
	defer hangUp()
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	go func() { // reading answers pings and notices that the client has gone
		defer hangUp()
		for err := error(nil); err == nil; {
			_, _, err = conn.NextReader()
		}
	}()
	_ = f.child.watch(ctx, func() error { // a failed write ends only this client
		safe := f.child.CurrentSafeBlock().Number.Uint64()
		for ; next <= f.child.height(); next++ {
			entry := f.entry(f.child.GetBlockByNumber(next))
			if err := conn.WriteJSON(feedFrame{Version: feedVersion, Messages: []feedEntry{entry}}); err != nil {
				return err
			}
		}
		if safe == confirmed {
			return nil
		}
		confirmed = safe
		return conn.WriteJSON(feedFrame{Version: feedVersion, Confirmed: &feedConfirmed{safe}})
	})
}

func (f feed) entry(block *types.Block) feedEntry {
	// Use the last parent block from an earlier second, so that the answer never changes.
	parentBlock := sort.Search(int(f.parent.height()), func(i int) bool {
		return f.parent.GetHeaderByNumber(uint64(i)+1).Time >= block.Time()
	})
	entry := feedEntry{SequenceNumber: block.NumberU64(), BlockHash: block.Hash()}
	entry.Message.DelayedMessagesRead = 1 // the message that starts a chain
	entry.Message.Message.Header = feedHeader{Kind: kindL2Message, Sender: sequencerAddress, BlockNumber: uint64(parentBlock), Timestamp: block.Time()}
	entry.Message.Message.L2Msg = l2Message(block.Transactions())
	return entry
}

// l2Message encodes one signed transaction, or a list of them with a length before each.
func l2Message(txs types.Transactions) []byte {
	list := []byte{l2Batch}
	for i := range txs {
		one := bytes.NewBuffer([]byte{l2SignedTx})
		txs.EncodeIndex(i, one)
		if len(txs) == 1 {
			return one.Bytes()
		}
		list = append(binary.BigEndian.AppendUint64(list, uint64(one.Len())), one.Bytes()...)
	}
	return list
}

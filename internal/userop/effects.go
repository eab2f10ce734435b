package userop

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
)

var (
	// ERC-20 and ERC-721 share the first of these. ERC-721 indexes the last argument too.
	transferTopic       = crypto.Keccak256Hash([]byte("Transfer(address,address,uint256)"))
	transferSingleTopic = crypto.Keccak256Hash([]byte("TransferSingle(address,address,address,uint256,uint256)"))
)

// Traces splits the logs of one operation among its logged calls, by position. A trace holds all of its
// call's logs only if these are from a receipt.
func Traces(account common.Address, logs []chain.Log) map[int]*call.Trace {
	traces := map[int]*call.Trace{}
	var own []call.Log
	for _, log := range logs {
		switch topic := topicOf(log); {
		case log.Address != account:
			own = append(own, call.Log{Address: log.Address, Topics: log.Topics, Data: log.Data, Index: log.Index})
		case topic == callStartedTopic:
			own = nil
		case topic == callEndedTopic && len(log.Data) > 0:
			if ended, err := laneAccount.UnpackCallEndedEvent(&types.Log{Topics: log.Topics, Data: log.Data}); err == nil && ended.Position.BitLen() < 32 {
				traces[int(ended.Position.Int64())] = &call.Trace{
					Gas: ended.GasUsed.Uint64(), Output: ended.Output, OutputSize: ended.OutputSize.Uint64(), Logs: own, TxIndex: log.TxIndex,
				}
			}
			own = nil
		}
	}
	return traces
}

// credit says who pays whom what.
type credit struct {
	token, from, to common.Address
	id              common.Hash
}

func creditOf(account common.Address, t call.Transfer) credit {
	c := credit{token: t.Token, from: cmp.Or(t.From, account), to: t.To}
	if t.ID != nil {
		c.id = common.BigToHash(t.ID)
	}
	return c
}

// readTransfer reads a token's event. The amount is nil for any other log.
func readTransfer(log chain.Log) (c credit, amount []byte) {
	const word = common.HashLength
	party := func(topic int) common.Address { return common.BytesToAddress(log.Topics[topic][:]) }
	switch topic, topics, size := topicOf(log), len(log.Topics), len(log.Data); {
	case topic == transferTopic && topics == 3 && size == word:
		return credit{token: log.Address, from: party(1), to: party(2)}, log.Data
	case topic == transferTopic && topics == 4:
		return credit{log.Address, party(1), party(2), log.Topics[3]}, []byte{1}
	case topic == transferSingleTopic && topics == 4 && size == 2*word:
		return credit{log.Address, party(2), party(3), common.Hash(log.Data[:word])}, log.Data[word:]
	}
	return credit{}, nil
}

// hasTransferOf reports whether the logs hold any transfer event of a token.
func hasTransferOf(token common.Address, logs []chain.Log) bool {
	return slices.ContainsFunc(logs, func(log chain.Log) bool {
		_, amount := readTransfer(log)
		return amount != nil && log.Address == token
	})
}

// Received reads from tokens' events how much arrived for each of the successful transfers of one
// operation. An amount is zero if no event names its recipient, and nil if the events cannot be told apart.
func Received(account common.Address, transfers []call.Transfer, logs []chain.Log) []*big.Int {
	type recipient struct {
		transfers, matched int
		amounts            [][]byte
	}
	recipients := make(map[credit]*recipient, len(transfers))
	for _, t := range transfers {
		key := creditOf(account, t)
		if recipients[key] == nil {
			recipients[key] = &recipient{}
		}
		recipients[key].transfers++
	}
	for _, log := range logs {
		if key, amount := readTransfer(log); amount != nil && recipients[key] != nil {
			recipients[key].amounts = append(recipients[key].amounts, amount)
		}
	}

	received := make([]*big.Int, len(transfers))
	for i, t := range transfers {
		// Someone who is paid twice has two events, in the same order. They can be told apart only if
		// each transfer made the same number.
		r := recipients[creditOf(account, t)]
		if len(r.amounts)%r.transfers != 0 {
			continue
		}
		each := len(r.amounts) / r.transfers
		received[i] = new(big.Int)
		for _, amount := range r.amounts[r.matched*each:][:each] {
			received[i].Add(received[i], new(big.Int).SetBytes(amount))
		}
		r.matched++
	}
	return received
}

package journal

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"iter"
	"math/big"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal/sqldb"
)

// This file turns outcomes into the rows of sqlite/schema.sql, and back. All of it is part of the format.

// The columns that are read back, and all that are written.
const (
	storedColumns   = "serial,placement,status,flags,id,batch,content,run,request,recipient,asset,standard,amount,gas,fee,notes,details"
	storedPlacement = "first_serial,journaled,op_hash,lane,sequence,tx,block,block_hash,block_time,signed_after"
)

var (
	callColumns      = strings.Split(storedColumns+",id_key,batch_key,content_key,recipient_key,order_tag", ",")
	placementColumns = strings.Split(storedPlacement+",last_serial,happened", ",")
)

// Keys have 32 bits, because the cost of a large index is in its size. Whoever looks one up compares the
// real values afterwards.
func tagKey(tag call.Tag) int64            { return int64(int32(tag)) }
func contentKey(content call.Digest) int64 { return int64(int32(binary.BigEndian.Uint32(content[:]))) }
func recipientKey(to common.Address) int64 { return int64(int32(crc32.ChecksumIEEE(to[:]))) }

func serialKey(serial uint64) int64 { return int64(serial) }
func orderTag(order string) int64   { return int64(call.TagOf(order)) }

// firstRowID is the id of most rows that were given none. Such a row needs no entry in the index of contents,
// because its content leads to it through the index of ids.
func firstRowID(content call.Digest) string { return call.RowID(content, 1) }

func batchKey(batch string) any {
	if batch == "" {
		return nil
	}
	return tagKey(call.TagOf(batch))
}

// shortKey is a call's id_key and batch_key in one number. It is not stored.
type shortKey int64

const shortKeyColumn = "id_key * 2147483648 + coalesce(batch_key, 0)"

func shortKeyOf(key Key) shortKey {
	return shortKey(tagKey(call.TagOf(key.ID))<<31 + tagKey(call.TagOf(key.Batch)))
}

// The bits of the column flags.
const (
	flagPaidInFull = 1 << iota
	flagRecovered
	flagForgotten
	flagOverhead
)

// details is the column for what most calls lack.
type details struct {
	Order   string            `json:"order,omitempty"`
	Reason  string            `json:"reason,omitempty"`
	Effects *call.Effects     `json:"effects,omitempty"`
	From    common.Address    `json:"from,omitzero"`
	TokenID *big.Int          `json:"token_id,omitempty"`
	Spends  *[]call.Spend     `json:"spends,omitempty"` // a pointer, so that details can be compared
	Targets *[]common.Address `json:"targets,omitempty"`
}

// placedTogether splits outcomes into stretches that share a row of lanes_placements.
func placedTogether(outcomes []*Entry) iter.Seq[[]*Entry] {
	same := func(a, b *Entry) bool {
		return a.Time.Equal(b.Time) && (a.Placement == b.Placement || a.Placement != nil && b.Placement != nil && *a.Placement == *b.Placement)
	}
	return func(yield func([]*Entry) bool) {
		for start, end := 0, 1; end <= len(outcomes); end++ {
			if end == len(outcomes) || !same(outcomes[start], outcomes[end]) {
				if !yield(outcomes[start:end]) {
					return
				}
				start = end
			}
		}
	}
}

func appendPlacementRow(values []any, together []*Entry) []any {
	first, last := together[0], together[len(together)-1]
	var p call.Placement
	var opHash, tx, blockHash any
	if first.Placement != nil {
		p = *first.Placement
		opHash, tx, blockHash = p.OpHash[:], p.Tx[:], p.BlockHash[:]
	}
	return append(values, int64(first.Serial), first.Time.UnixNano(), opHash, int64(p.Lane), int64(p.Sequence), tx, int64(p.Block),
		blockHash, int64(p.BlockTime), int64(p.After), int64(last.Serial), first.When().Unix())
}

type placementRow struct {
	first     int64
	journaled time.Time
	placement *call.Placement
}

func scanPlacement(rows sqldb.Rows) (row placementRow, err error) {
	var journaled, lane, sequence, block, blockTime, after int64
	var opHash, tx, blockHash []byte
	err = rows.Scan(&row.first, &journaled, &opHash, &lane, &sequence, &tx, &block, &blockHash, &blockTime, &after)
	if row.journaled = time.Unix(0, journaled).UTC(); opHash != nil {
		row.placement = &call.Placement{
			Lane: uint64(lane), Sequence: uint64(sequence), OpHash: common.BytesToHash(opHash), Tx: common.BytesToHash(tx),
			Block: uint64(block), BlockHash: common.BytesToHash(blockHash), BlockTime: uint64(blockTime), After: uint64(after),
		}
	}
	return row, err
}

func appendCallRow(values []any, e *Entry, placement uint64) (_ []any, err error) {
	var flags, standard, gas int64
	var recipient, asset, amount, fee, encoded, byContent, byRecipient, byOrder any // each is null unless it is set
	rest := details{Order: e.Order, Reason: e.Reason, Effects: e.Effects}
	if e.Effects == call.PaidInFull {
		flags, rest.Effects = flagPaidInFull, nil
	}
	if e.Recovered {
		flags |= flagRecovered
	}
	if e.Forgotten {
		flags |= flagForgotten
	}
	if e.Overhead {
		flags |= flagOverhead
	}
	if e.Cost != nil {
		gas, fee = int64(e.Cost.Gas), e.Cost.Fee.String()
	}
	if p := e.Payment; p != nil {
		recipient, asset, standard, amount = p.To[:], p.Token[:], int64(p.Standard), decimalOrNull(p.Amount)
		byRecipient, rest.From, rest.TokenID = recipientKey(p.To), p.From, p.ID
	}
	if spends := e.Spends; spends != nil {
		rest.Spends = &spends
	}
	if targets := e.Targets; targets != nil {
		rest.Targets = &targets
	}
	if rest != (details{}) {
		encoded, err = json.Marshal(rest)
	}
	if e.searchable() && (e.Recovered || e.ID != firstRowID(e.Content)) {
		byContent = contentKey(e.Content)
	}
	if e.Order != "" && e.Status.Ran() {
		byOrder = orderTag(e.Order)
	}
	return append(values, int64(e.Serial), int64(placement), int64(e.Status), flags, []byte(e.ID), bytesOrNull(e.Batch), e.Content[:],
		int64(e.Run), int64(e.Request), recipient, asset, standard, amount, gas, fee, bytesOrNull(string(e.Notes)), encoded,
		tagKey(call.TagOf(e.ID)), batchKey(e.Batch), byContent, byRecipient, byOrder), err
}

func bytesOrNull(text string) any {
	if text == "" {
		return nil
	}
	return []byte(text)
}

func decimalOrNull(number *big.Int) any {
	if number == nil {
		return nil
	}
	return number.String()
}

// callRow is an outcome that still lacks its placement and time.
type callRow struct {
	Entry
	key       int64 // by which it was found
	placement int64
}

// newCallScanner returns a function that reads a key and storedColumns.
func newCallScanner() func(sqldb.Rows) (*callRow, error) {
	var key, serial, placement, status, flags, run, request, standard, gas int64
	var id, batch, content, recipient, asset, amount, fee, notes, encoded []byte
	into := []any{&key, &serial, &placement, &status, &flags, &id, &batch, &content, &run, &request, &recipient, &asset, &standard, &amount, &gas, &fee, &notes, &encoded}
	return func(rows sqldb.Rows) (*callRow, error) {
		if err := rows.Scan(into...); err != nil {
			return nil, err
		}
		rest, detailsErr := parseDetails(encoded)
		paid, amountErr := parseDecimal(amount)
		share, feeErr := parseDecimal(fee)
		if errors.Join(detailsErr, amountErr, feeErr) != nil || len(content) != len(call.Digest{}) || status < 0 || status > int64(call.Unknown) {
			return nil, fmt.Errorf("outcome %d: %w", serial, errMalformed)
		}
		row := &callRow{key: key, placement: placement, Entry: Entry{
			Ref:    Ref{Key: Key{string(id), string(batch)}, Run: uint64(run), Content: call.Digest(content), Order: rest.Order, Notes: call.Notes(notes)},
			Result: call.Result{Status: call.Status(status), Reason: rest.Reason, Effects: rest.Effects, Cost: costOf(uint64(gas), share)},
			Serial: uint64(serial), Request: uint64(request),
			Recovered: flags&flagRecovered != 0, Forgotten: flags&flagForgotten != 0, Overhead: flags&flagOverhead != 0,
		}}
		if flags&flagPaidInFull != 0 {
			row.Effects = call.PaidInFull
		}
		if rest.Spends != nil {
			row.Spends = *rest.Spends
		}
		if rest.Targets != nil {
			row.Targets = *rest.Targets
		}
		if recipient != nil {
			row.Payment = &call.Transfer{
				Standard: call.Standard(standard), Token: common.BytesToAddress(asset), To: common.BytesToAddress(recipient),
				From: rest.From, ID: rest.TokenID, Amount: paid,
			}
		}
		return row, nil
	}
}

var errMalformed = errors.New("an archived outcome is malformed")

func parseDetails(encoded []byte) (details, error) {
	if encoded == nil {
		return details{}, nil
	}
	var parsed details
	err := json.Unmarshal(encoded, &parsed)
	return parsed, err
}

func parseDecimal(text []byte) (number *big.Int, err error) {
	if text != nil {
		number = new(big.Int)
		err = number.UnmarshalText(text)
	}
	return number, err
}

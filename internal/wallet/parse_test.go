package wallet

import (
	"encoding/json"
	"errors"
	"math/big"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/jsonrpc"
	"github.com/sei-lanes/lanes/internal/service"
	"github.com/sei-lanes/lanes/internal/userop"
)

const (
	account = "0x1111111111111111111111111111111111111111"
	target  = "0x70997970C51812dc3A010C7d01b50e0d17dc79C8"
	to      = `"to":"` + target + `"`
)

func offline() *Endpoint { return &Endpoint{account: common.HexToAddress(account), chainID: 1328} }

func parse[Args, Result any](text string, convert func(Args) (Result, error)) (none Result, _ error) {
	args, err := jsonrpc.Param[Args](jsonrpc.Call{Params: []json.RawMessage{[]byte(text)}}, 0)
	if err != nil {
		return none, err
	}
	return convert(args)
}

func codeOf(err error) int {
	if failure, ok := errors.AsType[*jsonrpc.Error](err); ok {
		return failure.Code
	}
	return 0
}

var transactions = []struct {
	text   string
	code   int
	phrase string
}{
	{`{` + to + `,"data":"0x01","input":"0x01","value":"0x5","nonce":"0x7","gas":"0x1","gasPrice":"0x1","accessList":[]}`, 0, ""},
	{`{` + to + `,"from":"` + account + `","chainId":"0x530","authorizationList":[],"value":null}`, 0, ""},
	{`null`, jsonrpc.CodeInvalidParams, "needs a parameter"},
	{`{"data":"0x00"}`, jsonrpc.CodeInvalidParams, "CREATE2"},
	{`{"to":null}`, jsonrpc.CodeInvalidParams, "CREATE2"},
	{`{"to":"` + strings.Replace(target, "C5", "c5", 1) + `"}`, jsonrpc.CodeInvalidParams, "checksum"},
	{`{"to":"` + account + `"}`, jsonrpc.CodeInvalidParams, "account itself"},
	{`{` + to + `,"data":"0x01","input":"0x02"}`, jsonrpc.CodeInvalidParams, "differ"},
	{`{` + to + `,"value":5}`, jsonrpc.CodeInvalidParams, "value"},
	{`{` + to + `,"value":"0x1` + strings.Repeat("0", 32) + `"}`, jsonrpc.CodeInvalidParams, "128 bits"},
	{`{` + to + `,"chainId":"0x1"}`, jsonrpc.CodeInvalidParams, "for chain 1"},
	{`{` + to + `,"authorizationList":[{}]}`, jsonrpc.CodeInvalidParams, "authorizations"},
	{`{` + to + `,"blobVersionedHashes":["0x01"]}`, jsonrpc.CodeInvalidParams, "blobs"},
	{`{` + to + `,"nonce":"0x10000000000000"}`, jsonrpc.CodeInvalidParams, "not replace"},
	{`{` + to + `,"from":"` + target + `"}`, codeUnauthorized, "unknown account"},
}

func TestTransactionsThatACallCannotStandForAreRefused(t *testing.T) {
	for _, c := range transactions {
		if _, err := parse(c.text, offline().callOf); codeOf(err) != c.code || err != nil && !strings.Contains(err.Error(), c.phrase) {
			t.Errorf("%s: want %d with %q, got %v", c.text, c.code, c.phrase, err)
		}
	}
}

// wantSendable checks what the journal and a pack assume of a call.
func wantSendable(t *testing.T, calls ...*call.Call) {
	t.Helper()
	if err := admission.CheckNames(calls); err != nil {
		t.Fatal(err)
	}
	for _, c := range calls {
		if entry := userop.EntryFor(offline().account, c, 1); !entry.Logged || c.Value().Sign() < 0 || c.Value().BitLen() > call.MaxValueBits {
			t.Fatalf("cannot send %+v", c)
		}
	}
}

// A transaction that is taken comes back from the journal's notes with the same content and hash.
func FuzzTransaction(f *testing.F) {
	for _, c := range transactions {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		e := offline()
		c, err := parse(text, e.callOf)
		if err != nil {
			if codeOf(err) == 0 {
				t.Fatalf("%v has no code", err)
			}
			return
		}
		shown := newStandIn(c.Steps[0], 21_000)
		hash := shown.transaction(e.chainID).Hash()
		c.ID = callID(hash)
		wantSendable(t, c)

		stored, ok := standInOf(shown.notes())
		if !ok || (&call.Call{Steps: []call.Step{stored.Step}}).Content() != c.Content() || stored.nonce >= 1<<53 {
			t.Fatalf("%+v came back as %+v", shown, stored)
		}
		var read types.Transaction
		answer, _ := json.Marshal(e.transactionOf(stored, &service.Record{}))
		if err := json.Unmarshal(answer, &read); err != nil || read.Hash() != hash {
			t.Fatalf("go-ethereum reads %s with the hash %s (%v)", answer, read.Hash(), err)
		}
	})
}

var batches = []struct {
	text        string
	code, calls int
}{
	{`{"id":"a","chainId":"0x530","atomicRequired":true,"calls":[{` + to + `},{` + to + `,"value":"0x1"}]}`, 0, 1},
	{`{"id":"a","chainId":"0x530","atomicRequired":false,"calls":[{` + to + `},{` + to + `,"capabilities":{"x":{"optional":true}}}]}`, 0, 2},
	{`{"chainId":"0x530","calls":[{` + to + `}]}`, jsonrpc.CodeInvalidParams, 0},
	{`{"chainId":"0x0530","atomicRequired":true,"calls":[{` + to + `}]}`, jsonrpc.CodeInvalidParams, 0},
	{`{"chainId":"0x10000000000000530","atomicRequired":true,"calls":[{` + to + `}]}`, codeUnsupportedChain, 0},
	{`{"chainId":"0x530","atomicRequired":true,"calls":[{` + to + `,"capabilities":{"x":{}}}]}`, codeUnsupportedCapability, 0},
}

func TestBatchesBecomeCalls(t *testing.T) {
	for _, c := range batches {
		if calls, err := parse(c.text, offline().callsOf); codeOf(err) != c.code || len(calls) != c.calls {
			t.Errorf("%s: want %d and %d calls, got %v and %d", c.text, c.code, c.calls, err, len(calls))
		}
	}
}

func FuzzBatch(f *testing.F) {
	for _, c := range batches {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		calls, err := parse(text, offline().callsOf)
		if err != nil {
			if codeOf(err) == 0 {
				t.Fatalf("%v has no code", err)
			}
			return
		}
		wantSendable(t, calls...)
		for _, c := range calls[1:] {
			if c.Order == "" || c.Order != calls[0].Order {
				t.Fatalf("%+v could overtake %+v", c, calls[0])
			}
		}
		shape := batchShape{len(calls), len(calls[0].Steps) > 1}
		if stored, ok := batchShapeOf(shape.notes()); !ok || stored != shape {
			t.Fatalf("%+v came back as %+v", shape, stored)
		}
	})
}

// A file's row may have any id and any columns.
func FuzzNotes(f *testing.F) {
	f.Add(string(standIn{call.Step{Value: big.NewInt(1)}, 2, 3}.notes()))
	f.Add(strings.Replace(string(standIn{call.Step{Value: big.NewInt(1)}, 2, 3}.notes()), "\x1f1\x1f", "\x1f-1\x1f", 1))
	f.Add(string(batchShape{3, false}.notes()))
	f.Fuzz(func(t *testing.T, notes string) {
		if shown, ok := standInOf(call.Notes(notes)); ok {
			if _, err := shown.transaction(1).MarshalBinary(); err != nil {
				t.Fatal(err)
			}
		}
		if shape, ok := batchShapeOf(call.Notes(notes)); ok && (shape.calls < 1 || shape.calls > mostBatchCalls) {
			t.Fatalf("%+v is no batch", shape)
		}
	})
}

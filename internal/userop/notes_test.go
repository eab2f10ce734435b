package userop

import (
	"bytes"
	"encoding/binary"
	"math/big"
	"slices"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"pgregory.net/rapid"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/lane"
)

func TestOnlyTheSecretReadsLabelsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		writer, slot := *testWriter, lane.Slot{Lane: 3, Sequence: 9}
		writer.Holds = rapid.Bool().Draw(t, "holds")
		var (
			p      Pack
			labels []Label
		)
		for range rapid.IntRange(1, 30).Draw(t, "calls") {
			label := Label{
				Batch: call.TagOf(rapid.SampledFrom([]string{"", "may", "june"}).Draw(t, "batch")),
				ID:    call.TagOf(rapid.SampledFrom([]string{"", "inv-1", "inv-2"}).Draw(t, "id")),
			}
			p, labels = p.With(Entry{Step: transferOf(other, 1), Label: label}), append(labels, label)
		}
		callData := p.CallData(Reserves{}, &writer, slot)
		header := HeaderOf(callData)
		if got := header.Labels(writer.Secret, slot, len(labels)); !slices.Equal(got, labels) || header.Word != writer.Word() {
			t.Fatalf("got %v under the word %x, want %v", got, header.Word, labels)
		}
		if header.Labels(Secret{2}, slot, len(labels)) != nil || header.Labels(writer.Secret, slot, len(labels)+1) != nil {
			t.Fatal("labels were read with another secret, or for other calls")
		}
		for _, name := range []string{"may", "june", "inv-1", "inv-2"} {
			if bytes.Contains(callData, binary.BigEndian.AppendUint64(nil, uint64(call.TagOf(name)))) {
				t.Fatalf("the pack shows the tag of %q", name)
			}
		}
		if next := HeaderOf(p.CallData(Reserves{}, &writer, lane.Slot{Lane: 3, Sequence: 10})); next.Stamp == header.Stamp {
			t.Fatal("two slots have one key stream")
		}
	})
}

func TestARepeatedRowIsToldFromTheFirst(t *testing.T) {
	content := call.Digest{1}
	for _, id := range []string{call.RowID(content, 1), call.RowID(content, 2), call.RowID(call.Digest{2}, 1), "inv-1"} {
		label := LabelOf("may", id, content)
		batch, named := label.Names(content)
		if !call.SameName(batch, "may") || !call.SameName(named, id) || (label.ID == 0) != (id == call.RowID(content, 1)) {
			t.Errorf("%s has the label %+v, and comes back as %q in %q", id, label, named, batch)
		}
	}
}

func TestCallsKeepTheirContentThroughAnOperation(t *testing.T) {
	coins, transfer := call.Step{To: other, Value: big.NewInt(5)}, transferOf(common.Address{1}, 300)
	sent := []*call.Call{
		{Steps: []call.Step{coins}},
		{Steps: []call.Step{transfer}, Delivery: call.ByEvents},
		{Steps: []call.Step{transfer}, Delivery: call.ByBalance},
		{Steps: []call.Step{transfer}, Delivery: call.ByBalanceShort},
		{Steps: []call.Step{coins, transfer}},
	}
	var p Pack
	for _, c := range sent {
		p = p.With(EntryFor(account, c, 9))
	}
	firstVersion := laneAccount.PackRunPack(EntryFor(account, sent[0], 9).appendTo(nil, common.Address{}, 0))
	copy(firstVersion, executePack[:])
	for name, c := range map[string]struct {
		callData []byte
		want     []*call.Call
	}{
		"a pack":                {p.CallData(Reserves{}, testWriter, lane.Slot{}), sent},
		"a first version's one": {firstVersion, sent[:1]},
		"execute":               {laneAccount.PackExecute(coins.To, coins.Value, nil), sent[:1]},
		"executeBatch": {laneAccount.PackExecuteBatch([]contracts.BaseAccountCall{
			{Target: coins.To, Value: coins.Value}, {Target: transfer.To, Value: new(big.Int), Data: transfer.Data},
		}), sent[4:]},
		"a void": {nil, nil},
	} {
		got, err := Calls(account, c.callData)
		if err != nil || !slices.EqualFunc(got, c.want, func(a, b *call.Call) bool { return a.Content() == b.Content() && a.Delivery == b.Delivery }) {
			t.Errorf("%s: got %+v: %v", name, got, err)
		}
	}
}

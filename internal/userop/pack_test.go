package userop

import (
	"bytes"
	"math/big"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"pgregory.net/rapid"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/lane"
)

var testWriter = &Writer{Claim: Claim{Former: Word{0xaa}, Tally: 7, Salt: [16]byte{0xcc}}, Secret: Secret{1}}

func packOf(entries ...Entry) (p Pack) {
	for _, e := range entries {
		p = p.With(e)
	}
	return p
}

func encoded(p Pack) []byte {
	values, _ := arguments(p.CallData(Reserves{Call: 0x0102, Value: 0x0304}, testWriter, lane.Slot{}), "runPack")
	return values[0].([]byte)
}

func transferOf(to common.Address, amount int64) call.Step {
	return call.Step{To: other, Data: bytes.Join([][]byte{tokenSelectors[0][:], common.LeftPadBytes(to[:], 32), common.BigToHash(big.NewInt(amount)).Bytes()}, nil)}
}

func TestPackLayout(t *testing.T) {
	zeros := func(n int) string { return strings.Repeat("00", n) }
	// The stamp and the notes are six zeros and a group of three calls, encrypted.
	sealed := common.Bytes2Hex(testWriter.Secret.crypt(testWriter.Word(), lane.Slot{}, common.FromHex(zeros(6)+"0000000c")))
	header := "01" + "000102" + "000304" + "000004" + "aa" + zeros(15) + sealed[:12] + "0000000000000007" + "cc" + zeros(15) + sealed[12:]
	plain := "07" + "00000100" + "000000" + "bb" + zeros(19) + zeros(15) + "05" + "0000000000000009"
	run := "48" + "00000200" + "000044" + "a9059cbb" + zeros(64) + "000002" + "000050" + "000001" + "000082" + "000002" + "01" + "0003" + "02" + "0400"
	got := common.Bytes2Hex(encoded(packOf(
		Entry{Step: call.Step{To: other, Value: big.NewInt(5)}, Allowance: 0x100, Deadline: 9},
		Entry{Step: transferOf(common.Address{1}, 3), Allowance: 0x200},
		Entry{Step: transferOf(common.Address{2}, 0x400), Allowance: 0x200},
	)))
	if want := header + plain + run; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAPayoutTakesItsAddressAndItsAmount(t *testing.T) {
	var p Pack
	for i := range int64(1000) {
		p = p.With(Entry{Step: transferOf(common.BytesToAddress(crypto.Keccak256(big.NewInt(i).Bytes())), 1e9+i*4_000_000)})
	}
	if c := p.Contents(testWriter); c.Runs > 2 || c.Entries > 0 || c.Bytes > 1000*(20+5)+300 {
		t.Errorf("%+v", c)
	}
}

// Whatever is packed comes back unchanged, in order, and the counts are those of the bytes.
func TestPacksDecodeToWhatWasPacked(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rarely := func(name string) bool { return rapid.IntRange(0, 9).Draw(t, name) == 0 }
		entries := make([]Entry, rapid.IntRange(0, 40).Draw(t, "calls"))
		var e Entry
		for i := range entries {
			// Each call is mostly like the one before, so that runs form, widen and break.
			if i == 0 || rarely("another function") {
				e.Data = rapid.SampledFrom([][]byte{nil, {1}, transferOf(account, 1).Data, bytes.Repeat([]byte{7}, 400)}).Draw(t, "data")
				e.Allowance = rapid.Uint64Range(0, 1<<32-1).Draw(t, "allowance")
			}
			if e.Data = bytes.Clone(e.Data); len(e.Data) > 0 {
				for range rapid.IntRange(0, 3).Draw(t, "changes") {
					e.Data[rapid.IntRange(0, len(e.Data)-1).Draw(t, "at")] = rapid.Byte().Draw(t, "byte")
				}
			}
			if len(e.Data) == 0 || rarely("another target") {
				e.To = rapid.SampledFrom([]common.Address{{}, account, other, {19: 1}}).Draw(t, "target")
			}
			if rarely("another value") {
				e.Value = rapid.SampledFrom([]*big.Int{nil, big.NewInt(1), new(big.Int).Lsh(common.Big1, 127)}).Draw(t, "value")
			}
			if e.Logged, e.NeedsCode, e.Deadline = rarely("logged"), rarely("code"), 0; rarely("deadline") {
				e.Deadline = 77
			}
			e.WatchGas = e.WatchGas != rarely("watched")
			entries[i] = e
		}
		p := packOf(entries...)
		decoded, err := DecodePack(p.CallData(Reserves{}, testWriter, lane.Slot{}))
		if err != nil || len(decoded) != len(entries) {
			t.Fatalf("%d of %d calls came back: %v", len(decoded), len(entries), err)
		}
		for i, want := range entries {
			if got := decoded[i]; !bytes.Equal(got.appendTo(nil, common.Address{}, 0), want.appendTo(nil, common.Address{}, 0)) {
				t.Fatalf("call %d is %+v, want %+v", i, got, want)
			}
		}
		headerAndNotes := headerSize + claimSize + p.notes.size()
		if c, pack := p.Contents(testWriter), encoded(p); c.Bytes != len(pack) || c.NonZeroBytes-nonZero(pack[headerAndNotes:]) != headerAndNotes-4 || c.Entries+c.Rows != len(entries) {
			t.Fatalf("%+v for %d bytes, %d of them not zero", c, len(pack), nonZero(pack))
		}
	})
}

func FuzzDecodePack(f *testing.F) {
	f.Add(encoded(packOf(Entry{Step: transferOf(account, 1)}, Entry{Step: transferOf(other, 2)}, EntryFor(account, &call.Call{
		Steps: []call.Step{transferOf(other, 3)}, Delivery: call.ByBalance,
	}, 9))))
	f.Fuzz(func(t *testing.T, pack []byte) {
		entries, err := DecodePack(laneAccount.PackRunPack(pack))
		if len(entries) > len(pack) || err != nil && entries != nil {
			t.Errorf("%d calls from %d bytes: %v", len(entries), len(pack), err)
		}
		for _, e := range entries {
			e.Call(e.To).Content()
		}
		HeaderOf(laneAccount.PackRunPack(pack)).Labels(testWriter.Secret, lane.Slot{}, len(entries))
		if trials, _ := readTrials(pack, 3); len(trials) > 3 {
			t.Errorf("%d trials of 3 calls", len(trials))
		}
	})
}

func TestReceivedMatchesEventsToTransfers(t *testing.T) {
	ann, bob, token := common.Address{1}, common.Address{2}, other
	event := func(from, to common.Address, amount int64) chain.Log {
		return chain.Log{Address: from, Topics: []common.Hash{transferTopic, common.BytesToHash(account[:]), common.BytesToHash(to[:])}, Data: common.BigToHash(big.NewInt(amount)).Bytes()}
	}
	const unknown = -1
	for name, c := range map[string]struct {
		to   []common.Address
		logs []chain.Log
		want []int64
	}{
		"a fee goes elsewhere":     {[]common.Address{ann}, []chain.Log{event(token, bob, 5), event(token, ann, 95)}, []int64{95}},
		"paid twice":               {[]common.Address{ann, bob, ann}, []chain.Log{event(token, ann, 1), event(token, bob, 2), event(token, ann, 3)}, []int64{1, 2, 3}},
		"paid in two parts":        {[]common.Address{ann}, []chain.Log{event(token, ann, 90), event(token, ann, 10)}, []int64{100}},
		"one of two is not logged": {[]common.Address{ann, ann, bob}, []chain.Log{event(token, ann, 1), event(token, bob, 2)}, []int64{unknown, unknown, 2}},
		"another token's event":    {[]common.Address{ann}, []chain.Log{event(account, ann, 100)}, []int64{0}},
	} {
		var transfers []call.Transfer
		for _, to := range c.to {
			transfers = append(transfers, call.Transfer{Token: token, To: to})
		}
		for i, got := range Received(account, transfers, c.logs) {
			if (got == nil) != (c.want[i] == unknown) || got != nil && got.Int64() != c.want[i] {
				t.Errorf("%s: transfer %d received %v, want %d", name, i, got, c.want[i])
			}
		}
	}
}

package abis

import (
	"bytes"
	"encoding/json"
	"math/big"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/math"
	"github.com/ethereum/go-ethereum/crypto"
)

const sampleABI = `[
	{"type": "function", "name": "ignored", "inputs": [{"name": "kind", "type": "Library.Kind"}]},
	{"type": "error", "name": "Late", "inputs": [{"name": "by", "type": "int16"}]},
	{"type": "error", "name": "Late", "inputs": [{"name": "why", "type": "string"}, {"name": "", "type": "uint256[]"}]},
	{"type": "error", "name": "Nested", "inputs": [{"name": "deep", "type": "uint256[][][][][][]"}]},
	{"type": "event", "name": "Filled", "inputs": [
		{"name": "trader", "type": "address", "indexed": true},
		{"name": "market", "type": "string", "indexed": true},
		{"name": "legs", "type": "tuple[]", "components": [{"name": "size", "type": "int128"}, {"name": "note", "type": "string"}]},
		{"name": "pair", "type": "bytes2[2]"},
		{"name": "", "type": "bool"},
		{"name": "pair", "type": "bytes"}
	]}
]`

var holder = common.HexToAddress("0x70997970C51812dc3A010C7d01b50e0d17dc79C8")

func sample(t testing.TB) *Set {
	t.Helper()
	s := new(Set)
	if err := s.Add([]byte(sampleABI)); err != nil {
		t.Fatal(err)
	}
	return s
}

func words(numbers ...int64) (data []byte) {
	for _, n := range numbers {
		data = append(data, math.U256Bytes(big.NewInt(n))...)
	}
	return data
}

func revert(signature string, args ...[]byte) []byte {
	return append(crypto.Keccak256([]byte(signature))[:4], slices.Concat(args...)...)
}

func topics(signature string, more ...common.Hash) []common.Hash {
	return append([]common.Hash{crypto.Keccak256Hash([]byte(signature))}, more...)
}

// filled is a log of the sample's event, as go-ethereum encodes it.
func filled(t testing.TB) ([]common.Hash, []byte) {
	t.Helper()
	const firstEvent = `{"type": "event"`
	_, events, _ := strings.Cut(sampleABI, firstEvent)
	parsed, err := abi.JSON(strings.NewReader("[" + firstEvent + events))
	if err != nil {
		t.Fatal(err)
	}
	type leg struct {
		Size *big.Int
		Note string
	}
	event := parsed.Events["Filled"]
	data, err := event.Inputs.NonIndexed().Pack([]leg{{big.NewInt(-5), "é\u202e;=\""}, {big.NewInt(6), ""}}, [2][2]byte{{1, 2}, {3, 4}}, true, []byte{9})
	if err != nil {
		t.Fatal(err)
	}
	return []common.Hash{event.ID, common.BytesToHash(holder[:]), {7}}, data
}

func TestErrors(t *testing.T) {
	long := revert("Late(string,uint256[])", words(64, 416, 300), bytes.Repeat([]byte("x"), 320), words(0))
	for _, c := range []struct {
		data []byte
		cut  bool
		want string // empty if the data must not decode
	}{
		{revert("ERC721InvalidReceiver(address)", common.LeftPadBytes(holder[:], 32)), false, "ERC721InvalidReceiver(" + holder.Hex() + ")"},
		{revert("EnforcedPause()"), false, "EnforcedPause()"},
		{revert("Late(int16)", words(-32768)), false, "Late(-32768)"},
		{revert("Late(string,uint256[])", words(64, 128, 2), common.RightPadBytes([]byte("\x1b!"), 32), words(2, 7, 8)), false, `Late("\x1b!", [7, 8])`},
		{long[:256], true, `Late("` + strings.Repeat("x", 156) + `...", ...)`},
		{revert("Late(string,uint256[])", words(64, 96, 0, 1<<30, 7)), true, `Late("", [7, ...])`},
		{long[:256], false, ""},
		{revert("Late(int16)", words(32768)), false, ""},
		{revert("Late(int16)", words(-32769)), false, ""},
		{revert("Late(int16)"), false, ""},
		{revert("OwnableInvalidOwner(address)", words(-1)), false, ""},
		{revert("Late(string,uint256[])", words(-1, 64, 0)), true, ""},
		{revert("Unknown()"), false, ""},
	} {
		if got, ok := sample(t).Error(c.data, c.cut); ok != (c.want != "") || ok && got.String() != c.want {
			t.Errorf("%x: got %s (%t), want %s", c.data, got, ok, c.want)
		}
	}
}

func TestEvents(t *testing.T) {
	from, to, transfer := common.BytesToHash(holder[:]), common.Hash{}, "Transfer(address,address,uint256)"
	parties := `"from":"` + holder.Hex() + `","to":"` + common.Address{}.Hex() + `"`
	filledTopics, filledData := filled(t)
	for _, c := range []struct {
		set    *Set
		topics []common.Hash
		data   []byte
		want   string // empty if the log must not decode
	}{
		{nil, topics(transfer, from, to), words(1 << 62), `Transfer{` + parties + `,"value":"4611686018427387904"}`},
		{nil, topics(transfer, from, to, common.Hash{31: 7}), nil, `Transfer{` + parties + `,"tokenId":"7"}`},
		{sample(t), filledTopics, filledData, `Filled{"trader":"` + holder.Hex() + `","market":"` + common.Hash{7}.Hex() +
			`","legs":[{"size":"-5","note":"é\u202e\u003b=\u0022"},{"size":"6","note":""}],"pair":["0x0102","0x0304"],"4":true,"5":"0x09"}`},
		{nil, filledTopics, filledData, ""},
		{sample(t), filledTopics, filledData[:len(filledData)-32], ""},
		{nil, topics(transfer, from, to), nil, ""},
		{nil, topics(transfer, from), words(1, 2), ""},
		{nil, nil, nil, ""},
	} {
		got, ok := c.set.Event(c.topics, c.data)
		args, err := json.Marshal(got.Args)
		if err != nil || ok != (c.want != "") || ok && got.Name+string(args) != c.want {
			t.Errorf("got %s%s (%t, %v), want %s", got.Name, args, ok, err, c.want)
		}
	}
}

func TestTheUsersNamesComeBeforeTheStandardOnes(t *testing.T) {
	var s Set
	if err := s.Add([]byte(`{"abi": [{"type": "event", "name": "URI", "inputs": [
		{"name": "link", "type": "string"}, {"name": "token", "type": "uint", "indexed": true}]},
		{"type": "error", "name": "Rate", "inputs": [{"name": "rate", "type": "fixed168x10"}]}]}`)); err != nil {
		t.Fatal(err)
	}
	event, _ := s.Event(topics("URI(string,uint256)", common.Hash{}), words(32, 0))
	if args, _ := json.Marshal(event.Args); string(args) != `{"link":"","token":"0"}` {
		t.Errorf("got %s", args)
	}
	if rate, _ := s.Error(revert("Rate(fixed168x10)", words(-15e9)), false); rate.String() != "Rate(-1.5000000000)" {
		t.Errorf("got %s", rate)
	}
}

// Six levels of 100 offsets that all lead to the next level would decode to 10^12 numbers.
func TestSharedOffsetsCannotMultiplyTheWork(t *testing.T) {
	const width = 100
	level := append(words(width), bytes.Repeat(words(width*wordBytes), width)...)
	if _, ok := sample(t).Error(revert("Nested(uint256[][][][][][])", words(32), bytes.Repeat(level, 6)), true); ok {
		t.Error("it was decoded")
	}
}

func TestBadFilesNameTheCause(t *testing.T) {
	errorOf := func(input string) string { return `[{"type": "error", "name": "E", "inputs": [` + input + `]}]` }
	for file, want := range map[string]string{
		" \n":                         "it is empty",
		"[\n{},\n]":                   "line 3 is not JSON",
		"| Type | Signature |":        "line 1 is not JSON",
		`{"bytecode": "0x"}`:          `under "abi"`,
		`{"abi": "[]"}`:               `under "abi"`,
		`null`:                        `under "abi"`,
		`["error E()"]`:               "entry 1 of the ABI is not an object",
		`[{"to": "0x00"}]`:            "entry 1 of the ABI is not an object",
		`[{"type": "Error"}]`:         `unknown type "Error"`,
		`[{"type": "event"}]`:         "is an event without a valid name",
		errorOf(`{"type":"uint7"}`):   `(error E) has the type "uint7"`,
		errorOf(`{"type":"bool[0]"}`): `has the type "bool[0]"`,
		errorOf(`{"type":"tuple"}`):   "a tuple without",
		errorOf(`{"type":"bool` + strings.Repeat("[]", 40) + `"}`): "more than 32 levels",
	} {
		if err := new(Set).Add([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", file, err, want)
		}
	}
}

func TestStandardErrorsAreOpenZeppelins(t *testing.T) {
	declared := regexp.MustCompile(`(?m)^\s*error (\w+\(.*\));`)
	name := regexp.MustCompile(` \w+([,)]) ?`)
	const root = "../../lib/node_modules/@openzeppelin/contracts/"
	// Version 5.0 had these.
	theirs := []string{"AddressInsufficientBalance(address)", "FailedInnerCall()", "MathOverflowedMulDiv()"}
	var erc6093 []string
	err := filepath.WalkDir(root, func(path string, _ os.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".sol" {
			return err
		}
		source, err := os.ReadFile(path)
		for _, match := range declared.FindAllStringSubmatch(string(source), -1) {
			signature := name.ReplaceAllString(match[1], "$1")
			if theirs = append(theirs, signature); strings.HasSuffix(path, "IERC6093.sol") {
				erc6093 = append(erc6093, signature)
			}
		}
		return err
	})
	if err != nil || len(erc6093) != 21 {
		t.Fatalf("found %d errors of ERC-6093 (%v); run `make tools`", len(erc6093), err)
	}
	for signature := range strings.FieldsSeq(standardErrors) {
		if !slices.Contains(theirs, signature) {
			t.Errorf("OpenZeppelin has no %s", signature)
		}
	}
	for _, signature := range erc6093 {
		if _, ok := (*Set)(nil).Error(revert(signature, words(1, 2, 3, 4)), false); !ok {
			t.Errorf("%s is not decoded", signature)
		}
	}
}

// FuzzDecode decodes any data as every error and event of any file.
func FuzzDecode(f *testing.F) {
	_, data := filled(f)
	f.Add([]byte(sampleABI), data, false)
	f.Add([]byte(`{"abi":`+sampleABI+`}`), words(32, 2, 64, 64, 1, 32, 0), true)
	f.Add([]byte(`[{"type":"error","name":"E","inputs":[{"type":"uint8[999999999][999999999]"}]}]`), words(1, 2), true)
	f.Fuzz(func(t *testing.T, file, data []byte, cut bool) {
		var s Set
		if s.Add(file) != nil {
			return
		}
		check := func(decoded Decoded, ok bool) {
			encoded, err := json.Marshal(decoded.Args)
			if text := decoded.String(); ok && (err != nil || !utf8.Valid(encoded) || !utf8.ValidString(text) || len(text) > (len(data)+1024)*len(file)) {
				t.Errorf("decoded to %q and %q (%v)", text, encoded, err)
			}
		}
		for selector := range s.errors {
			check(s.Error(append(selector[:], data...), cut))
		}
		for topic := range s.events {
			for indexed := range 4 {
				check(s.Event(append([]common.Hash{topic}, make([]common.Hash, indexed)...), data))
			}
		}
	})
}

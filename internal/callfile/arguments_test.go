package callfile

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math/big"
	"reflect"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"pgregory.net/rapid"
)

func encodeCall(signature, args string) ([]byte, error) {
	f, err := parseSignature(signature)
	if err != nil {
		return nil, err
	}
	parsed, err := new(valueParser).parse([]byte(expandNames(args)))
	if err != nil {
		return nil, err
	}
	return f.encode(&parsed)
}

func drawType(t *rapid.T, depth int) abi.ArgumentMarshaling {
	shape := 0
	if depth > 0 {
		shape = rapid.IntRange(0, 3).Draw(t, "shape")
	}
	switch shape {
	case 1, 2:
		array := drawType(t, depth-1)
		array.Type += rapid.SampledFrom([]string{"[]", "[1]", "[3]"}).Draw(t, "length")
		return array
	case 3:
		tuple := abi.ArgumentMarshaling{Type: "tuple"}
		for i := range rapid.IntRange(1, 3).Draw(t, "members") {
			member := drawType(t, depth-1)
			member.Name = fmt.Sprint("m", i)
			tuple.Components = append(tuple.Components, member)
		}
		return tuple
	}
	return abi.ArgumentMarshaling{Type: rapid.SampledFrom([]string{
		"uint8", "uint64", "uint72", "uint256", "int8", "int24", "int256", "address", "bool", "bytes1", "bytes32", "function", "bytes", "string",
	}).Draw(t, "type")}
}

// drawValue fills target as go-ethereum wants it, and returns the same as JSON.
func drawValue(t *rapid.T, kind *abi.Type, target reflect.Value) string {
	var items []string
	switch kind.T {
	case abi.SliceTy, abi.ArrayTy:
		if kind.T == abi.SliceTy {
			length := rapid.IntRange(0, 3).Draw(t, "length")
			target.Set(reflect.MakeSlice(target.Type(), length, length))
		}
		for i := range target.Len() {
			items = append(items, drawValue(t, kind.Elem, target.Index(i)))
		}
	case abi.TupleTy:
		for i, member := range kind.TupleElems {
			items = append(items, drawValue(t, member, target.Field(i)))
		}
	case abi.UintTy, abi.IntTy:
		n := new(big.Int).SetBytes(rapid.SliceOfN(rapid.Byte(), kind.Size/8, kind.Size/8).Draw(t, "number"))
		if kind.T == abi.IntTy {
			n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(kind.Size-1)))
		}
		if err := json.Unmarshal([]byte(n.String()), target.Addr().Interface()); err != nil {
			t.Fatal(err)
		}
		return n.String()
	case abi.BoolTy:
		target.SetBool(rapid.Bool().Draw(t, "bool"))
		return fmt.Sprint(target.Bool())
	case abi.StringTy:
		target.SetString(strings.ReplaceAll(rapid.String().Draw(t, "string"), "$", ""))
		text, _ := json.Marshal(target.String())
		return string(text)
	case abi.BytesTy:
		target.SetBytes(rapid.SliceOfN(rapid.Byte(), 0, 70).Draw(t, "bytes"))
		return `"` + hexutil.Encode(target.Bytes()) + `"`
	default:
		copy(target.Bytes(), rapid.SliceOfN(rapid.Byte(), target.Len(), target.Len()).Draw(t, "fixed bytes"))
		return `"` + hexutil.Encode(target.Bytes()) + `"`
	}
	return "[" + strings.Join(items, ",") + "]"
}

func TestEncodingAgreesWithGoEthereum(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var (
			inputs abi.Arguments
			values []any
			args   []string
		)
		for range rapid.IntRange(0, 4).Draw(t, "parameters") {
			drawn := drawType(t, 3)
			kind, err := abi.NewType(drawn.Type, "", drawn.Components)
			if err != nil {
				t.Fatal(err)
			}
			target := reflect.New(kind.GetType()).Elem()
			args = append(args, drawValue(t, &kind, target))
			inputs, values = append(inputs, abi.Argument{Type: kind}), append(values, target.Interface())
		}
		method := abi.NewMethod("f", "f", abi.Function, "", false, false, inputs, nil)
		want, err := inputs.Pack(values...)
		if err != nil {
			t.Fatal(err)
		}
		got, err := encodeCall(method.Sig, "["+strings.Join(args, ",")+"]")
		if err != nil || !bytes.Equal(got, append(method.ID, want...)) {
			t.Fatalf("%s%v gave %x, %v; want %x%x", method.Sig, args, got, err, method.ID, want)
		}
	})
}

func TestSpellingsOfOneCall(t *testing.T) {
	want, err := encodeCall("fill((address,uint256)[],int256,bool)", `[[["$ANN",1000]],-16,true]`)
	equal(t, err, nil)
	for signature, args := range map[string]string{
		" fill ( (address, uint)[] , int, bool ) ":                                                     `[[["$ANN","1000"]],"-0x10","true"]`,
		"fill(tuple(address to, uint qty)[] legs, int skew, bool now)":                                 `{"now":true,"skew":-16,"legs":[{"qty":1e3,"to":"$ANN"}]}`,
		"function fill((address payable,uint)[] calldata legs,int,bool) external returns (uint left);": `[[["$ANN","0x3e8"]],-16.0,true]`,
	} {
		if got, err := encodeCall(signature, args); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s gave %x, %v; want %x", signature, got, err, want)
		}
	}
}

func TestFixedPoint(t *testing.T) {
	got, err := encodeCall("f(ufixed16x2,fixed)", `["2.55",-1e-18]`)
	equal(t, err, nil)
	equal(t, hex.EncodeToString(got), hex.EncodeToString(selectorOf("f(ufixed16x2,fixed128x18)"))+zeros(62)+"ff"+strings.Repeat("f", 64))
}

func TestBadArguments(t *testing.T) {
	for _, test := range [][3]string{
		{"transfer", `[]`, "not a signature"},
		{"f(uint256", `[1]`, "not a signature"},
		{"f(uint256))", `[1]`, "not a signature"},
		{"f(uint256,)", `[1]`, "where an ABI type belongs"},
		{"f(address uint256)", `["$ANN"]`, "lacks a comma"},
		{"f(uint7)", `[1]`, `"uint7"`},
		{"f(uint264)", `[1]`, `"uint264"`},
		{"f(bytes33)", `[1]`, `"bytes33"`},
		{"f(Order)", `[1]`, "struct as a tuple"},
		{"f(uint8[0])", `[[]]`, "length"},
		{"f(uint8[01])", `[[1]]`, "length"},
		{"f(uint8" + strings.Repeat("[]", MaxDepth) + ")", `[[]]`, "32 levels"},
		{"f" + strings.Repeat("(", 4000), `[]`, "32 levels"},
		{"f(uint8)", `[]`, "args has 0 values, and (uint8) takes 1"},
		{"f()", `[1]`, "takes 0"},
		{"f(uint8)", `1`, "must be an array"},
		{"f(uint8)", `[256]`, `args[0] "256" is out of range for uint8`},
		{"f(uint8)", `[-1]`, "out of range"},
		{"f(int8)", `[128]`, "out of range"},
		{"f(int8)", `[-129]`, "out of range"},
		{"f(uint256)", `[1.5]`, "not a whole number"},
		{"f(uint256)", `[null]`, "not a plain decimal"},
		{"f(uint256)", `[[]]`, "not a plain decimal"},
		{"f(uint256)", `["0x"]`, "not a hex number"},
		{"f(bool)", `[1]`, "true or false"},
		{"f(string)", `[5]`, "must be a string"},
		{"f(bytes)", `["hello"]`, "must be 0x"},
		{"f(bytes4)", `["0x01"]`, "has 1 bytes"},
		{"f(uint8[2])", `[[1]]`, "takes 2"},
		{"f(bool,(uint8,address)[])", `[true,[[1,"$ANN"],[2,"0x12"]]]`, `args[1][1][1] "0x12" has 2 digits`},
		{"f((uint8 a))", `[{"b":1}]`, `key "b"`},
		{"f(uint8 a,uint8 b)", `{"a":1}`, "takes 2"},
		{"f(uint8[])", `[[` + strings.Repeat("0,", 4096) + `0]]`, "128 KiB"},
	} {
		if _, err := encodeCall(test[0], test[1]); err == nil || !strings.Contains(err.Error(), test[2]) {
			t.Errorf("%.40s with %.40s gave %v, want %q", test[0], test[1], err, test[2])
		}
	}
}

func FuzzSignature(f *testing.F) {
	f.Add("function f((address to, uint[2] n)[] calldata legs, bytes) returns (bool)", `[[{"to":"$ANN","n":[1,"0x2"]}],"0x00"]`)
	f.Add("f(fixed8x1,string[])", `[-12.8,["a"]]`)
	f.Fuzz(func(t *testing.T, signature, args string) {
		data, err := encodeCall(signature, args)
		if err != nil {
			return
		}
		parsed, _ := parseSignature(signature)
		again, err := parseSignature("f" + parsed.parameters.canonical)
		if len(data)%wordBytes != 4 || len(signature) < 1000 && (err != nil || again.parameters.canonical != parsed.parameters.canonical) {
			t.Fatalf("%q gave %x, and its canonical form %v", signature, data, err)
		}
	})
}

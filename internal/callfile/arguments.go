package callfile

import (
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/math"

	"github.com/sei-lanes/lanes/internal/call"
)

const (
	wordBytes = 32
	wordBits  = 8 * wordBytes
)

func word(n *big.Int) []byte              { return n.FillBytes(make([]byte, wordBytes)) }
func lengthWord(n int) []byte             { return word(big.NewInt(int64(n))) }
func addressWord(a common.Address) []byte { return common.LeftPadBytes(a[:], wordBytes) }

// padded fills data's last word with zeros.
func padded(data []byte) []byte {
	return common.RightPadBytes(data, (len(data)+wordBytes-1)/wordBytes*wordBytes)
}

// argumentError is a bad value in "args", with its path.
type argumentError struct {
	path  string
	value *value
	fault error
}

func (e *argumentError) Error() string { return e.value.fault("args"+e.path, e.fault).Error() }

// encode returns the calldata for a call to the function. Args is nil if the call gives none.
func (f *function) encode(args *value) ([]byte, error) {
	if args == nil {
		args = &value{kind: jsonArray}
	}
	encoded, err := f.parameters.encode(args)
	return slices.Concat(f.selector, encoded), err
}

func (t *abiType) encode(v *value) ([]byte, error) {
	if t.kind != abiArray && t.kind != abiTuple {
		encoded, err := t.encodeElementary(v)
		if err != nil {
			return nil, &argumentError{value: v, fault: err}
		}
		return encoded, nil
	}
	items, err := t.itemsOf(v)
	if err != nil {
		return nil, &argumentError{value: v, fault: err}
	}
	encoded, err := t.encodeItems(items)
	if t.kind == abiArray && t.size == 0 {
		encoded = append(lengthWord(len(items)), encoded...)
	}
	return encoded, err
}

// itemsOf returns the members of an array or a tuple, in the type's order.
func (t *abiType) itemsOf(v *value) ([]value, error) {
	want := t.size
	if t.kind == abiTuple {
		want = len(t.parts)
	}
	switch byName := v.kind == jsonObject && t.kind == abiTuple; {
	case v.kind != jsonArray && !byName:
		return nil, fmt.Errorf("must be an array, for %s", t.canonical)
	case len(v.items) != want && (t.kind == abiTuple || want > 0):
		return nil, fmt.Errorf("has %d values, and %s takes %d", len(v.items), t.canonical, want)
	case !byName:
		return v.items, nil
	}
	items := make([]value, want)
	for _, member := range v.items {
		at := slices.IndexFunc(t.parts, func(part *abiType) bool { return part.name == member.key })
		if at < 0 || member.key == "" {
			return nil, fmt.Errorf("has key %s, which the signature does not name", quoted(member.key))
		}
		items[at] = member
	}
	return items, nil
}

// encodeItems lays out the heads of the items, then the tails of the dynamic ones.
func (t *abiType) encodeItems(items []value) ([]byte, error) {
	type tail struct {
		head    int // where its offset goes
		encoded []byte
	}
	var (
		tails []tail
		size  int
	)
	out := make([]byte, 0, wordBytes*len(items))
	for i := range items {
		part := t.parts[min(i, len(t.parts)-1)]
		encoded, err := part.encode(&items[i])
		if err != nil {
			if place := new(argumentError); errors.As(err, &place) {
				place.path = fmt.Sprintf("[%d]%s", i, place.path)
			}
			return nil, err
		}
		if size += len(encoded); size > call.MaxDataBytes {
			return nil, ErrTooMuchData
		}
		if part.dynamic {
			tails = append(tails, tail{len(out), encoded})
			encoded = lengthWord(0)
		}
		out = append(out, encoded...)
	}
	for _, tail := range tails {
		copy(out[tail.head:], lengthWord(len(out)))
		out = append(out, tail.encoded...)
	}
	return out, nil
}

func (t *abiType) encodeElementary(v *value) ([]byte, error) {
	switch t.kind {
	case abiAddress:
		address, err := parseAddress(v.text)
		return addressWord(address), err
	case abiBool:
		truth, err := parseBool(v)
		if truth {
			return word(common.Big1), err
		}
		return word(common.Big0), err
	case abiFixedBytes:
		data, err := parseBytes(v)
		if err == nil && len(data) != t.size {
			err = fmt.Errorf("has %d bytes, and %s takes %d", len(data), t.canonical, t.size)
		}
		return padded(data), err
	case abiBytes:
		data, err := parseBytes(v)
		return append(lengthWord(len(data)), padded(data)...), err
	case abiString:
		if v.kind != jsonString {
			return nil, errors.New("must be a string")
		}
		return append(lengthWord(len(v.text)), padded([]byte(v.text))...), nil
	default:
		return t.encodeNumber(v)
	}
}

func (t *abiType) encodeNumber(v *value) ([]byte, error) {
	n, err := parseScaled(v.text, t.decimals)
	if err != nil {
		return nil, err
	}
	fits := n.Sign() >= 0 && n.BitLen() <= t.size
	if t.kind == abiInt {
		// In two's complement, -2^k takes as many bits as 2^k - 1.
		fits = n.BitLen() < t.size || n.Sign() < 0 && new(big.Int).Not(n).BitLen() < t.size
	}
	if !fits {
		return nil, fmt.Errorf("is out of range for %s", t.canonical)
	}
	return math.U256Bytes(n), nil
}

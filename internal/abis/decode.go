package abis

import (
	"math/big"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/common/math"
)

const (
	wordBytes = 32
	ellipsis  = "..."
)

// decoder reads ABI-encoded values. After a failure it returns values that mean nothing.
type decoder struct {
	// budget is how many more bytes may be read. It starts at the length of the data, since a compiler's
	// encoding uses each byte once. Offsets that all lead to the same bytes could otherwise multiply
	// the work at every level of nesting.
	budget int
	cut    bool // the data may end early
	failed bool
}

// frame is the encoding of a tuple or an array. Offsets inside it count from its start.
type frame struct {
	data []byte
	next int
}

func decodeError(inputs *parameter, data []byte, cut bool) (Value, bool) {
	d := decoder{budget: len(data), cut: cut}
	args := d.members(inputs, &frame{data: data})
	return args, !d.failed
}

func decodeEvent(inputs *parameter, topics []common.Hash, data []byte) (Value, bool) {
	d, body := decoder{budget: len(data)}, &frame{data: data}
	args := Value{kind: tuple}
	for _, p := range inputs.parts {
		var arg Value
		switch {
		case !p.indexed:
			arg = d.value(p, body)
		case len(topics) == 0:
			return Value{}, false
		default:
			arg, topics = d.topic(p, topics[0]), topics[1:]
		}
		arg.name = p.name
		args.parts = append(args.parts, arg)
	}
	return args, !d.failed && len(topics) == 0
}

// topic reads an indexed argument. A log has only the hash of one that is not a single word.
func (d *decoder) topic(p *parameter, topic common.Hash) Value {
	if p.dynamic || p.kind == array || p.kind == tuple {
		return Value{kind: fixedBytes, text: topic.Hex()}
	}
	return d.scalar(p, topic[:])
}

// value reads the next value of a frame.
func (d *decoder) value(p *parameter, f *frame) Value {
	if p.dynamic {
		offset, ok := d.count(f)
		if !ok {
			return missing
		}
		f = &frame{data: f.data[min(offset, len(f.data)):]}
	}
	switch p.kind {
	case tuple:
		return d.members(p, f)
	case array:
		return d.elements(p, f)
	case dynamicBytes, text:
		return d.byteString(p, f)
	default:
		word, whole := d.take(f, wordBytes)
		if !whole {
			return missing
		}
		return d.scalar(p, word)
	}
}

func (d *decoder) members(p *parameter, f *frame) Value {
	v := Value{kind: tuple, parts: make([]Value, len(p.parts))}
	for i, part := range p.parts {
		v.parts[i] = d.value(part, f)
		v.parts[i].name = part.name
	}
	return v
}

func (d *decoder) elements(p *parameter, f *frame) Value {
	length := p.size
	if length == 0 {
		var ok bool
		if length, ok = d.count(f); !ok {
			return missing
		}
		f = &frame{data: f.data[f.next:]}
	}
	v := Value{kind: array}
	for len(v.parts) < length && !d.failed {
		if f.next == len(f.data) {
			d.failed = !d.cut
			v.parts = append(v.parts, missing)
			break
		}
		v.parts = append(v.parts, d.value(p.parts[0], f))
	}
	return v
}

func (d *decoder) byteString(p *parameter, f *frame) Value {
	length, ok := d.count(f)
	if !ok {
		return missing
	}
	content, whole := d.take(f, length)
	v := Value{kind: p.kind}
	if p.kind == text {
		v.text = strings.ToValidUTF8(string(content), "\uFFFD")
	} else {
		v.text = hexutil.Encode(content)
	}
	if !whole {
		v.text += ellipsis
	}
	return v
}

// scalar reads a value of one word. Bits that its type does not use must be as a compiler leaves them,
// or the data is not of this type.
func (d *decoder) scalar(p *parameter, word []byte) Value {
	v, number := Value{kind: p.kind}, new(big.Int).SetBytes(word)
	var fits bool
	switch p.kind {
	case address:
		v.text, fits = common.BytesToAddress(word).Hex(), number.BitLen() <= 8*common.AddressLength
	case boolean:
		if v.text, fits = "false", number.BitLen() <= 1; number.Sign() > 0 {
			v.text = "true"
		}
	case fixedBytes:
		v.text, fits = hexutil.Encode(word[:p.size]), !slices.ContainsFunc(word[p.size:], func(b byte) bool { return b != 0 })
	case signed:
		magnitude := number
		if word[0] >= 0x80 {
			number.Sub(number, math.BigPow(2, 8*wordBytes))
			magnitude = new(big.Int).Not(number)
		}
		v.text, fits = decimal(number, p.decimals), magnitude.BitLen() < p.size
	default:
		v.text, fits = decimal(number, p.decimals), number.BitLen() <= p.size
	}
	d.failed = d.failed || !fits
	return v
}

func decimal(number *big.Int, decimals int) string {
	if decimals == 0 {
		return number.String()
	}
	return new(big.Rat).SetFrac(number, math.BigPow(10, int64(decimals))).FloatString(decimals)
}

// count reads an offset or a length.
func (d *decoder) count(f *frame) (int, bool) {
	word, whole := d.take(f, wordBytes)
	if !whole {
		return 0, false
	}
	number := new(big.Int).SetBytes(word)
	d.failed = d.failed || number.BitLen() > 31
	return int(number.Int64()), !d.failed
}

// take returns the next bytes of a frame, and whether it had as many as were wanted.
func (d *decoder) take(f *frame, size int) (taken []byte, whole bool) {
	taken = f.data[f.next:]
	taken, whole = taken[:min(size, len(taken))], size <= len(taken)
	f.next += len(taken)
	d.budget -= len(taken)
	if d.failed = d.failed || d.budget < 0 || !whole && !d.cut; d.failed {
		return nil, false
	}
	return taken, whole
}

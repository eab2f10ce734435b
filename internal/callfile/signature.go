package callfile

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sei-lanes/lanes/internal/call"
)

// This package parses signatures and encodes arguments itself. go-ethereum's parser accepts neither
// parameter names nor fixed arrays of tuples, and its encoder needs Go values built by reflection.

type abiKind uint8

const (
	abiUint abiKind = iota // and ufixed
	abiInt                 // and fixed
	abiAddress
	abiBool
	abiFixedBytes // and function
	abiBytes
	abiString
	abiArray
	abiTuple
)

// abiType is one parameter of a function.
type abiType struct {
	kind      abiKind
	name      string // the parameter's, if the signature gives it
	canonical string // as the selector hashes it
	size      int    // a number's bits, fixed bytes, or an array's elements (zero for any number)
	decimals  uint8  // of a fixed-point number
	parts     []*abiType
	dynamic   bool
	depth     int
}

type function struct {
	selector   []byte
	parameters *abiType
}

const longestSignature = 8 << 10

var (
	signatureToken = regexp.MustCompile(`[\w$]+|\S`)
	identifier     = regexp.MustCompile(`^[A-Za-z_$][\w$]*$`)
	sizedType      = regexp.MustCompile(`^(u?int|bytes|u?fixed)([1-9]\d{0,2})(?:x([1-9]\d?))?$`)

	typeAliases = map[string]string{"uint": "uint256", "int": "int256", "ufixed": "ufixed128x18", "fixed": "fixed128x18"}
	// These words of a Solidity declaration do not change how the function is called.
	locations = []string{"memory", "calldata", "payable"}
	modifiers = []string{"external", "public", "payable", "nonpayable", "view", "pure", "virtual", "override"}

	errNotASignature = errors.New(`is not a signature, such as "transfer(address,uint256)"`)
)

func selectorOf(signature string) []byte {
	selector := call.Selector(signature)
	return selector[:]
}

// parseSignature reads a canonical signature, or a declaration as Solidity and ethers write it.
func parseSignature(text string) (*function, error) {
	if len(text) > longestSignature {
		return nil, fmt.Errorf("is longer than %d KiB", longestSignature>>10)
	}
	p := signatureParser{tokens: signatureToken.FindAllString(text, -1)}
	p.accept("function")
	name := p.take()
	if !identifier.MatchString(name) || !p.accept("(") {
		return nil, errNotASignature
	}
	parameters, err := p.tuple(1)
	if err != nil {
		return nil, err
	}
	p.skip(modifiers)
	if p.accept("returns") && p.peek() != "(" {
		return nil, errNotASignature
	}
	if p.accept("(") {
		if _, err := p.tuple(1); err != nil {
			return nil, err
		}
	}
	if p.accept(";"); p.peek() != "" {
		return nil, errNotASignature
	}
	return &function{selectorOf(name + parameters.canonical), parameters}, nil
}

type signatureParser struct{ tokens []string }

func (p *signatureParser) peek() string { return cellAt(p.tokens, 0) }

func (p *signatureParser) take() string {
	token := p.peek()
	p.tokens = p.tokens[min(1, len(p.tokens)):]
	return token
}

func (p *signatureParser) accept(token string) bool {
	return p.peek() == token && p.take() == token
}

func (p *signatureParser) skip(words []string) {
	for slices.Contains(words, p.peek()) {
		p.take()
	}
}

// tuple reads what follows an opening parenthesis.
func (p *signatureParser) tuple(depth int) (*abiType, error) {
	if depth > MaxDepth {
		return nil, errTypeTooDeep
	}
	tuple := &abiType{kind: abiTuple}
	var canonical []string
	for !p.accept(")") {
		if len(tuple.parts) > 0 && !p.accept(",") {
			return nil, errNotASignature
		}
		part, err := p.parameter(depth)
		if err != nil {
			return nil, err
		}
		tuple.parts, canonical = append(tuple.parts, part), append(canonical, part.canonical)
		tuple.dynamic, tuple.depth = tuple.dynamic || part.dynamic, max(tuple.depth, part.depth+1)
	}
	if tuple.depth > MaxDepth {
		return nil, errTypeTooDeep
	}
	tuple.canonical = "(" + strings.Join(canonical, ",") + ")"
	return tuple, nil
}

var errTypeTooDeep = fmt.Errorf("nests types more than %d levels deep", MaxDepth)

func (p *signatureParser) parameter(depth int) (t *abiType, err error) {
	if p.accept("tuple"); p.accept("(") {
		t, err = p.tuple(depth + 1)
	} else {
		t, err = elementaryType(p.take())
	}
	for err == nil && p.accept("[") {
		t, err = p.arrayOf(t)
	}
	if err != nil {
		return nil, err
	}
	if p.skip(locations); identifier.MatchString(p.peek()) {
		t.name = p.take()
		if _, err := elementaryType(t.name); err == nil {
			return nil, errors.New("lacks a comma between two types")
		}
	}
	return t, nil
}

// arrayOf reads what follows an opening bracket.
func (p *signatureParser) arrayOf(element *abiType) (*abiType, error) {
	array := &abiType{kind: abiArray, parts: []*abiType{element}, depth: element.depth + 1}
	length := ""
	if !p.accept("]") {
		length = p.take()
		array.size, _ = strconv.Atoi(length)
		if array.size < 1 || array.size > call.MaxDataBytes || length[0] == '0' || !p.accept("]") {
			return nil, errors.New("has an array whose length is not possible")
		}
	}
	if array.depth > MaxDepth {
		return nil, errTypeTooDeep
	}
	array.canonical, array.dynamic = element.canonical+"["+length+"]", element.dynamic || length == ""
	return array, nil
}

func elementaryType(name string) (*abiType, error) {
	if full, isAlias := typeAliases[name]; isAlias {
		name = full
	}
	t := &abiType{canonical: name}
	switch name {
	case "address":
		t.kind = abiAddress
	case "bool":
		t.kind = abiBool
	case "bytes":
		t.kind, t.dynamic = abiBytes, true
	case "string":
		t.kind, t.dynamic = abiString, true
	case "function":
		t.kind, t.size = abiFixedBytes, 24
	default:
		if !t.readSized(name) {
			return nil, fmt.Errorf("has %s where an ABI type belongs; write a struct as a tuple, an enum as uint8 and a contract as address", quoted(name))
		}
	}
	return t, nil
}

// readSized reads the likes of uint64, bytes4 and fixed128x18.
func (t *abiType) readSized(name string) bool {
	parts := sizedType.FindStringSubmatch(name)
	if parts == nil || strings.HasSuffix(parts[1], "fixed") != (parts[3] != "") {
		return false
	}
	t.size, _ = strconv.Atoi(parts[2])
	if parts[1] == "bytes" {
		t.kind = abiFixedBytes
		return t.size <= wordBytes
	}
	if parts[1][0] != 'u' {
		t.kind = abiInt
	}
	decimals, _ := strconv.ParseUint(parts[3], 10, 8)
	t.decimals = uint8(decimals)
	return t.size%8 == 0 && t.size <= wordBits && t.decimals <= 80
}

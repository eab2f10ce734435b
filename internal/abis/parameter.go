package abis

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// maxDepth is how deeply arrays and tuples may nest.
const maxDepth = 32

type kind uint8

const (
	unsigned kind = iota // uint and ufixed
	signed               // int and fixed
	address
	boolean
	fixedBytes // and function
	dynamicBytes
	text
	array
	tuple
)

// parameter is a checked ABI type, with the name that it has in its tuple.
type parameter struct {
	kind      kind
	name      string
	canonical string // as a signature spells the type
	indexed   bool
	dynamic   bool
	size      int          // a number's bits, fixed bytes, or an array's elements (zero for any number)
	decimals  int          // of a fixed-point number
	parts     []*parameter // a tuple's members, or an array's one element type
}

// input is a parameter as an ABI file writes it.
type input struct {
	Name       string  `json:"name"`
	Type       string  `json:"type"`
	Indexed    bool    `json:"indexed"`
	Components []input `json:"components"`
}

var (
	arrayType = regexp.MustCompile(`^(.+)\[([1-9]\d{0,8})?\]$`)
	sizedType = regexp.MustCompile(`^(u?int|bytes|u?fixed)([1-9]\d{0,2})(?:x([1-9]\d?))?$`)

	plainTypes = map[string]parameter{
		"address":  {kind: address},
		"bool":     {kind: boolean},
		"function": {kind: fixedBytes, size: 24},
		"bytes":    {kind: dynamicBytes, dynamic: true},
		"string":   {kind: text, dynamic: true},
	}
	typeAliases = map[string]string{"uint": "uint256", "int": "int256"}
)

// newTuple checks a list of inputs. One that has no name of its own is named by its position, from 0.
func newTuple(inputs []input, depth int) (*parameter, error) {
	p := &parameter{kind: tuple}
	types, taken := make([]string, len(inputs)), map[string]bool{}
	for i, in := range inputs {
		part, err := newParameter(in.Type, in.Components, depth+1)
		if err != nil {
			return nil, err
		}
		if part.name, part.indexed = in.Name, in.Indexed; !identifier.MatchString(in.Name) || taken[in.Name] {
			part.name = strconv.Itoa(i)
		}
		taken[part.name], types[i] = true, part.canonical
		p.parts, p.dynamic = append(p.parts, part), p.dynamic || part.dynamic
	}
	p.canonical = "(" + strings.Join(types, ",") + ")"
	return p, nil
}

// newParameter refuses empty tuples and arrays of length 0, as compilers do. So every value takes at
// least a word of data, which the decoder's bound on its work relies on.
func newParameter(typeName string, components []input, depth int) (*parameter, error) {
	if depth > maxDepth {
		return nil, fmt.Errorf("nests types more than %d levels deep", maxDepth)
	}
	if match := arrayType.FindStringSubmatch(typeName); match != nil {
		element, err := newParameter(match[1], components, depth+1)
		if err != nil {
			return nil, err
		}
		length, _ := strconv.Atoi(match[2]) // zero if there is none
		return &parameter{
			kind: array, canonical: element.canonical + "[" + match[2] + "]",
			dynamic: element.dynamic || length == 0, size: length, parts: []*parameter{element},
		}, nil
	}
	if typeName == "tuple" {
		if len(components) == 0 {
			return nil, fmt.Errorf("has a tuple without %q", "components")
		}
		return newTuple(components, depth)
	}
	if full, isAlias := typeAliases[typeName]; isAlias {
		typeName = full
	}
	p, known := plainTypes[typeName]
	if !known {
		if p, known = sized(typeName); !known {
			return nil, fmt.Errorf("has the type %.40q, which is not an ABI type", typeName)
		}
	}
	p.canonical = typeName
	return &p, nil
}

// sized reads the likes of uint64, bytes4 and fixed168x10.
func sized(typeName string) (p parameter, ok bool) {
	match := sizedType.FindStringSubmatch(typeName)
	if match == nil || strings.HasSuffix(match[1], "fixed") != (match[3] != "") {
		return p, false
	}
	p.size, _ = strconv.Atoi(match[2])
	p.decimals, _ = strconv.Atoi(match[3]) // zero if there are none
	switch match[1] {
	case "bytes":
		p.kind = fixedBytes
		return p, p.size <= wordBytes
	case "int", "fixed":
		p.kind = signed
	}
	return p, p.size%8 == 0 && p.size <= 8*wordBytes
}

package callfile

import (
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/units"
)

var (
	stepKeys = []string{"to", "value", "data", "function", "args"}
	callKeys = slices.Concat(stepKeys, []string{"calls", "id", "order", "gas", "simulate", "deadline"})

	unitDecimals = map[string]uint8{"wei": 0, "gwei": units.Gwei, "ether": units.Ether, "eth": units.Ether, "sei": units.Ether}
)

const (
	// lastDeadline ends the year 9999, which also tells seconds from milliseconds.
	lastDeadline    = 253402300799
	cachedFunctions = 256
)

// callParser turns JSON objects into calls.
type callParser struct {
	account   common.Address
	values    valueParser
	functions map[string]*function
}

func newCallParser(account common.Address) *callParser {
	return &callParser{account: account, functions: map[string]*function{}}
}

// object is a JSON object whose keys are all known.
type object []value

func objectOf(v *value, keys []string) (object, error) {
	if v.kind != jsonObject {
		return nil, errors.New(`a call is a JSON object, such as {"to":"0x...","data":"0x..."}`)
	}
	for _, member := range v.items {
		if !slices.Contains(keys, member.key) {
			return nil, fmt.Errorf("unknown key %s; the keys are %s", quoted(member.key), strings.Join(keys, ", "))
		}
	}
	return v.items, nil
}

// get returns nil for a key that is absent or null.
func (o object) get(key string) *value {
	for i := range o {
		if o[i].key == key && o[i].kind != jsonNull {
			return &o[i]
		}
	}
	return nil
}

// field parses the value under key into target, if there is one.
func field[T any](o object, key string, target *T, parse func(*value) (T, error)) (err error) {
	v := o.get(key)
	if v == nil {
		return nil
	}
	if *target, err = parse(v); err != nil {
		return v.fault(key, err)
	}
	return nil
}

func firstError(errs ...error) error {
	if at := slices.IndexFunc(errs, func(err error) bool { return err != nil }); at >= 0 {
		return errs[at]
	}
	return nil
}

func (p *callParser) parse(text []byte) (*call.Call, error) {
	parsed, err := p.values.parse(text)
	if err != nil {
		return nil, err
	}
	o, err := objectOf(&parsed, callKeys)
	if err != nil {
		return nil, err
	}
	c, simulate := new(call.Call), true
	err = firstError(
		field(o, "id", &c.ID, parseName),
		field(o, "order", &c.Order, parseName),
		field(o, "gas", &c.Gas, parseGas),
		field(o, "deadline", &c.Deadline, parseDeadline),
		field(o, "simulate", &simulate, parseBool),
	)
	if err != nil {
		return nil, err
	}
	if c.SkipSimulation = !simulate; c.SkipSimulation && c.Gas == 0 {
		return nil, errors.New(`"simulate":false needs "gas", since simulation is what measures it`)
	}
	if c.Steps, err = p.steps(o); err != nil {
		return nil, err
	}
	size := 0
	for _, step := range c.Steps {
		size += len(step.Data)
	}
	if size > call.MaxDataBytes {
		return nil, errTooMuchData
	}
	if c.Value().BitLen() > call.MaxValueBits {
		return nil, fmt.Errorf("the values add up to more than %d bits", call.MaxValueBits)
	}
	return c, nil
}

var errTooMuchData = fmt.Errorf("a call may have at most %d KiB of data", call.MaxDataBytes>>10)

func (p *callParser) steps(o object) ([]call.Step, error) {
	list := o.get("calls")
	if list == nil {
		step, err := p.step(o)
		return []call.Step{step}, err
	}
	for _, key := range stepKeys {
		if o.get(key) != nil {
			return nil, fmt.Errorf(`%q cannot stand beside "calls"; move it into one of them`, key)
		}
	}
	if list.kind != jsonArray || len(list.items) == 0 {
		return nil, errors.New(`"calls" must be an array of at least one call`)
	}
	steps := make([]call.Step, len(list.items))
	for i := range list.items {
		item, err := objectOf(&list.items[i], stepKeys)
		if err == nil {
			steps[i], err = p.step(item)
		}
		if err != nil {
			return nil, fmt.Errorf("calls[%d]: %w", i, err)
		}
	}
	return steps, nil
}

func (p *callParser) step(o object) (call.Step, error) {
	var (
		step call.Step
		f    *function
	)
	if o.get("to") == nil {
		return step, errors.New(`"to" is missing`)
	}
	err := firstError(
		field(o, "to", &step.To, p.parseTarget),
		field(o, "value", &step.Value, parseValue),
		field(o, "data", &step.Data, parseData),
		field(o, "function", &f, p.parseFunction),
	)
	switch args := o.get("args"); {
	case err != nil:
	case f != nil && o.get("data") != nil:
		err = errors.New(`give either "data" or "function", not both`)
	case f != nil:
		step.Data, err = f.encode(args)
	case args != nil:
		err = errors.New(`"args" needs "function"`)
	}
	return step, err
}

func (p *callParser) parseTarget(v *value) (common.Address, error) {
	to, err := parseAddress(v.text)
	if err != nil {
		return to, err
	}
	return to, checkDestination(to, p.account)
}

func (p *callParser) parseFunction(v *value) (*function, error) {
	if f := p.functions[v.text]; f != nil {
		return f, nil
	}
	f, err := parseSignature(v.text)
	if err == nil && len(p.functions) < cachedFunctions {
		p.functions[v.text] = f
	}
	return f, err
}

func parseName(v *value) (string, error) {
	if !v.isScalar() || v.text == "" {
		return "", errors.New("must be a string that is not empty")
	}
	return v.text, checkName(v.text)
}

func parseBool(v *value) (bool, error) {
	if v.text != "true" && v.text != "false" {
		return false, errors.New("must be true or false")
	}
	return v.text == "true", nil
}

func parseGas(v *value) (uint64, error) {
	gas, err := parseScaled(v.text, 0)
	if err != nil || gas.Sign() <= 0 || gas.BitLen() > 32 {
		return 0, fmt.Errorf("must be a whole number from 1 to %d", uint32(math.MaxUint32))
	}
	return gas.Uint64(), nil
}

func parseDeadline(v *value) (uint64, error) {
	seconds, err := units.Parse(v.text, 0)
	if err != nil {
		moment, err := time.Parse(time.RFC3339, v.text)
		if err != nil {
			return 0, errors.New(`must be Unix seconds, or a time with its zone, such as "2027-01-05T12:00:00Z"`)
		}
		seconds = big.NewInt(moment.Unix())
	}
	if seconds.Sign() <= 0 || seconds.Cmp(big.NewInt(lastDeadline)) > 0 {
		return 0, errors.New("is not between 1970 and 9999; give seconds, not milliseconds, or leave it out")
	}
	return seconds.Uint64(), nil
}

// parseValue reads wei, or a number and its unit. Zero is nil.
func parseValue(v *value) (*big.Int, error) {
	text, decimals := v.text, uint8(0)
	if !hasHexPrefix(text) {
		text = strings.TrimRightFunc(v.text, unicode.IsLetter)
		if unit := strings.ToLower(v.text[len(text):]); unit != "" {
			var known bool
			if decimals, known = unitDecimals[unit]; !known {
				return nil, errors.New(`must be wei, or a number with wei, gwei, ether or sei, such as "0.5 ether"`)
			}
		} else if strings.Contains(text, ".") && !strings.ContainsAny(text, "eE") {
			// Even 1.0 is far more likely to mean a coin than a wei.
			return nil, errors.New(`has a decimal point, but without a unit it is wei; add one, as in "0.5 ether"`)
		}
	}
	wei, err := parseScaled(strings.TrimSpace(text), decimals)
	switch {
	case err != nil:
		return nil, err
	case wei.Sign() < 0:
		return nil, errors.New("is negative")
	case wei.BitLen() > call.MaxValueBits:
		return nil, fmt.Errorf("is more than %d bits of wei", call.MaxValueBits)
	case wei.Sign() == 0:
		wei = nil
	}
	return wei, nil
}

func parseData(v *value) ([]byte, error) {
	if v.kind == jsonString && v.text == "" {
		return nil, nil
	}
	return parseBytes(v)
}

func parseBytes(v *value) ([]byte, error) {
	digits, prefixed := cutHexPrefix(v.text)
	data, err := hex.DecodeString(digits)
	if !prefixed || err != nil {
		return nil, errors.New("must be 0x and an even number of hex digits")
	}
	return data, nil
}

// parseScaled reads a signed number times 10^decimals, exactly. It may have an exponent, since
// JSON encoders write large numbers so, and a whole number may be in hex.
func parseScaled(text string, decimals uint8) (*big.Int, error) {
	digits, negative := strings.CutPrefix(text, "-")
	var (
		n   *big.Int
		err error
	)
	if hasHexPrefix(digits) && decimals == 0 {
		var ok bool
		if n, ok = parseDigits(digits); !ok {
			err = errors.New("is not a hex number")
		}
	} else {
		if strings.ContainsAny(digits, "eE") && !strings.Contains(digits, ",") {
			digits, _, _ = expandExponent(digits)
		}
		n, err = units.Parse(digits, decimals)
	}
	if err == nil && negative {
		n.Neg(n)
	}
	return n, err
}

// parseDigits reads an unsigned whole number, in decimal or after 0x.
func parseDigits(text string) (*big.Int, bool) {
	base := 10
	if digits, isHex := cutHexPrefix(text); isHex {
		text, base = digits, 16
	}
	if len(text) > longestNumber || strings.IndexFunc(text, isNotHex) >= 0 {
		return nil, false
	}
	return new(big.Int).SetString(text, base)
}

package callfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
)

var (
	stepKeys = []string{"to", "value", "data", "function", "args"}
	callKeys = slices.Concat(stepKeys, []string{"calls", "id", "order", "gas", "simulate", "deadline", "logs", "priority", "supersede"})
)

const cachedFunctions = 256

// callParser turns JSON objects into calls.
type callParser struct {
	account   common.Address
	logs      bool // for a call that does not say
	values    valueParser
	functions map[string]*function
}

func newCallParser(account common.Address, logs bool) *callParser {
	return &callParser{account: account, logs: logs, functions: map[string]*function{}}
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

func (o object) isNull(key string) bool {
	return slices.ContainsFunc(o, func(member value) bool { return member.key == key && member.kind == jsonNull })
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

func (p *callParser) parse(text []byte) (*call.Call, error) {
	parsed, err := p.values.parse(text)
	if err != nil {
		return nil, err
	}
	o, err := objectOf(&parsed, callKeys)
	if err != nil {
		return nil, err
	}
	c, simulate := &call.Call{Logs: p.logs}, true
	err = cmp.Or(
		field(o, "id", &c.ID, parseName),
		field(o, "order", &c.Order, parseName),
		field(o, "gas", &c.Gas, parseGas),
		field(o, "deadline", &c.Deadline, parseDeadline),
		field(o, "simulate", &simulate, parseBool),
		field(o, "logs", &c.Logs, parseBool),
		field(o, "priority", &c.Urgent, parsePriority),
		field(o, "supersede", &c.Supersede, parseBool),
	)
	if err != nil {
		return nil, err
	}
	if c.Supersede && c.Order == "" {
		return nil, errors.New(`"supersede" needs an "order" key, which says which calls it replaces`)
	}
	if c.SkipSimulation = !simulate; c.SkipSimulation && c.Gas == 0 {
		return nil, errors.New(`"simulate":false needs "gas", since simulation is what measures it`)
	}
	if c.Steps, err = p.steps(o); err != nil {
		return nil, err
	}
	if err := CheckSize(c); err != nil {
		return nil, err
	}
	return c, nil
}

// ErrTooMuchData refuses a call for the size of its data.
var ErrTooMuchData = fmt.Errorf("a call may have at most %d KiB of data", call.MaxDataBytes>>10)

// CheckSize refuses a call whose data or value is more than a pack can hold.
func CheckSize(c *call.Call) error {
	size := 0
	for _, step := range c.Steps {
		size += len(step.Data)
	}
	if size > call.MaxDataBytes {
		return ErrTooMuchData
	}
	if c.Value().BitLen() > call.MaxValueBits {
		return fmt.Errorf("the values add up to more than %d bits", call.MaxValueBits)
	}
	return nil
}

func parsePriority(v *value) (urgent bool, err error) {
	if v.text != "high" && v.text != "normal" {
		return false, errors.New(`it must be "high" or "normal"`)
	}
	return v.text == "high", nil
}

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
	err := cmp.Or(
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
	case step.Value == nil && len(step.Data) == 0 && (o.isNull("value") || o.isNull("data") || o.isNull("function")):
		err = errors.New("a null leaves the call with neither value nor data; did the program that wrote it lose one?")
	}
	return step, err
}

func (p *callParser) parseTarget(v *value) (common.Address, error) {
	return ParseTarget(v.text, p.account)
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

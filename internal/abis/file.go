package abis

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
)

// MaxFileBytes is the size of the largest ABI file. An artifact may carry bytecode and a syntax tree.
const MaxFileBytes = 32 << 20

var (
	identifier = regexp.MustCompile(`^[A-Za-z_$][\w$]{0,255}$`)
	// ignoredTypes are the other entries that an ABI may have.
	ignoredTypes = []string{"", "function", "constructor", "receive", "fallback", "event"}

	errNoABI = errors.New(`it is neither an ABI's array nor an artifact with such an array under "abi"`)
)

// entry is one member of an ABI's array.
type entry struct {
	Type      string  `json:"type"`
	Name      string  `json:"name"`
	Inputs    []input `json:"inputs"`
	Anonymous bool    `json:"anonymous"`
}

// Add reads a JSON ABI, or a Foundry or Hardhat artifact that holds one. It keeps the errors and the
// events, apart from anonymous events, which no topic identifies.
func (s *Set) Add(file []byte) error {
	entries, err := entriesOf(file)
	if err != nil {
		return err
	}
	for i, raw := range entries {
		if err := s.addEntry(raw); err != nil {
			return fmt.Errorf("entry %d of the ABI %w", i+1, err)
		}
	}
	return nil
}

func entriesOf(file []byte) ([]json.RawMessage, error) {
	var artifact struct {
		ABI []json.RawMessage `json:"abi"`
	}
	var err error
	switch start := bytes.TrimSpace(file); {
	case len(start) == 0:
		return nil, errors.New("it is empty")
	case start[0] == '[':
		err = json.Unmarshal(file, &artifact.ABI)
	default:
		err = json.Unmarshal(file, &artifact)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(file[:max(syntax.Offset-1, 0)], []byte("\n"))
		return nil, fmt.Errorf("line %d is not JSON: %w", line, err)
	}
	if err != nil || artifact.ABI == nil {
		return nil, errNoABI
	}
	return artifact.ABI, nil
}

func (s *Set) addEntry(raw json.RawMessage) error {
	var e entry
	// Old compilers leave out the type of a function, but not its inputs.
	if err := json.Unmarshal(raw, &e); err != nil || e.Type == "" && e.Inputs == nil {
		return errors.New(`is not an object with a "type", a "name" and "inputs" as a compiler writes them`)
	}
	switch {
	case e.Type == "error":
		return e.declare(s.addError)
	case e.Type == "event" && !e.Anonymous:
		return e.declare(s.addEvent)
	case slices.Contains(ignoredTypes, e.Type):
		return nil
	}
	return fmt.Errorf("has the unknown type %.40q", e.Type)
}

func (e entry) declare(add func(declaration)) error {
	if !identifier.MatchString(e.Name) {
		return fmt.Errorf("is an %s without a valid name", e.Type)
	}
	inputs, err := newTuple(e.Inputs, 0)
	if err != nil {
		return fmt.Errorf("(%s %s) %w", e.Type, e.Name, err)
	}
	add(declaration{e.Name, inputs})
	return nil
}

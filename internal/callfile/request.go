package callfile

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/sei-lanes/lanes/internal/call"
)

// CallError is what is wrong with one call of a request.
type CallError struct {
	Index int // from 0
	Err   error
}

func (e *CallError) Error() string { return fmt.Sprintf("call %d: %v", e.Index+1, e.Err) }
func (e *CallError) Unwrap() error { return e.Err }

// ParseCalls reads one JSON call or an array of them, by the rules of a file, and stops at the
// first fault. A call without an id keeps an empty one, and a call without "logs" gets the value
// of logs. Its errors are safe to print.
func ParseCalls(body []byte, account common.Address, logs bool) (calls []*call.Call, isArray bool, err error) {
	parser := newCallParser(account, logs)
	if !bytes.HasPrefix(bytes.TrimSpace(body), []byte("[")) {
		c, err := parser.parse(body)
		if err != nil {
			return nil, false, err
		}
		return []*call.Call{c}, false, nil
	}

	decoder := jsontext.NewDecoder(bytes.NewBuffer(body), jsontext.AllowDuplicateNames(true))
	_, err = decoder.ReadToken()
	for err == nil && decoder.PeekKind() != ']' {
		var text jsontext.Value
		if text, err = decoder.ReadValue(); err == nil {
			c, err := parser.parse(text)
			if err != nil {
				return nil, true, &CallError{len(calls), err}
			}
			calls = append(calls, c)
		}
	}
	if err == nil {
		_, err = decoder.ReadToken()
	}
	switch {
	case err != nil:
		return nil, true, describeSyntax(err)
	case len(bytes.TrimSpace(body[decoder.InputOffset():])) > 0:
		return nil, true, errors.New("text follows the array")
	case len(calls) == 0:
		return nil, true, errors.New("the array has no calls")
	}
	return calls, true, nil
}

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

// ParseCalls reads one JSON call, an array of them, or one on each line, by the rules of a file, and stops at
// the first fault. A call without an id keeps an empty one, and a call without "logs" gets the value
// of logs. Its errors are safe to print.
func ParseCalls(body []byte, account common.Address, logs bool) (calls []*call.Call, isList bool, err error) {
	parser := newCallParser(account, logs)
	body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\ufeff")))
	decoder := jsontext.NewDecoder(bytes.NewBuffer(body), jsontext.AllowDuplicateNames(true))
	isArray, atEnd := decoder.PeekKind() == '[', func() bool { return decoder.InputOffset() == int64(len(body)) }
	if isArray {
		_, _ = decoder.ReadToken() // it has just been peeked at
	}
	for isArray && decoder.PeekKind() != ']' || !isArray && (len(calls) == 0 || !atEnd()) {
		text, err := decoder.ReadValue()
		isList = isArray || len(calls) > 0 || err == nil && !atEnd()
		if err != nil {
			return nil, isList, describeSyntax(err)
		}
		c, err := parser.parse(text)
		if err != nil && isList {
			err = &CallError{len(calls), err}
		}
		if err != nil {
			return nil, isList, err
		}
		calls = append(calls, c)
	}
	if isArray {
		_, _ = decoder.ReadToken()
	}
	switch {
	case !atEnd():
		return nil, true, errors.New("text follows the array")
	case len(calls) == 0:
		return nil, true, errors.New("the array has no calls")
	}
	return calls, isList, nil
}

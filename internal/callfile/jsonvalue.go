package callfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json/jsontext"
)

// maxValues bounds the memory that one call's JSON can take. A valid call needs far fewer values.
const maxValues = 1 << 16

// The kinds of JSON value, as jsontext names them.
const (
	jsonNull   jsontext.Kind = 'n'
	jsonFalse  jsontext.Kind = 'f'
	jsonTrue   jsontext.Kind = 't'
	jsonString jsontext.Kind = '"'
	jsonNumber jsontext.Kind = '0'
	jsonObject jsontext.Kind = '{'
	jsonArray  jsontext.Kind = '['
)

// value is parsed JSON whose numbers are still text, so that none is rounded.
type value struct {
	kind  jsontext.Kind
	key   string  // set for a member of an object
	text  string  // of a string, a number or a literal
	items []value // of an array or an object
}

// valueParser parses one JSON text after another with the same buffers. Unlike encoding/json it
// refuses repeated keys and broken UTF-8, either of which would change a call silently.
type valueParser struct {
	text    bytes.Buffer
	decoder jsontext.Decoder
	count   int
}

func (p *valueParser) parse(text []byte) (value, error) {
	p.text.Reset()
	p.text.Write(text)
	p.decoder.Reset(&p.text)
	p.count = 0
	parsed, err := p.next()
	if err != nil {
		return parsed, describeSyntax(err)
	}
	if _, err := p.decoder.ReadToken(); !errors.Is(err, io.EOF) {
		return parsed, errors.New("text follows the call; write one object on each line, with no comma after it")
	}
	return parsed, nil
}

func (p *valueParser) next() (value, error) {
	token, err := p.decoder.ReadToken()
	switch p.count++; {
	case err != nil:
		return value{}, err
	case p.count > maxValues:
		return value{}, fmt.Errorf("a call may hold at most %d JSON values", maxValues)
	case p.decoder.StackDepth() > MaxDepth:
		return value{}, errTooDeep
	}
	parsed := value{kind: token.Kind()}
	if parsed.kind != jsonObject && parsed.kind != jsonArray {
		parsed.text = token.String()
		return parsed, nil
	}
	parsed.items = make([]value, 0, 4)
	for p.decoder.PeekKind() != '}' && p.decoder.PeekKind() != ']' {
		var key string
		if parsed.kind == jsonObject {
			if token, err = p.decoder.ReadToken(); err != nil {
				return parsed, err
			}
			key = token.String()
		}
		item, err := p.next()
		if err != nil {
			return parsed, err
		}
		item.key = key
		parsed.items = append(parsed.items, item)
	}
	_, err = p.decoder.ReadToken()
	return parsed, err
}

var errTooDeep = fmt.Errorf("nesting is limited to %d levels", MaxDepth)

// describeSyntax leaves out the decoder's offsets and paths, which mean little beside a line number.
func describeSyntax(err error) error {
	var syntax *jsontext.SyntacticError
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the JSON ends before it is complete")
	case !errors.As(err, &syntax):
		return err
	case errors.Is(err, jsontext.ErrDuplicateName):
		return fmt.Errorf("key %s appears twice", quoted(syntax.JSONPointer.LastToken()))
	}
	return fmt.Errorf("this is not valid JSON: %w", syntax.Err)
}

// fault puts the value's name, and its text if it is a scalar, in front of an error about it.
func (v *value) fault(what string, fault error) error {
	if v.kind == jsonObject || v.kind == jsonArray {
		return fmt.Errorf("%s %w", what, fault)
	}
	return badValue(what, v.text, fault)
}

// isScalar reports whether the value is a string or a number. Either is accepted wherever digits
// are expected.
func (v *value) isScalar() bool { return v.kind == jsonString || v.kind == jsonNumber }

package callfile

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"

	"github.com/ethereum/go-ethereum/common"
	"github.com/go-json-experiment/json/jsontext"
)

var (
	// A title such as "[Draft] March" does not make a file JSON. A file with up to three stray
	// lines above its JSON still counts as JSON.
	jsonStart = regexp.MustCompile(`^(\{|\[\s*([\[\]{"]|$)|([^\n]*\n){1,3}(\{"|\[\s*\{))`)
	// spreadStart matches an array, or objects that span several lines as jq prints them.
	spreadStart = regexp.MustCompile(`^(\[|\{[ \t]*\n|[^\n]*[^}\s],[ \t]*\n[ \t]*")`)
)

func isJSON(start []byte) bool { return jsonStart.Match(start) }

func (r *reader) readCalls(ctx context.Context, start []byte) error {
	if r.Token != "" {
		return &RowError{Err: fmt.Errorf("%s %w", r.TokenLabel, ErrNotPayouts)}
	}
	parser, targets, tokens := newCallParser(r.Account, false), contractSet{}, 0
	visit := func(line int, text []byte) error {
		return r.add(line, func() (row, error) {
			c, err := parser.parse(text)
			if err != nil {
				return row{}, err
			}
			for _, step := range c.Steps {
				if len(step.Data) == 0 {
					continue
				}
				if target := targets.entry(step.To); !target.asToken && transferred(step) != nil {
					target.asToken = true
					tokens++
				}
			}
			if tokens > MaxTokens {
				return row{}, tooManyTokens(line)
			}
			r.file.asksForLogs = r.file.asksForLogs || c.Logs
			return callRow(line, c), nil
		})
	}
	// Reading line by line lets the check continue after a syntax error.
	each := r.source.eachLine
	if spreadStart.Match(start) {
		each = r.source.eachValue
	}
	if err := each(visit); err != nil {
		return err
	}
	return r.resolveTargets(ctx, targets)
}

func (r *reader) resolveTargets(ctx context.Context, targets contractSet) error {
	if err := targets.fill(ctx, r.Chain); err != nil {
		return err
	}
	r.file.tokens = map[common.Address]*Asset{}
	allHaveCode := true
	for address, target := range targets {
		allHaveCode = allHaveCode && target.hasCode
		if target.hasDecimals {
			r.file.tokens[address] = &Asset{Kind: ERC20, Address: address, Symbol: target.symbol, Decimals: target.decimals}
		}
	}
	if allHaveCode {
		return nil
	}
	code := codeCheck{targets: targets, orders: map[string]bool{}}
	r.dropBadRows(func(row *row) error {
		c := row.call()
		marked, err := code.check(c)
		if marked {
			*row = callRow(int(row.line), c)
		}
		return err
	})
	return nil
}

// eachValue visits the elements of an array, or a series of values, with the line that each starts on.
func (s *source) eachValue(visit func(line int, text []byte) error) error {
	var lines lineCounter
	// Repeated keys and invalid UTF-8 are left to the parser of each call, so that they fail one
	// row and not the whole file.
	decoder := jsontext.NewDecoder(io.TeeReader(s, &lines.ahead),
		jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	for {
		var (
			text jsontext.Value
			err  error
		)
		if kind := decoder.PeekKind(); kind == ']' || kind == jsonArray && decoder.StackDepth() == 0 {
			_, err = decoder.ReadToken()
		} else {
			text, err = decoder.ReadValue()
		}

		var syntax *jsontext.SyntacticError
		switch {
		case errors.As(err, &syntax):
			return &RowError{lines.at(syntax.ByteOffset), describeSyntax(err)}
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case text != nil:
			if err := visit(lines.at(decoder.InputOffset()-int64(len(text))), text); err != nil {
				return err
			}
		}
		s.startRow(lines.at(decoder.InputOffset()))
	}
}

// lineCounter turns offsets in a stream into line numbers. The offsets must not decrease.
type lineCounter struct {
	ahead    bytes.Buffer // what has been read past offset
	offset   int64
	newlines int
}

func (c *lineCounter) at(offset int64) int {
	passed := c.ahead.Next(int(max(offset-c.offset, 0)))
	c.offset += int64(len(passed))
	c.newlines += bytes.Count(passed, []byte{'\n'})
	return c.newlines + 1
}

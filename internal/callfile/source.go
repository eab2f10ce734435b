package callfile

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// headBytes is how much of a file's start decides its format.
const headBytes = 64 << 10

// source reads a file as UTF-8 with "\n" line ends, and enforces the size limits on the file and on
// each row.
type source struct {
	raw      *bufio.Reader // the file as it is, for one that is not text
	text     *bufio.Reader
	stopped  func() error
	fileLeft int64
	rowLeft  int
	rowLine  int
}

func newSource(ctx context.Context, input io.Reader) *source {
	raw := bufio.NewReader(input)
	text := transform.NewReader(raw, unicode.BOMOverride(transform.Nop))
	return &source{
		raw: raw, text: bufio.NewReaderSize(&lineEnds{text: text}, headBytes),
		stopped: ctx.Err, fileLeft: MaxFileBytes, rowLeft: MaxRowBytes, rowLine: 1,
	}
}

// head returns the start of the file without consuming it. It is valid until the first Read.
func (s *source) head() ([]byte, error) {
	head, err := s.text.Peek(headBytes)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return head, err
}

// startRow resets the byte limit for a new row, which starts on that line or after it.
func (s *source) startRow(line int) { s.rowLeft, s.rowLine = MaxRowBytes, line }

func (s *source) Read(p []byte) (int, error) {
	switch {
	case s.stopped() != nil:
		return 0, s.stopped()
	case s.fileLeft < 0:
		return 0, &RowError{Err: fmt.Errorf("a file may have at most %d GiB; split it", MaxFileBytes>>30)}
	case s.rowLeft < 0:
		return 0, &RowError{s.rowLine, fmt.Errorf("a row may have at most %d MiB; is a quote left open?", MaxRowBytes>>20)}
	}
	n, err := s.text.Read(p[:min(len(p), s.rowLeft+1)])
	s.fileLeft -= int64(n)
	s.rowLeft -= n
	return n, err
}

// eachLine visits the lines that are not blank, without the space around them.
func (s *source) eachLine(visit func(line int, text []byte) error) error {
	lines := bufio.NewReaderSize(s, headBytes)
	for line := 1; ; line++ {
		s.startRow(line)
		text, readErr := lines.ReadBytes('\n')
		if readErr != nil && !errors.Is(readErr, io.EOF) {
			return readErr
		}
		if text = bytes.TrimFunc(text, isPadding); len(text) > 0 {
			if err := visit(line, text); err != nil {
				return err
			}
		}
		if errors.Is(readErr, io.EOF) {
			return nil
		}
	}
}

// lineEnds turns "\r\n" and "\r" into "\n".
type lineEnds struct {
	text    io.Reader
	afterCR bool
}

func (l *lineEnds) Read(p []byte) (int, error) {
	n, err := l.text.Read(p)
	kept := p[:0]
	for _, c := range p[:n] {
		if c == '\r' {
			kept = append(kept, '\n')
		} else if c != '\n' || !l.afterCR {
			kept = append(kept, c)
		}
		l.afterCR = c == '\r'
	}
	return len(kept), err
}

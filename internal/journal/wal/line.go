package wal

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
)

// A line is {"crc":"1234abcd","records":[...]}. Its CRC-32C covers the array and continues that of
// the line before, so that a line which is lost, repeated or moved is noticed too.
const (
	lineStart  = `{"crc":"`
	headFormat = lineStart + `%08x","records":`
	headSize   = len(lineStart + `1234abcd","records":`)
	lineEnd    = "}\n"
	sectorSize = 512
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// ErrNotLog means that a file does not begin as a log does.
var ErrNotLog = errors.New("not a log that lanes wrote")

// DamageError means that a line which was once durable cannot be used.
type DamageError struct {
	Line int
	Err  error
}

func (e *DamageError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e *DamageError) Unwrap() error { return e.Err }

var errChecksum = errors.New("its checksum does not match")

// Mark is a place between two lines of a log.
type Mark struct {
	offset int64
	crc    uint32
}

// frame makes the line that holds payload at m, and returns the place after it.
func (m Mark) frame(payload []byte) ([]byte, Mark) {
	crc := crc32.Update(m.crc, castagnoli, payload)
	line := fmt.Appendf(make([]byte, 0, headSize+len(payload)+len(lineEnd)), headFormat, crc)
	line = append(append(line, payload...), lineEnd...)
	return line, Mark{m.offset + int64(len(line)), crc}
}

// unframe is the inverse of frame.
func (m Mark) unframe(line []byte) (payload []byte, next Mark, ok bool) {
	body, ended := bytes.CutSuffix(line, []byte(lineEnd))
	if !ended || len(body) < headSize {
		return nil, m, false
	}
	payload = body[headSize:]
	next = Mark{m.offset + int64(len(line)), crc32.Update(m.crc, castagnoli, payload)}
	return payload, next, string(body[:headSize]) == fmt.Sprintf(headFormat, next.crc)
}

// torn reports whether a crash can explain a bad last line: it is cut short, or has sectors that were
// never written. A complete line with a wrong byte is damage instead, because its records may have been
// acknowledged.
func (m Mark) torn(line []byte) bool {
	last := len(line) - 1
	if line[last] == '\n' {
		return line[0] == 0 || bytes.Contains(line, make([]byte, sectorSize))
	}
	_, _, whole := m.unframe(append(line[:last:last], '\n'))
	return !whole || line[last] == 0
}

// scan passes each payload from start to size to visit, and returns where the last good line ends.
func scan(file io.ReaderAt, start Mark, size int64, visit func(payload []byte) error) (Mark, error) {
	reader := bufio.NewReaderSize(io.NewSectionReader(file, start.offset, size-start.offset), 64<<10)
	if start.offset == 0 {
		if first, err := reader.Peek(len(lineStart)); err != nil && !errors.Is(err, io.EOF) {
			return start, err
		} else if string(first) != lineStart {
			return start, ErrNotLog
		}
	}
	for at, number := start, 1; ; number++ {
		line, err := reader.ReadBytes('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return at, err
		}
		if len(line) == 0 {
			return at, nil
		}
		payload, next, ok := at.unframe(line)
		if !ok {
			// The first line is never torn, because it is synced before the file gets its name.
			last := err != nil || at.offset+int64(len(line)) == size
			if last && at.offset > 0 && at.torn(line) {
				return at, nil
			}
			return at, &DamageError{number, errChecksum}
		}
		if err := visit(payload); err != nil {
			return at, &DamageError{number, err}
		}
		at = next
	}
}

// decoder adapts a function of records to scan.
func decoder[R any](apply func(R) error) func([]byte) error {
	return func(payload []byte) error {
		var records []R
		if err := json.Unmarshal(payload, &records); err != nil {
			return err
		}
		for _, record := range records {
			if err := apply(record); err != nil {
				return err
			}
		}
		return nil
	}
}

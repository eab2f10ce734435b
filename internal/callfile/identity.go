package callfile

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/holiman/uint256"

	"github.com/sei-lanes/lanes/internal/call"
)

// Repeat is a row that does the same as the one on an earlier line.
type Repeat struct {
	Line  int `json:"line"`
	First int `json:"first"`
}

// assignIDs numbers repeated rows, refuses repeated ids and computes the file's digest.
func (f *File) assignIDs(refuse func(line int, cause error)) {
	f.numberRepeats()

	// Hashes are added up so that their order does not matter. Journals store the result, so its
	// derivation must never change.
	var sum, term uint256.Int
	lineOf := make(map[call.Digest]uint32, f.Len())
	for i, row := range f.rows {
		id := f.ID(i)
		key := digestOf([]byte(id))
		if first, used := lineOf[key]; used {
			refuse(int(row.line), fmt.Errorf("id %s is also on line %d; give each row its own", quoted(id), first))
			continue
		}
		lineOf[key] = row.line
		if f.Skipped(i) {
			continue
		}
		hash := sha256.Sum256(append(key[:], row.content[:]...))
		sum.Add(&sum, term.SetBytes32(hash[:]))
	}
	total := sum.Bytes32()
	f.digest = digestOf(total[:])
}

func (f *File) numberRepeats() {
	// Rows with an id are left out of the numbering. Otherwise, moving one would change the
	// generated ids of the rows around it.
	type occurrences struct{ firstLine, withoutID uint32 }
	byContent := make(map[call.Digest]occurrences, len(f.rows))
	for i := range f.rows {
		row := &f.rows[i]
		seen, repeated := byContent[row.content]
		if !repeated {
			seen.firstLine = row.line
		} else if !f.Skipped(i) {
			if f.repeats++; len(f.firstRepeats) < maxListed {
				f.firstRepeats = append(f.firstRepeats, Repeat{Line: int(row.line), First: int(seen.firstLine)})
			}
		}
		if row.repeat > 0 {
			seen.withoutID++
			row.repeat = seen.withoutID
		}
		byContent[row.content] = seen
	}
}

var (
	shortInteger = regexp.MustCompile(`^(0|[1-9]\d{0,10})$`)
	fragileID    = regexp.MustCompile(`(?i)` + strings.Join([]string{
		`^row-[0-9a-f]{32}-\d+$`, // the form of a generated id
		`^[-+=@#']`,              // a formula, or what is left of one
		`[^ -~]`,                 // changes with the encoding
		`^([^a-z]|\d[et][-+]?\d|\dz|[ap]m|true|false|` + // a number, date, time or truth value
			`(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?)+$`,
	}, "|"))
)

// FragileID reports whether saving a file in a spreadsheet could lose, change or create this id.
// Two equal payments whose ids differ may still be the same payment if either id is fragile.
func FragileID(id string) bool { return fragileID.MatchString(id) && !shortInteger.MatchString(id) }

func digestOf(data []byte) call.Digest {
	hash := sha256.Sum256(data)
	return call.Digest(hash[:len(call.Digest{})])
}

// checkName refuses an id or an order key that a journal could not store unchanged.
func checkName(name string) error {
	switch {
	case len(name) > call.MaxNameBytes:
		return fmt.Errorf("is longer than %d bytes", call.MaxNameBytes)
	case !utf8.ValidString(name):
		return errors.New(`is not UTF-8; save the file as "CSV UTF-8"`)
	case strings.ContainsRune(name, 0):
		return errors.New("holds a NUL character")
	}
	return nil
}

package callfile

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/workbook"
)

// Limits of a file. Those of one call are in package call.
const (
	MaxRows      = 5_000_000
	MaxFileBytes = 2 << 30
	MaxRowBytes  = 4 << 20
	MaxDepth     = 32   // of JSON values and of ABI types
	MaxTokens    = 4096 // distinct tokens in one file
)

var errNoRows = errors.New("there are no rows to send")

// Options says how to read a file.
type Options struct {
	// Token is the asset of payouts that name none: an address, "native" or empty.
	Token string
	// From is the address whose allowance or approval to Account pays the rows. Empty is Account itself.
	From string
	// Name, TokenLabel and FromLabel are what errors call the file, Token and From.
	Name, TokenLabel, FromLabel string
	Choices                     Choices
	// AnyStatus passes over status columns, for a file that is only looked at and not paid.
	AnyStatus bool

	Account common.Address
	ChainID uint64
	Chain   Chain
}

// reader builds a File in two passes. The first parses the text and collects the addresses to look
// up. The second checks what depends on the chain's answers.
type reader struct {
	Options
	source   *source
	file     *File
	problems Error
	seen     int // rows, good or bad
}

// Read checks a whole file of payouts or JSON calls. A fault in the file is an *Error.
func Read(ctx context.Context, input io.Reader, options Options) (*File, error) {
	r := &reader{
		Options:  options,
		source:   newSource(ctx, input),
		file:     &File{account: options.Account, coin: coinOf(options.ChainID)},
		problems: Error{Name: options.Name},
	}
	var fatal *RowError
	switch err := r.read(ctx); {
	case errors.As(err, &fatal):
		r.problems.stop(fatal)
	case err != nil:
		return nil, fmt.Errorf("checking %s: %w", options.Name, err)
	}
	if r.problems.Count > 0 {
		return nil, &r.problems
	}
	return r.file, nil
}

// read records each bad row and continues. It returns a *RowError only for a problem that stops the
// reading.
func (r *reader) read(ctx context.Context) error {
	signature, err := r.source.raw.Peek(workbook.SignatureBytes)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
	case workbook.HasSignature(signature):
		err = r.readWorkbook(ctx, r.source.raw)
	case r.Choices.Sheet != "":
		err = &RowError{Err: ErrNoSheets}
	default:
		err = r.readText(ctx)
	}
	if err == nil && r.seen == 0 {
		return &RowError{Err: errNoRows}
	}
	return err
}

func (r *reader) readText(ctx context.Context) error {
	head, err := r.source.head()
	if err != nil {
		return err
	}
	start := bytes.TrimSpace(head)
	switch {
	case bytes.IndexByte(head, 0) >= 0:
		return &RowError{Err: errors.New(`this is not UTF-8 text or a workbook; save it as .xlsx or as "CSV UTF-8"`)}
	case isJSON(start) && (r.Choices.namesColumns() || r.Choices.DecimalMark != 0):
		return &RowError{Err: ErrChoicesForCalls}
	case isJSON(start) && r.From != "":
		return &RowError{Err: fmt.Errorf("%s is for payout files, and this file holds JSON calls; leave it out, and have them call transferFrom", r.FromLabel)}
	case isJSON(start):
		if err := r.readCalls(ctx, start); err != nil {
			return err
		}
		r.file.assignIDs(r.problems.add)
	case len(start) > 0 || len(head) == headBytes:
		return r.readPayouts(ctx, &textTable{source: r.source, start: head})
	}
	return nil
}

// add parses a row and keeps it, or records why it is bad.
func (r *reader) add(line int, parse func() (row, error)) error {
	if r.seen++; r.seen > MaxRows {
		return &RowError{line, fmt.Errorf("a file may have at most %d rows; split it", MaxRows)}
	}
	parsed, err := parse()
	var fatal *RowError
	switch {
	case errors.As(err, &fatal):
		return err
	case err != nil:
		r.problems.add(line, err)
	default:
		r.file.rows = append(r.file.rows, parsed)
	}
	return nil
}

// dropBadRows records and removes the rows that fail check, so that no row is reported twice.
func (r *reader) dropBadRows(check func(*row) error) {
	kept := r.file.rows[:0]
	for i := range r.file.rows {
		if err := check(&r.file.rows[i]); err != nil {
			r.problems.add(r.file.Line(i), err)
			continue
		}
		kept = append(kept, r.file.rows[i])
	}
	r.file.rows = kept
}

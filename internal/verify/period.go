package verify

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/sei-lanes/lanes/internal/scan"
)

// Period is a stretch of the chain's history.
type Period struct{ Since, Until Moment }

// Moment is a time, or else the start of a block. The zero Moment leaves that end of a period open.
type Moment struct {
	Time  time.Time
	Block uint64
}

var errNotAMoment = errors.New("it is no date, month, time or block number")

// ParseSince reads the start of a period: a block's number, a date or a month in UTC, or an RFC 3339 time.
func ParseSince(text string) (Moment, error) { return parseMoment(text, 0) }

// ParseUntil reads the end of a period. The period includes the block, the day or the month that is named.
func ParseUntil(text string) (Moment, error) { return parseMoment(text, 1) }

func parseMoment(text string, later int) (Moment, error) {
	if block, err := strconv.ParseUint(text, 10, 62); err == nil {
		return Moment{Block: block + uint64(later)}, nil
	}
	if day, err := time.Parse(time.DateOnly, text); err == nil && day.Unix() >= 0 {
		return Moment{Time: day.AddDate(0, 0, later)}, nil
	}
	if month, err := time.Parse("2006-01", text); err == nil && month.Unix() >= 0 {
		return Moment{Time: month.AddDate(0, later, 0)}, nil
	}
	if at, err := time.Parse(time.RFC3339, text); err == nil && at.Unix() >= 0 {
		return Moment{Time: at.Truncate(time.Second)}, nil // as a block's time is
	}
	return Moment{}, errNotAMoment
}

// IsEmpty reports whether the period ends before it starts, as far as that is plain without the chain.
func (p Period) IsEmpty() bool {
	return p.Until.Block > 0 && p.Until.Block <= p.Since.Block || !p.Until.Time.IsZero() && !p.Until.Time.After(p.Since.Time)
}

// blocksOf returns a period's first and last blocks, up to the head. Where the endpoint has pruned the block
// of a time, they take in all that it may be, so that the operations there count as missing.
func (c *Checker) blocksOf(ctx context.Context, p Period, head uint64) (first, last uint64, err error) {
	first, end := p.Since.Block, p.Until.Block
	if !p.Since.Time.IsZero() {
		if first, err = c.reader.BlockAt(ctx, p.Since.Time, head); errors.As(err, new(*scan.PrunedError)) {
			first = 0
		} else if err != nil {
			return 0, 0, err
		}
	}
	if !p.Until.Time.IsZero() {
		end, err = c.reader.BlockAt(ctx, p.Until.Time, head)
		if pruned, ok := errors.AsType[*scan.PrunedError](err); ok {
			end = pruned.Oldest
		} else if err != nil {
			return 0, 0, err
		}
	}
	if end == 0 {
		return first, head, nil
	}
	return first, min(end-1, head), nil
}

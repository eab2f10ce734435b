package callfile

import (
	"errors"
	"fmt"
	"strings"
)

// Mark is a decimal mark.
type Mark byte

// The decimal marks.
const (
	Point Mark = '.'
	Comma Mark = ','
)

func (m Mark) String() string {
	if m == Point {
		return "point"
	}
	return "comma"
}

// Other is the mark that separates thousands where m is the decimal mark.
func (m Mark) Other() Mark {
	if m == Point {
		return Comma
	}
	return Point
}

// ErrOtherMark ends the error about an amount that contradicts Choices.DecimalMark.
var ErrOtherMark = errors.New("which is not the decimal mark that was given")

// AmbiguousAmountError is an amount such as 1.243, in a file that does not show its decimal mark.
type AmbiguousAmountError struct {
	Written string
	Mark    Mark // the one in Written
	// AsDecimal is the amount if Mark is the decimal mark, and AsThousands if it is not.
	AsDecimal, AsThousands string
}

func (e *AmbiguousAmountError) Error() string {
	return fmt.Sprintf("amount %s is ambiguous: it could be %s or %s", quoted(e.Written), e.AsThousands, e.AsDecimal)
}

// notation is what is known of a file's decimal mark.
type notation struct {
	given                Mark
	pointLine, commaLine int // the first line that shows each to be the decimal mark, or zero
}

// observe notes what an amount shows. Between commas, a point without quotes is always decimal.
func (n *notation) observe(line int, amount number, bareBetweenCommas bool) error {
	if amount.mark == 0 || amount.ambiguous && !bareBetweenCommas {
		return nil
	}
	if n.given != 0 && amount.mark != n.given {
		return fmt.Errorf("is written for a decimal %s, %w", amount.mark, ErrOtherMark)
	}
	if amount.mark == Point && n.pointLine == 0 {
		n.pointLine = line
	} else if amount.mark == Comma && n.commaLine == 0 {
		n.commaLine = line
	}
	return nil
}

// settle reads an ambiguous amount, once every row has been observed. Plain has a point in place of
// the mark that was written.
func (n *notation) settle(plain string, written Mark) (string, error) {
	doubt := &AmbiguousAmountError{strings.Replace(plain, ".", string(written), 1), written, plain, strings.Replace(plain, ".", "", 1)}
	decimal := n.given
	switch {
	case n.pointLine > 0 && n.commaLine > 0:
		// Neither mark could be given for this file, so the error is not one that asks for a mark.
		return "", fmt.Errorf("%s, since line %d has a decimal point and line %d a decimal comma; write %s or %s0",
			doubt.Error(), n.pointLine, n.commaLine, doubt.AsThousands, plain)
	case n.pointLine > 0:
		decimal = Point
	case n.commaLine > 0:
		decimal = Comma
	case decimal == 0:
		return "", doubt
	}
	if written == decimal {
		return doubt.AsDecimal, nil
	}
	return doubt.AsThousands, nil
}

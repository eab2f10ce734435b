package callfile

import (
	"errors"

	"github.com/ethereum/go-ethereum/common"
)

// ErrCoinFromHolder is the error about a row that pays the chain's coin when Options.From is set.
var ErrCoinFromHolder = errors.New("the row pays the chain's coin, which has no allowance and so can only come from the account itself")

// Holder is the address whose allowance or approval pays the rows. It is zero if the account's own funds do.
func (f *File) Holder() common.Address { return f.holder }

// parseHolder reads Options.From. A Safe's address is usually copied with its chain's prefix.
func (o Options) parseHolder() (holder common.Address, err error) {
	if o.From == "" {
		return holder, nil
	}
	switch holder, err = parseAddressOn(o.ChainID, o.From); {
	case err != nil:
	case holder == common.Address{}:
		err = errors.New("is the zero address; name the address that holds the tokens")
	case holder == o.Account:
		err = errors.New("is the sending account itself; leave it out to pay from the account")
	default:
		return holder, nil
	}
	return holder, &RowError{Err: badValue(o.FromLabel, o.From, err)}
}

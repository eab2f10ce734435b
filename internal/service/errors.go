package service

import (
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
)

var (
	// ErrMissingKeys means that New was not given the account's key and at least one relayer's.
	ErrMissingKeys = errors.New("sending needs the account's key and a relayer")
	// ErrBusy means that the Service is serving, or is in the middle of other finite work.
	ErrBusy = errors.New("the account's engine is in use")
	// ErrNoCeiling refuses to serve on a real chain without Config.MaxFee.
	ErrNoCeiling = errors.New("a service must not take its fee ceiling from whatever gas cost when it started")

	// ErrStandby means that this Service is not the leader, so it takes no writes.
	ErrStandby = errors.New("this process is a standby")
	// ErrStopping means that the leader is draining, so it takes no more writes.
	ErrStopping = errors.New("this process is stopping")
	// ErrLeadLost means that the leader stopped, or became a standby, while it was sending a file.
	ErrLeadLost = errors.New("the service stopped leading")
	// ErrNoJournal means that no journal is open, or that its lease is in doubt.
	ErrNoJournal = errors.New("the journal is out of reach")
	// ErrUndecided means that the journal could not be read to decide on a request, so none of its calls was accepted.
	ErrUndecided = errors.New("cannot look the calls up")
	// ErrBadCursor means that a listing's cursor is not one that List gave.
	ErrBadCursor = errors.New("the cursor is malformed")
	// ErrNotFound means that no call with the id was accepted, or that it has been pruned.
	ErrNotFound = errors.New("the journal has no such call")
)

// WrongKeyError means that the key is not that of the account.
type WrongKeyError struct{ Account, Key common.Address }

func (e *WrongKeyError) Error() string {
	return fmt.Sprintf("the account is %s, and the key is that of %s", e.Account, e.Key)
}

// AccountIsRelayerError refuses an account that is one of its own relayers.
type AccountIsRelayerError struct {
	Account common.Address
	Relayer int // its position among the relayers
}

func (e *AccountIsRelayerError) Error() string {
	return fmt.Sprintf("the account %s is also relayer %d, so relaying would move its nonce", e.Account, e.Relayer)
}

// PublishedKeyError refuses, on a real chain, a key that anyone could sign with.
type PublishedKeyError struct {
	ChainID uint64
	// Finding says which key is published, such as "the account 0x… has a published test key".
	Finding string
	// Mnemonic is set if it is the relayers' mnemonic.
	Mnemonic bool
}

func (e *PublishedKeyError) Error() string {
	return fmt.Sprintf("%s, and chain %d is not a development node: anyone could take the funds", e.Finding, e.ChainID)
}

// MainnetError refuses to write to a chain whose funds may be real, without Config.AllowMainnet.
type MainnetError struct{ ChainID uint64 }

func (e *MainnetError) Error() string {
	return fmt.Sprintf("chain %d is neither a known testnet nor a development node, so its funds may be real", e.ChainID)
}

package service

import (
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/chain/profile"
	"github.com/sei-lanes/lanes/internal/signer"
)

// Keys are what a Service signs with.
type Keys struct {
	Account  signer.Signer
	Relayers []signer.Signer
	// Mnemonic is the one that the relayers were derived from, or nil if they were not.
	Mnemonic *signer.Mnemonic
}

// CheckGuards applies every write guard, as New does. It skips the keys that are missing, so a
// front end can call it before it asks for a password, and for commands that need only some keys.
func CheckGuards(info chain.Info, keys Keys, allowMainnet bool) error {
	if keys.Account != nil {
		if err := CheckDistinct(keys.Account.Address(), keys.Relayers); err != nil {
			return err
		}
	}
	if err := CheckUnpublished(info, keys); err != nil {
		return err
	}
	return CheckChain(info, allowMainnet)
}

// CheckDistinct fails with an *AccountIsRelayerError.
func CheckDistinct(account common.Address, relayers []signer.Signer) error {
	if i := slices.IndexFunc(relayers, func(relayer signer.Signer) bool { return relayer.Address() == account }); i >= 0 {
		return &AccountIsRelayerError{Account: account, Relayer: i}
	}
	return nil
}

// CheckUnpublished fails with a *PublishedKeyError, unless the node is a development node.
func CheckUnpublished(info chain.Info, keys Keys) error {
	refusal := &PublishedKeyError{ChainID: info.ChainID}
	switch {
	case info.Development():
		return nil
	case keys.Account != nil && signer.Published(keys.Account):
		refusal.Finding = fmt.Sprintf("the account %s has a published test key", keys.Account.Address())
	case keys.Mnemonic != nil && keys.Mnemonic.Published():
		refusal.Finding, refusal.Mnemonic = "the relayers come from a published test mnemonic", true
	case keys.Mnemonic == nil && slices.ContainsFunc(keys.Relayers, signer.Published):
		refusal.Finding = "a relayer has a published test key"
	default:
		return nil
	}
	return refusal
}

// CheckChain fails with a *MainnetError. It goes by what the node says it is and not by its host,
// because a real node can be on loopback.
func CheckChain(info chain.Info, allowMainnet bool) error {
	if info.Development() || allowMainnet || profile.Of(info.ChainID).Testnet {
		return nil
	}
	return &MainnetError{ChainID: info.ChainID}
}

package account

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/signer"
)

// Change is a setup before and after some transactions.
type Change struct {
	Before, After Snapshot
	Sent          []Sent
}

// Delegate delegates the account to the implementation. Both the implementation and the EntryPoint
// must hold the code that this build expects. An existing delegate is replaced only if replace is
// set, or on a development node.
func (s *Sender) Delegate(ctx context.Context, owner signer.Signer, implementation common.Address, replace bool) (Change, error) {
	roster := Roster{Account: owner.Address(), Implementation: implementation}
	before, err := Inspect(ctx, s.Chain, roster)
	if err != nil {
		return Change{}, err
	}
	if err := cmp.Or(before.checkEntryPoint(), before.checkImplementation()); err != nil {
		return Change{}, err
	}
	if before.Delegated() {
		return Change{Before: before, After: before}, nil
	}
	if before.Delegate != nil && !replace && !s.Chain.Info().Development() {
		return Change{}, before.checkDelegation()
	}
	target := before.Implementation.Address
	change, err := s.sendAndInspect(ctx, owner, roster, before, Tx{Purpose: "delegate", To: owner.Address(), delegate: &target})
	if err == nil && !change.After.Delegated() {
		err = ignoredAuthorization(change.Sent[0])
	}
	return change, err
}

// Revoke clears the account's delegation, whatever it is to.
func (s *Sender) Revoke(ctx context.Context, owner signer.Signer) (Change, error) {
	roster := Roster{Account: owner.Address()}
	before, err := Inspect(ctx, s.Chain, roster)
	if err != nil || before.Delegate == nil {
		return Change{Before: before, After: before}, err
	}
	change, err := s.sendAndInspect(ctx, owner, roster, before, Tx{Purpose: "revoke", To: owner.Address(), delegate: &common.Address{}})
	if err == nil && change.After.Delegate != nil {
		err = ignoredAuthorization(change.Sent[0])
	}
	return change, err
}

// ignoredAuthorization reports a transaction that succeeded without changing the delegation. The
// EVM skips a bad authorization silently.
func ignoredAuthorization(sent Sent) error {
	return fmt.Errorf("%s %w: the chain mined %s but ignored its authorization; check that it supports EIP-7702", sent.Purpose, ErrFailed, sent.Hash)
}

// sendAndInspect sends txs as the account or a relayer, and then reads the setup again. The caller
// planned txs from the snapshot before.
func (s *Sender) sendAndInspect(ctx context.Context, from signer.Signer, roster Roster, before Snapshot, txs ...Tx) (Change, error) {
	sender := before.Account
	if i := slices.Index(roster.Relayers, from.Address()); i >= 0 {
		sender = before.Relayers[i]
	}
	sent, err := s.sendAsOf(ctx, from, sender.Nonce, txs)
	change := Change{Before: before, After: before, Sent: sent}
	if err == nil && len(sent) > 0 {
		change.After, err = inspectAfter(ctx, s.Chain, roster, sent)
	}
	return change, err
}

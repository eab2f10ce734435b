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

// Delegate delegates the account to the implementation, which must hold this build's code, as
// must the EntryPoint. Another delegate is replaced only with replace, or on a development node.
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
	change, err := s.apply(ctx, owner, roster, before, Tx{Purpose: "delegate", To: owner.Address(), delegate: &target})
	if err == nil && !change.After.Delegated() {
		err = skipped(change.Sent[0])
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
	change, err := s.apply(ctx, owner, roster, before, Tx{Purpose: "revoke", To: owner.Address(), delegate: &common.Address{}})
	if err == nil && change.After.Delegate != nil {
		err = skipped(change.Sent[0])
	}
	return change, err
}

// skipped is needed because the EVM ignores a bad authorization and lets its transaction succeed.
func skipped(sent Sent) error {
	return fmt.Errorf("%s %w: the chain mined %s but ignored its authorization; check that it supports EIP-7702", sent.Purpose, ErrFailed, sent.Hash)
}

// apply sends txs, which follow from before, as the account or a relayer, and reads the setup back.
func (s *Sender) apply(ctx context.Context, from signer.Signer, roster Roster, before Snapshot, txs ...Tx) (Change, error) {
	sender := before.Account
	if i := slices.Index(roster.Relayers, from.Address()); i >= 0 {
		sender = before.Relayers[i]
	}
	sent, err := s.sendAsOf(ctx, from, sender.Nonce, txs)
	change := Change{Before: before, After: before, Sent: sent}
	if err == nil && len(sent) > 0 {
		change.After, err = after(ctx, s.Chain, roster, sent)
	}
	return change, err
}

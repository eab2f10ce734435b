package service

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"

	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/recovery"
	"github.com/sei-lanes/lanes/internal/scan"
	"github.com/sei-lanes/lanes/internal/signer"
	"github.com/sei-lanes/lanes/internal/userop"
)

// SecretOf derives the secret that hides the labels in packs. Every machine that has the relayers' mnemonic
// derives the same one. With no mnemonic it is random, and the labels can never be read.
func SecretOf(mnemonic *signer.Mnemonic) (secret userop.Secret) {
	if mnemonic != nil {
		return mnemonic.Derive("lanes: pack notes")
	}
	rand.Read(secret[:])
	return secret
}

// AdoptionError means that the account could not be adopted. No call was signed, and trying again is safe.
type AdoptionError struct{ Err error }

func (e *AdoptionError) Error() string { return "cannot adopt the account: " + e.Err.Error() }
func (e *AdoptionError) Unwrap() error { return e.Err }

// SinceError refuses a takeover from a block that the chain has yet to reach.
type SinceError struct{ Since, Head uint64 }

func (e *SinceError) Error() string {
	return fmt.Sprintf("cannot adopt from block %d, because the chain ends at block %d", e.Since, e.Head)
}

func (c Config) adoption(takeover job.Takeover) (recovery.Adoption, error) {
	info := c.Chain.Info()
	if takeover.Since > info.Head.Number+1 {
		return recovery.Adoption{}, &SinceError{takeover.Since, info.Head.Number}
	}
	// What was sent before a development node forked its chain was not sent on that node.
	return recovery.Adoption{Secret: c.Secret, Since: max(takeover.Since, info.FirstOwnBlock)}, nil
}

// adopt takes the account over, and enters what other journals sent.
func (s *Service) adopt(ctx context.Context, history *journal.Journal, options engineOptions, takeover job.Takeover) error {
	adoption, err := s.cfg.adoption(takeover)
	if err != nil {
		return err
	}
	calls, err := bundler.Adopt(ctx, s.engineConfig(history, engineOptions{shape: options.shape, ceiling: options.ceiling}), adoption)
	if err != nil {
		return &AdoptionError{err}
	}
	s.cfg.Logger.Info("adopted the account", "calls_recovered", calls)
	return nil
}

// openAdopting opens an engine. It first adopts the account if that is asked for, or if a development node needs it.
func (s *Service) openAdopting(ctx context.Context, history *journal.Journal, options engineOptions, takeover job.Takeover) (opened *engine, err error) {
	err = takeover.Around(s.cfg.Chain.Info(),
		func() error { return s.adopt(ctx, history, options, takeover) },
		func() (err error) {
			opened, err = s.openEngine(ctx, history, options)
			return err
		})
	return opened, err
}

// rehearse brings a read-only journal into line with the chain, in memory.
func (c Config) rehearse(ctx context.Context, history *journal.Journal, options job.Options) error {
	adoption, err := c.adoption(options.Takeover)
	if err != nil {
		return err
	}
	history.Rehearse()
	reconciler := recovery.Reconciler{Node: c.Chain, Journal: history, Account: c.Roster.Account, Delegate: c.Delegate(), Confirmations: 1}
	// A reviewer lacks the secret, and would read last month's payments back as rows in doubt.
	err = reconciler.Rehearse(ctx, options.Adopt || c.Chain.Info().Development() && !options.Reviewing, adoption)
	if errors.As(err, new(*scan.MissingError)) || errors.As(err, new(*recovery.UnreadableError)) {
		return &AdoptionError{err}
	}
	return err
}

package service

import (
	"context"
	"math/big"

	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/policy"
)

// Pause stops the signing of new calls, or with false resumes it. A pause is journaled, so it binds the next
// leader too. It fails as Intake does.
func (s *Service) Pause(ctx context.Context, paused bool) error {
	l, err := s.writingLeader()
	if err != nil {
		return err
	}
	s.controlling.Lock()
	defer s.controlling.Unlock()
	if _, err := l.journal.Commit(ctx, journal.Record{Paused: &paused}); err != nil {
		return err
	}
	l.engine.Pause(paused)
	return nil
}

// SetTerms replaces the policy and the fee ceiling of a Service that is serving. They are as in Config. Calls that
// it has accepted are not checked again. After an error, nothing has changed.
func (s *Service) SetTerms(rules *policy.Policy, maxFee *big.Int) error {
	s.controlling.Lock()
	defer s.controlling.Unlock()
	terms := s.cfg
	terms.Policy, terms.MaxFee = rules, maxFee
	if err := terms.checkServingCeiling(); err != nil {
		return err
	}
	s.terms = &terms
	if l := s.leader(); l != nil {
		terms.applyTo(l)
	}
	return nil
}

// CheckCeiling fails as SetTerms would, and changes nothing.
func (s *Service) CheckCeiling(maxFee *big.Int) error {
	terms := s.cfg
	terms.MaxFee = maxFee
	return terms.checkServingCeiling()
}

func (c Config) checkServingCeiling() error {
	if c.MaxFee == nil && !c.Chain.Info().Development() {
		return ErrNoCeiling
	}
	return bundler.CheckCeiling(c.ceiling(nil))
}

func (c Config) applyTo(l *leader) {
	l.intake.policy.Store(c.Policy)
	l.engine.SetCeiling(c.ceiling(nil))
}

// currentTerms is the Config with the latest policy and ceiling.
func (s *Service) currentTerms() Config {
	s.controlling.Lock()
	defer s.controlling.Unlock()
	return *s.terms
}

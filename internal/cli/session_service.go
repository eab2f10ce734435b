package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/policy"
	"github.com/sei-lanes/lanes/internal/service"
)

// serviceConfig describes the account without opening its key, which is enough for a dry run.
func (s *session) serviceConfig(ctx context.Context, tuning bundler.Tuning, rules *policy.Policy) (cfg service.Config, err error) {
	if cfg.Chain, err = s.Chain(ctx); err != nil {
		return cfg, err
	}
	cfg.AllowMainnet, cfg.MaxFee = s.settings.AllowMainnet, s.settings.Engine.MaxFee
	cfg.Tuning, cfg.Policy, cfg.Logger = tuning, rules, s.log
	if err := s.enlistSpares(ctx, cfg.Chain, s.sparesWanted(cfg.Chain)); err != nil {
		return cfg, err
	}
	if cfg.Roster, err = s.Roster(ctx); err != nil {
		return cfg, err
	}
	cfg.Journal, err = s.JournalOptions(ctx)
	return cfg, err
}

// newService opens the keys, and returns the account's service and what it was made from.
func (s *session) newService(ctx context.Context, tuning bundler.Tuning, rules *policy.Policy) (*service.Service, service.Config, error) {
	if _, err := s.Chain(ctx); err != nil {
		return nil, service.Config{}, err
	}
	if _, err := s.Account(ctx); err != nil {
		return nil, service.Config{}, err
	}
	if _, err := s.Relayers(ctx); err != nil {
		return nil, service.Config{}, err
	}
	cfg, err := s.serviceConfig(ctx, tuning, rules)
	if err != nil {
		return nil, cfg, err
	}
	svc, err := service.New(cfg, s.knownKeys())
	if wrong, ok := errors.AsType[*service.WrongKeyError](err); ok {
		return nil, cfg, withHint(fmt.Errorf("--account is %s, and the key is that of %s", wrong.Account, wrong.Key),
			"--account is for --dry-run; leave it out to send from the key's account")
	}
	if err != nil {
		return nil, cfg, s.explainGuard(err)
	}
	s.onClose(svc.Close)
	return svc, cfg, nil
}

// loadPolicy reads the policy file. The policy is nil if the settings name none.
func loadPolicy(settings *config.Settings) (*policy.Policy, error) {
	if settings.PolicyFile == "" {
		return nil, nil
	}
	rules, err := readPolicy(settings.PolicyFile)
	if err != nil {
		return nil, fmt.Errorf("LANES_POLICY_FILE: %w", err)
	}
	return rules, nil
}

func readPolicy(path string) (*policy.Policy, error) {
	text, err := config.ReadSmallFile(path)
	if err != nil {
		return nil, err
	}
	rules, err := policy.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%w; docs/policy.md has the format", err)
	}
	return rules, nil
}

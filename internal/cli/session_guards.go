package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/service"
)

// guardWrites applies the service's write guards to the keys that are known so far. It makes no
// request but the dial, and the guard that needs no node comes before that.
func (s *session) guardWrites(ctx context.Context) error {
	if err := s.deriveRelayers(); err != nil {
		return err
	}
	keys := s.knownKeys()
	if keys.Account != nil {
		if err := s.checkDistinct(keys.Account.Address()); err != nil {
			return err
		}
	}
	client, err := s.Chain(ctx)
	if err != nil {
		return err
	}
	return s.explainGuard(service.CheckGuards(client.Info(), keys, s.settings.AllowMainnet))
}

// knownKeys are the keys that the session has without asking for a password.
func (s *session) knownKeys() service.Keys {
	keys := service.Keys{Account: s.account, Relayers: s.relayers, Mnemonic: s.settings.Relayers.Mnemonic}
	if key := s.settings.Trader.Key; key != nil {
		keys.Account = key
	}
	return keys
}

func (s *session) checkDistinct(account common.Address) error {
	return s.explainGuard(service.CheckDistinct(account, s.relayers))
}

// explainGuard adds to a guard's refusal what only the settings can say. It keeps nil.
func (s *session) explainGuard(err error) error {
	if shared, ok := errors.AsType[*service.AccountIsRelayerError](err); ok {
		return withHint(err, "set RELAYER_START_INDEX=%d, or give the relayers a mnemonic of their own", s.settings.Relayers.StartIndex+shared.Relayer+1)
	}
	if published, ok := errors.AsType[*service.PublishedKeyError](err); ok && published.Mnemonic {
		return fmt.Errorf("%s: %w", s.settings.Describe(config.VarMnemonic), err)
	}
	return err
}

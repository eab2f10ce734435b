package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/chain/profile"
	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/signer"
)

// guardWrites applies every guard to the keys that are known so far. It makes no request but the dial.
func (s *session) guardWrites(ctx context.Context) error {
	if err := s.deriveRelayers(); err != nil {
		return err
	}
	owner := s.account
	if key := s.settings.Trader.Key; key != nil {
		owner = key
	}
	if owner != nil {
		if err := checkDistinct(s.settings, owner.Address(), s.relayers); err != nil {
			return err
		}
	}
	client, err := s.Chain(ctx)
	if err != nil {
		return err
	}
	if err := checkUnpublished(client.Info(), s.settings, owner); err != nil {
		return err
	}
	return checkChainAllowed(client.Info(), s.settings)
}

// checkChainAllowed goes by what the node says it is, not by its host: a real node can be on loopback.
func checkChainAllowed(info chain.Info, settings *config.Settings) error {
	if info.Development() || settings.AllowMainnet || profile.Of(info.ChainID).Testnet {
		return nil
	}
	return withHint(fmt.Errorf("chain %d is neither a known testnet nor a development node, so its funds may be real", info.ChainID),
		"set ALLOW_MAINNET=1 to write to it")
}

func checkUnpublished(info chain.Info, settings *config.Settings, owner signer.Signer) error {
	var published string
	switch mnemonic := settings.Relayers.Mnemonic; {
	case info.Development():
		return nil
	case owner != nil && signer.Published(owner):
		published = fmt.Sprintf("the account %s has a published test key", owner.Address())
	case mnemonic != nil && mnemonic.Published():
		published = settings.Describe(config.VarMnemonic) + " is a published test mnemonic"
	default:
		return nil
	}
	return withHint(fmt.Errorf("%s, and chain %d is not a development node: anyone could take the funds", published, info.ChainID),
		"`lanes init --keystore FILE` makes fresh keys")
}

func checkDistinct(settings *config.Settings, owner common.Address, relayers []signer.Signer) error {
	i := slices.IndexFunc(relayers, func(relayer signer.Signer) bool { return relayer.Address() == owner })
	if i < 0 {
		return nil
	}
	return withHint(fmt.Errorf("the account %s is also relayer %d, so relaying would move its nonce", owner, i),
		"set RELAYER_START_INDEX=%d, or give the relayers a mnemonic of their own", settings.Relayers.StartIndex+i+1)
}

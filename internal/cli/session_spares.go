package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/signer"
)

// sparesWanted is how many spare relayers the chain calls for. There are none if the user chose the pool's size.
func (s *session) sparesWanted(client *chain.Client) int {
	if s.settings.IsSet(config.VarRelayerCount) {
		return 0
	}
	confirmations := cmp.Or(s.settings.Engine.Confirmations, client.Info().Confirmations)
	return account.SparesWanted(client.Limits(), confirmations, s.settings.Relayers.Count)
}

func (s *session) deriveSpares(count int) (keys []*signer.Key, addresses []common.Address, err error) {
	if pool := s.settings.Relayers; pool.Mnemonic != nil && count > 0 {
		keys, err = pool.Mnemonic.SpareKeys(pool.StartIndex, count)
	}
	for _, key := range keys {
		addresses = append(addresses, key.Address())
	}
	return keys, addresses, err
}

// enlistSpares adds to the session's relayers those of the first count spares that hold coins. Only its first
// call does anything.
func (s *session) enlistSpares(ctx context.Context, client *chain.Client, count int) error {
	if err := s.deriveRelayers(); err != nil || s.sparesEnlisted {
		return err
	}
	s.sparesEnlisted = true
	keys, addresses, err := s.deriveSpares(count)
	if err != nil {
		return err
	}
	balances, err := client.Balances(ctx, addresses, chain.Latest)
	if err != nil {
		return fmt.Errorf("looking for spare relayers: %w", err)
	}
	for i, balance := range balances {
		if balance.Sign() > 0 {
			s.relayers = append(s.relayers, keys[i])
		}
	}
	return nil
}

package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/journal"
)

// claims is what the senders so far use, and no other may. Two engines on one address would take each other's
// nonces or slots.
type claims struct {
	addresses map[chainAddress]claimant
	journals  map[string]string // a sender's name, by its file
}

type chainAddress struct {
	chainID uint64
	address common.Address
}

type claimant struct{ sender, role string }

func (c claims) add(ctx context.Context, d *sender) error {
	roster, err := d.widestRoster(ctx)
	if err != nil {
		return d.named(err)
	}
	for i, address := range slices.Concat([]common.Address{roster.Account}, roster.Relayers) {
		ours, where := claimant{d.name, "a relayer"}, chainAddress{d.settings.ChainID, address}
		if i == 0 {
			ours.role = "the account"
		}
		if theirs, taken := c.addresses[where]; taken {
			return withHint(fmt.Errorf("on chain %d, %s is %s of sender %s and %s of sender %s", where.chainID, address, theirs.role, theirs.sender, ours.role, ours.sender),
				"give each sender on a chain its own account, and its own %s or a RELAYER_START_INDEX beyond the other's relayers", config.VarMnemonic)
		}
		c.addresses[where] = ours
	}

	place, err := d.journalPlace()
	if err != nil || place.Database != nil { // a database keeps each account's journal apart
		return d.named(err)
	}
	place.Identity = journal.Identity{ChainID: d.settings.ChainID, Account: roster.Account}
	file := place.File()
	if other, taken := c.journals[file]; taken {
		return withHint(fmt.Errorf("senders %s and %s have one journal file, %s", other, d.name, file), "give each its own OPERATION_JOURNAL_PATH, or unset it")
	}
	c.journals[file] = d.name
	return nil
}

// widestRoster has every spare that the sender could come to use, since only its node can say which it does.
func (d *sender) widestRoster(ctx context.Context) (account.Roster, error) {
	roster, err := d.Roster(ctx)
	if err != nil || d.settings.IsSet(config.VarRelayerCount) {
		return roster, err
	}
	_, spares, err := d.deriveSpares(account.MostSpares)
	roster.Relayers = append(roster.Relayers, spares...)
	return roster, err
}

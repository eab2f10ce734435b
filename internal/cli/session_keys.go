package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/signer"
	"github.com/sei-lanes/lanes/internal/signer/kms"
	"github.com/sei-lanes/lanes/internal/termio"
)

var (
	errNoAccount = withHint(errors.New("the account's key is not set"),
		"set %s, %s or %s, or run `lanes init`", config.VarPrivateKey, config.VarKeystore, config.VarKMSKeyID)
	errNoRelayers = withHint(errors.New(config.VarMnemonic+" is not set"),
		"`lanes init` writes a .env with a fresh one; `cast wallet new-mnemonic` makes one too")
)

// addAccountFlag gives a read-only command --account, which AccountAddress and Roster honour.
func (s *session) addAccountFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.accountFlag, "account", "", "the account's `ADDRESS`, when no key is set")
}

// Account returns the account's signer once the write guards pass. A command that only reads
// uses AccountAddress.
func (s *session) Account(ctx context.Context) (signer.Signer, error) {
	settings, err := s.Settings()
	if err != nil {
		return nil, err
	}
	if !settings.Trader.Configured() {
		return nil, errNoAccount
	}
	// The guards run before any password is asked for, and again once the key is open.
	if err := s.guardWrites(ctx); err != nil {
		return nil, err
	}
	if err := s.openAccount(ctx); err != nil {
		return nil, err
	}
	if err := s.guardWrites(ctx); err != nil {
		return nil, err
	}
	return s.account, nil
}

// Relayers returns the relayers' signers once the write guards pass. account.Preflight checks that
// none has code, in the round trip that it makes anyway.
func (s *session) Relayers(ctx context.Context) ([]signer.Signer, error) {
	if err := s.deriveRelayers(); err != nil {
		return nil, err
	}
	if len(s.relayers) == 0 {
		return nil, errNoRelayers
	}
	if err := s.guardWrites(ctx); err != nil {
		return nil, err
	}
	return s.relayers, nil
}

// AccountAddress is --account, or else the address of the account's key. It asks for a password
// only if the keystore does not name its address.
func (s *session) AccountAddress(ctx context.Context) (common.Address, error) {
	if s.accountFlag != "" {
		address, err := config.ParseAddress(s.accountFlag)
		if err != nil {
			return address, fmt.Errorf("--account must be an address: %w", err)
		}
		return address, nil
	}
	settings, err := s.Settings()
	if err != nil {
		return common.Address{}, err
	}
	if !settings.Trader.Configured() {
		return common.Address{}, withHint(errNoAccount, "set %s, %s or %s; a command that only reads takes --account ADDRESS instead",
			config.VarPrivateKey, config.VarKeystore, config.VarKMSKeyID)
	}
	if s.account == nil && settings.Trader.Keystore != "" {
		store, err := readKeystore(settings.Trader.Keystore, settings.Describe(config.VarKeystore))
		if err != nil {
			return common.Address{}, err
		}
		if store.Address != (common.Address{}) {
			return store.Address, nil
		}
	}
	if err := s.openAccount(ctx); err != nil {
		return common.Address{}, err
	}
	return s.account.Address(), nil
}

// Roster names the account, its implementation and the relayers, of which there are none when
// no mnemonic is set. It does not apply the guards that need a node.
func (s *session) Roster(ctx context.Context) (account.Roster, error) {
	if err := s.deriveRelayers(); err != nil {
		return account.Roster{}, err
	}
	address, err := s.AccountAddress(ctx)
	if err != nil {
		return account.Roster{}, err
	}
	roster := account.Roster{Account: address, Implementation: s.settings.LaneAccountImpl}
	for _, relayer := range s.relayers {
		roster.Relayers = append(roster.Relayers, relayer.Address())
	}
	return roster, s.checkDistinct(address)
}

func (s *session) deriveRelayers() error {
	settings, err := s.Settings()
	if err != nil {
		return err
	}
	if pool := settings.Relayers; s.relayers == nil && pool.Mnemonic != nil {
		s.relayers, err = pool.Mnemonic.Signers(pool.StartIndex, pool.Count)
	}
	return err
}

func (s *session) openAccount(ctx context.Context) error {
	switch trader := s.settings.Trader; {
	case s.account != nil:
	case trader.Key != nil:
		s.account = trader.Key
	case trader.Keystore != "":
		key, err := s.unlockKeystore(ctx)
		if err != nil {
			return err
		}
		s.account = key
	default:
		key, err := kms.Open(ctx, trader.KMSKeyID, s.log)
		if err != nil {
			return withHint(fmt.Errorf("cannot use %s: %w", s.settings.Describe(config.VarKMSKeyID), err),
				"check the key, the region and the AWS credentials, which need kms:GetPublicKey and kms:Sign")
		}
		s.account = key
	}
	return nil
}

func readKeystore(path, namedBy string) (*signer.Keystore, error) {
	content, err := config.ReadSmallFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the file that %s names: %w", namedBy, err)
	}
	store, err := signer.ParseKeystore([]byte(content))
	if err != nil {
		return nil, fmt.Errorf("cannot use %s: %w", path, err)
	}
	return store, nil
}

func (s *session) unlockKeystore(ctx context.Context) (*signer.Key, error) {
	trader := s.settings.Trader
	store, err := readKeystore(trader.Keystore, s.settings.Describe(config.VarKeystore))
	if err != nil {
		return nil, err
	}
	return decryptKeystore(ctx, s.io, store, trader.Keystore, trader.PasswordFile, s.settings.Describe(config.VarPasswordFile))
}

// decryptKeystore asks for the password unless there is a password file.
func decryptKeystore(ctx context.Context, streams *termio.Streams, store *signer.Keystore, path, passwordFile, namedBy string) (_ *signer.Key, err error) {
	var password string
	if passwordFile != "" {
		password, err = readPassword(passwordFile, namedBy)
	} else {
		password, err = streams.Password(ctx, "password for "+path)
	}
	if errors.Is(err, termio.ErrNoTerminal) {
		return nil, withHint(fmt.Errorf("the keystore needs a password, and %w", err), "set %s", config.VarPasswordFile)
	}
	if err != nil {
		return nil, err
	}
	key, err := store.Decrypt(password)
	if err != nil {
		return nil, fmt.Errorf("cannot open %s: %w", path, err)
	}
	return key, nil
}

// readPassword returns a file's first line, as geth does.
func readPassword(path, namedBy string) (string, error) {
	content, err := config.ReadSmallFile(path)
	if err != nil {
		return "", fmt.Errorf("cannot read the file that %s names: %w", namedBy, err)
	}
	line, _, _ := strings.Cut(content, "\n")
	return strings.TrimSuffix(line, "\r"), nil
}

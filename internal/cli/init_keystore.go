package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/signer"
	"github.com/sei-lanes/lanes/internal/termio"
)

// chosenKeystore is the account that new settings are for.
type chosenKeystore struct {
	account common.Address // zero if it is not known
	reused  bool
	toWrite []byte // nil unless the keystore is new
}

func chooseKeystore(ctx context.Context, streams *termio.Streams, opts initOptions) (chosenKeystore, error) {
	if opts.keystore == "" {
		return chosenKeystore{}, nil
	}
	if _, err := os.Lstat(opts.keystore); err == nil {
		account, err := checkKeystore(ctx, streams, opts)
		return chosenKeystore{account: account, reused: true}, err
	}
	password, err := newPassword(ctx, streams, opts.passwordFile)
	if err != nil {
		return chosenKeystore{}, err
	}
	key := signer.GenerateKey()
	encrypted, err := key.Encrypt(password)
	return chosenKeystore{account: key.Address(), toWrite: encrypted}, err
}

// checkKeystore opens a keystore, so that nobody is told to send coins to an account that they cannot use.
// With no way to get the password, it settles for the address that the file names.
func checkKeystore(ctx context.Context, streams *termio.Streams, opts initOptions) (common.Address, error) {
	store, err := readKeystore(opts.keystore, "--keystore")
	if err != nil {
		return common.Address{}, withHint(err, "init never overwrites: name a keystore, or a file that does not exist yet")
	}
	key, err := decryptKeystore(ctx, streams, store, opts.keystore, opts.passwordFile, "--password-file")
	switch {
	case errors.Is(err, termio.ErrNoTerminal):
		return store.Address, nil
	case err != nil:
		return common.Address{}, err
	}
	return key.Address(), nil
}

func newPassword(ctx context.Context, streams *termio.Streams, file string) (password string, err error) {
	if file != "" {
		password, err = readPassword(file, "--password-file")
	} else {
		password, err = askTwice(ctx, streams)
	}
	if err == nil && password == "" {
		err = errors.New("the password is empty, which would leave the key unprotected")
	}
	return password, err
}

func askTwice(ctx context.Context, streams *termio.Streams) (string, error) {
	password, err := streams.Password(ctx, "password for the new keystore")
	if errors.Is(err, termio.ErrNoTerminal) {
		return "", withHint(fmt.Errorf("the keystore needs a password, and %w", err), "pass --password-file")
	}
	if err != nil {
		return "", err
	}
	again, err := streams.Password(ctx, "the same again")
	if err == nil && again != password {
		err = errors.New("the passwords differ, so nothing was written")
	}
	return password, err
}

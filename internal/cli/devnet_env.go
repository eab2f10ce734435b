package cli

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/devnet"
)

// writeDevnetEnv writes the devnet's settings to a file that only its owner can read. The file
// appears atomically, so a script may wait for it.
func writeDevnetEnv(path string, d *devnet.Devnet) error {
	if !replaceableDevnetEnv(path) {
		return withHint(fmt.Errorf("--write-env: %s exists, and is not an unedited file of `lanes devnet`", path),
			"name another file, or remove that one if it holds no key that you need")
	}
	body := strings.Join([]string{
		"# These keys are for a chain that lasts as long as that process. Its test token is " + devnet.Token.Hex() + ".",
		config.VarRPCURL + "=" + d.URL,
		fmt.Sprintf("%s=%d", config.VarChainID, d.ChainID),
		config.VarPrivateKey + "=" + d.Account.Reveal(),
		config.VarMnemonic + `="` + d.Mnemonic.Reveal() + `"`,
		fmt.Sprintf("RELAYER_COUNT=%d", len(d.Relayers)),
		config.VarImpl + "=" + contracts.LaneAccountDeployment().Address().Hex(),
		config.VarVenue + "=" + contracts.VenueDeployment().Address().Hex(),
	}, "\n") + "\n"

	temp, err := os.CreateTemp(filepath.Dir(path), ".lanes-devnet-*") // mode 0600
	if err != nil {
		return fmt.Errorf("--write-env: cannot write in the directory of %s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(temp.Name())
	_, err = temp.WriteString(devnetEnvHeader(body) + "\n" + body)
	if err = errors.Join(err, temp.Close()); err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		return fmt.Errorf("--write-env: %w", err)
	}
	return nil
}

// devnetEnvHeader is the file's first line. It holds a hash of the rest, so that a file in which
// someone has pasted a real key is never overwritten.
func devnetEnvHeader(body string) string {
	return fmt.Sprintf("# Written by `lanes devnet`, which replaces this file only if it is unedited (%.8x).", sha256.Sum256([]byte(body)))
}

func replaceableDevnetEnv(path string) bool {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() {
		return errors.Is(err, fs.ErrNotExist)
	}
	text, err := config.ReadSmallFile(path)
	header, body, _ := strings.Cut(text, "\n")
	return err == nil && header == devnetEnvHeader(body)
}

package rig

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/signer"
)

// User runs the binary in its own directory and environment, isolated from this machine's settings.
type User struct {
	// Dir is the working directory and the home. StateDir is inside it.
	Dir, StateDir string
	Env           map[string]string

	// NewUser sets these.
	Node     *Node
	Account  *signer.Key
	Mnemonic *signer.Mnemonic
	// Ready sets these.
	LaneAccount, Venue common.Address

	t      testing.TB
	stdin  string
	stderr io.Writer // nil to collect it
	binary string    // empty for this build
}

// Bare is a user with no settings. A request for any host but loopback is stopped, and fails the test.
func Bare(t testing.TB) *User {
	t.Helper()
	blocker := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("the binary tried to reach %s", r.Host)
		w.WriteHeader(http.StatusForbidden)
	}))
	t.Cleanup(blocker.Close)
	dir := t.TempDir()
	state := filepath.Join(dir, "state")
	return &User{Dir: dir, StateDir: state, t: t, Env: map[string]string{
		"HOME": dir, "TMPDIR": t.TempDir(), "PATH": os.Getenv("PATH"), "LANES_STATE_DIR": state,
		"HTTP_PROXY": blocker.URL, "HTTPS_PROXY": blocker.URL, "NO_PROXY": "127.0.0.1,localhost",
	}}
}

// NewUser returns a user with a new key that holds 1,000 coins on node, a new mnemonic, and the
// settings for both.
func NewUser(t testing.TB, node *Node) *User {
	t.Helper()
	u := Bare(t)
	u.Node, u.Account, u.Mnemonic = node, signer.GenerateKey(), signer.GenerateMnemonic()
	node.Fund(t, u.Account.Address(), Coins(1000))
	u.Env["LANES_RPC_URL"], u.Env["LANES_CHAIN_ID"] = node.URL, fmt.Sprint(node.ChainID)
	u.Env["TRADER_PRIVATE_KEY"], u.Env["RELAYER_MNEMONIC"] = u.Account.Reveal(), u.Mnemonic.Reveal()
	if node.isReal {
		u.Env["ALLOW_MAINNET"] = "1"
	}
	return u
}

// Ready returns a NewUser who has run deploy --demo, delegate and fund. Each setting is NAME=value.
func Ready(t testing.TB, node *Node, settings ...string) *User {
	t.Helper()
	u := NewUser(t, node).With(settings...)
	var deployed struct {
		LaneAccount common.Address `json:"lane_account_impl"`
		Venue       common.Address `json:"venue"`
	}
	u.Run("deploy", "--demo", "--json").Want(0).JSON(&deployed)
	u.LaneAccount, u.Venue = deployed.LaneAccount, deployed.Venue
	u.Env["LANE_ACCOUNT_IMPL"], u.Env["VENUE"] = u.LaneAccount.Hex(), u.Venue.Hex()
	u.Run("delegate").Want(0)
	u.Run("fund").Want(0)
	return u
}

// With is the same user and directories with other settings: NAME=value sets one, and NAME alone removes it.
func (u *User) With(settings ...string) *User {
	changed := *u
	changed.Env = maps.Clone(u.Env)
	for _, setting := range settings {
		if name, value, set := strings.Cut(setting, "="); set {
			changed.Env[name] = value
		} else {
			delete(changed.Env, name)
		}
	}
	return &changed
}

// Via is the same user reaching the chain at other URLs, such as a proxy's.
func (u *User) Via(urls ...string) *User { return u.With("LANES_RPC_URL=" + strings.Join(urls, ",")) }

// Stdin is the same user with text on each command's standard input.
func (u *User) Stdin(text string) *User {
	changed := u.With()
	changed.stdin = text
	return changed
}

// Stderr is the same user with each command's standard error going to a file.
func (u *User) Stderr(file *os.File) *User {
	changed := u.With()
	changed.stderr = file
	return changed
}

// In is the same user reporting to a subtest.
func (u *User) In(t testing.TB) *User {
	changed := u.With()
	changed.t = t
	return changed
}

// Write makes a file in Dir and returns its path.
func (u *User) Write(name, content string) string {
	u.t.Helper()
	path := filepath.Join(u.Dir, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		u.t.Fatal(err)
	}
	return path
}

// Read returns a file of Dir.
func (u *User) Read(name string) string {
	u.t.Helper()
	return string(must(os.ReadFile(filepath.Join(u.Dir, name)))(u.t))
}

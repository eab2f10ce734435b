package e2e

import (
	"fmt"
	"math/big"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	kmstypes "github.com/aws/aws-sdk-go-v2/service/kms/types"
	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/signer/kms/kmstest"
)

// withCastKeystore moves the user's key into a keystore that cast writes.
func withCastKeystore(u *rig.User, password string) *rig.User {
	u.StartProgram(rig.Tool("cast"), "wallet", "import", "account.json", "--keystore-dir", u.Dir,
		"--private-key", u.Account.Reveal(), "--unsafe-password", password).Wait().Want(0)
	return u.With("TRADER_PRIVATE_KEY", "TRADER_KEYSTORE=account.json", "TRADER_KEYSTORE_PASSWORD_FILE="+u.Write("password", password+"\n"))
}

// withKMS gives the user a new account, whose key is in server.
func withKMS(t testing.TB, u *rig.User, server *kmstest.Server) (*rig.User, common.Address) {
	t.Helper()
	u = u.With("TRADER_PRIVATE_KEY", "TRADER_KMS_KEY_ID="+server.CreateKey(t, kmstypes.KeySpecEccSecgP256k1))
	for name, value := range server.Environment() {
		u = u.With(name + "=" + value)
	}
	var status struct {
		Account struct{ Address common.Address }
	}
	u.Run("status", "--json").Want(0).JSON(&status)
	u.Node.Fund(t, status.Account.Address, rig.Coins(1000))
	return u, status.Account.Address
}

func deployDelegateFund(u *rig.User) {
	u.Run("deploy", "--demo").Want(0)
	u.Run("delegate").Want(0)
	u.Run("fund").Want(0)
}

// payOneEach pays new holders of a new token, and returns how long the whole process took.
func payOneEach(t testing.TB, u *rig.User, owner common.Address, rows int) time.Duration {
	t.Helper()
	token := u.Node.DeployToken(t, 0, owner, big.NewInt(int64(rows)+1))
	var payout strings.Builder
	payout.WriteString("recipient,amount\n")
	for i := range rows {
		fmt.Fprintf(&payout, "0x%040d,1\n", 1_000_000+i)
	}
	file, start := u.Write("payout.csv", payout.String()), time.Now()
	u.Run("submit", file, "--token", token.Hex()).Want(0)
	elapsed := time.Since(start)
	if left := u.Node.TokenBalance(t, token, owner); left.Int64() != 1 {
		t.Errorf("%d tokens are left, want 1", left)
	}
	return elapsed
}

// signEverything takes an account through each kind of signature: transactions, the EIP-7702
// authorization and operations.
func signEverything(t *testing.T, u *rig.User, owner common.Address) {
	t.Helper()
	deployDelegateFund(u)
	var tutorial struct{ Succeeded, Reverted int }
	if u.Run("submit", "--json").Want(0).JSON(&tutorial); tutorial.Succeeded != 23 || tutorial.Reverted != 1 {
		t.Errorf("the tutorial gave %+v", tutorial)
	}

	payOneEach(t, u, owner, 200)
	u.Run("withdraw").Want(0)
	u.Run("delegate", "--revoke").Want(0)
}

func TestKeystoreMadeByCast(t *testing.T) {
	t.Parallel()
	u := withCastKeystore(rig.NewUser(t, rig.Anvil(t)), "open sesame")
	u.With("TRADER_KEYSTORE_PASSWORD_FILE").Run("deploy").Want(2, "needs a password", "TRADER_KEYSTORE_PASSWORD_FILE")
	u.With("TRADER_KEYSTORE_PASSWORD_FILE="+u.Write("wrong", "open")).Run("deploy").Want(2, "the password is wrong")
	signEverything(t, u, u.Account.Address())
}

func TestThrottledKMS(t *testing.T) {
	t.Parallel()
	var requests atomic.Int32
	server := kmstest.Start(t, func(w http.ResponseWriter, _ *http.Request) bool {
		throttled := requests.Add(1)%3 == 0
		if throttled {
			kmstest.Refuse(w, http.StatusBadRequest, "ThrottlingException")
		}
		return throttled
	})
	u, owner := withKMS(t, rig.NewUser(t, rig.Anvil(t)), server)
	signEverything(t, u, owner)
}

// BenchmarkKMSPayout compares a KMS that takes 50 ms to sign with a local key, on the standard rig.
func BenchmarkKMSPayout(b *testing.B) {
	const rows = 2000
	slow := kmstest.Start(b, func(http.ResponseWriter, *http.Request) bool {
		time.Sleep(50 * time.Millisecond)
		return false
	})
	// Each run has its own chain, so that it is not affected by the prices and full blocks that
	// another left.
	pay := func(withKey func(*rig.User) (*rig.User, common.Address)) time.Duration {
		node := rig.Anvil(b, rig.StandardFlags...)
		defer node.Stop()
		u, owner := withKey(rig.NewUser(b, node))
		deployDelegateFund(u)
		return payOneEach(b, u.Via(node.Proxy(b, proxy.Options{RoundTrip: rig.StandardRoundTrip}).URL), owner, rows)
	}
	var localTime, remoteTime time.Duration
	for b.Loop() {
		localTime += pay(func(u *rig.User) (*rig.User, common.Address) { return u, u.Account.Address() })
		remoteTime += pay(func(u *rig.User) (*rig.User, common.Address) { return withKMS(b, u, slow) })
	}
	b.ReportMetric(float64(b.N*rows)/localTime.Seconds(), "local-rows/s")
	b.ReportMetric(localTime.Seconds()/remoteTime.Seconds(), "kms/local")
}

func TestFailuresPrintNoSecret(t *testing.T) {
	t.Parallel()
	const credential = "hunter2hunter2"
	u := rig.NewUser(t, rig.Anvil(t))
	key, phrase := u.Account.Reveal()[2:], u.Mnemonic.Reveal()
	withCredentials := func(url string) string {
		return strings.Replace(url, "://", "://user:"+credential+"@", 1) + "/?key=" + credential
	}
	echoing := newEchoingServer(t)
	check := func(u *rig.User, complaint string, args ...string) {
		result := u.Run(append(args, "--json", "--verbose")...).Want(2, complaint)
		for _, secret := range []string{credential, key[:16], strings.Join(strings.Fields(phrase)[:3], " ")} {
			if strings.Contains(result.Stdout+result.Stderr, secret) {
				t.Errorf("a secret was printed: %v", result)
			}
		}
	}
	keystore := withCastKeystore(u, credential)
	for complaint, u := range map[string]*rig.User{
		"401":                      u.Via(withCredentials(echoing)),
		"cannot reach":             u.Via(withCredentials(strings.Replace(echoing, "http", "ws", 1))),
		"LANES_RPC_URL":            u.Via(withCredentials(echoing + "x")),
		"not chain 5":              u.Via(withCredentials(u.Node.URL)).With("LANES_CHAIN_ID=5"),
		"64 hex digits":            u.With("TRADER_PRIVATE_KEY=" + key[:63]),
		"this has 13":              u.With("RELAYER_MNEMONIC=" + phrase + " zoo"),
		"no such file":             keystore.With("TRADER_KEYSTORE=" + key[:63]),
		"not a version 3 keystore": keystore.With("TRADER_KEYSTORE=" + u.Write("plain", key)),
		"PASSWORD_FILE":            keystore.With("TRADER_KEYSTORE_PASSWORD_FILE=" + credential),
	} {
		for _, command := range []string{"status", "fund", "submit"} {
			check(u, complaint, command)
		}
	}
	broken := u.Write("broken.env", `RELAYER_MNEMONIC="`+phrase+"\nTRADER_PRIVATE_KEY="+key)
	check(u, "line 1", "status", "--env-file", broken)
	check(u, "--account must be", "status", "--account", key)
	database := withCredentials(strings.Replace(echoing, "http", "postgres", 1)) + "&sslmode=nope"
	check(u.With("JOURNAL_URL="+database), "JOURNAL_URL", "journal", "show")
}

// newEchoingServer refuses every request, and quotes it as some gateways do.
func newEchoingServer(t *testing.T) (url string) {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, password, _ := r.BasicAuth()
		http.Error(w, fmt.Sprintf("%s is not allowed for %s", r.URL, password), http.StatusUnauthorized)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

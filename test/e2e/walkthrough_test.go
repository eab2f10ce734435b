package e2e

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sei-lanes/lanes/internal/rig"
)

// withLanesOnPath is a user whose PATH starts with the binary under test and the pinned tools.
func withLanesOnPath(t *testing.T, user *rig.User) *rig.User {
	t.Helper()
	bin := t.TempDir()
	if err := os.Symlink(rig.Binary(t), filepath.Join(bin, "lanes")); err != nil {
		t.Fatal(err)
	}
	path := strings.Join([]string{bin, rig.Path("lib", "bin"), user.Env["PATH"]}, string(os.PathListSeparator))
	return user.With("PATH=" + path)
}

func walkthrough(t *testing.T, user *rig.User, args ...string) rig.Result {
	t.Helper()
	return withLanesOnPath(t, user).StartProgram(rig.Path("script", "walkthrough.sh"), args...).Wait()
}

func TestWalkthroughRunsOnAForkAndLeavesItsParentAlone(t *testing.T) {
	t.Parallel()
	for deployer, command := range map[string]string{"lanes": "lanes deploy --demo\n", "forge": "forge script script/Deploy.s.sol"} {
		t.Run(deployer, func(t *testing.T) {
			t.Parallel()
			parent := rig.Anvil(t)
			// This user's environment holds a funded key and the parent's URL, and must not be used.
			user := rig.NewUser(t, parent)
			before, err := parent.Eth.BlockNumber(t.Context())
			if err != nil {
				t.Fatal(err)
			}

			result := walkthrough(t, user, parent.URL, deployer).Want(0,
				command, "succeeded     23", "expected revert", "UNCHANGED", "QUEUED", "The walkthrough passed")

			if after, err := parent.Eth.BlockNumber(t.Context()); err != nil || after != before {
				t.Errorf("the parent went from block %d to %d (%v)", before, after, err)
			}
			if strings.Contains(result.Stdout, user.Account.Address().Hex()) {
				t.Errorf("the caller's account was used: %s", result)
			}
			if left, err := os.ReadDir(user.Env["TMPDIR"]); err != nil || len(left) > 0 {
				t.Errorf("left behind: %v (%v)", left, err)
			}
		})
	}
}

func TestWalkthroughExplainsABadForkWithoutItsKey(t *testing.T) {
	t.Parallel()
	user := rig.Bare(t)
	walkthrough(t, user).Want(2, "usage:")

	nothing := httptest.NewServer(http.NotFoundHandler())
	defer nothing.Close()
	result := walkthrough(t, user, nothing.URL+"/provider-key").Want(1, "Anvil could not start a fork")
	if strings.Contains(result.Stderr, "provider-key") {
		t.Errorf("the URL was printed: %s", result)
	}
}

package rig

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
)

// firstRelease is the commit of the release that has the first LaneAccount.
const firstRelease = "acbad39"

var releaseDir string

var firstReleasePath = sync.OnceValues(func() (_ string, err error) {
	if releaseDir, err = os.MkdirTemp("", "lanes-release"); err != nil {
		return "", err
	}
	archive, binary := filepath.Join(releaseDir, "source.tar"), filepath.Join(releaseDir, "lanes")
	if output, err := exec.Command("git", "-C", Path(), "archive", "--output", archive, firstRelease).CombinedOutput(); err != nil {
		return "", fmt.Errorf("this test builds commit %s, so it needs a clone with the whole history (`git fetch --unshallow`): %w\n%s", firstRelease, err, output)
	}
	if output, err := exec.Command("tar", "-xf", archive, "-C", releaseDir).CombinedOutput(); err != nil {
		return "", fmt.Errorf("unpacking commit %s: %w\n%s", firstRelease, err, output)
	}
	_, err = goCommand("-C", releaseDir, "build", "-buildvcs=false", "-ldflags=-s -w", "-o", binary, "./cmd/lanes")
	return binary, err
})

// OnFirstRelease is the same user running the first release of lanes, which is built once in each test run.
func (u *User) OnFirstRelease() *User {
	u.t.Helper()
	changed := u.With()
	changed.binary = must(firstReleasePath())(u.t)
	return changed
}

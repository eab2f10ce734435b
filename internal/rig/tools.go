// Package rig starts real nodes and runs the built binary, for tests and benchmarks.
// Everything listens on loopback and ends with the test that started it.
package rig

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

// Path is the path of a file, given from the root of the repository.
func Path(elements ...string) string {
	_, here, _, _ := runtime.Caller(0)
	return filepath.Join(append([]string{filepath.Dir(here), "..", ".."}, elements...)...)
}

// Tool is the path of anvil, cast or forge, which `make tools` installs.
func Tool(name string) string { return Path("lib", "bin", name) }

// goCommand builds without cgo, as a release does. A test run with -race then needs no third build of the dependencies.
func goCommand(args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Env, cmd.Stderr = Path(), append(os.Environ(), "CGO_ENABLED=0"), &stderr
	stdout, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", strings.Join(args, " "), err, &stderr)
	}
	return strings.TrimSpace(string(stdout)), nil
}

// gethPath builds the geth that go.mod pins. Go's build cache keeps it.
var gethPath = sync.OnceValues(func() (string, error) { return goCommand("tool", "-n", "geth") })

var buildDir string

var lanesPath = sync.OnceValues(func() (_ string, err error) {
	if built := os.Getenv("LANES_TEST_BINARY"); built != "" {
		return built, nil
	}
	if buildDir, err = os.MkdirTemp("", "lanes-build"); err != nil {
		return "", err
	}
	path := filepath.Join(buildDir, "lanes")
	_, err = goCommand("build", "-buildvcs=false", "-ldflags=-s -w", "-o", path, "./cmd/lanes")
	return path, err
})

// Binary is the path of lanes, built once in each test run, or LANES_TEST_BINARY if that is set.
func Binary(t testing.TB) string {
	t.Helper()
	return must(lanesPath())(t)
}

// Main is the TestMain of a package that runs the binary. It removes the builds afterwards.
func Main(m *testing.M) {
	m.Run()
	os.RemoveAll(buildDir)
	os.RemoveAll(releaseDir)
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

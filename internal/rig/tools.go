// Package rig starts real nodes and runs the built binary, for tests and benchmarks.
// Everything listens on loopback and ends with the test that started it.
package rig

import (
	"bytes"
	"debug/buildinfo"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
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

func goCommand(args ...string) (string, error) { return goCommandWith(nil, args...) }

func goCommandWith(settings []string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Env, cmd.Stderr = Path(), append(os.Environ(), settings...), &stderr
	stdout, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", strings.Join(args, " "), err, &stderr)
	}
	return strings.TrimSpace(string(stdout)), nil
}

// gethPath builds the geth that go.mod pins. Go's build cache keeps it.
var gethPath = sync.OnceValues(func() (string, error) { return goCommand("tool", "-n", "geth") })

var buildDir, staticBuildDir string

func buildLanes(dir *string, settings ...string) (_ string, err error) {
	if *dir, err = os.MkdirTemp("", "lanes-build"); err != nil {
		return "", err
	}
	path := filepath.Join(*dir, "lanes")
	_, err = goCommandWith(settings, "build", "-buildvcs=false", "-ldflags=-s -w", "-o", path, "./cmd/lanes")
	return path, err
}

var lanesPath = sync.OnceValues(func() (string, error) {
	if built := os.Getenv("LANES_TEST_BINARY"); built != "" {
		return built, nil
	}
	return buildLanes(&buildDir)
})

var staticPath = sync.OnceValues(func() (string, error) { return buildLanes(&staticBuildDir, "CGO_ENABLED=0") })

// StaticBinary is Binary if that was built without cgo, as under `make test`. Otherwise it is a second build.
func StaticBinary(t testing.TB) string {
	t.Helper()
	if slices.Contains(must(buildinfo.ReadFile(Binary(t)))(t).Settings, debug.BuildSetting{Key: "CGO_ENABLED", Value: "0"}) {
		return Binary(t)
	}
	return must(staticPath())(t)
}

// Binary is the path of lanes, built once in each test run, or LANES_TEST_BINARY if that is set.
func Binary(t testing.TB) string {
	t.Helper()
	return must(lanesPath())(t)
}

// Main is the TestMain of a package that runs the binary. It removes the builds afterwards.
func Main(m *testing.M) {
	m.Run()
	os.RemoveAll(buildDir)
	os.RemoveAll(staticBuildDir)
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

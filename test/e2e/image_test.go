//go:build linux

package e2e

import (
	"archive/tar"
	"bytes"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/layout"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/validate"

	"github.com/sei-lanes/lanes/internal/rig"
)

func TestTheImageRunsAsItsOwnUser(t *testing.T) {
	t.Parallel()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	dir := t.TempDir()
	archive := packImage(t, filepath.Join(dir, "image.tar"))
	if !bytes.Equal(archive, packImage(t, filepath.Join(dir, "again.tar"))) {
		t.Error("the same binary gave another image")
	}

	// Podman and skopeo read the OCI layout. Docker may read its own manifest instead.
	check(untar(bytes.NewReader(archive), filepath.Join(dir, "layout")))
	index, err := layout.ImageIndexFromPath(filepath.Join(dir, "layout"))
	check(err)
	check(validate.Index(index))
	listed, err := index.IndexManifest()
	check(err)
	image, err := index.Image(listed.Manifests[0].Digest)
	check(err)
	forDocker, err := tarball.ImageFromPath(filepath.Join(dir, "image.tar"), nil)
	check(err)
	check(validate.Image(forDocker, validate.Fast))
	config, err := forDocker.ConfigFile()
	check(err)
	wantEqual(t, "the platform", config.Platform().String(), "linux/"+runtime.GOARCH)

	root := filepath.Join(dir, "root")
	check(untar(mutate.Extract(image), root))
	roots, err := os.ReadFile(filepath.Join(root, "etc/ssl/certs/ca-certificates.crt"))
	check(err)
	var names []string
	for block, rest := pem.Decode(roots); block != nil; block, rest = pem.Decode(rest) {
		certificate, err := x509.ParseCertificate(block.Bytes)
		check(err)
		names = append(names, certificate.Subject.CommonName)
	}
	if all := strings.Join(names, "\n"); len(names) < 100 || !strings.Contains(all, "ISRG Root X1") || !strings.Contains(all, "Amazon Root CA 1") {
		t.Errorf("the roots are only these:\n%s", all)
	}

	if output := runInImage(t, root, config.Config, "submit", "--dev", "--json"); !strings.Contains(output, `"succeeded": 23`) {
		t.Errorf("the demo's orders did not run:\n%s", output)
	}
	runInImage(t, root, config.Config, "api-key", "add", "first", "--scope", "read")
	wantEqual(t, "the volumes", len(config.Config.Volumes), 1)
	for volume := range config.Config.Volumes {
		_, err := os.Stat(filepath.Join(root, volume, "api-keys.json"))
		check(err) // so the state directory, where journals go too, is the volume
	}
}

func packImage(t *testing.T, path string) []byte {
	t.Helper()
	pack := exec.CommandContext(t.Context(), "go", "run", "./script/image", "-version", "test", rig.Binary(t), path)
	pack.Dir = rig.Path()
	output, err := pack.CombinedOutput()
	archive, unread := os.ReadFile(path)
	if err = errors.Join(err, unread); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return archive
}

// untar keeps modes, and also owners if it runs as root.
func untar(archive io.Reader, dir string) error {
	if err := os.Mkdir(dir, 0o755); err != nil {
		return err
	}
	for entries := tar.NewReader(archive); ; {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return os.Chmod(dir, 0o755)
		} else if err != nil {
			return err
		}
		path := filepath.Join(dir, filepath.Clean("/"+header.Name))
		data, err := io.ReadAll(entries)
		if header.Typeflag == tar.TypeDir {
			err = errors.Join(err, os.Mkdir(path, 0o700))
		} else {
			// A program that is open for writing cannot run, and a parallel test's fork would keep it open.
			syscall.ForkLock.RLock()
			err = errors.Join(err, os.WriteFile(path, data, 0o600))
			syscall.ForkLock.RUnlock()
		}
		if os.Geteuid() == 0 {
			err = errors.Join(err, os.Chown(path, header.Uid, header.Gid))
		}
		if err = errors.Join(err, os.Chmod(path, header.FileInfo().Mode())); err != nil {
			return err
		}
	}
}

// runInImage runs the entry point as a container engine would. Only root can change the root and the user, so
// for anyone else the image's paths are moved under root instead.
func runInImage(t *testing.T, root string, config v1.Config, args ...string) string {
	t.Helper()
	var user syscall.Credential
	if _, err := fmt.Sscanf(config.User, "%d:%d", &user.Uid, &user.Gid); err != nil || user.Uid == 0 || user.Gid == 0 {
		t.Fatalf("the image's user is %q (%v)", config.User, err)
	}
	cmd := exec.CommandContext(t.Context(), config.Entrypoint[0], args...)
	if os.Geteuid() == 0 {
		cmd.Dir, cmd.Env, cmd.SysProcAttr = config.WorkingDir, config.Env, &syscall.SysProcAttr{Chroot: root, Credential: &user}
	} else {
		cmd.Path, cmd.Dir, cmd.Env = root+cmd.Path, root+config.WorkingDir, []string{"TMPDIR=" + root + "/tmp"}
		for _, variable := range config.Env {
			cmd.Env = append(cmd.Env, strings.Replace(variable, "=/", "="+root+"/", 1))
		}
	}
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%q: %v\n%s", args, err, output)
	}
	return string(output)
}

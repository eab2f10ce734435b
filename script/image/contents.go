package main

import (
	"bytes"
	"encoding/pem"
	"fmt"
	"io"
	"os"
	"time"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/types"
	"golang.org/x/crypto/x509roots/fallback/bundle"
)

const (
	// user is the id that other images without a shell use too. It is a number, so that Kubernetes can tell
	// that it is not root.
	user     = 65532
	program  = "/usr/local/bin/lanes"
	stateDir = "/var/lib/lanes"
)

// rootFiles is all that the image holds.
func rootFiles(binary string) ([]entry, error) {
	files := []entry{
		{path: "/etc/passwd", mode: 0o644, data: fmt.Appendf(nil, "root:x:0:0::/:/sbin/nologin\nlanes:x:%d:%[1]d::%s:/sbin/nologin\n", user, stateDir)},
		{path: "/etc/group", mode: 0o644, data: fmt.Appendf(nil, "root:x:0:\nlanes:x:%d:\n", user)},
		{path: "/etc/ssl/certs/ca-certificates.crt", mode: 0o644, data: trustedRoots()},
		{path: "/tmp/", mode: 0o1777},
		{path: stateDir + "/", mode: 0o700, owner: user}, // a new volume takes this owner
	}
	for _, copied := range []struct {
		from, to string
		mode     int64
	}{{binary, program, 0o755}, {"LICENSE", "/usr/share/doc/lanes/LICENSE", 0o644}, {"NOTICE", "/usr/share/doc/lanes/NOTICE", 0o644}} {
		data, err := os.ReadFile(copied.from)
		if err != nil {
			return nil, err
		}
		files = append(files, entry{path: copied.to, mode: copied.mode, data: data})
	}
	return files, nil
}

// trustedRoots is Mozilla's list. It leaves out the roots that are trusted only on conditions, which PEM cannot state.
func trustedRoots() (text []byte) {
	for root := range bundle.Roots() {
		if root.Constraint == nil {
			text = append(text, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: root.Certificate})...)
		}
	}
	return text
}

func assemble(files []entry, architecture, version string, created time.Time) (v1.Image, error) {
	root, err := tarOf(files, created)
	if err != nil {
		return nil, err
	}
	open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(root)), nil }
	layer, err := tarball.LayerFromOpener(open, tarball.WithMediaType(types.OCILayer), tarball.WithCompressedCaching)
	if err != nil {
		return nil, err
	}
	base, err := mutate.ConfigFile(mutate.ConfigMediaType(mutate.MediaType(empty.Image, types.OCIManifestSchema1), types.OCIConfigJSON), &v1.ConfigFile{
		OS: "linux", Architecture: architecture, Created: v1.Time{Time: created}, RootFS: v1.RootFS{Type: "layers"},
		Config: v1.Config{
			User: fmt.Sprintf("%d:%[1]d", user), Entrypoint: []string{program}, WorkingDir: stateDir,
			// This makes the volume the default state directory. LANES_STATE_DIR would also override a settings file.
			Env:     []string{"PATH=/usr/local/bin", "HOME=" + stateDir, "XDG_STATE_HOME=/var/lib"},
			Volumes: map[string]struct{}{stateDir: {}}, ExposedPorts: map[string]struct{}{"8550/tcp": {}},
			Labels: map[string]string{"org.opencontainers.image.title": "lanes", "org.opencontainers.image.version": version},
		},
	})
	if err != nil {
		return nil, err
	}
	return mutate.Append(base, mutate.Addendum{Layer: layer, History: v1.History{Created: v1.Time{Time: created}, CreatedBy: "make dist"}})
}

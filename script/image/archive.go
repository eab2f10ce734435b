package main

import (
	"archive/tar"
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/layout"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
)

// entry is a file in a tar archive, or a directory if its path ends in a slash.
type entry struct {
	path  string
	mode  int64
	owner int
	data  []byte
}

// archiveOf is an OCI layout with Docker's own manifest beside it, as `docker save` writes. Every loader reads
// one of the two.
func archiveOf(image v1.Image, version string) ([]entry, error) {
	tag := "lanes:" + version
	if _, err := name.NewTag(tag); err != nil {
		return nil, fmt.Errorf("the version cannot be an image's tag: %w", err)
	}
	dir, err := os.MkdirTemp("", "lanes-image-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	written, err := layout.Write(dir, empty.Index)
	if err != nil {
		return nil, err
	}
	// containerd and podman want the name in full, as Docker expands it.
	names := map[string]string{"io.containerd.image.name": "docker.io/library/" + tag, "org.opencontainers.image.ref.name": version}
	if err := written.AppendImage(image, layout.WithAnnotations(names)); err != nil {
		return nil, err
	}
	forDocker, err := dockerManifest(image, tag)
	if err != nil {
		return nil, err
	}

	entries := []entry{{path: "manifest.json", mode: 0o644, data: forDocker}}
	err = fs.WalkDir(os.DirFS(dir), ".", func(path string, found fs.DirEntry, err error) error {
		if err != nil || found.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, path))
		entries = append(entries, entry{path: path, mode: 0o644, data: data})
		return err
	})
	return entries, err
}

func dockerManifest(image v1.Image, tag string) ([]byte, error) {
	manifest, err := image.Manifest()
	if err != nil {
		return nil, err
	}
	blob := func(of v1.Descriptor) string { return path.Join("blobs", of.Digest.Algorithm, of.Digest.Hex) }
	return json.Marshal(tarball.Manifest{{Config: blob(manifest.Config), RepoTags: []string{tag}, Layers: []string{blob(manifest.Layers[0])}}})
}

// tarOf sorts the entries, and adds the directories above them.
func tarOf(entries []entry, modified time.Time) ([]byte, error) {
	byPath := map[string]entry{}
	for _, e := range entries {
		relative := strings.TrimPrefix(e.path, "/")
		byPath[relative] = e
		for dir := path.Dir(path.Clean(relative)); dir != "."; dir = path.Dir(dir) {
			if _, listed := byPath[dir+"/"]; !listed {
				byPath[dir+"/"] = entry{mode: 0o755}
			}
		}
	}
	var archive bytes.Buffer
	writer := tar.NewWriter(&archive)
	for _, relative := range slices.Sorted(maps.Keys(byPath)) {
		e := byPath[relative]
		header := &tar.Header{Name: relative, Mode: e.mode, Uid: e.owner, Gid: e.owner, Size: int64(len(e.data)), ModTime: modified, Format: tar.FormatUSTAR}
		if err := writer.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := writer.Write(e.data); err != nil {
			return nil, err
		}
	}
	err := writer.Close()
	return archive.Bytes(), err
}

// Command image packs a static lanes binary as a container image. It needs no container engine and no base
// image, and the same inputs give the same bytes. Run it from the repository's root, as script/dist.sh does.
package main

import (
	"debug/elf"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"time"
)

func main() {
	log.SetFlags(0)
	version := flag.String("version", "dev", "the image's tag")
	epoch := flag.Int64("epoch", 0, "the time of the image and its files, in Unix seconds")
	if flag.Parse(); flag.NArg() != 2 {
		log.Fatal("usage: image [-version TAG] [-epoch SECONDS] BINARY OUTPUT.tar")
	}
	if err := pack(flag.Arg(0), flag.Arg(1), *version, time.Unix(*epoch, 0).UTC()); err != nil {
		log.Fatal(err)
	}
}

func pack(binary, output, version string, created time.Time) error {
	architecture, err := architectureOf(binary)
	if err != nil {
		return fmt.Errorf("%s: %w", binary, err)
	}
	files, err := rootFiles(binary)
	if err != nil {
		return err
	}
	image, err := assemble(files, architecture, version, created)
	if err != nil {
		return err
	}
	entries, err := archiveOf(image, version)
	if err != nil {
		return err
	}
	archive, err := tarOf(entries, created)
	if err != nil {
		return err
	}
	return os.WriteFile(output, archive, 0o644) //nolint:gosec // a release is public
}

// architectureOf refuses a binary that needs a C library, since the image has none.
func architectureOf(binary string) (string, error) {
	file, err := elf.Open(binary)
	if err != nil {
		return "", err
	}
	defer file.Close()
	if slices.ContainsFunc(file.Progs, func(segment *elf.Prog) bool { return segment.Type == elf.PT_INTERP }) {
		return "", errors.New("it is not static; build it with CGO_ENABLED=0")
	}
	architecture, known := map[elf.Machine]string{elf.EM_X86_64: "amd64", elf.EM_AARCH64: "arm64"}[file.Machine]
	if !known {
		return "", fmt.Errorf("it is for %s, and images are for amd64 and arm64", file.Machine)
	}
	return architecture, nil
}

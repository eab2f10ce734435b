package journal

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/journal/wal"
)

var journalName = regexp.MustCompile(`^(\d+)-(0x[0-9a-f]{40})(-dev-[0-9a-f]{16})?$`)

// List finds the journals in the places that some options name, whatever identity those have. It returns the
// options that open each for reading: those of the database, then Path, then the state directory. Within
// each, the latest comes first. It takes no lock and creates nothing.
func List(ctx context.Context, where Options) (found []Options, err error) {
	where = where.withDefaults()
	where.ReadOnly = true
	add := func(identity Identity) {
		where.Identity = identity
		found = append(found, where)
	}
	if where.Database != nil {
		identities, err := where.Database.List(ctx)
		if err != nil {
			return nil, err
		}
		for _, identity := range identities {
			add(identity)
		}
		where.Database = nil
	}
	if where.Path != "" {
		if identity, err := identityInFile(where, where.Path); err == nil {
			add(identity)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		where.Path = ""
	}
	paths, err := logsByAge(where)
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		identity, ok := parseName(strings.TrimSuffix(filepath.Base(path), ".jsonl"))
		if ok && strings.Contains(filepath.Base(path), "-dev-") {
			// The name holds only a hash of the instance. A development journal that is damaged is of no use.
			identity, err = identityInFile(where, path)
			ok = err == nil
		}
		if ok {
			add(identity)
		}
	}
	return found, nil
}

func parseName(name string) (Identity, bool) {
	parts := journalName.FindStringSubmatch(name)
	if parts == nil {
		return Identity{}, false
	}
	chainID, err := strconv.ParseUint(parts[1], 10, 64)
	return Identity{ChainID: chainID, Account: common.HexToAddress(parts[2])}, err == nil
}

// logsByAge lists the state directory's logs, the last written first.
func logsByAge(where Options) (paths []string, _ error) {
	names, err := where.FS.List(where.StateDir)
	written := map[string]time.Time{}
	for _, name := range names {
		path := filepath.Join(where.StateDir, name)
		if info, err := os.Stat(path); err == nil && filepath.Ext(name) == ".jsonl" {
			paths, written[path] = append(paths, path), info.ModTime()
		}
	}
	slices.SortStableFunc(paths, func(a, b string) int { return written[b].Compare(written[a]) })
	return paths, err
}

func identityInFile(where Options, path string) (identity Identity, err error) {
	err = wal.Read(where.FS, path, func(first Item) error {
		identity = first.Identity()
		return errEnough
	})
	switch {
	case identity != Identity{}:
		return identity, nil
	case err == nil, errors.Is(err, errEnough), errors.Is(err, wal.ErrNotLog):
		err = ErrNotJournal
	}
	return identity, fmt.Errorf("%s: %w", path, err)
}

// Identity says whose log it is that begins with the item. It is zero for any other item.
func (i Item) Identity() Identity {
	if i.Header == nil {
		return Identity{}
	}
	return i.Header.Identity
}

// Identity says whose journal it is.
func (j *Journal) Identity() Identity { return j.options.Identity }

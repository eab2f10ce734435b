package journal

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/journal/disk"
)

// Identity says whose journal it is.
type Identity struct {
	ChainID  uint64         `json:"chain_id"`
	Account  common.Address `json:"account"`
	Instance string         `json:"instance,omitempty"` // of a development node; empty on a real chain
}

func (i Identity) String() string {
	if i.Instance != "" {
		return fmt.Sprintf("account %v on development node %q", i.Account, i.Instance)
	}
	return fmt.Sprintf("account %v on chain %d", i.Account, i.ChainID)
}

// Name is the journal's name in a store, and is safe as a file name. The instance is hashed
// because a node may send any text.
func (i Identity) Name() string {
	name := fmt.Sprintf("%d-%#x", i.ChainID, i.Account[:])
	if i.Instance != "" {
		sum := sha256.Sum256([]byte(i.Instance))
		name += fmt.Sprintf("-dev-%x", sum[:8])
	}
	return name
}

// Options says which journal to open, and how.
type Options struct {
	Identity
	StateDir string // holds the lock, and the journal unless Path or Database is set
	// Path names the journal's file. A development node ignores it, and gets a journal of its own.
	Path string
	// Database keeps the journal in place of a file. Nil means the file.
	Database Database

	// ReadOnly takes no lock and creates nothing. A journal that does not exist is empty.
	ReadOnly bool
	// Standby waits for the lock or lease until Open's context ends, instead of refusing.
	Standby bool
	// Command names this process to those that it locks out, as in "lanes submit".
	Command string
	Logger  *slog.Logger

	// The rest is for tests; zero values are the defaults.
	FS           disk.FS
	CompactAfter int // roughly the bytes of commits between compactions
}

const defaultCompactAfter = 8 << 20

func (o Options) withDefaults() Options {
	if o.FS == nil {
		o.FS = disk.OS{}
	}
	if o.Logger == nil {
		o.Logger = slog.New(slog.DiscardHandler)
	}
	o.Command = cmp.Or(o.Command, "lanes")
	o.CompactAfter = cmp.Or(o.CompactAfter, defaultCompactAfter)
	return o
}

// stem is the path, without an extension, of this journal's files in the state directory.
func (o Options) stem() string { return filepath.Join(o.StateDir, o.Name()) }

// path is the journal's file. A symbolic link is resolved, because compaction would otherwise replace
// the link itself with a file.
func (o Options) path() string {
	path := o.stem() + ".jsonl"
	if o.Path != "" && o.Instance == "" {
		path = o.Path
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// File names the journal's file in one way, however it is reached, even before it exists.
func (o Options) File() string {
	path := o.path()
	if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		return filepath.Join(dir, filepath.Base(path))
	}
	return path
}

// Holder describes this process to the processes that it locks out.
func (o Options) Holder() string {
	host, _ := os.Hostname() // the description is only for messages, so it may lack the host
	return fmt.Sprintf("%s, process %d on %s, since %s", o.Command, os.Getpid(), host, time.Now().UTC().Format(time.RFC3339))
}

// Package remote carries one run of `submit` between the machine that has the file and the process that serves the
// account. It knows no rule and no wording: the server does the run, and the client is its screen, keyboard and disk.
//
// The connection is a WebSocket, which passes through proxies in both directions at once. client.go and
// server.go are its two ends, and conn.go has the messages between them.
package remote

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/sei-lanes/lanes/internal/termio"
)

const (
	// Path is the route, under the server's URL.
	Path = "/v1/submit"
	// MaxFileBytes bounds a file, and so the memory that its run takes from the service.
	MaxFileBytes = 16 << 20
)

// ErrTooLarge refuses a file of more than MaxFileBytes.
var ErrTooLarge = fmt.Errorf("a server takes a file of at most %d MiB", MaxFileBytes>>20)

// Request is what the user asked for.
type Request struct {
	// File, Results, Dir and Command describe the client's machine. They are for messages, and a server opens none of them.
	File    string `json:"file"`
	Results string `json:"results"` // empty if none are wanted
	Dir     string `json:"dir"`
	Command string `json:"command"`

	Flags   []Flag        `json:"flags"`
	Timeout time.Duration `json:"timeout"`
	DryRun  bool          `json:"dry_run"`
	JSON    bool          `json:"json"`
	Verbose bool          `json:"verbose"`

	OutStyle termio.Style `json:"out_style"`
	ErrStyle termio.Style `json:"err_style"`
	// Terminal is nil if there is nobody to ask.
	Terminal *Terminal `json:"terminal"`
}

// Flag is a flag that says how to read the file or which rows to send, with its value as it was typed.
type Flag struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Terminal describes the client's termio.Terminal.
type Terminal struct {
	Background bool         `json:"background"` // so it could not be opened
	ShowsErr   bool         `json:"shows_err"`
	Style      termio.Style `json:"style"`
}

// Progress is a run at one moment.
type Progress struct {
	Done    int    `json:"done"`
	Failed  int    `json:"failed"`
	Total   int    `json:"total"`
	Waiting string `json:"waiting"` // what holds the run up, if anything does
}

// User is the client's side of a run. A client supplies one, and the server is given one that works it from afar.
type User struct {
	Out, Err io.Writer
	Screen   io.Writer // of the terminal
	Watch    func(Progress)
	// Confirm is as in termio.Terminal.
	Confirm func(ctx context.Context, question string) (bool, error)
	// Save returns once the results file is durable.
	Save func(results io.Reader) error
}

package rig

import (
	"io"
	"os"

	"github.com/creack/pty"
)

// Terminal is a shell script that runs under a pseudo-terminal. What the screen shows is its Stdout.
type Terminal struct {
	*Process
	keyboard *os.File
}

// StartAtTerminal runs a script as a person at a terminal would. The script finds the binary in $LANES.
func (u *User) StartAtTerminal(script string) *Terminal {
	u.t.Helper()
	cmd := u.With("LANES="+Binary(u.t)).command("bash", "-o", "pipefail", "-c", script)
	cmd.Stdin, cmd.SysProcAttr.Setctty = nil, true
	endWithParent(cmd.SysProcAttr)
	device := must(pty.StartWithAttrs(cmd, nil, cmd.SysProcAttr))(u.t)
	c := &child{cmd: cmd, exited: make(chan struct{})}
	go func() {
		_, _ = io.Copy(&c.stdout, device) // it fails once the last process has closed the terminal
		_ = cmd.Wait()                    // ProcessState tells how it ended
		device.Close()
		close(c.exited)
	}()
	u.t.Cleanup(c.kill)
	return &Terminal{&Process{t: u.t, child: c}, device}
}

// Screen is what the terminal has shown so far.
func (t *Terminal) Screen() string { return t.child.stdout.String() }

// Type presses keys.
func (t *Terminal) Type(keys string) {
	t.t.Helper()
	must(t.keyboard.WriteString(keys))(t.t)
}

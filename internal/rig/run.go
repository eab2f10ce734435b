package rig

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"
)

// Run runs lanes and waits for it to exit.
func (u *User) Run(args ...string) Result {
	u.t.Helper()
	return u.Start(args...).Wait()
}

// Start runs lanes in the background. It is killed, if it still runs, when the test ends.
func (u *User) Start(args ...string) *Process {
	u.t.Helper()
	return u.StartProgram(cmp.Or(u.binary, Binary(u.t)), args...)
}

// StartProgram is Start for another program, such as cast.
func (u *User) StartProgram(path string, args ...string) *Process {
	u.t.Helper()
	c := must(spawn(u.command(path, args...)))(u.t)
	u.t.Cleanup(c.kill)
	return &Process{t: u.t, child: c}
}

func (u *User) command(path string, args ...string) *exec.Cmd {
	cmd := exec.Command(path, args...)
	// In a session of its own, a program cannot ask questions on the terminal of whoever runs the tests.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Dir, cmd.Stdin, cmd.Stderr = u.Dir, strings.NewReader(u.stdin), u.stderr
	for name, value := range u.Env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	return cmd
}

// Process is a running command.
type Process struct {
	t     testing.TB
	child *child
}

// Signal sends the process a signal, such as os.Interrupt.
func (p *Process) Signal(sig os.Signal) { p.child.signal(sig) }

// Kill is kill -9. It returns once the process has gone.
func (p *Process) Kill() Result {
	p.child.kill()
	return p.Wait()
}

// Exited reports whether the process has ended.
func (p *Process) Exited() bool { return p.child.hasExited() }

// Await waits until the process prints a match of pattern on either stream, and returns the match's last group.
func (p *Process) Await(pattern string) string {
	p.t.Helper()
	return must(p.child.await(pattern))(p.t)
}

// Wait waits for the process to end.
func (p *Process) Wait() Result {
	p.t.Helper()
	select {
	case <-p.child.exited:
	case <-time.After(waitLimit):
		p.t.Fatalf("still running after %s: %s", waitLimit, p.Kill())
	}
	return Result{
		Code: p.child.cmd.ProcessState.ExitCode(), Stdout: p.child.stdout.String(), Stderr: p.child.stderr.String(),
		t: p.t, args: p.child.cmd.Args[1:],
	}
}

// Result is a finished command. Code is -1 if a signal ended it.
type Result struct {
	Code           int
	Stdout, Stderr string

	t    testing.TB
	args []string
}

func (r Result) String() string {
	return fmt.Sprintf("%q exited %d\nstdout:\n%s\nstderr:\n%s", r.args, r.Code, r.Stdout, r.Stderr)
}

// Want ends the test unless the command exited with code and printed each phrase, on either stream.
func (r Result) Want(code int, phrases ...string) Result {
	r.t.Helper()
	if r.Code != code {
		r.t.Fatalf("want exit %d, but %s", code, r)
	}
	for _, phrase := range phrases {
		if !strings.Contains(r.Stdout+r.Stderr, phrase) {
			r.t.Fatalf("want %q in the output, but %s", phrase, r)
		}
	}
	return r
}

// JSON decodes standard output, which must be one document.
func (r Result) JSON(into any) {
	r.t.Helper()
	if err := json.Unmarshal([]byte(r.Stdout), into); err != nil {
		r.t.Fatalf("%v: %s", err, r)
	}
}

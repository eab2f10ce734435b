package rig

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"sync"
	"syscall"
	"time"
)

// waitLimit bounds every wait. It can be long, because only a test that has already failed reaches
// it.
const waitLimit = 2 * time.Minute

// output collects what a process writes, and may be read meanwhile.
type output struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

// child is a process that the rig started.
type child struct {
	cmd            *exec.Cmd
	stdout, stderr output
	exited         chan struct{}
}

func spawn(cmd *exec.Cmd) (*child, error) {
	c := &child{cmd: cmd, exited: make(chan struct{})}
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = &c.stdout, cmp.Or[io.Writer](cmd.Stderr, &c.stderr), cmp.Or(cmd.SysProcAttr, &syscall.SysProcAttr{})
	endWithParent(cmd.SysProcAttr)
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		_ = cmd.Wait() // ProcessState tells how it ended
		close(c.exited)
	}()
	return c, nil
}

func (c *child) signal(sig os.Signal) {
	_ = c.cmd.Process.Signal(sig) // it may have ended already
}

func (c *child) kill() {
	c.signal(os.Kill)
	<-c.exited
}

func (c *child) hasExited() bool {
	select {
	case <-c.exited:
		return true
	default:
		return false
	}
}

// await waits for either stream to match pattern, and returns its last group.
func (c *child) await(pattern string) (string, error) {
	wanted := regexp.MustCompile(pattern)
	for began := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		over := c.hasExited() || time.Since(began) > waitLimit
		text := c.stdout.String() + c.stderr.String()
		if match := wanted.FindStringSubmatch(text); match != nil {
			return match[len(match)-1], nil
		}
		if over {
			return "", fmt.Errorf("%s never printed %q:\n%s", c.cmd.Args, pattern, text)
		}
	}
}

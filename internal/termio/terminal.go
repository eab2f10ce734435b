package termio

import (
	"context"
	"errors"
	"os"
	"os/signal"

	"golang.org/x/sys/unix"
)

// ErrBackground means that there is a terminal, and that another job has its keyboard.
var ErrBackground = errors.New("a background job cannot ask on the terminal")

// Terminal is where a person can be asked, whatever the standard streams are connected to. Its In is
// the keyboard, and its Err is the screen.
type Terminal struct {
	Streams
	// ShowsErr is set if the process's standard error goes straight to this terminal.
	ShowsErr bool
	// Confirm asks a question whose default answer is no. It fails with ErrBackground if the process has
	// been sent to the background since the terminal was opened.
	Confirm func(ctx context.Context, question string) (bool, error)

	device *os.File // nil if the standard streams stand in for it
}

// OpenTerminal opens the controlling terminal. It fails with ErrNoTerminal if there is none, as under
// cron, and with ErrBackground if reading it would stop the process.
func (s *Streams) OpenTerminal() (*Terminal, error) {
	device, err := os.OpenFile(s.terminalPath, os.O_RDWR, 0)
	if err != nil {
		// Some programs, such as su -c, pass a terminal on without making it the controlling one.
		if s.Interactive() {
			return &Terminal{Streams: *s, ShowsErr: true, Confirm: s.confirmInForeground}, nil
		}
		return nil, ErrNoTerminal
	}
	own, ownErr := unix.Getpgid(0)
	if front, err := foregroundGroup(device); ownErr == nil && err == nil && front != own {
		device.Close()
		return nil, ErrBackground
	}
	t := &Terminal{
		Streams: Streams{In: device, Err: device, InTerminal: true, ErrTerminal: true, ErrStyle: Style(wantsColour())},
		device:  device,
	}
	t.Confirm = t.confirmInForeground
	if stderr, isFile := s.Err.(*os.File); isFile {
		_, err := foregroundGroup(stderr)
		t.ShowsErr = err == nil
	}
	return t, nil
}

// foregroundGroup is the process group that may read a terminal. It fails unless the file is the
// process's controlling terminal.
func foregroundGroup(file *os.File) (int, error) {
	return unix.IoctlGetInt(int(file.Fd()), unix.TIOCGPGRP)
}

func (s *Streams) confirmInForeground(ctx context.Context, question string) (bool, error) {
	// With this signal ignored, a read from the background fails and does not stop the process.
	signal.Ignore(unix.SIGTTIN)
	agreed, err := s.Confirm(ctx, question)
	if errors.Is(err, unix.EIO) {
		return false, ErrBackground
	}
	return agreed, err
}

// Close leaves the standard streams open.
func (t *Terminal) Close() error {
	if t.device == nil {
		return nil
	}
	return t.device.Close()
}

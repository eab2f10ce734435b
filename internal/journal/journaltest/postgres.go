package journaltest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"

	"github.com/sei-lanes/lanes/internal/rig/port"
)

// Password is in the server's URL, so that tests can look for it in output.
const Password = "journal-test-password"

// Postgres is a throwaway PostgreSQL server on loopback.
type Postgres struct {
	URL      string
	bin, dir string
	reserved *port.Reservation   // so that nothing takes the port while the server is stopped
	owner    *syscall.Credential // PostgreSQL refuses to run as root
}

// StartPostgres starts a server that stops with the test.
func StartPostgres(t testing.TB) *Postgres {
	t.Helper()
	server, err := launchPostgres()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := server.Close(); err != nil {
			t.Error(err)
		}
	})
	return server
}

// launchPostgres starts a server that the caller must close.
func launchPostgres() (_ *Postgres, err error) {
	p := &Postgres{}
	if p.bin, err = postgresDir(); err != nil {
		return nil, err
	}
	if p.reserved, err = port.Reserve(); err != nil {
		return nil, err
	}
	if p.dir, err = os.MkdirTemp("", "lanes-postgres-"); err != nil {
		p.reserved.Release()
		return nil, err
	}
	p.URL = fmt.Sprintf("postgres://lanes:%s@127.0.0.1:%d/postgres?sslmode=disable", Password, p.reserved.Port)
	if err = p.dropRoot(); err == nil {
		err = p.run("initdb", "--username=lanes", "--auth=trust", "--no-sync", "--no-locale", "--encoding=UTF8")
	}
	if err == nil {
		err = p.Start()
	}
	if err != nil {
		return nil, errors.Join(err, p.release())
	}
	return p, nil
}

func postgresDir() (string, error) {
	if debian, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(debian) > 0 {
		return filepath.Dir(debian[len(debian)-1]), nil
	}
	initdb, err := exec.LookPath("initdb")
	if err != nil {
		return "", errors.New("the journal's tests start a PostgreSQL server of their own, and none is installed; " +
			"run `apt-get install postgresql` or `brew install postgresql`, or put initdb and pg_ctl on PATH")
	}
	return filepath.Dir(initdb), nil
}

func (p *Postgres) dropRoot() error {
	if os.Geteuid() != 0 {
		return nil
	}
	nobody, err := user.Lookup("nobody")
	if err != nil {
		return err
	}
	uid, uidErr := strconv.Atoi(nobody.Uid)
	gid, gidErr := strconv.Atoi(nobody.Gid)
	if err := errors.Join(uidErr, gidErr); err != nil {
		return err
	}
	p.owner = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
	return os.Chown(p.dir, uid, gid)
}

func (p *Postgres) run(program string, args ...string) error {
	command := exec.Command(filepath.Join(p.bin, program), append(args, "--pgdata=data")...)
	command.Dir = p.dir
	command.SysProcAttr = &syscall.SysProcAttr{Credential: p.owner}
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", program, err, output)
	}
	return nil
}

// Start starts the server again after Stop. It skips fsync: no test cuts the machine's power.
func (p *Postgres) Start() error {
	settings := fmt.Sprintf("-F -h 127.0.0.1 -p %d -k '' -c shared_buffers=32MB", p.reserved.Port)
	if err := p.run("pg_ctl", "start", "--wait", "--log=server.log", "--options="+settings); err != nil {
		// Only the server's log says why. If there is none, pg_ctl's own output must do.
		log, _ := os.ReadFile(filepath.Join(p.dir, "server.log"))
		return fmt.Errorf("%w\n%s", err, log)
	}
	return nil
}

// Stop ends the server as a crash would, cutting every connection.
func (p *Postgres) Stop() error { return p.run("pg_ctl", "stop", "--wait", "--mode=immediate") }

// Restart is Stop and Start.
func (p *Postgres) Restart() error { return errors.Join(p.Stop(), p.Start()) }

// Close stops the server and deletes its data.
func (p *Postgres) Close() error { return errors.Join(p.Stop(), p.release()) }

func (p *Postgres) release() error {
	p.reserved.Release()
	return os.RemoveAll(p.dir)
}

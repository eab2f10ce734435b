// Package server is the engine as an HTTP service.
//
// A process is either the leader, which holds the journal and runs an engine (leader.go), or a
// standby, which only reads it. A posted call passes from calls.go through intake.go into the
// journal and the engine, and stays in the queue (queue.go) until it has an outcome.
package server

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"go.opentelemetry.io/otel/trace"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/clock"
	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/policy"
	"github.com/sei-lanes/lanes/internal/web"
)

const (
	retryPause    = time.Second
	watchInterval = 200 * time.Millisecond
	// readTimeout bounds a read of a database that is away.
	readTimeout = 5 * time.Second
	// lastWords is how long writes in progress get at the very end.
	lastWords = 2 * time.Second
)

// Config is all that a server is given.
type Config struct {
	// Setup has no journal: the server opens one, by Journal, each time that it takes the lead.
	Setup   job.Setup
	Journal journal.Options
	// Adopt applies only if the server leads at once. A standby must not adopt a later finding.
	Adopt    bool
	Policy   *policy.Policy
	Capacity Load
	// Funding is the most that top-ups restore. Nil is the cost of a full bundle at the ceiling.
	Funding account.Targets
	// DrainTime is how long a stopping server waits for what it has signed.
	DrainTime time.Duration

	Token   string
	Version string
	Tracer  trace.Tracer
}

// Server serves one account.
type Server struct {
	Config
	log     *slog.Logger
	targets *callfile.Targets
	metrics *metrics

	role   atomic.Pointer[role] // nil while no journal is open
	news   news
	groups atomic.Uint64
	// closing is closed once the last outcome is in, which ends the event streams.
	closing chan struct{}
}

// role is the journal that answers come from. A standby has no leader.
type role struct {
	journal *journal.Journal
	leader  *leader
}

// Open checks the account and takes the lead. If another process has it, that is an error with a
// file journal, and makes this one a standby with a database. The caller must Close the server.
func Open(ctx context.Context, cfg Config) (*Server, error) {
	if _, err := account.Preflight(ctx, cfg.Setup.Chain, cfg.Setup.Roster); err != nil {
		return nil, err
	}
	s := &Server{Config: cfg, log: cfg.Setup.Logger, targets: callfile.NewTargets(cfg.Setup.Chain), closing: make(chan struct{})}
	s.metrics = newMetrics(s)
	err := s.takeLead(ctx, cfg.Journal, cfg.Adopt)
	if errors.Is(err, journal.ErrLocked) && cfg.Journal.Database != nil {
		err = s.openToRead(ctx)
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

// Leading reports whether this process holds the journal.
func (s *Server) Leading() bool { return s.leader() != nil }

func (s *Server) leader() *leader {
	if r := s.role.Load(); r != nil {
		return r.leader
	}
	return nil
}

// Close releases the journal.
func (s *Server) Close() error { return s.assume(nil) }

// assume replaces the role, and closes the journal of the last.
func (s *Server) assume(next *role) error {
	last := s.role.Swap(next)
	s.news.announce()
	if last == nil {
		return nil
	}
	return last.journal.Close()
}

// Serve answers on the listener until ctx ends, or until going on needs a person. It then stops
// intake and settles what is signed; if some of that is left, it says so in an error.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	return web.Serve(ctx, s.httpServer(), listener, func(ctx context.Context) error {
		defer close(s.closing)
		return s.work(ctx)
	})
}

// work leads and stands by in turn.
func (s *Server) work(ctx context.Context) error {
	for {
		var err error
		if l := s.leader(); l == nil {
			if err = s.standBy(ctx); ctx.Err() != nil {
				return nil //nolint:nilerr // a standby that is stopped has left nothing undone
			}
		} else if err = l.run(ctx); ctx.Err() != nil {
			return err
		}
		if err == nil {
			continue
		}
		if s.needsPerson(err) {
			return err
		}
		s.log.Warn("standing by", "cause", err)
		if s.Leading() {
			_ = s.assume(nil) // the journal has failed, or is opened again next
		}
		_ = clock.Sleep(ctx, retryPause) // standBy notices an ended context
	}
}

// needsPerson tells the failures that opening the journal again cannot mend.
func (s *Server) needsPerson(err error) bool {
	return errors.Is(err, journal.ErrUnusable) || errors.Is(err, chain.ErrChainChanged) ||
		errors.As(err, new(*AdoptError)) || errors.As(err, new(*bundler.ForeignError)) ||
		errors.As(err, new(*bundler.HistoryError)) && !s.Setup.Chain.Info().Development()
}

// standBy follows the journal until this process has become the leader.
func (s *Server) standBy(ctx context.Context) error {
	if s.role.Load() == nil {
		if err := s.openToRead(ctx); err != nil {
			return err
		}
	}
	shown := s.role.Load()
	following, stop := context.WithCancel(ctx)
	var follower sync.WaitGroup
	follower.Go(func() {
		for clock.Sleep(following, watchInterval) == nil {
			if err := shown.catchUp(following); err != nil {
				s.log.Debug("cannot follow the journal", "cause", err)
			}
			s.news.announce()
		}
	})
	defer follower.Wait()
	defer stop()

	options := s.Journal
	options.Standby = true
	if err := s.takeLead(ctx, options, false); err != nil {
		return err
	}
	s.log.Info("leading")
	return nil
}

func (s *Server) openToRead(ctx context.Context) error {
	options := s.Journal
	options.ReadOnly = true
	opened, err := journal.Open(ctx, options)
	if err != nil {
		return err
	}
	return s.assume(&role{journal: opened})
}

func (s *Server) takeLead(ctx context.Context, options journal.Options, adopt bool) error {
	opened, err := journal.Open(ctx, options)
	if err != nil {
		return err
	}
	l, err := s.newLeader(ctx, opened, adopt)
	if err != nil {
		return errors.Join(err, opened.Close())
	}
	_ = s.assume(&role{opened, l}) // a journal that was only read has nothing to lose
	return nil
}

// catchUp fails unless the journal now shows all that any leader has committed.
func (r *role) catchUp(ctx context.Context) error {
	if r.leader != nil {
		return r.journal.Held()
	}
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	return r.journal.Refresh(ctx)
}

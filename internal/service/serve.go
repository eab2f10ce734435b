package service

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/sei-lanes/lanes/internal/abis"
	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/clock"
	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/recovery"
)

const (
	retryPause    = time.Second
	watchInterval = 200 * time.Millisecond
	// readTimeout bounds a read of an unreachable database.
	readTimeout = 5 * time.Second
	// nodeTimeout is how long a client is kept waiting for a node that does not answer.
	nodeTimeout = 3 * time.Second
)

// ServeOptions says how a Service serves.
type ServeOptions struct {
	// Takeover applies only if the Service leads at once. A standby must not shut out whoever has
	// adopted the account since.
	job.Takeover
	// Capacity is the most that may wait for an outcome.
	Capacity admission.Load
	// Window is about how much of that the engine holds of each kind. The rest waits on disk. Zero is the default.
	Window admission.Load
	// Funding is the most that top-ups restore. A nil amount is the cost of a full bundle at the ceiling.
	Funding account.Targets
	// DrainTime is how long a stopping leader waits for what it has signed.
	DrainTime  time.Duration
	Observer   Observer   // may be nil
	Subscriber Subscriber // may be nil
	// ABIs decodes the reasons that are logged. It may be nil.
	ABIs *abis.Set
}

// Observer hears of what a front end may want to count. Its methods may be called concurrently, some
// from inside the engine, so they must touch only memory.
type Observer interface {
	// CallFinished is told of a client's call, and of how long ago it was accepted.
	CallFinished(status call.Status, waited time.Duration)
	TopUpFinished(status call.Status)
	// AboveCeiling is told of each further stretch of time for which gas cost more than the ceiling.
	AboveCeiling(elapsed time.Duration)
}

type noObserver struct{}

func (noObserver) CallFinished(call.Status, time.Duration) {}
func (noObserver) TopUpFinished(call.Status)               {}
func (noObserver) AboveCeiling(time.Duration)              {}

// role is the journal that a serving Service answers from. A standby's has no leader.
type role struct {
	journal *journal.Journal
	leader  *leader
}

// ServeFunc leads and stands by in turn, until ctx ends or until going on needs an operator. A leader
// then stops intake and settles what is signed; if some of that is left, it says so in an error.
// Call it once.
type ServeFunc func(ctx context.Context) error

// StartServing checks the account and takes the lead. If another process has the lead, that is an
// error with a file journal, and makes this Service a standby with a database. Calls can be accepted
// once it has returned, and the function that it returns sends them. The Service does no finite work
// after it.
func (s *Service) StartServing(ctx context.Context, options ServeOptions) (ServeFunc, error) {
	if err := s.cfg.checkServingCeiling(); err != nil {
		return nil, err
	}
	if !s.working.TryLock() {
		return nil, ErrBusy
	}
	s.terms = &s.cfg
	if s.serving = options; options.Observer == nil {
		s.serving.Observer = noObserver{}
	}
	if options.Subscriber == nil {
		s.serving.Subscriber = noSubscriber{}
	}
	if err := s.takeFirstRole(ctx); err != nil {
		s.working.Unlock()
		return nil, err
	}
	return s.serve, nil
}

func (s *Service) takeFirstRole(ctx context.Context) error {
	if _, err := account.Preflight(ctx, s.cfg.Chain, s.cfg.Roster); err != nil {
		return err
	}
	// A leader opens the journal for itself, so the lock of any earlier finite work is given up.
	if err := s.unlock(); err != nil {
		return err
	}
	err := s.takeLead(ctx, s.cfg.Journal, s.serving.Takeover)
	if errors.Is(err, journal.ErrLocked) && s.cfg.Journal.Database != nil {
		return s.becomeStandby(ctx)
	}
	return err
}

func (s *Service) serve(ctx context.Context) error {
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
		if NeedsOperator(err) {
			return err
		}
		s.cfg.Logger.Warn("standing by", "cause", err)
		if s.Leading() {
			_ = s.setRole(nil) // the journal has failed, or is opened again next
		}
		_ = clock.Sleep(ctx, retryPause) // standBy notices an ended context
	}
}

// Leading reports whether the Service is serving as the leader.
func (s *Service) Leading() bool { return s.leader() != nil }

func (s *Service) leader() *leader {
	if r := s.role.Load(); r != nil {
		return r.leader
	}
	return nil
}

// NeedsOperator reports whether a failure is one that opening the journal again cannot mend.
func NeedsOperator(err error) bool {
	rewound, wasRewound := errors.AsType[*recovery.RewindError](err)
	return errors.Is(err, journal.ErrUnusable) || errors.Is(err, chain.ErrChainChanged) ||
		errors.As(err, new(*recovery.ForeignError)) || errors.Is(err, bundler.ErrContested) || wasRewound && !rewound.Forgotten
}

// standBy follows the journal until this Service has become the leader.
func (s *Service) standBy(ctx context.Context) error {
	if s.role.Load() == nil {
		if err := s.becomeStandby(ctx); err != nil {
			return err
		}
	}
	standby := s.role.Load()
	following, stop := context.WithCancel(ctx)
	var follower sync.WaitGroup
	follower.Go(func() {
		for clock.Sleep(following, watchInterval) == nil {
			if err := standby.catchUp(following); err != nil {
				s.cfg.Logger.Debug("cannot follow the journal", "cause", err)
			}
			s.changes.announce()
		}
	})
	defer follower.Wait()
	defer stop()

	options := s.cfg.Journal
	options.Standby = true
	if err := s.takeLead(ctx, options, job.Takeover{}); err != nil {
		return err
	}
	s.cfg.Logger.Info("leading")
	return nil
}

func (s *Service) becomeStandby(ctx context.Context) error {
	opened, err := s.cfg.openToRead(ctx)
	if err != nil {
		return err
	}
	return s.setRole(&role{journal: opened})
}

func (s *Service) takeLead(ctx context.Context, options journal.Options, takeover job.Takeover) error {
	opened, err := s.cfg.openJournal(ctx, options)
	if err != nil {
		return err
	}
	l, err := s.newLeader(ctx, opened, takeover)
	if err != nil {
		return errors.Join(err, opened.Close())
	}
	s.controlling.Lock()
	defer s.controlling.Unlock()
	s.terms.applyTo(l)              // they may have changed while the engine was opened
	_ = s.setRole(&role{opened, l}) // the journal that this closes was only read, so nothing is lost
	return nil
}

// setRole replaces the role, and closes the journal of the one before.
func (s *Service) setRole(next *role) error {
	last := s.role.Swap(next)
	s.changes.announce()
	if last == nil {
		return nil
	}
	return last.journal.Close()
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

package service

import (
	"context"
	"errors"
	"time"

	"github.com/sei-lanes/lanes/internal/clock"
	"github.com/sei-lanes/lanes/internal/journal"
)

// StuckFor is how long it has been since the leader's engine was last able to make a change. It is near zero
// while the engine only waits for a node, a price, funds or its database, and is zero on a standby. It takes
// no lock, so it answers whatever is stuck.
func (s *Service) StuckFor() time.Duration {
	if l := s.leader(); l != nil {
		if last := l.pulse.Load(); last != nil {
			return time.Since(*last)
		}
	}
	return 0
}

func (l *leader) takePulse(ctx context.Context) error {
	for alive := true; ; {
		if alive {
			l.pulse.Store(new(time.Now()))
		}
		if clock.Sleep(ctx, watchInterval) != nil {
			return nil //nolint:nilerr // the engine has stopped
		}
		ping, cancel := context.WithTimeout(ctx, readTimeout)
		alive = errors.Is(l.journal.Held(), journal.ErrLapsed) || l.engine.Ping(ping) == nil
		cancel()
	}
}

package server

import (
	"context"
	"net/http"
	"time"
)

// stuckAfter is far longer than any journal write that will end.
const stuckAfter = 30 * time.Second

type probe struct{ Body Probe }

func (s *Server) getHealth(context.Context, *struct{}) (*probe, error) {
	if s.service.StuckFor() > s.stuckAfter {
		return nil, refuse(http.StatusServiceUnavailable, codeStuck, "the engine is stuck; restart this process")
	}
	return &probe{Probe{"healthy"}}, nil
}

func (s *Server) getReadiness(ctx context.Context, _ *struct{}) (*probe, error) {
	if _, err := s.getHealth(ctx, nil); err != nil {
		return nil, err
	}
	if _, err := s.service.Intake(); err != nil {
		return nil, s.unavailable(err)
	}
	return &probe{Probe{"ready"}}, nil
}

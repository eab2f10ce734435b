package server

import (
	"context"
	"net/http"
	"slices"
	"time"
)

// stuckAfter is far longer than any journal write that will end.
const stuckAfter = 30 * time.Second

type probe struct{ Body Probe }

// getHealth fails only for what a restart mends. That is not so of a sender that is absent.
func (s *Server) getHealth(ctx context.Context, _ *struct{}) (*probe, error) {
	if slices.ContainsFunc(s.addressed(ctx), (*Sender).stuck) {
		return nil, refuseStuck()
	}
	return &probe{Probe{"healthy"}}, nil
}

// getReadiness passes if any sender accepts calls, so that one chain's trouble does not take the process away from
// the clients of the others.
func (s *Server) getReadiness(ctx context.Context, _ *struct{}) (*probe, error) {
	var problem *Problem
	for _, sender := range s.addressed(ctx) {
		if problem = sender.whyNotReady(); problem == nil {
			return &probe{Probe{"ready"}}, nil
		}
	}
	return nil, problem
}

func (s *Sender) stuck() bool {
	api, absent := s.api()
	return absent == nil && api.service.StuckFor() > s.server.stuckAfter
}

func refuseStuck() *Problem {
	return refuse(http.StatusServiceUnavailable, codeStuck, "the engine is stuck; restart this process")
}

func (s *Sender) whyNotReady() *Problem {
	api, absent := s.api()
	if absent != nil {
		return absent
	}
	if s.stuck() {
		return refuseStuck()
	}
	if _, err := api.service.Intake(); err != nil {
		return api.unavailable(err)
	}
	return nil
}

package service_test

import (
	"context"
	"math/big"
	"testing"
	"time"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/service"
)

// serveWith runs work on a new Service with a small window. If sending is false, the Service only accepts calls.
func serveWith(t *testing.T, cfg service.Config, keys service.Keys, sending bool, work func(*service.Service, *service.Intake)) {
	svc := must(service.New(cfg, keys))
	defer svc.Close()
	serve := must(svc.StartServing(t.Context(), service.ServeOptions{
		Capacity: admission.Load{Calls: 1000, Bytes: 1 << 20}, Window: admission.Load{Calls: 64, Bytes: 1 << 20}, DrainTime: time.Minute,
	}))
	if sending {
		ctx, stop := context.WithCancel(t.Context())
		served := make(chan error)
		go func() { served <- serve(ctx) }()
		defer func() {
			stop()
			if err := <-served; err != nil {
				t.Error(err)
			}
		}()
	}
	work(svc, must(svc.Intake()))
}

func TestSpooledCallsAreSentOnceAfterARestart(t *testing.T) {
	t.Parallel()
	cfg, keys := startChain(t, 1003, t.TempDir(), false)
	cfg.Journal.CompactAfter = 20_000
	post := func(intake *service.Intake, calls list) *service.Receipt {
		for _, c := range calls[:100] {
			c.Order = "key"
		}
		return must(intake.Accept(t.Context(), service.Request{Calls: calls}))
	}
	serveWith(t, cfg, keys, false, func(_ *service.Service, intake *service.Intake) { post(intake, hits(1000, 300)) })
	svc := must(service.New(cfg, keys))
	if outcomes := must(svc.CancelAccepted(t.Context())); len(outcomes) != 1 || outcomes[call.Cancelled] != 300 || svc.Close() != nil {
		t.Fatalf("cancelling the queue gave %v", outcomes)
	}

	serveWith(t, cfg, keys, false, func(_ *service.Service, intake *service.Intake) { post(intake, hits(0, 300)) })
	serveWith(t, cfg, keys, true, func(_ *service.Service, intake *service.Intake) {
		receipt, block := post(intake, hits(0, 300)), uint64(0)
		receipt.Wait(t.Context())
		for i, result := range receipt.Results {
			if result.Status != call.Succeeded || i < 100 && result.Placement.Block < block {
				t.Fatalf("%s is %s at %+v, after block %d", result.ID, result.Status, result.Placement, block)
			}
			block = result.Placement.Block
		}
	})
	total := must(cfg.Chain.Call(t.Context(), chain.Message{To: counterAt, Data: counter.PackTotal()}, chain.Latest))
	if hits := new(big.Int).SetBytes(total); hits.Int64() != 300 {
		t.Errorf("the chain has %s hits", hits)
	}
}

func TestAdoptingPutsSpooledCallsInDoubt(t *testing.T) {
	t.Parallel()
	configure, keys := startNode(t, 1004, t.TempDir(), false)
	cfg := configure()
	cfg.Secret = service.SecretOf(keys.Mnemonic)
	cfg.Journal.CompactAfter = 20_000
	serveWith(t, cfg, keys, false, func(_ *service.Service, intake *service.Intake) {
		must(intake.Accept(t.Context(), service.Request{Calls: hits(0, 300)}))
	})
	elsewhere := cfg
	elsewhere.Journal.StateDir = t.TempDir()
	serveWith(t, elsewhere, keys, true, func(_ *service.Service, intake *service.Intake) {
		must(intake.Accept(t.Context(), service.Request{Calls: hits(290, 10)})).Wait(t.Context())
	})

	cfg.Chain = configure().Chain
	serveWith(t, cfg, keys, false, func(svc *service.Service, _ *service.Intake) {
		if status, _ := svc.Status(); status.Queue.Calls != 0 || status.Unknown != 290 {
			t.Errorf("%d calls wait, and %d are unknown", status.Queue.Calls, status.Unknown)
		}
	})
}

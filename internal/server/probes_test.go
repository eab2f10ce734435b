package server

import (
	"context"
	"log/slog"
	"math/big"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/devnet"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/service"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// jammed holds the engine up at its first outcome.
type jammed struct {
	service.Observer
	until context.Context
}

func (j jammed) CallFinished(call.Status, time.Duration) { <-j.until.Done() }

func TestTheProbesFailWhileTheEngineIsStuck(t *testing.T) {
	net := must(devnet.Start(devnet.Options{}))
	defer net.Close()
	client := must(chain.Dial(t.Context(), chain.Options{URLs: []string{net.URL}}))
	defer client.Close()
	svc := must(service.New(
		service.Config{Chain: client, Roster: account.Roster{Account: net.Account.Address()}, Journal: journal.Options{StateDir: t.TempDir()}},
		service.Keys{Account: net.Account, Relayers: must(net.Mnemonic.Signers(0, devnet.DefaultRelayers)), Mnemonic: net.Mnemonic}))
	defer svc.Close()
	s := New(Config{Logger: slog.New(slog.DiscardHandler)})
	api := s.Add("", s.Logger).NewAPI(svc, APIConfig{})
	api.Open()
	s.stuckAfter = time.Second
	jam, free := context.WithCancel(t.Context())
	serve := must(svc.StartServing(t.Context(), service.ServeOptions{Capacity: admission.Load{Calls: 1, Bytes: 1 << 20}, DrainTime: time.Minute, Observer: jammed{api.Observer(), jam}}))
	ctx, stop := context.WithCancel(t.Context())
	served := make(chan error)
	go func() { served <- serve(ctx) }()
	defer func() {
		free()
		stop()
		if err := <-served; err != nil {
			t.Error(err)
		}
	}()
	probesPass := func(want bool) func() bool {
		return func() bool {
			_, unhealthy := s.getHealth(ctx, nil)
			_, unready := s.getReadiness(ctx, nil)
			return (unhealthy == nil) == want && (unready == nil) == want
		}
	}

	payment := &call.Call{ID: "a", Steps: []call.Step{{To: common.Address{0x50}, Value: big.NewInt(1)}}}
	must(must(svc.Intake()).Accept(ctx, service.Request{Calls: []*call.Call{payment}}))
	rig.Eventually(t, "both probes to fail", probesPass(false))
	free()
	rig.Eventually(t, "both probes to pass", probesPass(true))
}

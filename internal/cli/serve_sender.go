package cli

import (
	"context"
	"errors"
	"math/big"
	"sync"
	"time"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/clock"
	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/policy"
	"github.com/sei-lanes/lanes/internal/server"
	"github.com/sei-lanes/lanes/internal/service"
	"github.com/sei-lanes/lanes/internal/web"
	"github.com/sei-lanes/lanes/internal/webhook"
)

// A sender that cannot start tries again after a pause, which doubles from the first to the longest.
const firstJoinPause, longestJoinPause = 250 * time.Millisecond, 5 * time.Second

// sender is one account on one chain that `lanes serve` sends for. Without --sender there is one, with no name.
type sender struct {
	// session has its settings, ABIs and log. Each try at starting works on a fork of it.
	*session
	name, file string
	options    service.ServeOptions
	routes     *server.Sender

	mu      sync.Mutex
	terms   *senderTerms
	started *startedSender // nil until it has started, and after it has stopped
}

// senderTerms is what a reload may change of a sender.
type senderTerms struct {
	policy    *policy.Policy
	maxFee    *big.Int
	receivers []webhook.Receiver
}

type startedSender struct {
	service *service.Service
	api     *server.SenderAPI
	serve   service.ServeFunc
	release func() // closes the journal and the chain's client
}

// fork returns a session that knows what this one does, and has opened nothing.
func (s *session) fork() *session {
	settings := *s.settings
	return &session{io: s.io, log: s.log, command: s.command, settings: &settings, abis: s.abis, account: s.account}
}

// settingsFrom reads the sender's settings again, given the process's.
func (d *sender) settingsFrom(process *config.Settings) (*config.Settings, error) {
	if d.name == "" {
		return process, nil
	}
	settings, err := process.LoadSender(d.file)
	if err == nil {
		d.warnOf(settings)
	}
	return settings, err
}

// start makes one try. Once it has succeeded, the sender's routes answer.
func (d *sender) start(ctx context.Context) (err error) {
	d.mu.Lock()
	terms := d.terms
	d.mu.Unlock()
	s := d.fork()
	s.settings.Engine.MaxFee = terms.maxFee
	started := &startedSender{release: s.close}
	defer func() {
		if err != nil {
			started.release()
		}
	}()

	if started.service, _, err = s.newService(ctx, tuning(s.settings, false), terms.policy); err != nil {
		return err
	}
	started.api = d.routes.NewAPI(started.service, server.APIConfig{ABIs: s.abis, SentOn: s.sentOn(), Submit: s.fileHandler(started.service)})
	if err := started.api.Webhooks().Set(ctx, terms.receivers); err != nil {
		return err
	}
	options := d.options
	options.Funding, options.ABIs = fundingTargets(s.settings), s.abis
	options.Observer, options.Subscriber = started.api.Observer(), started.api.Webhooks()
	if started.serve, err = started.service.StartServing(ctx, options); err != nil {
		return explainCeiling(err)
	}

	d.mu.Lock()
	defer d.mu.Unlock()
	if d.terms != terms { // a reload came meanwhile
		if err := d.applyTerms(ctx, started); err != nil {
			return err
		}
	}
	d.started = started
	started.api.Open()
	return nil
}

// join starts the sender as soon as it can be started. It fails only if waiting cannot help, or ctx ends.
func (d *sender) join(ctx context.Context) error {
	var logged string
	for pause := firstJoinPause; ; pause = min(2*pause, longestJoinPause) {
		err := d.start(ctx)
		if err == nil {
			d.log.Info("the sender has joined", "role", d.started.role())
			return nil
		}
		why := absenceAfter(err)
		if why == server.Stopped || ctx.Err() != nil {
			return err
		}
		d.routes.SetAbsent(why)
		if cause := err.Error(); cause != logged {
			d.log.Warn("the sender cannot start yet, and keeps trying", "cause", err)
			logged = cause
		}
		if err := clock.Sleep(ctx, pause); err != nil {
			return err
		}
	}
}

// absenceAfter gives up only on what takes other settings or another journal. The rest, such as an account with no
// funds, can be mended while the process runs.
func absenceAfter(err error) server.Absence {
	switch {
	case service.NeedsOperator(err), errors.Is(err, service.ErrNoCeiling),
		has[*chain.WrongChainError](err), has[*service.MainnetError](err), has[*service.PublishedKeyError](err):
		return server.Stopped
	case has[*chain.UnreachableError](err):
		return server.NodeDown
	case errors.Is(err, journal.ErrLocked):
		return server.JournalHeld
	}
	return server.CannotStart
}

// run serves until ctx ends, or the sender needs an operator.
func (d *sender) run(ctx context.Context) error {
	if d.started == nil {
		if err := d.join(ctx); err != nil && ctx.Err() != nil {
			return nil // it has accepted nothing, so it leaves nothing undone
		} else if err != nil {
			return err
		}
	}
	// A standby must not have to wait for this process's other senders.
	defer time.AfterFunc(web.Grace, d.release)
	return d.started.api.Run(ctx, d.started.serve)
}

func (d *sender) release() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.started != nil {
		d.started.release()
		d.started = nil
	}
}

func (s *startedSender) role() string {
	if s.service.Leading() {
		return "leader"
	}
	return "standby"
}

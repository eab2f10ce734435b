// Package service is the core under every front end. A Service sends for one account on one chain,
// and a process may have several.
//
// New applies the write guards (guards.go). The Service then does one of two kinds of work:
//
//   - Finite work, under the journal's lock: Submit sends a list of calls (submit.go), and CancelRun
//     and CancelAccepted give pending calls up (cancel.go).
//   - Serving, which StartServing begins (serve.go). The Service is then either the leader, which
//     holds the journal and runs an engine (leader.go), or a standby, which only reads the journal.
//     A call passes through intake.go into the journal and the engine, and stays in the queue
//     (queue.go) until it has an outcome (outcomes.go). A leader also sends one list at a time
//     beside those calls (guest.go, reservation.go).
//
// Both kinds open, run and drain their engine through engine.go, and take the account over through adopt.go.
package service

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"math/big"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/policy"
	"github.com/sei-lanes/lanes/internal/userop"
)

// Config describes an account on a chain. It holds no key, so it is also all that a dry run needs.
type Config struct {
	Chain  *chain.Client
	Roster account.Roster
	// Journal says where the journal is kept. Its identity is taken from Chain and Roster.
	Journal journal.Options
	// Secret reads and writes the labels in packs. It can sign nothing. New derives it from the keys.
	Secret userop.Secret
	// AllowMainnet lets the Service write to a chain whose funds may be real.
	AllowMainnet bool
	// MaxFee is the fee ceiling. Nil keeps that of an unfinished run, or else takes the chain's default.
	MaxFee *big.Int
	Tuning bundler.Tuning
	Policy *policy.Policy // nil allows everything
	Logger *slog.Logger   // nil logs nothing
}

// Delegate is the LaneAccount that the account must be delegated to.
func (c Config) Delegate() common.Address {
	return cmp.Or(c.Roster.Implementation, contracts.LaneAccountDeployment().Address())
}

func (c Config) withDefaults() Config {
	info := c.Chain.Info()
	c.Journal.Identity = journal.Identity{ChainID: info.ChainID, Account: c.Roster.Account, Instance: info.Instance}
	c.Logger = cmp.Or(c.Logger, slog.New(slog.DiscardHandler))
	return c
}

// ceiling chooses the fee ceiling, given the one that an unfinished run has kept, or nil.
func (c Config) ceiling(kept *big.Int) *big.Int {
	return cmp.Or(c.MaxFee, kept, fees.DefaultCeiling(c.Chain.Info().Fees))
}

func (c Config) openToRead(ctx context.Context) (*journal.Journal, error) {
	options := c.Journal
	options.ReadOnly = true
	return c.openJournal(ctx, options)
}

// openJournal also tells the chain's client how earlier runs found gas to be charged, so that a quote and
// the first bundles need not wait for a receipt.
func (c Config) openJournal(ctx context.Context, options journal.Options) (*journal.Journal, error) {
	opened, err := journal.Open(ctx, options)
	if err == nil && opened.ChargesLimit() {
		c.Chain.LearnCharging(true)
	}
	return opened, err
}

// Service sends for one account on one chain. Only New makes one that can sign.
type Service struct {
	cfg  Config
	keys Keys

	// working is held by whatever may run an engine, because two engines must never share a journal.
	// Finite work holds it until it returns, and serving holds it for good.
	working sync.Mutex
	locked  atomic.Pointer[journal.Journal] // the journal of finite work; nil until Lock

	serving ServeOptions
	role    atomic.Pointer[role] // nil while serving has no journal open
	changes broadcast            // announces new outcomes and new roles
	groups  atomic.Uint64
	tokens  tokenCache

	// controlling is held while an operator's change is applied. It guards terms.
	controlling sync.Mutex
	terms       *Config // cfg, with the latest policy and ceiling
}

// New returns a Service once the keys and the chain have passed the write guards. It makes no request
// and opens nothing. The roster's relayers are replaced by those of the keys. The caller must Close
// the Service.
func New(cfg Config, keys Keys) (*Service, error) {
	if keys.Account == nil || len(keys.Relayers) == 0 {
		return nil, ErrMissingKeys
	}
	if err := CheckGuards(cfg.Chain.Info(), keys, cfg.AllowMainnet); err != nil {
		return nil, err
	}
	if address := keys.Account.Address(); address != cfg.Roster.Account {
		return nil, &WrongKeyError{Account: cfg.Roster.Account, Key: address}
	}
	keys.Relayers, cfg.Roster.Relayers, cfg.Secret = slices.Clone(keys.Relayers), nil, SecretOf(keys.Mnemonic)
	for _, relayer := range keys.Relayers {
		cfg.Roster.Relayers = append(cfg.Roster.Relayers, relayer.Address())
	}
	return &Service{cfg: cfg.withDefaults(), keys: keys}, nil
}

// Account is the address that the Service sends from.
func (s *Service) Account() common.Address { return s.cfg.Roster.Account }

// Chain is the Service's connection to its chain.
func (s *Service) Chain() *chain.Client { return s.cfg.Chain }

// Lock takes the journal's lock for finite work, and keeps it until Close. It fails with
// journal.ErrLocked while another process has it. Finite work takes the lock itself if need be, so
// Lock is for a caller that wants to fail early.
func (s *Service) Lock(ctx context.Context) error {
	return s.withJournal(ctx, func(*journal.Journal) error { return nil })
}

// withJournal does one piece of finite work under the journal's lock.
func (s *Service) withJournal(ctx context.Context, work func(*journal.Journal) error) error {
	if !s.working.TryLock() {
		return ErrBusy
	}
	defer s.working.Unlock()
	if s.locked.Load() == nil {
		opened, err := s.cfg.openJournal(ctx, s.cfg.Journal)
		if err != nil {
			return err
		}
		s.locked.Store(opened)
	}
	return work(s.locked.Load())
}

// Close releases the journal. Call it once the Service's work has returned. It may be called twice.
func (s *Service) Close() error { return errors.Join(s.unlock(), s.setRole(nil)) }

func (s *Service) unlock() error {
	if locked := s.locked.Swap(nil); locked != nil {
		return locked.Close()
	}
	return nil
}

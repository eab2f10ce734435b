package cli

import (
	"context"
	"errors"

	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/journal/postgres"
)

// Journal opens the account's journal and takes its lock.
func (s *session) Journal(ctx context.Context) (*journal.Journal, error) {
	return s.openJournal(ctx, false)
}

// ReadJournal opens the account's journal without its lock, so that it works beside a running engine.
func (s *session) ReadJournal(ctx context.Context) (*journal.Journal, error) {
	return s.openJournal(ctx, true)
}

// JournalOptions says where the account's journal is, for a command that opens it in its own way.
func (s *session) JournalOptions(ctx context.Context) (journal.Options, error) {
	address, err := s.AccountAddress(ctx)
	if err != nil {
		return journal.Options{}, err
	}
	client, err := s.Chain(ctx)
	if err != nil {
		return journal.Options{}, err
	}
	options, err := s.journalPlace()
	options.Identity = journal.Identity{ChainID: client.Info().ChainID, Account: address, Instance: client.Info().Instance}
	return options, err
}

// journalPlace says where journals are kept, whoever's they are.
func (s *session) journalPlace() (journal.Options, error) {
	settings, err := s.Settings()
	if err != nil {
		return journal.Options{}, err
	}
	if settings.StateDir == "" {
		return journal.Options{}, withHint(errors.New("there is no home directory to keep the journal in"), "set LANES_STATE_DIR")
	}
	options := journal.Options{StateDir: settings.StateDir, Path: settings.JournalPath, Command: s.command, Logger: s.log}
	if url := settings.JournalURL; url.IsSet() {
		options.Database = postgres.Database{URL: url.Reveal()}
	}
	return options, nil
}

func (s *session) openJournal(ctx context.Context, readOnly bool) (*journal.Journal, error) {
	options, err := s.JournalOptions(ctx)
	if err != nil {
		return nil, err
	}
	options.ReadOnly = readOnly
	return s.openWith(ctx, options)
}

func (s *session) openWith(ctx context.Context, options journal.Options) (*journal.Journal, error) {
	opened, err := journal.Open(ctx, options)
	if err != nil {
		return nil, explainLocked(err)
	}
	s.onClose(opened.Close)
	return opened, nil
}

// explainLocked adds a hint if another process has the journal's lock. It keeps nil.
func explainLocked(err error) error {
	if errors.Is(err, journal.ErrLocked) {
		return withHint(err, "wait for it or stop it; `lanes status` and `lanes journal show` work beside it")
	}
	return err
}

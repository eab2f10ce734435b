package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/apikey"
	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/termio"
)

const maxSenders = 64

// flagsOfOneSender has, for each flag that --sender rules out, what to do instead.
var flagsOfOneSender = []struct{ name, instead string }{
	{"rpc-url", "set " + config.VarRPCURL + " in each sender's file"},
	{"chain-id", "set " + config.VarChainID + " in each sender's file"},
	{"pace", "set " + config.VarPace + " in each sender's file"},
	{"abi", "set " + config.VarABIFiles + " in each sender's file"},
	{"dev", "start a `lanes devnet` for each sender, and give it the settings that the devnet prints"},
	{"adopt", adoptAlone},
	{"adopt-since", adoptAlone},
}

const adoptAlone = "adopt that one account by itself first, with `lanes serve --env-file FILE --adopt`"

// loadSenders returns the senders that --sender names, or else the one of the session's own settings. It asks no
// node, and refuses whatever can be known to be wrong without one.
func (s *session) loadSenders(ctx context.Context, named []string) ([]*sender, error) {
	if len(named) == 0 {
		return []*sender{{session: s}}, s.loadABIs()
	}
	senders, err := s.parseSenders(named)
	if err != nil {
		return nil, err
	}
	process, err := s.Settings()
	if err != nil {
		return nil, err
	}
	if unused := process.UnusedBySenders(); len(unused) > 0 {
		s.log.Warn("a sender reads only its own file, so these apply to none: " + strings.Join(unused, ", "))
	}
	taken := claims{addresses: map[chainAddress]claimant{}, journals: map[string]string{}}
	for _, d := range senders {
		if err := d.load(ctx, process); err != nil {
			return nil, d.named(err)
		}
		if err := taken.add(ctx, d); err != nil {
			return nil, err
		}
	}
	return senders, nil
}

// parseSenders quotes no value of the flag, since a secret may have been put there.
func (s *session) parseSenders(named []string) (senders []*sender, err error) {
	for _, flag := range flagsOfOneSender {
		if s.flags.Changed(flag.name) {
			return nil, withHints(fmt.Errorf("--%s does not go with --sender", flag.name), flag.instead)
		}
	}
	if len(named) > maxSenders {
		return nil, withHint(fmt.Errorf("there are %d senders, and the limit is %d", len(named), maxSenders), "run more than one process")
	}
	for i, value := range named {
		name, file, _ := strings.Cut(value, "=")
		switch err := apikey.CheckSenderName(name); {
		case file == "":
			return nil, fmt.Errorf("--sender number %d must be NAME=ENV_FILE, such as base=base.env", i+1)
		case err != nil:
			return nil, fmt.Errorf("--sender number %d: %w", i+1, err)
		case slices.ContainsFunc(senders, func(earlier *sender) bool { return earlier.name == name }):
			return nil, fmt.Errorf("two senders are named %s", name)
		}
		senders = append(senders, &sender{name: name, file: file, session: &session{io: s.io, log: s.log.With("sender", name), command: s.command}})
	}
	return senders, nil
}

// named says whose error it is. It keeps nil.
func (d *sender) named(err error) error {
	if err == nil || d.name == "" {
		return err
	}
	return fmt.Errorf("sender %s: %w", d.name, err)
}

// load reads a named sender's settings, and opens its keys.
func (d *sender) load(ctx context.Context, process *config.Settings) (err error) {
	if d.settings, err = d.settingsFrom(process); err != nil {
		return err
	}
	switch settings := d.settings; {
	case !settings.Trader.Configured():
		return errNoAccount
	case settings.Relayers.Mnemonic == nil:
		return errNoRelayers
	case len(settings.Endpoints()) == 0:
		return fmt.Errorf("%s does not set %s, and chain %d has no public endpoint", d.file, config.VarRPCURL, settings.ChainID)
	case settings.Engine.MaxFee != nil:
		err = bundler.CheckCeiling(settings.Engine.MaxFee)
	}
	if err := errors.Join(err, d.loadABIs()); err != nil {
		return err
	}
	return d.openAccount(ctx)
}

// sendersReport takes the place of serveReport. It is printed before any sender has joined.
type sendersReport struct {
	URL     string         `json:"url"`
	Senders []senderReport `json:"senders"`
}

type senderReport struct {
	Name    string         `json:"name"`
	URL     string         `json:"url"`
	ChainID uint64         `json:"chain_id"`
	Account common.Address `json:"account"`
}

func (r *served) announceSenders(url string) error {
	report := sendersReport{URL: url}
	for _, d := range r.senders {
		report.Senders = append(report.Senders, senderReport{d.name, url + d.routes.Path(), d.settings.ChainID, d.account.Address()})
	}
	return r.print(report, func() error {
		r.io.Printf("serving %s for %s\n", url, termio.Count(len(report.Senders), "sender"))
		for _, d := range report.Senders {
			r.io.Printf("  %s: account %s on chain %d\n", d.URL, d.Account, d.ChainID)
		}
		return nil
	})
}

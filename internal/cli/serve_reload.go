package cli

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/sei-lanes/lanes/internal/apikey"
	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/service"
)

var (
	// reloaded lists the variables that SIGHUP applies.
	reloaded = []string{config.VarAPIToken, config.VarAPIKeysFile, config.VarPolicyFile, config.VarMaxFee, config.VarWebhookURL, config.VarWebhookSecret}
	// identifying lists those that say whose settings a file holds.
	identifying = []string{config.VarChainID, config.VarPrivateKey, config.VarKeystore, config.VarKMSKeyID}
)

// servedFiles is what the process reads when it starts, and again on SIGHUP.
type servedFiles struct {
	keys        *apikey.Ring
	hasKeysFile bool
	certificate *tls.Certificate // nil for plain HTTP
}

func (f serveFlags) readFiles(settings *config.Settings) (files servedFiles, err error) {
	if f.tlsCert != "" {
		certificate, err := tls.LoadX509KeyPair(f.tlsCert, f.tlsKey)
		if err != nil {
			return files, withHint(fmt.Errorf("--tls-cert and --tls-key: %w", err), "both must be PEM files, and belong together")
		}
		files.certificate = &certificate
	}
	stored, err := keysFileOf(settings).Read()
	if files.hasKeysFile = stored != nil; err == nil {
		files.keys, err = apikey.NewRing(settings.APIToken.Reveal(), stored, readPolicy)
	}
	if err != nil {
		return files, fmt.Errorf("%s: %w", config.VarAPIKeysFile, err)
	}
	return files, nil
}

func (d *sender) readTerms(settings *config.Settings, keys *apikey.Ring) (*senderTerms, error) {
	rules, err := loadPolicy(settings)
	if err != nil {
		return nil, err
	}
	receivers, err := d.loadReceivers(settings, keys.Reaching(d.name))
	return &senderTerms{rules, settings.Engine.MaxFee, receivers}, err
}

func (r *served) tlsConfig() *tls.Config {
	return &tls.Config{
		GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) { return r.files.Load().certificate, nil },
		NextProtos:     []string{"h2", "http/1.1"},
	}
}

func (r *served) reloadOn(ctx context.Context, hangups <-chan os.Signal) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-hangups:
		}
		if err := r.reload(ctx); err != nil {
			r.log.Error("cannot reload, so nothing has changed", "cause", err)
		} else {
			r.log.Info("reloaded the keys, the webhooks, the policy, the fee ceiling and any certificate")
		}
	}
}

// reload changes everything or nothing.
func (r *served) reload(ctx context.Context) error {
	settings, err := config.Load(r.sources)
	if err != nil {
		return err
	}
	r.warnOf(settings)
	if r.devnet != nil {
		settings.APIToken, settings.StateDir = r.settings.APIToken, r.settings.StateDir
	}
	files, err := r.flags.readFiles(settings)
	if err != nil {
		return err
	}
	// A file that is missing or half written must not shut every client out.
	if r.files.Load().hasKeysFile && !files.hasKeysFile {
		return fmt.Errorf("%s is missing; `lanes api-key revoke` removes keys", keysFileOf(settings))
	}
	terms := make([]*senderTerms, len(r.senders))
	for i, d := range r.senders {
		if terms[i], err = d.nextTerms(settings, files.keys); err != nil {
			return d.named(err)
		}
	}
	var setting sync.WaitGroup // each may wait for its journal
	for i, d := range r.senders {
		setting.Go(func() { d.setTerms(ctx, terms[i]) })
	}
	setting.Wait()
	r.server.SetKeys(files.keys)
	r.useFiles(files)
	return nil
}

func (r *served) useFiles(files servedFiles) {
	r.files.Store(&files)
	for _, key := range files.keys.Keys() {
		if !slices.ContainsFunc(r.senders, func(d *sender) bool { return key.Reaches(d.name) }) {
			r.log.Warn("a key is limited to senders that this process does not have", "key", key.Name, "senders", strings.Join(key.Senders, ","))
		}
	}
}

// checkChanges warns of what only a restart applies. It refuses settings that may be another sender's, whose
// ceiling and policy would be wrong here.
func (d *sender) checkChanges(next *config.Settings) error {
	changed := slices.DeleteFunc(next.ChangedSince(d.settings), func(name string) bool { return slices.Contains(reloaded, name) })
	if i := slices.IndexFunc(changed, func(name string) bool { return slices.Contains(identifying, name) }); i >= 0 {
		return fmt.Errorf("%s has changed; only a restart changes the chain or the account", next.Describe(changed[i]))
	}
	if len(changed) > 0 {
		d.log.Warn("only a restart applies the changes to " + strings.Join(changed, ", "))
	}
	return nil
}

// nextTerms reads the sender's terms again, and checks that it can take them.
func (d *sender) nextTerms(process *config.Settings, keys *apikey.Ring) (*senderTerms, error) {
	settings, err := d.settingsFrom(process)
	if err != nil {
		return nil, err
	}
	if err := d.checkChanges(settings); err != nil {
		return nil, err
	}
	next, err := d.readTerms(settings, keys)
	if err != nil {
		return nil, err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case d.terms.policy != nil && next.policy == nil: // the file may be half written
		return nil, errors.New("LANES_POLICY_FILE is no longer set; only a restart removes the policy")
	case d.started != nil:
		return next, explainCeiling(d.started.service.CheckCeiling(next.maxFee))
	}
	return next, nil
}

func (d *sender) setTerms(ctx context.Context, terms *senderTerms) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.terms = terms; d.started == nil {
		return
	}
	if err := d.applyTerms(ctx, d.started); err != nil { // it has started since they were checked
		d.log.Error("the sender keeps its policy, ceiling and webhooks", "cause", err)
	}
}

// applyTerms needs d.mu.
func (d *sender) applyTerms(ctx context.Context, to *startedSender) error {
	if err := to.service.SetTerms(d.terms.policy, d.terms.maxFee); err != nil {
		return explainCeiling(err)
	}
	if err := to.api.Webhooks().Set(ctx, d.terms.receivers); err != nil {
		d.log.Warn("the webhooks change only once the journal is open again", "cause", err)
	}
	return nil
}

func explainCeiling(err error) error {
	if errors.Is(err, service.ErrNoCeiling) {
		return fmt.Errorf("MAX_FEE_GWEI is not set, and %w", err)
	}
	return err
}

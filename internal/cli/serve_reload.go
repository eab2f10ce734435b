package cli

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"os"
	"sync/atomic"

	"github.com/sei-lanes/lanes/internal/apikey"
	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/policy"
	"github.com/sei-lanes/lanes/internal/server"
	"github.com/sei-lanes/lanes/internal/service"
)

// servedFiles is what a service reads when it starts, and again on SIGHUP.
type servedFiles struct {
	keys        *apikey.Ring
	hasKeysFile bool
	policy      *policy.Policy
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
	files.policy, err = loadPolicy(settings)
	return files, err
}

// served is a service with its front end, and the files that they now go by.
type served struct {
	*session
	flags   serveFlags
	service *service.Service
	api     *server.Server
	files   atomic.Pointer[servedFiles]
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
	if r.devnet != nil {
		settings.APIToken, settings.StateDir = r.settings.APIToken, r.settings.StateDir
	}
	files, err := r.flags.readFiles(settings)
	if err != nil {
		return err
	}
	receivers, err := r.loadReceivers(settings, files.keys)
	if err != nil {
		return err
	}
	// A file that is missing or half written must neither lift the policy nor shut every client out.
	switch old := r.files.Load(); {
	case old.policy != nil && files.policy == nil:
		return errors.New("LANES_POLICY_FILE is no longer set; only a restart removes the policy")
	case old.hasKeysFile && !files.hasKeysFile:
		return fmt.Errorf("%s is missing; `lanes api-key revoke` removes keys", keysFileOf(settings))
	}
	if err := r.service.SetTerms(files.policy, settings.Engine.MaxFee); err != nil {
		return explainCeiling(err)
	}
	if err := r.api.Webhooks().Set(ctx, receivers); err != nil {
		r.log.Warn("the webhooks change only once the journal is open again", "cause", err)
	}
	r.api.SetKeys(files.keys)
	r.files.Store(&files)
	return nil
}

func explainCeiling(err error) error {
	if errors.Is(err, service.ErrNoCeiling) {
		return fmt.Errorf("MAX_FEE_GWEI is not set, and %w", err)
	}
	return err
}

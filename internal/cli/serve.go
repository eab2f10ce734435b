package cli

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/console"
	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/server"
	"github.com/sei-lanes/lanes/internal/service"
	"github.com/sei-lanes/lanes/internal/web"
)

type serveFlags struct {
	listen, tlsCert, tlsKey string
	senders                 []string
	behindProxy, demo       bool
	takeover                job.Takeover
	maxWaiting              int
	mebibytes               uint16
	drainTime               time.Duration
}

// serveReport is printed once the server answers.
type serveReport struct {
	URL     string         `json:"url"`
	ChainID uint64         `json:"chain_id"`
	Account common.Address `json:"account"`
	Role    string         `json:"role"`
	Console string         `json:"console"`
	// These are set under --dev, whose token opens nothing but its own throwaway chain.
	RPCURL string `json:"rpc_url,omitempty"`
	Token  string `json:"token,omitempty"`
}

func newServeCommand(s *session) *cobra.Command {
	var f serveFlags
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Take calls over HTTP and send each exactly once",
		Long: `Take calls over HTTP and send each exactly once.

Every route of the API but /healthz and /readyz needs a bearer token: LANES_API_TOKEN, or a key from ` + "`lanes api-key add`" + `.
/openapi.json describes the routes, and /console is a page to watch them from.
With JOURNAL_URL, a second process stands by and takes over when the first fails.
SIGHUP reloads the keys, the policy, MAX_FEE_GWEI and the certificate. --json also makes the log JSON.

Each --sender is another account or chain, served under /senders/NAME with the settings of its file alone.`,
		Example: `  lanes serve --dev --demo
  lanes serve --sender base=base.env --sender sei=sei.env
  lanes serve --listen 0.0.0.0:8550 --tls-cert cert.pem --tls-key key.pem`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return runServe(cmd.Context(), s, f) },
	}
	s.addDevFlag(cmd)
	s.addABIFlag(cmd)
	s.addPaceFlag(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.listen, "listen", "127.0.0.1:8550", "serve on `ADDR`")
	flags.StringArrayVar(&f.senders, "sender", nil, "serve the sender that `NAME=ENV_FILE` describes; may be repeated")
	flags.StringVar(&f.tlsCert, "tls-cert", "", "serve HTTPS with the certificate chain in `FILE`")
	flags.StringVar(&f.tlsKey, "tls-key", "", "the certificate's private key `FILE`")
	flags.BoolVar(&f.behindProxy, "behind-proxy", false, "allow plain HTTP off loopback, because a proxy in front does TLS")
	flags.BoolVar(&f.demo, "demo", false, "with --dev, keep some calls flowing, to give the console something to show")
	addTakeoverFlags(cmd, &f.takeover)
	flags.IntVar(&f.maxWaiting, "max-waiting", 1_000_000, "let at most `N` calls of each sender wait for an outcome")
	flags.Uint16Var(&f.mebibytes, "max-waiting-mib", 512, "let at most `N` MiB of each sender's calls wait for an outcome")
	flags.DurationVar(&f.drainTime, "drain-timeout", 20*time.Second, "on SIGTERM, wait this long for signed calls to settle")
	return cmd
}

func runServe(ctx context.Context, s *session, f serveFlags) error {
	s.queueOutput(s.json)
	if f.maxWaiting < 1 || f.mebibytes < 1 || f.drainTime < 0 {
		return errors.New("--max-waiting and --max-waiting-mib must be at least 1, and --drain-timeout cannot be negative")
	}
	if f.demo && !s.sources.Dev {
		return withHint(errors.New("--demo sends calls of its own, so it runs only on a throwaway chain"), "add --dev")
	}
	if err := f.checkTransport(); err != nil {
		return err
	}
	// SIGHUP is caught from the start, since it would otherwise end the process undrained.
	hangups := make(chan os.Signal, 1)
	signal.Notify(hangups, syscall.SIGHUP)
	served, err := s.newServer(ctx, f)
	if err != nil {
		return err
	}
	if f.takeover.Adopt { // a service that cannot listen must not first shut out one that runs
		listener, err := f.openListener()
		if err != nil {
			return err
		}
		_ = listener.Close()
	}
	// A sender with no name has no others to hold up, so the process waits for it, and fails with it.
	if only := served.senders[0]; only.name == "" {
		if err := only.start(ctx); err != nil {
			return err
		}
	}

	listener, err := f.openListener()
	if err != nil {
		return err
	}
	defer listener.Close()
	url := "http://" + listener.Addr().String()
	if f.tlsCert != "" {
		listener, url = tls.NewListener(listener, served.tlsConfig()), "https://"+listener.Addr().String()
	}
	if err := served.announce(url); err != nil {
		return err
	}
	go served.reloadOn(ctx, hangups)
	if f.demo {
		// A line for each call would scroll the token out of sight.
		if s.logLevel.Level() == slog.LevelInfo {
			s.logLevel.Set(slog.LevelWarn)
		}
		go runDemo(ctx, served.senders[0].started.service, s.log)
	}
	return unfinished(served.server.Serve(ctx, listener, served.runSenders))
}

// served is a process's senders with their front end, and the files that they now go by.
type served struct {
	*session
	flags   serveFlags
	senders []*sender
	server  *server.Server
	files   atomic.Pointer[servedFiles]
}

// runSenders returns once every sender has ended. They all drain at once when ctx ends.
func (r *served) runSenders(ctx context.Context) error {
	failures := make([]error, len(r.senders))
	var running sync.WaitGroup
	for i, d := range r.senders {
		running.Go(func() {
			err := d.run(ctx)
			if failures[i] = d.named(err); err != nil && ctx.Err() == nil && d.name != "" {
				d.routes.SetAbsent(server.Stopped)
				d.log.Error("the sender has stopped, and needs an operator", "cause", err)
			}
		})
	}
	running.Wait()
	return errors.Join(failures...)
}

// checkTransport keeps plain HTTP from carrying keys over a network.
func (f serveFlags) checkTransport() error {
	switch _, _, err := net.SplitHostPort(f.listen); {
	case err != nil:
		return withHint(fmt.Errorf("--listen: %w", err), "give a host and a port, such as 127.0.0.1:8550")
	case (f.tlsCert == "") != (f.tlsKey == ""):
		return errors.New("--tls-cert and --tls-key go together")
	case f.tlsCert == "" && !f.behindProxy && !web.IsLoopback(f.listen):
		return withHint(fmt.Errorf("--listen %s can be reached from other machines, and the token would cross the network in the clear", f.listen),
			"add --tls-cert and --tls-key, or --behind-proxy if a proxy in front does TLS")
	}
	return nil
}

// newServer returns the senders, none of which has started, and their HTTP front end.
func (s *session) newServer(ctx context.Context, f serveFlags) (*served, error) {
	senders, err := s.loadSenders(ctx, f.senders)
	if err != nil {
		return nil, err
	}
	settings := s.settings
	if s.devnet != nil {
		settings.APIToken = config.NewSecret(rand.Text() + rand.Text()) // it is printed, so it is never the configured one
	}
	files, err := f.readFiles(settings)
	if err != nil {
		return nil, err
	}
	if len(files.keys.Keys()) == 0 {
		return nil, withHint(errors.New("LANES_API_TOKEN is not set, and there are no API keys"),
			"set it to at least %d random characters, such as the output of `openssl rand -hex 32`, or run `lanes api-key add`", config.MinTokenLength)
	}
	cfg := server.Config{Keys: files.keys, Version: buildVersion(), Secure: f.tlsCert != "" || f.behindProxy, Logger: s.log, DroppedLogLines: s.errQueue.Dropped}
	var flush func()
	if cfg.Tracer, flush, err = server.NewTracer(ctx, cfg.Version, s.log); err != nil {
		return nil, err
	}
	// The senders come last so that they are closed first. A standby then does not wait for a slow
	// collector of traces.
	s.onClose(func() error { flush(); return nil })
	running := &served{session: s, flags: f, senders: senders, server: server.New(cfg)}
	running.useFiles(files)
	for _, d := range senders {
		if d.terms, err = d.readTerms(d.settings, files.keys); err != nil {
			return nil, d.named(err)
		}
		d.routes = running.server.Add(d.name, d.log)
		d.options = service.ServeOptions{
			Takeover: f.takeover, Capacity: admission.Load{Calls: f.maxWaiting, Bytes: int(f.mebibytes) << 20}, DrainTime: f.drainTime,
		}
		s.onClose(func() error { d.release(); return nil })
	}
	return running, nil
}

// announce says where the process serves, and for whom.
func (r *served) announce(url string) error {
	if r.senders[0].name != "" {
		return r.announceSenders(url)
	}
	only := r.senders[0].started
	report := serveReport{URL: url, ChainID: only.service.Chain().Info().ChainID, Account: only.service.Account(), Role: only.role(), Console: url + console.Path}
	if r.devnet != nil {
		report.RPCURL, report.Token = r.devnet.URL, r.settings.APIToken.Reveal()
	}
	return r.print(report, func() error { r.printServing(report); return nil })
}

func (s *session) printServing(report serveReport) {
	s.io.Printf("serving %s as the %s, for account %s on chain %d\n", report.URL, report.Role, report.Account, report.ChainID)
	if report.Token == "" {
		return
	}
	s.io.Printf("chain: %s\ntoken: %s\nconsole: %s (sign in with the token)\n\nSend a call:\n\n", report.RPCURL, report.Token, report.Console)
	s.io.Printf(`curl -sS '%s/v1/calls?wait=true' -H 'Authorization: Bearer %s' -H 'Content-Type: application/json' -d '%s'`+"\n\n",
		report.URL, report.Token, `{"id":"hello","to":"0x70997970C51812dc3A010C7d01b50e0d17dc79C8","value":"0.01 ether"}`)
}

func (f serveFlags) openListener() (net.Listener, error) {
	listener, err := net.Listen("tcp", f.listen)
	if err != nil {
		return nil, withHint(err, "choose another --listen")
	}
	return listener, nil
}

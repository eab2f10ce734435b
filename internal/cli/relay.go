package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/journal/disk"
	"github.com/sei-lanes/lanes/internal/relay"
	"github.com/sei-lanes/lanes/internal/service"
	"github.com/sei-lanes/lanes/internal/web"
)

type relayFlags struct {
	listen      string
	capacity    relay.Capacity
	mebibytes   uint16
	expireAfter time.Duration
}

// relayReport is printed once the relay answers.
type relayReport struct {
	URL      string `json:"url"`
	ChainID  uint64 `json:"chain_id"`
	Upstream string `json:"upstream"`
	Log      string `json:"log"`
	Held     int    `json:"held"`
}

func newRelayCommand(s *session) *cobra.Command {
	var f relayFlags
	cmd := &cobra.Command{
		Use:   "relay",
		Short: "Hold wallets' signed transactions durably, and forward them at the chain's pace",
		Long: `Hold wallets' signed transactions durably, and forward them at the chain's pace.

Point any wallet or script at it as its RPC URL. It needs no keys. With LANES_API_TOKEN set,
every request must bear that token; off loopback it must be set.`,
		Example: `  lanes relay --rpc-url ws://127.0.0.1:8545 --chain-id 412346
  cast rpc --rpc-url http://127.0.0.1:8551 relay_stats    # in another terminal`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return runRelay(cmd.Context(), s, f) },
	}
	flags := cmd.Flags()
	flags.StringVar(&f.listen, "listen", "127.0.0.1:8551", "serve JSON-RPC on `ADDR`")
	flags.IntVar(&f.capacity.Transactions, "max-held", 500_000, "hold at most `N` transactions")
	flags.IntVar(&f.capacity.PerSender, "max-per-sender", 100_000, "hold at most `N` transactions of one sender")
	flags.Uint16Var(&f.mebibytes, "max-mib", 256, "hold at most `N` MiB of transactions")
	flags.DurationVar(&f.expireAfter, "expire-after", 0, "drop a sender's transactions when its first has been held this long (default never)")
	return cmd
}

func runRelay(ctx context.Context, s *session, f relayFlags) error {
	s.queueOutput(false)
	f.capacity.Bytes = int(f.mebibytes) << 20
	if min(f.capacity.Transactions, f.capacity.PerSender, f.capacity.Bytes) < 1 || f.expireAfter < 0 {
		return errors.New("--max-held, --max-per-sender and --max-mib must be at least 1, and --expire-after cannot be negative")
	}
	if _, _, err := net.SplitHostPort(f.listen); err != nil {
		return withHint(fmt.Errorf("--listen: %w", err), "give a host and a port, such as 127.0.0.1:8551")
	}
	settings, err := s.Settings()
	switch {
	case err != nil:
		return err
	case !settings.APIToken.IsSet() && !web.IsLoopback(f.listen):
		return withHint(fmt.Errorf("--listen %s can be reached from other machines", f.listen), "set LANES_API_TOKEN, or listen on 127.0.0.1")
	case settings.StateDir == "":
		return withHint(errors.New("there is no home directory to keep transactions in"), "set LANES_STATE_DIR")
	}
	client, err := s.Chain(ctx)
	if err != nil {
		return err
	}
	info := client.Info()
	if err := service.CheckChain(info, settings.AllowMainnet); err != nil {
		return err
	}
	r, err := relay.Open(relay.Config{
		Chain: client, FS: disk.OS{}, StateDir: settings.StateDir, Capacity: f.capacity, ExpireAfter: f.expireAfter,
		Confirmations: cmp.Or(settings.Engine.Confirmations, info.Confirmations), Logger: s.log,
	})
	if _, locked := errors.AsType[*disk.LockedError](err); locked {
		return withHint(err, "stop that relay, or give this one another LANES_STATE_DIR")
	}
	if err != nil {
		return err
	}
	s.onClose(r.Close)
	listener, err := net.Listen("tcp", f.listen)
	if err != nil {
		return withHint(err, "choose another --listen")
	}
	defer listener.Close()
	report := relayReport{
		URL: "http://" + listener.Addr().String(), ChainID: info.ChainID, Upstream: client.Hosts(),
		Log: relay.LogPath(settings.StateDir, info), Held: r.Stats().Held,
	}
	if err := s.print(report, func() error {
		s.io.Printf("relaying %s to chain %d at %s; %d transactions read from %s\n", report.URL, report.ChainID, report.Upstream, report.Held, report.Log)
		return nil
	}); err != nil {
		return err
	}
	return unfinished(web.Serve(ctx, web.NewServer(r.Handler(settings.APIToken.Reveal()), s.log), listener, r.Run))
}

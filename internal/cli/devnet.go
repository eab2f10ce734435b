package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/devnet"
	"github.com/sei-lanes/lanes/internal/termio"
)

type devnetFlags struct {
	options     devnet.Options
	envFile     string
	fund        []string
	expressLane string
}

func newDevnetCommand(s *session) *cobra.Command {
	f := devnetFlags{options: devnet.Options{Nitro: devnet.DefaultNitro()}}
	nitro := f.nitroFlags()
	cmd := &cobra.Command{
		Use:   "devnet",
		Short: "Run a local chain that admits and orders transactions like Sei, Nitro or geth",
		Long: `Run a local chain that admits and orders transactions like Sei, Nitro or geth.

The contracts and a test token are in place. It serves HTTP and WebSocket on loopback until
interrupted, and keeps nothing afterwards. It reads no settings.`,
		Example: `  lanes devnet --write-env devnet.env
  lanes submit --env-file devnet.env    # in another terminal

  lanes devnet --profile nitro --queue-size 64 --fund 0x70997970C51812dc3A010C7d01b50e0d17dc79C8`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := errors.Join(f.checkProfile(cmd.Flags(), nitro), f.parse(s.sources)); err != nil {
				return err
			}
			d, err := devnet.Start(f.options)
			if err != nil {
				return err
			}
			s.onClose(func() error { _ = d.Close(); return nil }) // a failure is returned below
			if f.envFile != "" {
				if err := writeDevnetEnv(f.envFile, d); err != nil {
					return err
				}
			}
			if err := printDevnet(s, d, f); err != nil {
				return err
			}
			select {
			case <-cmd.Context().Done():
			case <-d.Done():
			}
			return failed(d.Close())
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar((*string)(&f.options.Profile), "profile", string(devnet.Sei), "the `CHAIN` to behave like: sei, nitro or geth")
	flags.IntVar(&f.options.Port, "port", 8545, "listen on port `N`, and for nitro on the next three; 0 picks free ones")
	flags.StringVar(&f.envFile, "write-env", "", "write settings for a funded, delegated account to `FILE`")
	flags.StringSliceVar(&f.fund, "fund", nil, "give `ADDRESS` coins and test tokens; may be repeated")
	flags.IntVar(&f.options.Relayers, "relayers", devnet.DefaultRelayers, "fund `N` relayers")
	flags.DurationVar(&f.options.BlockTime, "block-time", 0, "sei, geth: the time between blocks (default 500ms, 1s)")
	flags.StringVar((*string)(&f.options.Gap), "gap", string(devnet.GapReject), "sei: the `FATE` of a nonce that skips ahead: reject, hold or drop")
	flags.IntVar(&f.options.RateLimit.Calls, "rate-limit", 0, "sei: answer 429 to HTTP calls beyond `N` a second; the public endpoint allows 10")
	flags.BoolVar(&f.options.RateLimit.BatchCountsOnce, "batch-counts-once", false, "sei: count a batch as one call against --rate-limit")
	flags.StringVar((*string)(&f.options.Fork), "fork", string(devnet.Prague), "use the gas schedule of `FORK`: prague or amsterdam")
	flags.DurationVar(&f.options.ForkAfter, "fork-after", 0, "stay on prague for this long before the fork")
	flags.BoolVar(&f.options.ChargeLimit, "charge-limit", false, "charge each transaction for its gas limit, as Monad does")
	flags.AddFlagSet(nitro)
	return cmd
}

func (f *devnetFlags) nitroFlags() *pflag.FlagSet {
	flags, n := pflag.NewFlagSet("nitro", pflag.ContinueOnError), &f.options.Nitro
	flags.SortFlags = false
	flags.IntVar(&n.QueueSize, "queue-size", n.QueueSize, "nitro: transactions in the queue")
	flags.DurationVar(&n.QueueTimeout, "queue-timeout", n.QueueTimeout, "nitro: how long a transaction may wait")
	flags.DurationVar(&n.MaxBlockSpeed, "max-block-speed", n.MaxBlockSpeed, "nitro: the least time between blocks")
	flags.DurationVar(&n.ReadFromTxQueueTimeout, "read-from-tx-queue-timeout", n.ReadFromTxQueueTimeout, "nitro: how long a block waits for more transactions")
	flags.Uint64Var(&n.MaxTxDataSize, "max-tx-data-size", n.MaxTxDataSize, "nitro: bytes in a transaction, and in a block")
	flags.IntVar(&n.NonceFailureCacheSize, "nonce-failure-cache-size", n.NonceFailureCacheSize, "nitro: transactions parked behind a nonce gap")
	flags.DurationVar(&n.NonceFailureCacheExpiry, "nonce-failure-cache-expiry", n.NonceFailureCacheExpiry, "nitro: how long they stay parked")
	flags.StringVar(&f.expressLane, "express-lane", "", "nitro: turn Timeboost on, with `ADDRESS` in the express lane")
	flags.DurationVar(&n.ExpressLaneAdvantage, "express-lane-advantage", n.ExpressLaneAdvantage, "nitro: how long every other sender waits")
	flags.DurationVar(&n.BatchPosterMaxDelay, "batch-poster-max-delay", n.BatchPosterMaxDelay, "nitro: the time between batches")
	flags.DurationVar(&n.ParentBlockTime, "parent-block-time", n.ParentBlockTime, "nitro: the time between blocks of the parent chain")
	return flags
}

// checkProfile refuses a flag that the chosen profile would ignore.
func (f *devnetFlags) checkProfile(all, nitro *pflag.FlagSet) (err error) {
	profile := f.options.Profile
	if !slices.Contains([]devnet.Profile{devnet.Sei, devnet.Nitro, devnet.Geth}, profile) {
		return fmt.Errorf("--profile: there is no profile %q: use sei, nitro or geth", profile)
	}
	all.Visit(func(flag *pflag.Flag) {
		switch name := flag.Name; {
		case nitro.Lookup(name) != nil && profile != devnet.Nitro:
			err = fmt.Errorf("--%s needs --profile nitro", name)
		case strings.HasPrefix(flag.Usage, "sei:") && profile != devnet.Sei:
			err = fmt.Errorf("--%s needs --profile sei", name)
		case name == "batch-counts-once" && f.options.RateLimit.Calls == 0:
			err = errors.New("--batch-counts-once needs --rate-limit")
		case name == "block-time" && profile == devnet.Nitro:
			err = errors.New("--block-time: the nitro profile makes blocks on demand: use --max-block-speed")
		case name == "rpc-url":
			err = errors.New("--rpc-url: a devnet connects to no node: use --port to say where it listens")
		case name == "env-file":
			err = errors.New("--env-file: a devnet reads no settings: use --write-env to write some")
		}
	})
	return err
}

func (f *devnetFlags) parse(global config.Sources) (err error) {
	const maxRelayers, chainIDBits = 256, 53
	if n := f.options.Relayers; n < 1 || n > maxRelayers {
		return fmt.Errorf("--relayers is %d: use 1 to %d", n, maxRelayers)
	}
	if global.ChainID != "" {
		if f.options.ChainID, err = strconv.ParseUint(global.ChainID, 10, chainIDBits); err != nil || f.options.ChainID == 0 {
			return errors.New("--chain-id: want a whole number from 1 to 2^53 - 1")
		}
	}
	for _, text := range f.fund {
		address, err := config.ParseAddress(text)
		if err != nil {
			return fmt.Errorf("--fund: %w", err)
		}
		f.options.Fund = append(f.options.Fund, address)
	}
	if f.expressLane != "" {
		if f.options.Nitro.ExpressLane, err = config.ParseAddress(f.expressLane); err != nil {
			return fmt.Errorf("--express-lane: %w", err)
		}
	}
	return nil
}

// devnetReport is printed once the chain answers. It holds no key.
type devnetReport struct {
	Profile         devnet.Profile   `json:"profile"`
	ChainID         uint64           `json:"chain_id"`
	URL             string           `json:"rpc_url"`
	WebSocketURL    string           `json:"ws_url"`
	ForwarderURL    string           `json:"forwarder_url,omitempty"`
	FeedURL         string           `json:"feed_url,omitempty"`
	ParentURL       string           `json:"parent_url,omitempty"`
	Inbox           common.Address   `json:"inbox,omitzero"`
	Account         common.Address   `json:"account"`
	Relayers        []common.Address `json:"relayers"`
	EntryPoint      common.Address   `json:"entry_point"`
	LaneAccountImpl common.Address   `json:"lane_account_impl"`
	Venue           common.Address   `json:"venue"`
	Token           common.Address   `json:"token"`
	EnvFile         string           `json:"env_file,omitempty"`
}

func printDevnet(s *session, d *devnet.Devnet, f devnetFlags) error {
	r := devnetReport{
		Profile: f.options.Profile, ChainID: d.ChainID, URL: d.URL, WebSocketURL: d.WebSocketURL,
		ForwarderURL: d.ForwarderURL, FeedURL: d.FeedURL, ParentURL: d.ParentURL,
		Account: d.Account.Address(), EntryPoint: contracts.EntryPointAddress, Token: devnet.Token, EnvFile: f.envFile,
		LaneAccountImpl: contracts.LaneAccountDeployment().Address(), Venue: contracts.VenueDeployment().Address(),
	}
	for _, relayer := range d.Relayers {
		r.Relayers = append(r.Relayers, relayer.Address())
	}
	if r.ParentURL != "" {
		r.Inbox = devnet.Inbox
	}
	return s.print(r, func() error {
		table := termio.NewTable(s.io.Out)
		table.Row("profile", fmt.Sprintf("%s, chain %d", r.Profile, r.ChainID))
		table.Row("rpc", r.URL+" and "+r.WebSocketURL)
		if r.ParentURL != "" {
			table.Row("forwarder", r.ForwarderURL)
			table.Row("feed", r.FeedURL)
			table.Row("parent chain", fmt.Sprintf("%s, inbox %s", r.ParentURL, r.Inbox))
		}
		table.Row("EntryPoint", r.EntryPoint)
		table.Row("LaneAccount", r.LaneAccountImpl)
		table.Row("venue", r.Venue)
		table.Row("test token", r.Token)
		next := "for an account that is ready to send, start it with --write-env FILE"
		if r.EnvFile != "" {
			table.Row("account", r.Account)
			next = "in another terminal, try `lanes submit --env-file " + r.EnvFile + "`"
		}
		defer s.io.Notef("running until interrupted; %s", next)
		return table.Flush()
	})
}

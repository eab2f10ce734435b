package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/history"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/verify"
)

// queryFlags are the filters that history, journal show and verify share.
type queryFlags struct {
	given                                         func(name string) bool
	recipient, asset, batch, status, since, until string
	// takesBlocks lets --since and --until name a block. Elsewhere a number is more likely meant as a year.
	takesBlocks bool
}

func (f *queryFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	f.given = flags.Changed
	flags.StringVar(&f.recipient, "recipient", "", "only the payments to `ADDRESS`")
	flags.StringVar(&f.asset, "asset", "", "only the payments of `ASSET`: a symbol, a token's address, or native")
	flags.StringVar(&f.batch, "batch", "", "only the calls of batch `NAME`; '' is those sent without one")
	flags.StringVar(&f.status, "status", "", "only the calls with this `STATUS`")
	flags.StringVar(&f.since, "since", "", "from `WHEN`: a date or a month in UTC, or an RFC 3339 time"+when(f.takesBlocks, ", or a block number"))
	flags.StringVar(&f.until, "until", "", "up to `WHEN`, with all of that day or month"+when(f.takesBlocks, " or block"))
}

func (f *queryFlags) period() (period verify.Period, err error) {
	read := func(name, text string, parse func(string) (verify.Moment, error)) (verify.Moment, error) {
		if !f.given(name) {
			return verify.Moment{}, nil
		}
		moment, err := parse(text)
		if err != nil || moment.Time.IsZero() && !f.takesBlocks {
			return moment, fmt.Errorf("--%s %q is not understood: it must be a date such as 2027-01-31, a month such as 2027-01, or a time such as 2027-01-31T09:00:00Z%s",
				name, text, when(f.takesBlocks, ", or a block number"))
		}
		return moment, nil
	}
	if period.Since, err = read("since", f.since, verify.ParseSince); err != nil {
		return period, err
	}
	if period.Until, err = read("until", f.until, verify.ParseUntil); err == nil && period.IsEmpty() {
		err = fmt.Errorf("--until %s must be after --since %s", f.until, f.since)
	}
	return period, err
}

func (f *queryFlags) query() (query history.Query, _ error) {
	period, err := f.period()
	if err != nil {
		return query, err
	}
	query.Since, query.Until = period.Since.Time, period.Until.Time
	if f.given("recipient") {
		query.Recipient = new(common.Address)
		if *query.Recipient, err = config.ParseAddress(strings.TrimSpace(f.recipient)); err != nil {
			return query, fmt.Errorf("--recipient must be an address: %w", err)
		}
	}
	switch asset := strings.TrimSpace(f.asset); {
	case !f.given("asset"):
	case strings.EqualFold(asset, "native"):
		query.Asset = new(call.Native)
	case asset != "" && (len(asset) < common.AddressLength || !strings.HasPrefix(strings.ToLower(asset), "0x")):
		query.Symbol = asset
	default:
		query.Asset = new(common.Address)
		if *query.Asset, err = config.ParseAddress(asset); err != nil {
			return query, fmt.Errorf("--asset must be a symbol, a token's address, or native: %w", err)
		}
	}
	if f.given("batch") {
		query.Batch = &f.batch
	}
	if f.given("status") {
		query.Status = new(call.Status)
		if err := query.Status.UnmarshalText([]byte(strings.ToLower(f.status))); err != nil {
			return query, withHint(err, "--status takes succeeded, reverted, rejected, expired, cancelled, pending or unknown")
		}
	}
	return query, nil
}

// filterFor applies a query to one journal.
func filterFor(query history.Query, j *journal.Journal) (journal.Filter, error) {
	filters, err := query.Filters(j)
	if err != nil {
		return journal.Filter{}, explainSymbol(err)
	}
	return *filters[0], nil
}

func explainSymbol(err error) error {
	if errors.As(err, new(*history.UnknownSymbolError)) || errors.As(err, new(*history.AmbiguousSymbolError)) {
		return withHint(err, "pass --asset with the token's address, or native")
	}
	return err
}

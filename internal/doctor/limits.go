package doctor

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/chain/profile"
	"github.com/sei-lanes/lanes/internal/termio"
	"github.com/sei-lanes/lanes/internal/units"
)

const (
	triedBatch    = 32
	triedLogRange = 2000
	// triedCalls is above what free plans allow in a second, and too few to trouble any node.
	triedCalls = 60
	// A node with a tiny cap on log ranges would take minutes over the whole of triedLogRange.
	longestTry = 5 * time.Second
)

// inUse is the endpoint that reads go to.
func (x *examination) inUse() chain.EndpointHealth {
	all := x.Chain.Health()
	return all[max(slices.IndexFunc(all, func(e chain.EndpointHealth) bool { return e.Healthy }), 0)]
}

// caps has the client learn the caps on reads by meeting them. Those on a transaction are the ones that it assumes.
func (x *examination) caps(ctx context.Context) (string, error) {
	head := x.Chain.Info().Head.Number
	blocks := min(head+1, triedLogRange)
	limited, cancel := context.WithTimeout(ctx, longestTry)
	defer cancel()
	_, logsErr := x.Chain.Logs(limited, head+1-blocks, head, nobodysLogs)
	logRange := describeCap(x.inUse().LogRangeCap, blocks, "block")
	if logsErr != nil && x.inUse().LogRangeCap == 0 {
		logRange = "no known number of blocks"
	}
	if _, err := x.Chain.Nonces(ctx, slices.Repeat([]common.Address{nobody}, triedBatch), chain.Latest); err != nil {
		return "", fmt.Errorf("a batch of %d calls: %w", triedBatch, err)
	}
	l, fee := x.Chain.Limits(), "any fee"
	if l.TxFee != nil {
		fee = "a fee of " + x.coins(l.TxFee)
	}
	return fmt.Sprintf("a block %s gas; a simulation %s gas; a batch %s; a log query %s; a transaction is taken to allow %s gas, %s bytes and %s",
		number(l.BlockGas), number(l.CallGas), describeCap(x.inUse().BatchCap, triedBatch, "call"), logRange, number(l.TxGas), number(l.TxBytes), fee), nil
}

func describeCap(learned, tried uint64, noun string) string {
	if learned == 0 {
		return "at least " + termio.Count(int(tried), noun)
	}
	return "about " + termio.Count(int(learned), noun)
}

func (x *examination) coins(wei *big.Int) string {
	return units.Format(wei, 18) + " " + profile.Of(x.Chain.Info().ChainID).Coin
}

// rateLimit makes a burst of calls. If the client is then pacing itself, the burst has used up whatever the
// endpoint had saved, so the time of some more calls gives the rate.
func (x *examination) rateLimit(ctx context.Context) (string, error) {
	began, calls := time.Now(), triedCalls
	if x.Chain.Rate() > 0 {
		calls /= 4
	}
	if err := x.makeCalls(ctx, calls); err != nil {
		return "", err
	}
	if x.Chain.Rate() == 0 {
		return fmt.Sprintf("none met by %d calls in %s", calls, time.Since(began).Round(time.Millisecond)), nil
	}
	began, calls = time.Now(), min(int(3*x.Chain.Rate()), 2*triedCalls)
	if err := x.makeCalls(ctx, calls); err != nil {
		return "", err
	}
	x.callRate = float64(calls) / time.Since(began).Seconds()
	return fmt.Sprintf("about %.0f calls a second, which lanes keeps under", x.callRate), nil
}

func (x *examination) makeCalls(ctx context.Context, count int) error {
	const atOnce = 16
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	for range count {
		group.Go(func() error {
			_, err := x.Chain.Nonces(ctx, []common.Address{nobody}, chain.Latest)
			return err
		})
	}
	return group.Wait()
}

// endpoints fails for one that has served nothing, since it would be no use as a fallback.
func (x *examination) endpoints(context.Context) (string, error) {
	var lines []string
	allServe := true
	for _, e := range x.Chain.Health() {
		line := fmt.Sprintf("%s answers in %s", e.Host, e.RoundTrip.Round(time.Millisecond))
		if e.Failures == e.Requests {
			line, allServe = e.Host+" has served nothing", false
		}
		if e.Failures > 0 {
			line += fmt.Sprintf(" (%d of %d requests failed, the last with: %s)", e.Failures, e.Requests, e.LastError)
		}
		lines = append(lines, line)
	}
	if !allServe {
		return "", errors.New(strings.Join(lines, "; "))
	}
	return strings.Join(lines, "; "), nil
}

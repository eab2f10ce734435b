package bench

import (
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/sei-lanes/lanes/internal/devnet"
	"github.com/sei-lanes/lanes/internal/rig"
)

// BenchmarkPrice sets the quote in a run's preview beside what the run then takes, on the devnet's profiles.
// Each case runs once. The slowest, 60,000 rows at Sei's cheap pace, takes about 20 minutes.
func BenchmarkPrice(b *testing.B) {
	table := newTable(b, "Quotes", "case", "quoted fee", "fee", "fee/quote", "quoted seconds", "seconds", "mean price/price at start")
	for _, profile := range []string{"sei", "geth"} {
		for _, rows := range []int{2_000, 60_000} {
			for _, pace := range []string{"fast", "cheap"} {
				name := fmt.Sprintf("%s-%d-%s", profile, rows, pace)
				b.Run(name, func(b *testing.B) {
					r := runQuoted(b, profile, scaled(rows), pace)
					table.Row(name, r.quotedFee, fmt.Sprintf("%.4g", r.fee), percent(r.fee/r.quotedFee),
						whole(r.quotedTime.Seconds()), whole(r.seconds), fmt.Sprintf("%.3f", r.meanPrice/r.firstPrice))
				})
			}
		}
	}
}

// quotedRun has its fees in coins, and its prices in wei.
type quotedRun struct {
	quotedFee, fee        float64
	quotedTime            time.Duration
	seconds               float64
	meanPrice, firstPrice float64
}

var quoteInPreview = regexp.MustCompile(`expected fee +([\d.]+) .*\nexpected time +(\w+)`)

func runQuoted(b *testing.B, profile string, rows int, pace string) quotedRun {
	user := rig.Bare(b)
	chain := user.Start("devnet", "--port", "0", "--json", "--write-env", ".env", "--profile", profile)
	defer chain.Kill()
	eth := rig.Attach(b, chain.Await(`"(http://[^"]+)"`), nil).Eth
	// By then the geth profile's base fee is a fifth of its tip, and a long run multiplies it.
	rig.Eventually(b, "the twelfth block", func() bool { return must(eth.BlockNumber(b.Context())) >= 12 })

	var file strings.Builder
	file.WriteString("receiver,amount\n")
	for i := range rows {
		fmt.Fprintf(&file, "%s,%d.5\n", holder(i), 1+i%100)
	}
	var summary struct {
		Fee        string
		Seconds    float64
		GasUsed    uint64 `json:"gas_used"`
		FirstBlock int64  `json:"first_block"`
	}
	run := user.Start("submit", user.Write("payouts.csv", file.String()), "--token", devnet.Token.Hex(), "--pace", pace, "--json")
	for !run.Exited() { // Wait gives up sooner than the slowest case ends
		time.Sleep(100 * time.Millisecond)
	}
	sent := run.Wait().Want(0)
	sent.JSON(&summary)
	quote := quoteInPreview.FindStringSubmatch(sent.Stderr)
	if quote == nil {
		b.Fatalf("the preview has no quote:\n%s", sent)
	}
	wei, first := must(strconv.ParseFloat(summary.Fee, 64)), must(eth.HeaderByNumber(b.Context(), big.NewInt(summary.FirstBlock)))
	firstPrice, _ := new(big.Int).Add(first.BaseFee, must(eth.SuggestGasTipCap(b.Context()))).Float64()
	return quotedRun{
		quotedFee: must(strconv.ParseFloat(quote[1], 64)), fee: wei / 1e18, quotedTime: must(time.ParseDuration(quote[2])), seconds: summary.Seconds,
		meanPrice: wei / float64(summary.GasUsed), firstPrice: firstPrice,
	}
}

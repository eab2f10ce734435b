package e2e

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/devnet"
	"github.com/sei-lanes/lanes/internal/rig"
)

func TestDryRunQuotesBothPacesAndTheCeiling(t *testing.T) {
	t.Parallel()
	d := startDevnet(t, rig.Bare(t), "--profile sei")
	var rows strings.Builder
	rows.WriteString("recipient,amount\n")
	for i := range 500 {
		fmt.Fprintf(&rows, "%s,1\n", common.Address{0xaa, byte(i), byte(i >> 8), 19: 1})
	}
	dryRun := []string{"submit", d.Write("pay.csv", rows.String()), "--token", devnet.Token.Hex(), "--dry-run"}
	d.Run(dryRun...).Want(0, "expected fee", "--pace cheap", "at the ceiling of 204 gwei")
	d.Run(append(dryRun, "--pace", "slow")...).Want(2, "--pace must be one of fast, cheap")

	type quote struct {
		Gas     int64   `json:"expected_gas"`
		Fee     string  `json:"expected_fee"`
		Seconds float64 `json:"expected_seconds"`
	}
	var report struct {
		quote
		Pace    string
		Paces   map[string]quote
		MostFee string `json:"most_fee"`
	}
	d.With("LANES_PACE=cheap").Run(append(dryRun, "--json")...).Want(0).JSON(&report)
	if report.Pace != "cheap" || report.quote != report.Paces["cheap"] || report.Seconds <= report.Paces["fast"].Seconds {
		t.Errorf("with LANES_PACE=cheap: %+v", report)
	}
	fee, _ := new(big.Int).SetString(report.Fee, 10)
	if want := fee.Lsh(fee, 2).String(); report.MostFee != want {
		t.Errorf("most_fee is %s, want %s: four times the fee at Sei's floor", report.MostFee, want)
	}
	d.With("LANES_PACE=cheap").Run(append(dryRun, "--json", "--pace", "fast")...).Want(0).JSON(&report)
	if report.Pace != "fast" {
		t.Errorf("the flag gave the pace %q", report.Pace)
	}
}

package e2e

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/sei-lanes/lanes/internal/devnet"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/units"
)

type quote struct {
	Gas     int64   `json:"expected_gas"`
	Fee     string  `json:"expected_fee"`
	Seconds float64 `json:"expected_seconds"`
}

func (q quote) wei() *big.Int {
	wei, _ := new(big.Int).SetString(q.Fee, 10)
	return wei
}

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
	if want := units.Times(report.wei(), 4).String(); report.MostFee != want {
		t.Errorf("most_fee is %s, want %s: four times the fee at Sei's floor", report.MostFee, want)
	}
	d.With("LANES_PACE=cheap").Run(append(dryRun, "--json", "--pace", "fast")...).Want(0).JSON(&report)
	if report.Pace != "fast" {
		t.Errorf("the flag gave the pace %q", report.Pace)
	}
}

func TestBalanceMustCoverTheRiseThatTheRunCauses(t *testing.T) {
	t.Parallel()
	f := newFaultFixture(t, rig.Anvil(t, "--gas-limit", "6000000"), 1500, "ENTRYPOINT_DEPOSIT=0.000001")
	f.setBaseFee(200)
	var report struct{ Paces struct{ Cheap quote } }
	f.Run("submit", "hits.jsonl", "--dry-run", "--json").Want(0).JSON(&report)
	f.Node.RPC(t, nil, "anvil_setBalance", f.Account.Address(), (*hexutil.Big)(units.Raise(report.Paces.Cheap.wei(), 10)))
	f.Run("submit", "hits.jsonl").Want(2, "fees need about", "or add --pace cheap")
	f.Run("submit", "hits.jsonl", "--dry-run", "--pace", "cheap").Want(0)
}

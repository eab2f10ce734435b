package bench

import (
	"fmt"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
)

const (
	historyRuns   = 5
	blocksBetween = 3_000
	logRangeCap   = 2_000
	// Few holders keep Anvil's state small, and so its blocks quick to make. The bundles are cut to the size
	// that payouts to new holders have, because recovery reads each transaction.
	historyHolders = 50
	callsPerBundle = 120
)

// BenchmarkRecover times a machine with no journal, which adopts an account and then finds a file already paid.
func BenchmarkRecover(b *testing.B) {
	node := rig.Anvil(b, "--gas-limit", "12500000", "--base-fee", "0", "--prune-history", "64")
	u, rows := rig.Ready(b, node), scaled(100_000/historyRuns)
	token := node.DeployToken(b, 0, u.Account.Address(), big.NewInt(1e12))
	submit := func(u *rig.User, run, rows int, flags ...string) *rig.Process {
		return u.Start(append([]string{"submit", historyFile(u, token, rows), "--batch", fmt.Sprint("run-", run), "--json"}, flags...)...)
	}
	for run := range historyRuns {
		submit(u.With(fmt.Sprint("MAX_CALLS_PER_OP=", callsPerBundle), "MAX_OPS_PER_BUNDLE=1"), run, rows).Wait().Want(0)
		node.RPC(b, nil, "anvil_mine", scaled(blocksBetween))
	}
	left := node.TokenBalance(b, token, u.Account.Address())
	node.RPC(b, nil, "evm_setIntervalMining", 1)

	endpoint := node.Proxy(b, proxy.Options{RoundTrip: rig.StandardRoundTrip, LogRangeCap: logRangeCap, HideDevelopment: true})
	elsewhere := u.Via(endpoint.URL).With("LANES_STATE_DIR=" + b.TempDir())
	began := time.Now()
	process := submit(elsewhere, 0, rows, "--resume", "--adopt")
	process.Await("reading back")
	claimed := time.Since(began)
	recovered := process.Await(`calls_recovered\D+(\d+)\D`)
	read := time.Since(began)
	peak := process.PeakMemory()
	result := process.Wait().Want(0)
	took := time.Since(began)

	var summary struct {
		AlreadyDone int `json:"already_done"`
	}
	result.JSON(&summary)
	if now := node.TokenBalance(b, token, u.Account.Address()); recovered != fmt.Sprint(historyRuns*rows) || summary.AlreadyDone != rows || now.Cmp(left) != 0 {
		b.Fatalf("the account's tokens went from %s to %s, and %s", left, now, result)
	}
	counts := endpoint.Counts()
	b.ReportMetric(float64(took), "ns/op")
	fmt.Fprintf(&tables, "\nRecovering %s calls of %d runs from %d blocks (one run, scale %g; target 30 s at full scale)\n\n",
		recovered, historyRuns, must(node.Eth.BlockNumber(b.Context())), *scale)
	fmt.Fprintf(&tables, "%.1f s: %.1f to land the claim, %.1f to read and journal the calls, %.1f to match a file of %d rows\n",
		took.Seconds(), claimed.Seconds(), (read - claimed).Seconds(), (took - read).Seconds(), rows)
	fmt.Fprintf(&tables, "%d MB, %d RPC calls in %d requests, %d of those calls for logs\n", peak/1e6, counts.Calls, counts.Messages, counts.ByMethod["eth_getLogs"])
}

// historyFile has rows that all differ.
func historyFile(u *rig.User, token common.Address, rows int) string {
	var file strings.Builder
	file.WriteString("token_address,receiver,amount\n")
	for i := range rows {
		fmt.Fprintf(&file, "%s,%s,%d\n", token, holder(i%historyHolders), 1+i)
	}
	return u.Write("history.csv", file.String())
}

package bench

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/rig"
)

// BenchmarkOwnCost times the tool against a chain that answers at once. One account sends a tenth
// of the rows. Another sends all of them, and then sends again with that history in its journal.
func BenchmarkOwnCost(b *testing.B) {
	node := rig.Anvil(b)
	rig.Ready(b, node)
	entryPoint := must(node.Eth.CodeAt(b.Context(), contracts.EntryPointAddress, nil))
	rows := scaled(1_000_000)
	fmt.Fprintf(&tables, "\nThe tool's own cost, against a stub (one run, scale %g)\n\n", *scale)

	measure := func(u *rig.User, name string, calls, exit int, args ...string) time.Duration {
		began := time.Now()
		process := u.Start(args...)
		peak := process.PeakMemory()
		process.Wait().Want(exit)
		took := time.Since(began)
		fmt.Fprintf(&tables, "%-34s %8d rows %7.2f s %7.0f rows/s %5d MB\n", name, calls, took.Seconds(), float64(calls)/took.Seconds(), peak/1e6)
		return took
	}
	submit := func(u *rig.User, name, file string, calls, exit int) time.Duration {
		return measure(u, name, calls, exit, "submit", file, "--token", stubToken.Hex(), "--results", filepath.Join(u.Dir, "results.csv"))
	}
	send := func(calls int) (*rig.User, time.Duration) {
		u := rig.NewUser(b, node)
		chain, url := startStub(b, u.Account.Address(), entryPoint)
		u = u.Via(url)
		took := submit(u, "sent", payoutFile(b, 0, calls, ""), calls, 0)
		if chain.calls != calls {
			b.Fatalf("the stub saw %d calls, want %d", chain.calls, calls)
		}
		wantAllReceived(b, filepath.Join(u.Dir, "results.csv"), calls)
		return u, took
	}

	_, tenth := send(rows / 10)
	u, all := send(rows)
	measure(u, "history, exported as CSV", rows, 0, "history", "--results", "history.csv")
	wantAllReceived(b, filepath.Join(u.Dir, "history.csv"), rows)
	measure(u, "history, exported as JSON Lines", rows, 0, "history", "--results", "history.jsonl")
	submit(u, "one more, after those", payoutFile(b, rows, 1, ""), 1, 0)
	lookUp := func(name, want string, args ...string) {
		began := time.Now()
		u.Run(append([]string{"journal", "show"}, args...)...).Want(0, want)
		fmt.Fprintf(&tables, "%-34s %21.2f s\n", name, time.Since(began).Seconds())
	}
	lookUp("a start, with that history", "outcomes")
	lookUp("a look-up by recipient", "1 call: 1 succeeded", "--recipient", fmt.Sprint(holder(rows/2)))
	timeSearches(b, u, rows/2)
	submit(u, "checked, with a bad last row", payoutFile(b, 0, rows, "nobody,1\n"), rows, 2)
	submit(u, "refused as sent before", payoutFile(b, 0, rows, ""), rows, 2)
	fmt.Fprintf(&tables, "ten times the rows took %.1f times as long\n", all.Seconds()/tenth.Seconds())
}

// wantAllReceived fails unless there are so many results, and the tool found each one's amount in the stub's logs.
func wantAllReceived(b *testing.B, resultsPath string, rows int) {
	file := must(os.Open(resultsPath))
	defer file.Close()
	results := csv.NewReader(file)
	header := must(results.Read())
	amount, received := slices.Index(header, "amount"), slices.Index(header, "received")
	for row, err := results.Read(); !errors.Is(err, io.EOF); row, err = results.Read() {
		if err != nil || row[received] != row[amount] {
			b.Fatalf("a result is %q (%v), want its amount received", row, err)
		}
		rows--
	}
	if rows != 0 {
		b.Fatalf("%s lacks %d rows", resultsPath, rows)
	}
}

func payoutFile(b *testing.B, first, rows int, last string) string {
	file := must(os.Create(filepath.Join(b.TempDir(), "payouts.csv")))
	defer file.Close()
	out := bufio.NewWriter(file)
	fmt.Fprintln(out, "receiver,amount")
	for i := first; i < first+rows; i++ {
		fmt.Fprintf(out, "%s,%d.5\n", holder(i), 1+i%100)
	}
	fmt.Fprint(out, last)
	if err := out.Flush(); err != nil {
		b.Fatal(err)
	}
	return file.Name()
}

package e2e

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/ethereum/go-ethereum/core/types"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
)

// statelessFlags are those with which a machine that keeps no state pays a batch.
func statelessFlags(batch string) []string { return []string{"--batch", batch, "--resume", "--adopt"} }

// idList pays one token to the first payee under each id.
func idList(ids ...string) string {
	file := "id,recipient,amount\n"
	for _, id := range ids {
		file += fmt.Sprintf("%s,%s,1\n", id, payee(0))
	}
	return file
}

func TestMachinesWithNoStatePayEachBatchOnce(t *testing.T) {
	t.Parallel()
	p := newPayroll(t, 6*rowsPerBundle)
	for month, batch := range []string{"january", "february"} {
		for range 2 {
			p.wantPaid(p.pay(p.newMachine(), statelessFlags(batch)...), month+1)
		}
	}
	p.payPartly(p.newMachine(), 3, statelessFlags("march")...)
	p.wantPaid(p.pay(p.newMachine(), statelessFlags("march")...), 3)

	p.replayEveryBundle()
	p.wantPaid(p.pay(p.newMachine(), statelessFlags("january")...), 3)
}

func TestTheCIExamplePaysWithNoCache(t *testing.T) {
	t.Parallel()
	workflow, err := os.ReadFile(rig.Path("docs", "examples", "payouts.yml"))
	if err != nil {
		t.Fatal(err)
	}
	step := regexp.MustCompile(`run: (lanes submit .*)\n +env:\n((?: +[A-Z_]+: .*\n)+)`).FindStringSubmatch(string(workflow))
	if step == nil {
		t.Fatal("the workflow has no step that pays")
	}
	p := newPayroll(t, 3)
	file := "token,recipient,amount\n"
	for i := range p.rows {
		file += fmt.Sprintf("%s,%s,1\n", p.token, payee(i))
	}

	for _, job := range []struct {
		batch string
		holds int
	}{{"2027-01", 1}, {"2027-01", 1}, {"2027-02", 2}} {
		// A runner has only the file, and the settings that the step names.
		runner, settings := withLanesOnPath(t, rig.Bare(t)).With("LANES_STATE_DIR"), p.With("BATCH="+job.batch).Env
		for line := range strings.Lines(step[2]) {
			name, _, _ := strings.Cut(strings.TrimSpace(line), ":")
			runner.Env[name] = settings[name]
		}
		if err := os.Mkdir(filepath.Join(runner.Dir, "payouts"), 0o700); err != nil {
			t.Fatal(err)
		}
		runner.Write(filepath.Join("payouts", job.batch+".csv"), file)
		runner.StartProgram("/bin/sh", "-c", step[1]).Wait().Want(0)
		p.wantEachHolds(job.holds)
		wantEqual(t, "rows that succeeded", strings.Count(runner.Read("results.csv"), "succeeded"), p.rows)
	}
}

func TestRecoveredCallsWithEqualContentAreToldApart(t *testing.T) {
	t.Parallel()
	p := newPayroll(t, 0)
	pay := func(file string) rig.Result {
		return p.payFile(p.newMachine(), p.Write("equal.csv", file), statelessFlags("may")...).Wait()
	}

	pay(idList("second")).Want(0)
	before := readRowResults(t, p.User)
	pay(idList("first", "second")).Want(0)
	after := readRowResults(t, p.User)
	if after[1].Tx != before[0].Tx || after[0].Block <= before[0].Block {
		t.Errorf("%+v was paid first, and the results are then %+v", before, after)
	}
	p.wantHoldings(2)

	// An id that has gone, and an equal row under a new one, look like a spreadsheet's work.
	pay(idList("first", "2nd")).Want(2, "1 of 2 rows repeat a payment that was made under another id")
	p.wantHoldings(2)

	for _, repeats := range []int{2, 3, 3} {
		pay(payoutList("1", slices.Repeat([]int{1}, repeats)...)).Want(0)
		p.wantHoldings(2, repeats)
	}
}

func TestALostJournalIsRefusedByDryRunsAndRealRunsAlike(t *testing.T) {
	t.Parallel()
	p := newPayroll(t, 20)
	p.wantPaid(p.pay(p.User), 1)

	elsewhere, sends := p.newMachine(), len(p.sent())
	dryRun := func(flags ...string) rig.Result {
		return elsewhere.Run(append([]string{"submit", payrollFile, "--token", p.token.Hex(), "--dry-run"}, flags...)...)
	}
	dryRun().Want(2, usedElsewhere, "--adopt")
	dryRun("--adopt").Want(2, "20 of 20 rows were sent before")
	var plan struct {
		AlreadyDone int `json:"already_done"`
	}
	dryRun("--adopt", "--resume", "--json").Want(0).JSON(&plan)
	wantEqual(t, "rows that the dry run finds done", plan.AlreadyDone, 20)
	p.pay(elsewhere).Wait().Want(2, usedElsewhere, "--adopt")
	wantEqual(t, "transactions sent", len(p.sent()), sends)

	p.pay(elsewhere, "--adopt").Wait().Want(2, "20 of 20 rows were sent before")
	p.wantPaid(p.pay(elsewhere, "--resume"), 1)
}

func TestABackupFromMidRunPaysNobodyTwice(t *testing.T) {
	t.Parallel()
	p := newPayroll(t, 20*rowsPerBundle)
	p.payPartly(p.User, 5)
	backup := t.TempDir()
	if err := os.CopyFS(backup, os.DirFS(p.StateDir)); err != nil {
		t.Fatal(err)
	}
	// New rows make sure that the journal goes on to sign something which the backup lacks.
	p.rows += rowsPerBundle
	p.Write(payrollFile, payoutList("1", firstPayees(p.rows)...))
	p.wantPaid(p.pay(p.User, "--resume"), 1)

	restored := p.With("LANES_STATE_DIR=" + backup)
	p.pay(restored, "--resume").Wait().Want(2, usedElsewhere, "--adopt")
	p.wantPaid(p.pay(restored, "--resume", "--adopt"), 1)
}

func TestOfTwoWritersThatStartAtOnceOnlyOnePays(t *testing.T) {
	t.Parallel()
	for name, rivalSettings := range map[string][]string{
		"same relayers": nil,
		// This rival's bundles lose no race for a relayer's nonce, and it uses more lanes than the other.
		"other relayers": {"RELAYER_START_INDEX=4", "MAX_CALLS_PER_OP=2"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newPayroll(t, 8*rowsPerBundle)
			backwards := firstPayees(p.rows)
			slices.Reverse(backwards)
			machines := []*rig.User{p.newMachine(), p.newMachine().With(rivalSettings...)}
			files := []string{payrollFile, p.Write("backwards.csv", payoutList("1", backwards...))}
			machines[1].Run("fund").Want(0)

			// No bundle reaches the node until both writers have signed some.
			var runs []*rig.Process
			var signed atomic.Int32
			for i, machine := range machines {
				var once sync.Once
				endpoint := p.Node.Proxy(t, proxy.Options{HideDevelopment: true, Intercept: func(c proxy.Call) *proxy.Reply {
					if c.Transaction() == nil {
						return nil
					}
					if once.Do(func() { signed.Add(1) }); signed.Load() < 2 {
						return proxy.Swallow(c)
					}
					return nil
				}})
				runs = append(runs, p.payFile(machine.Via(endpoint.URL), files[i]))
			}
			results := []rig.Result{runs[0].Wait(), runs[1].Wait()}
			winner := max(0, slices.IndexFunc(results, func(r rig.Result) bool { return r.Code == 0 }))
			results[winner].Want(0)
			results[1-winner].Want(3, usedElsewhere)
			p.wantEachHolds(1)

			p.wantPaid(p.pay(machines[1-winner], "--adopt", "--resume"), 1)
		})
	}
}

func TestADevelopmentNodeAdoptsByItself(t *testing.T) {
	t.Parallel()
	p := newPayroll(t, 3*rowsPerBundle, "RELAYER_COUNT=1")
	p.setFaults(proxy.Options{})
	p.wantPaid(p.pay(p.User), 1)

	elsewhere := p.newMachine()
	p.pay(elsewhere).Wait().Want(2, "30 of 30 rows were sent before")
	p.wantPaid(p.pay(elsewhere, "--resume"), 1)

	// A rewind makes it forget only the calls that were undone.
	p.wantPaid(p.pay(elsewhere, "--batch", "june"), 2)
	p.Node.RPC(t, nil, "anvil_rollback", 1)
	if paid := p.paid(); paid <= p.rows || paid >= 2*p.rows {
		t.Fatalf("%d tokens are paid after the rewind, want a part of the second batch undone", paid)
	}
	p.wantPaid(p.pay(elsewhere, "--batch", "june", "--resume"), 2)
}

func TestAdoptionMayBeKilledAtAnyPoint(t *testing.T) {
	t.Parallel()
	p := newPayroll(t, 8*rowsPerBundle)
	p.payPartly(p.User, 3, "--batch", "may")

	// Each try is on the same machine, and gets further than the last.
	elsewhere := p.newMachine()
	for _, point := range []struct {
		name   string
		passes int32 // sends that reach the node first
		method string
	}{
		{"sending its claim", 0, "eth_sendRawTransaction"},
		{"waiting for its claim", 1, "eth_getBlockByNumber"},
		{"reading an operation back", 0, "eth_getTransactionByHash"},
		{"sending the rest", 3, "eth_sendRawTransaction"},
	} {
		var sends atomic.Int32
		var reached atomic.Bool
		killed := make(chan struct{})
		endpoint := p.Node.Proxy(t, proxy.Options{HideDevelopment: true, Intercept: func(c proxy.Call) *proxy.Reply {
			if reached.Load() || c.Method == point.method && sends.Load() >= point.passes {
				reached.Store(true)
				select {
				case <-killed:
				case <-t.Context().Done():
				}
				return proxy.Refuse(-32000, "the client is gone")
			}
			if c.Transaction() != nil {
				sends.Add(1)
			}
			return nil
		}})
		run := p.pay(elsewhere.Via(endpoint.URL), statelessFlags("may")...)
		p.await(run, "the run to be "+point.name, reached.Load)
		run.Kill()
		close(killed)
	}
	p.wantPaid(p.pay(elsewhere, statelessFlags("may")...), 1)
}

func TestAdoptionWaitsForItsClaimToBeSafe(t *testing.T) {
	t.Parallel()
	const safeDepth = 4
	p := newSepoliaPayroll(t, safeDepth, 4*rowsPerBundle, "CONFIRMATIONS=1")
	p.payPartly(p.User, 2, "--batch", "may")
	paid := p.paid()

	run := p.pay(p.newMachine(), statelessFlags("may")...)
	run.Await("waiting for that to be safe")
	sends := len(p.sent())
	p.Node.RPC(t, nil, "anvil_mine", safeDepth-1)
	p.awaitPolls(run)
	wantEqual(t, "transactions sent before the claim is safe", len(p.sent()), sends)
	wantEqual(t, "tokens paid before the claim is safe", p.paid(), paid)

	p.Node.RPC(t, nil, "evm_mine")
	p.wantPaid(run, 1)
}

func TestAdoptionClaimsAgainAfterAReorg(t *testing.T) {
	t.Parallel()
	p := newSepoliaPayroll(t, 8, 4*rowsPerBundle, "CONFIRMATIONS=1", "RELAYER_COUNT=1")
	p.payPartly(p.User, 2, "--batch", "may")
	paid, lastPaying := p.paid(), p.height()

	run := p.pay(p.newMachine(), statelessFlags("may")...)
	run.Await("waiting for that to be safe")
	p.undoAfter(lastPaying - 1)
	if p.paid() >= paid {
		t.Fatal("the reorganisation undid no payment")
	}
	p.mineUntil("the run to end", run.Exited)
	p.wantPaid(run, 1)
	p.replayEveryBundle()
	p.wantEachHolds(1)
}

func TestAdoptionShutsOutAWriterThatIsStillRunning(t *testing.T) {
	t.Parallel()
	p := newPayroll(t, 8*rowsPerBundle)
	former := p.stallAfter(p.User, 2, "--batch", "may", "--results", "former.jsonl")
	adopter := p.pay(p.newMachine().Via(p.Node.Proxy(t, looksReal).URL), statelessFlags("may")...)
	adopter.Await("reading back")
	p.resume()
	former.Wait().Want(3, usedElsewhere)
	p.wantPaid(adopter, 1)
}

func TestServeRecognisesTheIDsOfALostJournal(t *testing.T) {
	t.Parallel()
	p := newPayroll(t, 2)
	lost := p.serve(p.User)
	sent := lost.statuses(http.StatusOK, postAndWait, p.transfer("invoice-1", 0), "succeeded")[0]
	lost.stop()

	s := p.serve(p.newMachine(), "--adopt")
	wantEqual(t, "the call that is looked up", s.statuses(http.StatusOK, "GET /v1/calls/invoice-1", "", "succeeded")[0], sent)
	wantEqual(t, "the call that is posted again", s.statuses(http.StatusOK, postAndWait, p.transfer("invoice-1", 0), "succeeded")[0], sent)
	s.refuses(http.StatusConflict, postCalls, p.transfer("invoice-1", 1), "invoice-1")
	s.refuses(http.StatusNotFound, "GET /v1/calls/invoice-2", "", "no call")
	p.wantHoldings(1, 0)
	s.statuses(http.StatusOK, postAndWait, p.transfer("invoice-2", 0), "succeeded")
	p.wantHoldings(2, 0)
}

func TestRecoveredCallsCountAgainstADailyCap(t *testing.T) {
	t.Parallel()
	p := newPayroll(t, 6)
	p.User = p.With("LANES_POLICY_FILE=" + p.Write("policy.json", fmt.Sprintf(`{"caps":[{"asset":"%s","per_day":"15"}]}`, p.token)))
	p.wantPaid(p.pay(p.newMachine(), statelessFlags("morning")...), 1)
	p.wantPaid(p.pay(p.newMachine(), statelessFlags("noon")...), 2)
	p.pay(p.newMachine(), statelessFlags("evening")...).Wait().Want(2, "count for 12")
	p.wantPaid(p.pay(p.newMachine(), statelessFlags("noon")...), 2)
}

func TestNoTransactionRevealsAnIDOrABatch(t *testing.T) {
	t.Parallel()
	p := newPayroll(t, 0)
	const batch, posted = "bonus-for-the-board", "posted-invoice-0042"
	ids := []string{"employee-000123", "employee-000124"}
	p.payFile(p.User, p.Write("ids.csv", idList(ids...)), statelessFlags(batch)...).Wait().Want(0)
	p.serve(p.User).statuses(http.StatusOK, postAndWait, p.transfer(posted, 1), "succeeded")
	p.wantHoldings(2, 1)

	carried := func(text []byte) bool {
		return slices.ContainsFunc(p.sent(), func(tx *types.Transaction) bool { return bytes.Contains(tx.Data(), text) })
	}
	if !carried(payee(0).Bytes()) || !carried(payee(1).Bytes()) {
		t.Fatal("the search finds nothing, not even a recipient")
	}
	for _, name := range append(ids, batch, posted) {
		tag := uint64(call.TagOf(name))
		for _, form := range [][]byte{[]byte(name), binary.BigEndian.AppendUint64(nil, tag), binary.LittleEndian.AppendUint64(nil, tag)} {
			if carried(form) {
				t.Errorf("a transaction has %q as %x", name, form)
			}
		}
	}
}

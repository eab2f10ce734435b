package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/sei-lanes/lanes/internal/journal/journaltest"
	"github.com/sei-lanes/lanes/internal/remote"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/server/servertest"
)

// office is a payroll whose account is served, and a desk that has the file and a key to the service, and nothing else.
type office struct {
	*payroll
	service *serveFixture
	desk    *rig.User
}

func newOffice(t *testing.T, p *payroll) *office {
	o := &office{payroll: p, desk: rig.Bare(t).With("LANES_API_TOKEN=" + servertest.Token)}
	o.desk.Dir = p.Dir
	o.startService()
	return o
}

// startService serves from another directory, where none of the desk's paths leads anywhere.
func (o *office) startService() {
	machine := o.With()
	machine.Dir = o.t.TempDir()
	o.service = o.serve(machine)
}

func (o *office) via(flags ...string) []string { return append(flags, "--server", o.service.URL) }

func (o *office) hand(flags ...string) *rig.Process { return o.pay(o.desk, o.via(flags...)...) }

// askedAbout leaves the payroll at its question.
func (o *office) askedAbout(script string) *rig.Terminal {
	o.t.Helper()
	terminal := o.desk.StartAtTerminal(fmt.Sprintf(script, fmt.Sprintf(`"$LANES" submit %s --token %s --server %s`, payrollFile, o.token, o.service.URL)))
	terminal.Await(questionPattern)
	return terminal
}

// writeCalls makes the payroll JSON calls, which a client could post as well.
func (o *office) writeCalls() {
	o.Write(payrollFile, servertest.Array(0, o.rows, func(i int) string { return o.transfer(fmt.Sprint("pay-", i), i) }))
}

func TestAFileSentThroughAServerReadsAsALocalRun(t *testing.T) {
	t.Parallel()
	o := newOffice(t, newPayroll(t, 25))
	o.pay(o.User).Wait().Want(2, "another lanes process", "add --server")

	// A dry run works beside the service, so the two can be compared.
	sameAsLocal := func(code int, file string, flags ...string) rig.Result {
		t.Helper()
		flags = append(flags, "--dry-run", "--results", "rows.csv")
		local, localRows := o.payFile(o.User, file, flags...).Wait().Want(code), o.Read("rows.csv")
		served := o.payFile(o.desk, file, o.via(flags...)...).Wait().Want(code)
		wantEqual(t, "the errors and hints", served.Stderr, local.Stderr)
		wantEqual(t, "the rows", o.Read("rows.csv"), localRows)
		return served
	}
	var dry struct{ Plan string }
	sameAsLocal(0, payrollFile, "--batch", "may", "--json").JSON(&dry)
	sameAsLocal(2, o.Write("bad.csv", "recipient,amount\n0x12,1\n")).Want(2, "bad.csv", "line 2")
	o.hand("--batch", "june", "--expect", dry.Plan).Wait().Want(2, "those of the reviewed dry run")

	// The summary must count none of the service's own calls.
	o.service.statuses(http.StatusOK, postAndWait, o.service.hit(0), "succeeded")
	run := o.hand("--batch", "may", "--expect", dry.Plan, "--json")
	o.wantPaid(run, 1)
	var summary struct {
		Succeeded, Bundles int
		Fee                string
	}
	run.Wait().Want(0, "to send", "25 rows").JSON(&summary)
	bundles := map[string]bool{}
	for _, row := range readRowResults(t, o.User) {
		bundles[row.Tx] = true
	}
	wantEqual(t, "rows that succeeded", summary.Succeeded, o.rows)
	wantEqual(t, "bundles", summary.Bundles, len(bundles))

	sameAsLocal(2, payrollFile, "--batch", "may").Want(2, "add --resume")
	sameAsLocal(0, payrollFile, "--batch", "june", "--compare", "may")
	o.hand("--batch", "may").Wait().Want(2, "add --resume")
	o.hand("--batch", "may", "--resume").Wait().Want(0, "This run paid nobody.", "Each row's result is in results.jsonl.")
	o.payFile(o.desk.Stdin(o.Read(payrollFile)), "-", o.via("--batch", "june")...).Wait().Want(0, "to 25 recipients")
	o.wantEachHolds(2)

	o.service.stop()
	if left, _ := os.ReadDir(o.Env["TMPDIR"]); len(left) > 0 {
		t.Errorf("the service left %v behind", left)
	}
}

func TestAServerAsksOnTheClientsTerminal(t *testing.T) {
	t.Parallel()
	o := newOffice(t, newPayroll(t, 3))
	answer(o.askedAbout("%s"), "n\n").Want(2, "in 3 payments?", "nothing was sent")
	answer(o.askedAbout("exec %s"), "\x03").Want(3, "interrupted")
	answer(o.askedAbout("set -m; %s; bg; wait %%1"), "\x1a").Want(2, "a background job cannot ask")

	asked := o.askedAbout("%s")
	o.service.stop()
	asked.Wait().Want(3, "the service is stopping")
	wantEqual(t, "tokens paid", o.paid(), 0)

	o.startService()
	answer(o.askedAbout("%s 2>log"), "y\n").Want(0, "recipient", "to 3 recipients")
	wantPhrases(t, "the log", o.Read("log"), "the preview that was shown on the terminal")
	o.wantEachHolds(1)
}

func TestAServedFileStopsWithEitherSideAndPaysNobodyTwice(t *testing.T) {
	t.Parallel()
	for name, stop := range map[string]func(*office, *rig.Process){
		"the client is interrupted": func(o *office, run *rig.Process) {
			run.Signal(os.Interrupt)
			run.Wait().Want(3, "Not finished", "run the same command again: lanes submit", "--server "+o.service.URL)
			wantEqual(o.t, "pending rows in the results", o.countStatus("pending"), o.rows-o.paid())
		},
		"the client is killed": func(o *office, run *rig.Process) {
			run.Kill()
			wantEqual(o.t, "the exit code that the service logs", o.service.Await(`done with a file.*exit_code=(\d)`), "3")
		},
		"the server is stopped": func(o *office, run *rig.Process) {
			o.service.Signal(syscall.SIGTERM)
			run.Wait().Want(3, "the service is stopping", "Not finished")
			o.resume()
			o.service.Wait().Want(0)
			o.startService()
		},
		"the server is killed": func(o *office, run *rig.Process) {
			o.service.Kill()
			run.Wait().Want(3, "the connection to the server was lost", "run the same command again")
			o.startService()
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o := newOffice(t, newPayroll(t, 8*rowsPerBundle, "RELAYER_COUNT=1", "BUNDLE_RECEIPT_TIMEOUT_MS=1000"))
			stop(o, o.stallAfter(o.desk, 2, o.via()...))
			o.resume()

			// The one relayer carries these after the bundle that was signed, and after any row that it still had.
			for i := range 3 {
				o.service.statuses(http.StatusOK, postAndWait, o.service.hit(i), "succeeded")
			}
			wantEqual(t, "tokens paid", o.paid(), 3*rowsPerBundle)
			o.Run("status").Want(0, payrollFile)
			o.wantPaid(o.hand(), 1)
		})
	}
}

func TestAPauseHoldsAServedFile(t *testing.T) {
	t.Parallel()
	o := newOffice(t, newPayroll(t, 3))
	o.service.Want(t, http.StatusOK, "POST /v1/pause", "")
	o.hand("--timeout", "1s").Wait().Want(3, "no progress for 1s", "the service is paused")

	// A run that has given up leaves nothing for the service to send.
	o.service.Want(t, http.StatusOK, "POST /v1/resume", "")
	o.service.statuses(http.StatusOK, postAndWait, o.service.hit(0), "succeeded")
	wantEqual(t, "tokens paid", o.paid(), 0)
	o.service.stop()
	o.wantPaid(o.pay(o.User), 1)
}

func TestARevokedKeyEndsItsFile(t *testing.T) {
	t.Parallel()
	p := newPayroll(t, 1)
	var made struct{ Key string }
	p.Run("api-key", "add", "payroll", "--scope", "admin", "--json").Want(0).JSON(&made)
	o := newOffice(t, p)
	o.desk = o.desk.With("LANES_API_TOKEN=" + made.Key)
	asked := o.askedAbout("%s")
	p.Run("api-key", "revoke", "payroll").Want(0)
	o.service.Signal(syscall.SIGHUP)
	asked.Wait().Want(3, "no longer takes this key")
	wantEqual(t, "tokens paid", o.paid(), 0)
}

func TestAServedFileGoesOnAtTheNextLeader(t *testing.T) {
	t.Parallel()
	p := newPayroll(t, 4*rowsPerBundle, "RELAYER_COUNT=1")
	p.User = p.With("JOURNAL_URL=" + journaltest.StartPostgres(t).URL)
	o := newOffice(t, p)
	leader := o.service
	o.pay(o.User).Wait().Want(2, "add --server")
	run := o.stallAfter(o.desk, 1, o.via()...)
	o.startService()
	o.hand().Wait().Want(2, "503", "standby")

	leader.Kill()
	run.Wait().Want(3)
	o.resume()
	rig.Eventually(t, "the standby to lead", func() bool { return o.service.Ready(t.Context()) })
	o.wantPaid(o.hand(), 1)
}

func TestARowAndARequestWithOneIDAreSentOnce(t *testing.T) {
	t.Parallel()
	o := newOffice(t, newPayroll(t, 6*rowsPerBundle))
	o.writeCalls()
	o.service.statuses(http.StatusOK, postAndWait, o.transfer("pay-0", 0), "succeeded")

	// No row is in the journal while the question is open.
	asked := o.desk.StartAtTerminal(fmt.Sprintf(`"$LANES" submit %s --resume --server %s`, payrollFile, o.service.URL))
	asked.Await(questionPattern)
	o.service.statuses(http.StatusOK, postAndWait, o.transfer("pay-0", 0), "succeeded")
	o.service.refuses(http.StatusConflict, postCalls, o.transfer("pay-1", 1), "held_by_run")
	o.service.refuses(http.StatusConflict, postCalls, o.transfer("pay-1", 2), "id_conflict")
	answer(asked, "n\n").Want(2)
	o.service.statuses(http.StatusOK, postAndWait, o.transfer("pay-1", 1), "succeeded")

	// Whichever side gets to an id first, repeating the file until it is done pays each once.
	submit := func() *rig.Process { return o.desk.Start(o.via("submit", payrollFile, "--resume", "--yes")...) }
	racing := submit()
	for i := range o.rows {
		reply, err := o.service.Try(t.Context(), http.MethodPost, "/v1/calls", o.transfer(fmt.Sprint("pay-", i), i))
		if err != nil || reply.Code >= 300 && reply.Code != http.StatusConflict {
			t.Fatalf("posting call %d: %+v, %v", i, reply, err)
		}
	}
	racing.Wait()
	rig.Eventually(t, "the file to be done", func() bool { return submit().Wait().Code == 0 })
	o.wantEachHolds(1)
}

func TestAFileAndRequestsShareADailyCap(t *testing.T) {
	t.Parallel()
	const rows, spare = 4 * rowsPerBundle, 5
	p := newPayroll(t, rows, "RELAYER_COUNT=1", "BUNDLE_RECEIPT_TIMEOUT_MS=1000")
	p.capAt(2*rows + spare)
	o := newOffice(t, p)
	posts := func(name string, count int) string {
		return servertest.Array(0, count, func(i int) string { return o.transfer(fmt.Sprint(name, i), rows) })
	}

	// The file's unsigned rows count, though the journal knows nothing of them.
	run := o.stallAfter(o.desk, 1, o.via("--batch", "may")...)
	o.service.refuses(http.StatusForbidden, postCalls, posts("a", rows+spare+1), "daily_cap")
	o.resume()
	run.Wait().Want(0)

	// Requests that come while the question is open may leave no room for the file.
	asked := o.askedAbout("%s --batch june")
	o.service.Want(t, http.StatusOK, postAndWait, posts("b", spare+1))
	answer(asked, "y\n").Want(2, "caps a day")

	var accepted atomic.Int32
	var clients sync.WaitGroup
	small := o.payFile(o.desk, o.Write("small.csv", payoutList("1", firstPayees(rows/2)...)), o.via("--batch", "july")...)
	for i := range rows {
		clients.Go(func() {
			if reply, _ := o.service.Try(t.Context(), http.MethodPost, "/v1/calls?wait=true", o.transfer(fmt.Sprint("c", i), rows)); reply.Code == http.StatusOK {
				accepted.Add(1)
			}
		})
	}
	clients.Wait()
	want := rows + spare + 1 + int(accepted.Load())
	if small.Wait().Code == 0 {
		want += rows / 2
	}
	if wantEqual(t, "tokens paid", o.paid(), want); want > 2*rows+spare {
		t.Errorf("%d tokens were paid under a cap of %d", want, 2*rows+spare)
	}
}

func TestARequestDoesNotWaitBehindAServedFile(t *testing.T) {
	t.Parallel()
	o := newOffice(t, newPayroll(t, 30*rowsPerBundle, "RELAYER_COUNT=1", "BUNDLE_RECEIPT_TIMEOUT_MS=1000"))
	run := o.stallAfter(o.desk, 1, o.via()...)
	o.service.Want(t, http.StatusAccepted, postCalls, o.service.hit(0))
	o.resume()
	posted := o.service.statuses(http.StatusOK, postAndWait, o.service.hit(0), "succeeded")[0]
	o.wantPaid(run, 1)
	if middle := readRowResults(t, o.User)[o.rows/2]; posted.Block >= middle.Block {
		t.Errorf("the request landed in block %d, and the file's middle row in %d", posted.Block, middle.Block)
	}
}

func TestSubmitToAServerRefuses(t *testing.T) {
	t.Parallel()
	p := newPayroll(t, 1)
	keys := map[string]string{}
	for _, scope := range []string{"read", "send", "admin"} {
		var made struct{ Key string }
		p.Run("api-key", "add", scope+"er", "--scope", scope, "--json").Want(0).JSON(&made)
		keys[scope] = "LANES_API_TOKEN=" + made.Key
	}
	o := newOffice(t, p)
	for _, flags := range []string{"--adopt", "--adopt-since=1", "--dev", "--pace=cheap", "--abi=a.json", "--account=" + payee(0).Hex(), "--chain-id=1"} {
		name, _, _ := strings.Cut(flags, "=")
		o.hand(flags).Wait().Want(2, name+" does not go with --server")
	}
	o.desk.Run(o.via("submit")...).Want(2, "--server is for a file")
	o.hand("--results", "nowhere/results.csv").Wait().Want(2, "cannot write results file")
	o.payFile(o.desk, o.Write("large.csv", strings.Repeat("\n", remote.MaxFileBytes+1)), o.via()...).Wait().Want(2, "at most 16 MiB")

	o.pay(o.desk.With("LANES_API_TOKEN"), o.via()...).Wait().Want(2, "LANES_API_TOKEN is not set")
	o.pay(o.desk.With("LANES_API_TOKEN="+strings.Repeat("x", 40)), o.via()...).Wait().Want(2, "401")
	o.pay(o.desk.With(keys["read"]), o.via()...).Wait().Want(2, "403", "admin key")
	o.pay(o.desk.With(keys["send"]), o.via()...).Wait().Want(2, "403", "admin key")
	o.service.refuses(http.StatusBadRequest, "GET "+remote.Path, "", "lanes submit --server")

	redirect := httptest.NewServer(http.RedirectHandler(o.service.URL+remote.Path, http.StatusTemporaryRedirect))
	o.pay(o.desk, "--server", redirect.URL).Wait().Want(2, "307", "redirects are not followed")
	withPassword := o.pay(o.desk, "--server", strings.Replace(redirect.URL, "//", "//me:hunter2@", 1)).Wait().Want(2, "no user, password or query")
	if redirect.Close(); strings.Contains(withPassword.Stdout+withPassword.Stderr, "hunter2") {
		t.Errorf("the password is shown: %s", withPassword)
	}
	wantEqual(t, "tokens paid", o.paid(), 0)
	o.wantPaid(o.pay(o.desk.With(keys["admin"]), o.via()...), 1)
}

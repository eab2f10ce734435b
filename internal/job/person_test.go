package job

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"pgregory.net/rapid"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/call"
)

// TestAPersonWithASpreadsheet edits a payroll without ids in every ordinary way, between runs that fail in
// part or are interrupted, and follows the hints.
func TestAPersonWithASpreadsheet(t *testing.T) {
	outcomes := rapid.SampledFrom([]call.Status{call.Succeeded, call.Succeeded, call.Succeeded, call.Reverted, call.Rejected})
	rapid.Check(t, func(t *rapid.T) {
		p := &person{fixture: newFixture(t), t: t, warnedOf: map[string]bool{}}
		p.outcome = func(string) call.Status { return outcomes.Draw(t, "outcome") }
		p.add()
		p.add()
		p.beginMonth()
		edits := map[string]func(){
			"nothing": func() {},
			"add":     p.add,
			"edit":    func() { p.rows[p.pick()].cents = p.drawCents() },
			"repeat":  func() { p.rows = append(p.rows, p.rows[p.pick()]) },
			"sort":    func() { p.rows = rapid.Permutation(p.rows).Draw(t, "order") },
			"remove": func() {
				if i := p.pick(); len(p.rows) > 1 {
					p.rows = slices.Delete(p.rows, i, i+1)
				}
			},
			"round": func() {
				for i := range p.rows {
					p.rows[i].cents = (p.rows[i].cents + 50) / 100 * 100
				}
			},
		}
		actions := map[string]func(*rapid.T){
			"cut short": func(t *rapid.T) {
				if len(p.lastRun) == 0 {
					t.Skip("nothing has run")
				}
				from := rapid.IntRange(0, len(p.lastRun)-1).Draw(t, "from")
				p.submit(p.lastRun[from:rapid.IntRange(from+1, len(p.lastRun)).Draw(t, "to")], true)
			},
			"next month": func(t *rapid.T) {
				if p.open().Counts().Runs > 0 {
					t.Skip("a run is unfinished")
				}
				p.beginMonth()
			},
		}
		for name, edit := range edits {
			actions[name] = func(*rapid.T) { edit(); p.submit(p.rows, false) }
		}
		t.Repeat(actions)
	})
}

type debt struct {
	payee string
	cents int64
}

// person pays one month at a time.
type person struct {
	*fixture
	t    *rapid.T
	rows []debt // what this month's payees are meant to get

	month int
	// batch is empty for a month whose first run went through although its name was forgotten.
	batch         string
	forgotIn      int             // the month in which a run went through without one
	paidBefore    int             // how many payments earlier months made
	lastRun       []debt          // the last whole file that began a run in that batch
	warnedOf      map[string]bool // the rows of unrelated files, let through after a preview that told of earlier payments
	unrelatedRuns []uint64
	mostEverMeant map[common.Address]int64
}

func (p *person) beginMonth() {
	p.month++
	p.batch, p.paidBefore, p.lastRun, p.mostEverMeant = fmt.Sprint("month ", p.month), len(p.paid), nil, map[common.Address]int64{}
}

func (p *person) pick() int { return rapid.IntRange(0, len(p.rows)-1).Draw(p.t, "row") }

func (p *person) drawCents() int64 {
	return rapid.SampledFrom([]int64{10000, 10025, 323646, 333646, 150}).Draw(p.t, "cents")
}

func (p *person) add() {
	p.rows = append(p.rows, debt{rapid.SampledFrom([]string{"ann", "bob", "cy"}).Draw(p.t, "payee"), p.drawCents()})
}

func textOf(rows []debt) string {
	var text strings.Builder
	for _, row := range rows {
		fmt.Fprintf(&text, ":%s=%d.%02d ", row.payee, row.cents/100, row.cents%100)
	}
	return text.String()
}

// sent lists what a payee has been paid this month.
func (p *person) sent(payee common.Address) (amounts []int64) {
	for _, ref := range p.paid[p.paidBefore:] {
		if payment := p.calls[ref.Content].Payment(); payment.To == payee {
			amounts = append(amounts, payment.Amount.Int64())
		}
	}
	return amounts
}

func sum(amounts []int64) (total int64) {
	for _, amount := range amounts {
		total += amount
	}
	return total
}

func owedIn(rows []debt, payee common.Address) (amounts []int64) {
	for _, row := range rows {
		if addressOf(row.payee) == payee {
			amounts = append(amounts, row.cents)
		}
	}
	return amounts
}

// submit does what the hints say, until the file is let through or they say to send another.
func (p *person) submit(file []debt, cut bool) {
	flags := admission.Rerun{Batch: p.batch, Resume: rapid.Bool().Draw(p.t, "resume"), RetryFailed: rapid.Bool().Draw(p.t, "retry")}
	// Nothing could tell two months without a batch apart, so only one has such runs.
	if forgets := rapid.IntRange(0, 3).Draw(p.t, "dice") == 2 && cmp.Or(p.forgotIn, p.month) == p.month; forgets && p.lastRun != nil {
		flags.Batch = ""
	} else if forgets {
		flags = admission.Rerun{}
	}
	for range 10 {
		before := len(p.paid)
		p.steps = rapid.SampledFrom([]int{-1, 2, -1, 0, 1, 4}).Draw(p.t, "steps")
		p.previewed = PaidBefore{}
		report, err := p.fixture.submit(textOf(file), flags)
		p.t.Logf("%q with %+v: %v", textOf(file), flags, err)
		if report != nil && p.isUnrelated(flags, report) && p.previewed.Rows > 0 {
			for _, row := range report.Send {
				p.warnedOf[report.Source.Call(row).ID] = true
			}
		}
		p.checkPayments(before)
		refusal, refused := errors.AsType[*admission.RerunError](err)
		switch {
		case report != nil:
			p.checkResults(file, cut, report)
			p.noteRun(file, cut, flags, report)
			return
		case !refused && !errors.As(err, new(*admission.OtherBatchError)):
			p.t.Fatal(err)
		case flags.Batch != p.batch && (p.lastRun == nil || !refused || refusal.Verdict == admission.OtherBatch):
			flags.Batch = p.batch
		case refused && refusal.Verdict == admission.SentBefore:
			flags.Resume = true
		case refused && refusal.Verdict == admission.Correction && !cut:
			p.restore(refusal.Entry.Payment.To)
			file = p.rows
		case refused && refusal.Verdict == admission.SomeEqualRows && cut:
			file, cut, flags.Resume = p.lastRun, false, true
		default:
			return
		}
	}
	p.t.Fatal("the hints lead in a circle")
}

// isUnrelated reports whether a file was let through with no batch or flag, or is a copy of such a file's
// unfinished run.
func (p *person) isUnrelated(flags admission.Rerun, report *Report) bool {
	ofUnrelated := func(run uint64) bool { return slices.Contains(p.unrelatedRuns, run) }
	if flags == (admission.Rerun{}) && report.AlreadyDone == 0 {
		p.unrelatedRuns = append(p.unrelatedRuns, report.Run)
	}
	return ofUnrelated(report.Run) || slices.ContainsFunc(report.submission.Replaces(), ofUnrelated)
}

// restore puts a payee's old rows back, and appends the difference if more is owed.
func (p *person) restore(payee common.Address) {
	name := p.rows[slices.IndexFunc(p.rows, func(row debt) bool { return addressOf(row.payee) == payee })].payee
	amounts := p.sent(payee)
	if more := sum(owedIn(p.rows, payee)) - sum(amounts); more > 0 {
		amounts = append(amounts, more)
	}
	p.rows = slices.DeleteFunc(slices.Clone(p.rows), func(row debt) bool { return row.payee == name })
	for _, cents := range amounts {
		p.rows = append(p.rows, debt{name, cents})
	}
}

func (p *person) noteRun(file []debt, cut bool, flags admission.Rerun, report *Report) {
	if report.Run == 0 {
		return
	}
	if flags.Batch == "" {
		p.forgotIn = p.month
	}
	if p.lastRun == nil {
		p.batch = flags.Batch
	}
	if !cut && flags.Batch == p.batch {
		p.lastRun = slices.Clone(file)
	}
}

// checkPayments allows for an earlier version of the sheet, since what it had signed may land later.
func (p *person) checkPayments(before int) {
	for _, row := range p.rows {
		payee := addressOf(row.payee)
		p.mostEverMeant[payee] = max(p.mostEverMeant[payee], sum(owedIn(p.rows, payee)))
	}
	for _, ref := range p.paid[before:] {
		payee := p.calls[ref.Content].Payment().To
		switch total := sum(p.sent(payee)); {
		case ref.Batch == "" && p.warnedOf[ref.ID]:
			p.mostEverMeant[payee] = max(p.mostEverMeant[payee], total)
		case total > p.mostEverMeant[payee]:
			p.t.Fatalf("%v has had %v, and was never meant to get more than %d", payee, p.sent(payee), p.mostEverMeant[payee])
		}
	}
}

// checkResults holds a file that was cut short to the whole one, since its rows may be any of their equals.
func (p *person) checkResults(file []debt, cut bool, report *Report) {
	count := func(amounts []int64, cents int64) int {
		return len(slices.DeleteFunc(amounts, func(amount int64) bool { return amount != cents }))
	}
	succeeded := map[debt]int{}
	for i, row := range file {
		if report.Results[i].Status == call.Succeeded {
			succeeded[row]++
		}
	}
	for row, claimed := range succeeded {
		payee := addressOf(row.payee)
		if cut && report.Batch == p.batch && claimed == count(owedIn(file, payee), row.cents) {
			claimed = count(owedIn(p.lastRun, payee), row.cents)
		}
		if paid := count(p.sent(payee), row.cents); paid < claimed {
			p.t.Fatalf("%d rows of %v read succeeded, and %d were paid", claimed, row, paid)
		}
	}
}

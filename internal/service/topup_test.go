package service

import (
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
)

func TestWhatIsDue(t *testing.T) {
	const target, least = 1000, 10
	for name, c := range map[string]struct{ balance, spent, want int64 }{
		"a fifth is spent":      {800, 200, 200},
		"less is":               {801, 199, 0},
		"drained":               {0, 0, 0},
		"drained after a loss":  {0, 30, 30},
		"drained after a gain":  {0, -30, 0},
		"not worth its fee":     {0, 9, 0},
		"refilled by hand":      {1000, 5000, 0},
		"above the target":      {3000, 5000, 0},
		"spent over the target": {100, 5000, 900},
	} {
		got := gasFund{balance: big.NewInt(c.balance), target: big.NewInt(target), spent: big.NewInt(c.spent)}.due(big.NewInt(least))
		if (got == nil) != (c.want == 0) || got != nil && got.Int64() != c.want {
			t.Errorf("%s: %v is due, want %d", name, got, c.want)
		}
	}
}

func TestATopUpIsOwedAgainOnlyIfItHadNoEffect(t *testing.T) {
	relayer := common.Address{7}
	for status, want := range map[call.Status]int64{call.Succeeded: 40, call.Unknown: 40, call.Rejected: 100, call.Reverted: 100} {
		f := newIntakeFixture(t, nil, 0)
		if _, err := f.journal.Commit(t.Context(), journal.Record{Spent: &journal.Spent{By: relayer, Wei: big.NewInt(100)}}); err != nil {
			t.Fatal(err)
		}
		refills := &topUps{leader: f.leader, open: map[*queuedCall]call.Step{}}
		refills.send(t.Context(), call.Step{To: relayer, Value: big.NewInt(60)})
		refills.collect(t.Context())
		if owed := f.journal.Spent(relayer); owed.Int64() != 40 || len(f.added) != 1 {
			t.Fatalf("%s is owed while the top-up is pending, want 40", owed)
		}
		f.finishAll(status)
		refills.collect(t.Context())
		refills.collect(t.Context())
		if owed := f.journal.Spent(relayer); owed.Int64() != want {
			t.Errorf("%s is owed after a top-up that is %s, want %d", owed, status, want)
		}
	}
}

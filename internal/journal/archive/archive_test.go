package archive

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sei-lanes/lanes/internal/journal/journaltest"
)

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Through merges and drops, the archive answers as a plain list of its outcomes would.
func TestArchiveMatchesAList(t *testing.T) {
	for seed := range uint64(4) {
		random, fsys := rand.New(rand.NewPCG(seed, 0)), journaltest.NewDisk().Mount()
		name := func() string { return fmt.Sprint(random.IntN(10 << (3 * seed))) }
		a := New(fsys, "store")
		var list []Outcome
		var serial uint64
		for round := 1; round <= 70; round++ {
			added := make([]Outcome, 1+random.IntN(60))
			for i := range added {
				serial++
				added[i] = Outcome{serial, name(), name()[1:], name()[1:], name(), fmt.Appendf(nil, "outcome %d", serial)}
			}
			ok(t, a.Add(added))
			list = append(list, added...)
			if round == 40 {
				dropped, err := a.Drop(func(s uint64, _ []byte) bool { return s <= 500 })
				ok(t, err)
				if calls := len(latest(list)) - len(latest(list[500:])); dropped != (Dropped{500, calls}) {
					t.Fatalf("dropped %+v, want %d calls", dropped, calls)
				}
				list = list[500:]
			}
			if round%10 == 0 {
				ok(t, a.Sweep())
				reopened, names := New(fsys, "store"), make([]string, 1+random.IntN(300))
				ok(t, reopened.Load(a.Parts()))
				for i := range names {
					names[i] = name()
				}
				compare(t, reopened, list, names, random.IntN(len(list)))
			}
		}
		if files, _ := fsys.List("store"); len(files) != len(a.Parts()) || len(files) > 2*mergeWidth {
			t.Fatalf("%d files for %d tables", len(files), len(a.Parts()))
		}
	}
}

func latest(list []Outcome) map[[2]string]uint64 {
	serials := map[[2]string]uint64{}
	for _, outcome := range list {
		serials[[2]string{outcome.ID, outcome.Batch}] = outcome.Serial
	}
	return serials
}

func compare(t *testing.T, a *Archive, list []Outcome, names []string, skip int) {
	t.Helper()
	stored := func(serial uint64, data []byte) Outcome {
		outcome := list[serial-list[0].Serial]
		if string(data) != string(outcome.Data) {
			t.Fatalf("outcome %d reads %q", serial, data)
		}
		return outcome
	}
	found := make([][]Outcome, len(names))
	ok(t, a.Find(names, func(i int, serial uint64, data []byte) error {
		found[i] = append(found[i], stored(serial, data))
		return nil
	}))
	effects := make([][]uint64, len(names))
	ok(t, a.FindByContent(names, func(i int, serial uint64, data []byte) error {
		effects[i] = append(effects[i], stored(serial, data).Serial)
		return nil
	}))
	ran, err := a.LastRan(names)
	ok(t, err)
	byID, byOrder, byEffect := map[string][]Outcome{}, map[string]uint64{}, map[string][]uint64{}
	for _, outcome := range list {
		byID[outcome.ID], byOrder[outcome.RanOrder] = append(byID[outcome.ID], outcome), outcome.Serial
		byEffect[outcome.ContentKey] = append(byEffect[outcome.ContentKey], outcome.Serial)
	}
	for i, name := range names {
		if !slices.Equal(effects[i], byEffect[name]) {
			t.Fatalf("%q: found effects %v, want %v", name, effects[i], byEffect[name])
		}
		if !maps.Equal(latest(found[i]), latest(byID[name])) || ran[i] != byOrder[name] {
			t.Fatalf("%q: found %v and order %d, want %v and %d", name, latest(found[i]), ran[i], latest(byID[name]), byOrder[name])
		}
	}
	var scanned []Outcome
	ok(t, a.Scan(list[skip].Serial-1, 100, func(serial uint64, data []byte) error {
		scanned = append(scanned, stored(serial, data))
		return nil
	}))
	if !slices.EqualFunc(scanned, list[skip:min(skip+100, len(list))], func(a, b Outcome) bool { return a.Serial == b.Serial }) {
		t.Fatalf("scan from %d gave %v", list[skip].Serial, scanned)
	}
}

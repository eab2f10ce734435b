package call

import (
	"strings"
	"testing"
)

func TestScopesAreStoredApart(t *testing.T) {
	longest := Scope{strings.Repeat("k", MaxKeyNameBytes), strings.Repeat("b", MaxClientBatchName)}
	seen := map[string]bool{}
	for _, scope := range []Scope{{}, {Batch: "a"}, {Batch: "a:b"}, {Key: "a"}, {"a", "b"}, {"a", "b:c"}, {"a", ":b"}, longest} {
		stored := scope.Stored()
		if seen[stored] || ScopeOf(stored) != scope || len(stored) > MaxNameBytes || scope.Check() != nil {
			t.Errorf("%+v is stored as %q, and read as %+v", scope, stored, ScopeOf(stored))
		}
		seen[stored] = true
	}
	if got := (Scope{"game", "march"}).Stored(); got != "lanes:key:game:march" {
		t.Errorf("journals hold lanes:key:game:march, and this is %q", got)
	}
}

func TestAClientCannotNameAnotherScopeByItsBatch(t *testing.T) {
	stored := Scope{Key: "game"}.Stored()
	for _, batch := range []string{stored, TagOf(stored).Placeholder(), "lanes:top-ups"} {
		if (Scope{Batch: batch}).Check() == nil {
			t.Errorf("the batch %q is allowed", batch)
		}
	}
}

package callfile

import (
	"fmt"
	"maps"
	"strings"
	"testing"
)

func TestNotesAreTheOtherColumnsAndNoPartOfARow(t *testing.T) {
	file := mustRead(t, "First name,wallet,amount,Last name,memo,memo,\nJos\xe9,$ANN,1,Ruiz,,\"a\x1fb\",x\n,$BOB,2,,,,\n", "native")
	want := map[string]string{"First name": "José", "Last name": "Ruiz", "memo (column 6)": "a b", "column 7": "x"}
	if got := maps.Collect(file.Notes(0).All()); !maps.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	equal(t, file.Notes(1), "")
	equal(t, new(People).Name(file.Notes(0)), "José Ruiz")
	equal(t, file.Digest(), mustRead(t, "wallet,amount\n$ANN,1\n$BOB,2", "native").Digest())
}

func TestEachRowKeepsItsOwnNotes(t *testing.T) {
	const rows = 2*rowsPerNoteBlock + 3
	sheet := "wallet,amount,memo\n,,\n"
	for i := range rows {
		sheet += fmt.Sprintf("$ANN,%d,m%[1]d\n", i) // the first is skipped
	}
	file := mustRead(t, sheet, "native")
	for i := range rows {
		row := i * 7 % rows
		equal(t, maps.Collect(file.Notes(row).All())["memo"], fmt.Sprint("m", row))
	}
}

func TestLongNotesAreCut(t *testing.T) {
	long := "," + strings.Repeat("語", 2000)
	notes := mustRead(t, "wallet,amount,a,b,c,d,e,f\n$ANN,1"+strings.Repeat(long, 6), "native").Notes(0)
	texts := maps.Collect(notes.All())
	equal(t, texts["a"], strings.Repeat("語", maxNoteBytes/3)+"…")
	equal(t, texts["f"], "…")
	equal(t, len(notes) < maxRowNoteBytes+100, true)
}

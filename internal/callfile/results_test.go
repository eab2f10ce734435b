package callfile

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
)

func written(t *testing.T, fileName string, records ...Record) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), fileName)
	equal(t, WriteResults(path, len(records), func(i int) (Record, error) { return records[i], nil }), nil)
	text, err := os.ReadFile(path)
	equal(t, err, nil)
	return string(text)
}

func exported(t *testing.T, records ...Record) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "history.csv")
	equal(t, Export(path, Record{Recalled: new(Recalled)}, func(yield func(Row, error) bool) {
		for _, record := range records {
			yield(record, nil)
		}
	}), nil)
	text, err := os.ReadFile(path)
	equal(t, err, nil)
	return string(text)
}

func cellOf(record Record, column string) string {
	var row Cells
	record.AddCells(&row)
	return row.texts[row.index[column]]
}

func TestResultFields(t *testing.T) {
	file := mustRead(t, mixedFile, "")
	op, tx := common.Hash{1}, common.Hash{2}
	records := []Record{
		{ID: "a", Line: 2, Result: call.Result{Status: call.Succeeded, Placement: &call.Placement{Lane: 3, OpHash: op, Tx: tx, Block: 9, BlockTime: 86400},
			Cost: &call.Cost{Gas: 21, Fee: big.NewInt(42e9)}}, Payout: file.Payout(0), Batch: "may", SentOn: SentOn{ChainID: 1329}},
		{ID: "b", Line: 5, Result: call.Result{Placement: &call.Placement{Lane: 4, Sequence: 1, OpHash: op}}, Payout: file.Payout(3),
			Notes: call.NotesOf([]string{"Team", "Left out", "amount"}, "A, B\x1f\x1f007")},
	}
	short := strings.NewReplacer(op.Hex(), "OP", tx.Hex(), "TX").Replace
	equal(t, short(name(written(t, "out.CSV", records...))), `id,line,status,reason,tx,block,lane,sequence,user_op_hash,recipient,asset,amount,token_id,symbol,received,batch,time,gas,fee,url,notes.Team,notes.amount
a,2,succeeded,,TX,9,3,0,OP,ANN,native,0.5,,SEI,0.5,may,1970-01-02T00:00:00Z,21,42000000000,https://seiscan.io/tx/TX,,
b,5,pending,,,,4,1,OP,BOB,ART,1,7,NFT,,,,,,,"A, B",007
`)
	equal(t, short(name(written(t, "out.jsonl", records...))),
		`{"id":"a","line":2,"status":"succeeded","reason":"","tx":"TX","block":9,"lane":3,"sequence":0,"user_op_hash":"OP","recipient":"ANN","asset":"native","amount":"0.5","symbol":"SEI","received":"0.5","batch":"may","time":"1970-01-02T00:00:00Z","gas":21,"fee":"42000000000","url":"https://seiscan.io/tx/TX","notes":{}}
{"id":"b","line":5,"status":"pending","reason":"","tx":null,"block":null,"lane":4,"sequence":1,"user_op_hash":"OP","recipient":"BOB","asset":"ART","amount":"1","token_id":"7","symbol":"NFT","received":null,"batch":"","time":null,"gas":null,"fee":null,"url":null,"notes":{"Team":"A, B","amount":"007"}}
`)
	equal(t, written(t, "out.csv", Record{ID: "c", Result: call.Result{Status: call.Rejected, Reason: `no, "never"`}}),
		"id,line,status,reason,tx,block,lane,sequence,user_op_hash,batch,time,gas,fee,url\n"+`c,,rejected,"no, ""never""",,,,,,,,,,`+"\n")
}

func TestResultsKeepIDsAsTheFirstReleaseWroteThem(t *testing.T) {
	_, rows, _ := strings.Cut(written(t, "out.csv", Record{ID: "007"}, Record{ID: "1.10"}, Record{ID: "Zoë"}, Record{ID: "=1"}), "\n")
	equal(t, strings.ReplaceAll(rows, ",,pending,,,,,,,,,,,\n", " "), "007 1.10 Zoë '=1 ")
	equal(t, written(t, "out.csv", Record{ID: "Zoë"})[:3], "id,")
}

func TestAnExportLeadsWithTheAccountantsColumns(t *testing.T) {
	file := mustRead(t, "recipient,token,amount\n$ANN,native,1250.5\n$BOB,native,0.333333333333333333", "")
	tx, on := common.Hash{2}, SentOn{ChainID: 1329, Development: true}
	paid := Record{
		ID: "007", Batch: "may", SentOn: on, Payout: file.Payout(0), Recalled: &Recalled{Name: "Zoë"},
		Notes: call.NotesOf([]string{"Name", "Team"}, "Zoë\x1fSales"),
		Result: call.Result{
			Status: call.Succeeded, Placement: &call.Placement{Tx: tx, Block: 9, BlockTime: 86400}, Cost: &call.Cost{Gas: 21, Fee: big.NewInt(42e9)},
		},
	}
	const header = "time,batch,name,recipient,amount,symbol,status,received,fee_in_coins,fee_symbol,notes.Team,id,tx,block,chain_id,asset,gas,fee"
	const row = `1970-01-02T00:00:00Z,may,Zoë,ANN,1250.5,SEI,succeeded,1250.5,0.000000042,SEI,Sales,"=""007""",TX,9,1329,native,21,42000000000`
	show := func(records ...Record) string {
		return strings.ReplaceAll(name(exported(t, records...)), tx.Hex(), "TX")
	}
	equal(t, show(paid), byteOrderMark+header+"\n"+row+"\n")

	failed := Record{ID: "b", SentOn: on, Payout: file.Payout(1), Recalled: new(Recalled), Result: call.Result{Status: call.Rejected, Reason: "no"}}
	equal(t, show(paid, failed), byteOrderMark+header+",reason,exact_amount\n"+row+",,\n"+
		",,,BOB,0.333333333333333333,SEI,rejected,,,,,b,,,1329,native,,,no,0.333333333333333333 SEI\n")
	equal(t, show(), strings.Replace(header, "notes.Team,", "", 1)+"\n")
}

func TestReceivedIsWhatTheChainShowed(t *testing.T) {
	file := mustRead(t, "recipient,token,amount\n$ANN,$USD,100\n$ANN,native,1", "")
	equal(t, [2]call.Delivery{file.Call(0).Delivery, file.Call(1).Delivery}, [2]call.Delivery{call.ByEvents, call.NotAPayout})
	for _, c := range []struct {
		row    int
		result call.Result
		want   string
	}{
		{0, call.Result{Status: call.Succeeded, Effects: call.PaidInFull}, "100"},
		{0, call.Result{Status: call.Succeeded, Effects: &call.Effects{Received: big.NewInt(95_500_000)}}, "95.5"},
		{0, call.Result{Status: call.Unknown, Effects: &call.Effects{Received: new(big.Int)}}, "0"},
		{0, call.Result{Status: call.Succeeded}, ""},
		{1, call.Result{Status: call.Reverted}, ""},
		{1, call.Result{Status: call.Unknown}, ""},
	} {
		equal(t, cellOf(file.Record(c.row, c.result), "received"), c.want)
	}
}

func TestTraceFields(t *testing.T) {
	file := mustRead(t, `[{"id":"a","to":"$ANN"},{"id":"b","to":"$ANN","logs":true},{"id":"c","to":"$ANN","logs":true}]`, "")
	ran := func(trace call.Trace) call.Result {
		return call.Result{Status: call.Succeeded, Effects: &call.Effects{Trace: &trace}}
	}
	records := []Record{
		file.Record(0, call.Result{Status: call.Succeeded}),
		file.Record(1, ran(call.Trace{Gas: 7})),
		file.Record(2, ran(call.Trace{Gas: 8, Output: []byte{1}, OutputSize: 9, Logs: []call.Log{{Address: addresses["BOB"], Data: []byte{2}}}})),
	}
	equal(t, name(written(t, "out.csv", records...)), `id,line,status,reason,tx,block,lane,sequence,user_op_hash,batch,time,gas,fee,url,output,logs,output_truncated,output_size
a,1,succeeded,,,,,,,,,,,,,,,
b,1,succeeded,,,,,,,,,7,,,0x,[],false,0
c,1,succeeded,,,,,,,,,8,,,0x01,"[{""address"":""BOB"",""topics"":[],""data"":""0x02""}]",true,9
`)
	const usual = `"line":1,"status":"succeeded","reason":"","tx":null,"block":null,"lane":null,"sequence":null,"user_op_hash":null,"batch":"","time":null`
	equal(t, strings.ReplaceAll(name(written(t, "out.jsonl", records...)), usual, "..."), `{"id":"a",...,"gas":null,"fee":null,"url":null}
{"id":"b",...,"gas":7,"fee":null,"url":null,"output":"0x","logs":[],"output_truncated":false,"output_size":0}
{"id":"c",...,"gas":8,"fee":null,"url":null,"output":"0x01","logs":[{"address":"BOB","topics":[],"data":"0x02"}],"output_truncated":true,"output_size":9}
`)
}

func TestResultsReadBackAsTheSameCalls(t *testing.T) {
	file := mustRead(t, mixedFile, "")
	var records []Record
	for i := range file.Len() {
		records = append(records, Record{ID: file.ID(i), Line: file.Line(i), Payout: file.Payout(i)})
	}
	equal(t, mustRead(t, written(t, "out.csv", records...), "").Digest(), file.Digest())
}

func TestTextStaysText(t *testing.T) {
	for text, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@A1": "'@A1", "a; =1": "a;' =1", "a;=1": "a;'=1", "row-1": "row-1",
		"007": `="007"`, "123456789012": `="123456789012"`, "12E3": `="12E3"`, "17": "17", "2027-01": "2027-01", "Zoë": "Zoë",
		"\t=1": `\t=1`, "\r=1": `\r=1`, "\x1b[2J": `\x1b[2J`, "\u009b2J\u202e\x7f\U000e0041": `\u009b2J\u202e\x7f\U000e0041`,
	} {
		record := Record{ID: text, Result: call.Result{Status: call.Reverted, Reason: text}, Recalled: new(Recalled)}
		record.Notes = call.NotesOf([]string{"memo"}, text)
		equal(t, [3]string{cellOf(record, "id"), cellOf(record, "reason"), cellOf(record, "notes.memo")}, [3]string{want, want, want})

		line := strings.TrimSuffix(written(t, "out.jsonl", record), "\n")
		var back struct {
			ID, Reason string
			Notes      map[string]string
		}
		if err := json.Unmarshal([]byte(line), &back); err != nil || back.ID != text || back.Reason != text || back.Notes["memo"] != text || strings.ContainsFunc(line, isInvisible) {
			t.Errorf("%q was written as %q: %v", text, line, err)
		}
	}
}

func TestNamesAreNotRespelledAndNotesStayNumbers(t *testing.T) {
	for _, text := range []string{"1.10", "3-4", "1/2/27", "MAR1", "1:2", "true"} {
		record := Record{ID: text, Notes: call.NotesOf([]string{"gross"}, text), Recalled: new(Recalled)}
		equal(t, [2]string{cellOf(record, "id"), cellOf(record, "notes.gross")}, [2]string{`="` + text + `"`, text})
		equal(t, clean(cellOf(record, "id")), text)
	}
}

func FuzzACSVHasEveryNoteUnderItsName(f *testing.F) {
	f.Add("Name", "Zoë", "Team;=1", "a\nb")
	f.Add("a", "", "b", `"`)
	f.Fuzz(func(t *testing.T, firstName, first, secondName, second string) {
		notes := [][2]string{{firstName, first}, {"", ""}, {secondName, second}, {firstName, first}}
		var records []Record
		for _, note := range notes {
			records = append(records, Record{Notes: call.NotesOf([]string{noteText(note[0], 99)}, noteText(note[1], 99)), Recalled: new(Recalled)})
		}
		text, marked := strings.CutPrefix(exported(t, records...), byteOrderMark)
		if !marked && isNotASCII(text) {
			t.Errorf("%q has no byte order mark", text)
		}
		rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
		equal(t, err, nil)
		for i, record := range records {
			for name, note := range record.Notes.All() {
				header, want := inert("notes."+name), sheetText(note)
				if at := slices.Index(rows[0], header); rows[i+1][at] != want && rows[i+1][len(rows[0])-1] != want {
					t.Errorf("row %d of %q lacks %q", i, text, want)
				}
			}
		}
	})
}

func TestCheckResultsPath(t *testing.T) {
	t.Chdir(t.TempDir())
	equal(t, errors.Join(
		os.WriteFile("in.csv", nil, 0o600), os.WriteFile("old.csv", nil, 0o600), os.Mkdir("dir.csv", 0o700),
		os.Symlink("in.csv", "soft.csv"), os.Link("in.csv", "hard.csv"),
	), nil)
	input, err := os.Stat("in.csv")
	equal(t, err, nil)
	for path, want := range map[string]string{
		"in.csv": "is the input", "dir.csv/../in.csv": "is the input", "soft.csv": "is the input", "hard.csv": "is the input",
		"dir.csv": "not a regular file", "out.json": ".jsonl or .csv", "missing/out.csv": "a directory that exists", "in.csv/out.csv": "cannot write",
	} {
		if err := CheckResultsPath(path, input); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", path, err, want)
		}
	}
	equal(t, errors.Join(CheckResultsPath("old.csv", input), CheckResultsPath("new.jsonl", nil)), nil)
	left, _ := os.ReadDir(".")
	equal(t, len(left), 5)
}

func TestAFailedWriteLeavesTheOldResults(t *testing.T) {
	t.Chdir(t.TempDir())
	equal(t, os.WriteFile("out.jsonl", []byte("old"), 0o600), nil)
	lost := errors.New("the journal is gone")
	err := WriteResults("out.jsonl", 5000, func(i int) (Record, error) {
		if i == 4000 {
			return Record{}, lost
		}
		return Record{ID: "a"}, nil
	})
	text, _ := os.ReadFile("out.jsonl")
	left, _ := os.ReadDir(".")
	if !errors.Is(err, lost) || string(text) != "old" || len(left) != 1 {
		t.Errorf("got %v, with %q among %v", err, text, left)
	}
}

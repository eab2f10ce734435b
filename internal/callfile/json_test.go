package callfile

import (
	"errors"
	"math/big"
	"reflect"
	"strings"
	"testing"

	"github.com/sei-lanes/lanes/internal/call"
)

const callLines = `{"id":"a","to":"$VENUE","data":"0xc0ffee","value":"0","gas":50000,"simulate":false}
{"id":7,"to":"$ANN","value":"0.5 ether","deadline":"2027-01-05T13:00:00+01:00","order":null}

{"id":"c","order":"k","deadline":1800000000,"calls":[{"to":"$BOB","value":9007199254740993},{"to":"$ANN","data":""}]}
`

func TestEveryKeyOfACall(t *testing.T) {
	want := []*call.Call{
		{ID: "a", Gas: 50000, SkipSimulation: true, Steps: []call.Step{{To: addresses["VENUE"], Data: []byte{0xc0, 0xff, 0xee}}}},
		{ID: "7", Deadline: 1799150400, Steps: []call.Step{{To: addresses["ANN"], Value: big.NewInt(5e17)}}},
		{ID: "c", Order: "k", Deadline: 1800000000, Steps: []call.Step{{To: addresses["BOB"], Value: big.NewInt(1<<53 + 1)}, {To: addresses["ANN"]}}},
	}
	objects := strings.Fields(strings.ReplaceAll(callLines, " ether", "ether"))
	spread := strings.NewReplacer(`{"id"`, "{\n  \"id\"", `,"`, ",\n  \"")
	for form, test := range map[string]struct {
		text  string
		lines [3]int
	}{
		"lines":           {callLines, [3]int{1, 2, 4}},
		"Windows":         {"\ufeff" + strings.ReplaceAll(callLines, "\n", "\r\n"), [3]int{1, 2, 4}},
		"an array":        {"[" + strings.Join(objects, ",") + "]", [3]int{1, 1, 1}},
		"a spread array":  {"\n[\n" + spread.Replace(strings.Join(objects, ",\n")) + "\n]\n", [3]int{3, 10, 16}},
		"spread objects":  {spread.Replace(strings.Join(objects, "\n")), [3]int{1, 8, 14}},
		"wrapped objects": {strings.ReplaceAll(callLines, `,"to"`, ",\n \"to\""), [3]int{1, 3, 6}},
	} {
		t.Run(form, func(t *testing.T) {
			file := mustRead(t, test.text, "")
			equal(t, file.Len(), len(want))
			for i := range file.Len() {
				if got := file.Call(i); !reflect.DeepEqual(got, want[i]) || file.Line(i) != test.lines[i] || file.Payout(i) != nil {
					t.Errorf("row %d is %+v on line %d, want %+v on line %d", i, got, file.Line(i), want[i], test.lines[i])
				}
			}
		})
	}
}

func TestDeadlines(t *testing.T) {
	for _, text := range []string{`1799150400`, `"1799150400"`, `"2027-01-05T12:00:00.9Z"`, `"2027-01-05 07:00:00-05:00"`} {
		equal(t, mustRead(t, `{"to":"$ANN","deadline":`+text+`}`, "").Call(0).Deadline, 1799150400)
	}
}

func TestValueUnits(t *testing.T) {
	for text, want := range map[string]string{
		`"15"`: "15", `"0x1e"`: "30", `"3 wei"`: "3", `"1.5 gwei"`: "1500000000", `"2SEI"`: "2000000000000000000",
		`"1e-18 eth"`: "1", `1.5e+21`: "1500000000000000000000", `123456789012345678901234567890`: "123456789012345678901234567890",
	} {
		equal(t, mustRead(t, `{"to":"$ANN","value":`+text+`}`, "").Call(0).Value().String(), want)
	}
}

func TestBadCallsAreRefusedByLine(t *testing.T) {
	const good = `{"id":"good","to":"$ANN"}`
	half := `{"to":"$VENUE","data":"0x` + zeros(call.MaxDataBytes+2) + `"}`
	huge := `{"to":"$ANN","value":"0x8` + zeros(31) + `"}`
	for text, cause := range map[string]string{
		`{"to":"$ANN","vaule":"1"}`:                       `unknown key "vaule"`,
		`{"To":"$ANN"}`:                                   `unknown key "To"`,
		`{"to":"$ANN","to":"$BOB"}`:                       `key "to" appears twice`,
		`{"value":"1"}`:                                   `"to" is missing`,
		`"$ANN"`:                                          "a call is a JSON object",
		`{"id":"good","to":"$BOB"}`:                       "also on line",
		`{"id":"","to":"$BOB"}`:                           "not empty",
		`{"id":"a\u0000","to":"$BOB"}`:                    "NUL",
		"{\"id\":\"\xe9\",\"to\":\"$BOB\"}":               "invalid UTF-8",
		`{"order":"` + zeros(257) + `","to":"$BOB"}`:      "longer than 256 bytes",
		`{"to":"$SELF"}`:                                  "sending account",
		`{"to":"$ZERO"}`:                                  "zero address",
		`{"calls":[{"to":"$ANN"},{"to":"$ENTRY"}]}`:       `calls[1]: to "ENTRY" is the EntryPoint`,
		`{"to":"ann.eth"}`:                                "ENS name",
		`{"to":"$ANN","data":"0x00"}`:                     "target ANN has no code",
		`{"to":"$VENUE","data":"0x123"}`:                  "even number of hex digits",
		`{"to":"$VENUE","data":1234}`:                     "must be 0x",
		`{"to":"$VENUE","data":"0x","function":"f()"}`:    "not both",
		`{"to":"$VENUE","args":[]}`:                       `needs "function"`,
		`{"to":"$ANN","value":0.5}`:                       "without a unit it is wei",
		`{"to":"$ANN","value":"1.0"}`:                     "has a decimal point",
		`{"to":"$ANN","value":"1 usdc"}`:                  "wei, gwei, ether or sei",
		`{"to":"$ANN","value":"0.1 wei"}`:                 "not a whole number",
		`{"to":"$ANN","value":"1,5 ether"}`:               "not a plain decimal",
		`{"to":"$ANN","value":-1}`:                        "negative",
		`{"to":"$ANN","value":"0x1` + zeros(32) + `"}`:    "more than 128 bits of wei",
		`{"calls":[` + huge + `,` + huge + `]}`:           "add up to more than 128 bits",
		`{"to":"$ANN","gas":4294967296}`:                  "from 1 to 4294967295",
		`{"to":"$ANN","gas":0}`:                           `gas "0" must be`,
		`{"to":"$ANN","simulate":false}`:                  `needs "gas"`,
		`{"to":"$ANN","logs":"yes"}`:                      "true or false",
		`{"to":"$ANN","simulate":0}`:                      "true or false",
		`{"to":"$ANN","deadline":1800000000000}`:          "not milliseconds",
		`{"to":"$ANN","deadline":0}`:                      "leave it out",
		`{"to":"$ANN","deadline":"2027-01-05T12:00:00"}`:  "with its zone",
		`{"calls":[]}`:                                    "at least one call",
		`{"to":"$ANN","calls":[{"to":"$BOB"}]}`:           `cannot stand beside "calls"`,
		`{"calls":[{"to":"$BOB","gas":1}]}`:               `calls[0]: unknown key "gas"`,
		`{"calls":[` + half + `,` + half + `]}`:           "at most 128 KiB",
		`{"args":` + nested(MaxDepth, "1") + `}`:          "limited to 32 levels",
		`{"args":[` + strings.Repeat("0,", 1<<16) + `0]}`: "at most 65536 JSON values",
	} {
		t.Run(cause, func(t *testing.T) {
			wantRefusal(t, good+"\n"+text, "", 2, cause)
			wantRefusal(t, "[\n"+good+",\n\n"+text+"]", "", 4, cause)
		})
	}
}

func nested(levels int, inner string) string {
	return strings.Repeat("[", levels) + inner + strings.Repeat("]", levels)
}

func TestBrokenJSON(t *testing.T) {
	const good = `{"to":"$ANN"}`
	wantRefusal(t, `{"to":"$ANN"`+"\n"+good, "", 1, "ends before")
	wantRefusal(t, good+"\n"+good+",\n"+good, "", 2, "no comma after it")
	wantRefusal(t, good+"\n{to:1}\n"+good, "", 2, "not valid JSON")
	wantRefusal(t, "[\n"+good+",\n"+good+"\n"+good+"]", "", 4, "not valid JSON")
	wantRefusal(t, "[\n"+good+",\n"+good, "", 3, "ends before")
	wantRefusal(t, "// by hand\n"+good, "", 1, "not valid JSON")
	wantRefusal(t, `{"to":"$ANN","value":null}`, "", 1, "neither value nor data")
	wantRefusal(t, "[]", "", 0, "no rows")
	wantRefusal(t, good, "native", 0, "--token is for payout files")
}

func TestTotalsOfCalls(t *testing.T) {
	transfer := func(token, amount string) string {
		return `{"to":"` + token + `","function":"transfer(address,uint256)","args":["$ANN",` + amount + `]}`
	}
	file := mustRead(t, strings.Join([]string{
		transfer("$USD", "5"),
		`{"calls":[` + transfer("$USD", "6") + `,` + transfer("$USD", "7") + `,{"to":"$BOB","value":"2"}]}`,
		transfer("$VENUE", "100"),
		`{"to":"$USD","value":"1","function":"approve(address,uint256)","args":["$ANN",100]}`,
	}, "\n"), "")
	equal(t, totals(file.Totals()), "18 USD in 2, 3 native in 2")
}

func TestParseCalls(t *testing.T) {
	parse := func(body string) ([]*call.Call, bool, error) {
		return ParseCalls([]byte(expandNames(body)), addresses["SELF"], true)
	}
	calls, isArray, err := parse("{\n\"id\":\"a\",\"to\":\"$ANN\"}\n")
	if err != nil || isArray || len(calls) != 1 || calls[0].ID != "a" {
		t.Errorf("one call gave %v, %v, %v", calls, isArray, err)
	}
	calls, isArray, err = parse(` [{"to":"$ANN"},{"to":"$BOB"}] `)
	if err != nil || !isArray || len(calls) != 2 || calls[1].ID != "" || calls[1].Steps[0].To != addresses["BOB"] {
		t.Errorf("an array gave %v, %v, %v", calls, isArray, err)
	}
	calls, isArray, err = parse("\ufeff{\"to\":\"$ANN\"}\r\n\r\n{\"to\":\"$BOB\"}\r\n")
	if err != nil || !isArray || len(calls) != 2 || calls[1].Steps[0].To != addresses["BOB"] {
		t.Errorf("JSON Lines gave %v, %v, %v", calls, isArray, err)
	}
	for body, want := range map[string]string{
		``: "ends before", `[`: "ends before", `[]`: "no calls", `[{"to":"$ANN"}]x`: "text follows",
		`{"to":"$ANN"}{}`: `call 2: "to" is missing`, `{"to":"$ANN"}x`: "not valid JSON", `[{"to":"$ANN"},]`: "not valid JSON", `[{"to":"$ANN"},{"to":"$SELF"}]`: "call 2: to",
	} {
		if _, _, err := parse(body); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", body, err, want)
		}
	}
}

func TestTargetsRemembersOnlyCode(t *testing.T) {
	watched := &watchedChain{Chain: node}
	targets := NewTargets(watched, addresses["SELF"])
	to := func(name string, data ...byte) *call.Call {
		return &call.Call{Steps: []call.Step{{To: addresses[name], Data: data}}}
	}
	for range 2 {
		equal(t, targets.Check(t.Context(), []*call.Call{to("VENUE", 1), to("ANN")}, nil), nil)
	}
	equal(t, watched.requests.Load(), 1)
	for range 2 {
		var fault *CallError
		if err := targets.Check(t.Context(), []*call.Call{to("VENUE", 1), to("ANN", 1)}, nil); !errors.As(err, &fault) || fault.Index != 1 {
			t.Errorf("got %v, want a fault of the second call", err)
		}
	}
	equal(t, watched.requests.Load(), 3)
}

func TestLogsAreAskedForByKeyOrByDefault(t *testing.T) {
	const text = `[{"to":"$ANN"},{"to":"$ANN","logs":null},{"to":"$ANN","logs":true},{"to":"$ANN","logs":false}]`
	file := mustRead(t, text, "")
	posted, _, err := ParseCalls([]byte(expandNames(text)), addresses["SELF"], true)
	equal(t, err, nil)
	for i, want := range [][2]bool{{false, true}, {false, true}, {true, true}, {false, false}} {
		equal(t, [2]bool{file.Call(i).Logs, posted[i].Logs}, want)
		equal(t, file.Content(i), file.Content(0))
	}
}

func TestATargetMayBeDeployedByWhatRunsFirst(t *testing.T) {
	const deploy, use = `"to":"$VENUE","data":"0x01"`, `"to":"$ANN","data":"0x02"`
	file := mustRead(t, `{"order":"k",`+deploy+"}\n"+`{"order":"k",`+use+"}\n"+`{"calls":[{`+deploy+`},{`+use+`},{"to":"$BOB","value":1}]}`, "")
	var marks []bool
	for i := range file.Len() {
		equal(t, file.Call(i).Content(), file.Content(i))
		for _, step := range file.Call(i).Steps {
			marks = append(marks, step.NeedsCode)
		}
	}
	equal(t, [5]bool(marks), [5]bool{false, true, false, true, false})
	equal(t, file.ID(1), call.RowID(file.Content(1), 1))

	for text, line := range map[string]int{
		`{` + deploy + "}\n{" + use + `}`:                                  2,
		`{"order":"k",` + deploy + "}\n" + `{"order":"other",` + use + `}`: 2,
		`{"order":"k",` + use + "}\n" + `{"order":"k",` + deploy + `}`:     1,
		`{"calls":[{` + use + `},{` + deploy + `}]}`:                       1,
	} {
		wantRefusal(t, text, "", line, `give both the same "order" key`)
	}
}

package policy

import (
	"errors"
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"pgregory.net/rapid"

	"github.com/sei-lanes/lanes/internal/call"
)

var (
	token    = common.HexToAddress("0x7070707070707070707070707070707070707070")
	venue    = common.HexToAddress("0x1111111111111111111111111111111111111111")
	stranger = common.HexToAddress("0x2222222222222222222222222222222222222222")
)

var example = fmt.Sprintf(`{
	"allow": [
		{"to": %q},
		{"to": %q, "selectors": ["place(uint256,(address,bool)[])", "0xdeadbeef"]},
		{"to": "any", "selectors": ["none"]}
	],
	"caps": [
		{"asset": %[1]q, "per_call": "100", "per_day": "250"},
		{"asset": "native", "per_call": "10"}
	]
}`, token, venue)

func mustParse(t *testing.T, text string) *Policy {
	t.Helper()
	policy, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return policy
}

func step(to common.Address, signature string, words ...int64) call.Step {
	data := []byte(selectorOf(signature))
	for _, word := range words {
		data = append(data, common.BigToHash(big.NewInt(word)).Bytes()...)
	}
	return call.Step{To: to, Data: data}
}

func transfer(amount int64) call.Step { return step(token, "transfer(address,uint256)", 7, amount) }

func TestCheck(t *testing.T) {
	policy := mustParse(t, example)
	coins := func(wei int64) call.Step { return call.Step{To: stranger, Value: big.NewInt(wei)} }
	cutOff := transfer(1 << 8)
	cutOff.Data = cutOff.Data[:len(cutOff.Data)-1]

	for name, test := range map[string]struct {
		steps   []call.Step
		counted int64
		refusal string
	}{
		"transfer at the cap":   {steps: []call.Step{transfer(100)}, counted: 100},
		"transfer over the cap": {steps: []call.Step{transfer(101)}, refusal: "caps a call at 100"},
		"approval":              {steps: []call.Step{step(token, "approve(address,uint256)", 7, 60)}, counted: 60},
		"raised allowance":      {steps: []call.Step{step(token, "increaseAllowance(address,uint256)", 7, 61)}, counted: 61},
		"transferFrom":          {steps: []call.Step{step(token, "transferFrom(address,address,uint256)", 7, 8, 62)}, counted: 62},
		"steps add up":          {steps: []call.Step{transfer(60), transfer(41)}, refusal: "moves or approves 101"},
		"uncountable function":  {steps: []call.Step{step(token, "burn(uint256)", 1)}, refusal: "cannot count"},
		"cut-off amount":        {steps: []call.Step{cutOff}, refusal: "cannot count"},
		"coins":                 {steps: []call.Step{coins(10)}},
		"coins in two steps":    {steps: []call.Step{coins(10), coins(1)}, refusal: "10 base units of the native coin"},
		"selector by signature": {steps: []call.Step{step(venue, "place(uint256,(address,bool)[])")}},
		"selector in hex":       {steps: []call.Step{{To: venue, Data: common.FromHex("deadbeef00")}}},
		"other selector":        {steps: []call.Step{step(venue, "setMark(uint256)")}, refusal: "does not allow"},
		"short data":            {steps: []call.Step{{To: stranger, Data: []byte{0}}}, refusal: "does not allow a call of 0x00"},
		"bad last step":         {steps: []call.Step{transfer(1), step(stranger, "x()")}, refusal: "does not allow"},
	} {
		t.Run(name, func(t *testing.T) {
			totals := call.Totals{}
			err := policy.Check(&call.Call{Steps: test.steps}, totals)
			if _, refused := errors.AsType[*ViolationError](err); refused != (test.refusal != "") || refused && !strings.Contains(err.Error(), test.refusal) {
				t.Fatalf("got %v, want refusal %q", err, test.refusal)
			}
			want := call.Totals{}
			if test.counted > 0 {
				want[token] = big.NewInt(test.counted)
			}
			if fmt.Sprint(totals) != fmt.Sprint(want) {
				t.Errorf("counted %v, want %v", totals, want)
			}
		})
	}
}

func TestEmptyAllowListAllowsNothing(t *testing.T) {
	plain := &call.Call{Steps: []call.Step{{To: stranger}}}
	if mustParse(t, `{"allow": []}`).Check(plain, call.Totals{}) == nil {
		t.Error("an empty list allowed a call")
	}
	if err := mustParse(t, `{"caps": [{"asset": "native", "per_day": "0"}]}`).Check(plain, call.Totals{}); err != nil {
		t.Errorf("caps alone restricted a target: %v", err)
	}
}

func TestSplittingIntoStepsChangesNothing(t *testing.T) {
	policy := mustParse(t, example)
	rapid.Check(t, func(t *rapid.T) {
		var split call.Call
		var sum int64
		for _, amount := range rapid.SliceOfN(rapid.Int64Range(0, 60), 1, 5).Draw(t, "amounts") {
			split.Steps = append(split.Steps, transfer(amount))
			sum += amount
		}
		apart, together := call.Totals{}, call.Totals{}
		errApart, errTogether := policy.Check(&split, apart), policy.Check(&call.Call{Steps: []call.Step{transfer(sum)}}, together)
		if fmt.Sprint(errApart, apart) != fmt.Sprint(errTogether, together) {
			t.Fatalf("apart: %v %v; together: %v %v", errApart, apart, errTogether, together)
		}
	})
}

func TestParseRefuses(t *testing.T) {
	for text, want := range map[string]string{
		`{}`:                          "would allow everything",
		`{"allowed": []}`:             `unknown field "allowed"`,
		`{"allow": []} {}`:            "more after",
		`{"allow": [], "Allow": []}`:  "repeated",
		`{"allow": [{}]}`:             `allow[0]: "to" must be`,
		`{"allow": [{"to": "0x12"}]}`: `allow[0]: "to" must be`,
		`{"allow": [{"to": "any", "selectors": []}]}`:                                           "is empty",
		`{"allow": [{"to": "any", "selectors": null}]}`:                                         "null",
		`{"allow": [{"to": "any", "selectors": ["transfer"]}]}`:                                 "is not like",
		`{"allow": [{"to": "any", "selectors": ["f(address, uint256)"]}]}`:                      "is not like",
		`{"allow": [{"to": "any", "selectors": ["f(address,uint)"]}]}`:                          "is not like",
		`{"allow": [{"to": "any", "selectors": ["0xa9059c"]}]}`:                                 "is not like",
		`{"caps": [{"asset": "native"}]}`:                                                       "caps[0]: it needs",
		`{"caps": [{"asset": "native", "per_day": 5}]}`:                                         "cannot unmarshal number",
		`{"caps": [{"asset": "native", "per_day": ""}]}`:                                        "not a whole number",
		`{"caps": [{"asset": "native", "per_day": "1.0"}]}`:                                     "not a whole number",
		`{"caps": [{"asset": "native", "per_day": "1", "per_day": "1000"}]}`:                    "repeated",
		`{"caps": [{"asset": "native", "per_day": "1"}, {"asset": "native", "per_call": "1"}]}`: "has a cap already",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func FuzzPolicy(f *testing.F) {
	f.Add(example, transfer(100).Data)
	f.Add(`{"allow": [{"to": "any", "selectors": ["f((uint8[2],bool))"]}]}`, []byte{})
	f.Fuzz(func(t *testing.T, text string, data []byte) {
		policy, err := Parse(text)
		if err != nil {
			return
		}
		totals := call.Totals{}
		err = policy.Check(&call.Call{Steps: []call.Step{{To: token, Data: data}}}, totals)
		if most := policy.caps[token].perCall; len(totals) > 0 && (err != nil || most != nil && totals[token].Cmp(most) > 0) {
			t.Fatalf("counted %v with cap %v and error %v", totals, most, err)
		}
	})
}

package userop

import (
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
)

func TestPayoutThatATokenSilentlyIgnoresIsNotASuccess(t *testing.T) {
	event := func(to byte) chain.Log {
		return chain.Log{Address: other, Data: common.Hash{31: 100}.Bytes(), Topics: []common.Hash{
			transferTopic, common.BytesToHash(account[:]), common.BytesToHash([]byte{to}),
		}}
	}
	for name, c := range map[string]struct {
		secondTo      byte
		logs          []chain.Log
		whole, logged bool
		want          call.Status
	}{
		"the other row was logged":  {2, []chain.Log{event(1)}, true, false, call.Unknown},
		"earlier rows were logged":  {2, nil, true, true, call.Unknown},
		"the token logs nothing":    {2, nil, true, false, call.Succeeded},
		"the receipt never came":    {2, []chain.Log{event(1)}, false, true, call.Unknown},
		"it went to someone else":   {2, []chain.Log{event(1), event(7)}, false, false, call.Unknown},
		"one of two to a recipient": {1, []chain.Log{event(1)}, true, false, call.Unknown},
	} {
		var (
			calls  []*call.Call
			tokens LoggingTokens
		)
		for _, to := range []byte{1, c.secondTo} {
			calls = append(calls, &call.Call{Steps: []call.Step{transferOf(common.Address{19: to}, 100)}, Delivery: call.ByEvents})
		}
		if c.logged {
			tokens.Note(calls, []chain.Log{event(9)})
		}
		reading, _ := Landing{Event: Event{Success: true}, Logs: c.logs, Report: &Report{Ran: 2}, Whole: c.whole}.Read(account, calls, &tokens)
		if reading.WantsReceipt == c.whole {
			t.Errorf("%s: the receipt should be wanted exactly when it has not been read", name)
		}
		if ignored := reading.Results[1]; ignored.Status != c.want || ignored.Effects == call.PaidInFull {
			t.Errorf("%s: the row with no event is %+v", name, ignored)
		}
	}
}

package userop

import (
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
)

var (
	account = common.Address{0xaa}
	other   = common.Address{0xbb}
)

func encode(t testing.TB, arguments abi.Arguments, values ...any) []byte {
	t.Helper()
	data, err := arguments.NonIndexed().Pack(values...)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestLandingsTrustOnlyWholeReportsFromTheAccount(t *testing.T) {
	events := laneAccount.GetABI().Events
	failed := func(position int64) chain.Log {
		return chain.Log{Address: account, Topics: []common.Hash{callFailedTopic}, Data: encode(t, events["CallFailed"].Inputs, big.NewInt(position), uint8(Reverted), []byte{})}
	}
	summary := func(ran, failures int64) chain.Log {
		return chain.Log{Address: account, Topics: []common.Hash{packExecutedTopic}, Data: encode(t, events["PackExecuted"].Inputs, big.NewInt(ran), big.NewInt(failures))}
	}
	event := func(sender common.Address) chain.Log {
		return chain.Log{
			Address: contracts.EntryPointAddress, Topics: []common.Hash{EventTopic, {1}, common.BytesToHash(sender[:]), {}},
			Data: encode(t, entryPoint.GetABI().Events["UserOperationEvent"].Inputs, common.Big1, true, common.Big1, common.Big1),
		}
	}
	undone, shutOut := event(account), chain.Log{Address: account, Topics: []common.Hash{notTheWriterTopic}, Data: make([]byte, 32)}
	undone.Data = encode(t, entryPoint.GetABI().Events["UserOperationEvent"].Inputs, common.Big1, false, common.Big1, common.Big1)
	forged, earlier, forgedEvent := summary(3, 0), summary(3, 0), event(account)
	forged.Address, earlier.Tx, forgedEvent.Address = other, common.Hash{9}, other

	for name, c := range map[string]struct {
		logs   []chain.Log
		proven bool
	}{
		"whole":                        {[]chain.Log{failed(1), summary(3, 1), event(account)}, true},
		"a callee imitates an event":   {[]chain.Log{failed(1), forgedEvent, summary(3, 1), event(account)}, true},
		"no summary":                   {[]chain.Log{event(account)}, false},
		"a failure is missing":         {[]chain.Log{summary(3, 1), event(account)}, false},
		"a failure past the end":       {[]chain.Log{failed(3), summary(3, 1), event(account)}, false},
		"a callee's summary":           {[]chain.Log{forged, event(account)}, false},
		"another transaction's":        {[]chain.Log{earlier, event(account)}, false},
		"a lost event, then a failure": {[]chain.Log{summary(3, 0), undone}, false},
		"a lost event, then shut out":  {[]chain.Log{summary(3, 0), shutOut, event(account)}, false},
		"another operation's":          {[]chain.Log{summary(3, 0), event(other), event(account)}, false},
	} {
		landings := Landings(account, c.logs)
		if len(landings) != 1 || (landings[0].Report != nil) != c.proven {
			t.Errorf("%s: %+v", name, landings)
		}
	}
}

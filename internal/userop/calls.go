package userop

import (
	"errors"
	"math/big"

	"github.com/ethereum/go-ethereum/accounts/abi"
	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/contracts"
)

// Calls lists the calls that an operation's call data makes: a pack's, in either version of the account,
// or the one call of another tool's execute or executeBatch. They have no ids or order keys. A transfer of
// a token is taken to be a payout. Other call data is ErrNotAPack, unless it is empty.
func Calls(account common.Address, callData []byte) ([]*call.Call, error) {
	if len(callData) == 0 {
		return nil, nil
	}
	if steps, ok := plainSteps(callData); ok {
		return []*call.Call{{Steps: steps}}, nil
	}
	entries, err := DecodePack(callData)
	calls := make([]*call.Call, len(entries))
	for i, e := range entries {
		calls[i] = e.Call(account)
	}
	return calls, err
}

// ErrIncompleteLogs means that some of an operation's logs are missing, so the rest prove nothing.
var ErrIncompleteLogs = errors.New("the operation's logs are incomplete")

// ReadCallData is Calls and then Read, for an operation that anyone may have made.
func (l Landing) ReadCallData(account common.Address, callData []byte, tokens *LoggingTokens) ([]*call.Call, []call.Result, error) {
	calls, err := Calls(account, callData)
	if err != nil {
		return nil, nil, err
	}
	if _, plain := plainSteps(callData); plain && l.Success {
		l.Report = &Report{Ran: 1} // the EntryPoint's event is all that such a call logs
	}
	for _, c := range calls {
		c.Logs = c.Logs && l.Whole // only a receipt has them, and no outcome depends on them
	}
	reading, complete := l.Read(account, calls, tokens)
	if !complete || reading.WantsReceipt {
		return nil, nil, ErrIncompleteLogs
	}
	return calls, reading.Results, nil
}

// plainSteps reads a call of one of the functions that the account inherits.
func plainSteps(callData []byte) (steps []call.Step, ok bool) {
	if values, ok := arguments(callData, "execute"); ok {
		return []call.Step{{To: values[0].(common.Address), Value: values[1].(*big.Int), Data: values[2].([]byte)}}, true
	}
	values, ok := arguments(callData, "executeBatch")
	if !ok {
		return nil, false
	}
	for _, step := range *abi.ConvertType(values[0], new([]contracts.BaseAccountCall)).(*[]contracts.BaseAccountCall) {
		steps = append(steps, call.Step{To: step.Target, Value: step.Value, Data: step.Data})
	}
	return steps, len(steps) > 0
}

// Call undoes EntryFor, as far as a pack shows.
func (e Entry) Call(account common.Address) *call.Call {
	c := &call.Call{Steps: []call.Step{e.Step}, Deadline: e.Deadline, Logs: e.Logged}
	if _, movesToken := e.Transfer(); movesToken && !e.Logged {
		c.Delivery = call.ByEvents
	}
	// Only a call that sets its own gas, or needs nearly the most, is neither watched nor a plain transfer.
	if !e.WatchGas && !c.IsPlainTransfer() {
		c.Gas = e.Allowance
	}
	if e.To != account {
		return c
	}
	if values, ok := arguments(e.Data, "executeAtomic"); ok {
		if entries, err := (&packReader{rest: values[0].([]byte)}).entries(); err == nil && len(entries) > 0 {
			c.Steps = make([]call.Step, len(entries))
			for i, step := range entries {
				c.Steps[i] = step.Step
			}
		}
	} else if values, ok := arguments(e.Data, "executeMeasured"); ok {
		c.Steps[0], c.Logs, c.Gas, c.Delivery = call.Step{To: values[0].(common.Address), Data: values[2].([]byte)}, false, 0, call.ByBalance
		if least := values[4].(*big.Int); least.Sign() == 0 {
			c.Delivery = call.ByBalanceShort
		}
	}
	return c
}

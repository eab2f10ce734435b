package wallet

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/jsonrpc"
	"github.com/sei-lanes/lanes/internal/userop"
)

// callsPerTrial is about how many ordinary calls one eth_call has the gas for.
const callsPerTrial = 64

// try simulates a call before it is accepted, since a wallet can give revert data only in its answer to the
// send. The engine's own simulation may be minutes away. It returns about the gas of an equal transaction.
func (e *Endpoint) try(ctx context.Context, c *call.Call) (gas uint64, _ error) {
	if _, err := e.intake(); err != nil {
		return 0, err
	}
	switch trial, err := e.trials.ask(ctx, c); {
	case err != nil:
		return 0, e.unavailable("the node did not simulate the call, so it was not accepted; send it again", err)
	case trial.Outcome != userop.Succeeded:
		return 0, e.reverted(ctx, c, trial.Ending)
	default:
		return params.TxGas + params.TxDataNonZeroGasEIP2028*uint64(len(c.Steps[0].Data)) + trial.Gas, nil
	}
}

// reverted words a failure as geth does.
func (e *Endpoint) reverted(ctx context.Context, c *call.Call, ending userop.Ending) error {
	data, mayBeCut := ending.RevertData(c)
	if step := c.Steps[0]; mayBeCut && len(c.Steps) == 1 {
		_, err := e.service.Chain().Call(ctx, chain.Message{From: e.account, To: step.To, Value: step.Value, Data: step.Data}, chain.Latest)
		if whole, ok := errors.AsType[*chain.RevertError](err); ok && len(whole.Data) > len(data) {
			data = whole.Data
		}
	}
	failure := jsonrpc.Errorf(codeReverted, "execution reverted: %s", userop.Reword(ending.Reason(), e.abis))
	failure.Data, _ = json.Marshal(hexutil.Bytes(data)) // bytes always encode
	return failure
}

// estimateGas answers for the account from a shared trial, because ethers asks before every send. The node
// answers for anyone else, for another block, and for what a send would refuse, so that the send says why.
func (r request) estimateGas(ctx context.Context, c jsonrpc.Call) (any, error) {
	args, err := jsonrpc.Param[transactionArgs](c, 0)
	if err != nil || args.From == nil || len(c.Params) > 1 || !r.service.Leading() {
		return r.read(ctx, c)
	}
	wanted, err := r.callOf(args)
	if err != nil {
		return r.read(ctx, c)
	}
	gas, err := r.try(ctx, wanted)
	return hexutil.Uint64(gas), err
}

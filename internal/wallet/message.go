package wallet

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/jsonrpc"
)

var errCreation = errors.New(`it has no "to", and the account cannot create a contract, since that would move its nonce; ` +
	"call a CREATE2 factory instead, such as " + contracts.Create2Deployer.Hex() + " with a 32-byte salt and then the creation code as data")

// message is what a transaction and a call of a batch have in common.
type message struct {
	To    string         `json:"to"`
	Value *hexutil.Big   `json:"value"`
	Data  *hexutil.Bytes `json:"data"`
	Input *hexutil.Bytes `json:"input"` // the newer name of data
}

func (m message) step(account common.Address) (step call.Step, err error) {
	if m.To == "" || m.To == "0x" {
		return step, errCreation
	}
	if step.To, err = callfile.ParseTarget(m.To, account); err != nil {
		return step, fmt.Errorf("to %.50q %w", m.To, err)
	}
	switch step.Value = m.Value.ToInt(); {
	case m.Data != nil && m.Input != nil && !bytes.Equal(*m.Data, *m.Input):
		return step, errors.New(`"data" and "input" differ; give one of them`)
	case m.Data != nil:
		step.Data = *m.Data
	case m.Input != nil:
		step.Data = *m.Input
	}
	return step, nil
}

// newCall asks for the call's own logs and gas, which its receipt is made of. The call has no id yet.
func newCall(steps ...call.Step) (*call.Call, error) {
	c := &call.Call{Steps: steps, Logs: true}
	return c, callfile.CheckSize(c)
}

// transactionArgs is the parameter of eth_sendTransaction and eth_estimateGas. It leaves out gas and prices,
// which the engine chooses, and the access list, which changes only the gas.
type transactionArgs struct {
	message
	From    *common.Address `json:"from"`
	ChainID *hexutil.Uint64 `json:"chainId"`
	Nonce   *hexutil.Uint64 `json:"nonce"`

	Authorizations []json.RawMessage `json:"authorizationList"`
	Blobs          []json.RawMessage `json:"blobs"`
	BlobHashes     []json.RawMessage `json:"blobVersionedHashes"`
}

// callOf refuses a transaction whose effect a call would not have.
func (e *Endpoint) callOf(args transactionArgs) (*call.Call, error) {
	if err := e.checkSender(args.From); err != nil {
		return nil, err
	}
	switch {
	case args.ChainID != nil && uint64(*args.ChainID) != e.chainID:
		return nil, invalid("the transaction is for chain %d, and this is chain %d", uint64(*args.ChainID), e.chainID)
	case len(args.Authorizations)+len(args.Blobs)+len(args.BlobHashes) > 0:
		return nil, invalid("a call cannot carry blobs or authorizations; send this transaction from another account")
	case args.Nonce != nil && *args.Nonce >= leastStandInNonce:
		return nil, invalid("the nonce is that of an earlier call, which this one would repeat and not replace; " +
			"the service reprices calls by itself, and DELETE /v1/calls/tx-HASH cancels one")
	}
	step, err := args.step(e.account)
	if err != nil {
		return nil, invalid("%v", err)
	}
	c, err := newCall(step)
	if err != nil {
		return nil, invalid("%v", err)
	}
	return c, nil
}

// checkSender takes no sender to mean the account.
func (e *Endpoint) checkSender(from *common.Address) error {
	if from != nil && *from != e.account {
		return jsonrpc.Errorf(codeUnauthorized, "unknown account %s: this endpoint sends only from %s", from, e.account)
	}
	return nil
}

package chain

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/core/vm"
)

type callArgs struct {
	From   common.Address  `json:"from,omitzero"`
	To     *common.Address `json:"to,omitempty"`
	Value  *hexutil.Big    `json:"value,omitempty"`
	Data   hexutil.Bytes   `json:"data"`
	Gas    hexutil.Uint64  `json:"gas,omitempty"`
	FeeCap *hexutil.Big    `json:"maxFeePerGas,omitempty"`
	Tip    *hexutil.Big    `json:"maxPriorityFeePerGas,omitempty"`

	Authorizations []types.SetCodeAuthorization `json:"authorizationList,omitempty"`
}

type override struct {
	Code      hexutil.Bytes               `json:"code,omitempty"`
	Balance   *hexutil.Big                `json:"balance,omitempty"`
	StateDiff map[common.Hash]common.Hash `json:"stateDiff,omitempty"`
}

func (m Message) request(method string, at At) request {
	args, payload := callArgs{From: m.From, To: &m.To, Value: (*hexutil.Big)(m.Value), Data: m.Data, Gas: hexutil.Uint64(m.Gas)}, len(m.Data)
	if m.Authorization != nil {
		args.Authorizations = []types.SetCodeAuthorization{*m.Authorization}
	}
	overrides := map[common.Address]override{}
	for address, code := range m.Code {
		overrides[address] = override{Code: code}
		payload += len(code)
	}
	if m.Price != nil {
		args.FeeCap, args.Tip = (*hexutil.Big)(m.Price.Cap), (*hexutil.Big)(m.Price.Tip)
		// The loan replaces the sender's balance. It pays for more gas than any node allows, and leaves
		// more coins than any sender had.
		loan := new(big.Int).Lsh(m.Price.Cap, 32)
		overrides[m.From] = override{Code: m.Code[m.From], Balance: (*hexutil.Big)(loan.Add(loan, new(big.Int).Lsh(common.Big1, 96)))}
	}
	req := newRequest(method, args, at)
	if req.gas = m.Gas; m.Price != nil {
		req.expects = refusesLoan
	}
	if req.payload = payload; len(overrides) > 0 {
		req.args = append(req.args, overrides)
	}
	return req
}

// refusesLoan reports whether a node rejected a state override, or ignored it and found the sender short of coins.
func refusesLoan(refusal *NodeError) bool {
	const invalidParams = -32602
	message := strings.ToLower(refusal.Message)
	if refusal.fault == gasCap || refusal.fault == bodyCap {
		return false
	}
	return refusal.Code == invalidParams || len(refusal.Data) == 0 && (strings.Contains(message, "override") || strings.Contains(message, "insufficient funds"))
}

// Call runs an eth_call, with no more gas than Limits().CallGas. Failed execution is a *RevertError.
// A node that takes no state overrides is asked again without the price.
func (c *Client) Call(ctx context.Context, m Message, at At) ([]byte, error) {
	return decode[hexutil.Bytes](c.simulate(ctx, "eth_call", m, at))
}

// EstimateGas runs an eth_estimateGas on the latest block. Failed execution is a *RevertError.
func (c *Client) EstimateGas(ctx context.Context, m Message) (uint64, error) {
	gas, err := decode[quantity](c.simulate(ctx, "eth_estimateGas", m, Latest))
	return uint64(gas), err
}

func (c *Client) simulate(ctx context.Context, method string, m Message, at At) reply {
	for {
		m.Gas = min(m.Gas, c.Limits().CallGas)
		r := c.readState(ctx, m.request(method, at), at)
		refusal, ok := errors.AsType[*NodeError](r.err)
		switch {
		case !ok:
			return r
		case m.Price != nil && refusesLoan(refusal):
			m.Price = nil
		case refusal.fault == gasCap && c.Limits().CallGas < m.Gas:
			continue
		case refusal.fault == executionFailed || refusal.fault == outOfGas:
			data, _ := revertData(refusal.Data)
			return reply{err: &RevertError{Message: refusal.Message, Data: data}}
		default:
			return r
		}
	}
}

// learnFromCall notes an endpoint's answer to a simulation. If the gas was too little to be the cause of
// a refusal, that becomes a fault of the endpoint, which is retried.
func (c *Client) learnFromCall(e *endpoint, req request, err error) {
	refusal, refused := errors.AsType[*NodeError](err)
	switch {
	case err == nil && req.gas > 0:
		e.limits.callGas.passed(req.gas)
	case refused && refusal.fault == gasCap && !req.optional && !req.forwarded:
		if !e.limits.callGas.refused(req.gas, gasBelow(req.gas, c.usualLimits().BlockGas), time.Now()) {
			refusal.fault = busy
		}
	}
}

// readState is readOne for a request about the state at a block. Some nodes use the same words for a
// block that they have yet to see and for one whose state they have dropped. No node lags as far as
// mostLag, so for an older block the words mean that it is pruned.
func (c *Client) readState(ctx context.Context, req request, at At) reply {
	const mostLag = 256
	c.mu.Lock()
	head := max(c.progress.height, c.info.Head.Number)
	c.mu.Unlock()
	if at < 0 || uint64(at)+mostLag > head {
		return c.readOne(ctx, req)
	}
	r := c.readOne(ctx, req.allowMissing())
	if refusal, ok := errors.AsType[*NodeError](r.err); ok && refusal.fault == lagging {
		refusal.fault = pruned
	}
	return r
}

// Wallets reads each address's nonce and balance.
func (c *Client) Wallets(ctx context.Context, addresses []common.Address, at At) ([]Wallet, error) {
	reqs := make([]request, 0, 2*len(addresses))
	for _, address := range addresses {
		reqs = append(reqs, newRequest("eth_getTransactionCount", address, at), newRequest("eth_getBalance", address, at))
	}
	replies, err := c.read(ctx, reqs...)
	if err != nil {
		return nil, err
	}
	wallets := make([]Wallet, len(addresses))
	for i, address := range addresses {
		nonce, nonceErr := decode[quantity](replies[2*i])
		balance, balanceErr := decode[*bigQuantity](replies[2*i+1])
		if err := cmp.Or(nonceErr, balanceErr); err != nil {
			return nil, fmt.Errorf("the nonce and balance of %s: %w", address, err)
		}
		wallets[i] = Wallet{Nonce: uint64(nonce), Balance: balance.ToInt()}
	}
	return wallets, nil
}

// Nonces reads each address's nonce.
func (c *Client) Nonces(ctx context.Context, addresses []common.Address, at At) ([]uint64, error) {
	return readEach(ctx, c, "eth_getTransactionCount", addresses, at, func(n quantity) uint64 { return uint64(n) })
}

// Balances reads each address's balance.
func (c *Client) Balances(ctx context.Context, addresses []common.Address, at At) ([]*big.Int, error) {
	return readEach(ctx, c, "eth_getBalance", addresses, at, (*bigQuantity).ToInt)
}

// Code reads each address's code. Sei's precompiles show none although they run calls, so they are given
// the one byte that Nitro shows for its own.
func (c *Client) Code(ctx context.Context, addresses []common.Address, at At) ([][]byte, error) {
	codes, err := readEach(ctx, c, "eth_getCode", addresses, at, func(code hexutil.Bytes) []byte { return code })
	for i, code := range codes {
		if len(code) == 0 && c.family.HasPrecompile(addresses[i]) {
			codes[i] = []byte{byte(vm.INVALID)}
		}
	}
	return codes, err
}

func readEach[Wire, T any](ctx context.Context, c *Client, method string, addresses []common.Address, at At, convert func(Wire) T) ([]T, error) {
	reqs := make([]request, len(addresses))
	for i, address := range addresses {
		reqs[i] = newRequest(method, address, at)
	}
	replies, err := c.read(ctx, reqs...)
	if err != nil {
		return nil, err
	}
	values := make([]T, len(addresses))
	for i, r := range replies {
		value, err := decode[Wire](r)
		if err != nil {
			return nil, fmt.Errorf("%s of %s: %w", method, addresses[i], err)
		}
		values[i] = convert(value)
	}
	return values, nil
}

// PendingNonce is the only read at the pending tag. It is for the gap probe and the baselines, which
// study that tag. Endpoints disagree about it, so nothing that moves money may rely on it.
func (c *Client) PendingNonce(ctx context.Context, address common.Address) (uint64, error) {
	nonce, err := decode[quantity](c.readOne(ctx, newRequest("eth_getTransactionCount", address, "pending")))
	return uint64(nonce), err
}

// Forward passes someone else's read to the node, and returns its result or its *NodeError as they are.
func (c *Client) Forward(ctx context.Context, method string, params []json.RawMessage) (json.RawMessage, error) {
	req := newRequest(method).allowMissing()
	req.forwarded = true
	for _, param := range params {
		req.args = append(req.args, param)
		req.payload += len(param) / 2
	}
	r := c.readOne(ctx, req)
	return r.result, r.err
}

// Ping makes one request of the first endpoint, with no retry and no second copy, so that it can be timed.
func (c *Client) Ping(ctx context.Context, method string, params ...any) error {
	ctx, cancel := context.WithTimeout(ctx, c.retryFor)
	defer cancel()
	_, err := c.endpoints[0].post(ctx, []request{newRequest(method, params...)})
	return err
}

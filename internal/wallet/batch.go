package wallet

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/jsonrpc"
)

const (
	mostBatchCalls   = 256
	mostBatchIDBytes = 8194 // EIP-5792's 4,096 bytes, in hex
)

// batchID is the id of EIP-5792. Like a call's id, it is an API key's own.
type batchID string

// order is the order key of the batch's calls. It is a digest, since an id may be longer than the journal takes.
func (id batchID) order() string {
	digest := sha256.Sum256([]byte(id))
	return fmt.Sprintf("calls-%x", digest[:16])
}

// callID names the call at a position, from 0. An atomic batch is one call.
func (id batchID) callID(position int) string { return id.order() + "-" + strconv.Itoa(position+1) }

// batchShape is what a batch's status needs, beyond the calls' results. Each call has it in its notes.
type batchShape struct {
	calls  int
	atomic bool
}

func (s batchShape) notes() call.Notes {
	return call.NotesOf([]string{"calls", "atomic"}, fmt.Sprint(s.calls, call.NoteSeparator, s.atomic))
}

// batchShapeOf undoes notes. It reports false for a call that has none.
func batchShapeOf(notes call.Notes) (batchShape, bool) {
	texts := maps.Collect(notes.All())
	calls, err := strconv.Atoi(texts["calls"])
	return batchShape{calls, texts["atomic"] == "true"}, err == nil && calls >= 1 && calls <= mostBatchCalls
}

// capabilities are those that a request asks for. This endpoint has none of that kind.
type capabilities map[string]struct {
	Optional bool `json:"optional"`
}

func (c capabilities) check() error {
	for _, name := range slices.Sorted(maps.Keys(c)) {
		if !c[name].Optional {
			return jsonrpc.Errorf(codeUnsupportedCapability, "the capability %.40q is not supported; leave it out, or mark it optional", name)
		}
	}
	return nil
}

// batchArgs is the parameter of wallet_sendCalls.
type batchArgs struct {
	ID             batchID         `json:"id"`
	From           *common.Address `json:"from"`
	ChainID        *hexutil.Big    `json:"chainId"`
	AtomicRequired *bool           `json:"atomicRequired"`
	Capabilities   capabilities    `json:"capabilities"`
	Calls          []struct {
		message
		Capabilities capabilities `json:"capabilities"`
	} `json:"calls"`
}

func (e *Endpoint) checkBatch(args batchArgs) error {
	switch {
	case args.ChainID == nil || args.AtomicRequired == nil || len(args.Calls) == 0:
		return invalid(`a batch needs "chainId", "atomicRequired" and at least one of "calls"`)
	case len(args.ID) > mostBatchIDBytes:
		return invalid("the id has %d characters, and the limit is %d", len(args.ID), mostBatchIDBytes)
	case args.ChainID.String() != hexutil.EncodeUint64(e.chainID):
		return jsonrpc.Errorf(codeUnsupportedChain, "the batch is for chain %d, and this is chain %d", args.ChainID.ToInt(), e.chainID)
	case len(args.Calls) > mostBatchCalls:
		return jsonrpc.Errorf(codeBatchTooLarge, "the batch has %d calls, and the limit is %d; split it", len(args.Calls), mostBatchCalls)
	}
	if err := e.checkSender(args.From); err != nil {
		return err
	}
	return args.Capabilities.check()
}

// callsOf makes an atomic batch into one call with several steps, and any other into calls that share an order key.
func (e *Endpoint) callsOf(args batchArgs) (calls []*call.Call, _ error) {
	if err := e.checkBatch(args); err != nil {
		return nil, err
	}
	steps := make([]call.Step, len(args.Calls))
	for i, given := range args.Calls {
		err := given.Capabilities.check()
		if err != nil {
			return nil, err
		}
		if steps[i], err = given.step(e.account); err != nil {
			return nil, invalid("call %d: %v", i+1, err)
		}
	}
	stepsPerCall := 1
	if *args.AtomicRequired {
		stepsPerCall = len(steps)
	}
	for some := range slices.Chunk(steps, stepsPerCall) {
		c, err := newCall(some...)
		if errors.Is(err, callfile.ErrTooMuchData) {
			return nil, jsonrpc.Errorf(codeBatchTooLarge, "%v", err)
		} else if err != nil {
			return nil, invalid("%v", err)
		}
		if c.ID = args.ID.callID(len(calls)); len(some) < len(steps) {
			c.Order = args.ID.order()
		}
		calls = append(calls, c)
	}
	return calls, nil
}

// sentBatch answers wallet_sendCalls.
type sentBatch struct {
	ID batchID `json:"id"`
}

func (r request) sendCalls(ctx context.Context, c jsonrpc.Call) (none sentBatch, _ error) {
	args, err := jsonrpc.Param[batchArgs](c, 0)
	if err != nil {
		return none, err
	}
	if args.ID == "" {
		var random common.Hash
		rand.Read(random[:])
		args.ID = batchID(random.Hex())
	}
	calls, err := r.callsOf(args)
	if err != nil {
		return none, err
	}
	// The calls of any other batch may need those before them, and may fail alone. The engine tries each in its turn.
	if *args.AtomicRequired {
		if err := r.tryAtomic(ctx, calls[0]); err != nil {
			return none, err
		}
	}
	return sentBatch{args.ID}, r.accept(ctx, calls, batchShape{len(calls), *args.AtomicRequired}.notes())
}

// tryAtomic puts a repeated id before any other failure, because a batch that has run may well fail a second time.
func (r request) tryAtomic(ctx context.Context, c *call.Call) error {
	_, failure := r.try(ctx, c)
	if failure == nil {
		return nil
	}
	earlier, err := r.find(ctx, c.ID)
	switch {
	case err != nil:
		return err
	case earlier != nil && r.owns(*earlier):
		return errRepeatedID
	}
	return failure
}

// chainCapabilities answers wallet_getCapabilities for one chain.
type chainCapabilities struct {
	Atomic struct {
		Status string `json:"status"`
	} `json:"atomic"`
}

// capabilities takes two parameters that may be left out: the account, and the chains to answer for.
func (e *Endpoint) capabilities(c jsonrpc.Call) (map[hexutil.Uint64]chainCapabilities, error) {
	from, err := jsonrpc.OptionalParam[*common.Address](c, 0)
	if err != nil {
		return nil, err
	}
	chains, err := jsonrpc.OptionalParam[[]hexutil.Uint64](c, 1)
	if err != nil {
		return nil, err
	}
	answer, here := map[hexutil.Uint64]chainCapabilities{}, hexutil.Uint64(e.chainID)
	if len(chains) == 0 || slices.Contains(chains, here) {
		var supported chainCapabilities
		supported.Atomic.Status = "supported"
		answer[here] = supported
	}
	return answer, e.checkSender(from)
}

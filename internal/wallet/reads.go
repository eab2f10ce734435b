package wallet

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/jsonrpc"
)

// mostReadsAtOnce keeps clients' reads from crowding out the engine's, which share the node's rate limit.
const mostReadsAtOnce = 64

// The reads that are passed on. Filters are not among them: they live on one node, and there may be several.
var (
	// polledReads are those that each client repeats for each transaction that it waits for.
	polledReads = []string{"eth_blockNumber", "eth_getBlockByNumber", "eth_getTransactionCount"}
	otherReads  = []string{
		"eth_blobBaseFee", "eth_call", "eth_createAccessList", "eth_feeHistory", "eth_gasPrice", "eth_getBalance",
		"eth_getBlockByHash", "eth_getBlockReceipts", "eth_getBlockTransactionCountByHash", "eth_getBlockTransactionCountByNumber",
		"eth_getCode", "eth_getLogs", "eth_getProof", "eth_getStorageAt", "eth_getTransactionByBlockHashAndIndex",
		"eth_getTransactionByBlockNumberAndIndex", "eth_maxPriorityFeePerGas", "eth_simulateV1", "eth_syncing",
		"net_listening", "net_version", "web3_clientVersion",
	}
)

func isRead(method string) bool {
	return slices.Contains(polledReads, method) || slices.Contains(otherReads, method)
}

// nodeAnswer is the result of a read, or its error.
type nodeAnswer struct {
	result json.RawMessage
	err    error
}

// read asks the node. The node's own refusal is passed back, and the chain's client has redacted it.
func (e *Endpoint) read(ctx context.Context, c jsonrpc.Call) (json.RawMessage, error) {
	var answer nodeAnswer
	if !slices.Contains(polledReads, c.Method) {
		answer = e.forward(ctx, c)
	} else if shared, err := e.polls.ask(ctx, c); err != nil {
		answer.err = err
	} else {
		answer = shared
	}
	if answer.err != nil && !errors.As(answer.err, new(*chain.NodeError)) {
		return nil, e.unavailable("the node is out of reach", answer.err)
	}
	return answer.result, answer.err
}

func (e *Endpoint) forward(ctx context.Context, c jsonrpc.Call) (answer nodeAnswer) {
	if c.Method != "eth_getLogs" { // a wide search may rightly take longer
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, answerTimeout)
		defer cancel()
	}
	if answer.err = e.reading.Acquire(ctx, 1); answer.err == nil {
		defer e.reading.Release(1)
		answer.result, answer.err = e.service.Chain().Forward(ctx, c.Method, c.Params)
	}
	return answer
}

// forwardOnceEach makes one read for all the calls that are equal.
func (e *Endpoint) forwardOnceEach(ctx context.Context, calls []jsonrpc.Call) ([]nodeAnswer, error) {
	askers := map[string][]int{}
	for i, c := range calls {
		read := fmt.Sprintf("%s%q", c.Method, c.Params)
		askers[read] = append(askers[read], i)
	}
	answers := make([]nodeAnswer, len(calls))
	var reads sync.WaitGroup
	for _, equal := range askers {
		reads.Go(func() {
			answer := e.forward(ctx, calls[equal[0]])
			for _, i := range equal {
				answers[i] = answer
			}
		})
	}
	reads.Wait()
	return answers, nil
}

// Package wallet is the JSON-RPC front end of a service.Service. To a client it is a node that holds one
// unlocked account.
//
//   - send.go takes eth_sendTransaction, and lookup.go answers for the hash that it returned.
//   - batch.go takes the batches of EIP-5792, and batch_status.go answers for them.
//   - trial.go simulates a call before it is accepted, and accept.go hands it to the service.
//   - reads.go passes reads on to the node.
//
// It keeps no state. All that it knows of a call is in the journal, so a standby answers as the leader does.
package wallet

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"golang.org/x/sync/semaphore"

	"github.com/sei-lanes/lanes/internal/abis"
	"github.com/sei-lanes/lanes/internal/apikey"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/jsonrpc"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/service"
	"github.com/sei-lanes/lanes/internal/userop"
)

const (
	methodSend      = "eth_sendTransaction"
	methodSendCalls = "wallet_sendCalls"

	// answerTimeout is under viem's 10 seconds, so that a client learns why it has no result. One that gave
	// up on a send could not know whether its call was accepted.
	answerTimeout = 8 * time.Second
)

// Endpoint answers for one service's account.
type Endpoint struct {
	service *service.Service
	account common.Address
	chainID uint64
	abis    *abis.Set
	log     *slog.Logger

	trials    *batcher[*call.Call, userop.Trial]
	lookups   *batcher[string, []service.Record]
	polls     *batcher[jsonrpc.Call, nodeAnswer]
	reading   *semaphore.Weighted // reads that are at the node
	heldPolls *semaphore.Weighted // requests for a receipt that wait for it

	mu     sync.Mutex
	groups map[string]service.Group // by the name of the API key
}

// New returns an endpoint for a service on a chain. Known decodes the errors in reasons, and may be nil.
func New(svc *service.Service, chainID uint64, known *abis.Set, log *slog.Logger) *Endpoint {
	e := &Endpoint{
		service: svc, account: svc.Account(), chainID: chainID, abis: known, log: log,
		trials:  &batcher[*call.Call, userop.Trial]{run: svc.Try, size: callsPerTrial, atOnce: packing.MostSimulationsAtOnce},
		lookups: &batcher[string, []service.Record]{run: svc.Records, size: mostHeldPolls, atOnce: 1},
		reading: semaphore.NewWeighted(mostReadsAtOnce), heldPolls: semaphore.NewWeighted(mostHeldPolls),
		groups: map[string]service.Group{},
	}
	e.polls = &batcher[jsonrpc.Call, nodeAnswer]{run: e.forwardOnceEach, size: mostHeldPolls, atOnce: 2}
	return e
}

// request is one HTTP request, with the key that it presented.
type request struct {
	*Endpoint
	key *apikey.Key
	// sends is set if any of its calls does. The others must then not keep that one's answer waiting.
	sends bool
}

// For answers the holder of a key. Refused is told of each send that fails.
func (e *Endpoint) For(key *apikey.Key, refused func(*jsonrpc.Error)) jsonrpc.Answerer {
	return func(ctx context.Context, calls []jsonrpc.Call) []jsonrpc.Response {
		r := request{Endpoint: e, key: key, sends: slices.ContainsFunc(calls, isSend)}
		if r.sends {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, answerTimeout)
			defer cancel()
		}
		responses := jsonrpc.AnswerEach(ctx, calls, jsonrpc.MaxBatchCalls, r.answer)
		for i, response := range responses {
			if response.Error != nil && isSend(calls[i]) {
				refused(response.Error)
			}
		}
		return responses
	}
}

func isSend(c jsonrpc.Call) bool { return c.Method == methodSend || c.Method == methodSendCalls }

func (r request) answer(ctx context.Context, c jsonrpc.Call) (any, error) {
	if isSend(c) && !r.key.Can(apikey.Send) {
		return nil, jsonrpc.Errorf(codeUnauthorized, "a %s key cannot send", r.key.Scope)
	}
	switch c.Method {
	case "eth_chainId":
		return hexutil.Uint64(r.chainID), nil
	case "eth_accounts", "eth_requestAccounts":
		return []common.Address{r.account}, nil
	case "eth_estimateGas":
		return r.estimateGas(ctx, c)
	case methodSend:
		return r.sendTransaction(ctx, c)
	case "eth_getTransactionByHash":
		return r.transactionByHash(ctx, c)
	case "eth_getTransactionReceipt":
		return r.transactionReceipt(ctx, c)
	case methodSendCalls:
		return r.sendCalls(ctx, c)
	case "wallet_getCallsStatus":
		return r.callsStatus(ctx, c)
	case "wallet_getCapabilities":
		return r.capabilities(c)
	}
	if isRead(c.Method) {
		return r.read(ctx, c)
	}
	return nil, unsupported(c.Method)
}

// scope is where the key's own calls are.
func (r request) scope() call.Scope { return call.Scope{Key: r.key.Owner()} }

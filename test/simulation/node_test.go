package simulation

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"math/big"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/userop"
)

// node is one process's connection to the model chain.
type node struct {
	*machine
	info chain.Info
}

var (
	_         bundler.Chain = node{}
	errOutage               = errors.New("the endpoint gave no answer")
)

// dice are the chances of one request. They depend on what is asked and when, and not on which
// goroutine got there first, so that a seed replays.
func (w *simulation) dice(request ...any) *rand.Rand {
	digest := fnv.New64()
	fmt.Fprint(digest, time.Now().UnixNano(), request)
	return rand.New(rand.NewPCG(w.seed, digest.Sum64()))
}

func pause(ctx context.Context, d time.Duration) error {
	timer := time.NewTimer(d)
	defer timer.Stop()
	select {
	case <-timer.C:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (w *simulation) latency(dice *rand.Rand) time.Duration {
	return w.rules.latency/2 + time.Duration(dice.Int64N(int64(w.rules.latency)))
}

// read answers a request from a backend that may be down or behind.
func read[T any](ctx context.Context, w *simulation, answer func(view []*block, dice *rand.Rand) (T, error), request ...any) (value T, err error) {
	dice := w.dice(request...)
	if err := pause(ctx, w.latency(dice)); err != nil {
		return value, err
	}
	w.step(func() {
		view := w.blocks
		if dice.IntN(100) < w.faults.lagging {
			view = view[:max(len(view)-1-dice.IntN(4), 1)]
		}
		if err = errOutage; !w.down && dice.IntN(100) >= w.faults.readFails {
			value, err = answer(view, dice)
		}
	})
	return value, errors.Join(pause(ctx, w.latency(dice)), err)
}

func (w *simulation) at(view []*block, at chain.At) (*block, error) {
	height := uint64(at)
	switch at {
	case chain.Latest:
		height = uint64(len(view) - 1)
	case chain.Safe:
		height = min(w.safeHeight(), uint64(len(view)-1))
	default:
		if at < 0 {
			w.violate("the engine read the tag %s", at)
		}
	}
	if height >= uint64(len(view)) {
		return nil, chain.ErrNotFound
	}
	return view[height], nil
}

func readAt[T any](ctx context.Context, w *simulation, at chain.At, answer func(*block) (T, error), request ...any) (T, error) {
	return read(ctx, w, func(view []*block, _ *rand.Rand) (value T, err error) {
		b, err := w.at(view, at)
		if err != nil {
			return value, err
		}
		return answer(b)
	}, at, request)
}

func (n node) Info() chain.Info { return n.info }

func (n node) Limits() chain.Limits {
	n.mu.Lock()
	defer n.mu.Unlock()
	return chain.Limits{
		BlockGas: blockGas, TxGas: n.learnedGasCap, TxBytes: 128 << 10, CallGas: n.rules.simulationGas, CallBytes: 500_000,
		Schedule: chain.GasSchedule{GasPrices: chain.PraguePrices()},
	}
}

// The model's gas schedule never changes.
func (node) MeasureGas(context.Context, time.Duration) error { return nil }
func (node) LearnCharging(bool)                              {}

func (n node) Header(ctx context.Context, at chain.At) (chain.Header, error) {
	return readAt(ctx, n.simulation, at, func(b *block) (chain.Header, error) { return b.Header, nil }, "header")
}

func (n node) Headers(ctx context.Context, from uint64, count int) (chain.Header, []chain.Header, error) {
	var run []chain.Header
	head, err := read(ctx, n.simulation, func(view []*block, _ *rand.Rand) (chain.Header, error) {
		if int(from)+count == len(view)-1 {
			count++ // the head comes next
		}
		for _, b := range view[min(int(from), len(view)):min(int(from)+count, len(view))] {
			run = append(run, b.Header)
		}
		return view[len(view)-1].Header, nil
	}, "headers", from)
	return head, run, err
}

// served is a block's matching logs, unless the node withholds all of them or any one.
func (n node) served(b *block, filter chain.Filter, dice *rand.Rand) []chain.Log {
	logs := b.matching(filter)
	if len(logs) == 0 || dice.IntN(100) >= n.faults.logsWithheld {
		return logs
	}
	n.met("withheld logs")
	if lost := dice.IntN(2 * len(logs)); lost < len(logs) {
		return slices.Delete(logs, lost, lost+1)
	}
	return nil
}

func (n node) LogsIn(ctx context.Context, header chain.Header, filter chain.Filter) ([]chain.Log, error) {
	return read(ctx, n.simulation, func(view []*block, dice *rand.Rand) ([]chain.Log, error) {
		if b := n.everMined[header.Hash]; slices.Contains(view, b) {
			return n.served(b, filter, dice), nil
		}
		return nil, chain.ErrNotFound
	}, "logs in", header.Hash)
}

func (n node) PeekLogs(ctx context.Context, number uint64, filter chain.Filter) []chain.Log {
	logs, _ := read(ctx, n.simulation, func(view []*block, dice *rand.Rand) ([]chain.Log, error) {
		if number >= uint64(len(view)) {
			return nil, chain.ErrNotFound
		}
		return n.served(view[number], filter, dice), nil
	}, "peek", number)
	return logs
}

func (n node) Logs(ctx context.Context, from, to uint64, filter chain.Filter) ([]chain.Log, error) {
	return read(ctx, n.simulation, func(view []*block, dice *rand.Rand) (logs []chain.Log, _ error) {
		// A backend that is behind answers for what it has, and says nothing of the rest.
		for _, b := range view[min(int(from), len(view)):min(int(to)+1, len(view))] {
			if matching := b.matching(filter); len(matching) > 0 && dice.IntN(200) >= n.faults.logsWithheld {
				logs = append(logs, matching...)
			}
		}
		return logs, nil
	}, "logs", from, to)
}

func (b *block) matching(filter chain.Filter) []chain.Log {
	return slices.DeleteFunc(slices.Clone(b.Logs), func(log chain.Log) bool {
		return len(filter.Topics) > 0 && !slices.Contains(filter.Topics[0], log.Topics[0])
	})
}

func (n node) BlockLogs(ctx context.Context, header chain.Header) ([]chain.Log, error) {
	return read(ctx, n.simulation, func(view []*block, dice *rand.Rand) ([]chain.Log, error) {
		if b := n.everMined[header.Hash]; slices.Contains(view, b) && dice.IntN(100) >= n.faults.nullReceipts {
			return b.Logs, nil
		}
		return nil, chain.ErrNotFound
	}, "block's logs", header.Hash)
}

func (n node) Transaction(ctx context.Context, hash, _ common.Hash) (chain.Transaction, error) {
	return read(ctx, n.simulation, func(view []*block, _ *rand.Rand) (chain.Transaction, error) {
		for _, b := range slices.Backward(view) {
			if i := slices.IndexFunc(b.txs, func(tx *transaction) bool { return tx.hash == hash }); i >= 0 {
				var ops []*userop.Op
				for _, op := range b.txs[i].ops {
					ops = append(ops, &op.Op)
				}
				return chain.Transaction{To: contracts.EntryPointAddress, Input: userop.Bundle(n.account.Address(), ops, b.txs[i].from)}, nil
			}
		}
		return chain.Transaction{}, chain.ErrNotFound
	}, "transaction", hash)
}

func (n node) Nonces(ctx context.Context, addresses []common.Address, at chain.At) ([]uint64, error) {
	return readAt(ctx, n.simulation, at, func(b *block) (nonces []uint64, _ error) {
		for _, address := range addresses {
			nonces = append(nonces, b.state.nonces[address])
		}
		return nonces, nil
	}, "nonces", len(addresses))
}

func (n node) Balances(ctx context.Context, addresses []common.Address, at chain.At) ([]*big.Int, error) {
	return readAt(ctx, n.simulation, at, func(b *block) (balances []*big.Int, _ error) {
		for _, address := range addresses {
			balances = append(balances, new(big.Int).SetUint64(b.state.balances[address]))
		}
		return balances, nil
	}, "balances", len(addresses))
}

func (n node) Code(ctx context.Context, _ []common.Address, at chain.At) ([][]byte, error) {
	return readAt(ctx, n.simulation, at, func(b *block) ([][]byte, error) {
		return [][]byte{types.AddressToEIP7702Delegation(b.state.delegate)}, nil
	}, "code")
}

func (w *simulation) fees() chain.Fees {
	price := new(big.Int).SetUint64(w.base + usualTip)
	return chain.Fees{GasPrice: price, Median: price, Tip: big.NewInt(usualTip), DataFee: new(big.Int), OperatorFee: new(big.Int)}
}

func (n node) Fees(ctx context.Context) (chain.Fees, error) {
	return readAt(ctx, n.simulation, chain.Latest, func(*block) (chain.Fees, error) { return n.fees(), nil }, "fees")
}

func (n node) Receipt(ctx context.Context, tx common.Hash) (chain.Receipt, error) {
	return read(ctx, n.simulation, func(view []*block, dice *rand.Rand) (chain.Receipt, error) {
		for _, b := range slices.Backward(view) {
			if receipt, found := b.receipts[tx]; found && dice.IntN(100) >= n.faults.nullReceipts {
				receipt.Logs = slices.DeleteFunc(slices.Clone(b.Logs), func(log chain.Log) bool { return log.Tx != tx })
				return receipt, nil
			}
		}
		return chain.Receipt{}, chain.ErrNotFound
	}, "receipt", tx)
}

func (n node) Call(ctx context.Context, m chain.Message, at chain.At) ([]byte, error) {
	method, err := accountABI.MethodById(m.Data)
	if m.To == contracts.EntryPointAddress {
		method, err = entryPointABI.MethodById(m.Data)
	}
	check(err)
	var ops []*operation
	if method.Name == "handleOps" {
		n.step(func() {
			ops = n.decodeBundle(m.Data)
			n.sawOperations(ops)
		})
	}
	return readAt(ctx, n.simulation, at, func(b *block) ([]byte, error) {
		switch method.Name {
		case "handleOps":
			if data := n.validate(b.state, ops); data != nil {
				return nil, &chain.RevertError{Message: "execution reverted", Data: data}
			}
			return nil, nil
		case "balanceOf":
			return method.Outputs.Pack(new(big.Int).SetUint64(b.state.deposit))
		case "getNonce":
			key := must(method.Inputs.Unpack(m.Data[4:]))[1].(*big.Int).Uint64()
			return method.Outputs.Pack(lane.Slot{Lane: key, Sequence: b.state.lanes[key]}.Nonce())
		case "sequences":
			arguments := must(method.Inputs.Unpack(m.Data[4:]))
			return encodeSequences(b.state, arguments[1].(*big.Int).Uint64(), arguments[2].(*big.Int).Uint64()), nil
		default:
			if b.state.delegate == otherDelegate {
				return nil, nil
			}
			return method.Outputs.Pack(simulatePack(b.state, m.Data, m.Gas))
		}
	}, m.From, crypto.Keccak256Hash(m.Data))
}

// encodeSequences is the answer of the account's function. The ABI package would take most of a seed's time.
func encodeSequences(s *state, first, count uint64) []byte {
	const word = common.HashLength
	answer := make([]byte, word*(2+count))
	put := func(index, value uint64) { binary.BigEndian.PutUint64(answer[word*(index+1)-8:], value) }
	put(0, word)
	put(1, count)
	for key, next := range s.lanes {
		if first <= key && key < first+count {
			put(2+key-first, next)
		}
	}
	return answer
}

func (n node) Send(ctx context.Context, raw []byte) (err error) {
	var tx *transaction
	n.step(func() { tx = n.sawTransaction(raw) })
	dice := n.dice("send", tx.hash)
	// Once on the wire, it arrives whatever becomes of its sender, and perhaps very late.
	delay, answers := n.latency(dice), make(chan error, 1)
	n.step(func() {
		if dice.IntN(100) < n.faults.sendsDelayed {
			delay *= 100
		}
	})
	n.background.Go(func() {
		time.Sleep(delay)
		n.step(func() {
			switch roll := dice.IntN(100); {
			case n.down:
				answers <- &chain.SendError{Class: chain.Transient, Message: errOutage.Error()}
			case roll < n.faults.sendsSwallowed:
				answers <- nil
			case roll < n.faults.sendsSwallowed+n.faults.sendsRefused:
				answers <- refuse(chain.Class(dice.IntN(int(chain.Unrecognised)+1)), "a refusal at random")
			default:
				// The node may take it and still never answer, or report an error.
				answer := n.admit(tx)
				if dice.IntN(100) < n.faults.repliesLost {
					if answer = refuse(chain.Class(dice.IntN(int(chain.Unrecognised)+1)), "a refusal that is false"); dice.IntN(2) == 0 {
						return
					}
				}
				answers <- answer
			}
		})
	})
	select {
	case err = <-answers:
		return errors.Join(pause(ctx, n.latency(dice)), err)
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (n node) Storage(ctx context.Context, _ common.Address, _ common.Hash, at chain.At) (common.Hash, error) {
	return readAt(ctx, n.simulation, at, func(b *block) (common.Hash, error) {
		return common.BytesToHash(append(binary.BigEndian.AppendUint64(nil, b.state.lock.Tally), b.state.lock.Word[:]...)), nil
	}, "storage")
}

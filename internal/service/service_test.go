package service_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"sync"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
	"github.com/sei-lanes/lanes/internal/devnet"
	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/service"
	"github.com/sei-lanes/lanes/internal/signer"
)

var (
	counterAt = common.Address{0xc0, 1}
	counter   = fixtures.NewCounter()
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// startChain returns what a Service needs for a new devnet. With looksReal, the node does not admit
// to being a development node.
func startChain(t *testing.T, chainID uint64, stateDir string, looksReal bool) (service.Config, service.Keys) {
	configure, keys := startNode(t, chainID, stateDir, looksReal)
	return configure(), keys
}

// startNode is startChain for a test that restarts. Each configuration has a client of its own, as a new process has.
func startNode(t *testing.T, chainID uint64, stateDir string, looksReal bool) (func() service.Config, service.Keys) {
	net := must(devnet.Start(devnet.Options{
		ChainID: chainID, Alloc: types.GenesisAlloc{counterAt: {Code: common.FromHex(fixtures.CounterRuntimeHex), Balance: new(big.Int)}},
	}))
	t.Cleanup(func() { _ = net.Close() })
	url := net.URL
	if looksReal {
		disguise := must(proxy.Start(url, proxy.Options{HideDevelopment: true}))
		t.Cleanup(disguise.Close)
		url = disguise.URL
	}
	configure := func() service.Config {
		client := must(chain.Dial(t.Context(), chain.Options{URLs: []string{url}, ChainID: chainID}))
		t.Cleanup(client.Close)
		return service.Config{Chain: client, Roster: account.Roster{Account: net.Account.Address()}, Journal: journal.Options{StateDir: stateDir}}
	}
	return configure, service.Keys{Account: net.Account, Relayers: must(net.Mnemonic.Signers(0, devnet.DefaultRelayers)), Mnemonic: net.Mnemonic}
}

// list is an admission.Source in memory.
type list []*call.Call

func (l list) Len() int                  { return len(l) }
func (l list) Call(index int) *call.Call { return l[index] }

// hits are calls that each count one hit on a number of their own.
func hits(first, count int) (calls list) {
	for i := first; i < first+count; i++ {
		calls = append(calls, &call.Call{ID: fmt.Sprint("hit-", i), Steps: []call.Step{{To: counterAt, Data: counter.PackHit(big.NewInt(int64(i)))}}})
	}
	return calls
}

func listOf(calls list) job.Options {
	return job.Options{Kind: job.KindFile, Load: func(context.Context, []byte) (job.Work, error) { return job.Work{Source: calls}, nil }}
}

// TestTwoChainsInOneProcess uses the same ids and one state directory on both chains, so anything
// that the two Services shared would show as a refusal or a missing hit.
func TestTwoChainsInOneProcess(t *testing.T) {
	t.Parallel()
	stateDir, sizes := t.TempDir(), map[uint64]int{1001: 60, 1002: 40}
	services := map[uint64]*service.Service{}
	for chainID := range sizes {
		services[chainID] = must(service.New(startChain(t, chainID, stateDir, false)))
		t.Cleanup(func() { _ = services[chainID].Close() })
	}
	onBoth := func(work func(svc *service.Service, size int, meet func()) error) {
		t.Helper()
		var group errgroup.Group
		var arrivals sync.WaitGroup
		arrivals.Add(len(services))
		for chainID, svc := range services {
			group.Go(func() error {
				arrive := sync.OnceFunc(arrivals.Done)
				defer arrive() // so that a failure does not leave the other chain waiting
				if err := work(svc, sizes[chainID], func() { arrive(); arrivals.Wait() }); err != nil {
					return fmt.Errorf("chain %d: %w", chainID, err)
				}
				return nil
			})
		}
		if err := group.Wait(); err != nil {
			t.Fatal(err)
		}
	}

	onBoth(func(svc *service.Service, size int, meet func()) error {
		return submitTwice(t.Context(), svc, hits(0, size), meet)
	})
	// The first half of each request repeats the list.
	onBoth(func(svc *service.Service, size int, meet func()) error {
		return postTwice(t.Context(), svc, hits(0, 2*size), meet)
	})

	for chainID, svc := range services {
		read := func(data []byte) int {
			return int(new(big.Int).SetBytes(must(svc.Chain().Call(t.Context(), chain.Message{To: counterAt, Data: data}, chain.Latest))).Int64())
		}
		if total, distinct, want := read(counter.PackTotal()), read(counter.PackDistinct()), 2*sizes[chainID]; total != want || distinct != want {
			t.Errorf("chain %d has %d hits on %d numbers, want one each on %d", chainID, total, distinct, want)
		}
	}
}

// submitTwice calls meet while its engine is running and nothing is signed yet.
func submitTwice(ctx context.Context, svc *service.Service, calls list, meet func()) error {
	options := listOf(calls)
	options.Confirm = func(context.Context, *job.Preview) error { meet(); return nil }
	report, err := svc.Submit(ctx, options)
	if err != nil {
		return err
	}
	if succeeded := report.Count(call.Succeeded); succeeded != len(calls) {
		return fmt.Errorf("%d of %d calls succeeded", succeeded, len(calls))
	}
	if _, err := svc.Submit(ctx, listOf(calls)); !errors.As(err, new(*admission.RerunError)) {
		return errors.Join(errors.New("the same list was not refused"), err)
	}
	return nil
}

// postTwice calls meet while it is serving and has accepted nothing yet.
func postTwice(ctx context.Context, svc *service.Service, calls list, meet func()) (err error) {
	serve, err := svc.StartServing(ctx, service.ServeOptions{Capacity: admission.Load{Calls: 1000, Bytes: 1 << 20}, DrainTime: time.Minute})
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	var serving errgroup.Group
	serving.Go(func() error { return serve(ctx) })
	defer func() {
		stop()
		err = errors.Join(err, serving.Wait())
	}()
	if _, err := svc.Submit(ctx, listOf(calls)); !errors.Is(err, service.ErrBusy) {
		return errors.Join(errors.New("a second engine was not refused"), err)
	}

	meet()
	intake, err := svc.Intake()
	if err != nil {
		return err
	}
	noCode := list{{ID: "no-code", Steps: []call.Step{{To: common.Address{0xc0, 2}, Data: []byte{1}}}}}
	if _, err := intake.Accept(ctx, service.Request{Calls: noCode}); !is[*callfile.CallError](err) {
		return errors.Join(errors.New("data for an address without code was not refused"), err)
	}
	var receipts [2]*service.Receipt
	for i := range receipts {
		if receipts[i], err = intake.Accept(ctx, service.Request{Calls: calls, Group: svc.NewGroup()}); err != nil {
			return err
		}
	}
	for _, receipt := range receipts {
		receipt.Wait(ctx)
		for _, result := range receipt.Results {
			if result.Status != call.Succeeded {
				return fmt.Errorf("%s is %s", result.ID, result.Status)
			}
		}
	}
	return nil
}

func is[E error](err error) bool { return errors.As(err, new(E)) }

func TestNoServiceWithoutPassingTheGuards(t *testing.T) {
	t.Parallel()
	const seiMainnet, seiTestnet = 1329, 1328
	publishedMnemonic := must(signer.ParseMnemonic("test test test test test test test test test test test junk"))
	published := must(publishedMnemonic.Signers(0, 2))
	fresh, freshRelayers := signer.GenerateKey(), []signer.Signer{signer.GenerateKey()}
	mainnet, _ := startChain(t, seiMainnet, t.TempDir(), true)
	testnet, _ := startChain(t, seiTestnet, t.TempDir(), true)
	development, _ := startChain(t, seiMainnet, t.TempDir(), false)
	allowed := mainnet
	allowed.AllowMainnet = true

	passes := func(err error) bool { return err == nil }
	for name, c := range map[string]struct {
		cfg  service.Config
		keys service.Keys
		want func(error) bool
	}{
		"a mainnet":          {mainnet, service.Keys{Account: fresh, Relayers: freshRelayers}, is[*service.MainnetError]},
		"an allowed mainnet": {allowed, service.Keys{Account: fresh, Relayers: freshRelayers}, passes},
		"a testnet":          {testnet, service.Keys{Account: fresh, Relayers: freshRelayers}, passes},

		"a published account":  {allowed, service.Keys{Account: published[0], Relayers: freshRelayers}, is[*service.PublishedKeyError]},
		"a published mnemonic": {testnet, service.Keys{Account: fresh, Relayers: published, Mnemonic: publishedMnemonic}, is[*service.PublishedKeyError]},
		"a published relayer":  {testnet, service.Keys{Account: fresh, Relayers: published}, is[*service.PublishedKeyError]},
		"a development node":   {development, service.Keys{Account: published[0], Relayers: published[1:], Mnemonic: publishedMnemonic}, passes},

		"an account that relays": {development, service.Keys{Account: published[1], Relayers: published}, is[*service.AccountIsRelayerError]},
		"no relayer":             {development, service.Keys{Account: fresh}, func(err error) bool { return errors.Is(err, service.ErrMissingKeys) }},
	} {
		c.cfg.Roster.Account = c.keys.Account.Address()
		if svc, err := service.New(c.cfg, c.keys); !c.want(err) || (svc == nil) == (err == nil) {
			t.Errorf("%s: got a Service: %t, and the error %v", name, svc != nil, err)
		}
	}

	keys := service.Keys{Account: fresh, Relayers: freshRelayers}
	if _, err := service.New(testnet, keys); !is[*service.WrongKeyError](err) {
		t.Errorf("another account's key: got %v", err)
	}
	testnet.Roster.Account = fresh.Address()
	if _, err := must(service.New(testnet, keys)).StartServing(t.Context(), service.ServeOptions{}); !errors.Is(err, service.ErrNoCeiling) {
		t.Errorf("serving on a real chain with no ceiling: got %v", err)
	}
}

package bench

import (
	"flag"
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/bench"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/server/servertest"
)

var soakTime = flag.Duration("soak", 0, "run BenchmarkSoak for this long")

// BenchmarkServe measures `lanes serve`, with token transfers to new holders.
func BenchmarkServe(b *testing.B) {
	table := newTable(b, "serve on the standard rig", "case", "calls", "seconds", "calls/s", "fill", "RPC calls", "what is timed")
	for _, c := range []struct {
		name  string
		work  func(*service) result
		timed string
	}{
		{"lone", func(s *service) result { return s.oneAtATime(scaled(41), 0) }, "the median from POST to outcome; target 0.65 s"},
		{"lone-after-idle", func(s *service) result { return s.oneAtATime(9, 10*time.Second) }, "the same, each after 10 s of rest; target 1.3 s"},
		{"idle", idleMinute, "a minute with no work; target 12 RPC calls"},
		{"lone-beside-backlog", besideBacklog(""), "the median of lone calls, after 50,000 were posted"},
		{"priority-beside-backlog", besideBacklog(`,"priority":"high"`), "the same with priority; target 0.9 s"},
		{"prices", prices, "ten a second with supersede; calls are those that landed, and fill is the share of blocks with one"},
		{"clients", manyClients, "200 clients until each has its 202s; target 5,000/s"},
		{"wallet-mints", walletMints, "viem's writeContract through /rpc, all at once, until the last receipt; target 6 s"},
	} {
		if r, ok := median(b, c.name, withFixture(conditions{}, func(s *fixture) result {
			service := &service{fixture: s, api: servertest.Start(s.User), token: s.token()}
			defer service.api.Kill()
			return c.work(service)
		})); ok {
			rate, fill := "-", "-"
			if r.calls > 1 {
				rate = whole(r.rate())
			}
			if r.fill > 0 {
				fill = percent(r.fill)
			}
			table.Row(c.name, r.calls, fmt.Sprintf("%.2f", r.seconds), rate, fill, r.rpc, c.timed)
		}
	}
}

type service struct {
	*fixture
	api   *servertest.Service
	token common.Address
	made  atomic.Int64
	extra string // members of each call
}

func (s *service) transfer(int) string {
	i := int(s.made.Add(1))
	return servertest.Call(fmt.Sprint(i), s.token, contracts.NewTestToken().PackTransfer(holder(i), rig.Coins(1)), s.extra)
}

// oneAtATime posts one call at a time, each after a rest and at a random point between two blocks. It counts the RPC
// calls that each takes.
func (s *service) oneAtATime(count int, rest time.Duration) result {
	s.delayProxy.ResetCounts()
	random, seconds := rand.New(rand.NewPCG(1, 2)), make([]float64, count)
	for i := range seconds {
		time.Sleep(rest + time.Duration(random.Int64N(int64(s.blockTime))))
		start := time.Now()
		reply := s.api.Want(s.b, http.StatusOK, "POST /v1/calls?wait=true", s.transfer(i))
		seconds[i] = time.Since(start).Seconds()
		if must(reply.Results())[0].Status != "succeeded" {
			s.b.Fatal(reply.Body)
		}
	}
	slices.Sort(seconds)
	return result{calls: 1, seconds: seconds[count/2], rpc: s.delayProxy.Counts().Calls / count}
}

// idleMinute counts the RPC calls of the minute after a call.
func idleMinute(s *service) result {
	s.oneAtATime(1, 0)
	s.delayProxy.ResetCounts()
	time.Sleep(time.Minute)
	return result{seconds: time.Minute.Seconds(), rpc: s.delayProxy.Counts().Calls}
}

func besideBacklog(extra string) func(*service) result {
	return func(s *service) result {
		for range 5 {
			s.api.Want(s.b, http.StatusAccepted, "POST /v1/calls", servertest.Array(0, 10_000, s.transfer))
		}
		s.extra = extra
		measured := s.oneAtATime(15, 0)
		if s.api.Metric(s.b, "lanes_queue_calls") == 0 {
			s.b.Fatal("the backlog was gone before the lone calls were")
		}
		return measured
	}
}

// prices fails unless those that land do so in the order posted, and end with the last.
func prices(s *service) result {
	const interval = 100 * time.Millisecond
	s.oneAtATime(1, 0)
	s.extra = `,"order":"price","supersede":true`
	s.delayProxy.ResetCounts()
	count, start := scaled(300), time.Now()
	for i := range count {
		time.Sleep(time.Until(start.Add(time.Duration(i) * interval)))
		s.api.Want(s.b, http.StatusAccepted, "POST /v1/calls", s.transfer(i))
	}
	var landed []int
	blocks, last := map[uint64]bool{}, int(s.made.Load())
	must(s.api.Follow(s.b.Context(), "1", func(r servertest.Result) bool {
		if r.Status == "succeeded" {
			landed, blocks[r.Block] = append(landed, must(strconv.Atoi(r.ID))), true
		}
		return r.ID != strconv.Itoa(last)
	}))
	if !slices.IsSorted(landed) || !slices.Contains(landed, last) {
		s.b.Fatalf("these landed: %v", landed)
	}
	numbers := slices.Sorted(maps.Keys(blocks))
	share := float64(len(numbers)) / float64(numbers[len(numbers)-1]-numbers[0]+1)
	return result{calls: len(landed), seconds: time.Since(start).Seconds(), fill: share, rpc: s.delayProxy.Counts().Calls}
}

func manyClients(s *service) result {
	const clients = 200
	ctx, each := s.b.Context(), scaled(100)
	var posting errgroup.Group
	start := time.Now()
	for range clients {
		posting.Go(func() error {
			for i := range each {
				if reply, err := s.api.Try(ctx, http.MethodPost, "/v1/calls", s.transfer(i)); reply.Code != http.StatusAccepted {
					return fmt.Errorf("%d %s: %w", reply.Code, reply.Body, err)
				}
			}
			return nil
		})
	}
	if err := posting.Wait(); err != nil {
		s.b.Fatal(err)
	}
	measured := result{calls: clients * each, seconds: time.Since(start).Seconds()}

	var blocks []uint64
	must(s.api.Follow(ctx, "0", func(r servertest.Result) bool {
		blocks = append(blocks, r.Block)
		return len(blocks) < measured.calls
	}))
	paid := new(big.Int).Sub(rig.Coins(1e9), s.Node.TokenBalance(s.b, s.token, s.Account.Address()))
	if paid.Cmp(rig.Coins(int64(measured.calls))) != 0 {
		s.b.Fatalf("%d calls of one token each moved %s base units", measured.calls, paid)
	}
	client := s.dial(s.Node.URL)
	defer client.Close()
	measured.fill = must(bench.ReadSpan(ctx, client, slices.Min(blocks), slices.Max(blocks))).Fill
	return measured
}

func walletMints(s *service) result {
	count := scaled(1000)
	s.delayProxy.ResetCounts()
	seconds := s.api.MintAtOnce(s.b, s.User, "wallet_mints.cjs", count)
	return result{calls: count, seconds: seconds, rpc: s.delayProxy.Counts().Calls}
}

// BenchmarkSoak posts 500 calls a second and prints the service's memory as it goes. The chain is
// another process, and keeps little history.
func BenchmarkSoak(b *testing.B) {
	if *soakTime == 0 {
		return
	}
	const perRequest, interval, samples = 10, 20 * time.Millisecond, 30
	node := rig.Anvil(b, append(slices.Clone(rig.StandardFlags), "--prune-history", "64", "--transaction-block-keeper", "256")...)
	user, counter := rig.Ready(b, node), node.Deploy(b, fixtures.CounterMetaData.Bin)
	api := servertest.Start(user)
	hit := func(i int) string {
		return servertest.Call(fmt.Sprint("soak-", i), counter, fixtures.NewCounter().PackHit(big.NewInt(int64(i%64))), "")
	}

	requests, start := int(*soakTime/interval), time.Now()
	fmt.Printf("%8s %8s %8s %14s %14s\n", "seconds", "posted", "waiting", "heap goal MiB", "resident MiB")
	for i := 1; i <= requests; i++ {
		time.Sleep(time.Until(start.Add(time.Duration(i) * interval)))
		api.Want(b, http.StatusAccepted, "POST /v1/calls", servertest.Array((i-1)*perRequest, i*perRequest, hit))
		if i%max(requests/samples, 1) == 0 {
			fmt.Printf("%8.0f %8d %8.0f %14.1f %14.1f\n", time.Since(start).Seconds(), i*perRequest, api.Metric(b, "lanes_queue_calls"),
				api.Metric(b, "go_memstats_next_gc_bytes")/(1<<20), api.Metric(b, "process_resident_memory_bytes")/(1<<20))
		}
	}
	rig.Eventually(b, "the last outcome", func() bool { return api.Metric(b, "lanes_queue_calls") == 0 })
	if total := node.ViewInt(b, counter, fixtures.NewCounter().PackTotal()); total.Int64() != int64(requests*perRequest) {
		b.Fatalf("the chain shows %s calls, want %d", total, requests*perRequest)
	}
	api.Signal(syscall.SIGTERM)
	api.Wait().Want(0)
	start = time.Now()
	servertest.Start(user).Want(b, http.StatusOK, "GET /v1/calls/soak-0", "")
	fmt.Printf("started again and answered for the first call in %.2f s\n", time.Since(start).Seconds())
}

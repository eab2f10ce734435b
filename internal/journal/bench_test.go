package journal

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/big"
	"os"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/lane"
)

// callsPerOp is typical of an operation that is full of payouts.
const callsPerOp = 230

func row(number int) Ref {
	sum := sha256.Sum256(binary.AppendUvarint(nil, uint64(number)))
	content := call.Digest(sum[:len(call.Digest{})])
	return Ref{Key: Key{ID: call.RowID(content, 1)}, Content: content, Run: 1}
}

func recipient(number int) common.Address {
	return common.BigToAddress(big.NewInt(int64(1000 + number)))
}

func payout(number int) *call.Call {
	selector, amount := call.Selector("transfer(address,uint256)"), common.BigToHash(big.NewInt(1_500_000))
	data := slices.Concat(selector[:], common.LeftPadBytes(recipient(number).Bytes(), common.HashLength), amount[:])
	return &call.Call{Steps: []call.Step{{To: common.Address{9}, Data: data}}}
}

// sendCalls takes calls through Signed, Sent and Settled, and returns the slowest commit's time.
func sendCalls(b *testing.B, j *Journal, calls int) (slowest time.Duration) {
	refs, payouts := make([]Ref, 0, callsPerOp), make([]*call.Call, 0, callsPerOp)
	for first := 0; first < calls; first += callsPerOp {
		refs, payouts = refs[:0], payouts[:0]
		for i := first; i < min(first+callsPerOp, calls); i++ {
			refs, payouts = append(refs, row(i)), append(payouts, payout(i))
		}
		slot := lane.Slot{Lane: 1, Sequence: uint64(first)}
		operation := signed(slot, refs...)
		data, end := packOf(payouts...), settled(slot)
		operation.Signed.Op.CallData, end.Settled.Fee = data, big.NewInt(1e16)
		for _, records := range [][]Record{{operation, {Sent: &Transaction{Nonce: uint64(first), Raw: data}}}, {end}} {
			start := time.Now()
			mustCommit(b, j, records...)
			slowest = max(slowest, time.Since(start))
		}
	}
	return slowest
}

// measureCPU returns a function that reports the CPU time used since this call. A busy machine disturbs
// that less than it disturbs elapsed time.
func measureCPU(b *testing.B) (report func(calls int)) {
	used := func() int64 {
		var usage syscall.Rusage
		ok(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
		return usage.Utime.Nano() + usage.Stime.Nano()
	}
	start := used()
	return func(calls int) { b.ReportMetric(float64(used()-start)/1e3/float64(calls*b.N), "cpu-µs/call") }
}

func BenchmarkSendCalls(b *testing.B) {
	for _, calls := range []int{100_000, 1_000_000} {
		b.Run(strconv.Itoa(calls), func(b *testing.B) {
			report := measureCPU(b)
			for b.Loop() {
				j := mustOpen(b, onFile(b))
				b.ReportMetric(sendCalls(b, j, calls).Seconds()*1e3, "slowest-commit-ms")
				ok(b, j.Close())
			}
			report(calls)
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
		})
	}
}

func BenchmarkHistory(b *testing.B) {
	const calls = 1_000_000
	options := onFile(b)
	j := mustOpen(b, options)
	sendCalls(b, j, calls)
	ok(b, j.Close())
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			ok(b, mustOpen(b, options).Close())
		}
	})
	b.Run("recipient", func(b *testing.B) {
		reader := mustOpen(b, readOnly(options))
		for b.Loop() {
			equal(b, "payments", len(find(b, reader, Filter{Recipient: new(recipient(calls / 2))})), 1)
		}
	})
	b.Run("open-after-a-kill", func(b *testing.B) {
		for b.Loop() {
			ok(b, os.WriteFile(databasePath(options.path())+"-wal", []byte("in use"), 0o600))
			ok(b, mustOpen(b, options).Close())
		}
	})
	for name, first := range map[string]int{"known": 0, "new": calls} {
		b.Run("lookup-"+name, func(b *testing.B) {
			ids := make([]string, calls)
			for i := range ids {
				ids[i] = row(first + i).ID
			}
			reader, report := mustOpen(b, readOnly(options)), measureCPU(b)
			for b.Loop() {
				equal(b, "found", len(lookup(b, reader, ids...)[calls-1]) == 1, first == 0)
			}
			report(calls)
		})
	}
}

func BenchmarkRecovery(b *testing.B) {
	const calls = 100_000
	for name, store := range map[string]func(testing.TB) Options{"file": onFile, "postgres": onPostgres} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				j, began := mustOpen(b, store(b)), time.Now()
				var namings []Naming
				for first := 0; first < calls; first += callsPerOp {
					entries := make([]Entry, callsPerOp)
					for i := range entries {
						ref := row(first + i)
						key := Key{ref.ID, "may"}
						entries[i] = recoveredAs(placeholders(key), call.Succeeded)
						entries[i].Content, entries[i].Payment = ref.Content, payout(first+i).Payment()
						namings = append(namings, Naming{Serial: uint64(first + i + 1), Key: key})
					}
					mustCommit(b, j, revised(entries...))
				}
				compact(b, j)
				b.ReportMetric(time.Since(began).Seconds(), "commit-s")
				began = time.Now()
				ok(b, j.Name(background, namings))
				b.ReportMetric(time.Since(began).Seconds(), "name-s")
			}
		})
	}
}

func BenchmarkClients(b *testing.B) {
	const clients, calls = 200, 40_000
	for name, store := range map[string]func(testing.TB) Options{"file": onFile, "postgres": onPostgres} {
		b.Run(name, func(b *testing.B) {
			j := mustOpen(b, store(b))
			sendCalls(b, j, calls) // so that each call is checked against the store
			var last atomic.Int64
			for b.Loop() {
				var running sync.WaitGroup
				for range clients {
					running.Go(func() {
						for range calls / clients {
							if _, err := j.Commit(background, accepted(ref(fmt.Sprint(last.Add(1))))); err != nil {
								b.Error(err)
							}
						}
					})
				}
				running.Wait()
			}
			b.ReportMetric(float64(last.Load())/b.Elapsed().Seconds(), "calls/s")
		})
	}
}

func BenchmarkBacklog(b *testing.B) {
	const perRequest = 10_000
	for _, calls := range []int{100_000, 1_000_000} {
		b.Run(strconv.Itoa(calls), func(b *testing.B) {
			report := measureCPU(b)
			for b.Loop() {
				j, refs := mustOpen(b, onFile(b)), make([]Ref, perRequest)
				for first := 0; first < calls; first += perRequest {
					for i := range refs {
						refs[i] = row(first + i)
					}
					mustCommit(b, j, accepted(refs...))
				}
				ok(b, j.Close())
			}
			report(calls)
		})
	}
}

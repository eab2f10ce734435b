package server

import (
	"context"
	"math/big"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/service"
)

const (
	sampleStep  = 5 * time.Second
	samplesKept = int(time.Hour / sampleStep)
)

// Activity is the last hour of a leader, for those who have no Prometheus.
type Activity struct {
	StepSeconds int      `json:"step_seconds"`
	Samples     []Sample `json:"samples" nullable:"false" doc:"The oldest first. There are none for a time when this process did not lead"`
}

// Sample is one step. Amounts are in wei.
type Sample struct {
	Time      int64  `json:"time" doc:"Its end, in Unix seconds"`
	Succeeded uint64 `json:"succeeded"`
	Failed    uint64 `json:"failed" doc:"Calls that became reverted, rejected, expired or unknown"`
	Fees      string `json:"fees" doc:"What the account paid"`
	Queue     int    `json:"queue" doc:"The calls that were waiting at its end"`
	GasPrice  string `json:"gas_price"`
}

// activity passes on what it observes, and keeps samples of it.
type activity struct {
	service.Observer
	succeeded, failed atomic.Uint64 // since the last sample

	mu      sync.Mutex
	samples []Sample
}

func (a *activity) CallFinished(status call.Status, waited time.Duration) {
	a.Observer.CallFinished(status, waited)
	if status == call.Succeeded {
		a.succeeded.Add(1)
	} else if status != call.Cancelled {
		a.failed.Add(1)
	}
}

// record takes a sample at each whole step of the clock, until ctx ends.
func (a *activity) record(ctx context.Context, read func() (service.Status, bool)) {
	paid := new(big.Int)
	for {
		end := time.Now().Truncate(sampleStep).Add(sampleStep)
		select {
		case <-time.After(time.Until(end)):
		case <-ctx.Done():
			return
		}
		status, leading := read()
		// The total starts again with each lead, and a reorganisation may lower it.
		fees := new(big.Int)
		if !leading {
			paid = fees
			continue
		}
		if status.AccountFees.Cmp(paid) > 0 {
			fees.Sub(status.AccountFees, paid)
		}
		paid = status.AccountFees
		a.add(Sample{end.Unix(), a.succeeded.Swap(0), a.failed.Swap(0), fees.String(), status.Queue.Calls, status.GasPrice.String()})
	}
}

func (a *activity) add(sample Sample) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.samples = append(a.samples[max(0, len(a.samples)+1-samplesKept):], sample)
}

func (a *activity) after(moment int64) []Sample {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.DeleteFunc(append([]Sample{}, a.samples...), func(sample Sample) bool { return sample.Time <= moment })
}

type activityInput struct {
	After int64 `query:"after" doc:"Leaves out the samples up to this time"`
}

func (s *SenderAPI) getActivity(_ context.Context, input *activityInput) (*struct{ Body Activity }, error) {
	return &struct{ Body Activity }{Activity{int(sampleStep.Seconds()), s.activity.after(input.After)}}, nil
}

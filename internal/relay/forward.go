package relay

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/clock"
)

const sweepEvery = 50 * time.Millisecond

// Run forwards until ctx ends. It fails only when the log cannot be written or the upstream becomes another chain.
func (r *Relay) Run(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer cancel()
	workers.Go(func() { r.follow(ctx) })
	for {
		select {
		case <-ctx.Done():
			return nil
		case err := <-r.broken:
			return err
		case <-r.wake:
		}
		r.mu.Lock()
		flights, patience := r.cache.take(time.Now()), r.cache.pace.patience()
		r.mu.Unlock()
		for _, f := range flights {
			workers.Go(func() { r.send(ctx, f, patience) })
		}
	}
}

func (r *Relay) send(ctx context.Context, f flight, patience time.Duration) {
	// Hanging up on a sequencer would give up the transaction's place in its queue.
	if !r.chain.Info().SendWaits {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, patience)
		defer cancel()
	}
	raws := make([][]byte, len(f.txs))
	for i, tx := range f.txs {
		raws[i] = tx.Raw
	}
	answers := r.chain.SendAll(ctx, raws)
	for i, err := range answers {
		if err != nil {
			r.config.Logger.Debug("the upstream did not take a transaction", "tx", f.txs[i].hash, "cause", err)
		}
	}
	r.update(func(c *cache, now time.Time) { c.answered(f, answers, now) })
}

// follow reads senders' nonces, which is how the relay learns what the chain has.
func (r *Relay) follow(ctx context.Context) {
	for {
		if err := r.expire(); err != nil {
			r.fail(fmt.Errorf("cannot log what has expired: %w", err))
		}
		var due []common.Address
		r.update(func(c *cache, now time.Time) { due = c.sweep(now) })
		pause := sweepEvery
		switch err := r.readNonces(ctx, due); {
		case errors.Is(err, chain.ErrChainChanged):
			r.fail(err)
		case err != nil && ctx.Err() == nil:
			r.config.Logger.Warn("cannot read the chain; transactions are held meanwhile", "cause", err)
			pause = time.Second
		}
		if err := r.compact(); err != nil {
			r.fail(fmt.Errorf("cannot compact the log: %w", err))
		}
		if clock.Sleep(ctx, pause) != nil {
			return
		}
	}
}

func (r *Relay) readNonces(ctx context.Context, senders []common.Address) error {
	if len(senders) == 0 {
		return nil
	}
	latest, err := r.chain.Nonces(ctx, senders, chain.Latest)
	if err != nil {
		return err
	}
	final := latest
	if depth := r.config.Confirmations; depth > 1 {
		head, err := r.chain.Header(ctx, chain.Latest)
		if err != nil {
			return err
		}
		if final, err = r.chain.Nonces(ctx, senders, chain.At(head.Number-min(head.Number, depth-1))); err != nil {
			return err
		}
	}
	r.update(func(c *cache, now time.Time) {
		for i, address := range senders {
			c.observed(address, latest[i], final[i], now)
		}
	})
	return nil
}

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

// Run forwards transactions until ctx ends. It fails only if the log cannot be written, or if the
// upstream turns out to be on another chain.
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
		case err := <-r.fatal:
			return err
		case <-r.wake:
		}
		r.mu.Lock()
		batches, lostAfter := r.cache.take(time.Now()), r.cache.pacer.lostAfter()
		r.mu.Unlock()
		for _, b := range batches {
			workers.Go(func() { r.send(ctx, b, lostAfter) })
		}
	}
}

func (r *Relay) send(ctx context.Context, b batch, lostAfter time.Duration) {
	// A send to a sequencer has no timeout, because disconnecting would give up the transaction's
	// place in its queue.
	if !r.chain.Info().SendWaits {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, lostAfter)
		defer cancel()
	}
	raws := make([][]byte, len(b.txs))
	for i, tx := range b.txs {
		raws[i] = tx.Raw
	}
	answers := r.chain.SendAll(ctx, raws)
	for i, err := range answers {
		if err != nil {
			r.config.Logger.Debug("the upstream did not take a transaction", "tx", b.txs[i].hash, "cause", err)
		}
	}
	r.update(func(c *cache, now time.Time) { c.handleAnswers(b, answers, now) })
}

// follow polls the senders' nonces, which is how the relay learns what has been mined.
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
			c.handleNonces(address, latest[i], final[i], now)
		}
	})
	return nil
}

package bundler

import (
	"context"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/signer"
)

// relayer is a gas-only account with one nonce in use at a time.
type relayer struct {
	signer.Signer
	trips chan *trip

	// nonce moves on only when a final block has used it.
	nonce   uint64
	balance *big.Int
	// Any transaction signed at nonce may be the one that lands.
	signed     []signedTx
	highest    *fees.Price
	bumps      int
	crowdedOut bool // one of them is too big for the room that blocks have

	trip      *trip
	setbacks  int // trips given up in a row
	restUntil time.Time
	bundles   int
}

type signedTx struct {
	hash common.Hash
	gas  uint64 // expected
}

// trip is one relayer's attempt to land a set of operations at its nonce.
type trip struct {
	ops   []*operation
	cost  packing.BundleCost
	vet   bool // simulate the signed bundle before sending it
	nonce uint64
	gas   uint64
	price fees.Price
	raw   []byte
	began time.Time

	over    chan struct{}
	sending bool // its relayer has nothing to finish before it can arrive
	ended   bool
	landed  bool // its nonce was used
}

func (t *trip) end() {
	if !t.ended {
		t.ended = true
		close(t.over)
	}
}

// depart prices a trip and hands it to a relayer.
func (e *Engine) depart(r *relayer, t *trip, tile packing.BundleBudget) {
	t.gas = min(tile.GasLimit(t.cost), tile.GasCap())
	if len(t.ops) == 1 && t.ops[0].strikes > 0 {
		// Gas to spare is no use in a bundle that no block has room for.
		t.gas = min(t.gas, max(tile.Room, tile.GasLimit(t.ops[0].cost.SmallestBundle())))
	}
	limit := tile.HighestFeeCap(t.gas, t.cost.Size())
	t.price = tile.Market.FirstPrice(limit)
	if r.highest != nil && (r.crowdedOut || r.highest.Cap.Cmp(tile.Market.BaseFee) < 0) {
		// What no block will take may still hold the nonce in a pool, whatever bumps are left.
		t.price, _ = tile.Market.Replacement(*r.highest, tile.BumpPercent, limit, false)
	}
	r.start(t)
}

func (r *relayer) start(t *trip) {
	t.nonce, t.over, t.began = r.nonce, make(chan struct{}), time.Now()
	r.trip = t
	r.trips <- t // never blocks: the relayer had no trip
}

// moveTo sets a relayer's nonce from a final block.
func (r *relayer) moveTo(nonce uint64) {
	r.nonce, r.signed, r.highest, r.bumps, r.crowdedOut = nonce, nil, nil, 0, false
	if r.trip != nil {
		r.trip.landed = true
		r.trip.end()
	}
}

// relay is a relayer's goroutine.
func (e *Engine) relay(ctx context.Context, r *relayer) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case t := <-r.trips:
			if err := e.carry(ctx, r, t); err != nil {
				return err
			}
			e.update(func() { e.arrive(r, t) })
		}
	}
}

// arrive frees a relayer, and looses the operations that its trip did not settle.
func (e *Engine) arrive(r *relayer, t *trip) {
	r.trip = nil
	open := slices.DeleteFunc(slices.Clone(t.ops), (*operation).isSettled)
	e.ops.unassign(open)
	for _, op := range open {
		if t.landed {
			// The bundle reverted, or another took its nonce, or the node withheld the logs.
			op.slotInDoubt = true
			op.handleSetback(setback{kind: bundleFailed, reason: "its bundle kept reverting"}, time.Now())
			e.auditSoon.ring()
		}
	}
}

func (e *Engine) carry(ctx context.Context, r *relayer, t *trip) error {
	writes, err := e.signOperations(ctx, t)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(writes, func(w write) bool { return w.void != nil }) {
		t.raw = nil // the recovered bytes carry what is now to be voided
	}
	if t.vet {
		if err := e.writeAhead(ctx, r, t, writes, nil); err != nil {
			return err
		}
		writes = nil
		if valid, err := e.vet(ctx, r, t); !valid {
			return err
		}
	}
	for {
		if t.raw == nil {
			tx, err := e.signBundle(ctx, r, t, writes)
			if err != nil {
				return err
			}
			if err := e.writeAhead(ctx, r, t, writes, tx); err != nil {
				return err
			}
			writes = nil
		}
		if e.deliver(ctx, r, t) != reprice {
			return ctx.Err()
		}
		t.raw = nil
	}
}

package devnet

import (
	"context"
	"fmt"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/clock"
	"github.com/sei-lanes/lanes/internal/signer"
)

// maxBatchesInFlight is about what one block of the parent chain holds.
const maxBatchesInFlight = 12

// A poster posts the child chain's blocks, in batches, to the inbox on the parent chain.
type poster struct {
	child  *blockStore
	parent *sequencer
	key    signer.Signer
	delay  time.Duration

	posted uint64 // the last child block in a batch
	nonce  uint64
}

func (p *poster) run(ctx context.Context) error {
	for clock.Sleep(ctx, p.delay) == nil {
		landed, err := p.parent.store.nonce(p.key.Address())
		for err == nil && p.posted < p.child.height() && p.nonce-landed < maxBatchesInFlight {
			err = p.post(ctx, p.nextBatch())
		}
		if err != nil {
			return fmt.Errorf("post batch %d: %w", p.nonce, err)
		}
	}
	return nil
}

// nextBatch takes as many unposted blocks as are sure to fit in a transaction, and at least one.
func (p *poster) nextBatch() []message {
	var messages []message
	var size uint64
	for number := p.posted + 1; number <= p.child.height(); number++ {
		block := p.child.GetBlockByNumber(number)
		if size += block.Size(); size > maxTxDataSize && len(messages) > 0 {
			break
		}
		messages = append(messages, messageOf(block))
	}
	return messages
}

func (p *poster) post(ctx context.Context, messages []message) error {
	batch, err := encodeBatch(messages)
	if err != nil {
		return err
	}
	const baseGas, gasPerByte = 100_000, 40 // the calldata floor, which outweighs the inbox's work
	r := p.parent.store.rules
	tx, err := signer.SignTx(ctx, p.key, r.chainID, &types.DynamicFeeTx{
		Nonce:     p.nonce,
		To:        &Inbox,
		Data:      batch,
		Gas:       baseGas + gasPerByte*uint64(len(batch)),
		GasTipCap: big.NewInt(params.GWei),
		GasFeeCap: big.NewInt(r.baseFee + params.GWei),
	})
	if err != nil {
		return err
	}
	if err := p.parent.txSource.admit(ctx, tx); err != nil {
		return err
	}
	p.posted, p.nonce = p.posted+uint64(len(messages)), p.nonce+1
	return nil
}

package devnet

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/rlp"

	"github.com/sei-lanes/lanes/internal/signer"
)

// rollupOf gives a bench its parent chain, with a poster and a validator that are not yet running.
func rollupOf(b *bench) (*bench, *poster, *validator) {
	r, key := parentRules(DefaultNitro()), b.keys[len(b.keys)-1]
	genesis := parentGenesis(r, key.Address())
	genesis.Alloc[b.keys[0].Address()] = genesis.Alloc[key.Address()]
	parent := newBench(b.t, genesis, r)
	parent.keys = b.keys
	replica := must(newMemoryLedger(b.genesis, b.ledger.rules))
	b.t.Cleanup(replica.Stop)
	return parent,
		&poster{child: b.ledger, parent: &parent.sequencer, key: key, delay: 1500 * ms},
		&validator{parent: parent.ledger, replica: replica, child: b.ledger}
}

func (b *bench) wantTags(safe, finalized uint64) {
	b.t.Helper()
	equal(b.t, "safe", b.ledger.CurrentSafeBlock().Number.Uint64(), safe)
	equal(b.t, "finalized", b.ledger.CurrentFinalBlock().Number.Uint64(), finalized)
}

func TestBatchesMoveTheSafeAndFinalizedTags(t *testing.T) {
	onBench(t, Options{Profile: Nitro}, func(b *bench) {
		parent, poster, validator := rollupOf(b)
		b.start(poster.run)
		b.start(validator.run)
		b.send(b.tx(0, 0, carrying(10_000))).succeeds()
		b.send(b.tx(0, 1)).succeeds()
		b.at(1900 * ms) // posted, and not yet in a parent block
		b.wantTags(0, 0)
		b.send(b.tx(0, 2)).succeeds()
		b.at(2 * time.Second)
		b.wantTags(2, 0)

		carrier := parent.ledger.GetBlockByNumber(3)
		batch := carrier.Transactions()[0].Data()
		if len(batch) > 1000 {
			b.t.Errorf("10,000 zeros took %d bytes of batch", len(batch))
		}
		equal(b.t, "the inbox's log", parent.ledger.GetReceiptsByHash(carrier.Hash())[0].Logs[0].Topics[0], crypto.Keccak256Hash(batch))

		b.at(4 * time.Second)
		b.wantTags(3, 2)
		b.at(6 * time.Second)
		b.wantTags(3, 3)
		equal(b.t, "the validator's head", validator.replica.CurrentBlock().Hash(), b.ledger.CurrentBlock().Hash())
	})
}

func TestPosterCatchesUpWithFullIncompressibleBlocks(t *testing.T) {
	onBench(t, nitroWith(func(n *NitroOptions) { n.MaxTxDataSize, n.MaxBlockSpeed = maxTxDataSize, 0 }), func(b *bench) {
		_, poster, validator := rollupOf(b)
		b.start(poster.run)
		b.start(validator.run)
		const blocks = maxBatchesInFlight + 2
		for nonce := range uint64(blocks) {
			b.send(b.tx(0, nonce, func(tx *types.DynamicFeeTx) {
				tx.Data, tx.Gas = make([]byte, maxTxDataSize-150), 5e6
				_, _ = rand.NewChaCha8([32]byte{byte(nonce)}).Read(tx.Data)
			})).succeeds()
		}
		b.at(10 * time.Second)
		b.wantTags(blocks, blocks)
	})
}

func TestValidatorCatchesATamperedBatch(t *testing.T) {
	for name, c := range map[string]struct {
		tamper func(*bench, []message) []message
		words  string
	}{
		"transactions swapped": {func(_ *bench, m []message) []message { slices.Reverse(m[1].Txs); return m }, "block 2: it executes to hash"},
		"one left out":         {func(_ *bench, m []message) []message { m[1].Txs = m[1].Txs[1:]; return m }, "block 2: it executes to hash"},
		"one replaced":         {func(b *bench, m []message) []message { m[0].Txs[0] = b.tx(0, 0, tipping(2)); return m }, "block 1: it executes to hash"},
		"one repeated":         {func(_ *bench, m []message) []message { m[1].Txs[0] = m[0].Txs[0]; return m }, "block 2: transaction 0: nonce too low"},
		"time changed":         {func(_ *bench, m []message) []message { m[1].Time++; return m }, "block 2: it executes to hash"},
		"a block left out":     {func(_ *bench, m []message) []message { return m[1:] }, "block 1 should come next"},
		"a block made up":      {func(_ *bench, m []message) []message { return append(m, message{Number: 3}) }, "block 3: it executes to hash"},
	} {
		t.Run(name, func(t *testing.T) {
			onBench(t, Options{Profile: Nitro}, func(b *bench) {
				_, poster, validator := rollupOf(b)
				b.send(b.tx(0, 0)).succeeds()
				b.send(b.tx(1, 0))
				b.send(b.tx(2, 0)).succeeds()
				messages := must(decodeBatch(must(encodeBatch(poster.nextBatch())))) // a copy
				wantRefusal(b.t, poster.post(b.t.Context(), c.tamper(b, messages)), "")

				ctx, cancel := context.WithTimeout(b.t.Context(), time.Minute)
				defer cancel()
				err := validator.run(ctx)
				equal(b.t, "a bad batch", errors.Is(err, errBadBatch), true)
				wantRefusal(b.t, err, c.words)
				b.wantTags(0, 0)
			})
		})
	}
}

func TestInboxTakesBatchesOnlyFromThePoster(t *testing.T) {
	onBench(t, Options{Profile: Nitro}, func(b *bench) {
		parent, _, validator := rollupOf(b)
		b.start(validator.run)
		b.send(b.tx(0, 0)).succeeds()
		parent.send(parent.tx(0, 0, func(tx *types.DynamicFeeTx) {
			tx.To, tx.Gas, tx.Data = &Inbox, 100_000, must(encodeBatch([]message{messageOf(b.ledger.GetBlockByNumber(1))}))
		})).succeeds()
		b.at(10 * time.Second)
		equal(b.t, "status", parent.ledger.GetReceiptsByHash(parent.ledger.GetCanonicalHash(2))[0].Status, types.ReceiptStatusFailed)
		b.wantTags(0, 0)
	})
}

func FuzzDecodeBatch(f *testing.F) {
	tx := transfer(signer.GenerateKey(), 1, 0)
	f.Add(must(encodeBatch([]message{{1, 2, types.Transactions{tx}}, {Number: 2}})))
	f.Add(must(encodeBatch([]message{{1, 2, types.Transactions{transfer(signer.GenerateKey(), 1, 0, carrying(2<<20))}}})))
	f.Fuzz(func(t *testing.T, batch []byte) {
		messages, err := decodeBatch(batch)
		if err != nil {
			return
		}
		plain := must(rlp.EncodeToBytes(messages))
		if len(plain) > 1<<20 {
			t.Fatalf("a batch grew to %d bytes", len(plain))
		}
		if again := must(decodeBatch(must(encodeBatch(messages)))); !bytes.Equal(must(rlp.EncodeToBytes(again)), plain) {
			t.Fatal("a batch changed on its way through the codec")
		}
	})
}

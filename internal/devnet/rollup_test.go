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

// rollupOf gives a fixture its parent chain, with a poster and a validator that are not yet
// running.
func rollupOf(f *fixture) (*fixture, *poster, *validator) {
	r, key := parentRules(DefaultNitro()), f.keys[len(f.keys)-1]
	genesis := parentGenesis(r, key.Address())
	genesis.Alloc[f.keys[0].Address()] = genesis.Alloc[key.Address()]
	parent := newFixture(f.t, genesis, r)
	parent.keys = f.keys
	replica := must(newMemoryBlockStore(f.genesis, f.store.rules))
	f.t.Cleanup(replica.Stop)
	return parent,
		&poster{child: f.store, parent: &parent.sequencer, key: key, delay: 1500 * ms},
		&validator{parent: parent.store, replica: replica, child: f.store}
}

func (f *fixture) wantTags(safe, finalized uint64) {
	f.t.Helper()
	equal(f.t, "safe", f.store.CurrentSafeBlock().Number.Uint64(), safe)
	equal(f.t, "finalized", f.store.CurrentFinalBlock().Number.Uint64(), finalized)
}

func TestBatchesMoveTheSafeAndFinalizedTags(t *testing.T) {
	withFixture(t, Options{Profile: Nitro}, func(f *fixture) {
		parent, poster, validator := rollupOf(f)
		f.start(poster.run)
		f.start(validator.run)
		f.send(f.tx(0, 0, carrying(10_000))).succeeds()
		f.send(f.tx(0, 1)).succeeds()
		f.at(1900 * ms) // posted, and not yet in a parent block
		f.wantTags(0, 0)
		f.send(f.tx(0, 2)).succeeds()
		f.at(2 * time.Second)
		f.wantTags(2, 0)

		carrier := parent.store.GetBlockByNumber(3)
		batch := carrier.Transactions()[0].Data()
		if len(batch) > 1000 {
			f.t.Errorf("10,000 zeros took %d bytes of batch", len(batch))
		}
		equal(f.t, "the inbox's log", parent.store.GetReceiptsByHash(carrier.Hash())[0].Logs[0].Topics[0], crypto.Keccak256Hash(batch))

		f.at(4 * time.Second)
		f.wantTags(3, 2)
		f.at(6 * time.Second)
		f.wantTags(3, 3)
		equal(f.t, "the validator's head", validator.replica.CurrentBlock().Hash(), f.store.CurrentBlock().Hash())
	})
}

func TestPosterCatchesUpWithFullIncompressibleBlocks(t *testing.T) {
	withFixture(t, nitroWith(func(n *NitroOptions) { n.MaxTxDataSize, n.MaxBlockSpeed = maxTxDataSize, 0 }), func(f *fixture) {
		_, poster, validator := rollupOf(f)
		f.start(poster.run)
		f.start(validator.run)
		const blocks = maxBatchesInFlight + 2
		for nonce := range uint64(blocks) {
			f.send(f.tx(0, nonce, func(tx *types.DynamicFeeTx) {
				tx.Data, tx.Gas = make([]byte, maxTxDataSize-150), 5e6
				_, _ = rand.NewChaCha8([32]byte{byte(nonce)}).Read(tx.Data)
			})).succeeds()
		}
		f.at(10 * time.Second)
		f.wantTags(blocks, blocks)
	})
}

func TestValidatorCatchesATamperedBatch(t *testing.T) {
	for name, c := range map[string]struct {
		tamper func(*fixture, []message) []message
		words  string
	}{
		"transactions swapped": {func(_ *fixture, m []message) []message { slices.Reverse(m[1].Txs); return m }, "block 2: it executes to hash"},
		"one left out":         {func(_ *fixture, m []message) []message { m[1].Txs = m[1].Txs[1:]; return m }, "block 2: it executes to hash"},
		"one replaced":         {func(f *fixture, m []message) []message { m[0].Txs[0] = f.tx(0, 0, tipping(2)); return m }, "block 1: it executes to hash"},
		"one repeated":         {func(_ *fixture, m []message) []message { m[1].Txs[0] = m[0].Txs[0]; return m }, "block 2: transaction 0: nonce too low"},
		"time changed":         {func(_ *fixture, m []message) []message { m[1].Time++; return m }, "block 2: it executes to hash"},
		"a block left out":     {func(_ *fixture, m []message) []message { return m[1:] }, "block 1 should come next"},
		"a block made up":      {func(_ *fixture, m []message) []message { return append(m, message{Number: 3}) }, "block 3: it executes to hash"},
	} {
		t.Run(name, func(t *testing.T) {
			withFixture(t, Options{Profile: Nitro}, func(f *fixture) {
				_, poster, validator := rollupOf(f)
				f.send(f.tx(0, 0)).succeeds()
				f.send(f.tx(1, 0))
				f.send(f.tx(2, 0)).succeeds()
				messages := must(decodeBatch(must(encodeBatch(poster.nextBatch())))) // a copy
				wantRefusal(f.t, poster.post(f.t.Context(), c.tamper(f, messages)), "")

				ctx, cancel := context.WithTimeout(f.t.Context(), time.Minute)
				defer cancel()
				err := validator.run(ctx)
				equal(f.t, "a bad batch", errors.Is(err, errBadBatch), true)
				wantRefusal(f.t, err, c.words)
				f.wantTags(0, 0)
			})
		})
	}
}

func TestInboxTakesBatchesOnlyFromThePoster(t *testing.T) {
	withFixture(t, Options{Profile: Nitro}, func(f *fixture) {
		parent, _, validator := rollupOf(f)
		f.start(validator.run)
		f.send(f.tx(0, 0)).succeeds()
		parent.send(parent.tx(0, 0, func(tx *types.DynamicFeeTx) {
			tx.To, tx.Gas, tx.Data = &Inbox, 100_000, must(encodeBatch([]message{messageOf(f.store.GetBlockByNumber(1))}))
		})).succeeds()
		f.at(10 * time.Second)
		equal(f.t, "status", parent.store.GetReceiptsByHash(parent.store.GetCanonicalHash(2))[0].Status, types.ReceiptStatusFailed)
		f.wantTags(0, 0)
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

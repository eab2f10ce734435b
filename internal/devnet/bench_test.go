package devnet

import (
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/sei-lanes/lanes/internal/signer"
)

func BenchmarkStartAndClose(b *testing.B) {
	for b.Loop() {
		if err := must(Start(Options{})).Close(); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkFullNitroBlock is the sequencing goroutine's work on a block of plain transfers.
func BenchmarkFullNitroBlock(b *testing.B) {
	const transfers = 850
	r, key := nitroRules(DefaultNitro()), signer.GenerateKey()
	genesis := newGenesis(r)
	genesis.Alloc[key.Address()] = types.Account{Balance: whole(fundedCoins).ToBig()}
	store := must(newMemoryBlockStore(genesis, r))
	defer store.Stop()
	for b.Loop() {
		b.StopTimer()
		txs := make([]*types.Transaction, transfers)
		for i := range txs {
			nonce := store.height()*transfers + uint64(i)
			txs[i] = transfer(key, r.chainID, nonce, func(tx *types.DynamicFeeTx) { tx.To = new(crypto.CreateAddress(common.Address{}, nonce)) })
			must(store.check(txs[i]))
		}
		b.StartTimer()
		d := must(store.newBlock(time.Now()))
		for _, tx := range txs {
			if err := d.apply(tx); err != nil {
				b.Fatal(err)
			}
		}
		must(d.seal())
	}
}

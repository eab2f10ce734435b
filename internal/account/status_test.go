package account_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/chain"
)

const roundTrip = time.Second

// slowChain is an empty chain that takes a round trip over each read.
type slowChain struct{}

func (slowChain) Limits() chain.Limits { return chain.Limits{} }

func (slowChain) Info() chain.Info { return chain.Info{} }

func (slowChain) Call(context.Context, chain.Message, chain.At) ([]byte, error) {
	time.Sleep(roundTrip)
	return nil, nil
}

func (slowChain) Code(_ context.Context, addresses []common.Address, _ chain.At) ([][]byte, error) {
	time.Sleep(roundTrip)
	return make([][]byte, len(addresses)), nil
}

func (slowChain) Wallets(_ context.Context, addresses []common.Address, _ chain.At) ([]chain.Wallet, error) {
	time.Sleep(roundTrip)
	return make([]chain.Wallet, len(addresses)), nil
}

func TestStatusTakesOneRoundTrip(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		status := must(account.ReadStatus(t.Context(), slowChain{}, account.Roster{Relayers: make([]common.Address, 256)}, common.Address{}, 64))
		if took := time.Since(start); took != roundTrip || status.EntryPoint.Code != account.CodeMissing || status.Sequences != nil {
			t.Errorf("took %s and found %+v", took, status)
		}
	})
}

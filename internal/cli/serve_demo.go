package cli

import (
	"context"
	"fmt"
	"log/slog"
	"math"
	"math/big"
	"math/rand/v2"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/clock"
	"github.com/sei-lanes/lanes/internal/devnet"
	"github.com/sei-lanes/lanes/internal/service"
	"github.com/sei-lanes/lanes/internal/units"
)

const (
	demoInterval = 500 * time.Millisecond
	demoPayees   = 40
	// demoBacklog stops the demo from filling the queue of a service that is paused.
	demoBacklog = 2000
)

// runDemo posts payouts to the service of --dev until ctx ends. Their rate swells and ebbs over two minutes.
func runDemo(ctx context.Context, svc *service.Service, log *slog.Logger) {
	group, sent := svc.NewGroup(), 0
	for began := time.Now(); clock.Sleep(ctx, demoInterval) == nil; {
		intake, err := svc.Intake()
		if status, _ := svc.Status(); err != nil || status.Queue.Calls >= demoBacklog {
			continue
		}
		swell := 1 + math.Sin(math.Pi*time.Since(began).Minutes())
		calls := make([]*call.Call, 1+int(2.5*swell)+rand.N(3))
		for i := range calls {
			sent++
			calls[i] = demoPayout(sent, svc.Account())
		}
		if _, err := intake.Accept(ctx, service.Request{Scope: call.Scope{Batch: "demo"}, Calls: calls, Group: group}); err != nil && ctx.Err() == nil {
			log.Warn("the demo's calls were refused", "cause", err)
		}
	}
}

// demoPayout mostly pays the test token. Some pay coins, and a few ask for more than the account has, to show a failure.
func demoPayout(number int, account common.Address) *call.Call {
	payee := common.BytesToAddress(crypto.Keccak256([]byte{byte(rand.N(demoPayees))}))
	transfer := call.Transfer{Standard: call.ERC20, Token: devnet.Token, To: payee, Amount: units.Times(big.NewInt(params.Ether/100), 1+rand.Uint64N(50_000))}
	switch {
	case number%37 == 0:
		transfer.Amount = units.Times(big.NewInt(params.Ether), 5e12)
	case number%5 == 0:
		transfer.Standard, transfer.Token, transfer.Amount = call.Coin, call.Native, units.Times(big.NewInt(params.Ether/1000), 1+rand.Uint64N(500))
	}
	return &call.Call{ID: fmt.Sprintf("payout-%06d", number), Steps: transfer.Payout(account).Steps, Logs: true}
}

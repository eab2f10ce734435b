package account_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/devnet"
)

func TestVerdicts(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		options devnet.Options
		verdict account.Verdict
		message string
		nonce   uint64
	}{
		"Autobahn":        {devnet.Options{Profile: devnet.Sei, Gap: devnet.GapReject}, account.Rejected, "bad nonce", 1},
		"Nitro":           {devnet.Options{Profile: devnet.Nitro}, account.Rejected, "nonce too high", 1},
		"Sei that drops":  {devnet.Options{Profile: devnet.Sei, Gap: devnet.GapDrop}, account.Dropped, "", 2},
		"Sei that queues": {devnet.Options{Profile: devnet.Sei, Gap: devnet.GapHold}, account.Queued, "", 2},
		"geth":            {devnet.Options{Profile: devnet.Geth, BlockTime: 100 * time.Millisecond}, account.Queued, "", 2},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t, c.options)
			f.ReceiptTimeout = 3 * time.Second
			probe := must(f.ProbeGap(t.Context(), f.owner, f.node))
			if probe.Verdict != c.verdict || !strings.Contains(probe.Message, c.message) || probe.After.Latest != c.nonce || probe.During.Pending == nil {
				t.Errorf("got %+v", probe)
			}
		})
	}
}

func TestVerdictOfANodeThatIgnoresNonceOrder(t *testing.T) {
	t.Parallel()
	f := newFixture(t, devnet.Options{})
	var gapped common.Hash
	f.node.send = func(tx *types.Transaction, forward func() error) error {
		if tx.Nonce() == 0 {
			return forward()
		}
		gapped = tx.Hash()
		return nil
	}
	f.node.receipt = func(tx common.Hash) (chain.Receipt, error) {
		if tx == gapped {
			return chain.Receipt{Succeeded: true}, nil
		}
		return f.node.Client.Receipt(t.Context(), tx)
	}
	if probe := must(f.ProbeGap(t.Context(), f.owner, f.node)); probe.Verdict != account.Included || probe.After.Latest != 1 {
		t.Errorf("got %+v", probe)
	}
}

func TestOtherFailuresAreNoVerdictAndStillCloseTheGap(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]func(f *fixture, gapped common.Hash, interrupt func()) error{
		"transport": func(*fixture, common.Hash, func()) error {
			return &chain.SendError{Class: chain.Transient, Message: "connection reset"}
		},
		"price": func(*fixture, common.Hash, func()) error {
			return &chain.SendError{Class: chain.Underpriced, Message: "underpriced", Answered: true}
		},
		"interrupt": func(_ *fixture, _ common.Hash, interrupt func()) error {
			interrupt()
			return nil
		},
		"receipts": func(f *fixture, gapped common.Hash, _ func()) error {
			f.node.receipt = func(tx common.Hash) (chain.Receipt, error) {
				if tx == gapped {
					return chain.Receipt{}, errors.New("connection reset")
				}
				return f.node.Client.Receipt(t.Context(), tx)
			}
			return nil
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newFixture(t, devnet.Options{})
			f.Timeout = 2 * time.Second
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			f.node.send = func(tx *types.Transaction, forward func() error) error {
				if tx.Nonce() == 0 {
					return forward()
				}
				return fault(f, tx.Hash(), interrupt)
			}
			probe, err := f.ProbeGap(ctx, f.owner, f.node)
			if !errors.Is(err, account.ErrUnfinished) || probe.Verdict != "" || f.wallet(t, f.owner.Address()).Nonce != 1 {
				t.Errorf("got %+v and %v", probe, err)
			}
		})
	}
}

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
			w := newWorld(t, c.options)
			w.ReceiptTimeout = 3 * time.Second
			probe := must(w.ProbeGap(t.Context(), w.owner, w.node))
			if probe.Verdict != c.verdict || !strings.Contains(probe.Message, c.message) || probe.After.Latest != c.nonce || probe.During.Pending == nil {
				t.Errorf("got %+v", probe)
			}
		})
	}
}

func TestVerdictOfANodeThatIgnoresNonceOrder(t *testing.T) {
	t.Parallel()
	w := newWorld(t, devnet.Options{})
	var gapped common.Hash
	w.node.send = func(tx *types.Transaction, forward func() error) error {
		if tx.Nonce() == 0 {
			return forward()
		}
		gapped = tx.Hash()
		return nil
	}
	w.node.receipt = func(tx common.Hash) (chain.Receipt, error) {
		if tx == gapped {
			return chain.Receipt{Succeeded: true}, nil
		}
		return w.node.Client.Receipt(t.Context(), tx)
	}
	if probe := must(w.ProbeGap(t.Context(), w.owner, w.node)); probe.Verdict != account.Included || probe.After.Latest != 1 {
		t.Errorf("got %+v", probe)
	}
}

func TestOtherFailuresAreNoVerdictAndStillCloseTheGap(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]func(w *world, gapped common.Hash, interrupt func()) error{
		"transport": func(*world, common.Hash, func()) error {
			return &chain.SendError{Class: chain.Transient, Message: "connection reset"}
		},
		"price": func(*world, common.Hash, func()) error {
			return &chain.SendError{Class: chain.Underpriced, Message: "underpriced", Answered: true}
		},
		"interrupt": func(_ *world, _ common.Hash, interrupt func()) error {
			interrupt()
			return nil
		},
		"receipts": func(w *world, gapped common.Hash, _ func()) error {
			w.node.receipt = func(tx common.Hash) (chain.Receipt, error) {
				if tx == gapped {
					return chain.Receipt{}, errors.New("connection reset")
				}
				return w.node.Client.Receipt(t.Context(), tx)
			}
			return nil
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, devnet.Options{})
			w.Timeout = 2 * time.Second
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			w.node.send = func(tx *types.Transaction, forward func() error) error {
				if tx.Nonce() == 0 {
					return forward()
				}
				return fault(w, tx.Hash(), interrupt)
			}
			probe, err := w.ProbeGap(ctx, w.owner, w.node)
			if !errors.Is(err, account.ErrUnfinished) || probe.Verdict != "" || w.wallet(t, w.owner.Address()).Nonce != 1 {
				t.Errorf("got %+v and %v", probe, err)
			}
		})
	}
}

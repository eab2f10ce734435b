package bundler

import (
	"context"
	"time"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/units"
)

// readReceipt records what a mined bundle cost its relayer. No outcome depends on the receipt, so if
// the node withholds it, the relayer is taken to have broken even.
func (e *Engine) readReceipt(ctx context.Context, m minedBundle) error {
	const tries, patience = 3, 3 * time.Second
	reading, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	receipt := chain.Receipt{Succeeded: m.billedGas > 0, GasUsed: m.billedGas, Fee: m.repaid}
	var learned []journal.Record
	for try := range tries {
		sleep(reading, time.Duration(try)*retryPause/4, nil)
		if read, err := e.cfg.Chain.Receipt(reading, m.hash); err == nil {
			receipt, learned = read, e.learnCharging(m, read)
			break
		}
	}
	if receipt.Succeeded && m.billedGas == 0 {
		m.repaid = receipt.Fee // the node withheld the logs, so the repayment is not known
	}

	loss := units.Minus(receipt.Fee, m.repaid)
	c := change{records: learned, apply: func(s *state, _ time.Time) {
		m.relayer.paid(loss)
		s.progress.sawReceipt(receipt)
		s.view.sawReceipt(m, receipt)
	}}
	if loss.Sign() != 0 {
		c.records = append(c.records, journal.Record{Spent: &journal.Spent{By: m.relayer.Address(), Wei: loss}})
	}
	return e.store.commitDecided(ctx, c)
}

package bundler

import (
	"math/big"
	"time"

	"github.com/sei-lanes/lanes/internal/chain"
)

// troubleLasts is how long a failure is still given as the reason for waiting.
const troubleLasts = 20 * time.Second

// progress is what the engine has done, and what is holding it up.
type progress struct {
	totals Totals
	madeAt time.Time // when a call last settled, or work last began

	trouble   error // the latest failure that is being retried
	troubleAt time.Time

	obstacle, loggedObstacle Obstacle
}

func newProgress() progress { return progress{totals: Totals{Paid: new(big.Int), Fees: new(big.Int)}} }

func (p *progress) made(now time.Time) { p.madeAt = now }

func (p *progress) sent() { p.totals.Sent = true }

// settled counts the operations of one block.
func (p *progress) settled(operations int, paid *big.Int, block uint64, now time.Time) {
	t := &p.totals
	if t.Blocks == 0 {
		t.FirstBlock = block
	}
	t.Operations += operations
	t.Paid = new(big.Int).Add(t.Paid, paid)
	t.Blocks++
	t.FirstBlock, t.LastBlock = min(t.FirstBlock, block), max(t.LastBlock, block)
	p.made(now)
}

// mined counts a bundle.
func (p *progress) mined(receipt chain.Receipt) {
	p.totals.Bundles++
	p.totals.GasUsed += receipt.GasUsed
	p.totals.Fees = new(big.Int).Add(p.totals.Fees, receipt.Fee)
	if !receipt.Succeeded {
		p.totals.RevertedBundles++
	}
}

// sawTrouble reports whether the failure is the first for a while.
func (p *progress) sawTrouble(trouble error, now time.Time) (isNew bool) {
	isNew = now.Sub(p.troubleAt) > troubleLasts
	p.trouble, p.troubleAt = trouble, now
	return isNew
}

// inTrouble reports whether there was a recent failure, and no progress since.
func (p *progress) inTrouble(now time.Time) bool {
	return now.Sub(p.troubleAt) < troubleLasts && p.troubleAt.After(p.madeAt)
}

// sawObstacle reports whether the obstacle should be logged. The same one is logged again only after
// some progress.
func (p *progress) sawObstacle(obstacle Obstacle, busy bool, now time.Time) (isNew bool) {
	p.obstacle = obstacle
	isNew = obstacle != NoObstacle && obstacle != p.loggedObstacle && busy
	if isNew || obstacle == NoObstacle && now.Sub(p.madeAt) < time.Second {
		p.loggedObstacle = obstacle
	}
	return isNew
}

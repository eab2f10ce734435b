package chain

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/sei-lanes/lanes/internal/chain/profile"
)

// stallAfter is how long the head may stand still before the other endpoints are asked for theirs.
const stallAfter = 3 * time.Second

// progress is the highest head seen, and when it last moved or was last compared.
type progress struct {
	height uint64
	since  time.Time
}

// observeHead keeps the block gas limit current. If the head has stopped moving, it starts a comparison
// with the other endpoints, since this one may answer but no longer follow the chain.
func (c *Client) observeHead(ctx context.Context, head Header) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.family != profile.Nitro && head.GasLimit > 0 {
		c.limits.BlockGas = head.GasLimit
	}
	switch {
	case head.Number > c.progress.height:
		c.progress = progress{head.Number, time.Now()}
	case len(c.endpoints) > 1 && time.Since(c.progress.since) > stallAfter:
		c.progress.since = time.Now()
		go c.compareHeads(context.WithoutCancel(ctx))
	}
}

func (c *Client) compareHeads(ctx context.Context) {
	candidates, _ := c.candidates()
	var highest uint64
	// The preferred endpoint is asked last, so that a block made meanwhile does not count against it.
	for _, e := range slices.Backward(candidates) {
		replies, err := c.exchangeChecked(ctx, e, []request{headerRequest(Latest)}, recheckForReads)
		if err != nil {
			continue
		}
		if head, err := readHeader(replies[0]); err == nil {
			highest = max(highest, head.Number)
			if head.Number < highest {
				e.record(fmt.Errorf("its head is block %d, behind block %d", head.Number, highest))
				e.avoidFor(maxAvoidance)
			}
		}
	}
}

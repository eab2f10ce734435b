package job

import (
	"maps"
	"slices"
	"sync"

	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
)

// collector stores the engine's outcomes by row. It keeps a key only while the engine has the call.
type collector struct {
	mu           sync.Mutex
	results      []call.Result
	rows         map[journal.Key]int
	done, failed int
	// undone holds the ids of the calls whose outcomes were taken back. Their rows are looked up at the end.
	undone map[string]bool
}

// expect notes that each item is the row at the same position of rows.
func (c *collector) expect(items []bundler.Item, rows []int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.rows == nil {
		c.rows = map[journal.Key]int{}
	}
	for i, item := range items {
		c.rows[item.Key] = rows[i]
	}
}

// take stores outcomes. It ignores those of earlier runs, whose rows are looked up once they have settled.
func (c *collector) take(entries []journal.Entry) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for i := range entries {
		row, ours := c.rows[entries[i].Key]
		// A reorganisation below the safe block gives no notice. It replaces an outcome with one that has no block.
		if at := entries[i].Placement; entries[i].Status == call.Pending || !ours && at != nil && !at.Landed() {
			if c.undone == nil {
				c.undone = map[string]bool{}
			}
			c.undone[entries[i].ID] = true
			continue
		}
		if !ours {
			continue
		}
		delete(c.rows, entries[i].Key)
		c.results[row] = entries[i].Result
		c.done++
		if entries[i].Status != call.Succeeded {
			c.failed++
		}
	}
}

func (c *collector) takeUndone() (ids map[string]bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	ids, c.undone = c.undone, nil
	return ids
}

func (c *collector) counts() (done, failed int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.done, c.failed
}

// outstanding lists the rows that the engine has and has not finished.
func (c *collector) outstanding() []int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Collect(maps.Values(c.rows))
}

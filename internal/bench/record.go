// Package bench measures lanes, sequential senders for comparison, and what a chain included.
package bench

import (
	"context"
	"encoding/json"
	"errors"
	"math/big"
	"os"
	"path/filepath"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/chain"
)

// concurrentReads stays within a public endpoint's rate limit.
const concurrentReads = 8

// Reader is what measuring blocks needs of a chain.
type Reader interface {
	Info() chain.Info
	Limits() chain.Limits
	Header(ctx context.Context, at chain.At) (chain.Header, error)
	Logs(ctx context.Context, from, to uint64, filter chain.Filter) ([]chain.Log, error)
	Receipt(ctx context.Context, tx common.Hash) (chain.Receipt, error)
}

// Stamp says when and where a record was taken.
type Stamp struct {
	Time    time.Time `json:"time"`
	Label   string    `json:"label"`
	ChainID uint64    `json:"chain_id"`
	RPC     string    `json:"rpc"` // hosts only
}

// Wei is an amount that JSON carries as a decimal string.
type Wei big.Int

// MarshalText writes the amount in decimal.
func (w *Wei) MarshalText() ([]byte, error) { return w.Int().MarshalText() }

// UnmarshalText reads what MarshalText wrote.
func (w *Wei) UnmarshalText(text []byte) error { return w.Int().UnmarshalText(text) }

// Int is the amount as a number.
func (w *Wei) Int() *big.Int { return (*big.Int)(w) }

// Append adds a record to a JSON Lines file, in one write so that concurrent runs do not interleave.
func Append[Record any](path string, record Record) error {
	line, err := json.Marshal(record)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(append(line, '\n'))
	return errors.Join(err, file.Close())
}

// readAll reads one value for each key, a few at a time.
func readAll[K, V any](ctx context.Context, keys []K, read func(context.Context, K) (V, error)) ([]V, error) {
	values := make([]V, len(keys))
	reads, ctx := errgroup.WithContext(ctx)
	reads.SetLimit(concurrentReads)
	for i, key := range keys {
		reads.Go(func() (err error) {
			values[i], err = read(ctx, key)
			return err
		})
	}
	return values, reads.Wait()
}

func ratio[A, B int | uint64 | float64](a A, b B) float64 {
	if b == 0 {
		return 0
	}
	return float64(a) / float64(b)
}

func per(total *big.Int, count int) *Wei {
	return (*Wei)(new(big.Int).Div(total, big.NewInt(int64(max(count, 1)))))
}

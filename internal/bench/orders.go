package bench

import (
	"context"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/demo"
	"github.com/sei-lanes/lanes/internal/userop"
)

// DirectOrders returns a function that makes the calldata of one more demo order. None is meant to
// revert.
func DirectOrders(ctx context.Context, node userop.Caller, venue common.Address) (func() []byte, error) {
	orders, err := demo.NewOrders(ctx, node, venue, demo.Round{Started: time.Now().UnixMilli(), RevertIndex: -1})
	if err != nil {
		return nil, err
	}
	return func() []byte {
		orders.Count++
		return orders.Call(orders.Count - 1).Steps[0].Data
	}, nil
}

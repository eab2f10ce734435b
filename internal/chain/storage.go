package chain

import (
	"context"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
)

// Storage reads one slot of an account's storage.
func (c *Client) Storage(ctx context.Context, account common.Address, slot common.Hash, at At) (common.Hash, error) {
	// Some nodes leave out leading zeros, which common.Hash would refuse.
	value, err := decode[string](c.readOne(ctx, newRequest("eth_getStorageAt", account, slot, at)))
	if err != nil {
		return common.Hash{}, fmt.Errorf("eth_getStorageAt of %s: %w", account, err)
	}
	return common.HexToHash(value), nil
}

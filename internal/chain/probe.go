package chain

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/holiman/uint256"
)

// The reads in this file are for diagnosis. Sending needs none of them.

// ClientVersion is what the node calls its software, with no credentials. It is empty if the node will not say.
func (c *Client) ClientVersion(ctx context.Context) string {
	version, _ := decode[string](c.readOne(ctx, newRequest("web3_clientVersion").asOptional()))
	for _, e := range c.endpoints {
		version = e.redact.Message(version)
	}
	return version
}

// CheckDelegation fails unless the node charges for an EIP-7702 authorization, which one that lacks the
// feature refuses or ignores. The authorization is made up, and is never sent.
func (c *Client) CheckDelegation(ctx context.Context) error {
	type delegating struct {
		callArgs
		Authorizations []types.SetCodeAuthorization `json:"authorizationList"`
	}
	plain, one := callArgs{To: &emptyAddress}, *uint256.NewInt(1)
	madeUp := types.SetCodeAuthorization{ChainID: *uint256.NewInt(c.info.ChainID), Address: emptyAddress, R: one, S: one}
	replies, err := c.read(ctx, newRequest("eth_estimateGas", plain), newRequest("eth_estimateGas", delegating{plain, []types.SetCodeAuthorization{madeUp}}))
	if err != nil {
		return err
	}
	without, err := decode[quantity](replies[0])
	if err != nil {
		return fmt.Errorf("eth_estimateGas: %w", err)
	}
	with, err := decode[quantity](replies[1])
	if err != nil {
		return fmt.Errorf("the node refuses an authorization: %w", err)
	}
	if with <= without {
		return errors.New("the node ignores an authorization")
	}
	return nil
}

// LowestTip is the lowest tip that a recent block took. It is nil if they were all empty, or the node cannot tell.
func (c *Client) LowestTip(ctx context.Context) (lowest *big.Int) {
	history, _ := decode[feeHistory](c.readOne(ctx, newRequest("eth_feeHistory", hexutil.Uint(medianBlocks), Latest, []int{0}).asOptional().allowMissing()))
	for i, rewards := range history.Reward[:min(len(history.Reward), len(history.GasUsedRatio))] {
		if len(rewards) > 0 && history.GasUsedRatio[i] > 0 && (lowest == nil || rewards[0].ToInt().Cmp(lowest) < 0) {
			lowest = rewards[0].ToInt()
		}
	}
	return lowest
}

package chain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
)

// A development node can be reset or restarted between two requests without either one failing. So its
// instance id is read again, together with a read or before a send, when the last check is this old.
const (
	recheckAlways   = 0
	recheckForReads = 4 * time.Second
	recheckForSends = 5 * time.Second
)

var metadataMethods = []string{"anvil_metadata", "hardhat_metadata"}

// identity tells one chain history from another.
type identity struct {
	chainID       uint64
	instance      string
	method        string        // the RPC method that gave instance
	firstOwnBlock uint64        // as in Info
	blockTime     time.Duration // where a development node states it
	first         Header        // block 1, where the node still has it
}

func identityRequests() []request {
	return []request{
		newRequest("eth_chainId"),
		newRequest(metadataMethods[0]).asOptional(),
		newRequest(metadataMethods[1]).asOptional(),
		headerRequest(1).asOptional().allowMissing(),
	}
}

func readIdentity(replies []reply) (identity, error) {
	chainID, err := decode[quantity](replies[0])
	if err != nil {
		return identity{}, fmt.Errorf("eth_chainId: %w", err)
	}
	id := identity{chainID: uint64(chainID)}
	for i, method := range metadataMethods {
		if node := readMetadata(replies[1+i]); node.InstanceID != "" && id.instance == "" {
			id.instance, id.method = node.InstanceID, method
			id.blockTime = time.Duration(node.BlockTimeMillis) * time.Millisecond
			if fork := node.ForkedNetwork; fork != nil {
				id.firstOwnBlock = fork.ForkBlockNumber + 1
			}
		}
	}
	id.first, _ = readHeader(replies[3]) // pruned and young chains have none
	return id, nil
}

// nodeMetadata is what a development node says of itself.
type nodeMetadata struct {
	InstanceID      string
	ForkedNetwork   *struct{ ForkBlockNumber uint64 }
	BlockTimeMillis uint32 // only the embedded devnet gives this
}

// readMetadata is empty for a real node, which refuses the method.
func readMetadata(r reply) nodeMetadata {
	metadata, _ := decode[nodeMetadata](r)
	return metadata
}

func (id identity) sameChain(other identity) bool {
	if id.chainID != other.chainID || id.instance != other.instance {
		return false
	}
	var unknown common.Hash
	return id.instance != "" || id.first.Hash == unknown || other.first.Hash == unknown || id.first.Hash == other.first.Hash
}

// dueIdentityCheck returns the requests that would show whether e still serves our chain, or none if
// that is not in doubt.
func (c *Client) dueIdentityCheck(e *endpoint, recheck time.Duration) []request {
	checked := e.state().checked
	switch {
	case c.identity.instance != "" && time.Since(checked) >= recheck:
		return []request{newRequest(c.identity.method).asOptional()}
	case checked.IsZero():
		return identityRequests()
	}
	return nil
}

// exchangeChecked is e.exchange, with any identity check that is due added to the same batch. No reply
// is believed unless the check passes.
func (c *Client) exchangeChecked(ctx context.Context, e *endpoint, reqs []request, recheck time.Duration) ([]reply, error) {
	check := c.dueIdentityCheck(e, recheck)
	replies := e.exchange(ctx, slices.Concat(reqs, check))
	if len(check) == 0 {
		return replies, nil
	}
	replies, checkReplies := replies[:len(reqs)], replies[len(reqs):]
	// The check is repeated by itself, because a provider that throttles the end of each batch would
	// otherwise never answer it.
	if err := firstRetriable(check, checkReplies); err != nil && firstRetriable(reqs, replies) == nil && len(reqs) > 0 {
		checkReplies = e.exchange(ctx, check)
	}
	if err := firstRetriable(check, checkReplies); err != nil {
		return nil, err
	}
	return replies, c.verifyIdentity(e, checkReplies)
}

// checkContinuity checks a development node's identity at once, unless some headers go on from the head that
// it last gave. It also notes the last of them as that head.
func (c *Client) checkContinuity(ctx context.Context, headers []Header) error {
	c.mu.Lock()
	last := cmp.Or(c.lastHead, c.info.Head.Hash)
	c.mu.Unlock()
	goesOn := slices.ContainsFunc(headers, func(h Header) bool { return h.Hash == last || h.Parent == last })
	if c.identity.instance != "" && !goesOn {
		if _, err := c.readChecked(ctx, recheckAlways, []request{newRequest("eth_chainId")}); err != nil {
			return err
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lastHead = headers[len(headers)-1].Hash
	return nil
}

var errWrongChain = errors.New("the endpoint serves another chain")

// verifyIdentity stops all use of e, for good, unless the replies show the chain that was dialled.
func (c *Client) verifyIdentity(e *endpoint, checkReplies []reply) error {
	var same bool
	if c.identity.instance != "" {
		if faultOf(checkReplies[0].err) == denied {
			return checkReplies[0].err
		}
		same = readMetadata(checkReplies[0]).InstanceID == c.identity.instance
	} else {
		id, err := readIdentity(checkReplies)
		if err != nil {
			return err
		}
		same = c.identity.sameChain(id)
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if same && e.wrongChain == nil {
		e.checked = time.Now()
		return nil
	}
	if e.wrongChain == nil {
		e.wrongChain = &ChangedError{Host: e.host, Development: c.identity.instance != ""}
		e.log.Warn("the endpoint serves another chain, and will not be used")
	}
	return errWrongChain
}

package chain

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
)

// A development node can be reset or restarted between two requests without either one failing,
// so its instance is read again beside a read, or before a send, when the last check is this old.
const (
	recheckAlways   = 0
	recheckForReads = time.Second
	recheckForSends = 5 * time.Second
)

var metadataMethods = []string{"anvil_metadata", "hardhat_metadata"}

// identity tells one chain history from another.
type identity struct {
	chainID  uint64
	instance string
	method   string // the one that gave instance
	first    Header // block 1, where the node still has it
}

func identityRequests() []request {
	return []request{
		newRequest("eth_chainId"),
		newRequest(metadataMethods[0]).asProbe(),
		newRequest(metadataMethods[1]).asProbe(),
		headerRequest(1).asProbe().asEarly(),
	}
}

func readIdentity(replies []reply) (identity, error) {
	chainID, err := decode[hexutil.Uint64](replies[0])
	if err != nil {
		return identity{}, fmt.Errorf("eth_chainId: %w", err)
	}
	id := identity{chainID: uint64(chainID)}
	for i, method := range metadataMethods {
		if instance := readInstance(replies[1+i]); instance != "" && id.instance == "" {
			id.instance, id.method = instance, method
		}
	}
	id.first, _ = readHeader(replies[3]) // pruned and young chains have none
	return id, nil
}

// readInstance is empty for a real node, which refuses the method.
func readInstance(r reply) string {
	metadata, _ := decode[struct{ InstanceID string }](r)
	return metadata.InstanceID
}

func (id identity) sameChain(other identity) bool {
	if id.chainID != other.chainID || id.instance != other.instance {
		return false
	}
	var unknown common.Hash
	return id.instance != "" || id.first.Hash == unknown || other.first.Hash == unknown || id.first.Hash == other.first.Hash
}

// checkDue returns the requests that would prove e to be our chain, or none if that is not in doubt.
func (c *Client) checkDue(e *endpoint, recheck time.Duration) []request {
	checked := e.standing().checked
	switch {
	case c.identity.instance != "" && time.Since(checked) >= recheck:
		return []request{newRequest(c.identity.method).asProbe()}
	case checked.IsZero():
		return identityRequests()
	}
	return nil
}

// exchangeChecked is e.exchange, with any check that is due riding in the same batch.
// Until the check has passed, nothing that e says is believed.
func (c *Client) exchangeChecked(ctx context.Context, e *endpoint, reqs []request, recheck time.Duration) ([]reply, error) {
	check := c.checkDue(e, recheck)
	replies := e.exchange(ctx, slices.Concat(reqs, check))
	if len(check) == 0 {
		return replies, nil
	}
	replies, proof := replies[:len(reqs)], replies[len(reqs):]
	// Asked again alone, so that a provider that throttles the tail of each batch cannot starve the check.
	if err := firstRetriable(check, proof); err != nil && firstRetriable(reqs, replies) == nil && len(reqs) > 0 {
		proof = e.exchange(ctx, check)
	}
	if err := firstRetriable(check, proof); err != nil {
		return nil, err
	}
	return replies, c.judge(e, proof)
}

var errBarred = errors.New("the endpoint serves another chain")

// judge bars e for good unless proof shows the chain that was dialled.
func (c *Client) judge(e *endpoint, proof []reply) error {
	var same bool
	if c.identity.instance != "" {
		if faultOf(proof[0].err) == denied {
			return proof[0].err
		}
		same = readInstance(proof[0]) == c.identity.instance
	} else {
		id, err := readIdentity(proof)
		if err != nil {
			return err
		}
		same = c.identity.sameChain(id)
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if same && e.barred == nil {
		e.checked = time.Now()
		return nil
	}
	if e.barred == nil {
		e.barred = &ChangedError{Host: e.host, Development: c.identity.instance != ""}
		e.log.Warn("the endpoint serves another chain, and will not be used")
	}
	return errBarred
}

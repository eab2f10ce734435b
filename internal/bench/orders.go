package bench

import (
	"context"
	"fmt"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
)

// DirectOrders makes the data of demo orders at the venue's present mark, each with a fresh id.
func DirectOrders(ctx context.Context, node account.Reader, venue common.Address) (func() []byte, error) {
	binding := contracts.NewMockPerpVenue()
	output, err := node.Call(ctx, chain.Message{To: venue, Data: binding.PackMarkPx()}, chain.Latest)
	if err != nil {
		return nil, fmt.Errorf("reading the mark of the venue %s: %w", venue, err)
	}
	mark, err := binding.UnpackMarkPx(output)
	if err != nil {
		return nil, &account.Problem{Cause: fmt.Sprintf("there is no venue at %s", venue), Next: "run `lanes deploy --demo`, and check VENUE"}
	}
	id := time.Now().UnixMilli() * 1_000_000
	return func() []byte {
		id++
		return binding.PackPlace(big.NewInt(id), big.NewInt(params.Ether), mark)
	}, nil
}

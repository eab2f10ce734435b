package e2e

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
)

func TestNFTsThatTheAccountLacksAreFoundInAFewRequests(t *testing.T) {
	t.Parallel()
	const rows = 600
	u := rig.Ready(t, rig.Anvil(t))
	nft, stranger := u.Node.Deploy(t, fixtures.TestERC721MetaData.Bin), rig.NewUser(t, u.Node).Account.Address()
	// The account has the first and the last, a stranger has the second, and the rest do not exist.
	u.Node.Mint(t, nft, u.Account.Address(), big.NewInt(1))
	u.Node.Mint(t, nft, stranger, big.NewInt(2))
	u.Node.Mint(t, nft, u.Account.Address(), big.NewInt(rows))
	var file strings.Builder
	file.WriteString("token_type,token_address,receiver,amount,id\n")
	for id := 1; id <= rows; id++ {
		fmt.Fprintf(&file, "nft,%s,%s,,%d\n", nft, stranger, id)
	}

	wire := u.Node.Proxy(t, proxy.Options{})
	u.Via(wire.URL).Run("submit", u.Write("nfts.csv", file.String())).Want(2, "id 2,", "id 3,", "and 588 more")
	if calls := wire.Counts().ByMethod["eth_call"]; calls > rows/10 {
		t.Errorf("checking %d NFTs took %d eth_calls", rows, calls)
	}
}

package servertest

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
	"github.com/sei-lanes/lanes/internal/rig"
)

// WalletURL is the address of /rpc, with a key as its password.
func (s *Service) WalletURL(key string) string {
	return strings.Replace(s.URL, "://", "://lanes:"+key+"@", 1) + "/rpc"
}

// StartScript runs one of the Node.js scripts in test/e2e/testdata against /rpc.
func (s *Service) StartScript(u *rig.User, name string, settings ...string) *rig.Process {
	u = u.With("URL="+s.WalletURL(Token), "NODE_PATH="+rig.Path("lib", "node_modules")).With(settings...)
	return u.StartProgram("node", rig.Path("test", "e2e", "testdata", name))
}

// MintAtOnce runs a script that mints from a new contract. It ends the test unless the chain shows that each
// mint ran once and learned its own id. It returns the seconds that the script measured.
func (s *Service) MintAtOnce(t testing.TB, u *rig.User, script string, count int) float64 {
	t.Helper()
	minter, abi := u.Node.Deploy(t, fixtures.MinterMetaData.Bin), fixtures.NewMinter()
	var seen struct {
		Seconds float64
		Mints   []struct {
			To common.Address
			ID int64
		}
	}
	s.StartScript(u, script, "MINTER="+minter.Hex(), fmt.Sprint("COUNT=", count)).Wait().Want(0).JSON(&seen)
	if minted := u.Node.ViewInt(t, minter, abi.PackLastId()).Int64(); len(seen.Mints) != count || minted != int64(count) {
		t.Fatalf("of %d mints, %d ran and %d were reported", count, minted, len(seen.Mints))
	}
	for _, mint := range seen.Mints {
		if owner := common.BytesToAddress(u.Node.View(t, minter, abi.PackOwnerOf(big.NewInt(mint.ID)))); owner != mint.To {
			t.Fatalf("the mint to %s learned the id %d, which is %s's", mint.To, mint.ID, owner)
		}
	}
	return seen.Seconds
}

package job

import (
	"fmt"
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/callfile"
)

func TestReviewRecipients(t *testing.T) {
	var payees []callfile.Payee
	pay := func(address common.Address) {
		payees = append(payees, callfile.Payee{Address: address, Row: uint32(len(payees))})
	}
	token := common.HexToAddress("0x7e57000000000000000000000000000000000001")
	for _, address := range []string{"0x0", "0x1004", "0x4200000000000000000000000000000000000006", "0x10000", token.Hex()} {
		pay(common.HexToAddress(address))
	}
	// The addresses fall, so the order of the file is not that of the addresses.
	const shared = suspectsKept + 1
	for i := range 2 * shared {
		pay(common.BigToAddress(big.NewInt(1<<40 - int64(i%shared))))
	}
	totals := []callfile.Total{{Asset: &callfile.Asset{}}, {Asset: &callfile.Asset{Kind: callfile.ERC20, Address: token}}}
	r := reviewRecipients(payees, knownHazards(account.Roster{}, totals))

	for hazard, want := range map[Hazard]string{BurnAddress: "1 [0]", Precompile: "2 [1]", Token: "1 [4]", SharedWallet: "101 [5 106]"} {
		if got := fmt.Sprint(r.Suspects[hazard].Count, r.Suspects[hazard].First[0].Rows); got != want {
			t.Errorf("hazard %d has the count and first rows %s, want %s", hazard, got, want)
		}
	}
	if kept := len(r.Suspects[SharedWallet].First); kept != suspectsKept || len(r.toProbe) != shared+1 {
		t.Errorf("%d shared wallets are kept, and %d recipients are left to probe", kept, len(r.toProbe))
	}
}

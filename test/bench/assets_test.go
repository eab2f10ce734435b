package bench

import (
	"fmt"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
	"github.com/sei-lanes/lanes/internal/rig"
)

// BenchmarkAssets measures the gas of a row for each kind of asset, with all overhead counted. It sends
// the rows through lanes, through lanes in a pack's general form, and through a bare loop in which one
// failure undoes all. Each of those gets a chain of its own.
func BenchmarkAssets(b *testing.B) {
	table := newTable(b, "Gas a row on the standard rig",
		"asset", "rows", "lanes", "bare loop", "lanes over the loop", "general form", "saved by runs", "plain transaction")
	rows := scaled(2_048)
	for _, c := range []struct {
		name  string
		asset asset
		plain uint64
	}{
		{"erc20-new", erc20(false), 0},
		{"erc20-existing", erc20(true), 0},
		{"transfer-from-new", erc20OnAllowance(false), 0},
		{"transfer-from-existing", erc20OnAllowance(true), 0},
		{"coins-new", coins(false), params.TxGas},
		{"coins-existing", coins(true), params.TxGas},
		{"erc721", erc721, 0},
		{"erc1155", erc1155, 0},
	} {
		complete := true
		gas := func(form string, send func(asset, int) workload) float64 {
			r, ok := median(b, c.name+"-"+form, withFixture(conditions{}, send(c.asset, rows)))
			complete = complete && ok
			return r.gas
		}
		lanes, loop, general := gas("lanes", throughLanes), gas("loop", throughBareLoop), gas("general", inGeneralForm)
		if !complete {
			continue
		}
		plain := "-"
		if c.plain > 0 {
			plain = fmt.Sprint(c.plain)
		}
		table.Row(c.name, rows, whole(lanes), whole(loop), fmt.Sprintf("%+.1f%%", 100*(lanes/loop-1)),
			whole(general), fmt.Sprintf("%.1f%%", 100*(1-lanes/general)), plain)
	}
}

// An asset deploys its token and gives the payer enough of it for count rows.
type asset func(s *fixture, payer common.Address, count int) payout

// A payout is ready to be sent by its payer.
type payout struct {
	rowCall
	rows []row
	// csvLine gives a row in the layout of Safe's files. It is nil if only JSON calls can make the payout.
	csvLine func(row) string
}

func holderRows(count int, number func(i int64) *big.Int) []row {
	rows := make([]row, count)
	for i := range rows {
		rows[i] = row{holder(i), number(int64(i))}
	}
	return rows
}

// tokenAmount runs from 1.5 to 100.5 tokens, as in the other benchmarks' payout files.
func tokenAmount(i int64) *big.Int { return new(big.Int).Rsh(rig.Coins(3+2*(i%100)), 1) }

func inWholeUnits(amount *big.Int) string {
	return new(big.Rat).SetFrac(amount, rig.Coins(1)).FloatString(4)
}

func erc20(existing bool) asset {
	return func(s *fixture, payer common.Address, count int) payout {
		token := s.tokenHeldBy(payer)
		if existing {
			s.seedHolders(token, count)
		}
		return payout{rowCall{token, fixtures.NewStandardToken().PackTransfer, 0, 1}, holderRows(count, tokenAmount), func(r row) string {
			return fmt.Sprintf("erc20,%s,%s,%s,", token, r.to, inWholeUnits(r.number))
		}}
	}
}

// erc20OnAllowance pays out of another's tokens. The allowance is finite, so each row writes it.
func erc20OnAllowance(existing bool) asset {
	return func(s *fixture, payer common.Address, count int) payout {
		binding, owner := fixtures.NewStandardToken(), s.deployBareLoop()
		token := erc20(existing)(s, owner.address, count).token
		owner.run(rowCall{token, binding.PackApprove, 0, 1}, []row{{payer, rig.Coins(1e9)}})
		transfer := func(to common.Address, amount *big.Int) []byte {
			return binding.PackTransferFrom(owner.address, to, amount)
		}
		return payout{rowCall{token, transfer, 1, 2}, holderRows(count, tokenAmount), nil}
	}
}

func coins(existing bool) asset {
	return func(s *fixture, payer common.Address, count int) payout {
		s.Node.RPC(s.b, nil, "anvil_setBalance", payer, (*hexutil.Big)(rig.Coins(1e9)))
		if existing {
			s.callForEachHolder(count, "anvil_setBalance", func(holder common.Address) []any { return []any{holder, "0x1"} })
		}
		return payout{rowCall{}, holderRows(count, tokenAmount), func(r row) string {
			return fmt.Sprintf("native,,%s,%s,", r.to, inWholeUnits(r.number))
		}}
	}
}

func erc721(s *fixture, payer common.Address, count int) payout {
	binding, token := fixtures.NewTestERC721(), s.Node.Deploy(s.b, fixtures.TestERC721MetaData.Bin)
	rows := holderRows(count, func(i int64) *big.Int { return big.NewInt(1 + i) })
	mints := make([]row, count)
	for i, r := range rows {
		mints[i] = row{payer, r.number}
	}
	s.deployBareLoop().run(rowCall{token, binding.PackMint, 0, 1}, mints)
	transfer := func(to common.Address, id *big.Int) []byte { return binding.PackSafeTransferFrom(payer, to, id) }
	return payout{rowCall{token, transfer, 1, 2}, rows, func(r row) string { return fmt.Sprintf("nft,%s,%s,,%s", token, r.to, r.number) }}
}

// erc1155 sends differing amounts of one id.
func erc1155(s *fixture, payer common.Address, count int) payout {
	binding, token, id := fixtures.NewTestERC1155(), s.Node.Deploy(s.b, fixtures.TestERC1155MetaData.Bin), big.NewInt(7)
	s.Node.Transact(s.b, &token, nil, binding.PackMint(payer, id, big.NewInt(1e9)))
	transfer := func(to common.Address, amount *big.Int) []byte {
		return binding.PackSafeTransferFrom(payer, to, id, amount, nil)
	}
	rows := holderRows(count, func(i int64) *big.Int { return big.NewInt(1 + i%100) })
	return payout{rowCall{token, transfer, 1, 3}, rows, func(r row) string { return fmt.Sprintf("nft,%s,%s,%s,%s", token, r.to, r.number, id) }}
}

func throughLanes(a asset, count int) workload {
	return func(s *fixture) result {
		p := a(s, s.Account.Address(), count)
		return s.checked(p, func() result { return s.send(count, "submit", s.fileOf(p)) })
	}
}

// inGeneralForm gives each call a deadline, which keeps it out of a run. The deadline itself costs a row
// about 180 gas.
func inGeneralForm(a asset, count int) workload {
	return func(s *fixture) result {
		p := a(s, s.Account.Address(), count)
		return s.checked(p, func() result { return s.send(count, "submit", s.callFileOf(p, time.Now().Add(time.Hour).Unix())) })
	}
}

func throughBareLoop(a asset, count int) workload {
	return func(s *fixture) result {
		loop := s.deployBareLoop()
		p := a(s, loop.address, count)
		return s.checked(p, func() result {
			start := time.Now()
			gas := loop.run(p.rowCall, p.rows)
			return result{calls: count, seconds: time.Since(start).Seconds(), gas: float64(gas) / float64(count)}
		})
	}
}

func (s *fixture) fileOf(p payout) string {
	if p.csvLine == nil {
		return s.callFileOf(p, 0)
	}
	var file strings.Builder
	file.WriteString("token_type,token_address,receiver,amount,id\n")
	for _, r := range p.rows {
		file.WriteString(p.csvLine(r) + "\n")
	}
	return s.Write("payouts.csv", file.String())
}

func (s *fixture) callFileOf(p payout, deadline int64) string {
	return s.callFile(len(p.rows), func(i int) fileCall {
		r := p.rows[i]
		if p.paysCoins() {
			return fileCall{To: r.to, Value: (*hexutil.Big)(r.number), Deadline: deadline}
		}
		return fileCall{To: p.token, Data: p.pack(r.to, r.number), Deadline: deadline}
	})
}

// checked runs send, and fails unless the first, middle and last recipients got what their rows say.
func (s *fixture) checked(p payout, send func() result) result {
	sample := []row{p.rows[0], p.rows[len(p.rows)/2], p.rows[len(p.rows)-1]}
	want := make([]*big.Int, len(sample))
	for i, r := range sample {
		balance, owed := s.holding(p, r)
		want[i] = balance.Add(balance, owed)
	}
	measured := send()
	for i, r := range sample {
		if balance, _ := s.holding(p, r); balance.Cmp(want[i]) != 0 {
			s.b.Fatalf("%s holds %s, want %s", r.to, balance, want[i])
		}
	}
	return measured
}

// holding returns what a row's recipient holds now, and what the row adds to that.
func (s *fixture) holding(p payout, r row) (balance, owed *big.Int) {
	if p.paysCoins() {
		return s.Node.Balance(s.b, r.to), r.number
	}
	transfer, _ := call.Step{To: p.token, Data: p.pack(r.to, r.number)}.Transfer()
	return s.Node.ViewInt(s.b, p.token, transfer.BalanceQuery()), transfer.Amount
}

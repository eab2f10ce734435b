package doctor

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/vm"
	"github.com/ethereum/go-ethereum/core/vm/program"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/termio"
	"github.com/sei-lanes/lanes/internal/units"
)

func number(n uint64) string { return termio.Number(int(n)) }

func gwei(wei *big.Int) string { return units.Format(wei, 9) + " gwei" }

func (x *examination) chain(ctx context.Context) (string, error) {
	info := x.Chain.Info()
	facts := []string{fmt.Sprintf("%d, treated as %s", info.ChainID, info.Family), "block " + number(info.Head.Number)}
	if info.BlockTime > 0 {
		facts = append(facts, fmt.Sprint("one every ", info.BlockTime))
	}
	if info.Development() {
		facts = append(facts, "a development node")
	}
	if version := x.Chain.ClientVersion(ctx); version != "" {
		facts = append(facts, version)
	}
	return strings.Join(facts, "; "), nil
}

func (x *examination) delegation(ctx context.Context) (string, error) {
	if err := x.Chain.CheckDelegation(ctx); err != nil {
		return "", fmt.Errorf("%w, and lanes cannot work without EIP-7702", err)
	}
	return "the node prices an authorization", nil
}

func (x *examination) contracts(ctx context.Context) (string, error) {
	snapshot, err := account.Inspect(ctx, x.Chain, account.Roster{Account: nobody, Implementation: x.Implementation})
	switch {
	case err != nil:
		return "", err
	case snapshot.EntryPoint.Code != account.CodeExpected || snapshot.Implementation.Code != account.CodeExpected:
		return "", snapshot.Problem()
	}
	return "EntryPoint v0.8 and this build's LaneAccount are deployed", nil
}

func (x *examination) overrides(ctx context.Context) (string, error) {
	const loss = "so contracts would be simulated at a gas price of zero, and a dry run needs a delegated account"
	returnsAWord := program.New().Push(1).Push(0).Op(vm.MSTORE).Return(0, common.HashLength).Bytes()
	output, err := x.Chain.Call(ctx, chain.Message{To: nobody, Code: map[common.Address][]byte{nobody: returnsAWord}}, chain.Latest)
	switch {
	case errors.As(err, new(*chain.UnreachableError)):
		return "", err
	case err != nil:
		return "", fmt.Errorf("eth_call refuses them (%w), %s", err, loss)
	case len(output) != common.HashLength:
		return "", errors.New("eth_call ignores them, " + loss)
	}
	return "eth_call applies them", nil
}

func (x *examination) gasSchedule(context.Context) (string, error) {
	s := x.Chain.Limits().Schedule
	if s.Basis == chain.GasAssumed {
		return "", errors.New("the node would run no probe, so Prague's prices are assumed")
	}
	charged := "use"
	if s.ChargesLimit {
		charged = "limit"
	}
	return fmt.Sprintf("%s: a transaction %s, a new slot %s, a rewritten one %s, a new account %s, a byte at least %d; charged by %s",
		s.Basis, number(s.TxBase), number(s.NewSlot), number(s.RewriteSlot), number(s.NewAccount), s.FloorOtherByte, charged), nil
}

// tip says what it can without a send. Only a refusal shows the minimum that a node enforces.
func (x *examination) tip(ctx context.Context) (string, error) {
	info := x.Chain.Info()
	tip, detail := info.Fees.Tip, "the node suggests "+gwei(info.Fees.Tip)
	if lowest := x.Chain.LowestTip(ctx); lowest != nil {
		detail += ", and recent blocks took " + gwei(lowest)
	}
	if least := new(big.Int).SetUint64(x.Chain.Limits().MinTip.Wei); least.Sign() > 0 {
		tip, detail = units.Greater(tip, least), detail+"; its refusals call for "+gwei(least)
	} else if x.Send == nil {
		detail += "; only a send can show a higher minimum"
	}
	if price := new(big.Int).Add(info.Head.BaseFee, tip); price.Cmp(x.ceiling) > 0 {
		return "", fmt.Errorf("%s; with the base fee that is %s, and the ceiling is %s: %w", detail, gwei(price), gwei(x.ceiling), account.ErrAboveCeiling)
	}
	return detail, nil
}

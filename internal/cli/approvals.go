package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/termio"
	"github.com/sei-lanes/lanes/internal/units"
)

// approvalView is a transaction that the holder must make, in the fields of a wallet's form.
type approvalView struct {
	To        string        `json:"to"`
	Value     string        `json:"value"`
	Function  string        `json:"function"`
	Arguments []string      `json:"arguments"`
	Data      hexutil.Bytes `json:"data"`
}

func approvalViews(approvals []job.Approval) (views []approvalView) {
	for _, a := range approvals {
		views = append(views, approvalView{a.Asset.String(), "0", a.Function(), a.Arguments(), a.Data()})
	}
	return views
}

// holderText is empty if the account's own funds pay.
func holderText(holder common.Address) string { return when(holder != common.Address{}, holder.Hex()) }

// addHolderFunds shows whose funds pay, if not the account's, and how much of them the account may send.
func addHolderFunds(t *termio.Table, p *job.Preview) {
	if p.Holder == (common.Address{}) {
		return
	}
	t.Row("paid from", p.Holder)
	for _, need := range p.Needs[:min(len(p.Needs), assetsListed)] {
		short := need.Unapproved().Sign() > 0
		allowance := "allowance " + need.Format(need.Allowance) + when(short, ", which is too little")
		if need.TokenID != nil {
			allowance = when(short, "not ") + "approved"
		}
		t.Row("", fmt.Sprintf("%s: balance %s, %s", need.Name(), need.Format(need.Balance), allowance))
	}
	for i, a := range p.Approvals[:min(len(p.Approvals), assetsListed)] {
		t.Row(fmt.Sprint("missing approval", when(len(p.Approvals) > 1, fmt.Sprint(" ", i+1))), describeApproval(a))
		t.Row("  to", a.Asset)
		t.Row("  value", 0)
		t.Row("  function", writeCall(a))
		t.Row("  data", a.Data())
	}
	if more := len(p.Approvals) - assetsListed; more > 0 {
		t.Row("", fmt.Sprintf("and %d more; --dry-run --json lists all", more))
	}
}

// previewedError is a refusal that follows the preview, which has spelled out the missing approvals.
type previewedError struct{ error }

func (e *previewedError) Unwrap() error { return e.error }

// approvalHints gives each missing approval, in the order in which they must run.
func approvalHints(err error) (hints []string) {
	missing, ok := errors.AsType[*job.ApprovalError](err)
	if !ok {
		return nil
	}
	if has[*previewedError](err) {
		return []string{fmt.Sprintf("have %s make each missing approval that the preview gives, and run the same command again", missing.Holder)}
	}
	for i, a := range missing.Approvals[:min(len(missing.Approvals), assetsListed)] {
		hints = append(hints, fmt.Sprintf("%shave %s call %s on %s; the data is %s", when(i > 0, "then "), missing.Holder, writeCall(a), a.Asset, a.Data()))
	}
	return append(hints, "then run the same command again")
}

func writeCall(a job.Approval) string {
	name, _, _ := strings.Cut(a.Function(), "(")
	return name + "(" + strings.Join(a.Arguments(), ", ") + ")"
}

func describeApproval(a job.Approval) string {
	switch {
	case a.Amount == nil:
		return "let the account send any of the holder's NFTs of " + a.Asset.Name() + ", until that is revoked"
	case a.Amount.Sign() == 0:
		return "first set the allowance to zero, since this token refuses to change any other"
	default:
		return "let the account send " + units.Readable(a.Amount, a.Asset.Decimals) + " of " + a.Asset.Name()
	}
}

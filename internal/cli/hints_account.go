package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/contracts"
)

// contractsHint is the next step when the contracts or the account's delegation are not in place.
func contractsHint(err error) string {
	if e, ok := errors.AsType[*account.EntryPointError](err); ok && e.Found.Code == account.CodeMissing {
		return "check that it is the chain you meant, then run `lanes deploy`"
	}
	if e, ok := errors.AsType[*account.UpgradeError](err); ok {
		return upgradeHint(e.Implementation)
	}
	if e, ok := errors.AsType[*account.ImplementationError](err); ok {
		return implementationHint(e)
	}
	if e, ok := errors.AsType[*account.WrongDelegateError](err); ok {
		return delegateHint(e.Delegate)
	}
	if e, ok := errors.AsType[*account.NotDelegatedError](err); ok && e.IsContract {
		return "use an externally owned account"
	}
	switch {
	case has[*account.NotDelegatedError](err):
		return "run `lanes delegate`"
	case has[*account.EntryPointError](err), has[*account.ForeignCodeError](err):
		return "check LANES_RPC_URL: this chain cannot be used"
	case has[*account.NoDeployerError](err):
		return "use an endpoint that takes transactions without a chain id (geth: --rpc.allow-unprotected-txs), or ask the chain's operator for the deployer"
	case has[*account.DeploymentGasError](err):
		return "use an endpoint that allows that much, or start your own node with larger blocks (geth: --dev.gaslimit 60000000)"
	case has[*account.UnsafeDelegateError](err):
		return "run `lanes delegate --revoke` first"
	}
	return ""
}

// upgradeHint lists the steps of the upgrade that are still to be done.
func upgradeHint(implementation account.Contract) string {
	steps := []string{"stop any older lanes that is running"}
	if implementation.Code != account.CodeExpected {
		if implementation.Address != contracts.LaneAccountDeployment().Address() {
			steps = append(steps, "remove LANE_ACCOUNT_IMPL from your settings file and environment")
		}
		steps = append(steps, "run `lanes deploy`")
	}
	return "to upgrade, " + strings.Join(steps, ", ") + ", then run `lanes delegate --replace`. " +
		"Keep the journal: repeating an unfinished command afterwards finishes its work, and sends nothing twice"
}

func implementationHint(e *account.ImplementationError) string {
	hint := "run `lanes deploy`"
	if e.Found.Address != contracts.LaneAccountDeployment().Address() {
		hint += ", set LANE_ACCOUNT_IMPL to the address that it prints"
	}
	switch missing := e.Found.Code == account.CodeMissing; {
	case missing && e.DelegatedElsewhere():
		hint += ", then `lanes delegate --replace` if that delegate is no longer needed"
	case !missing && e.Delegate != nil:
		hint += ", then run `lanes delegate --replace`"
	}
	return hint
}

func delegateHint(delegate account.Contract) string {
	switch delegate.Code {
	case account.CodeExpected:
		return fmt.Sprintf("set LANE_ACCOUNT_IMPL=%s, or run `lanes delegate --replace`", delegate.Address)
	case account.CodeOtherVersion:
		return "run `lanes deploy` and `lanes delegate --replace`"
	default:
		return "find out who set that delegate, and if it is no longer needed run `lanes delegate --replace`"
	}
}

// fundsHint is the next step when coins are lacking, or a plain transaction cannot be sent now.
func fundsHint(err error) string {
	if e, ok := errors.AsType[*account.UnfundedRelayersError](err); ok {
		return fmt.Sprintf("run `lanes fund`, or send coins to %s and run `lanes dispense`", e.First)
	}
	switch {
	case has[*account.RelayerCodeError](err):
		return "set a fresh RELAYER_MNEMONIC, or move RELAYER_START_INDEX past it"
	case has[*account.UnfundedAccountError](err):
		return "send it coins, then run `lanes fund`"
	case has[*account.CannotFundError](err):
		return "send it more coins, or lower RELAYER_COUNT"
	case has[*account.ProbeBalanceError](err):
		return "run `lanes fund`"
	case has[*account.BalanceError](err):
		return "send it more coins and run the command again"
	case has[*account.NonceMovedError](err):
		return "run the command again"
	case has[*account.UnsettledBundleError](err), has[*account.UnsettledOperationsError](err):
		return "finish that run with the command that `lanes status` shows, or give it up with `lanes journal cancel`"
	case errors.Is(err, account.ErrAboveCeiling):
		return "raise MAX_FEE_GWEI or try later"
	}
	return ""
}

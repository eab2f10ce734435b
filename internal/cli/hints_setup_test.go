package cli

import (
	"errors"
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/devnet"
)

func TestSetupErrorsNameTheNextStep(t *testing.T) {
	usual, other := contracts.LaneAccountDeployment().Address(), common.Address{0xa}
	at := func(address common.Address, code account.Code) account.Contract {
		return account.Contract{Address: address, Code: code}
	}
	const upgraded = "then run `lanes delegate --replace`. Keep the journal: repeating an unfinished command afterwards finishes its work, and sends nothing twice"
	short := account.BalanceError{Balance: big.NewInt(1), Need: big.NewInt(2)}
	for _, test := range []struct {
		err  error
		want string
	}{
		{&account.EntryPointError{Found: at(other, account.CodeMissing)}, "then run `lanes deploy`"},
		{&account.EntryPointError{Found: at(other, account.CodeForeign)}, "this chain cannot be used"},
		{&account.ImplementationError{Found: at(usual, account.CodeMissing)}, "; run `lanes deploy`"},
		{&account.ImplementationError{Found: at(usual, account.CodeMissing), Delegate: new(at(usual, account.CodeMissing))}, "; run `lanes deploy`"},
		{
			&account.ImplementationError{Found: at(usual, account.CodeMissing), Delegate: new(at(other, account.CodeForeign))},
			"which is not LaneAccount; run `lanes deploy`, then `lanes delegate --replace` if that delegate is no longer needed",
		},
		{
			&account.ImplementationError{Found: at(other, account.CodeOtherVersion), Delegate: new(at(other, account.CodeOtherVersion))},
			"run `lanes deploy`, set LANE_ACCOUNT_IMPL to the address that it prints, then run `lanes delegate --replace`",
		},
		{&account.UpgradeError{Implementation: at(usual, account.CodeMissing)}, "running, run `lanes deploy`, " + upgraded},
		{&account.UpgradeError{Implementation: at(other, account.CodeFirstVersion)}, "LANE_ACCOUNT_IMPL from your settings file and environment, run `lanes deploy`, " + upgraded},
		{&account.UpgradeError{Implementation: at(other, account.CodeExpected)}, "running, " + upgraded},
		{&account.NotDelegatedError{}, "is not delegated; run `lanes delegate`"},
		{&account.NotDelegatedError{IsContract: true}, "is a contract; use an externally owned account"},
		{&account.WrongDelegateError{Delegate: at(other, account.CodeExpected)}, "LANE_ACCOUNT_IMPL=" + other.Hex() + ", or run `lanes delegate --replace`"},
		{&account.WrongDelegateError{Delegate: at(other, account.CodeOtherVersion)}, "`lanes deploy` and `lanes delegate --replace`"},
		{&account.WrongDelegateError{Delegate: at(other, account.CodeForeign)}, "no longer needed run `lanes delegate --replace`"},
		{&account.RelayerCodeError{}, "RELAYER_MNEMONIC, or move RELAYER_START_INDEX past it"},
		{&account.UnfundedRelayersError{First: other, Need: big.NewInt(1)}, "`lanes fund`, or send coins to " + other.Hex() + " and run `lanes dispense`"},
		{&account.CannotFundError{Balance: big.NewInt(1)}, "more coins, or lower RELAYER_COUNT"},
		{&short, "more coins and run the command again"},
		{&account.ProbeBalanceError{BalanceError: short}, "; run `lanes fund`"},
		{&account.NonceMovedError{}, "; run the command again"},
		{&account.UnsettledBundleError{}, "`lanes journal cancel`"},
		{&account.UnsettledOperationsError{}, "`lanes journal cancel`"},
		{account.ErrAboveCeiling, "raise MAX_FEE_GWEI or try later"},
		{&devnet.ListenError{Err: errors.New("in use")}, "in use; choose another --port"},
		{&callfile.Error{Count: 1, Problems: []callfile.RowError{{Err: callfile.ErrNoToken}}}, "pass --token ADDRESS or --token native"},
		{
			&callfile.Error{Count: 3, Problems: []callfile.RowError{
				{Line: 2, Err: &callfile.TokenConflictError{}}, {Line: 3, Err: &callfile.TokenConflictError{}}, {Line: 4, Err: callfile.ErrEntryPoint},
			}},
			"is the EntryPoint; leave --token out to go by the file; the EntryPoint's deposit is managed by `lanes fund` and `lanes withdraw`",
		},
	} {
		if got := explain(fmt.Errorf("wrapped: %w", test.err)); !strings.HasSuffix(got, test.want) {
			t.Errorf("%T: got %q, want it to end with %q", test.err, got, test.want)
		}
	}
}

package contracts_test

import (
	"math/big"
	"slices"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/state"
	"github.com/ethereum/go-ethereum/core/tracing"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/core/vm/runtime"
	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
)

// deploy runs d through the CREATE2 deployer on a new chain and returns the code at d's address.
func deploy(t *testing.T, chainID int64, d contracts.Deployment) []byte {
	t.Helper()
	db, err := state.New(types.EmptyRootHash, state.NewDatabaseForTesting())
	if err != nil {
		t.Fatal(err)
	}
	db.SetCode(contracts.Create2Deployer, contracts.Create2DeployerCode, tracing.CodeChangeUnspecified)
	chain := *params.MergedTestChainConfig
	chain.ChainID = big.NewInt(chainID)
	if _, _, err := runtime.Call(contracts.Create2Deployer, d.CallData(), &runtime.Config{ChainConfig: &chain, State: db}); err != nil {
		t.Fatalf("deploying %s: %v", d.Name, err)
	}
	return db.GetCode(d.Address())
}

func TestEntryPointLandsOnItsCanonicalAddress(t *testing.T) {
	if got := contracts.EntryPointDeployment().Address(); got != contracts.EntryPointAddress {
		t.Errorf("lands on %s", got)
	}
}

func TestEntryPointIsRecognisedOnAnyChain(t *testing.T) {
	for _, chainID := range []int64{1, 1328, 1329, 31337, 1 << 62} {
		if !contracts.IsEntryPoint(deploy(t, chainID, contracts.EntryPointDeployment())) {
			t.Errorf("not recognised on chain %d", chainID)
		}
	}
}

func TestNothingElsePassesForTheEntryPoint(t *testing.T) {
	genuine := deploy(t, 1328, contracts.EntryPointDeployment())
	elsewhere := contracts.EntryPointDeployment()
	elsewhere.Salt = common.Hash{1}
	for name, code := range map[string][]byte{
		"no code":                   nil,
		"one byte short":            genuine[:len(genuine)-1],
		"one byte long":             append(slices.Clone(genuine), 0),
		"built for another address": deploy(t, 1328, elsewhere),
	} {
		if contracts.IsEntryPoint(code) {
			t.Errorf("accepted: %s", name)
		}
	}
	// Changing one byte in every word reaches every immutable.
	for i := 0; i < len(genuine); i += 32 {
		changed := slices.Clone(genuine)
		changed[i] ^= 1
		if contracts.IsEntryPoint(changed) {
			t.Errorf("accepted with byte %d changed", i)
		}
	}
}

func TestLaneAccountIsToldFromAPlainDelegate(t *testing.T) {
	if !contracts.IsLaneAccount(deploy(t, 1328, contracts.LaneAccountDeployment())) {
		t.Error("the deployed LaneAccount is not recognised")
	}
	if contracts.IsLaneAccount(common.FromHex(fixtures.PlainAccountRuntimeHex)) {
		t.Error("a delegate without packs is accepted")
	}
}
